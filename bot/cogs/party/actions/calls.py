"""Calls: a GM asks the party for a test, and each rolls their own row when they come by."""

from msgspec.structs import replace

from bot.cogs.extended.actions import extended
from bot.cogs.party.actions import tests
from bot.core import health_effects, history, lookup, meant, prepare, taps
from bot.core.context import Context, Stale
from bot.core.lookup import Roller
from bot.core.questions import NeedsTarget, Unsure
from bot.records.calls import Call, Row
from bot.records.fights import Fight
from bot.records.people import Who
from bot.records.rolling import Entrant
from bot.records.server import Character
from rules.characters.sheet import Sheet
from rules.characters.skills import is_skill
from rules.combat.battle import NPCS
from rules.combat.exchange import situated
from rules.health import fear
from rules.language.names import fold
from rules.language.refusal import Refusal, quoted
from rules.language.text import Text
from rules.notation.calls import take_start, take_threat
from rules.notation.field import EXTENDED, PARTY, Field, read_field
from rules.notation.parts import Part
from rules.rolls import calls
from rules.rolls.request import request
from rules.rolls.side import Side

MAX_ROWS = 50
MAX_ROLLS = 400
_EXTENDED = replace(EXTENDED, secret=True, fortune=False)


def is_call(ctx: Context, skill: str, ask: bool, goal: int | None) -> bool:
    return ask or goal is not None or take_threat(skill, ctx.languages)[0] is not None


def start(ctx: Context, skill: str, open: bool | None, goal: int | None, whom: list[Who]) -> Call:
    ctx.require_gm(Text("Only a GM can call on the party to roll."))
    threat, skill = take_threat(lookup.with_names_whole(ctx, skill), ctx.languages)
    goal = _goal(threat, goal)
    # In a fight, Fear goes on at each round's end, and one set of rules must score it all.
    rules = ctx.fight.rules if threat and ctx.fight else ctx.rules
    names = lookup.names(ctx, loosely=True) if threat and fold(skill) != "cool" else None
    field = read_field(rules, skill, _EXTENDED if goal else PARTY, names, languages=ctx.languages)
    if field.dice:
        raise Refusal("Each player rolls for themselves, so leave out `rolled`.")
    secret = _secrecy(field, open, goal)
    source = _source(ctx, field) if threat else None
    cause = source.character_id if source else 0
    members = _members(ctx, whom, cause)
    field = replace(field, character="", secret=False)
    _require_skill(field, members)
    record = Call(
        **ctx.stamp(secret),
        rules=rules,
        called=calls.spelt_out(field, [member.sheet for member in members]),
        rows=tuple(Row(member.who) for member in members),
        goal=goal or 0,
        threat=replace(threat, source=cause) if threat else None,
        source=source,
    )
    ctx.keep(record)
    return record


def start_for(ctx: Context, fight_id: int, key: int) -> Call:
    """The call for the Fear or Terror that a combatant causes, on the players who face it."""
    ctx.require_gm(Text("Only a GM can call on the party to roll."))
    fight = ctx.running_fight(fight_id)
    threat = fear.caused_by(fight.rules, lookup.roller(ctx, fight.roster[key]).sheet)
    source = _kind_of(ctx, fight.roster[key])
    if key not in fight.battle.combatants or threat is None or source is None:
        raise Stale("That foe has fallen or left since. Call for the test again.")
    taps.once(ctx, f"fear {fight_id} {key}")
    players = [replace(who, key=0) for who in fight.present if not who.npc]
    members = _members(ctx, players or meant.rollers(ctx, None), source.character_id)
    record = Call(
        **ctx.stamp(),
        rules=fight.rules,
        called=Field((Part(fear.COOL),)),
        rows=tuple(Row(member.who) for member in members),
        goal=threat.rating,
        threat=replace(threat, source=source.character_id),
        source=source,
    )
    ctx.keep(record)
    return record


def _goal(threat: fear.Threat | None, goal: int | None) -> int | None:
    if threat:
        if goal not in (None, threat.rating):
            raise Refusal("Fear and Terror have their rating as their goal, so leave out `goal`.")
        goal = threat.rating
    if goal is not None:
        extended.require_goal(goal)
    return goal


