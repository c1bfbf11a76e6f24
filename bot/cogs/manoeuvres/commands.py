"""More, and the buttons that it leads to."""

from bot.chat import replies
from bot.chat.interactions import Tap
from bot.chat.replies import Reply
from bot.chat.router import BaseCog, pressed
from bot.cogs.fights.actions import turn
from bot.cogs.fights.cards.turn import label_of, more_card
from bot.cogs.fights.commands.attacks import at_one_of
from bot.cogs.magic.actions import acting, prayers, spells
from bot.cogs.magic.commands import shown
from bot.cogs.manoeuvres import actions as manoeuvres
from bot.cogs.manoeuvres.cards import CHANNEL, NOBODY, aim_card
from bot.core import taps
from bot.core.cards.card import Act
from bot.core.context import Context, Stale
from bot.records.fights import Fight
from rules.combat.choices import Choice


class Manoeuvres(BaseCog):
    @pressed(Act.MORE)
    def more(self, ctx: Context, tap: Tap) -> Reply:
        now = tap.press.turn
        fight = turn.on_turn(ctx, tap.press.id, now)
        if tap.value is None:
            return replies.private(more_card(fight, now, turn.open_choices(ctx, fight, now.key)))
        choice = turn.chosen(ctx, fight, now.key, tap.value)
        if choice.weapon:
            foes = turn.targets(ctx, fight, now.key, choice)
            return at_one_of(ctx, tap, fight, foes, label_of(choice), choice.key)
        if choice.kind in ("cast", "pray"):
            return _aimed(ctx, tap, fight, choice)
        return replies.show(ctx, manoeuvres.make(ctx, fight, now, choice))

    @pressed(Act.MORE_MAGIC)
    def use_magic(self, ctx: Context, tap: Tap) -> Reply:
        fight = turn.on_turn(ctx, tap.press.id, tap.press.turn)
        word, answer = tap.press.word.split()
        choice = turn.chosen(ctx, fight, tap.press.index, word)
        return _used(ctx, fight, tap.press.index, choice, answer)

    @pressed(Act.FLIGHT_ATTACK)
    def strike_at_flight(self, ctx: Context, tap: Tap) -> Reply:
        return replies.show(ctx, manoeuvres.strike_at_flight(ctx, tap.press.id, tap.press.index))

    @pressed(Act.FLIGHT_DECLINE)
    def let_go(self, ctx: Context, tap: Tap) -> Reply:
        return replies.refresh(ctx, manoeuvres.let_go(ctx, tap.press.id), tap)


def _aimed(ctx: Context, tap: Tap, fight: Fight, choice: Choice) -> Reply:
    """Ask for a target or about channelling, unless there is nothing to ask."""
    key = tap.press.index
    sheet = turn.sheet_in(ctx, fight, key)
    foes = fight.battle.foes_of(key)
    if choice.kind == "pray":
        harms = any(prayer.harms for prayer in sheet.prayers if prayer.name == choice.name)
        may_channel = False
    else:
        spell = next(spell for spell in sheet.spells if spell.name == choice.name)
        harms = spell.damage is not None
        may_channel = bool(spell.cn)
    if may_channel or (harms and len(foes) > 1):
        others = (
            foes if harms else [one for one in fight.battle.order if not fight.battle.is_out(one)]
        )
        people = [fight.roster[other] for other in others]
        return replies.privately(aim_card(tap.press, choice, people, may_channel), tap)
    return _used(ctx, fight, key, choice, str(foes[0]) if harms and foes else NOBODY)


def _used(ctx: Context, fight: Fight, key: int, choice: Choice, answer: str) -> Reply:
    """`answer` is a target's key, `NOBODY` or `CHANNEL`."""
    targets = []
    if answer not in (NOBODY, CHANNEL):
        if int(answer) not in fight.battle.combatants or fight.battle.is_out(int(answer)):
            raise Stale("That foe has fallen or left since. Choose again.")
        targets = [fight.roster[int(answer)]]
    taps.note(ctx, f"turn {fight.id}")
    by = acting.caster(ctx, fight.roster[key])
    if choice.kind == "pray":
        return replies.show(ctx, prayers.pray_saved(ctx, by, choice.name, targets))
    return shown(ctx, spells.cast_saved(ctx, by, choice.name, targets, answer == CHANNEL))
