"""The Wounds and conditions that a table's row states, in any of the bot's languages."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from rules.characters.changes import Change
from rules.characters.sheet import MAX_COUNT, Condition
from rules.dice import Dice
from rules.health.condition_names import ConditionName
from rules.language.languages import LANGUAGES
from rules.language.names import fold
from rules.language.vocabulary import alike, in_any_language
from rules.language.vocabulary.phrases import phrases
from rules.notation.conditions import DEAD, Affliction
from rules.notation.expressions import roll_expression
from rules.notation.lists import Amount
from rules.value import Value

WOUNDS = "Wounds"


def _any_of(words: str) -> str:
    return rf"\b(?:{'|'.join(word.replace('_', ' ') for word in words.split())})\b"


_NUMBER = r"(?:\d{0,1}[dkw]\d{1,2}(?: ?\+ ?\d{1,2})?|\d{1,2})(?![\w%])"
_DEATH = _any_of("death dead śmierć tod mort")
_WOUND = _any_of("wounds? ran[aęy]? obrażenia żywotności lp-verlust lp lebenspunkte? blessures?")
_NOUN = _any_of("conditions? stacks? stan(?:u|y|ów)? zust[aä]nde?s? [ée]tats?")
_COPIES = _any_of("poziom(?:y|ów)? x")
_GAINS = _any_of(
    "gains? suffers? takes? are is becomes? knocked falls? a an one otrzymujesz einen? erhältst "
    "wirst bist une? gagnez êtes"
)
_FIELD = re.compile(rf"(?i){_WOUND} ?: ?(?P<amount>{_NUMBER}|{_DEATH})")
_LOST = re.compile(rf"(?i)(?<![\w+-])(?P<amount>{_NUMBER}) (?:punkt\w* |points? de )?{_WOUND}")
_COUNT_BEFORE = re.compile(rf"(?i)(?<![\w+-])(?P<amount>{_NUMBER}) ?(?:{_COPIES} )?(?:{_NOUN} )?$")
_COUNT_AFTER = re.compile(rf"(?i) ?[x×(]? ?(?P<amount>{_NUMBER})(?! ?\w)")
_NOUN_BEFORE = re.compile(rf"(?i){_NOUN}(?: suivants)?[ :]*$")
_NOUN_AFTER = re.compile(rf"(?i) {_NOUN}")
_JOINED_NOUN = re.compile(rf"(?i)-(?={_NOUN})")
_GAINS_BEFORE = re.compile(rf"(?i)(?:{_GAINS}|{_any_of('and i oraz und et')}|^|[,:·]) ?$")
_CLAUSE_ENDS = re.compile(
    rf"(?i) ?(?:$|[,;.·(]|{_any_of('and or if unless i oraz und oder et ou')})"
)
_SENTENCE = re.compile(r"[.!?;] |·")
# From one of these on, a sentence is about what a failed test brings.
_TEST = re.compile(
    "(?i)"
    + _any_of(r"or tests? fail\w* otherwise albo lub test\w+ inaczej oder \w*probe sonst ou sinon")
)
# These make the clause that they stand in depend on something too.
_IF = re.compile(
    "(?i)" + _any_of("if unless jeśli jeżeli chyba wenn falls_(?:du|die|der) si à_moins")
)
# From one of these on, a sentence is about some later time, or about what is not gained.
_NOT_NOW = re.compile(
    "(?i)"
    + _any_of(
        r"until while whenever when each_time every_time for_each removes? heals? regains? no "
        r"immune dopóki gdy kiedy ilekroć każdym usuń usunięcia odzysk\w+ bis solange jedes_mal "
        r"sobald kein\w* jusqu\w* tant_que chaque_fois lorsque quand récupér\w+ aucune?"
    )
)


class RowEffect(Value, frozen=True):
    """Each amount is a number or dice, under `WOUNDS`, `DEAD` or a condition's name."""

    amounts: dict[str, str]
    on_a_failure: bool = False

    def rolled(self, dice: Dice) -> "RowEffect":
        def total(amount: str) -> str:
            return (
                amount if amount.isdecimal() else str(roll_expression(amount, dice).throws[0].total)
            )

        return replace(self, amounts={name: total(amount) for name, amount in self.amounts.items()})

    def change(self, knows_wounds: bool = True) -> Change:
        """Once it is `rolled`. Its Wounds ignore soak, and cause no Critical Wound."""
        amounts = {name: int(amount) for name, amount in self.amounts.items()}
        wounds = amounts.pop(WOUNDS, 0)
        gained = (Affliction(Condition(name, min(n, MAX_COUNT))) for name, n in amounts.items())
        return Change(Amount(-wounds) if wounds and knows_wounds else None, tuple(gained))