def _secrecy(field: Field, open: bool | None, goal: int | None) -> bool:
    """Whether the call is secret. Refuses one that asks to be, and cannot."""
    if field.secret and open:
        raise Refusal("That asks for both `secret` and `open`. Choose one.")
    secret = field.secret or open is False
    if secret and goal:
        raise Refusal(
            "With a goal, Fear or Terror, the card shows who is still rolling, so it cannot be "
            "secret. Leave out `secret` and `open`."
        )
    return secret


def _members(ctx: Context, whom: list[Who], cause: int) -> list[Roller]:
    """Those who get a row: not the dead, nor the character who causes the Fear."""
    called = (lookup.roller(ctx, who) for who in whom)
    return [
        member for member in called if not member.sheet.dead and member.who.character_id != cause
    ]


def roll(ctx: Context, call_id: int, step: int) -> Call:
    """Roll the actor's own rows. `step` is how many rolls the card had when it was pressed."""
    call = _open(ctx, call_id)
    own = [part for part, row in enumerate(call.rows) if ctx.is_mine(row.who)]
    if not own:
        return _roll_newcomer(ctx, call)
    parts = [part for part in own if part in call.pending]
    if parts:
        return _roll_rows(ctx, call, parts, step)
    if any(call.fights(part) and not call.progress_of(part).complete for part in own):
        raise Stale("In a fight, your next roll against Fear comes at the round's end.")
    if call.goal:
        raise Stale(Text("You have finished this test. Amend alters your last roll."))
    raise Stale(Text("You have already rolled this test. Amend alters your roll."))


def _roll_newcomer(ctx: Context, call: Call) -> Call:
    roller = lookup.me(ctx)
    part = len(call.rows)
    field = calls.from_sheet(call.called, roller.sheet)
    if field is None or ctx.is_gm:
        raise NeedsTarget(roller.who, part)
    return _rolled(ctx, _joined(call, roller.who), part, roller, field)


def roll_rest(ctx: Context, call_id: int, step: int) -> Call:
    """Roll once for each of those who have rolled least."""
    call = _open(ctx, call_id)
    ctx.require_starter(call, Text("Only a GM can roll for the others. Press Roll for your own."))
    if not (pending := call.pending):
        raise Stale("Nobody is left to roll.")
    least = min(len(call.rows[part].rolls) for part in pending)
    behind = [part for part in pending if len(call.rows[part].rolls) == least]
    return _roll_rows(ctx, call, behind, step)


def roll_typed(ctx: Context, call_id: int, step: int, part: int | None, text: str) -> Call:
    """Roll what was typed in a form, for a row or else for a newcomer."""
    call = _open(ctx, call_id)
    use = call.use(0)
    if part is None:
        start, text = take_start(text, ctx.languages)
        if start:
            _require_start(ctx, call, start)
        roller, field = prepare.read(ctx, call.rules, text, use, lookup.me(ctx))
        roller, field = _or_stand_in(ctx, roller, field)
        _require_newcomer(ctx, call, roller.who)
        part = len(call.rows)
        call = _joined(call, roller.who, start)
    else:
        if part not in call.pending or _has_rolled_since(call, part, step):
            raise Stale("That has already been rolled, or is no longer due.")
        if not ctx.is_mine(call.who):
            lookup.require_control(ctx, call.rows[part].who)
        roller = lookup.roller(ctx, call.rows[part].who)
        field = prepare.read_for(ctx, call.rules, text, use, roller)
    prepare.vet(ctx, call.rules, field, roller, use)
    return _rolled(ctx, call, part, roller, calls.as_called(call.called, field))


def _require_newcomer(ctx: Context, call: Call, who: Who) -> None:
    if any(_is_row_of(row, who) for row in call.rows):
        raise Stale("{name} already has a row on this card.", name=quoted(who.name))
    if call.threat and ctx.fight:
        copies = ctx.fight.copies_of(who)
        if len(copies) > 1:
            raise lookup.could_be(who.name, copies)


def adding(ctx: Context, call_id: int) -> Call:
    """The race, if the actor may enter another runner in it."""
    call = _open(ctx, call_id)
    ctx.require_starter(call, Text("Only a GM can add a runner. Press Roll for your own."))
    return call


