"""What is typed in `/condition`: `bleeding 2`, `prone`, `none` or `Blessed (ws +10) 6 rounds`."""

import re

from msgspec.structs import replace

from rules.characters.sheet import Condition, Sheet
from rules.characters.skills import is_skill
from rules.characters.stated import effect_in_english, skills_in
from rules.health import conditions
from rules.health.condition_names import FRENZY, ConditionName
from rules.health.fear import FEAR
from rules.health.health import Health
from rules.language.names import fold, tidy
from rules.language.refusal import Refusal, closest, quoted
from rules.language.text import NAME, Term, marked, styled
from rules.language.vocabulary import (
    ENGLISH_ONLY,
    Languages,
    alike,
    meaning,
    meanings,
)
from rules.language.vocabulary.phrases import in_english, phrases
from rules.notation.effects import read_effect
from rules.notation.limits import within
from rules.notation.lists import require_length
from rules.notation.signs import ascii_signs
from rules.rolls.fortune import buys_advantage
from rules.value import Value
from rules.variants.ruleset import Ruleset

MAX_HELD = 30
MAX_ROUNDS = 999
NONE, DEAD, CRITICAL_WOUNDS = "none", marked("Dead"), marked("Critical Wounds")
FORTUNE, RESOLVE = "Fortune", "Resolve"

_KNOWN = {
    fold(name): name for name in (*conditions.NAMES, FEAR, FRENZY, NONE, DEAD, CRITICAL_WOUNDS)
}
_KNOWN |= {"criticalwound": CRITICAL_WOUNDS, "clear": NONE, "frenzied": FRENZY}
_OTHER_WORDS = {
    "fire": ConditionName.ABLAZE,
    "onfire": ConditionName.ABLAZE,
    "burning": ConditionName.ABLAZE,
    "ko": ConditionName.UNCONSCIOUS,
}
_POINT = re.compile(
    r"(?i)^\s*(?:spend\s+)?(fortune|resolve)\b(?!\s*\()|\b(?:with\s+)?(fortune|resolve)\s*$"
)
_SIGN_ALONE = re.compile(
    r"(?=[+-]|.*[+-]$)(?P<before>[+-]?) ?(?P<name>[^\d()]+?) ?(?P<after>[+-]?)"
)
_LIMITS = {"target": "modifier", "damage": "damage"}
_KINDS = ("condition", "counter", "word")
_CHANGE = re.compile(
    r"(?ix)(?:(?P<early>[+-]?\ ?\d{1,4})\ ?x?\ )?(?P<name>.*?)"
    r"(?:[\ :=]*(?:x\ ?)?\(?(?P<count>(?:[+-]\ ?)?\d{1,4})\)?)??"
    r"(?:\ ?\((?P<effect>.*[^\d].*)\))?"
    r"(?:,?\ (?:for\ )?(?P<rounds>\d{1,4})\ ?(?:rounds?|rds?|r))?"
)


class Affliction(Value, frozen=True):
    """`to` has the new count or, if `signed`, the change to it."""

    to: Condition
    signed: bool = True

    def made_to(self, health: Health, rules: Ruleset) -> Health:
        to = self.to
        if to.name == NONE:
            return replace(health, conditions=())
        if to.name == DEAD:
            return replace(health, dead=to.count > 0)
        if to.name == CRITICAL_WOUNDS:
            count = health.critical_wounds + to.count if self.signed else to.count
            return replace(health, critical_wounds=max(0, count))
        now = health.count(to.name)
        if (to.effect or to.rounds) and to.count > 0:
            if not self.signed:
                count = to.count
            elif to.name in conditions.CONDITIONS:
                count = now + to.count
            else:
                # Stating a label again renews it, and adds no second copy.
                count = max(now, 1)
            return replace(
                health, conditions=conditions.put(health.conditions, replace(to, count=count))
            )
        return health.changed(to.name, to.count if self.signed else to.count - now, rules)


def read_changes(
    text: str, sheets: list[Sheet], languages: Languages = ENGLISH_ONLY
) -> tuple[Affliction, ...]:
    """`sheets` are those of the people concerned, whose own skills and labels may be named."""
    require_length(text)
    text = in_english(text, languages, "word", only=("rounds",))
    pieces = re.split(r"[,;](?![^(]*\))(?!\s*(?:for )?\d+ ?rounds?\b)", ascii_signs(text))
    changes = tuple(
        _read(" ".join(piece.split()), sheets, languages) for piece in pieces if piece.strip()
    )
    if not changes:
        raise Refusal("Name a condition, as in `bleeding 2`, or type `none` to clear them all.")
    return changes


def is_label(name: str) -> bool:
    """Whether it is a name that someone made up."""
    return fold(name) not in _KNOWN


def has_no_effect(condition: Condition) -> bool:
    """Whether it is a label that changes no roll."""
    return is_label(condition.name) and not read_effect(condition.effect)


