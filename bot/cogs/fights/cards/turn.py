"""The card that calls a turn, and its menu."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from bot.cogs.fights.cards.blow import DEFENCES, spent
from bot.cogs.fights.cards.fight import ASK_FIRST, next_button, next_buttons, state
from bot.core.cards import results
from bot.core.cards.card import MENU_SIZE, MOST_CONTROLS, Act, Button, Card, Menu, Option, Press
from bot.core.cards.text import (
    bold,
    dotted,
    escape,
    name,
    short,
    small,
    some_names,
    spaced,
    unmarked,
    when,
)
from bot.records.base import Record
from bot.records.fights import Fight
from bot.records.people import Viewer, Who, owners
from bot.records.rounds import RoundEnd
from bot.records.server import Calling
from rules.combat import engagement, posture, turns
from rules.combat.battle import PLAYERS, Turn
from rules.combat.choices import Choice, Offer
from rules.health.condition_names import FRENZY, ConditionName
from rules.language.text import Term, Text, Words, joined, labelled, marked, styled
from rules.notation.conditions import FORTUNE, RESOLVE

# With a turn's other buttons, these fill the four rows above its menu.
_TARGETS = 10
_RESTRICTIONS: dict[str, Words] = {
    ConditionName.BROKEN: Text("Must flee or hide."),
    ConditionName.ENTANGLED: Text("Cannot move."),
    ConditionName.STUNNED: Text("Has no Action, and moves at half speed."),
}
SPEND: dict[str, Words] = {RESOLVE: Text("Spend Resolve"), FORTUNE: Text("Spend Fortune")}
# Translators: the other things that someone can do on their turn.
_MORE = Text("More")
# Translators: a mob attacks those whom it attacked last time.
_SAME_TARGETS = Text("Same targets")


def turn_card(
    fight: Fight,
    offer: Offer,
    besides: int,
    after: RoundEnd | None = None,
    rising: Sequence[Who] = (),
) -> Card:
    """Says whose turn it is, and lets them attack with one tap.

    It pings them, unless they are `besides`, or the card that it comes `after` has.
    """
    turn = fight.turn
    won = won_card(fight, rising)
    if turn is None:
        return Card(lines=won.lines, tone="waiting", controls=won.controls)
    who = fight.roster[turn.key]
    restrictions = turns.restrictions(fight.rules, fight.battle.combatants[turn.key])
    lines = [
        dotted(bold(Text("{name}'s turn", name=name(who))), Text("round {n}", n=turn.round)),
        dotted(
            state(fight, turn.key, Viewer(npcs_shown=fight.npcs_shown)),
            when(offer.weapon, spaced("⚔", results.source(short(offer.weapon)))),
        ),
        *(small(_RESTRICTIONS[held]) for held in restrictions),
        *_prospects(fight, turn),
        *won.lines,
    ]
    told = owners((due.who for due in after.open_dues()), besides) if after else ()
    ping = () if who.user_id in told else owners([who], besides)
    controls = [*_actions(fight, turn, offer), *next_buttons(fight), *won.controls]
    controls += _more(fight, turn, offer.choices)
    return Card("", lines, "", "waiting", controls, ping, calls=Calling(fight.id, turn))


def _prospects(fight: Fight, turn: Turn) -> list[Words]:
    """Whom a mob would attack again, and who goes next."""
    lines: list[Words] = []
    if targets := Counter(target for _, target in fight.mob_as_before(turn.key)):
        counted = [spaced(name(who), when(n > 1, f"×{n}")) for who, n in targets.items()]
        lines.append(small(labelled(_SAME_TARGETS, joined(", ", counted))))
    following = turns.on_deck(fight.battle)
    if following and not fight.battle.won:
        lines.append(small(Text("Up next: {name}", name=name(fight.roster[following]))))
    return lines


def released_card(fight: Fight, turn: Turn, offer: Offer, besides: int) -> Card:
    """Tells whoever has the turn that the last answer is in."""
    who = fight.roster[turn.key]
    line = Text("Everyone has answered, and it is still {name}'s turn.", name=name(who))
    again = [] if turns.has_acted(fight.battle, turn.key) else _actions(fight, turn, offer)
    return Card(
        lines=[line],
        controls=[*again, *next_buttons(fight)],
        ping=owners([who], besides),
        calls=Calling(fight.id, turn),
    )


def more_card(fight: Fight, turn: Turn, choices: list[Choice]) -> Card:
    """The menu in private: an NPC's, or anyone's once the turn's card has become its result."""
    who = name(fight.roster[turn.key])
    if not choices:
        return Card(lines=[Text("{name} can do nothing more on this turn.", name=who)])
    return Card(lines=[bold(Text("{name}'s turn", name=who))], controls=_more(fight, turn, choices))


def more_button(fight_id: int, turn: Turn) -> Button:
    return Button(_MORE, Press(Act.MORE, fight_id, turn.round, turn.key))


def turn_buttons(record: Record) -> list[Button]:
    """For the card of something that was done on a turn, until that turn is over."""
    turn = record.live_turn
    if turn is None:
        return []
    return [next_button(record.fight_id, turn), more_button(record.fight_id, turn)]


def target_card(fight: Fight, turn: Turn, what: Words, how: str, foes: Sequence[int]) -> Card:
    line = Text("{attack}: at whom?", attack=bold(what))
    return Card(lines=[line], controls=[*_targets(fight, turn, foes[:MOST_CONTROLS], how)])


