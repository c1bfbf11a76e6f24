"""The help pages. Every example is valid under the rules that it is shown with."""

import re
from collections.abc import Mapping
from functools import partial
from typing import Literal

from msgspec.structs import replace

from bot.core.cards.card import Act, Card, Menu, Option, Press
from bot.core.cards.text import spaced, when
from rules.combat.advantage import most
from rules.language.text import Text, Words, labelled, styled
from rules.notation.words import has_ladder
from rules.rolls import fortune
from rules.variants.presets import title
from rules.variants.ruleset import Ruleset
from rules.variants.settings import SETTINGS

Topic = Literal[
    "skill field",
    "together",
    "characters",
    "import",
    "gm",
    "secrets",
    "fights",
    "magic",
    "dice and odds",
    "rules",
    "languages",
    "data",
]

# Each topic's name in the menu, and what it covers.
_TOPICS: dict[Topic, tuple[Text, Text]] = {
    "skill field": (Text("Skill field"), Text("Difficulty, Advantage and every other word")),
    "together": (Text("Together"), Text("Opposed, assisted and extended tests")),
    "characters": (Text("Characters"), Text("Saving skills, weapons and Wounds")),
    "import": (Text("Import"), Text("Foundry, Hammergen and pasted stat blocks")),
    "gm": (Text("GMs"), Text("Naming a GM, NPCs and the party")),
    "secrets": (Text("Secrets"), Text("Secret rolls, and who sees an NPC's numbers")),
    "fights": (Text("Fights"), Text("The tracker, attacks and defence")),
    "magic": (Text("Magic"), Text("Spells, channelling and prayers")),
    "dice and odds": (Text("Dice and odds"), Text("Any dice, your own tables, and exact chances")),
    "rules": (Text("Rules"), Text("Presets and variants")),
    "languages": (Text("Languages"), Text("English, Polski, Deutsch and Français")),
    "data": (Text("Your data"), Text("What is stored, and how to copy or erase it")),
}
_GUEST = Text(
    "Here you have `/test`, `/opposed`, `/roll`, `/odds` and `/data`. Characters, GMs and fights "
    "need a server that has added the bot."
)
_EXAMPLE = re.compile(r"`/([^`]+)`")
_MENU = Menu(
    Text("Choose a topic"),
    Press(Act.HELP_TOPIC),
    tuple(Option(label, topic, about) for topic, (label, about) in _TOPICS.items()),
)


