"""What a message is made of, with no word of how Discord is told."""

from collections.abc import Mapping
from enum import StrEnum, auto
from typing import Literal

from msgspec.structs import replace

from bot.records.server import Calling
from rules.combat.battle import Turn
from rules.language.text import Words
from rules.value import Value

# The most choices that a Discord menu holds.
MENU_SIZE = 25
# The most buttons that a message holds. A menu takes the room of five.
MOST_CONTROLS = 25

Tone = Literal["plain", "good", "bad", "waiting"]
Style = Literal["primary", "secondary", "danger"]


class Act(StrEnum):
    """What a button does. These values are in the ids of buttons that are already out there."""

    AGAIN = auto()
    AMEND = auto()
    AMEND_PICK = auto()
    APPLY = auto()
    ASSIST_CANCEL = auto()
    ASSIST_JOIN = auto()
    ASSIST_LEAVE = auto()
    ASSIST_ROLL = auto()
    ATTACK = auto()
    ATTACK_CANCEL = auto()
    BLOW_REROLL = auto()
    CAST = auto()
    CAST_CHOICE = auto()
    CHANNEL = auto()
    CALL_ADD = auto()
    CALL_CLOSE = auto()
    CALL_REST = auto()
    CALL_ROLL = auto()
    CALL_UNDO = auto()
    CHAR_COPY = auto()
    CHAR_DELETE = auto()
    CHAR_DROP_STALE = auto()
    CHAR_MAKE_NPC = auto()
    CHAR_MEANT = auto()
    CHAR_UNDO = auto()
    CHAR_PAGE = auto()
    CHAR_LIST = auto()
    DATA_COPY = auto()
    DEFEND = auto()
    CHARGE = auto()
    DEFLECT = auto()
    DETAILS = auto()
    DUE = auto()
    STAND = auto()
    STRUGGLE = auto()
    DICE_AGAIN = auto()
    DRAW_REROLL = auto()
    EXTENDED_ROLL = auto()
    END_CONDITION = auto()
    FATE = auto()
    FEAR = auto()
    FIGHT_END = auto()
    FIGHT_NEXT = auto()
    FIX = auto()
    FLIGHT_ATTACK = auto()
    FLIGHT_DECLINE = auto()
    FORGET = auto()
    FORTUNE = auto()
    GM_ADD = auto()
    GO_ON = auto()
    HEAL = auto()
    HEAL_UNDO = auto()
    HELP_TOPIC = auto()
    KEEP = auto()
    LET_GO = auto()
    LORE = auto()
    MAGIC_AGAIN = auto()
    MOB = auto()
    MORE = auto()
    MORE_MAGIC = auto()
    OPPOSE = auto()
    OPPOSED_AGAIN = auto()
    OPPOSED_CANCEL = auto()
    OVERCAST = auto()
    PASTE = auto()
    PAUSE = auto()
    PLUS_ONE = auto()
    POST_AGAIN = auto()
    RELOAD_ATTACK = auto()
    RELOAD_DECLINE = auto()
    REROLL = auto()
    REVEAL = auto()
    RULES_PRESET = auto()
    RULES_SCOPE = auto()
    RULES_TOPIC = auto()
    RULES_VARIANT = auto()
    SECOND_WEAPON = auto()
    STALEMATE = auto()
    TABLE_ACCESS = auto()
    TABLE_AGAIN = auto()
    TABLE_APPLY = auto()
    TABLE_COPY = auto()
    TALENT = auto()
    TABLE_DELETE = auto()
    TABLE_PAGE = auto()
    TABLE_PASTE = auto()
    TABLE_UNDO = auto()
    UNDO = auto()


class Press(Value, frozen=True):
    """All that a button knows: an action, a record, the step that it belongs to, and which part."""

    act: Act
    id: int = 0
    step: int = 0
    index: int = 0
    word: str = ""

    @property
    def custom_id(self) -> str:
        return f"{self.act}:{self.id}:{self.step}:{self.index}:{self.word}"

    @property
    def turn(self) -> Turn:
        """The turn that a fight's button belongs to."""
        return Turn(self.step, self.index)

    @staticmethod
    def read(custom_id: str) -> "Press":
        act, id, step, index, word = custom_id.split(":", 4)
        return Press(Act(act), int(id), int(step), int(index), word)


class Button(Value, frozen=True):
    label: Words
    press: Press
    style: Style = "secondary"
    disabled: bool = False


class Option(Value, frozen=True):
    label: Words
    value: str
    about: Words = ""


class Menu(Value, frozen=True):
    placeholder: Words
    press: Press
    options: tuple[Option, ...]


class File(Value, frozen=True):
    """An attachment. One with `alt` text is a picture, and is shown inside the card."""

    name: str
    data: bytes
    alt: Words = ""


class Card(Value, frozen=True):
    """The title and the footer never hold users' text. `ping` is who to notify, when first sent.

    An `abridged` card has more behind its Details button. One with a `language` is in that
    wherever the channel sees it. One that `calls` a turn loses its buttons when that is over.
    """

    title: Words = ""
    lines: list[Words] = []
    footer: Words = ""
    tone: Tone = "plain"
    controls: list[Button | Menu] = []
    ping: tuple[int, ...] = ()
    file: File | None = None
    files: tuple[File, ...] = ()
    abridged: bool = False
    language: str = ""
    calls: Calling | None = None


class Form(Value, frozen=True):
    """A form with one field."""

    title: Words
    press: Press
    label: Words
    text: str = ""
    example: Words = ""
    required: bool = True
    longest: int = 0


def calling_too(call: Card) -> Card:
    """A turn's card that is to say something else as well, and so must stay in the channel."""
    return replace(call, calls=call.calls and replace(call.calls, bare=False))


def notice(*lines: Words) -> Card:
    return Card(lines=list(lines))


def choice_card(question: Words, press: Press, labels: Mapping[str, Words]) -> Card:
    """A button for each answer, which repeats the press with that answer as its word."""
    buttons = [Button(label, replace(press, word=word)) for word, label in labels.items()]
    return Card(lines=[question], controls=[*buttons[:MOST_CONTROLS]])
