"""Throughput beside the baselines, a burst, and memory."""

import asyncio
import time

from benchmarks.rig import PLAYERS, checked, print_table, rate, running, steady_rate
from tests.conftest import POSTGRES, new_postgres_database

SERVERS, CHANNELS = 2500, 21


def testing(discord, channels, expected="🎲", label="Dodge"):
    async def action(user, turn):
        # Targets vary, so that nothing is timed from a cache of results.
        skill = f"{label} {20 + turn % 61}"
        checked(
            await discord.slash(user, channels[turn % len(channels)], "test", skill=skill), expected
        )

    return action


async def extended_rate(discord, channels, total):
    """Everyone adds to one test in each channel. Its goal is out of reach at this skill."""
    starter = discord.user("Starter")
    for channel in channels:
        await discord.slash(starter, channel, "extended start", goal=10_000)

    async def action(user, turn):
        channel = channels[turn % len(channels)]
        checked(await discord.slash(user, channel, "extended roll", skill="30"), "Extended test")

    return await steady_rate(discord, action, total)


async def saved_skill_rate(discord, channel, total):
    """Everyone rolls a skill from a sheet, on which talents and a condition bear."""
    users = [discord.user(f"Player {n}") for n in range(PLAYERS)]
    for n, user in enumerate(users):
        stats = f"Ag {30 + n}, Dodge {31 + n}, Fatigued 1, Talents: Step Aside 2, Luck, Hardy"
        await discord.slash(user, channel, "char set", name=f"Hero {n}", stats=stats)

    async def action(_, turn):
        checked(await discord.slash(users[turn % PLAYERS], channel, "test", skill="dodge"), "Fatig")

    return await steady_rate(discord, action, total)


async def throughput(folder, targets):
    rates = {}
    for baseline, total in (("bare", 6000), ("direct", 2000)):
        async with running(folder / f"{baseline}.db", baseline) as (discord, _, channels):
            rates[baseline] = await steady_rate(
                discord, testing(discord, channels, "against"), total
            )
    async with running(folder / "load.db", servers=52) as (discord, _, (one, sheets, *many)):
        for where, channels in (("one channel", [one]), ("50 servers", many)):
            test = await steady_rate(discord, testing(discord, channels), 4000)
            extended = await extended_rate(discord, channels, 2000)
            rates |= {f"`/test`, {where}": test, f"`/extended roll`, {where}": extended}
            targets.at_least(f"`/test` ÷ `bare`, {where}", test / rates["bare"], 0.45)
            targets.at_least(f"`/test` ÷ `direct`, {where}", test / rates["direct"], 2)
            targets.at_least(f"`/extended roll` ÷ `direct`, {where}", extended / rates["direct"], 2)
        what = "`/test` of a saved skill, with talents and a condition"
        rates[what] = await saved_skill_rate(discord, sheets, 3000)
        targets.at_least(f"{what} ÷ without", rates[what] / rates["`/test`, one channel"], 0.8)
        await burst(discord, many, targets)
        await beside_odds(discord, one, targets)
    await on_postgres(folder, rates, targets)
    print_table(
        ["50 players at once", "Commands a second"], [(k, f"{v:,.0f}") for k, v in rates.items()]
    )


async def on_postgres(folder, rates, targets):
    measure = "`/test` on 50 servers, PostgreSQL ÷ SQLite"
    if not POSTGRES:
        targets.skip(measure)
        return
    async with (
        new_postgres_database() as url,
        running(folder / "postgres", servers=50, url=url) as (discord, _, channels),
    ):
        found = await steady_rate(discord, testing(discord, channels), 3000)
    rates["`/test`, 50 servers, on PostgreSQL"] = found
    targets.at_least(measure, found / rates["`/test`, 50 servers"], 0.5)


async def burst(discord, channels, targets):
    users = [discord.user(f"Player {n}") for n in range(50)]
    answers = await asyncio.gather(
        *(discord.slash(users[n % 50], channels[n % 7], "test", skill="45") for n in range(1000))
    )
    slowest = max(checked(answer, "🎲").seconds for answer in answers)
    targets.at_most("Slowest answer in a burst of 1,000", slowest, 3, " s")


async def beside_odds(discord, channel, targets):
    """One person rolls again and again while another's slowest odds are worked out."""
    curious, player, slowest = discord.user("Curious"), discord.user("Player"), 0
    sides = ", ".join(str(30 + n) for n in range(30))
    odds = await discord.slash(curious, channel, "odds", skill="45", vs=sides, wait=False)
    start = time.perf_counter()
    while not odds.shown.is_set() and time.perf_counter() < start + 30:
        roll = checked(await discord.slash(player, channel, "test", skill="45"), "🎲")
        slowest = max(slowest, roll.seconds)
    checked(odds, "Win")
    targets.at_most("Slowest `/test` while odds for 30 sides are worked out", slowest, 0.1, " s")


async def memory(folder, targets):
    async with running(folder / "memory.db", None, SERVERS, CHANNELS - 1) as (
        discord,
        bot,
        channels,
    ):
        action, sizes = testing(discord, channels), []
        await discord.slash(discord.user("Curious"), channels[0], "odds", skill="45")
        for _ in range(12):
            await rate(discord, action, 5000)
            discord.messages.clear()
            sizes.append(bot.memory_mb())
        what = f"Memory with {SERVERS:,} servers of {CHANNELS} channels, at its highest"
        targets.at_most(what, bot.peak_mb(), 120, " MB")
    targets.at_most("Memory after 60,000 rolls ÷ after 10,000", sizes[-1] / sizes[1], 1.05)
