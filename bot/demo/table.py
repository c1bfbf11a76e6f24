"""The server that the demo opens on, which holds all that the README's examples need."""

import discord
import simcord

# Each player's character and stats, then their weapon, its damage, group and qualities.
_PARTY = {
    "Anna": (
        "Magda", "WS 44, BS 30, S 38, T 36, I 48, Ag 37, Melee (Basic) 54, Dodge 42, Climb 45",
        "Sword", "SB+4", "Basic", "",
    ),
    "Bert": (
        "Otto", "WS 40, BS 28, S 42, T 44, I 29, Ag 30, Melee (Polearm) 48, Cool 40",
        "Halberd", "SB+4", "Polearm", "",
    ),
    "Cora": (
        "Liesl", "WS 29, BS 46, S 30, T 31, I 47, Ag 45, Ranged (Crossbow) 56, Dodge 55",
        "Crossbow", "+9", "Crossbow", "Reload 1",
    ),
}  # fmt: skip
_EVERYONE = "Dex 30, Int 32, WP 33, Fel 34, W 13, Fortune 2, AP 1"
_GOBLIN = "WS 32, S 31, T 28, I 24, Ag 33, Dodge 36, W 9, AP 0, Weapon +6"

_WELCOME = """\
**Welcome to Tensdie,** the real bot in a simulated Discord. You are Anna, and your Magda is in a \
fight. Type a line and press Enter:
- `/test 45` or `/test dodge adv`
- `/attack Goblin 2`
- `/opposed 55 vs: Guard 38`
- `/assist Climb 45`, then tap 🤝 as Bert
- `/extended start goal: 10`
- `/odds 69 vs: 54`, or `/help` for more

"Viewing as" makes you Bert, Cora or the GM, who plays the goblins and can end the fight. Nothing \
is kept when you stop."""


async def set_table(env: simcord.Env) -> tuple[simcord.ChannelHandle, list[simcord.MemberActor]]:
    """Three players and then their GM, in a fight, all made with the bot's own commands."""
    env.backend.bot_user.name = "Tensdie"
    server = env.create_guild("Tensdie demo")
    table = server.create_text_channel("table")
    backstage = server.create_text_channel("set-up")
    admins = server.create_role("Admin", permissions=discord.Permissions(manage_guild=True))
    gm = server.add_member(env.create_user("GM"), roles=[admins])
    await gm.slash(backstage, "gm add", who=gm)
    await gm.slash(backstage, "char set", name="Goblin", stats=_GOBLIN, npc=True)
    players = []
    for player, (name, stats, weapon, damage, group, qualities) in _PARTY.items():
        member = server.add_member(env.create_user(player))
        players.append(member)
        await member.slash(backstage, "char set", name=name, stats=f"{stats}, {_EVERYONE}")
        await member.slash(
            backstage, "char weapon", name=weapon, damage=damage, group=group, qualities=qualities
        )
    await gm.slash(table, "fight start")
    await gm.slash(table, "fight add", who="party, Goblin x3")
    await gm.send(table, _WELCOME)
    return table, [*players, gm]