def label_of(choice: Choice) -> Words:
    own = results.source(short(choice.name))
    labels: dict[str, Words] = {
        "weapon": spaced("⚔", own),
        "free": spaced("⚔", own),
        "second": labelled(Text("Second weapon"), own),
        "reload": Term(marked("Reload", "verb"), "verb"),
        "cast": labelled(Term(marked("Cast", "verb"), "verb"), escape(short(choice.name))),
        "pray": labelled(Term(marked("Pray", "verb"), "verb"), escape(short(choice.name))),
        "walk away": Text("Disengage"),
        "dodge away": labelled(Text("Disengage"), Text("Dodge")),
        "flee": Text("Flee"),
        "guard": labelled(Text(posture.ON_THE_DEFENSIVE), DEFENCES.get(choice.name, "")),
        "frenzy": results.source(FRENZY),
    }
    return labels[choice.kind]


def _more(fight: Fight, turn: Turn, choices: list[Choice] | None) -> list[Button | Menu]:
    if choices is None:
        return [more_button(fight.id, turn)] if fight.battle.combatants[turn.key].able else []
    options = tuple(
        Option(styled(unmarked, dotted(label_of(choice), _price(fight, choice))), choice.key)
        for choice in choices[:MENU_SIZE]
    )
    return [Menu(_MORE, more_button(fight.id, turn).press, options)] if options else []


def _price(fight: Fight, choice: Choice) -> Words:
    if choice.free and choice.free.takes_move:
        return Text("takes the Move")
    if choice.cost:
        return spent(fight.rules, choice.cost)
    return when(choice.kind in ("free", "walk away"), Text("free"))


def _targets(fight: Fight, turn: Turn, foes: Sequence[int], how: str = "") -> list[Button]:
    return [
        Button(
            f"⚔ {short(fight.roster[key].name)}",
            Press(Act.ATTACK, fight.id, turn.round, turn.key, f"{key} {how}".strip()),
        )
        for key in foes
    ]


def _actions(fight: Fight, turn: Turn, offer: Offer) -> list[Button | Menu]:
    """What the one whose turn it is can do with a tap."""

    def button(label: Words, act: Act, word: str = "") -> Button:
        return Button(label, Press(act, fight.id, turn.round, turn.key, word))

    combatant = fight.battle.combatants[turn.key]
    health = combatant.health
    has_action = not (combatant.out or turns.hindrance(fight.rules, health))
    foes = _nearest_foes(fight, turn.key) if has_action else []
    offered: list[Button | Menu] = [*_targets(fight, turn, foes)]
    if offered and fight.mob_as_before(turn.key):
        offered.insert(0, replace(button(spaced("⚔", _SAME_TARGETS), Act.MOB), style="primary"))
    if offered and not turns.rooted(combatant):
        offered.append(button(Text("Charge"), Act.CHARGE))
    if combatant.able and health.count(ConditionName.PRONE) and health.left != 0:
        offered.append(button(Text("Stand up"), Act.STAND))
    if has_action and health.count(ConditionName.ABLAZE):
        offered.append(button(Text("Put out the flames"), Act.STRUGGLE, ConditionName.ABLAZE))
    if has_action and health.count(ConditionName.ENTANGLED):
        offered.append(button(Text("Break free"), Act.STRUGGLE, ConditionName.ENTANGLED))
    if offer.currency:
        offered.append(button(SPEND[offer.currency], Act.END_CONDITION))
    return offered


def has_new_buttons(before: Fight, fight: Fight, turn: Turn, offer: Offer) -> bool:
    """Whether the turn's card, as it was, lacks something that can now be done with a tap."""
    was_well = not before.battle.combatants[turn.key].health.conditions
    old = _actions(before, turn, offer._replace(currency="") if was_well else offer)
    presses = {button.press for button in old}
    gained = {button.press for button in _actions(fight, turn, offer)} - presses
    # Charge comes back on standing up, which has taken the Move that it needs.
    return any(press.act != Act.CHARGE for press in gained)


def _nearest_foes(fight: Fight, key: int) -> list[int]:
    """In the fight's order. Where there are too many, the engaged are sure of a button."""
    foes = fight.battle.foes_of(key)
    engaged = engagement.engaged_with(fight.battle, key)
    shown = set(sorted(foes, key=lambda foe: foe not in engaged)[:_TARGETS])
    return [foe for foe in foes if foe in shown]


def won_card(fight: Fight, rising: Sequence[Who]) -> Card:
    """Empty, unless one side has nobody left standing."""
    if not fight.battle.won:
        return Card()
    end = Button(Text("End the fight"), Press(Act.FIGHT_END, fight.id, word=ASK_FIRST))
    return Card(lines=[bold(_who_is_left(fight, rising))], controls=[end])


def _who_is_left(fight: Fight, rising: Sequence[Who]) -> Words:
    if rising:
        return Text("Down, but may yet regenerate and rise: {names}.", names=some_names(rising))
    combatants = fight.battle.combatants.values()
    standing = {combatant.side for combatant in combatants if combatant.stands}
    if not standing:
        return Text("Nobody is left standing.")
    if PLAYERS in standing:
        return Text("No foe is left standing.")
    if any(combatant.side == PLAYERS for combatant in combatants):
        return Text("Nobody in the party is left standing.")
    return Text("Only one side is left standing.")
