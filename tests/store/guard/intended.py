"""Where today's bot differs from a release on purpose. Anything else is a break of old data."""

# The fields that the migrations rewrite. The figures show that they still mean the same.
CONVERTED = (
    # A roll stores what its qualities and the tracker's Advantage did, as modifiers.
    "record.*ask.qualities",
    "record.others.qualities",
    "record.rolls.*.ask.terms.advantage",
    # A player's sheet owns their Wounds, and a combatant has them in `health`.
    "character.sheet.wounds.left",
    "record.battle.combatants.N.wounds",
    "record.battle.departed.N.wounds",
    "record.roster.*",
    # The battle knows the mob, and each combatant their last roll. Declaring an attack is a step,
    # and so is a turn that a removal passed on, which renumbers the rest. The sequel that undoes
    # them all guards the steps.
    "record.mob",
    "record.steps",
    "record.steps_before",
    "record.last_roll",
    "record.last_roll_since",
    "record.strikes.N.step",
    "step.*",
    # A tap repeats the last roll that stands, whose link says if its character was named.
    "player.usual*",
    # Any record can be withdrawn, a blow's outcome is stored, and steps hold what Wrath took.
    "record.link.undone",
    "record.withdrawn",
    "record.injures",
    "record.atoned",
    # A running fight reads its players' health from their sheets, and each is in one fight.
    "record.battle.combatants.N.*",
    "record.battle.departed",
    "record.battle.departed.N.health.*",
    "character.fights",
    # A prayer has a name, beside any damage.
    "*.prayers",
)


def corrected(revision, notes):
    """A release's notes, with the figures that are meant to differ worked out from the rules."""
    if revision == "0001":
        _one_owner_for_wounds(notes)
        _undo_offers_the_opening_again(notes)
        _old_blows_engage_when_played_again(notes)
    if revision == "0002":
        _later_treatments_follow_an_amended_one(notes)
        _no_undo_puts_anyone_in_two_fights(notes)
        _a_bought_bonus_wins_no_advantage(notes)
        _a_new_roll_has_its_talents_level(notes)
    if revision in ("0001", "0002"):
        _one_fight_each(notes)
    return notes


def as_exported_today(sheet):
    """Before version 3 a prayer was only its name."""
    if "prayers" not in sheet:
        return sheet
    return sheet | {"prayers": [{"name": name} for name in sheet["prayers"]]}


def _outcomes(notes, sequel):
    pairs = zip(notes["moves"], notes["outcomes"], strict=True)
    return [outcome for move, outcome in pairs if move["sequel"] == sequel]


def _one_owner_for_wounds(notes):
    """Pip lost 5 of 14 in a fight that is still running, and then 5 in another.

    The first tracker stood still at 9. It now shows the 4 that are left, and an undo there gives
    its 5 back to the character, who later heals 1.
    """
    notes["trackers"]["ambush"]["Pip's Wounds"] = "4/14"
    for card in notes["cards"].values():
        for reader, text in card.items():
            card[reader] = text.replace("Pip** · 9/14", "Pip** · 4/14")
    lefts = iter([9, 9, 10])
    for outcome in _outcomes(notes, "moving on"):
        if outcome["tracker"]:
            outcome["tracker"]["Pip's Wounds"] = f"{next(lefts)}/14"
    notes["sheets after"]["moving on"]["Pip"]["wounds"]["left"] = 10


def _undo_offers_the_opening_again(notes):
    taken, undone, *_ = _outcomes(notes, "opening")
    undone["changed"] |= {id: notes["figures"][id] for id in taken["changed"]}


def _old_blows_engage_when_played_again(notes):
    """Raiders 1 and 2 both fought Magda, so she ends round 1 outnumbered, and loses a point.

    The blow that felled Raider 4 went beyond its Wounds, which now leaves a Critical Wound due.
    """
    felling = "1456074452369408522"
    due = {"due 0 excess1": {"kind": "critical"}}
    _outcomes(notes, "replay")[-1]["changed"][felling] = notes["figures"][felling] | due
    for outcome in _outcomes(notes, "replay")[1:]:
        outcome["tracker"]["Magda's Advantage"] -= 1


def _later_treatments_follow_an_amended_one(notes):
    """The first of four Heal tests gives 1 more Wound, and is then undone with all that it gave.

    The later three show the Wounds that each now leaves. Jost has bled since, so he falls to 0.
    """
    raised, undone = _outcomes(notes, "calls")[-2:]
    (first,) = raised["changed"]
    jost = notes["sheets after"]["calls"]["Jost"]
    assert jost["wounds"]["left"] == 0
    jost["conditions"].append({"name": "Prone"})
    later = [id for id, one in notes["figures"].items() if int(id) > int(first) and "mark 0" in one]
    for id in later[:3]:
        figures = notes["figures"][id]
        for outcome, change in ((raised, 1), (undone, -3)):
            mark = figures["mark 0"] | {"left": figures["mark 0"]["left"] + change}
            outcome["changed"][id] = figures | {"mark 0": mark}


def _a_bought_bonus_wins_no_advantage(notes):
    """The sequel's last blow is won with `adv 2`."""
    for figures in _outcomes(notes, "injury")[-1]["changed"].values():
        if "pools" in figures:
            figures["pools"]["players"] -= 1


def _a_new_roll_has_its_talents_level(notes):
    """Hedda's Instinctive Diction adds a level to the spell that she casts after the upgrade."""
    (cast,) = _outcomes(notes, "magic")[-1]["new"]
    cast["roll 0"] = [["21 against 55: passed, level 4"]]


def _one_fight_each(notes):
    """Pip stays on the bridge, which was played last."""
    ambush = [notes["trackers"]["ambush"], _outcomes(notes, "moving on")[0]["tracker"]]
    for tracker in ambush:
        _leave_out(tracker, "Pip")


def _no_undo_puts_anyone_in_two_fights(notes):
    """Greta left the book's fight and is in another, so undoing that cannot bring her back."""
    for outcome in _outcomes(notes, "undo"):
        _leave_out(outcome["tracker"], "Greta")


def _leave_out(tracker, name):
    tracker["order"] = [other for other in tracker["order"] if other != name]
    for key in [key for key in tracker if key.startswith(f"{name}'s")]:
        del tracker[key]
    if tracker.get("turn") == name:
        del tracker["turn"]