def read_bought(
    rules: Ruleset, text: str, sheets: list[Sheet], languages: Languages = ENGLISH_ONLY
) -> tuple[str, list[str]]:
    """For `stunned resolve`: the kind of point, and the conditions that it ends, one for each.

    Both are empty where no point is named.
    """
    text = in_english(text, languages, "keyword", "counter", only=("fortune", RESOLVE))
    named = _POINT.search(text)
    rest = _POINT.sub(" ", text, count=1)
    # `Iron Resolve` is a label.
    if not named or not _names_a_condition(rest, languages):
        return "", []
    point = (named[1] or named[2]).title()
    if point == FORTUNE and not buys_advantage(rules):
        raise Refusal("Fortune ends no condition under these rules. Use `resolve`.")
    if point == RESOLVE and rules.combat == "fifth":
        raise Refusal("The fifth edition has no Resolve. Use `fortune`.")
    changes = read_changes(rest, sheets, languages)
    for change in changes:
        one_copy = abs(change.to.count) == 1 and not change.to.rounds
        if not one_copy or change.to.name not in conditions.CONDITIONS:
            raise Refusal(
                "A point ends one copy of a condition: {example}.",
                example=quoted(f"stunned {point.lower()}"),
            )
    return point, [change.to.name for change in changes]


def _names_a_condition(text: str, languages: Languages) -> bool:
    """Whether it is blank, or holds a condition's name or a slip for one."""
    pieces = (tidy(piece) for piece in re.findall(r"[^\d,;()]+", text) if fold(piece))
    return not fold(text) or any(_condition_meant(piece, False, languages) for piece in pieces)


def require_room(health: Health, name: str) -> None:
    if len(health.conditions) > MAX_HELD:
        raise Refusal("{name} can have {n} conditions and labels.", name=quoted(name), n=MAX_HELD)


def _read(text: str, sheets: list[Sheet], languages: Languages) -> Affliction:
    match = _CHANGE.fullmatch(_with_a_count(text))
    if (
        not match
        or (match["early"] and match["count"])
        or re.search(r"[()]|[+-] ?\d|^[+-]", match["name"])
    ):
        raise Refusal(
            "{text} is not understood. Type it like `bleeding 2` or `Blessed (ws +10) 6 rounds`.",
            text=quoted(text),
        )
    number = (match["early"] or match["count"] or "+1").replace(" ", "")
    effect = effect_in_english(match["effect"] or "", languages)
    name = _name(tidy(match["name"]), sheets, bool(effect), languages)
    rounds = int(match["rounds"]) if match["rounds"] else None
    _require_in_range(int(number), rounds)
    if effect:
        _require_effect(name, tidy(effect), sheets)
    return Affliction(Condition(name, int(number), effect, rounds), signed=number[0] in "+-")


def _with_a_count(text: str) -> str:
    """`-bleeding` and `bleeding-` are `bleeding -1`."""
    if found := _SIGN_ALONE.fullmatch(text):
        return f"{found['name']} {found['before'] or found['after']}1"
    return text


def _require_in_range(count: int, rounds: int | None) -> None:
    bad_rounds = rounds is not None and not 1 <= rounds <= MAX_ROUNDS
    if abs(count) > conditions.MAX_STACKS or bad_rounds:
        raise Refusal(
            "A condition runs to {most} copies, and lasts from 1 to {rounds} rounds.",
            most=conditions.MAX_STACKS,
            rounds=MAX_ROUNDS,
        )


def _name(typed: str, sheets: list[Sheet], has_effect: bool, languages: Languages) -> str:
    """The stored name of a condition or a label, or what was typed if it is a new label."""
    held = {
        fold(condition.name): condition.name for sheet in sheets for condition in sheet.conditions
    }
    if name := (held | _KNOWN).get(fold(typed)):
        return name
    english = meaning(typed, languages, *_KINDS)
    if name := _KNOWN.get(fold(english), ""):
        return name
    if meaning(typed, languages, "talent") == FRENZY:
        return FRENZY
    if meant := _condition_meant(typed, has_effect, languages):
        raise Refusal(
            "{typed} is not a condition. Did you mean {meant}? Put commas between several, and a "
            "number after each: 0 removes it.",
            typed=quoted(typed),
            meant=styled(lambda said: quoted(said.lower()), Term(meant, NAME)),
        )
    return typed


def _condition_meant(typed: str, has_effect: bool, languages: Languages) -> str:
    """The condition that an unknown name is probably a slip for, or nothing."""
    if near := _OTHER_WORDS.get(fold(typed)) or closest(typed, [*conditions.NAMES, NONE], 0.8):
        return near
    # Only its own effect tells a label such as `Broken Arm` from a slip such as `not prone`.
    if has_effect:
        return ""
    for _, _, key in phrases(typed):
        for code in languages:
            name = meanings(code, "condition").get(key, "")
            if name in conditions.NAMES:
                return name
    return alike(typed, languages, "condition")


def _require_effect(name: str, effect: str, sheets: list[Sheet]) -> None:
    if fold(name) in _KNOWN and name != FRENZY:
        raise Refusal("{name} has its own effect. Leave out the brackets.", name=quoted(name))
    effects = read_effect(effect)
    if not effects and any(map(str.isdigit, effect)):
        raise Refusal(
            "{effect} is not an effect. State one like `(ws +10)` or `(stealth sl+1)`.",
            effect=quoted(effect),
        )
    for stated in effects:
        within(_LIMITS.get(stated.moves, "bonus"), stated.amount)
    for skill in skills_in(effects):
        if not any(is_skill(skill, sheet) for sheet in sheets):
            raise Refusal("{skill} is not a skill or a characteristic.", skill=quoted(skill))
