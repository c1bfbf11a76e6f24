"""All that the evening knows of the bot's code. Other files know only the stored field names."""

import re
from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from bot.chat import render
from bot.client import Tensdie
from bot.config import Config
from bot.core.cards.card import Act, Press
from bot.core.cards.records import card_of
from bot.locales import catalogue
from bot.records.base import Played
from bot.records.people import PUBLIC
from bot.records.scene import Ledger, Scene
from bot.records.steps import Changed, Resaved
from bot.store import rows
from rules.characters.sheet import CHARACTERISTICS
from rules.characters.skills import BASIC_SKILLS
from rules.combat.battle import Battle, Combatant
from rules.combat.choices import Choice
from rules.combat.events import Joined
from rules.combat.weapon import MELEE_GROUPS, RANGED_GROUPS
from rules.health.health import Health
from rules.language.languages import LANGUAGES
from rules.language.text import ENGLISH
from rules.language.vocabulary.skills import typable
from rules.rolls import fortune
from rules.variants import presets
from rules.variants.settings import SETTINGS, TABLE_SETTINGS

ACTS = [str(act) for act in Act]
PRESETS = list(presets.PRESETS)
VARIANTS = {name: list(values) for name, values in SETTINGS.items()}
RULES = [name for name in SETTINGS if name not in TABLE_SETTINGS]
# Names that are the same in every language: those of presets, and of skills as a sheet holds them.
NAMES = [
    "Tensdie",
    "Ranged",
    *LANGUAGES.values(),
    *PRESETS,
    *BASIC_SKILLS,
    *CHARACTERISTICS.values(),
]
NAMES += [*CHARACTERISTICS, *MELEE_GROUPS, *RANGED_GROUPS]

real_catalogues = catalogue
health_of = Health.of
is_promised = fortune.is_promised
read_document = lru_cache(4096)(rows.read_document)
read_record = lru_cache(4096)(rows.read_record)
read_step = lru_cache(4096)(rows.read_step)


def new_bot(database, dice, catalogues):
    config = Config(database_url=f"sqlite:///{database}")
    return Tensdie(config, dice, edit_gap=0, catalogues=catalogues)


async def close(bot):
    await bot.dispatcher.close()


@lru_cache(4096)
def meaning_of(custom_id):
    """A button's action, and the id of what it acts on."""
    # A form's id begins with a digest of its text.
    press = Press.read(re.sub(r"^\w+/", "", custom_id))
    return str(press.act), press.id


def turn_of(custom_id):
    """The round and the combatant whose turn a Next button ends."""
    press = Press.read(custom_id)
    return press.step, press.index


def choice_of(kind, name=""):
    """The value of an entry in a turn's menu."""
    return Choice(kind, name).key


def defence_of(custom_id):
    return Press.read(custom_id).word


def ways_to_type(skill):
    """A skill's name as the bot advises typing it, in each real language."""
    return [typable(skill, (code,)) for code in LANGUAGES]


class Character(NamedTuple):
    """`saved` is only ever compared, to tell that a sheet is worth exporting again."""

    name: str
    owner_id: int
    npc: bool
    saved: object


def characters(stored):
    return {
        id: Character(one.name, one.owner_id, bool(one.home), one)
        for id, one in stored.characters.items()
    }


def drawing(record, catalogues=lambda _: ENGLISH):
    """The embeds and the rows of controls on a record's public card."""
    drawn = render.for_editing(card_of(record, PUBLIC), catalogues(record.language))
    view = drawn["view"]
    return [embed.to_dict() for embed in drawn["embeds"]], view.to_components() if view else []


def with_sheets(fight, characters):
    """A fight as the bot reads it, with its players' health taken from their sheets."""
    ids = fight.sheets_read().items()
    return fight.with_health(
        {key: Health.of(characters[id].sheet) for key, id in ids if id in characters}
    )


def apart_from_sheets(battle):
    """Toughness is read from today's sheet whenever a step is played, so it is left out too."""

    def stored(group):
        return {key: replace(one.apart_from_sheet(), toughness=None) for key, one in group.items()}

    return replace(battle, combatants=stored(battle.combatants), departed=stored(battle.departed))


def replayed(fight, steps, stored, joined, outside):
    """From an empty start, the battle after each step, and the sheets' health that it changed.

    `joined` has each player's health as they joined. `outside` has each change that was no step,
    as the number of steps before it, the character's id, and their health before and after.
    """
    sheets, battle = dict(joined), Battle()
    # Someone whose character has been erased keeps their health in the fight.
    sheets |= {-key: one.health for key, one in fight.battle.everyone.items()}
    for step in steps:
        for after, id, was, now in outside:
            if after == step.number - 1:
                sheets[id] = sheets[id].shifted(was, now)
        sheets |= {id: before for id, (before, _) in step.health.items()}
        health = Ledger(defaultdict(Health, sheets).__getitem__, ())
        points = Ledger(lambda id: stored.characters[id].points, ())
        scene = Scene(
            fight.rules, battle, fight.roster, stored.characters, health, points, None, None
        )
        scene.fight_id, scene.step, scene.subject = fight.id, step.number, step.subject
        scene.read_sheets()
        battle = scene.battle
        # A change from another channel stands, though its subject's joining has been undone.
        if alone := step.subject and battle.get(step.subject) is None:
            who = fight.roster[step.subject]
            one = Combatant(npc=True) if who.npc else Combatant(health=health.get(who.sheet_id))
            scene.battle = Battle({step.subject: one})
        before, event = scene.battle, step.event
        if isinstance(event, Played):
            # `/data forget` erases a roll that was its owner's alone, and leaves its step idle.
            if record := stored.records.get(event.record_id):
                record.played(scene, event)
        elif isinstance(event, Changed | Resaved):
            event.play(scene)
        else:
            scene.battle = event.apply(fight.rules, before)
        if isinstance(event, Joined):
            # The event holds no player's health, and may name one who is there already.
            scene.read_sheets()
        scene.write_sheets(before)
        sheets |= {id: after for id, (_, after) in health.changes.items()}
        battle = battle if alone else scene.battle
        changes = {id: pair for id, pair in health.changes.items() if pair[0] != pair[1]}
        yield apart_from_sheets(battle), changes
