"""Who rolls, and who may see what."""

from collections.abc import Iterable

from rules.value import Value


class Who(Value, frozen=True):
    """A person, or the character that they play.

    An NPC has a `home`: the scopes in which it was made, whose GMs may read it. `key` is a
    combatant's number. A `stand_in` is a side that someone typed in as a plain number. An NPC
    with a `disguise` goes by that name, and is taken for another kind.
    """

    user_id: int
    name: str
    character_id: int = 0
    home: tuple[int, ...] = ()
    key: int = 0
    stand_in: bool = False
    disguise: str = ""

    def same_as(self, other: "Who") -> bool:
        """Whether it is the same person, character and copy, whatever they are called now."""
        mine = self.user_id, self.character_id, self.key
        return mine == (other.user_id, other.character_id, other.key)

    def acting_for(self, who: "Who", version: int = 0) -> dict[int, "Who"]:
        """`Roll.by` for a version of a roll that this person makes for that character."""
        if self.user_id == who.user_id or who.npc:
            return {}
        return {version: self}

    @property
    def npc(self) -> bool:
        return bool(self.home)

    @property
    def sheet_id(self) -> int:
        """The id under which a step keeps their health: minus their key if they have no sheet."""
        return self.character_id or -self.key


def owners(people: Iterable[Who], besides: int) -> tuple[int, ...]:
    """The users who act for these people, once each: an NPC's is its GM."""
    users = (who.user_id for who in people)
    return tuple(user for user in dict.fromkeys(users) if user not in (0, besides))


def players(people: Iterable[Who], besides: int = 0) -> tuple[int, ...]:
    """The users who play these people, once each. NPCs and the forgotten have none."""
    users = (who.user_id for who in people if not who.npc)
    return tuple(user for user in dict.fromkeys(users) if user not in (0, besides))


class Viewer(Value, frozen=True):
    """A reader of cards: a user, and those of the scopes here in which they are a named GM.

    This is the one rule for who may see a figure.
    """

    user_id: int = -1
    gm_of: frozenset[int] = frozenset()
    npcs_shown: bool = False

    def reads(self, who: Who) -> bool:
        """Whether this reader may know the character's numbers."""
        return self.npcs_shown or self.keeps(who)

    def keeps(self, who: Who) -> bool:
        """Whether it is no NPC, or one that this reader owns or is a GM of."""
        return not who.npc or who.user_id == self.user_id or not self.gm_of.isdisjoint(who.home)

    def shares_secrets_of(self, user_id: int) -> bool:
        return user_id == self.user_id or bool(self.gm_of)


PUBLIC = Viewer()
