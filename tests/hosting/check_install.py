"""The bot plays after being installed away from the checkout. Run by `make check-install`.

It installs the last commit, so that a file that was never committed is missed here too.
"""

import subprocess
import sys

import pytest

from tests.hosting.command import ROOT, SETTINGS
from tests.locales.extract import TRANSLATED
from tests.wire import Discord


def run(*command):
    subprocess.run(command, check=True)


def from_wheel(pip, folder):
    run("git", "clone", "--quiet", ROOT, folder / "clone")
    run(pip, "wheel", "--quiet", "--no-deps", "--wheel-dir", folder, folder / "clone")
    (wheel,) = folder.glob("*.whl")
    # No extra and no pins: this is what pyproject.toml alone brings.
    run(pip, "install", "--quiet", wheel)


def from_git(pip, _):
    run(pip, "install", "--quiet", "--require-hashes", "-r", ROOT / "requirements/base.txt")
    run(pip, "install", "--quiet", "--no-deps", f"git+{ROOT.as_uri()}")
    run(pip, "check")


@pytest.mark.parametrize("install", [from_wheel, from_git])
async def test_the_installed_bot_plays(install, tmp_path, monkeypatch):
    for name in (*SETTINGS, "PYTHONPATH"):
        monkeypatch.delenv(name, raising=False)
    programs, home = tmp_path / "venv/bin", tmp_path / "home"
    home.mkdir()
    (home / ".env").write_text("DEFAULT_RULESET=wfrp4e\n")
    run(sys.executable, "-m", "venv", programs.parent)
    install(programs / "pip", tmp_path)
    built = programs.parent.glob("lib/*/site-packages/bot/locales/*/LC_MESSAGES/tensdie.mo")
    assert {path.parts[-3] for path in built} == set(TRANSLATED)
    async with Discord() as discord:
        table, anna = discord.channel(), discord.user("Anna")
        bot = await discord.launch(
            programs / "tensdie", python=programs / "python", cwd=home, log=tmp_path / "log"
        )
        bot.dice(23)
        roll = await discord.slash(anna, table, "test", skill="45")
        assert "+2 SL" in roll.text
        assert "%" in (await discord.slash(anna, table, "odds", skill="45")).text
        gm = discord.user("Gil", admin=True)
        await discord.slash(gm, table, "rules variant", name="language", value="pl")
        bot.dice(23)
        assert "+2 PS" in (await discord.slash(anna, table, "test", skill="45")).text
        assert "45,00%" in (await discord.slash(anna, table, "odds", skill="45")).text
        bot.terminate()
        assert await bot.exited() == 0
    assert "oauth2/authorize" in bot.output and "Traceback" not in bot.output
    assert (home / "tensdie.db").is_file()
