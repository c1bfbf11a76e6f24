"""`/char`. Its replies are private, except a change to a player's points or counters."""

from functools import partial
from typing import Literal

import discord
from discord import app_commands

from bot import sheets
from bot.chat import options, replies
from bot.chat.failures import SEND_FAILURES
from bot.chat.interactions import Interaction, Tap
from bot.chat.options import ScopeName
from bot.chat.questions import may_ask
from bot.chat.replies import Reply
from bot.chat.router import BaseCog, pressed
from bot.cogs.characters.actions import adjust, characters, saves
from bot.cogs.characters.cards import characters as cards
from bot.cogs.characters.commands import saves as saving
from bot.core import adjustments, suggest
from bot.core.cards.card import MENU_SIZE, Act, Card, Form, Press, notice
from bot.core.cards.text import escape
from bot.core.context import Context
from rules.characters.sheet import Sheet
from rules.characters.sheet_changes import removable
from rules.language.names import tidy
from rules.language.refusal import Refusal, quoted
from rules.language.text import Text, marked

_NPC = marked("Keep it as an NPC, whose numbers players cannot see")
_WHOSE = marked("Which character, if not your active one")
# How a form's id says whether `npc` was given, and as what.
_NPC_CODES: list[bool | None] = [None, False, True]
_NOW_PLAYING = {
    "server": marked("You now play **{name}** in this server."),
    "category": marked("You now play **{name}** in this category."),
    "channel": marked("You now play **{name}** in this channel."),
}

_own = options.completing(
    lambda ctx, typed, _: suggest.characters(ctx, typed, theirs_to_play=True, fighting=False)
)
_groups = options.completing(lambda ctx, typed, _: suggest.terms(ctx, typed, "weapon group"))
_reaches = options.completing(lambda ctx, typed, _: suggest.terms(ctx, typed, "reach"))


def _adjustable(ctx: Context, typed: str, _: app_commands.Namespace) -> options.Options:
    done, comma, last = typed.rpartition(",")
    names = suggest.characters(ctx, last, theirs_to_play=True)[: MENU_SIZE - 1]
    if ctx.is_gm:
        names += suggest.best(last, [adjust.PARTY])
    return [f"{done}, {name}" if comma else name for name in names]


def _choosable(ctx: Context, typed: str, _: app_commands.Namespace) -> options.Options:
    own = suggest.characters(ctx, typed, theirs_to_play=True, fighting=False)
    return [*own[: MENU_SIZE - 1], *suggest.best(typed, [characters.NOBODY])]


def _savable(ctx: Context, typed: str, _: app_commands.Namespace) -> options.Options:
    """What was typed comes first, since it may be a new character's name."""
    saved = suggest.characters(ctx, typed, theirs_to_play=True, fighting=False)
    return list(dict.fromkeys(filter(None, [typed.strip(), *saved])))[:MENU_SIZE]


def _removable(ctx: Context, typed: str, filled: app_commands.Namespace) -> options.Options:
    sheet = characters.kept(ctx, filled.name).sheet
    done, comma, last = typed.rpartition(",")
    names = suggest.best(last, removable(sheet))
    return [f"{done}, {name}" if comma else name for name in names] or [typed]


