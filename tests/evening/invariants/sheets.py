"""A player's health and Fortune change only for a reason, and read the same everywhere."""

import re
from collections import Counter

from msgspec.structs import replace

from tests.evening import internals
from tests.evening.steps import differences, kind

ATTACKS = {"/attack", "attack", "charge", "mob"}
# Each may be one of several things, such as an attack, a spell or a move.
MOVES = {"more", "more_magic", "second_weapon", "flight_attack", "fate", "end_condition"}
MAGIC = {"/cast", "/pray", "cast", "channel", "magic_again"}
AMENDMENTS = {"reroll", "plus_one", "talent", "fix", "cast_choice", "overcast", "blow_reroll"}
AMENDMENTS |= {"lore"}
ANSWERS = {"defend", "reload_attack", "due", "deflect", "stand", "struggle"}
IN_A_FIGHT = {*ATTACKS, *MAGIC, *AMENDMENTS, *ANSWERS, *MOVES, "/fight set", "/fight undo"}
ON_THE_SHEET = {"/char set", "/char import", "paste", "char_meant", "char_undo"}
BY_HAND = {"/char adjust", "/condition"}
UNDOS = {"/fight undo", "/extended undo", "call_undo", "undo"}


def health_changes_for_a_reason(stage, step):
    fight = step.before.fights.get(step.channel_id)
    fighting = {who.character_id for who in fight.roster.values()} if fight else ()
    round_ended = any(kind(record) == "round" for record in step.made)
    # Moving a combatant here may have ended a round in the fight that they left.
    end_undone = step.name in UNDOS and any(kind(record) == "round" for record in step.changed)
    for id, now in step.after.health.items():
        reason = (
            step.name in {*ON_THE_SHEET, *BY_HAND, "undo", "apply", "table_apply"}
            or (id in fighting and step.name in IN_A_FIGHT)
            or round_ended
            or end_undone
            # One change may have been to combatants and to others.
            or (step.name == "/fight undo" and id in _adjusted(step))
            or id in marked(step)
            # A Critical Wound can still be rolled once its fight is over.
            or (step.name in ("due", "deflect") and id in _named_on_card(step))
            or (step.name == "fight_end" and _only_lost_fear(step.before.health[id], now))
            or (id in _left_a_fight(step) and _only_lost_fear(step.before.health[id], now))
        )
        if not reason and (change := differences(step.before.health.get(id, now), now)):
            yield f"{step.after.characters[id].name} changed: {change}"


def marked(step):
    """The characters whom a changed record, such as a Heal test, affects or did affect."""
    versions = (*step.changed, *(step.before.records.get(one.id) for one in step.changed))
    return {
        mark.who.character_id for one in versions for mark in getattr(one, "marks", {}).values()
    }


def _adjusted(step):
    return {
        difference.who.character_id
        for record in step.changed
        for difference in getattr(record, "differences", ())
    }


def _left_a_fight(step):
    return {
        who.character_id
        for channel_id, was in step.before.fights.items()
        for who in was.present
        if (now := step.after.fights.get(channel_id)) and who.key not in now.battle.combatants
    }


def _only_lost_fear(was, now):
    """Or Frenzy, which leaves Fatigued."""
    calm = ("Fear", "Frenzy", "Fatigued") if was.count("Frenzy") else ("Fear",)

    def rest(health):
        return replace(health, conditions=tuple(c for c in health.conditions if c.name not in calm))

    return rest(was) == rest(now) and not (now.count("Fear") or now.count("Frenzy"))


def _named_on_card(step):
    record = step.before.records.get(step.control.target)
    return {who.character_id for who in record.participants()} if record else ()


