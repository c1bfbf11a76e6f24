"""Cutting a failed evening down, by playing it again without more and more of its actions."""

from tests.evening.stage import Broken


async def shortened(stage, fault, tries):
    """The shortest evening found in so many tries that breaks the same invariant, and its fault."""
    arrived = len(stage.arrival)
    size = len(stage.actions) - arrived
    while size > 1:
        size = (size + 1) // 2
        start = arrived
        while tries and start < len(stage.actions) - 1:
            tries -= 1
            *earlier, last = stage.actions
            fewer = [*earlier[arrived:start], *earlier[start + size :], last]
            trial, found = await _played(type(stage), stage.plan, fewer)
            if found and found.invariant == fault.invariant:
                stage, fault = trial, found
            else:
                start += size
    return stage, fault


async def _played(kind, plan, actions):
    async with kind(plan) as stage:
        try:
            await stage.arrive()
            for action in actions:
                await stage.do(action)
        except Broken as fault:
            return stage, fault
    return stage, None