def read_effects(row: str) -> tuple[RowEffect, ...]:
    """What it gives for certain, and then what it gives if a test is failed."""
    found: dict[bool, dict[str, str]] = {False: {}, True: {}}
    row = _JOINED_NOUN.sub(" ", row)
    if field := _FIELD.search(row):
        amount = field["amount"]
        found[False] = {DEAD: "1"} if amount.isalpha() else {WOUNDS: _as_dice(amount)}
        row = f"{row[: field.start()]}. {row[field.end() :]}"
    for sentence in _SENTENCE.split(row):
        for on_a_failure, words in _parts(sentence):
            for name, amount in _stated(words):
                found[on_a_failure].setdefault(name, _as_dice(amount))
    effects = (
        RowEffect({name: amount for name, amount in amounts.items() if amount != "0"}, failure)
        for failure, amounts in found.items()
    )
    return tuple(effect for effect in effects if effect.amounts)


def _parts(sentence: str) -> Iterator[tuple[bool, str]]:
    """The part that holds for certain, and the part that depends on something."""
    sentence = _NOT_NOW.split(sentence, maxsplit=1)[0]
    start = len(sentence)
    if test := _TEST.search(sentence):
        start = test.start()
    if proviso := _IF.search(sentence):
        clause = max(sentence.rfind(mark, 0, proviso.start() - 2) for mark in (",", ":", " and "))
        start = min(start, clause + 1 if proviso.start() > 1 else 0)
    yield False, sentence[:start]
    yield True, sentence[start:]


def _stated(words: str) -> Iterator[tuple[str, str]]:
    for lost in _LOST.finditer(words):
        yield WOUNDS, lost["amount"]
    position = 0
    for start, end, key in phrases(words):
        before, after = words[max(0, start - 40) : start], words[end : end + 40]
        name = _condition(words[start:end], key, before) if start >= position else ""
        if name and (amount := _copies(before, after)):
            position = end
            yield name, amount


def _condition(word: str, key: str, before: str) -> str:
    """After the word for a condition, a name may have any ending."""
    name = in_any_language("condition").get(key, "")
    if not name and " " not in word and _NOUN_BEFORE.search(before) and len(fold(word)) > 5:
        name = alike(word, tuple(LANGUAGES), "condition")
    return name if name in tuple(ConditionName) else ""


def _copies(before: str, after: str) -> str:
    """How many are gained. Nothing, if the name is only a word, as in `a Broken Bone`."""
    has_noun = _NOUN_BEFORE.search(before) or _NOUN_AFTER.match(after)
    stands_alone = _CLAUSE_ENDS.match(after)
    counted = _COUNT_BEFORE.search(before)
    if counted and (has_noun or stands_alone):
        return counted["amount"]
    if counted := _COUNT_AFTER.match(after):
        return counted["amount"]
    return "1" if has_noun or (stands_alone and _GAINS_BEFORE.search(before)) else ""


def _as_dice(amount: str) -> str:
    plain = re.sub("[kw]", "d", amount.lower().replace(" ", ""))
    # There are no such dice, so it is no amount.
    return "0" if re.search(r"^0d|d0*[01]?(?!\d)", plain) else plain
