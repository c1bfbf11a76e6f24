"""Records of the rolls that fill, keep and spend a pool of channelled levels."""

from abc import abstractmethod
from collections.abc import Iterator
from typing import Any, Self

from msgspec.structs import replace

from bot.records.dues import DueRoll, LeavesDues
from bot.records.magic import Aim, Magic
from bot.records.people import PUBLIC, Viewer
from bot.records.rolling import Rolling, others_depend
from rules.characters.sheet import Sheet
from rules.combat.blow import Hit
from rules.combat.dues import Due, passing
from rules.dice import Dice
from rules.health.health import Health
from rules.language.text import Words
from rules.magic import channelling, lores, missile, notation, overcasting
from rules.magic.casting import Cast, Choice, judge_cast, miscast_due
from rules.magic.channelling import Channelled, Composure
from rules.magic.missile import Guard
from rules.magic.requests import unresisted, vet_channelling, with_pool
from rules.magic.spells import Incantation
from rules.notation.field import Field
from rules.notation.use import Use
from rules.rolls.attempt import fix
from rules.rolls.request import RollRequest

KEEP = "keep"


class Spellwork(Magic, frozen=True, kw_only=True):
    """One in a chain of rolls on the same pool, which held `pool` levels before it.

    It `follows` one record and is `followed_by` another. While it is the last, `composure` is how
    the caster stood when they were last looked at, and they may have `released` the pool.
    `spared` is how they stood under a hurt that was taken back, with the test that it caused.
    """

    what: Incantation
    pool: int = 0
    follows: int = 0
    followed_by: int = 0
    composure: Composure = Composure()
    released: bool = False
    spared: Composure | None = None

    @abstractmethod
    def leaves(self) -> int:
        """The pool that its roll leaves, whether or not it has been withdrawn."""

    @property
    def pool_after(self) -> int:
        return self.pool if self.withdrawn else self.leaves()

    @property
    def is_open(self) -> bool:
        """Whether the caster's next roll on this pool would follow it."""
        return not (self.withdrawn or self.followed_by or self.released)

    @property
    def unsettled(self) -> bool:
        return (self.is_open and self.pool_after > 0) or bool(self.waits())

    def is_built_on(self, index: int) -> bool:
        return bool(self.followed_by) or super().is_built_on(index)

    def carried_on(self, previous: Rolling, dice: Dice) -> Self:
        if not isinstance(previous, Spellwork) or previous.pool_after == self.pool:
            return self
        return self.from_pool(previous.pool_after, dice).with_dice(dice, 0)

    def from_pool(self, pool: int, dice: Dice) -> Self:
        return replace(self, pool=pool)

    def exported(self, user_id: int) -> dict[str, Any]:
        own = super().exported(user_id)
        if not own.get("rolls"):
            return own
        return own | {"spell": self.what, "channelled": self.pool}

    def closed(self) -> Self:
        return replace(self, released=self.is_open or self.released, lapsed=True)

    def without(self, user_id: int) -> Self:
        if user_id not in (self.who.user_id, self.caster.user_id):
            return self
        spell = replace(self.what.spell, name="", lore="")
        return replace(self, what=replace(self.what, spell=spell), released=self.is_open)


class PoolRoll(Spellwork, frozen=True, kw_only=True):
    """A roll that leaves a pool to go on with. `loss_die` is for what a Fumble takes from it."""

    loss_die: int = 0

    @property
    @abstractmethod
    def judged(self) -> Channelled:
        """The pool after it, and any miscast."""

    @property
    def awaits_test(self) -> bool:
        """Whether a test must be rolled before the pool is used."""
        return False

    def leaves(self) -> int:
        return self.judged.pool

    def dues(self) -> Iterator[DueRoll]:
        judged = self.judged
        if judged.miscast:
            yield DueRoll(judged.miscast, self.caster, miscast_due(judged.miscast, judged.modifier))

    def effect(self) -> object:
        return self.judged

    def with_dice(self, dice: Dice, index: int) -> Self:
        if self.loss_die or not channelling.wants_loss_die(self.rules, self.judged.fumble):
            return self
        return replace(self, loss_die=dice(channelling.LOSS_DIE))


class Channelling(PoolRoll, frozen=True, kw_only=True, tag="channelling"):
    @property
    def judged(self) -> Channelled:
        return channelling.judge_channelling(
            self.rules, self.what, self.result(0), self.pool, self.loss_die
        )

    def use(self, index: int) -> Use:
        return notation.CHANNELLING

    def restated(
        self, index: int, sheet: Sheet, typed: Field
    ) -> tuple[Self, dict[int, RollRequest]]:
        vet_channelling(self.rules, typed)
        return super().restated(index, sheet, typed)


