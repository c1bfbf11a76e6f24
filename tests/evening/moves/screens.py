"""Using whatever is on the screen: buttons, menus, forms, reactions and suggestions."""

from discord import app_commands

from tests.evening import cast, internals
from tests.evening.actions import Delete, FailPosts, React, Submit, Suggest, Tap
from tests.evening.moves.moment import move

# How many of a channel's newest cards are in view.
_IN_VIEW = 8
_ANSWERS = (
    "45",
    "dodge",
    "38 adv",
    "dodge hard",
    "+20",
    "Otto climb",
    "45 sl+1",
    "dodg e",
    "climb",
)
_BEGINNINGS = ("", "", "d", "dodge", "45 ", "45 a", "Gob", "Goblin ", "Ogre d", "hush", "Magda, ")


def cards(now):
    stage, present = now.stage, (None, *now.present)
    there = ((name, stage.messages.get(id)) for name, id in stage.cards.items())
    return [
        (name, one)
        for name, one in there
        if one and one.channel_id == now.channel_id and one.reader in present
    ]


def controls(now, among, late=False):
    return [
        (name, message, control)
        for name, message in among
        for control in (now.stage.versions[message.id][0] if late else message).live
    ]


def presser(now, message, control):
    """Mostly someone who has a part in the card, or a GM."""
    if message.reader:
        return message.reader
    record = now.stored.records.get(control.target)
    if record is None or now.chance(0.15) or control.act in ("assist_join", "extended_roll"):
        return now.anyone()
    parts = [record.who, *(roll.who for roll in getattr(record, "rolls", ()))]
    if control.act == "defend":
        parts = [strike.defender for strike in record.strikes]
    if control.act in ("due", "deflect", "call_roll"):
        parts = list(record.participants())
    if control.act == "assist_leave":
        return now.owner(now.pick(*(one.who.user_id for one in record.helpers)))
    if control.act == "oppose" and not record.challenged:
        return now.anyone()
    return now.owner(now.pick(*parts).user_id) if now.chance(0.6) else now.gm()


async def press(now, choices, late=False, second=""):
    """Press one of these, favouring what has been pressed least, and go on with what it opens."""
    if not choices:
        return
    stage = now.stage
    weights = [1 / (0.2 + stage.used[control.act]) ** 0.7 for _, _, control in choices]
    if wanted := [one for one in choices if one[2].act == now.wanted]:
        choices, weights = wanted, None
    ((name, message, control),) = now.random.choices(choices, weights)
    who, value = presser(now, message, control), now.pick(*control.values)
    await stage.do(Tap(who, now.where, name, control.act, control.label, value, late, second))
    await now.play("fill_in")


async def press_one_of(now, *acts):
    """Press such a button on the newest card that has one."""
    offered = [one for one in controls(now, cards(now)[-40:]) if one[2].act in acts]
    await press(now, [one for one in offered if one[0] == offered[-1][0]])


async def spend_fortune(now):
    """A player amends a roll on the newest card, with Fortune if it is on offer."""
    newest = [one for one in cards(now) if not one[1].reader and "🎲" in one[1].face.text][-1:]
    for _ in range(3):
        choices = controls(now, newest)
        if fortune := [one for one in choices if one[2].act in ("reroll", "plus_one")]:
            await press(now, fortune)
            return
        openers = [one for one in choices if one[2].act in ("amend", "amend_pick")]
        if not openers:
            return
        name, message, control = openers[0]
        named = now.stage.onlooker.names_in(message.face.text)
        players = [who for who in map(now.stage.onlooker.player_of, named) if who in cast.PLAYERS]
        who = message.reader or now.pick(*(one for one in players if one in now.present))
        value = now.pick(*control.values)
        await now.stage.do(Tap(who or now.gm(), now.where, name, control.act, control.label, value))
        reply = now.stage.last.reply
        newest = [one for one in cards(now) if reply and one[1].id == reply.id]


@move("screens", 0)
async def fill_in(now):
    """Usually, send the form that has just opened or use the private card that has just come."""
    step = now.stage.last
    if step.form and step.action.number in now.stage.forms and now.chance(0.9):
        await send(now, step.action.number)
    elif step.reply and step.reply.reader and step.reply.live and now.chance(0.7):
        await press(now, controls(now, [one for one in cards(now) if one[1].id == step.reply.id]))


