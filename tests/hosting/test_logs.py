import logging
import sys

import pytest

from bot.config import Config
from bot.logs import Redacting
from bot.store.engine import passwords_in


def logged(secrets, message, *values, error=None):
    record = logging.LogRecord("library", logging.ERROR, "", 0, message, values, error)
    return Redacting(secrets).format(record).partition("library: ")[2]


@pytest.mark.parametrize(
    "address", ["postgresql://u:{}@host/tensdie", "postgresql://u@host/tensdie?password={}"]
)
def test_a_password_is_blanked_as_typed_and_as_meant(address):
    typed = address.format("sig%40mar")
    text = logged(passwords_in(typed), "%s refused %s", typed, "sig@mar")
    assert text == f"{address.format('***')} refused ***"


def test_a_secret_is_blanked_in_a_traceback():
    try:
        raise ValueError("Bot " + "a.b-c".upper())
    except ValueError:
        text = logged(["A.B-C"], "Failed", error=sys.exc_info())
    assert text.endswith("ValueError: Bot ***")


def test_a_secret_inside_another_leaves_none_of_the_longer():
    assert logged(["", "sig", "sigmar"], "sigmar and sig") == "*** and ***"


def test_the_settings_print_without_their_secrets():
    assert "sigmar" not in repr(Config(token="sigmar", database_url="postgresql://u:sigmar@h/d"))
