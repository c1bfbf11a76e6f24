"""A player's health and Fortune change only for a reason, and read the same everywhere."""

import re

from tests.evening.steps import differences, kind

ATTACKS = {"/attack", "attack", "charge"}
MAGIC = {"/cast", "/pray", "cast", "channel", "magic_again"}
AMENDMENTS = {"reroll", "plus_one", "fix", "cast_choice", "overcast"}
ANSWERS = {"defend", "reload_attack", "due", "deflect", "stand", "struggle"}
IN_A_FIGHT = {*ATTACKS, *MAGIC, *AMENDMENTS, *ANSWERS, "/fight set", "/fight undo"}
ON_THE_SHEET = {"/char set", "/char import", "paste", "char_meant", "char_undo"}
BY_HAND = {"/char adjust", "/condition"}


def health_changes_for_a_reason(stage, step):
    fight = step.before.fights.get(step.channel_id)
    fighting = {who.character_id for who in fight.roster.values()} if fight else ()
    round_ended = any(kind(record) == "round" for record in step.made)
    for id, now in step.after.health.items():
        in_play = id in fighting and step.name in IN_A_FIGHT
        reason = in_play or round_ended or step.name in ON_THE_SHEET | BY_HAND
        if not reason and (change := differences(step.before.health.get(id, now), now)):
            yield f"{step.after.characters[id].name} changed: {change}"


def trackers_agree_with_sheets(stage, step):
    for fight in step.after.fights.values():
        for key, one in fight.battle.combatants.items():
            who = fight.roster[key]
            own = one.health if one.npc else step.after.health.get(who.character_id, one.health)
            if own != one.health:
                yield f"{who.name} on their sheet, and in a fight: {differences(own, one.health)}"


def new_cards_give_todays_wounds(stage, step):
    names = [one.name for one in step.after.characters.values()]
    for id, health in step.after.health.items():
        name, left = step.after.characters[id].name, health.left
        told = rf"(?m)^\W*{re.escape(name)} · (?:Wounds (\d+)/|(\d+)/\d+ Wounds)"
        for message in step.sent if names.count(name) == 1 else ():
            for match in re.finditer(told, message.face.text):
                if int(match[1] or match[2]) != left:
                    yield f"{name} has {left} Wounds: {message.face}"


class FortuneIsAccountedFor:
    """A reroll or a +1 costs 1. Any gain is public, even by deleting and remaking a character."""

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
                if pool.left > was and not (told or character.home):
                    yield f"{character.name}'s Fortune rose from {was} to {pool.left} unannounced"
            elif pool.left != was - spenders.count(id):
                yield f"{character.name}'s Fortune went from {was} to {pool.left}"


def _spenders(step):
    def spent(roll):
        return roll.now.rerolled + roll.now.plus_one

    return [
        now.who.character_id
        for record in step.changed
        for was, now in zip(
            getattr(step.before.records.get(record.id), "rolls", ()),
            getattr(record, "rolls", ()),
            strict=False,
        )
        if spent(now) > spent(was)
    ]


INVARIANTS = [
    health_changes_for_a_reason,
    trackers_agree_with_sheets,
    new_cards_give_todays_wounds,
    FortuneIsAccountedFor,
]
