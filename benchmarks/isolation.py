"""What one server's trouble or size costs that server, and a `/test` on another."""

import asyncio
import json
import sqlite3
from contextlib import closing
from statistics import median

from benchmarks.rig import checked, running, sql
from benchmarks.sitting import FOUNDRY_KEYS, WORDS
from bot.records.server import Character, Player
from bot.sheets import write_file
from bot.store.migrate import migrate
from bot.store.store import Store
from rules.characters.sheet import MAX_SKILLS, MAX_WEAPONS, Sheet, Skill
from rules.combat.weapon import Weapon
from rules.language.names import MAX_NAME
from tests.conftest import POSTGRES, new_postgres_database
from tests.wire import Limits, Relay

STATS = "WS 45, S 35, T 35, I 40, W 9000, Weapon +7"


class Scene:
    """A bot, a server in trouble, and a bystander who rolls on another."""

    def __init__(self, rig, targets):
        self.discord, self.bot, (self.here, self.elsewhere) = rig
        self.targets = targets
        self.gm, self.bystander = self.discord.user("GM", admin=True), self.discord.user("Anna")

    async def do(self, command, expected="", at=None, **options):
        answer = await self.discord.slash(self.gm, at or self.here, command, **options)
        return checked(answer, expected)

    async def roll(self, at=None):
        answer = await self.discord.slash(self.bystander, at or self.elsewhere, "test", skill="45")
        return checked(answer, "🎲").seconds

    async def beside(self, fault, trouble):
        """Time the bystander's rolls for as long as the trouble takes, and give its result."""
        await self.roll()
        task, seconds = asyncio.ensure_future(trouble), []
        while not task.done():
            seconds.append(await self.roll())
            await asyncio.sleep(0.005)
        self.targets.at_most(f"Slowest `/test` beside {fault}", max(seconds), 0.1, " s")
        return task.result()

    def channels(self, count):
        return [self.discord.channel(self.here) for _ in range(count)]


async def isolation(folder, targets):
    for part in (
        hung_edits,
        damaged,
        busy_fight,
        many_fights,
        long_fight,
        largest_sheets,
        largest_files,
    ):
        database = folder / f"{part.__name__}.db"
        async with running(database, servers=2, tracebacks=part is damaged) as rig:
            await part(Scene(rig, targets), database)
    await cold_start(folder / "cold.db", targets)
    if not POSTGRES:
        return targets.skip("A locked row and a frozen PostgreSQL")
    async with (
        new_postgres_database() as url,
        Relay(url) as network,
        running(folder / "faults", servers=2, url=network.url) as rig,
    ):
        return await postgres_faults(Scene(rig, targets), url, network)


async def hung_edits(scene, _):
    scene.discord.hold("PATCH .*/channels/")
    for channel in scene.channels(100):
        await scene.do("extended start", at=channel, goal=10, skill="45")
        for command in ("roll", "undo"):
            await scene.do(f"extended {command}", at=channel)
    await scene.beside("100 edits that hang", asyncio.sleep(1))


async def damaged(scene, database):
    await scene.do("char set", name="Magda", stats=STATS)
    sql(database, "UPDATE documents SET body = '{'; UPDATE servers SET revision = 0")

    async def keep_trying():
        for _ in range(100):
            await scene.do("test", "went wrong", skill="45")

    await scene.beside("a document that cannot be read", keep_trying())


async def postgres_faults(scene, url, network):
    await scene.roll(scene.here)
    store = Store(url)
    async with store.engine.connect() as holder:
        lock = f"SELECT 1 FROM servers WHERE id = {scene.here.guild_id} FOR UPDATE"
        await holder.exec_driver_sql(lock)
        await scene.beside("a locked row", scene.do("test", "is locked", skill="45"))
        await holder.rollback()
    await store.close()
    network.freeze()
    refusal = await scene.do("test", "nothing was rolled", skill="45")
    scene.targets.at_most("Refusal when PostgreSQL freezes", refusal.seconds, 5, " s")


