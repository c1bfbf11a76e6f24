"""Logging that cannot give away the token or the database's password."""

import logging
from collections.abc import Iterable
from urllib.parse import quote


class Redacting(logging.Formatter):
    """Blanks secrets in the finished text, so tracebacks and libraries' lines are covered too."""

    def __init__(self, secrets: Iterable[str]) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        spellings = {
            form for secret in secrets for form in (secret, quote(secret, safe="")) if form
        }
        self._secrets = sorted(spellings, key=len, reverse=True)

    def redact(self, text: str) -> str:
        for secret in self._secrets:
            text = text.replace(secret, "***")
        return text

    def format(self, record: logging.LogRecord) -> str:
        return self.redact(super().format(record))


def start_logging(secrets: Iterable[str]) -> Redacting:
    handler, formatter = logging.StreamHandler(), Redacting(secrets)
    handler.setFormatter(formatter)
    logging.basicConfig(level=logging.INFO, handlers=[handler], force=True)
    logging.captureWarnings(True)
    logging.getLogger("alembic").setLevel(logging.WARNING)
    return formatter
