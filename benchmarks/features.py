"""How long each feature takes, as its input and the database grow."""

import re
from statistics import median

from benchmarks.load import testing
from benchmarks.rig import checked, multiply, print_table, running, steady_rate
from benchmarks.sitting import WORDS, Sitting, commands_of
from bot.core.cards.card import Act

SITTINGS = 9
STORED_ROLLS = 1_000_000
RITES = re.compile(
    r"(/|press |form )(cast|channel|pray|magic|let_go|pause|overcast|call|heal|party,)"
)


async def sit(discord, bot, channel, scale, folder):
    sitting = Sitting(discord, bot, channel, scale, folder)
    await sitting.set_up()
    for turn in range(SITTINGS):
        await sitting.play(turn)
    return sitting


def medians(sitting):
    return {label: median(seconds) for label, seconds in sitting.seconds.items()}


async def every_feature(folder, targets):
    database = folder / "features.db"
    async with running(database, servers=4) as (discord, bot, channels):
        usual = await sit(discord, bot, channels[0], 1, folder)
        large = await sit(discord, bot, channels[1], 10, folder)
        columns = [medians(usual), medians(large)]
        require_all_timed(discord, usual.calls | large.calls, targets)
        await compare_costs(discord, large, targets)
        await compare_fights(usual, large, targets)
        await compare_extended(usual, targets)
        fresh = await steady_rate(discord, testing(discord, channels[2:3]), 3000)

        bot.terminate()
        await bot.exited()
        multiply(database, STORED_ROLLS)
        url = f"sqlite:///{database}"
        bot = await discord.launch("-m", "bot", DATABASE_URL=url, log=bot.log)
        full = await steady_rate(discord, testing(discord, channels[2:3]), 3000)
        columns.append(medians(await sit(discord, bot, channels[2], 1, folder)))
        columns.append(medians(await sit(discord, bot, channels[3], 10, folder)))

    print_table(
        ["Milliseconds", "Usual", "Ten times", "Usual, 1M rolls", "Ten times, 1M rolls", "Calls"],
        [
            (
                label,
                *(f"{1000 * one[label]:.1f}" if label in one else "–" for one in columns),
                large.calls[label] or "–",
            )
            for label in sorted(columns[1])
        ],
    )
    slowdown = sum(columns[2].values()) / sum(columns[0].values())
    targets.at_most("Cost of `/test` with a million rolls ÷ with none", fresh / full, 1.5)
    targets.at_most("Time of a whole sitting, with a million rolls ÷ with none", slowdown, 1.5)
    targets.at_most("Calls to Discord before a result shows", max(large.calls.values()), 1)
    slow = {
        label: at / columns[0]["/test"] for label, at in columns[0].items() if RITES.match(label)
    }
    worst = max(slow, key=slow.get)
    targets.at_most(f"Slowest step of magic, calls or Heal ({worst}) ÷ `/test`", slow[worst], 2)
    for label in ("/odds helpers", "/odds goal"):
        what = "8 helpers" if "helpers" in label else "a goal of 100"
        targets.at_most(f"`/odds` for {what}, with its chart", columns[1][label], 1, " s")


def require_all_timed(discord, timed, targets):
    commands = {f"/{name}" for name, _ in commands_of(discord)}
    acts = {label.split()[1] for label in timed if label.startswith(("press", "form"))}
    if missing := sorted((commands - set(timed)) | (set(Act) - acts)):
        print("Not timed:", *missing)
    targets.at_most("Commands and buttons that are not timed", len(missing), 0)


async def compare_costs(discord, large, targets):
    """One at a time, each among 300 skills and 200 NPCs, against a plain `/test`."""
    for player in large.players[12:]:
        await large.press(player, await large.do(player, "char delete"), "Delete")
    large.seconds.clear()
    for turn in range(100):
        await large.do(large.anna, "test", skill=f"{turn}")
        await large.do(large.gm, "party", skill="perception")
        await large.complete(large.anna, "test", skill=f"lore {WORDS[3 * turn][: turn % 3]}")
        await large.complete(large.gm, "test", character=f"orc {WORDS[turn][: turn % 3]}")
    times = medians(large)
    for what, label in (
        ("`/party` for 12", "/party"),
        ("Autocomplete over 300 skills", "autocomplete /test skill"),
        ("Autocomplete over 200 NPCs", "autocomplete /test character"),
    ):
        targets.at_most(f"{what} ÷ `/test`", times[label] / times["/test"], 3)


async def compare_fights(usual, large, targets):
    times = []
    for sitting, rounds in ((usual, 1), (large, 20)):
        await sitting.start_fight(rounds)
        sitting.seconds.clear()
        for _ in range(60):
            await sitting.do(sitting.anna, "attack", target=f"Orc {WORDS[0]} 1")
            await sitting.do(sitting.gm, "fight next")
            await sitting.do(sitting.gm, "fight undo")
        times.append(medians(sitting))
        await sitting.end_fight()
    for what, label in (("An attack", "/attack"), ("`/fight next`", "/fight next")):
        ratio = times[1][label] / times[0][label]
        targets.at_most(f"{what}, 40 combatants in round 20 ÷ 4 in round 1", ratio, 3)


async def compare_extended(usual, targets):
    async def roll(name):
        answer = await usual.do(usual.anna, "extended roll", skill="45", name=name)
        return checked(answer, "after this roll").seconds

    await usual.do(usual.anna, "extended start", goal=9000, name="Long")
    for _ in range(500):
        await roll("Long")
    long, fresh = [], []
    for turn in range(20):
        await usual.do(usual.anna, "extended start", goal=9000, name=f"Fresh {turn:02}")
        for _ in range(3):
            long.append(await roll("Long"))
            fresh.append(await roll(f"Fresh {turn:02}"))
    targets.at_most(
        "A roll in an extended test 500 long ÷ in a new one", median(long) / median(fresh), 1.5
    )