async def start_fight(scene, who, at=None):
    await scene.do("fight start", at=at)
    await scene.do("fight add", at=at, who=who)


async def busy_fight(scene, _):
    scene.discord.limits = Limits()
    await scene.do("char set", name="Orc", stats=STATS, npc=True)
    await start_fight(scene, "Orc x4")

    async def play():
        slowest = 0
        for turn in range(60):
            blow = {"character": f"Orc {turn % 4 + 1}", "target": f"Orc {(turn + 1) % 4 + 1}"}
            answers = (
                await scene.do("fight set", who="Orc 1", wounds="-1"),
                await scene.do("attack", **blow),
                await scene.do("fight next"),
            )
            slowest = max(slowest, *(one.seconds for one in answers))
            await asyncio.sleep(0.15)
        return slowest

    slowest = await scene.beside("a busy fight", play())
    scene.targets.at_most("Slowest reply in a fight of 6 turns a second", slowest, 0.1, " s")
    limited = [refusal for refusal in scene.discord.refusals if refusal.endswith(" limit")]
    scene.targets.at_most("Its calls that pass a rate limit", len(limited), 0)


async def many_fights(scene, _):
    for at in (scene.here, scene.elsewhere):
        for name in ("Magda", "Otto"):
            await scene.do("char set", at=at, name=name, stats=STATS)
        await start_fight(scene, "Magda", at)
    for channel in scene.channels(300):
        await start_fight(scene, "Otto", channel)

    async def adjust(name, at=None):
        return (await scene.do("char adjust", at=at, character=name, wounds="-1")).seconds

    pairs = [(await adjust("Magda"), await adjust("Magda", scene.elsewhere)) for _ in range(30)]
    many, few = map(median, zip(*pairs, strict=True))
    scene.targets.at_most("`/char adjust` among 300 unfinished fights ÷ 1", many / few, 1.5)
    await scene.beside("`/char adjust` of one who is in all 300", adjust("Otto"))


async def long_fight(scene, database):
    await scene.do("char set", name="Orc", stats=STATS, npc=True)
    await scene.do("char set", name="Magda", stats=STATS.replace("I 40", "I 90"), npc=False)
    await start_fight(scene, "Magda, Orc x59")
    scene.bot.dice(11, 91)
    first = await scene.do("attack", "🎲", character="Magda", target="Orc 1")
    for _ in range(9):
        await scene.do("fight remove", who="Orc")
        await scene.do("fight add", who="Orc x59")
    for turn in range(500):
        await scene.do("attack", "🎲", character="Magda", target=f"Orc {turn % 59 + 1}")
        await scene.do("fight next")
    with closing(sqlite3.connect(database)) as db:
        ((size,),) = db.execute("SELECT avg(length(body)) FROM steps WHERE number > 25")
    scene.targets.at_most("A step, with 60 present and 531 removed", size / 1000, 1, " KB")

    form = await scene.discord.click(scene.gm, first.message, "Amend")
    form = await scene.discord.click(scene.gm, form.message, "Choose", "0")
    form = await scene.discord.click(scene.gm, form.message, "Fix")
    before = scene.bot.reset_peak()
    fixed = await scene.beside("a Fix 1,000 steps back", scene.discord.submit(form, "65"))
    checked(fixed, "65")
    scene.targets.at_most("Memory that this Fix takes", scene.bot.peak_mb() - before, 20, " MB")


def largest_sheet(value):
    """Every name is as long as may be, and has a letter that takes four bytes for each."""

    def name(n):
        return f"🎲{n:x}".translate(str.maketrans("0123456789", "ghijklmnop")).ljust(MAX_NAME, "z")

    return Sheet(
        {"WS": 45},
        tuple(Skill(name(n), value) for n in range(MAX_SKILLS)),
        weapons=tuple(Weapon(name(n), value % 9) for n in range(MAX_WEAPONS)),
    )


