"""Tests: from what is asked, through the dice, to a verdict and a level."""
