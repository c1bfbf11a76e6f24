"""A player's Wounds and Fortune change only for a reason, and read the same everywhere."""

import re

BLOWS = {"/attack", "attack", "defend", "reload_attack"}
AMENDMENTS = {"reroll", "plus_one", "fix"}
IN_A_FIGHT = {*BLOWS, *AMENDMENTS, "/fight set", "/fight undo"}
ON_THE_SHEET = {"/char adjust", "/char set", "/char import", "paste", "char_meant", "char_undo"}


def wounds_change_for_a_reason(stage, step):
    fight = step.before.fights.get(step.channel_id)
    members = fight.roster.values() if fight else ()
    fighting = {member.character_id for member in members}
    for id, left in step.after.wounds.items():
        was = step.before.wounds.get(id, left)
        reason = step.name in ON_THE_SHEET or (step.name in IN_A_FIGHT and id in fighting)
        if was != left and not reason:
            yield f"{step.after.characters[id].name} went from {was} Wounds to {left}"


def trackers_agree_with_sheets(stage, step):
    for fight in step.after.fights.values():
        for key, one in fight.battle.combatants.items():
            character = step.after.characters.get(fight.roster[key].character_id)
            if character and not one.npc and character.sheet.wounds != one.health.wounds:
                yield f"{character.name} has {character.sheet.wounds}, and {one.health} in a fight"


def new_cards_give_todays_wounds(stage, step):
    names = [one.name for one in step.after.characters.values()]
    for id, left in step.after.wounds.items():
        name = step.after.characters[id].name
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
            if step.name in ON_THE_SHEET or step.name == "/gm fortune":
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
    wounds_change_for_a_reason,
    trackers_agree_with_sheets,
    new_cards_give_todays_wounds,
    FortuneIsAccountedFor,
]