async def largest_sheets(scene, database):
    file = database.with_suffix(".json")

    async def hoard():
        # A character also keeps what its last saves replaced.
        for value, count in ((40, 500), (41, 60), (42, 60), (43, 60)):
            sheet = largest_sheet(value)
            for number in range(count):
                file.write_bytes(write_file(f"Hero {number}", sheet))
                await scene.do("char import", f"Hero {number}", file=file)
                scene.discord.attachments.clear()

    async def use():
        await scene.do("char use", name="Hero 7")
        for number in range(500):
            await scene.do("test", "🎲", skill="ws", character=f"Hero {number}")
        await scene.do("party", "Hero", skill="ws")
        await scene.do("char list", "Hero")
        await scene.do("test", focus="character", character="her")
        await scene.do("data export", "Here is")
        asked = await scene.do("data forget")
        checked(await scene.discord.click(scene.gm, asked.message, "Save a copy"), "Here are")
        checked(await scene.discord.click(scene.gm, asked.message, "Forget"), "Done")

    await scene.beside("500 imports of the largest sheet", hoard())
    sixty = ", ".join(f"Hero {n}" for n in range(60))
    await scene.beside("a fight for 60 of them", start_fight(scene, sixty))
    await scene.beside("their rolls, list, export and deletion", use())
    scene.targets.at_most("Memory meanwhile, at its highest", scene.bot.peak_mb(), 200, " MB")


async def largest_files(scene, database):
    """Each is near the 5 MB that a file may have."""
    prose = "<p>Lose [[/r 1d10]] <b>Wounds</b>, &amp; more.</p>" + "<span></span>" * 60
    results = [{"range": [n, n], "text": prose} for n in range(1, 5001)]
    skill = {"characteristic": {"value": "int"}, "description": {"value": "Prose. " * 2000}}
    actor = {
        "name": "Imported",
        "type": "character",
        "system": {"characteristics": {key: {"initial": 30} for key in FOUNDRY_KEYS}},
        "items": [{"name": word, "type": "skill", "system": skill} for word in WORDS],
    }
    file = database.with_suffix(".json")
    file.write_text(json.dumps({"name": "Big", "formula": "1d5000", "results": results}))
    imported = scene.do("table import", "5000 rows", name="Big", file=file)
    await scene.beside("the import of a table of 5,000 rows", imported)
    await scene.beside("a roll on that table", scene.do("table roll", "Wounds", name="Big"))
    file.write_text(json.dumps(actor))
    imported = scene.do("char import", "Imported", file=file)
    await scene.beside("the import of a 4 MB actor", imported)


async def cold_start(database, targets):
    sheet = Sheet(skills=tuple(Skill(f"Lore (Subject {n})", 45) for n in range(300)))
    async with running(database, servers=2) as rig:
        scene, store = Scene(rig, targets), Store(f"sqlite:///{database}")
        server_id = scene.here.guild_id

        def populate(first, db):
            for id in range(first, first + 100):
                owner = scene.bystander.id if id == 1 else id
                db.put(Character(id, owner, f"Player {id}", f"Hero {id}", sheet))
                db.put(Player(owner, active={server_id: id}))

        await migrate(store.engine)
        for first in range(1, 4000, 100):
            await store.run(server_id, lambda db, first=first: populate(first, db))
        for _ in range(20):
            await scene.roll()

        async def first_and_next():
            # To the bot, a write by another process empties the server's part of the cache.
            await store.run(server_id, lambda _: None)
            return await scene.roll(scene.here), await scene.roll(scene.here)

        async def again_and_again():
            return [await first_and_next() for _ in range(15)]

        before = scene.bot.reset_peak()
        firsts, nexts = zip(*await again_and_again(), strict=True)
        what = "First roll on an uncached server of 4,000 large characters"
        targets.at_most(f"{what} ÷ the next", median(firsts) / median(nexts), 4)
        targets.at_most("Memory that this roll takes", scene.bot.peak_mb() - before, 20, " MB")
        await scene.beside("such first rolls", again_and_again())
        await scene.beside("that server's `/char list`", scene.do("char list", "Hero"))
        await scene.beside(
            "a mistyped name there", scene.do("char show", "No char", name="Xero 12")
        )
        await store.close()
