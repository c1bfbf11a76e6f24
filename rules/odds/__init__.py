"""Exact odds, found by putting every face through the functions that judge real rolls.

Nothing here asks which variant is in force, so a new one needs no odds of its own.
"""

from rules.odds.assisted import AssistedOdds, assisted_odds
from rules.odds.extended import HOPELESS, HORIZON, MAX_ODDS_GOAL, ExtendedOdds, extended_odds
from rules.odds.opposed import ContestOdds, contest_odds
from rules.odds.single import SingleOdds, chance, single_odds

__all__ = [
    "HOPELESS",
    "HORIZON",
    "MAX_ODDS_GOAL",
    "AssistedOdds",
    "ContestOdds",
    "ExtendedOdds",
    "SingleOdds",
    "assisted_odds",
    "chance",
    "contest_odds",
    "extended_odds",
    "single_odds",
]
