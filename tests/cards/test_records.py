from typing import get_args

import pytest

import bot.client  # noqa: F401
from bot.core.cards.records import draw
from bot.records import AnyRecord


@pytest.mark.parametrize("kind", get_args(AnyRecord))
def test_some_feature_draws_every_kind_of_record(kind):
    assert draw.dispatch(kind) is not draw.dispatch(object)
