"""The bot's process, and waiting for it to do something."""

import asyncio
import os
import subprocess
import time
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")


async def until(condition: Callable[[], T], within_s: float = 30) -> T:
    """Poll until the condition gives something true, and return that."""
    deadline = time.monotonic() + within_s
    while not (value := condition()):
        assert time.monotonic() < deadline, "the condition never held"
        await asyncio.sleep(0.01)
    return value


class Bot(subprocess.Popen[bytes]):
    """The bot's process, with its cost as Linux accounts it."""

    log: Path

    @property
    def output(self) -> str:
        return self.log.read_text()

    def dice(self, *faces: int) -> None:
        """Have the next dice fall like this."""
        os.write(self.stdin.fileno(), bytes(faces))

    async def exited(self) -> int:
        await until(lambda: self.poll() is not None)
        return self.returncode

    def memory_mb(self) -> float:
        pages = int(Path(f"/proc/{self.pid}/statm").read_text().split()[1])
        return pages * os.sysconf("SC_PAGE_SIZE") / 2**20

    def peak_mb(self) -> float:
        status = Path(f"/proc/{self.pid}/status").read_text()
        return int(status.partition("VmHWM:")[2].split()[0]) / 1024

    def reset_peak(self) -> float:
        """Have the peak start again from what is in use now, and give that."""
        Path(f"/proc/{self.pid}/clear_refs").write_text("5")
        return self.memory_mb()
