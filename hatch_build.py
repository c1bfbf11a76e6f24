"""Compiles the translations into the wheel, and leaves the source tree as it was."""

from pathlib import Path
from runpy import run_path
from tempfile import TemporaryDirectory
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CompileCatalogues(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self._scratch = TemporaryDirectory()
        if version == "editable":
            return
        locales = Path(self.root, "bot/locales")
        compiled = run_path(str(locales / "compiling.py"))["compiled"]
        for number, source in enumerate(sorted(locales.rglob("*.po"))):
            built = Path(self._scratch.name, f"{number}.mo")
            built.write_bytes(compiled(source))
            place = source.with_suffix(".mo").relative_to(self.root)
            build_data["force_include"][str(built)] = place.as_posix()

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._scratch.cleanup()