def undo(ctx: Context, call_id: int, step: int) -> tuple[Call, list[Who]]:
    """Take back the last press's rolls, and say whose they were. `step` counts those that stood."""
    call = _open(ctx, call_id)
    ctx.require_starter(call, Text("Only the person who started this, or a GM, can undo a roll."))
    standing = [index for row in call.rows for index in row.rolls]
    if not standing or len(standing) != step:
        raise Stale("The card had changed, so this press did nothing.")
    action = call.action_of(max(standing))
    parts = [call.part_of(index) for index in standing if call.action_of(index) == action]
    if any(map(call.fights, parts)):
        raise Refusal("That roll is a step of the fight. `/fight undo` takes it back.")
    taps.in_series(ctx, f"call undo {call.id}", len(call.rolls) * MAX_ROLLS + step)
    history.undo(ctx, action)
    return ctx.load(Call, call.id), [call.rows[part].who for part in parts]


def close(ctx: Context, call_id: int) -> Call:
    call = _open(ctx, call_id)
    ctx.require_starter(call, Text("Only the person who started this, or a GM, can end it."))
    call = call.called_off()
    ctx.keep(call)
    return call


def was_completed(ctx: Context, call: Call) -> bool:
    """Whether this action brought in the last answer, leaving nothing but its starter's own."""

    def waits(call: Call) -> bool:
        others = (call.rows[part].who.user_id != call.who.user_id for part in call.pending)
        return any(others) or all(row.joined for row in call.rows)

    before = ctx.db.before(call.id)
    return isinstance(before, Call) and waits(before) and not (waits(call) or call.ended)


def _open(ctx: Context, call_id: int) -> Call:
    call = ctx.load(Call, call_id)
    if call.ended:
        raise Stale("This call is closed. `/test` rolls a test of your own.")
    return call


def _source(ctx: Context, field: Field) -> Who | None:
    """Who causes the Fear: the one named, or else the only kind of foe in the fight here."""
    part = field.parts[0]
    if fold(part.label) != "cool" or part.value is not None:
        raise Refusal(
            "Fear and Terror test each player's own Cool. Besides the rating, type only a "
            "difficulty and a saved character who causes it, as in `fear 2 Ogre`."
        )
    found = lookup.named(ctx, field.character).who if field.character else _fearsome_foe(ctx)
    return _kind_of(ctx, found) if found else None


def _fearsome_foe(ctx: Context) -> Who | None:
    """None leaves the Fear to be of any foe who is large, or has Fear or Terror."""
    fight = ctx.fight
    kinds = _kinds_of_foe(ctx, fight) if fight else {}
    if ctx.answer is not None:
        chosen = fight.roster.get(int(ctx.answer)) if fight else None
        kind = _kind_of(ctx, chosen) if chosen else None
        if kind not in kinds:
            raise Stale("That foe has fallen or left since. Call for the test again.")
        return kind
    if len(kinds) == 1:
        return next(iter(kinds))
    if not kinds or any(fear.is_fearsome(lookup.roller(ctx, who).sheet) for who in kinds):
        return None
    names = {str(key): who.name for who, key in kinds.items()}
    raise Unsure(Text("Who causes this Fear? It counts only against them."), names)


def _kinds_of_foe(ctx: Context, fight: Fight) -> dict[Who, int]:
    """Each character that still stands on the NPCs' side, with the key of its first copy."""
    kinds: dict[Who, int] = {}
    for key, combatant in fight.battle.combatants.items():
        who = _kind_of(ctx, fight.roster[key])
        if who and combatant.side == NPCS and not combatant.out:
            kinds.setdefault(who, key)
    return kinds


def _kind_of(ctx: Context, who: Who) -> Who | None:
    """The character, as opposed to one copy of it. One in disguise keeps its false name."""
    character = ctx.db.all(Character).get(who.character_id)
    if character and who.disguise:
        return replace(who, name=who.disguise, key=0)
    return character.who if character else None


def _require_skill(field: Field, members: list[Roller]) -> None:
    """A skill that neither the game nor anyone in the party has is probably a slip."""
    known = all(part.value is not None or is_skill(part.label, Sheet()) for part in field.parts)
    if known or not members:
        return
    if not any(calls.from_sheet(field, member.sheet) for member in members):
        raise tests.nobody_has(field, members)