class Characters(BaseCog):
    group = app_commands.Group(name="char", description=marked("Characters and NPCs"))

    @group.command(description=marked("Save or update a character from typed or pasted stats"))
    @app_commands.describe(
        name=marked("The character's name"),
        stats=marked("WS 40, Dodge 45, W 12, Fortune 2, AP 1; leave out to paste a stat block"),
        npc=_NPC,
        remove=marked("Skills, weapons, talents, traits, spells, prayers or counters to take off"),
        rename=marked("A new name for the character"),
    )
    @app_commands.autocomplete(
        name=options.completing(_savable), remove=options.completing(_removable)
    )
    async def set(
        self,
        interaction: Interaction,
        name: str,
        stats: str | None = None,
        npc: bool | None = None,
        remove: str | None = None,
        rename: str | None = None,
    ) -> None:
        def act(ctx: Context) -> Reply | Form:
            if remove or rename:
                reading = sheets.Reading("", Sheet())
                if stats:
                    reading = sheets.read_stats(stats, ctx.languages)
                return saving.save(ctx, characters.kept(ctx, name), reading, npc, remove, rename)
            if stats:
                reading = sheets.read_stats(stats, ctx.languages)
                return saving.save_as(ctx, name, reading, npc, stats)
            saved = saves.meant(ctx, name, npc)
            if saved and npc is not None and npc != bool(saved.home):
                return saving.save(ctx, saved, sheets.Reading("", Sheet()), npc)
            # Whatever can be refused is refused before a stat block is pasted.
            target = saved or saves.blank(ctx, name)
            press = Press(Act.PASTE, index=_NPC_CODES.index(npc), word=tidy(name))
            example = Text("Dodge 45, Perception 51, or a whole stat block")
            return Form(
                target.name, press, Text("Stats"), example=example, longest=sheets.MAX_STATS
            )

        await self.dispatcher.respond(interaction, act)

    @pressed(Act.PASTE)
    def pasted(self, ctx: Context, tap: Tap) -> Reply:
        stats = tap.value or ""
        npc = _NPC_CODES[tap.press.index]
        reading = sheets.read_stats(stats, ctx.languages)
        return saving.save_as(ctx, tap.press.word, reading, npc, stats)

    @group.command(
        name="import", description=marked("Import a character from Foundry, Hammergen or Tensdie")
    )
    @app_commands.describe(file=marked("The exported JSON file"), npc=_NPC)
    async def import_(
        self, interaction: Interaction, file: discord.Attachment, npc: bool | None = None
    ) -> None:
        async def work() -> Reply:
            sheets.check_size(file.filename, file.size)
            try:
                data = await file.read()
            except SEND_FAILURES:
                raise Refusal(
                    "Discord did not hand over {file}. Try again.", file=quoted(file.filename)
                ) from None
            read = partial(sheets.read_file, file.filename, data)
            reading = await self.dispatcher.compute(interaction.user.id, read)
            return await self.dispatcher.run(
                interaction, lambda ctx: saving.save_as(ctx, reading.name, reading, npc)
            )

        await self.dispatcher.answer(interaction, work)

    @pressed(Act.CHAR_MEANT)
    def answered(self, ctx: Context, tap: Tap) -> Reply:
        return saving.answered(ctx, tap.press)

    @pressed(Act.CHAR_MAKE_NPC)
    def make_npc(self, ctx: Context, tap: Tap) -> Reply:
        return saving.make_npc(ctx, tap.press)

    @pressed(Act.CHAR_UNDO)
    def undo(self, ctx: Context, tap: Tap) -> Reply:
        return saving.undo(ctx, tap.press)

    @pressed(Act.CHAR_DROP_STALE)
    def drop_stale(self, ctx: Context, tap: Tap) -> Reply:
        return saving.drop_stale(ctx, tap.press)

    @group.command(description=marked("Give a character a weapon, or change one"))
    @app_commands.describe(
        name=marked("The weapon's name"),
        damage=marked("SB+4, or +9 without Strength Bonus"),
        group=marked("Its group, which picks the skill; Basic unless you say"),
        qualities=marked("Such as Impale, Defensive, Shield 2"),
        character=_WHOSE,
        range=marked("A ranged weapon's range in yards, such as 50 or SBx3"),
        reach=marked("A melee weapon's length, from Personal to Massive"),
    )
    @app_commands.autocomplete(group=_groups, character=_own, reach=_reaches)
    async def weapon(
        self,
        interaction: Interaction,
        name: str,
        damage: str,
        group: str | None = None,
        qualities: str | None = None,
        character: str | None = None,
        range: str | None = None,
        reach: str | None = None,
    ) -> None:
        def arm(ctx: Context) -> Reply:
            armed, group_known = characters.arm(
                ctx, name, damage, group, qualities, range, reach, character
            )
            return replies.private(cards.weapon_card(ctx.rules, armed, name, group_known))

        await self.dispatcher.respond(interaction, arm)

    @group.command(description=marked("Change a character's Wounds, Fortune, counters or defence"))
    @app_commands.describe(
        wounds=marked("A value, full, or a change such as -3 or +d10"),
        fortune=marked("A value, or a change"),
        character=marked(
            "Who, with commas between, if not your active character; a GM may say party"
        ),
        counters=marked("Such as xp +100, sin 1, fate -1, under any name"),
        defence=marked("Whether the bot rolls their defence at once, or asks"),
    )
    @app_commands.autocomplete(character=options.completing(_adjustable))
    async def adjust(
        self,
        interaction: Interaction,
        wounds: str | None = None,
        fortune: str | None = None,
        character: str | None = None,
        counters: str | None = None,
        defence: Literal["automatic", "ask"] | None = None,
    ) -> None:
        change = partial(
            _adjust,
            wounds=wounds,
            fortune=fortune,
            whose=character,
            counters=counters,
            defence=defence,
        )
        await self.dispatcher.respond(interaction, change)

    @pressed(Act.UNDO)
    def undo_change(self, ctx: Context, tap: Tap) -> Reply:
        return replies.refresh(ctx, adjustments.undo(ctx, tap.press.id), tap)

    @group.command(description=marked("Show a character"))
    @app_commands.describe(name=_WHOSE)
    @app_commands.autocomplete(name=options.nameable)
    async def show(self, interaction: Interaction, name: str | None = None) -> None:
        await self.dispatcher.respond(
            interaction,
            lambda ctx: replies.private(
                cards.sheet_card(ctx.rules, characters.shown(ctx, name), 0, ctx.language)
            ),
            writes=False,
        )

    @pressed(Act.CHAR_PAGE)
    def turn_sheet(self, ctx: Context, tap: Tap) -> Reply:
        character = characters.by_id(ctx, tap.press.id)
        return replies.update(cards.sheet_card(ctx.rules, character, tap.press.step, ctx.language))

    @group.command(name="list", description=marked("List the characters here"))
    async def list_(self, interaction: Interaction) -> None:
        await self.dispatcher.respond(
            interaction, lambda ctx: replies.private(_list(ctx, 0)), writes=False
        )

    @pressed(Act.CHAR_LIST)
    def turn_list(self, ctx: Context, tap: Tap) -> Reply:
        return replies.update(_list(ctx, tap.press.step))

    @group.command(description=marked("Choose the character that you play"))
    @app_commands.describe(
        name=marked("One of your characters, or none to leave this campaign"),
        scope=marked("Where it applies; the server, or just this campaign if you play in several"),
    )
    @app_commands.autocomplete(name=options.completing(_choosable))
    async def use(
        self, interaction: Interaction, name: str, scope: ScopeName | None = None
    ) -> None:
        def use(ctx: Context) -> Reply:
            where = scope or characters.usual_scope(ctx)
            chosen = characters.use(ctx, name, where)
            if chosen is None:
                return replies.private(notice(Text("You now play nobody in this campaign.")))
            return replies.private(notice(Text(_NOW_PLAYING[where], name=escape(chosen.name))))

        await self.dispatcher.respond(interaction, use)

    @group.command(description=marked("Download a character as a file that /char import reads"))
    @app_commands.describe(name=_WHOSE)
    @app_commands.autocomplete(name=_own)
    async def export(self, interaction: Interaction, name: str | None = None) -> None:
        def export(ctx: Context) -> Reply:
            return replies.private(cards.copies_card([characters.kept(ctx, name)]))

        await self.dispatcher.respond(interaction, export, writes=False)

    @group.command(description=marked("Delete a character, after asking"))
    @app_commands.describe(name=_WHOSE)
    @app_commands.autocomplete(name=_own)
    async def delete(self, interaction: Interaction, name: str | None = None) -> None:
        def ask(ctx: Context) -> Reply:
            doomed = characters.deletable(ctx, characters.readable(ctx, name))
            return replies.private(cards.deleting_card(doomed))

        await self.dispatcher.respond(interaction, ask, writes=False)

    @pressed(Act.CHAR_COPY)
    def copy(self, ctx: Context, tap: Tap) -> Reply:
        return replies.private(cards.copies_card([characters.by_id(ctx, tap.press.id)]))

    @pressed(Act.CHAR_DELETE)
    def really_delete(self, ctx: Context, tap: Tap) -> Reply:
        deleted = characters.delete(ctx, tap.press.id)
        return replies.update(notice(Text("Deleted **{name}**.", name=escape(deleted.name))))


def _list(ctx: Context, page: int) -> Card:
    return cards.list_card(characters.roster(ctx), characters.is_playing(ctx), page, ctx.language)


@may_ask("char adjust")
def _adjust(
    ctx: Context,
    wounds: str | None,
    fortune: str | None,
    whose: str | None,
    counters: str | None,
    defence: str | None,
) -> Reply:
    automatic = None if defence is None else defence == "automatic"
    wanted = adjust.Wanted(wounds, fortune, counters, automatic)
    return replies.show(ctx, adjust.adjust(ctx, wanted, whose))
