"""An evening's play that uses every command, button, reaction and autocomplete, timing each.

At scale 1 it is a usual table: 4 players, 30 skills each, 20 NPCs and 4 combatants. At scale 10
there is ten times as much of everything, as far as the limits allow.
"""

import json
import time
from collections import defaultdict
from itertools import product

from benchmarks.calls import calls
from benchmarks.magic import magic
from benchmarks.manoeuvres import manoeuvres
from benchmarks.tables import tables
from bot.cogs.assist.cards import EMOJI
from tests.wire import Role, until

WORDS = ["".join(letters) for letters in product("bdgklmnprt", "aeiou", "fkmnpt")]
STATS = "WS 45, BS 35, S 35, T 35, Ag 30, Perception 40, W 9000, Fortune 99, AP 1"
RED = 0xD64545
FOUNDRY_KEYS = ["ws", "bs", "s", "t", "i", "ag", "dex", "int", "wp", "fel"]


def commands_of(discord):
    """Each command and subcommand that the bot registered, with its options."""
    for command in discord.commands:
        options = command.get("options", [])
        if subcommands := [option for option in options if option["type"] == 1]:
            for one in subcommands:
                yield f"{command['name']} {one['name']}", one.get("options", [])
        else:
            yield command["name"], options


class Sitting:
    def __init__(self, discord, bot, channel, scale, folder):
        self.discord, self.bot, self.channel, self.scale = discord, bot, channel, scale
        self.gm = discord.user("GM", admin=True)
        self.players = [discord.user(f"Player {n}") for n in range(4 * scale)]
        self.anna, self.bert = self.players[:2]
        self.skills = ", ".join(
            f"Lore {word} {20 + n % 60}" for n, word in enumerate(WORDS[: 30 * scale])
        )
        self.file = folder / f"actor-{scale}.json"
        self.seconds, self.calls = defaultdict(list), defaultdict(int)

    def note(self, label, answer):
        assert answer.shown.is_set(), label
        embeds = answer.message.body.get("embeds") if answer.message else None
        refused = embeds and embeds[0].get("color") == RED and "🎲" not in answer.text
        assert not refused, f"{label}: {answer.text}"
        self.seconds[label].append(answer.seconds)
        self.calls[label] = max(self.calls[label], answer.calls)
        return answer

    async def do(self, user, command, /, label=None, **options):
        answer = await self.discord.slash(user, self.channel, command, **options)
        return self.note(label or f"/{command}", answer)

    async def press(self, user, answer, button, *chosen):
        """Press a button on a message, or on the message that an answer showed."""
        pressed = await self.discord.click(
            user, getattr(answer, "message", answer), button, *chosen
        )
        return self.note(f"press {pressed.event['data']['custom_id'].split(':')[0]}", pressed)

    async def fill(self, user, answer, button, text):
        form = await self.press(user, answer, button) if button else answer
        label = f"form {form.modal['custom_id'].partition('/')[2].split(':')[0]}"
        return self.note(label, await self.discord.submit(form, text))

    async def complete(self, user, command, **typed):
        (option,) = typed
        answer = await self.discord.slash(user, self.channel, command, focus=option, **typed)
        assert answer.choices, (command, typed)
        self.note(f"autocomplete /{command} {option}", answer)

    async def complete_everything(self):
        """Open every option that has autocomplete. Empty, it has the most to choose from."""
        for command, options in commands_of(self.discord):
            for name in (option["name"] for option in options if option.get("autocomplete")):
                user = self.anna if name in ("skill", "weapon") and command != "party" else self.gm
                answer = await self.discord.slash(
                    user, self.channel, command, focus=name, **{name: ""}
                )
                self.note(f"autocomplete /{command} {name}", answer)

    def newest(self):
        return next(m for m in reversed(self.discord.messages.values()) if not m.ephemeral)

    async def set_up(self):
        await self.do(self.gm, "gm add", who=self.gm)
        await self.do(self.gm, "rules set", ruleset="high-roll")
        for n, player in enumerate(self.players):
            for stats in (f"{STATS}, I {90 - n}, Weapon +7", self.skills[:3900].rpartition(",")[0]):
                await self.do(player, "char set", name=f"Hero {WORDS[n]}", stats=stats)
        rest = self.skills[3800:].partition(",")[2] or "Cool 30"
        await self.do(self.anna, "char set", name=f"Hero {WORDS[0]}", stats=rest)
        for word in WORDS[: 20 * self.scale]:
            await self.do(
                self.gm, "char set", name=f"Orc {word}", stats=f"{STATS}, I 9, Weapon +7", npc=True
            )
        skill = {"characteristic": {"value": "int"}, "description": {"value": "Prose. " * 300}}
        actor = {
            "name": "Imported",
            "type": "character",
            "system": {"characteristics": {key: {"initial": 30} for key in FOUNDRY_KEYS}},
            "items": [
                {"name": w, "type": "skill", "system": skill} for w in WORDS[: 30 * self.scale]
            ],
        }
        self.file.write_text(json.dumps(actor))
        self.seconds.clear()

    async def play(self, turn):
        target = 30 + turn
        for scene in (self.tests, self.contests, self.assisted, self.extended, self.reference):
            await scene(target)
        await self.characters()
        await self.saves()
        await self.injuries()
        await tables(self)
        await calls(self, f"Hero {WORDS[0]}")
        await magic(self)
        await manoeuvres(self, f"Hero {WORDS[0]}", f"Orc {WORDS[0]}")
        await self.fight()
        await self.offer()
        await self.lost_card()
        await self.draw()

    async def offer(self):
        hero = f"Hero {WORDS[0]}"
        await self.do(self.anna, "char set", name=hero, stats="Talents: Grip (ws sl+1 when dry)")
        card = await self.do(self.gm, "test", skill="ws rolled 32", character=hero)
        await self.press(self.gm, card, "+1 Grip")
        await self.do(self.anna, "char set", name=hero, remove="Grip")

    async def lost_card(self):
        """An attack whose card is deleted, and whose turn ends before its defence."""
        gm, anna = self.gm, self.anna
        await self.start_fight()
        attack = await self.do(anna, "attack", target=f"Hero {WORDS[1]}")
        self.discord.delete(attack.message)
        await self.press(self.bert, await self.do(self.bert, "log"), "Post again")
        await self.press(gm, await self.do(gm, "fight next"), "End the turn anyway")
        await self.end_fight()

    async def draw(self):
        await self.start_fight()
        attack = await self.do(self.anna, "attack", target=f"Hero {WORDS[1]}")
        self.bot.dice(32, 32)
        await self.press(self.bert, attack, "Parry")
        await self.press(self.gm, attack, "Reroll")
        await self.end_fight()

    async def tests(self, target):
        anna, repeats = self.anna, f"x{3 * self.scale}"
        await self.do(anna, "test", skill=f"{target}")
        await self.do(
            anna, "test", label="/test, saved skill, repeated", skill=f"lore {WORDS[9]} {repeats}"
        )
        self.bot.dice(90)
        card = await self.do(anna, "test", skill=f"{target}")
        await self.fill(anna, card, "Fix", f"{target} adv")
        for button in ("Fortune reroll", "+1", "Again"):
            await self.press(anna, card, button)
        secret = await self.do(
            anna, "test", label="/test, secret", skill=f"45 {repeats}", secret=True
        )
        await self.press(anna, await self.press(anna, secret, "Amend"), "Choose", "1")
        await self.press(anna, secret, "Reveal")
        await self.do(self.gm, "party", skill="perception")
        await self.do(anna, "r", dice="d100")
        await self.press(
            anna, await self.do(anna, "roll", dice=f"{3 * self.scale}d10kh3+4 {repeats}"), "Again"
        )
        for typed in ("", "lore b", f"{target} a"):
            await self.complete(anna, "test", skill=typed)
        await self.complete(self.gm, "test", character="o")

    async def contests(self, target):
        anna, bert = self.anna, self.bert
        await self.do(anna, "opposed", skill=f"{target}", vs=f"Guard 40 x{self.scale}")
        card = await self.do(anna, "opposed", skill=f"{target}", player=bert)
        self.bot.dice(12, 12, 13, 13)
        await self.fill(bert, card, "Oppose", f"{target}")
        await self.press(self.gm, card, "Reroll")
        await self.press(self.gm, card, "Stalemate")
        await self.press(anna, await self.press(anna, card, "Again"), "Cancel")

    async def assisted(self, target):
        anna, bert = self.anna, self.bert
        await self.do(anna, "assist", skill=f"Perception {target}")
        card = self.newest()
        start = time.perf_counter()
        for player in self.players[2:]:
            await self.discord.react(player, card, EMOJI)
        await until(lambda: f"{len(self.players) - 2} helpers" in card.text)
        self.seconds["reactions, until the card shows all"].append(time.perf_counter() - start)
        await self.fill(bert, card, "Join", "gladly")
        await self.press(bert, card, "Leave")
        await self.press(anna, card, "Roll")
        await self.do(anna, "assist", skill="45")
        await self.press(anna, self.newest(), "Cancel")

    async def extended(self, target):
        anna = self.anna
        await self.do(anna, "extended start", goal=9000, name="Dig")
        for _ in range(2 * self.scale):
            card = await self.do(anna, "extended roll", skill=f"{target}")
        await self.press(anna, card, "Roll")
        for command in ("show", "undo", "end"):
            await self.do(anna, f"extended {command}")

    async def reference(self, target):
        gm, anna = self.gm, self.anna
        await self.press(gm, await self.do(gm, "help"), "topic", "fights")
        for command in ("log", "gm fortune"):
            await self.do(gm, command)
        for command in ("gm add", "gm remove"):
            await self.do(gm, command, who=anna)
        await self.do(gm, "rules variant", name="over-100", value="on")
        panel = await self.do(gm, "rules show")
        await self.press(gm, panel, "preset", "wfrp4e")
        await self.press(gm, panel, "topic", "rolls")
        await self.press(gm, panel, "variant", "over-100 on")
        await self.press(gm, panel, "scope", "channel")
        await self.do(gm, "rules reset")
        await self.do(gm, "rules set", ruleset="high-roll")
        await self.do(anna, "odds", skill=f"{target}")
        await self.do(anna, "odds", label="/odds vs", skill=f"{target}", vs=f"54 x{self.scale}")
        await self.do(gm, "rules set", ruleset="lawhammer", scope="channel")
        helpers = ", ".join(str(target + n) for n in range(min(8, self.scale + 1)))
        await self.do(anna, "odds", label="/odds helpers", skill=f"{target}", helpers=helpers)
        await self.do(
            anna, "odds", label="/odds goal", skill=f"{target + 15}", goal=10 * self.scale
        )
        await self.do(gm, "rules reset", scope="channel")

    async def characters(self):
        guest = self.discord.user("Guest")
        await self.do(guest, "char import", file=self.file)
        form = await self.do(guest, "char set", name="Typed")
        await self.fill(guest, form, None, self.skills[:3900].rpartition(",")[0])
        await self.do(guest, "char weapon", name="Axe", damage="SB+4", qualities="Impact")
        await self.do(guest, "char adjust", wounds="5")
        await self.do(guest, "char export")
        for user, command in ((guest, "char show"), (self.gm, "char list")):
            card = await self.do(user, command)
            if card.message.components:
                await self.press(user, card, "More")
        await self.do(guest, "char use", name="Typed")
        await self.press(guest, await self.do(guest, "char delete"), "Cancel")
        await self.press(guest, await self.do(guest, "char delete"), "Delete")
        for _ in range(5 * self.scale):
            await self.discord.slash(guest, self.channel, "test", skill="45")
        await self.do(guest, "data export")
        asked = await self.do(guest, "data forget")
        for button in ("Save a copy", "Forget"):
            await self.press(guest, asked, button)

    async def saves(self):
        gm = self.gm
        await self.do(gm, "char set", name="Imported", stats="Lore (Stale) 40", npc=False)
        saved = await self.do(gm, "char import", label="/char import, over", file=self.file)
        for button in ("Drop", "Undo"):
            await self.press(gm, saved, button)
        await self.press(gm, await self.do(gm, "char set", name="Porter", stats=STATS), "an NPC")
        for name in ("Imported", "Porter"):
            asked = await self.do(gm, "char delete", name=name)
            for button in ("Save a copy", "Delete"):
                await self.press(gm, asked, button)
        asked = await self.do(gm, "char set", name=f"Hero {WORDS[2]}", stats="Cool 31")
        await self.press(gm, asked, "Update")
        everyone = Role(self.channel.guild_id)
        await self.press(gm, await self.do(gm, "gm add", who=everyone), "everyone")
        await self.do(gm, "gm remove", who=everyone)

    async def injuries(self):
        gm, anna, orc, hero = self.gm, self.anna, f"Orc {WORDS[0]} 1", f"Hero {WORDS[0]}"
        await self.do(gm, "rules set", ruleset="wfrp4e", scope="channel")
        await self.do(anna, "char set", name=hero, stats="AP 1")
        await self.press(anna, await self.start_fight(), "Charge")
        await self.do(gm, "test", label="/test, an NPC", character=orc, skill="ws")
        await self.press(gm, self.newest(), "Details")
        await self.do(gm, "attack", character=orc, target=hero, modifiers="rolled 11")
        self.bot.dice(91)
        blow = await self.press(anna, self.newest(), "Parry")
        await self.press(gm, blow, "Deflect")
        await self.end_fight()
        await self.do(anna, "condition", what="entangled, prone")
        turn = await self.start_fight()
        await self.press(anna, turn, "Stand up")
        self.bot.dice(1)
        await self.press(anna, turn, "Break free")
        await self.end_fight()
        await self.do(gm, "rules reset", scope="channel")

    async def start_fight(self, rounds=1):
        """Anna first, then Bert, then orcs. The result is the card of Anna's turn."""
        await self.do(self.gm, "fight start")
        who = f"Hero {WORDS[0]}, Hero {WORDS[1]}, Orc {WORDS[0]} x{4 * self.scale - 2}"
        card = await self.do(self.gm, "fight add", who=who)
        for _ in range((rounds - 1) * 4 * self.scale):
            await self.do(
                self.gm, "attack", character=f"Orc {WORDS[0]} 2", target=f"Orc {WORDS[0]} 1"
            )
            card = await self.do(self.gm, "fight next")
        return card

    async def fight(self):
        gm, anna, orc, hero = self.gm, self.anna, f"Orc {WORDS[0]}", f"Hero {WORDS[0]}"
        turn = await self.start_fight()
        await self.press(anna, turn, "⚔")
        await self.complete_everything()
        await self.press(anna, await self.do(anna, "attack", target=f"{orc} 1"), "Next")
        mob = await self.do(
            gm, "attack", label="/attack, mob", character=orc, target=f"{hero} x{2 * self.scale}"
        )
        await self.press(anna, mob, "Parry")
        await self.press(gm, await self.do(anna, "reload", adjacent=f"{orc} 2"), "Decline")
        opening = await self.press(
            gm, await self.do(anna, "reload", adjacent=f"{orc} 2"), "Attack now"
        )
        await self.press(gm, opening, "Cancel")
        await self.do(gm, "fight set", who=orc, wounds="-1")
        await self.do(gm, "fight remove", who=f"{orc} 1")
        for command in ("undo", "next", "show"):
            await self.do(gm, f"fight {command}")
        await self.end_fight()

    async def end_fight(self):
        await self.press(self.gm, await self.do(self.gm, "fight end"), "End")
