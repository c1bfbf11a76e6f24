"""The circumstances of a blow, which are typed in `modifiers`."""

import re
from collections.abc import Iterator, Set

from rules.characters.sheet import LOCATIONS
from rules.language.refusal import Refusal
from rules.language.text import marked
from rules.language.vocabulary.wording import to_type
from rules.rolls.modifiers import Effect, Modifier, by_edition, converted, in_edition, yielded
from rules.variants.ruleset import Ruleset

CHARGE, FLEEING, OFF_HAND = "charge", "fleeing", "off-hand"
# Only a GM may say that a blow meets no defence.
UNDEFENDED = ("helpless", "unopposed")
_BLOW, _SHOT = "attack melee", "attack ranged"


def _target(amount: int, levels: int | None, on: str, unless: str = "") -> list[Effect]:
    """On the target in the fourth edition, and in levels in the fifth, if that has it."""
    fifth = [] if levels is None else [Effect("level", levels, on, unless)]
    return by_edition([Effect("target", amount, on, unless)], fifth)


def _group(amount: int, crowd: bool = True) -> tuple[str, list[Effect]]:
    return marked("Into a Group"), by_edition(
        [Effect("target, scoring 0", amount, _SHOT)],
        [Effect("advantage", 1, _SHOT) if crowd else Effect("level", 0, _SHOT)],
    )


# Each word as it is typed, with its name on a card and its effects. It is refused where none fits.
CIRCUMSTANCES: dict[str, tuple[str, list[Effect]]] = {
    "charge": (
        marked("Charge"),
        [
            Effect("more advantage", 1, _BLOW, "advantage:group momentum:on"),
            Effect("momentum", 1, f"{_BLOW} momentum:on", "afraid"),
            Effect("caveat", 0, f"{_BLOW} momentum:on afraid"),
            Effect("target", 10, f"{_BLOW} advantage:group", "momentum:on"),
        ],
    ),
    "aim": (marked("Aim"), [*_target(20, None, _BLOW), *_target(20, 1, _SHOT)]),
    "flank": (marked("Flank"), _target(20, None, "attack")),
    "1:1": (marked("Outnumbering"), _target(0, 0, _BLOW)),
    "2:1": (marked("Outnumbering"), _target(20, 1, _BLOW)),
    "3:1": (marked("Outnumbering"), _target(40, 2, _BLOW)),
    "point blank": (marked("Point Blank"), _target(40, 2, _SHOT)),
    "short": (marked("Short Range"), _target(20, 1, _SHOT)),
    "long": (marked("Long Range"), _target(-10, -1, _SHOT)),
    "extreme": (marked("Extreme Range"), _target(-30, -2, _SHOT)),
    "moved": (marked("Moved"), _target(-10, -1, _SHOT)),
    "into melee": (
        marked("Into Melee"),
        by_edition(
            [Effect("target", -20, _SHOT), Effect("strays", on=_SHOT)],
            [Effect("advantage", -1, _SHOT)],
        ),
    ),
    "into group": _group(20, crowd=False),
    "into group of 6": _group(20),
    "into group of 7": _group(40),
    "into group of 13": _group(60),
    "helpless": (marked("Helpless"), [Effect("sure success", on=_BLOW)]),
    "unopposed": (marked("Unopposed"), [Effect("target", 0, "attack")]),
    FLEEING: (
        marked("Fleeing"),
        by_edition(
            [
                Effect("more advantage", 1, _BLOW, "advantage:group advantage:flat"),
                Effect("target", 20, _BLOW),
                Effect("routs", on=_BLOW),
            ],
            [Effect("target", 0, _BLOW)],
        ),
    ),
    "soft cover": (marked("Soft Cover"), _target(-10, -1, "attack")),
    "cover": (marked("Cover"), _target(-20, -1, "attack")),
    "hard cover": (marked("Hard Cover"), _target(-30, -1, "attack")),
    "off-hand": (
        marked("Off-hand"),
        [
            *_target(-20, -2, "attack|parry", "main-gauche"),
            Effect("target", 0, "main-gauche"),
        ],
    ),
} | {location: (marked("Called Shot"), _target(-20, -2, "attack")) for location in LOCATIONS}

