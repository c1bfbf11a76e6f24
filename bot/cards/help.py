"""The help pages. Every example is valid under the rules that it is shown with."""

from typing import Literal

from bot.cards.card import Card
from rules.presets import title
from rules.ruleset import SETTINGS, Ruleset

Topic = Literal["skill field", "together", "characters", "gm", "fights", "dice and odds", "rules"]


def help_card(topic: Topic | None, rules: Ruleset, hand_dice: str) -> Card:
    def about(*variants: str) -> str:
        return " ".join(SETTINGS[variant][rules.value_of(variant)] for variant in variants)

    ladder = rules.difficulty == "ladder"
    harder = (
        "`/test 45 hard` or `/test 45 +20`" if ladder else "`/test 45 easy` or `/test 45 hard 3`"
    )
    advantage = "`/test 45 adv`" if rules.advantage == "flat" else "`/test 45 adv 2`"
    pages: dict[Topic | None, list[str]] = {
        None: [
            "`/test 45` rolls against 45, with no set-up.",
            f"{harder} sets the difficulty, and {advantage} adds Advantage.",
            "`/opposed 45 vs: Guard 38` is a contest.",
            "`/assist Climb 45` lets others help, by reacting.",
            "`/extended start goal: 10` adds up many rolls.",
            "`/char set name: Anna stats: Dodge 45, Cool 38` makes `/test dodge` work.",
            "`/odds 45` gives your chances, and `/roll 2d10+4` rolls any dice.",
            "Choose a `topic` for more, fights included.",
        ],
        "skill field": [
            "`/test Dodge 45 # over the wall` has a label and a note.",
            f"{harder}: {about('difficulty')}",
            f"{advantage}: {about('advantage')}",
            "`/test 45 need 3` passes only at a level of 3.",
            "`/test 45 rev` may reverse a failure, and `/test 45 sl+1` adds a level.",
            "`/test 45 simple` only passes or fails.",
            "`/test 45/38` is one roll against two targets, and `/test 45 x6` six rolls.",
            f"`rolled 33` after the target uses real dice. {SETTINGS['hand-dice'][hand_dice]}",
            "Under a roll, Fortune rerolls a failure or adds 1, and Fix corrects what you typed.",
        ],
        "together": [
            "`/opposed 45 vs: Guard 38, Dog 30` rolls every side at once.",
            "`/opposed Stealth 45` waits until someone presses Oppose; `player` says who.",
            about("opposed", "opposed-ties"),
            "`/assist Climb 45 others: 30` lets others join with 🤝 until you press Roll.",
            about("assistance"),
            "`/extended start goal: 10 name: Lock skill: 45` then takes one tap a roll.",
            "`/extended undo` takes back a roll, and `/extended end` gives up.",
        ],
        "characters": [
            "`/char set name: Anna stats: WS 40, S 35, T 32, Ag 41, Dodge 45, W 12, Fortune 2`",
            "Leave out `stats` to paste a stat block, or use `/char import` with a file from "
            "Foundry or Hammergen.",
            "`/test dodge` then uses your value. An unlisted basic skill uses its characteristic.",
            "`/char weapon name: Sword damage: SB+4` arms them.",
            "`/char adjust wounds: -3` keeps count, and `/char use` switches character.",
            "`/data export` and `/data forget` are for everything that is stored about you.",
        ],
        "gm": [
            "`/gm add` names a GM. Until then, anyone with Manage Server counts as one.",
            "`/test 45 secret: True` is for you and named GMs, until you press Reveal.",
            "`/party perception` rolls for everyone, for your eyes only.",
            "`/char set` with `npc` keeps an NPC, whose numbers players never see.",
            "`character` rolls for an NPC or for an absent player.",
            "`/log` lists recent rolls and open tests, and `/gm fortune` refreshes Fortune.",
        ],
        "fights": [
            "`/fight start`, then `/fight add who: party, Goblin x6`, sets up the tracker.",
            "On your turn pick a target from the card, or use `/attack target: Goblin 2`.",
            "The defender taps Parry or Dodge, and Wounds and Advantage follow.",
            "`/attack target: Anna x2, Bert character: Goblin` sends a mob.",
            about("polearm-reach", "reloading", "melee-damage"),
            "`/fight undo` takes back a step, and `/fight end` carries Wounds over.",
        ],
        "dice and odds": [
            "`/roll 2d10+4`, `/roll d100`, `/roll 4d6kh3 x6` and `/roll d10! # damage` all work.",
            "`/odds 45` gives exact chances, with a chart.",
            "`/odds 55 vs: 45`, `/odds 45 helpers: 38, 30` and `/odds 45 goal: 10` do the same "
            "for other tests.",
            "`/odds 69 vs: 54 compare: True` sets the rulesets side by side.",
        ],
        "rules": [
            about("success-levels", "automatic", "criticals", "exploding-criticals", "over-100"),
            "`/rules show` explains every variant, with menus for admins.",
            "`/rules set` picks LAWhammer, high-roll or the book, and `/rules variant` one rule.",
            "With `scope`, a category or a channel can have rules of its own.",
        ],
    }
    heading = f"Tensdie: {topic.replace('gm', 'GM')}" if topic else "Tensdie"
    return Card(heading, [f"• {line}" for line in pages[topic]], f"Rules here: {title(rules)}")
