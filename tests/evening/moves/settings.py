"""Rules, GMs and restarts."""

from tests.evening import cast, internals
from tests.evening.actions import Mention, Restart
from tests.evening.moves.moment import command, move


def admin(now):
    return now.pick("Gil", "Gil", now.gm())


def scope(now):
    return now.maybe(0.6, "channel", "channel", "category")


@command("rules set", "settings", 1)
def choose_preset(now):
    return admin(now), {"ruleset": now.pick(*internals.PRESETS), "scope": scope(now)}


@command("rules variant", "settings", 1.5)
def vary(now):
    name = now.pick(*internals.VARIANTS)
    value = now.pick(*internals.VARIANTS[name])
    if now.chance(0.4):
        name, value = now.pick(
            ("reloading", "on"), ("npc-numbers", "shown"), ("npc-numbers", "hidden")
        )
    return admin(now), {"name": name, "value": value, "scope": scope(now)}


@command("rules reset", "settings", 0.3)
def reset(now):
    return admin(now), {"scope": scope(now)}


@command(
    "rules show", "settings", 0.7, "rules_topic", "rules_preset", "rules_variant", "rules_scope"
)
def show(now):
    return admin(now), {}


@command("help", "settings", 0.4, "help_topic")
def ask_for_help(now):
    (topic,) = now.stage.env.bot.tree.get_command("help").parameters
    return now.anyone(), {"topic": now.maybe(0.8, *(one.value for one in topic.choices))}


@command("gm add", "settings", 0.6)
def name_a_gm(now):
    who = now.pick("Hugo", "Hugo", "Deputies", "Deputies", *cast.GMS)
    return admin(now), {"who": Mention(who), "scope": scope(now)}


@move("settings", 0.3, "gm_add")
async def make_everyone_a_gm(now):
    """It does not last, or nothing would be secret for the rest of the evening."""
    options = {"who": Mention("everyone"), "scope": scope(now)}
    await now.type("gm add", "Gil", options)
    await now.play("press_something")
    await now.type("gm remove", "Gil", options)


@command("gm remove", "settings", 0.8)
def dismiss_a_gm(now):
    stage = now.stage
    named = [
        {"who": Mention(name), "scope": where}
        for where, id in zip(
            ("server", "category", "channel"), stage.scopes(now.channel_id), strict=True
        )
        if (stored := now.stored.scopes.get(id))
        for name, one in stage.mentionable.items()
        if name not in cast.GMS and one.id in stored.gm_users | stored.gm_roles
    ]
    return admin(now), now.pick(*named) or {"who": Mention("Hugo")}


@move("settings", 0.6)
async def restart(now):
    """Someone asks the same thing before and after."""
    who, name = now.gm(), now.pick("fight show", "log", "char list", "char show")
    await now.type(name, who)
    await now.stage.do(Restart("Gil", now.where))
    await now.type(name, who)
