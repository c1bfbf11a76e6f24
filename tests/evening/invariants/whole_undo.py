"""Undo gives back all that an action took from each sheet, as `/char export` shows it.

Each kind of undo has a pile of deeds, newest last. Where a player could not say for sure what the
next undo will take back, the pile is emptied, and nothing is expected of that undo.
"""

from collections import Counter, defaultdict

from tests.evening.actions import Delete, Restart
from tests.evening.invariants.sheets import AMENDMENTS, ATTACKS, BY_HAND, MAGIC, ON_THE_SHEET
from tests.evening.steps import differences

# These follow from each other, so a change to one from elsewhere may bear on them all.
_HEALTH = ("wounds", "conditions", "critical_wounds", "armour", "armour_lost", "burns", "dead")
_PARTS = {"health": _HEALTH, "counters": ("counters",)}

_FIGHT_ACTIONS = {*ATTACKS, "defend", "due", "deflect", "stand", "struggle", "reload_attack"}
_FIGHT_ACTIONS |= {"/fight add", "/fight remove", "/fight set", "/fight next", "fight_next"}
_FIGHT_ACTIONS |= {"/reload", "apply", "fate", "end_condition"}
_NEVER_IN_A_FIGHT = {*ON_THE_SHEET, *AMENDMENTS, "/roll", "/r", "/char weapon", "/gm fortune"}
_EXTENDED_ROLLS = {"/extended roll", "extended_roll"}


def _part(sheet, part):
    return {field: sheet.get(field) for field in _PARTS[part]}


def _fortune(sheet):
    return sheet.get("fortune", {}).get("left", 0)


def _has_rolls(card):
    """A mob's card leaves its dice out, and has one button for all of their Fortune."""
    return "🎲" in card.face.text or any(one.act == "fortune" for one in card.live)


class Change:
    """What a step did to the players' sheets.

    `earlier` has each changed part as it was, by character and part. `spent` is their Fortune.
    """

    def __init__(self, onlooker):
        self.earlier, self.spent = {}, Counter()
        for id in onlooker.sheets.keys() & onlooker.sheets_before.keys():
            was, now = onlooker.sheets_before[id], onlooker.sheets[id]
            for part in _PARTS:
                if _part(was, part) != _part(now, part):
                    self.earlier[id, part] = _part(was, part)
            if _fortune(was) != _fortune(now):
                self.spent[id] = _fortune(was) - _fortune(now)

    @property
    def characters(self):
        return {id for id, _ in self.earlier} | self.spent.keys()


class Deed:
    """Something that can be undone. `unsure` has the parts of sheets that changed again since."""

    def __init__(self, step, change):
        self.what = f"{step.action.number} ({step.action})"
        self.name = step.name
        self.earlier, self.spent = dict(change.earlier), Counter(change.spent)
        self.unsure = set()
        cards = [card for card in step.shown if card in step.sent or card == step.reply]
        rolled = [card for card in cards if _has_rolls(card) or not card.live]
        amendable = (
            one for card in rolled for one in card.live if one.act in (*AMENDMENTS, "amend")
        )
        self.rolls = {control.target for control in amendable}
        if step.name in ("defend", "due", "deflect", "call_roll"):
            self.rolls.add(step.control.target)

    def doubt(self, change, fortune):
        """Something else has changed these parts, so their undoing is no longer plain."""
        self.unsure |= change.earlier.keys() & self.earlier.keys()
        if fortune:
            self.unsure |= {(id, "fortune") for id in change.spent if self.spent[id]}

    def check_undoing(self, onlooker):
        for id in onlooker.sheets.keys() & onlooker.sheets_before.keys():
            was, now = onlooker.sheets_before[id], onlooker.sheets[id]
            expected, found = {}, {}
            for part in _PARTS:
                if (id, part) not in self.unsure:
                    expected |= self.earlier.get((id, part)) or _part(was, part)
                    found |= _part(now, part)
            if (id, "fortune") not in self.unsure:
                expected["fortune"] = max(0, _fortune(was) + self.spent[id])
                found["fortune"] = _fortune(now)
            if wrong := differences(expected, found):
                yield f"after undoing {self.what}, {now['name']} should have, and has: {wrong}"