ODDS = ("1:1", "2:1", "3:1")
BANDS = ("point blank", "short", "long", "extreme")
# The words for a shot into a group, each with the least number that it stands for.
GROUPS = {"into group": 3, "into group of 6": 6, "into group of 7": 7, "into group of 13": 13}
_EXCLUSIVE = (ODDS, BANDS, GROUPS, ("soft cover", "cover", "hard cover"), LOCATIONS)
_SPELLINGS = {
    "charge": "charg(?:e|es|ed|ing)",
    "aim": "aim(?:s|ed|ing)?",
    "flank": "flank(?:s|ed|ing)?|rear",
    "1:1": "1 ?(?::|to|v|vs|versus|on) ?1",
    "2:1": "(?:outnumber(?:ing|s)? )?2 ?(?::|to|v|vs|versus|on) ?1",
    "3:1": "surround(?:ed|ing)?|(?:outnumber(?:ing|s)? )?[3-9] ?(?::|to|v|vs|versus|on) ?1",
    "point blank": "point[ -]?blank(?: range)?",
    "short": "short(?: range)?",
    "long": "long(?: range)?",
    "extreme": "extreme(?: range)?",
    "moved": "moved|moving",
    "into melee": "into (?:a )?melee",
    "into group of 13": "into (?:a )?group of (?:1[3-9]|[2-9][0-9])",
    "into group of 7": "into (?:a )?group of (?:[7-9]|1[0-2])",
    "into group of 6": "into (?:a )?(?:group of 6|crowd)",
    "into group": "into (?:a )?group(?: of [3-5])?",
    "helpless": "helpless",
    "unopposed": "unopposed|undefended",
    FLEEING: "fleeing|flees",
    "soft cover": "(?:soft|light) cover",
    "hard cover": "(?:hard|heavy) cover",
    "cover": "(?:medium )?cover",
    "off-hand": "off[ -]?hand",
} | {location: f"(?:called shot:? (?:to (?:the )?)?)?{location}" for location in LOCATIONS}
# Each word has one group, so the number of the group that matched says which word it is.
ANY_SPELLING = "|".join(f"({spelling})" for spelling in _SPELLINGS.values())
_WORDS = re.compile(rf"(?i)(?<![\w(+-])(?:{ANY_SPELLING})(?![\w)])")
_LIMB = re.compile(r"(?i)[\s,]*(?:called shot:? (?:to (?:the )?)?)?(arm|leg)s?[\s,]*")


def take_words(text: str) -> tuple[tuple[str, ...], str]:
    """The circumstances that are named, and the text without them."""
    names = list(_SPELLINGS)
    named = (names[(match.lastindex or 1) - 1] for match in _WORDS.finditer(text))
    found = tuple(dict.fromkeys(named))
    for words in _EXCLUSIVE:
        both = [word for word in found if word in words]
        if len(both) > 1:
            raise Refusal(
                "{one} contradicts {other}. Keep one.", one=to_type(both[0]), other=to_type(both[1])
            )
    rest = _WORDS.sub(" ", text)
    if limb := _LIMB.fullmatch(rest):
        left, right = (to_type(f"{side} {limb[1].lower()}") for side in ("left", "right"))
        raise Refusal("Say which: {left} or {right}.", left=left, right=right)
    return found, rest


def for_group(words: tuple[str, ...], size: int) -> tuple[str, ...]:
    """With the word for a group raised to fit the number that were named."""
    return tuple(_group_of(max(size, GROUPS[word])) if word in GROUPS else word for word in words)


def _group_of(size: int) -> str:
    fitting = [word for word, least in GROUPS.items() if least <= size]
    return fitting[-1]


def exists(rules: Ruleset, word: str) -> bool:
    return in_edition(rules, CIRCUMSTANCES[word][1])


def fits(word: str, tags: Set[str]) -> bool:
    return any(effect.fits(tags) for effect in CIRCUMSTANCES[word][1])


def hold(wanted: str, words: tuple[str, ...]) -> bool:
    """Whether each word of `wanted`, as in `called&aim`, is there. `called` is any location."""
    is_called = any(word in LOCATIONS for word in words)
    return all(is_called if word == "called" else word in words for word in wanted.split("&"))


def modifiers(
    rules: Ruleset, words: tuple[str, ...], tags: Set[str], ambidextrous: int = 0
) -> Iterator[Modifier]:
    for word in words:
        name, effects = CIRCUMSTANCES[word]
        if not fits(word, tags):
            raise Refusal(_why_meaningless(rules, word, tags), word=to_type(word))
        if word == "charge" and tags >= {"momentum:on", "afraid"}:
            name = marked("afraid, so the charge gives no Momentum")
        found = list(yielded(name, effects, tags))
        if word == "off-hand" and ambidextrous and found[0].amount:
            penalty = -found[0].amount
            # Each rank takes off half, but the fifth edition has only one.
            halves = 2 if rules.combat == "fifth" else min(ambidextrous, 2)
            eased = Modifier("Ambidextrous", penalty * halves // 2, found[0].moves)
            yield from converted(rules, [eased], favours=False)
        yield from converted(rules, found, favours=True)


def _why_meaningless(rules: Ruleset, word: str, tags: Set[str]) -> str:
    if "defence" in tags:
        return marked("{word} has no meaning in a defence. Leave it out.")
    if not exists(rules, word):
        return marked("{word} has no meaning in this edition. Type its effect, such as `sl+1`.")
    if "ranged" in tags:
        return marked("{word} has no meaning in a shot. Leave it out.")
    return marked("{word} has no meaning in a melee attack. Leave it out.")
