"""The `tensdie` command. Each task imports its own parts, so that `health` stays quick."""

import argparse
import asyncio
import errno
import logging
import sqlite3
import sys
from collections.abc import Sequence
from http.client import HTTPException
from importlib.util import find_spec
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

from bot.config import Config, load_config
from bot.errors import CannotStart
from bot.logs import start_logging


def main(argv: Sequence[str] | None = None) -> None:
    arguments = _parser().parse_args(argv)
    try:
        config = load_config()
        if arguments.task == "health":
            _health(config)
        else:
            _run(arguments, config)
    except CannotStart as problem:
        sys.exit(str(problem))
    except KeyboardInterrupt:
        sys.exit(130)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="tensdie",
        description="A Discord dice bot for Warhammer Fantasy Roleplay. With no task, it runs.",
    )
    tasks = parser.add_subparsers(dest="task", metavar="TASK")
    demo = tasks.add_parser("demo", help="play in a browser, with no token")
    demo.add_argument("--port", type=_port, help="the local port to serve on")
    demo.add_argument("--no-browser", action="store_true", help="only print the address")
    backup = tasks.add_parser("backup", help="copy the SQLite database, even while it is in use")
    backup.add_argument("file", type=Path, metavar="FILE")
    copy = tasks.add_parser("copy-database", help="copy everything into an empty database")
    copy.add_argument("source", metavar="FROM", help="such as sqlite:///tensdie.db")
    copy.add_argument(
        "target", metavar="TO", help="such as postgresql://user:password@host/tensdie"
    )
    tasks.add_parser("health", help="ask the running bot whether it is healthy")
    return parser


def _port(text: str) -> int:
    if not (text.isdecimal() and int(text) <= 65535):
        raise argparse.ArgumentTypeError("give a whole number up to 65535")
    return int(text)


def _run(arguments: argparse.Namespace, config: Config) -> None:
    from bot.store.engine import FAILURES, passwords_in

    copying = arguments.task == "copy-database"
    addresses = [arguments.source, arguments.target] if copying else [config.database_url]
    passwords = [password for address in addresses for password in passwords_in(address)]
    logs = start_logging([config.token, *passwords])
    try:
        _do_task(arguments, config)
    except CannotStart:
        raise
    except (*FAILURES, sqlite3.Error) as error:
        cause = logs.redact(str(getattr(error, "orig", error)) or type(error).__name__)
        advice = "Check the database's address, and the disk."
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            advice = "Another program has that port. Stop it, or change HEALTH_PORT."
        raise CannotStart(f"Could not go on: {cause}\n{advice}") from None
    except Exception:
        # Through the log, where secrets are blanked.
        logging.getLogger(__name__).exception("Tensdie stopped")
        sys.exit(1)


def _do_task(arguments: argparse.Namespace, config: Config) -> None:
    match arguments.task:
        case "demo":
            _demo(config, arguments.port, not arguments.no_browser)
        case "backup":
            _backup(config, arguments.file)
        case "copy-database":
            asyncio.run(_copy(arguments.source, arguments.target))
        case _:
            from bot import serve

            serve.run(config)


def _demo(config: Config, port: int | None, open_browser: bool) -> None:
    if find_spec("simcord") is None:
        raise CannotStart('The demo needs its extra: pip install ".[demo]", or run: make demo')
    # Importing simcord makes discord.py warn of voice and intents, which mean nothing here.
    logging.getLogger().setLevel(logging.ERROR)
    from simcord import SetupError

    from bot.demo import play

    try:
        asyncio.run(play(config.default_rules, port, open_browser))
    except SetupError as error:
        if isinstance(error.__cause__, OSError):
            raise CannotStart(f"Port {port} is not free; choose another with --port.") from None
        raise CannotStart(f"The demo could not start: {error}") from None


def _backup(config: Config, copy: Path) -> None:
    from bot.store.engine import read_url, sqlite_file
    from bot.store.migrate import back_up

    file = sqlite_file(read_url(config.database_url))
    if file is None:
        raise CannotStart("This command is for SQLite. Back up PostgreSQL with pg_dump.")
    back_up(file, copy)
    print(f"Saved {file} as {copy}.")


async def _copy(source_address: str, target_address: str) -> None:
    from bot.store.engine import connect, open_elsewhere
    from bot.store.transfer import copy_database

    def report(table: str, copied: int, total: int) -> None:
        end = "\n" if copied == total else ""
        print(f"\r{table}: {copied:,} of {total:,} rows", end=end, flush=True)

    source, target = connect(source_address), connect(target_address)
    try:
        if await open_elsewhere(source):
            raise CannotStart(
                "The source database is in use. Stop the bot first, so that no roll is left behind."
            )
        await copy_database(source, target, report)
    finally:
        await source.dispose()
        await target.dispose()
    print("Done. Point DATABASE_URL at the new database, and start the bot.")


def _health(config: Config) -> None:
    if config.health_port is None:
        raise CannotStart("Set HEALTH_PORT, for the bot and for this command.")
    direct = build_opener(ProxyHandler({}))
    try:
        with direct.open(f"http://127.0.0.1:{config.health_port}", timeout=8) as answer:
            print(answer.read().decode())
    except HTTPError as unhealthy:
        raise CannotStart(unhealthy.read().decode()) from None
    except (OSError, HTTPException):
        raise CannotStart("The bot is not running, or does not answer.") from None
