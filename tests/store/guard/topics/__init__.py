"""Scenes of the saved game, by topic. Each channel is a campaign, so none disturbs another."""
