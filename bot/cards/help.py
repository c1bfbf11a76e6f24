"""The help pages. Every example is valid under the rules that it is shown with."""

from typing import Literal

from bot.cards.card import Card
from bot.cards.text import spaced
from rules.presets import title
from rules.ruleset import SETTINGS, Ruleset
from rules.text import Text, Words, joined

Topic = Literal["skill field", "together", "characters", "gm", "fights", "dice and odds", "rules"]


def help_card(topic: Topic | None, rules: Ruleset, hand_dice: str) -> Card:
    def about(*variants: str) -> Words:
        return spaced(*(SETTINGS[variant][rules.value_of(variant)] for variant in variants))

    first, second = ("hard", "+20") if rules.difficulty == "ladder" else ("easy", "hard 3")
    harder = Text("{some} or {last}", some=f"`/test 45 {first}`", last=f"`/test 45 {second}`")
    advantage = "`/test 45 adv`" if rules.advantage == "flat" else "`/test 45 adv 2`"
    # Each page begins with its heading.
    pages: dict[Topic | None, list[Words]] = {
        None: [
            "Tensdie",
            Text("`/test 45` rolls against 45, with no set-up."),
            Text(
                "{harder} sets the difficulty, and {advantage} adds Advantage.",
                harder=harder,
                advantage=advantage,
            ),
            Text("`/opposed 45 vs: Guard 38` is a contest."),
            Text("`/assist Climb 45` lets others help, by reacting."),
            Text("`/extended start goal: 10` adds up many rolls."),
            Text("`/char set name: Anna stats: Dodge 45, Cool 38` makes `/test dodge` work."),
            Text("`/odds 45` gives your chances, and `/roll 2d10+4` rolls any dice."),
            Text("Choose a `topic` for more, fights included."),
        ],
        "skill field": [
            Text("Tensdie: skill field"),
            Text("`/test Dodge 45 # over the wall` has a label and a note."),
            joined(": ", [harder, about("difficulty")]),
            joined(": ", [advantage, about("advantage")]),
            Text("`/test 45 need 3` passes only at a level of 3."),
            Text("`/test 45 rev` may reverse a failure, and `/test 45 sl+1` adds a level."),
            Text("`/test 45 simple` only passes or fails, and `/test 45 secret` hides the roll."),
            Text("`/test 45/38` is one roll against two targets, and `/test 45 x6` six rolls."),
            spaced(
                None
                if hand_dice == "off"
                else Text("`rolled 33` after the target uses real dice."),
                SETTINGS["hand-dice"][hand_dice],
            ),
            Text(
                "Under a roll, Fortune rerolls a failure or adds 1, and Fix corrects what you "
                "typed."
            ),
        ],
        "together": [
            Text("Tensdie: together"),
            Text("`/opposed 45 vs: Guard 38, Dog 30` rolls every side at once."),
            Text("`/opposed Stealth 45` waits until someone presses Oppose; `player` says who."),
            about("opposed", "opposed-ties"),
            Text("`/assist Climb 45 others: 30` lets others join with 🤝 until you press Roll."),
            about("assistance"),
            Text("`/extended start goal: 10 name: Lock skill: 45` then takes one tap a roll."),
            Text("`/extended undo` takes back a roll, and `/extended end` gives up."),
        ],
        "characters": [
            Text("Tensdie: characters"),
            "`/char set name: Anna stats: WS 40, S 35, T 32, Ag 41, Dodge 45, W 12, Fortune 2`",
            Text(
                "Leave out `stats` to paste a stat block, or use `/char import` with a file from "
                "Foundry or Hammergen."
            ),
            Text(
                "`/test dodge` then uses your value. An unlisted basic skill uses its "
                "characteristic."
            ),
            Text("`/char weapon name: Sword damage: SB+4` arms them."),
            Text("`/char adjust wounds: -3` keeps count, and `/char use` switches character."),
            Text("`/data export` and `/data forget` are for everything that is stored about you."),
        ],
        "gm": [
            Text("Tensdie: GM"),
            Text("`/gm add` names a GM. Until then, anyone with Manage Server counts as one."),
            Text("`/test 45 secret: True` is for you and named GMs, until you press Reveal."),
            Text("`/party perception` rolls for everyone, for your eyes only."),
            Text("`/char set` with `npc` keeps an NPC, whose numbers players never see."),
            Text("`character` rolls for an NPC or for an absent player."),
            Text("`/log` lists recent rolls and open tests, and `/gm fortune` refreshes Fortune."),
        ],
        "fights": [
            Text("Tensdie: fights"),
            Text("`/fight start`, then `/fight add who: party, Goblin x6`, sets up the tracker."),
            Text("On your turn pick a target from the card, or use `/attack target: Goblin 2`."),
            Text("The defender taps Parry or Dodge, and Wounds and Advantage follow."),
            Text("`/attack target: Anna x2, Bert character: Goblin` sends a mob."),
            about("polearm-reach", "reloading", "melee-damage"),
            Text("`/fight undo` takes back a step, and `/fight end` carries Wounds over."),
        ],
        "dice and odds": [
            Text("Tensdie: dice and odds"),
            Text(
                "`/roll 2d10+4`, `/roll d100`, `/roll 4d6kh3 x6` and `/roll d10! # damage` all "
                "work."
            ),
            Text("`/odds 45` gives exact chances, with a chart."),
            Text(
                "`/odds 55 vs: 45`, `/odds 45 helpers: 38, 30` and `/odds 45 goal: 10` do the "
                "same for other tests."
            ),
            Text("`/odds 69 vs: 54 compare: True` sets the rulesets side by side."),
        ],
        "rules": [
            Text("Tensdie: rules"),
            about("success-levels", "automatic", "criticals", "exploding-criticals", "over-100"),
            Text("`/rules show` explains every variant, with menus for admins."),
            Text(
                "`/rules set` picks LAWhammer, high-roll or the book, and `/rules variant` one "
                "rule."
            ),
            Text("With `scope`, a category or a channel can have rules of its own."),
        ],
    }
    heading, *lines = pages[topic]
    footer = Text("Rules here: {rules}", rules=title(rules))
    return Card(heading, [spaced("•", line) for line in lines], footer)