def help_card(topic: Topic | None, rules: Ruleset, hand_dice: str, guest: bool) -> Card:
    def about(*variants: str) -> Words:
        return spaced(*(SETTINGS[variant][rules.value_of(variant)] for variant in variants))

    harder = Text("`/test 45 easy` or `/test 45 hard 3`")
    if has_ladder(rules):
        harder = Text("`/test 45 hard` or `/test 45 +20`")
    advantage = Text("`/test 45 adv`") if most(rules) == 1 else Text("`/test 45 adv 2`")
    pages: dict[Topic | None, list[Words]] = {
        None: [
            Text("`/test 45` rolls against 45, with no set-up."),
            # Translators: each placeholder is one or two commands, as code spans.
            Text(
                "{harder} sets the difficulty, and {advantage} adds Advantage.",
                harder=harder,
                advantage=advantage,
            ),
            Text("`/opposed 45 vs: Guard 38` is a contest."),
            Text("`/assist Climb 45` lets others help, by reacting."),
            Text("`/extended start goal: 10` adds up many rolls."),
            Text("`/char set name: Anna stats: Dodge 45, Cool 38` makes `/test dodge` work."),
            Text("`/log` shows what waits for you."),
            Text("`/odds 45` gives your chances, and `/roll 2d10+4` rolls any dice."),
            Text("The menu has more: fights, GMs, secrets, importing a character, and your data."),
        ],
        "skill field": [
            Text("`/test Dodge 45 # over the wall` has a label and a note."),
            labelled(harder, about("difficulty")),
            labelled(advantage, about("advantage")),
            Text("`/test 45 need 3` passes only at a level of 3."),
            _reversing_line(rules),
            Text("`/test 45 simple` only passes or fails, and `/test 45 secret` hides the roll."),
            Text("`/test 45/38` is one roll against two targets, and `/test 45 x6` six rolls."),
            _hand_dice_line(hand_dice),
            _fortune_line(rules),
        ],
        "together": [
            Text("`/opposed 45 vs: Guard 38, Dog 30` rolls every side at once."),
            Text("`/opposed Stealth 45` waits until someone presses Oppose; `player` says who."),
            about("opposed", "opposed-ties"),
            Text("`/assist Climb 45 others: 30` lets others join with 🤝 until you press Roll."),
            about("assistance"),
            Text("`/extended start goal: 10 name: Lock skill: 45` then takes one tap a roll."),
            Text("`/extended undo` takes back a roll, and `/extended end` gives up."),
        ],
        "characters": [
            Text(
                "`/char set name: Anna stats: WS 40, S 35, T 32, Ag 41, Dodge 45, W 12, Fortune 2`"
            ),
            Text("Leave out `stats` to paste a stat block, or read a file with `/char import`."),
            Text(
                "`/test dodge` then uses your value. An unlisted basic skill uses its "
                "characteristic."
            ),
            Text("`/test Heal 45` offers to apply its Wounds to a patient, or to stop Bleeding."),
            Text("`/char weapon name: Sword damage: SB+4` arms them."),
            Text("`/char adjust wounds: -3` keeps count, and `/char use` switches character."),
        ],
        "import": [
            Text("`/char import` reads a JSON file from Foundry, Hammergen or `/char export`."),
            Text("`/char set` with a name and no `stats` opens a form for a pasted stat block."),
            Text("The card lists whatever was not read, and `/char set` adds it or corrects it."),
            Text("Importing over a character lists what changed, and Undo takes it back."),
            Text("A creature that a GM imports is an NPC, unless you turn `npc` off."),
        ],
        "gm": [
            Text("`/gm add` names a GM. Until then, anyone with Manage Server counts as one."),
            Text("`/party perception` rolls for everyone, for your eyes only."),
            Text("`/party perception ask: True` has each player roll when they come by."),
            Text("`/party athletics goal: 8` gives each an extended test, as in a chase."),
            Text("`/party fear 2` and `/party terror 2` ask for Cool, and apply the result."),
            Text("`/char set` with `npc` keeps an NPC."),
            Text("`character` rolls for an NPC or for an absent player."),
            Text("`/log` lists recent rolls and open tests, and `/gm fortune` refreshes Fortune."),
        ],
        "secrets": [
            Text("`/test 45 secret: True` is for you and named GMs, until you press Reveal."),
            Text("`/roll` and `/opposed` take `secret` too, and `/party` is secret unless `open`."),
            Text("Named GMs find secret rolls in `/log`. Manage Server alone does not show them."),
            Text(
                "An NPC's numbers are for its owner and its named GMs, who press Details. "
                "`npc-numbers` in `/rules variant` can show them to everyone."
            ),
        ],
        "fights": [
            Text("`/fight start`, then `/fight add who: party, Goblin x6`, sets up the tracker."),
            Text("On your turn tap a foe or Charge, or use `/attack target: Goblin 2`."),
            Text("More has your other weapons and spells, Disengage, Flee and free attacks."),
            Text("`modifiers` takes `aim`, `2:1`, `head`, `cover`, `long` and `into melee`."),
            when(
                rules.momentum == "on",
                spaced(about("momentum"), Text("A second `/attack` on your turn spends it.")),
            ),
            Text("The defender taps Parry, Dodge or Shield. Automatic does it from then on."),
            Text("`/attack target: Anna x2, Bert character: Goblin` sends a mob."),
            Text("`/condition bleeding 2` reaches every roll, and acts at the round's end."),
            Text("Critical Wounds and Fumbles are one tap, and use your tables from `/table`."),
            about("polearm-reach", "reloading", "melee-damage"),
            Text("`/fight undo` takes back a step, and `/fight end` carries Wounds over."),
        ],
        "magic": [
            Text("`/cast spell: Bolt cn 4 damage 4 skill: 52` casts, with no set-up."),
            Text("`damage` makes it a magic missile, for a `target`. `ingredient` uses one."),
            Text("`channelling` fills your pool, and the card offers Channel and Cast."),
            about("casting"),
            Text("`/pray skill: 45 sin: 1` prays. Miscast and Wrath roll on your own tables."),
            Text(
                "`/char set name: Anna stats: Language (Magick) 52, Spells: Bolt (CN 4, damage 4)`"
            ),
            Text("A saved spell needs only its name, in `/cast` and in `/odds`."),
        ],
        "dice and odds": [
            Text(
                "`/roll 2d10+4`, `/roll d100`, `/roll 4d6kh3 x6` and `/roll d10! # damage` all "
                "work."
            ),
            Text("`/table roll` rolls on your own tables, which a GM adds with `/table import`."),
            Text("`/odds 45` gives exact chances, with a chart."),
            Text(
                "`/odds 55 vs: 45`, `/odds 45 helpers: 38, 30` and `/odds 45 goal: 10` do the "
                "same for other tests."
            ),
            Text("`/odds 69 vs: 54 compare: True` sets the rulesets side by side."),
        ],
        "rules": [
            about("success-levels", "automatic", "criticals", "exploding-criticals", "over-100"),
            Text("`/rules show` explains the variants by topic, with menus for admins."),
            Text(
                "`/rules set` picks LAWhammer, high-roll or either edition of the book, and "
                "`/rules variant` one rule."
            ),
            Text("With `scope`, a category or a channel can have rules of its own."),
        ],
        "languages": [
            Text("Cards follow the server's language, and private replies follow your own."),
            Text("`/rules variant name: language value: pl` can name one language instead."),
            Text("Type skills, conditions and keywords in English, or in the table's language."),
        ],
        "data": [
            Text("The bot stores characters, rolls and settings. It cannot read your messages."),
            Text("`/data export` sends you everything that is stored about you."),
            Text("`/data forget` erases it, after asking, and offers a copy of your characters."),
            Text("`/char export` saves one character, and `/char delete` removes one."),
        ],
    }
    heading = Text("Tensdie: {topic}", topic=_TOPICS[topic][0]) if topic else "Tensdie"
    footer = Text("Rules here: {rules}", rules=title(rules))
    lines = [spaced("•", line) for line in pages[topic] if line]
    if guest:
        lines.append(_GUEST)
    return Card(heading, lines, footer, controls=[_MENU])