async def send(now, number):
    form = now.stage.forms[number]
    text = now.pick("WS 50, W 13", "Climb 44") if form.control.act == "paste" else None
    text = "1-6 ☀\n7-10 ☂" if form.control.act == "table_paste" else text
    text = now.pick("3", "0", "45") if form.control.act == "heal" else text
    if form.control.act == "call_add" and now.chance(0.8):
        text = now.pick("Thief 45 start 3", "Guard 38", "Goblin dodge start 1", "Otto climb")
    if form.control.act == "overcast" and now.chance(0.7):
        text = now.pick("range 1", "damage 1", "targets 1, duration 1")
    if form.control.act == "defend" and now.chance(0.5):
        text = now.pick("dodge -10", "parry sl+1", "shield", "Sword", "unarmed", "dodge fortune")
    if not text and not (form.text and now.chance(0.3)):
        kept = form.text.partition("#")[0].strip()
        text = now.pick(
            *_ANSWERS, *(f"{kept} {word}" for word in ("adv", "easy", "sl+1", "fortune") if kept)
        )
    await now.stage.do(Submit(form.who, form.where, number, text))


@move("screens", 22)
async def press_something(now):
    await press(now, controls(now, [one for one in cards(now) if one[1].live][-_IN_VIEW:]))


@move("screens", 3)
async def scroll_back(now):
    await press(now, controls(now, cards(now)))


@move("screens", 3)
async def press_late(now):
    """A screen that has not caught up still shows a card as it first was."""
    edited = [one for one in cards(now) if len(now.stage.versions[one[1].id]) > 1]
    await press(now, controls(now, edited[-_IN_VIEW:], late=True), late=True)


@move("screens", 4)
async def double_tap(now):
    choices = controls(now, [one for one in cards(now) if one[1].live][-3:])
    await press(now, choices, second=now.pick("same", "place"))


@move("screens", 1)
async def send_an_old_form(now):
    if number := now.pick(*now.stage.forms):
        await send(now, number)


@move("screens", 3)
async def react(now):
    public = [(name, one) for name, one in cards(now) if not one.reader]
    helping = [name for name, one in public if any(c.act == "assist_join" for c in one.live)]
    if name := now.pick(*helping[-2:]) or now.maybe(0.2, *(name for name, _ in public[-2:])):
        await now.stage.do(React(now.anyone(), now.where, name, now.pick("🤝", "🤝", "🤝🏽", "👍")))


@move("screens", 0.5)
async def delete_a_card(now):
    if name := now.pick(*[name for name, one in cards(now) if not one.reader][-_IN_VIEW:]):
        await now.stage.do(Delete("Gil", now.where, name))


@move("screens", 1, "post_again")
async def lose_a_waiting_card(now):
    """It is deleted, or Discord never takes it. Then its player looks in the log."""
    who = now.player()
    fails = now.chance(0.5)
    if fails:
        await now.stage.do(FailPosts("Gil", now.where, None, replies=True))
    await now.type("attack", now.gm(), {"target": who, "character": now.name()})
    waiting = [one for one in controls(now, cards(now)[-3:]) if one[2].act == "defend"]
    if waiting and not fails:
        await now.stage.do(Delete("Gil", now.where, waiting[-1][0]))
    if now.chance(0.2):
        await now.play("restart")
    await now.type("log", who)
    await press_one_of(now, "post_again")


@move("screens", 1)
async def fail_posts(now):
    await now.stage.do(FailPosts("Gil", now.where, now.pick(1, 1, None), now.chance(0.5)))
    await now.play(now.pick("fight_on", "fight_on", "/opposed", "/party", "press_something"))


def commands(stage):
    everything = stage.env.bot.tree.walk_commands()
    return [one for one in everything if isinstance(one, app_commands.Command)]


@move("screens", 7)
async def suggestions(now):
    fields = [
        (one, option.display_name)
        for one in commands(now.stage)
        for option in one.parameters
        if option.autocomplete
    ]
    names = [f"/{one.qualified_name} {option}: suggestions" for one, option in fields]
    weights = [1 / (0.1 + now.stage.used[name]) + 1000 * (name == now.wanted) for name in names]
    ((command, option),) = now.random.choices(fields, weights)
    others = {one.display_name: one for one in command.parameters if one.display_name != option}
    filled = {name: now.pick(*one.choices).value for name, one in others.items() if one.choices}
    if "character" in others and now.chance(0.4):
        filled["character"] = now.pick(now.name(), *(name for name, _ in cast.NPCS.values()))
    if option == "value":
        filled["name"] = now.pick(*internals.VARIANTS)
    if option == "remove":
        filled["name"] = now.name()
    text = now.pick("", now.pick(*_BEGINNINGS))
    who = now.pick(now.anyone(), now.player(), now.gm())
    await now.stage.do(Suggest(who, now.where, command.qualified_name, option, text, filled))
    picked = now.pick(*now.stage.last.suggestions)
    if (
        picked
        and now.chance(0.4)
        and all(name in filled for name, one in others.items() if one.required)
    ):
        # Discord sends a suggestion's label in place of its value if the field is touched again.
        text = picked["name" if option == "skill" and now.chance(0.5) else "value"]
        await now.type(command.qualified_name, who, filled | {option: text})
