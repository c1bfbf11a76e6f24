"""Applying a Heal test to a patient."""

from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from bot.core import able, health_effects, history, lookup, party
from bot.core.context import Context, Stale
from bot.records.assist import Assist
from bot.records.heal import Treatment
from bot.records.people import Who
from bot.records.rolls import SkillTest
from bot.records.server import Character
from rules.combat.events import Acted
from rules.health import healing
from rules.health.healing import Care
from rules.health.health import Health
from rules.language.refusal import Refusal, quoted
from rules.language.text import Text, marked
from rules.notation.lists import read_amount

HealTest = SkillTest | Assist
T = TypeVar("T", bound=HealTest)


class Offer(NamedTuple):
    who: Who
    health: Health
    care: Care

    @property
    def word(self) -> str:
        """What stands for it in a button."""
        return f"{self.care} {self.who.character_id} {self.who.key}"


def noted(ctx: Context, test: T) -> T:
    """The test, with a note of whether it is one of Heal, as it was rolled or as it was fixed."""
    roll = test.rolls[0]
    if not (test.treatment or (test.could_treat and _is_labelled(test))):
        return test
    sheet = lookup.roller(ctx, roll.who).sheet
    heals = test.could_treat and healing.is_heal(sheet, roll.now.ask)
    if test.treatment:
        return replace(test, treatment=replace(test.treatment, void=not heals))
    if heals and ctx.db.listings():
        return replace(test, treatment=Treatment(healing.bonus_of(sheet)))
    return test


def offering(ctx: Context, test_id: int) -> HealTest:
    """The test, if the actor may apply it now."""
    test = _load(ctx, test_id)
    if not ctx.controls(test.rolls[0].who):
        raise Refusal("Only the healer, or a GM, can choose the patient.")
    if test.marks:
        name = quoted(test.marks[0].who.name)
        raise Stale("This roll has already been applied to {name}.", name=name)
    if not test.offers_care:
        raise Stale("As it now stands, this roll neither heals nor harms.")
    rules = ctx.fight.rules if ctx.fight else test.rules
    refusal = marked("{name} is {condition}, and cannot treat anyone. `/condition` can end that.")
    able.require(ctx, rules, _healer(ctx, test), refusal)
    return test


def bonus(ctx: Context, test: HealTest, typed: str | None = None) -> int | None:
    """The healer's Intelligence Bonus: as it was saved, or else as typed."""
    known = test.treatment.bonus if test.treatment else None
    if known is None:
        known = healing.bonus_of(lookup.roller(ctx, test.rolls[0].who).sheet)
    if known is not None or typed is None:
        return known
    number = read_amount(typed, Text("Intelligence Bonus"), healing.MAX_BONUS).number
    if number < 0:
        raise Refusal("An Intelligence Bonus is the tens digit of Intelligence, such as `3`.")
    return number


def offers(ctx: Context, test: HealTest, bonus: int) -> list[Offer]:
    """What the roll could do, and for whom. Players' characters come first."""
    outcome = test.outcome()
    if not healing.offers(outcome, bonus):
        raise Refusal("As it now stands, this roll neither heals nor harms.")
    harms = not outcome.passed
    found: list[Offer] = []
    for who in sorted(_patients(ctx), key=lambda who: who.npc):
        health = _health_of(ctx, who)
        if harms and who.npc and not ctx.controls(who):
            continue
        for care in healing.CARES:
            if healing.needs(health, care, harms):
                found.append(Offer(who, health, care))
    if found:
        return found
    if harms:
        raise Refusal(Text("Nobody here has Wounds saved that this could take."))
    raise Refusal(Text("Nobody here is hurt, Bleeding or Poisoned. This roll is still unused."))


def apply(ctx: Context, test: HealTest, bonus: int, word: str) -> HealTest:
    offer = next((offer for offer in offers(ctx, test, bonus) if offer.word == word), None)
    if offer is None:
        raise Stale("That patient has changed since, and this roll is still unused. Choose again.")
    healing.require_able(offer.health, offer.care, offer.who.name)
    treatment = Treatment(bonus, offer.care, ctx.person, action=ctx.id)
    if healer := health_effects.in_fight(ctx, _healer(ctx, test)):
        history.play(ctx, ctx.channel.fight_id, Acted(healer.key))
    return health_effects.apply(ctx, replace(test, treatment=treatment), 0, offer.who)


def undo(ctx: Context, test_id: int) -> HealTest:
    test = _load(ctx, test_id)
    mark = test.marks.get(0)
    if mark is None or test.treatment is None:
        raise Stale("That has already been undone.")
    if mark.fight_id:
        raise Refusal("That roll is a step of the fight. `/fight undo` takes it back.")
    if not ctx.controls(test.rolls[0].who):
        raise Refusal("Only the healer, or a GM, can undo this.")
    if not ctx.is_gm and _health_of(ctx, mark.who).unlabelled() != mark.after:
        raise Refusal(
            "{name} has changed since, so only a GM can undo this.", name=quoted(mark.who.name)
        )
    history.undo(ctx, test.treatment.action)
    return _load(ctx, test_id)


def _healer(ctx: Context, test: HealTest) -> Who:
    who = test.rolls[0].who
    found = history.fighting(ctx, who) if who.npc else None
    return found[1] if found else replace(who, key=0)


def _health_of(ctx: Context, who: Who) -> Health:
    return Health.of(lookup.roller(ctx, who).sheet)


def _load(ctx: Context, test_id: int) -> HealTest:
    test = ctx.find(test_id)
    if isinstance(test, Assist) and test.rolls:
        return test
    return ctx.load(SkillTest, test_id)


def _is_labelled(test: HealTest) -> bool:
    return bool(test.rolls[0].now.ask.targets[0].label)


def _patients(ctx: Context) -> list[Who]:
    """Those in the fight, the party, and the actor's NPCs that this channel has met."""
    fighting = ctx.fight.present if ctx.fight else []
    met = ctx.db.all(Character).among(sorted(ctx.channel.shown)).values() if ctx.is_gm else ()
    others = (
        *(member.who for member in party.nearest(ctx)),
        *(character.who for character in met if character.home and ctx.controls(character.who)),
    )
    taken = {who.character_id for who in fighting}
    return [*fighting, *(who for who in others if who.character_id not in taken)]
