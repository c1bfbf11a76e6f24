"""What bot/chat/internals.py takes for granted about discord.py."""

import discord

from bot.chat.internals import DrawnEmbed, DrawnView, role_ids


async def test_a_members_roles_are_read_though_none_is_cached(game):
    guild = game.env.bot.get_guild(game.server.id)
    user = {"id": "7", "username": "eva", "discriminator": "0", "avatar": None}
    data = {"user": user, "roles": ["11", "12"], "flags": 0}
    member = discord.Member(data=data, guild=guild, state=game.env.bot._connection)
    assert sorted(role_ids(member)) == [11, 12]


async def test_a_drawn_view_is_sent_as_it_is_and_not_kept(game):
    rows = [{"type": 1, "components": [{"type": 2, "style": 2, "label": "Go", "custom_id": "go"}]}]
    await game.env.bot.get_partial_messageable(game.channel.id).send("Hi", view=DrawnView(rows))
    assert game.last().id_of("Go") == "go"
    assert not game.env.bot.persistent_views


async def test_a_drawn_embed_is_sent_as_it_is(game):
    embed = DrawnEmbed({"title": "Success", "description": "Anna"})
    await game.env.bot.get_partial_messageable(game.channel.id).send(embeds=[embed])
    assert game.last().text == "Success\nAnna"


async def test_a_server_that_a_new_session_does_not_list_is_dropped(game):
    bot = game.env.bot
    user = {"id": bot.user.id, "username": "bot", "discriminator": "0", "avatar": None}
    bot._connection.parsers["READY"]({"user": user, "guilds": [], "shard": [0, 1]})
    assert not bot.guilds