def _or_stand_in(ctx: Context, roller: Roller, field: Field) -> tuple[Roller, Field]:
    """A GM's `Thief 45` is someone of that name."""
    part, *others = field.parts
    named = part.label and part.value is not None and not is_skill(part.label, roller.sheet)
    if not (ctx.is_gm and named) or others or field.character:
        return roller, field
    stand_in = Roller(Who(ctx.actor.id, part.label, stand_in=True), Sheet())
    return stand_in, replace(field, parts=(Part("", part.value),))


def _is_row_of(row: Row, who: Who) -> bool:
    """A player has one row, whoever they play, but may answer for several NPCs."""
    if who.npc or row.who.npc or who.stand_in or row.who.stand_in:
        return row.who.same_as(who) and row.who.name == who.name
    return row.who.user_id == who.user_id


def _require_start(ctx: Context, call: Call, start: int) -> None:
    ctx.require_starter(call, Text("Only a GM can give a head start."))
    if call.threat or start >= call.goal:
        raise Refusal("A head start is for a race, and must be less than its goal.")


def _joined(call: Call, who: Who, start: int = 0) -> Call:
    if len(call.rows) >= MAX_ROWS:
        raise Refusal("A call has room for {n} people. Roll with `/test`.", n=MAX_ROWS)
    return replace(call, rows=(*call.rows, Row(who, joined=True, start=start)))


def _has_rolled_since(call: Call, part: int, step: int) -> bool:
    return any(index >= step for index in call.rows[part].rolls)


def _roll_rows(ctx: Context, call: Call, parts: list[int], step: int) -> Call:
    """Those whose skill is known are rolled first. Then a form asks for each of the others."""
    parts = [part for part in parts if not _has_rolled_since(call, part, step)]
    if not parts:
        raise Stale("That roll has already been made, so this press did nothing.")
    rollers = {part: lookup.roller(ctx, call.rows[part].who) for part in parts}
    fields = {part: _field(call, part, roller) for part, roller in rollers.items()}
    if not any(fields.values()):
        raise NeedsTarget(call.rows[parts[0]].who, parts[0])
    if call.goal:
        taps.in_series(ctx, f"call {call.id}", step)
    for part, field in fields.items():
        if field:
            call = _rolled(ctx, call, part, rollers[part], field)
    return call


def _field(call: Call, part: int, roller: Roller) -> Field | None:
    """What a row rolls with one tap: the same as last time, else the called skill."""
    last = [call.rolls[index].now.ask.field for index in call.rows[part].rolls[-1:]]
    for field in (*last, call.called):
        if known := calls.from_sheet(field, roller.sheet):
            return replace(known, note="")
    return None


def _rolled(ctx: Context, call: Call, part: int, roller: Roller, field: Field) -> Call:
    row = call.rows[part]
    index = len(call.rolls)
    if call.threat and row.rolls and health_effects.in_fight(ctx, row.who):
        # A fight has begun since, and its rounds take the test over.
        call = call.with_row(part, replace(row, excused=True))
        ctx.keep(call)
        return call
    if index >= MAX_ROLLS:
        raise Refusal("A call holds {n} rolls. Close it, and start another.", n=MAX_ROLLS)
    purpose = fear.purpose_of(call.threat, len(row.rolls)) if call.threat else ""
    asked = request(call.rules, Side(roller.sheet, purpose=purpose), field)
    if call.threat and ctx.fight:
        fighter = health_effects.in_fight(ctx, roller.who)
        if fighter:
            asked = situated(call.rules, asked, ctx.fight.battle, fighter.key, 0)
    (dice,) = prepare.hand_dice(ctx, call.rules, [asked], field.dice)
    new = prepare.roll(ctx, call.rules, Entrant(roller.who, asked, dice), part, ctx.person)
    row = replace(row, who=roller.who, rolls=(*row.rolls, index))
    call = replace(call.with_row(part, row), rolls=(*call.rolls, new))
    if call.threat and part not in call.marks:
        return health_effects.apply(ctx, call, part, roller.who)
    history.save(ctx, call)
    ctx.keep(call)
    if part in call.marks:
        history.rework(ctx.db, call, ctx.dice)
    return ctx.load(Call, call.id)
