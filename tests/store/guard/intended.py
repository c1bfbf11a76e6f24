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
)


def corrected(revision, notes):
    """A release's notes, with the figures that are meant to differ worked out from the rules."""
    if revision == "0001":
        _one_owner_for_wounds(notes)
        _undo_offers_the_opening_again(notes)
    return notes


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