class Interruption(PoolRoll, frozen=True, kw_only=True, tag="interruption"):
    """A `test` to keep a pool. It is no step of a fight: it goes if its cause is taken back.

    `calm` is how the caster stood before that cause, which is `own` if it was their own doing.
    """

    test: Due
    calm: Composure | None = None
    own: bool = False

    @property
    def kept(self) -> bool | None:
        """None until the test is rolled."""
        answer = self.answers.get(KEEP)
        if answer is None:
            return None
        return passing(self.rules, self.results_of(answer)) is not None

    @property
    def awaits_test(self) -> bool:
        return self.kept is None

    @property
    def asker_id(self) -> int:
        return self.caster.user_id if self.own else 0

    @property
    def judged(self) -> Channelled:
        if self.kept is not False:
            return Channelled(self.pool)
        return channelling.broken(self.rules, self.what, self.pool, self.test, self.loss_die)

    def dues(self) -> Iterator[DueRoll]:
        if self.rolls or not self.released:
            yield DueRoll(KEEP, self.caster, self.test)
        yield from super().dues()

    def why_only_a_gm_fixes(self, index: int, user_id: int) -> Words:
        return LeavesDues.why_only_a_gm_fixes(self, index, user_id)


class Casting(Spellwork, frozen=True, kw_only=True, tag="casting"):
    """`chosen` is a Critical's choice, and `spent` the levels that went on each overcast.

    A lore's condition comes with a missile and with no other spell, unless that is `turned`.
    """

    chosen: Choice | None = None
    spent: dict[str, int] = {}
    turned: bool = False

    @property
    def judged(self) -> Cast:
        return judge_cast(self.rules, self.what, self.result(0), self.pool, self.chosen)

    @property
    def bought(self) -> dict[str, int]:
        return overcasting.bought(self.rules, self.spent, self.judged.overcasts)

    @property
    def is_missile(self) -> bool:
        return self.what.spell.damage is not None

    @property
    def inflicts(self) -> bool:
        return self.is_missile != self.turned

    @property
    def reaches_targets(self) -> bool:
        lore = self.what.lore
        return self.is_missile or lore == "life" or (self.inflicts and lore in lores.INFLICTS)

    @property
    def wounds_critically(self) -> bool:
        return self.judged.choice == "wound"

    @property
    def is_open(self) -> bool:
        return False

    def leaves(self) -> int:
        return 0

    def as_seen(self, viewer: Viewer) -> Self:
        """Without any Magic Resistance that this reader may not know, as the level tells it."""
        if self.npcs_shown or all(viewer.reads(aim.who) for aim in self.aims):
            return self
        roll = self.rolls[0]
        if not viewer.reads(self.caster) or unresisted(roll.now.ask) == roll.now.ask:
            return self
        earlier = tuple(replace(attempt, ask=unresisted(attempt.ask)) for attempt in roll.earlier)
        now = replace(roll.now, ask=unresisted(roll.now.ask))
        seen = self.with_roll(0, replace(roll, now=now, earlier=earlier))
        return seen if self.bought else replace(seen, spent={})

    def exported(self, user_id: int) -> dict[str, Any]:
        return Spellwork.exported(self.as_seen(Viewer(user_id)), user_id)

    def hit(self, aim: Aim | None = None) -> Hit | None:
        """What it does to one target, or to someone of whom nothing is known."""
        if not (self.is_missile and self.judged.cast):
            return None
        if aim and aim.avoids:
            return None
        guard = aim.guard if aim else Guard()
        more = self.bought.get(overcasting.DAMAGE, 0)
        return missile.hit(self.rules, self.what, self.result(0), more, guard)

    def dues(self) -> Iterator[DueRoll]:
        judged = self.judged
        if judged.miscast:
            yield DueRoll(judged.miscast, self.caster, miscast_due(judged.miscast))
        yield from self.critical_wounds()

    def touched(self, aim: Aim, health: Health) -> Health:
        if not self.judged.cast:
            return health
        lore, guard = self.what.lore, aim.guard
        return lores.touched(
            self.rules, lore, health, guard.nature, lore in guard.lores, self.inflicts
        )

    def effect(self) -> object:
        """Goes by the public view, so that an offer of +1 does not tell how much was resisted."""
        seems_cast = self.as_seen(PUBLIC).judged.cast
        level = self.result(0).level if seems_cast else 0
        return self.judged, level

    def use(self, index: int) -> Use:
        return notation.CASTING

    def why_only_a_gm_fixes(self, index: int, user_id: int) -> Words:
        return others_depend(self.concerned(index), user_id)

    def from_pool(self, pool: int, dice: Dice) -> Self:
        roll = self.rolls[0]
        now = fix(self.rules, roll.now, with_pool(self.rules, roll.now.ask, pool), dice)
        return replace(self.with_roll(0, replace(roll, now=now)), pool=pool)
