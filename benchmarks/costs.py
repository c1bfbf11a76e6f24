"""What a laden fight, another edition and another language cost, against a bare `/test`."""

from statistics import median

from benchmarks.load import testing
from benchmarks.rig import checked, rate, running
from benchmarks.sitting import STATS, WORDS, Sitting
from rules.characters.ability_file import ROWS

CONDITIONS = "bleeding, blinded 99, deafened 99, fatigued, poisoned"
APPLIED = ("Strike Mighty Blow 2", "Robust", "Ambidextrous", "Berserk Charge", "Combat Reflexes")
TALENTS = ", ".join([*APPLIED, *(f"Knack {word}" for word in WORDS[:15])])
PLAYERS, COMBATANTS, ROUNDS = 4, 40, 9


async def costs(folder, targets):
    async with running(folder / "costs.db", servers=6) as (discord, bot, channels):
        await laden_fight(Sitting(discord, bot, channels[0], 1, folder), targets)
        await editions_and_languages(discord, channels[1:5], targets)
        await many_talents(Sitting(discord, bot, channels[5], 1, folder), targets)


async def laden_fight(sitting, targets):
    """Everyone has 5 conditions and 20 talents."""
    gm, anna, do = sitting.gm, sitting.anna, sitting.do
    await do(gm, "rules set", ruleset="wfrp4e")
    stats = f"{STATS}, Endurance 40, Weapon +7, Talents: {TALENTS}"
    for n, player in enumerate(sitting.players):
        await do(player, "char set", name=f"Hero {WORDS[n]}", stats=f"I {90 - n}, {stats}")
    await do(gm, "char set", name="Orc", stats=f"I 9, {stats}", npc=True)
    await do(gm, "fight start")
    await do(gm, "fight add", who=f"party, Orc x{COMBATANTS - PLAYERS}")
    await do(gm, "condition", what=CONDITIONS, who="party, Orc")
    sitting.seconds.clear()
    for _ in range(ROUNDS):
        for turn in range(COMBATANTS):
            await do(anna, "test", skill=f"{30 + turn}")
            if turn % 4 == 0:
                await do(anna, "attack", target=f"Orc {turn // 4 + 1}")
            ends = turn == COMBATANTS - 1
            await do(gm, "fight next", label="round's end" if ends else None)
    times = {label: median(seconds) for label, seconds in sitting.seconds.items()}
    for what, label, bound in (("An attack", "/attack", 2), ("A round's end", "round's end", 3)):
        measure = f"{what}, among 40 with 5 conditions and 20 talents each ÷ `/test`"
        targets.at_most(measure, times[label] / times["/test"], bound)


async def many_talents(sitting, targets):
    """The 30 are the first that the bot knows, and the two characters roll in turn."""
    known = [row["name"] for row in ROWS if "bonus" in row["fourth"]][:30]
    await sitting.do(sitting.gm, "rules set", ruleset="wfrp4e")
    await sitting.do(sitting.anna, "char set", name="Plain", stats=STATS)
    await sitting.do(
        sitting.bert, "char set", name="Gifted", stats=f"{STATS}, Talents: {', '.join(known)}"
    )
    for _ in range(500):
        await sitting.do(sitting.anna, "test", label="plain", skill="perception")
        await sitting.do(sitting.bert, "test", label="gifted", skill="perception")
    ratio = median(sitting.seconds["gifted"]) / median(sitting.seconds["plain"])
    targets.at_most("A roll with 30 talents ÷ one with none", ratio, 1.25)


async def editions_and_languages(discord, channels, targets):
    """In short turns, so that the machine's changes of pace fall on all alike."""
    admin, (english, polish, fourth, fifth) = discord.user("Admin", admin=True), channels
    await discord.slash(admin, polish, "rules variant", name="language", value="pl")
    for channel, preset in ((fourth, "wfrp4e"), (fifth, "wfrp5e")):
        await discord.slash(admin, channel, "rules set", ruleset=preset)
    checked(await discord.slash(admin, polish, "test", skill="Unik 45"), "Unik")
    actions = [
        testing(discord, [one], label="Unik" if one is polish else "Dodge") for one in channels
    ]
    turns = [[await rate(discord, action, 600) for action in actions] for _ in range(15)]
    for what, old, new in (
        ("a Polish `/test` ÷ an English one", english, polish),
        ("`/test` under `wfrp5e` ÷ under `wfrp4e`", fourth, fifth),
    ):
        ratio = median(turn[channels.index(old)] / turn[channels.index(new)] for turn in turns)
        targets.at_most(f"Cost of {what}", ratio, 1.1)