def trackers_agree_with_sheets(stage, step):
    """A fight keeps no second copy of a player's health, and its card gives the sheet's Wounds."""
    for fight in step.after.fights.values():
        stored = internals.read_record(step.after.bodies[fight.id])
        for key, one in stored.battle.combatants.items():
            who = fight.roster[key]
            if not one.npc and who.character_id and one != one.apart_from_sheet():
                yield f"a fight keeps health of its own for {who.name}: {one.health}"
    names = [one.name for one in step.after.characters.values()]
    for tracker in stage.onlooker.trackers.values():
        for sheet in stage.onlooker.sheets.values():
            told = rf"(?m)^\W*(?:\d+\W+)?{re.escape(sheet['name'])} · (\d+)/\d+ Wounds"
            match = names.count(sheet["name"]) == 1 and re.search(told, tracker.card.face.text)
            if match and int(match[1]) != (left := sheet["wounds"]["left"]):
                yield f"{sheet['name']} has {left} Wounds: {tracker.card.face}"


def new_cards_give_todays_wounds(stage, step):
    names = [one.name for one in step.after.characters.values()]
    for id, health in step.after.health.items():
        name, left = step.after.characters[id].name, health.left
        told = rf"(?m)^\W*{re.escape(name)} · (?:Wounds (\d+)/|(\d+)/\d+ Wounds)"
        for message in step.sent if names.count(name) == 1 else ():
            # A dated line of the log tells what a change left at the time.
            text = re.sub(r"(?m)^.*<t:\d+:R>.*$", "", message.face.text)
            for match in re.finditer(told, text if step.name == "/log" else message.face.text):
                if int(match[1] or match[2]) != left:
                    yield f"{name} has {left} Wounds: {message.face}"


class FortuneIsAccountedFor:
    """Each use costs 1. Any gain is public, even by deleting and remaking a character."""

    def __init__(self):
        self.left = {}

    def __call__(self, stage, step):
        if step.name == "forget":
            self.left = {key: n for key, n in self.left.items() if key[0] != step.user_id}
        spenders = _spenders(step)
        for id, character in step.after.characters.items():
            if (pool := character.sheet.fortune) is None:
                continue
            key, old = (character.owner_id, character.name), step.before.characters.get(id)
            was = old.sheet.fortune.left if old and old.sheet.fortune else self.left.get(key)
            self.left[key] = pool.left
            if was is None:
                continue
            if step.name in (*ON_THE_SHEET, "/char adjust", "/gm fortune"):
                told = any(character.name in message.face.text for message in step.public)
                if pool.left > was and not (told or character.home or step.posts_failed):
                    yield f"{character.name}'s Fortune rose from {was} to {pool.left} unannounced"
            elif step.name in UNDOS:
                # `UndoRestoresEverySheet` knows how much is owed.
                continue
            elif step.name in ("blow_reroll", "draw_reroll"):
                # The new dice carry no mark of the Fortune that was spent on the old.
                if pool.left != was:
                    yield f"{character.name}'s Fortune went from {was} to {pool.left} in a draw"
            elif step.name in ("end_condition", "fate") or (
                step.name == "/condition" and "fortune" in step.action.typed
            ):
                if was - pool.left not in (0, 1):
                    yield f"{character.name} paid {was - pool.left} Fortune to end a condition"
            elif old and old.sheet.fortune and pool.full > old.sheet.fortune.full:
                # An amended blow gives back its Fate, and the Fortune that went with that.
                if pool.left - (was - spenders[id]) not in (0, 1):
                    yield f"{character.name} got back {pool.left - was} Fortune with their Fate"
            elif pool.left != was - spenders[id]:
                yield f"{character.name}'s Fortune went from {was} to {pool.left}"


def _spenders(step):
    """The points that each character's rolls say were spent in this step."""
    points = Counter()
    for record in step.changed:
        for sign, version in ((1, record), (-1, step.before.records.get(record.id))):
            for roll in getattr(version, "rolls", ()):
                now, first = roll.now, (*roll.earlier, roll.now)[0]
                spent = now.rerolled + now.rerolled_again + now.plus_one
                points[roll.who.character_id] += sign * (spent + internals.is_promised(first.ask))
    return points


INVARIANTS = [
    health_changes_for_a_reason,
    trackers_agree_with_sheets,
    new_cards_give_todays_wounds,
    FortuneIsAccountedFor,
]