def with_mentions(card: Card, mentions: Mapping[str, str]) -> Card:
    """Each command in an example can be tapped, and what follows it stays as code."""

    def tappable(example: re.Match[str]) -> str:
        words = example[1].split(" ")
        for length in (2, 1):
            if mention := mentions.get(" ".join(words[:length])):
                rest = " ".join(words[length:])
                return f"{mention} `{rest}`" if rest else mention
        return example[0]

    link = partial(_EXAMPLE.sub, tappable)
    return replace(card, lines=[styled(link, line) for line in card.lines])


def _reversing_line(rules: Ruleset) -> Words:
    if rules.advantage == "reverse":
        return Text("`/test 45 dis` has Disadvantage, and `/test 45 sl+1` adds a level.")
    return Text("`/test 45 rev` may reverse a failure, and `/test 45 sl+1` adds a level.")


def _hand_dice_line(hand_dice: str) -> Words:
    example = when(hand_dice != "off", Text("`rolled 33` after the target uses real dice."))
    return spaced(example, SETTINGS["hand-dice"][hand_dice])


def _fortune_line(rules: Ruleset) -> Words:
    if fortune.buys_advantage(rules):
        return Text(
            "`/test 45 fortune` spends a point on Advantage. Under a roll, Fortune rerolls it, "
            "and Fix corrects what you typed."
        )
    return Text(
        "Under a roll, Fortune rerolls a failure or adds 1, and Fix corrects what you typed."
    )