class UndoRestoresEverySheet:
    def __init__(self):
        self.piles = defaultdict(list)

    def __call__(self, stage, step):
        if step.changed_nothing or isinstance(step.action, Delete | Restart):
            return
        onlooker = stage.onlooker
        change, undone = Change(onlooker), _pile_undone(step)
        if step.posts_failed or step.name == "forget":
            self.piles.clear()
            return
        if step.name in AMENDMENTS:
            own = self._amend(step, change)
        else:
            own = undone or _pile_added_to(onlooker, step, change)
        for name, pile in self.piles.items():
            if name != own and _is_muddled(name, onlooker, step, own):
                pile.clear()
            for deed in pile if name != own else ():
                deed.doubt(change, fortune=step.name not in AMENDMENTS)
        if step.name in AMENDMENTS:
            if own and _turn_moved(onlooker, step.channel_id):
                self.piles[own].clear()
        elif undone:
            yield from self._undo(self.piles[undone], onlooker, step)
        elif own:
            self.piles[own].append(Deed(step, change))

    def _undo(self, pile, onlooker, step):
        if step.name == "/extended undo" and step.action.options:
            pile.clear()
        if not pile:
            return
        deed = pile.pop()
        if step.returns_someone_to_a_fight:
            pile.clear()
            return
        yield from deed.check_undoing(onlooker)
        if deed.name == "defend":
            # Its blows are struck out, which may leave nothing of the attack to undo.
            pile.clear()
        for older in pile:
            older.unsure |= deed.unsure

    def _amend(self, step, change):
        """What an amendment costs and changes belongs to the deed that rolled. Give its pile."""
        for name, pile in self.piles.items():
            if rollers := [deed for deed in pile if step.control.target in deed.rolls]:
                if len(rollers) == 1:
                    rollers[0].spent.update(change.spent)
                else:
                    for deed in rollers:
                        deed.unsure |= {(id, "fortune") for id in change.spent}
                if rollers == pile[-1:]:
                    pile[-1].earlier = change.earlier | pile[-1].earlier
                else:
                    # The later deeds were done again, and may have come out otherwise.
                    for deed in pile[pile.index(rollers[0]) :]:
                        deed.unsure |= change.earlier.keys() | deed.earlier.keys()
                return name
        return None


def _pile_undone(step):
    if step.name == "/fight undo":
        return "fight", step.channel_id
    if step.name == "/extended undo":
        return "extended", step.channel_id
    if step.name in ("call_undo", "undo"):
        return step.name, step.control.target
    return None


def _pile_added_to(onlooker, step, change):
    if step.name in _EXTENDED_ROLLS:
        return "extended", step.channel_id
    if step.name == "call_roll":
        return "call_undo", step.control.target
    for control in step.reply.live if step.reply else ():
        if control.act == "undo":
            return "undo", control.target
    was, now = (one.get(step.channel_id) for one in (onlooker.trackers_before, onlooker.trackers))
    if not (was and now and was.fight_id == now.fight_id):
        return None
    names = [onlooker.sheets[id]["name"] for id in change.characters]
    fighting = onlooker.names_in(now.card.face.text)
    all_fighting = names and all(name in fighting and onlooker.player_of(name) for name in names)
    in_the_fight = (
        (step.name in _FIGHT_ACTIONS and _is_of_this_fight(step, now))
        or (step.name in BY_HAND and all_fighting)
        or (step.name in MAGIC and was.card != now.card)
    )
    return ("fight", step.channel_id) if in_the_fight else None


def _is_of_this_fight(step, tracker):
    """A card may be left from an earlier fight, and an attack may be between two bystanders."""
    outside = any("outside a fight" in card.face.text for card in step.shown)
    old_card = step.card and step.card.id < tracker.fight_id
    # A test to hold a pool is no action of the fight, and nor is a bystander's miscast.
    aside = step.name in ("due", "apply") and not step.after.records[step.control.target].fight_id
    return not (outside or old_card or aside)


def _is_muddled(pile_name, onlooker, step, own):
    """Whether a step that is no deed of this pile leaves it unclear what its undo would take."""
    sort, id = pile_name
    if sort == "fight":
        plain_test = step.name == "/test" and "adv" not in step.action.typed
        passed_over = step.name in _NEVER_IN_A_FIGHT or plain_test or (own and own[0] == "undo")
        if id != step.channel_id and step.moves_combatants_of(id):
            return True
        return _turn_moved(onlooker, id) or (id == step.channel_id and not passed_over)
    if sort == "extended":
        may_count = step.name.startswith(("/extended", "assist", "again", "oppose"))
        return id == step.channel_id and may_count
    if sort == "call_undo":
        same_card = step.control and step.control.target == id
        return step.name == "/fight undo" or (same_card and step.name not in AMENDMENTS)
    return False


def _turn_moved(onlooker, channel_id):
    was, now = onlooker.trackers_before.get(channel_id), onlooker.trackers.get(channel_id)
    return not (was and now) or (was.round, was.turn) != (now.round, now.turn)


INVARIANTS = [UndoRestoresEverySheet]
