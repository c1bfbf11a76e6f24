"""A campaign's party: who is in it, and what a GM does for all of them."""

from collections.abc import Collection

from msgspec.structs import replace

from bot.core import lookup
from bot.core.context import Context, is_campaign
from bot.records.server import Character, Listing, Player, Scope
from rules.language.names import fold
from rules.language.refusal import Refusal
from rules.language.vocabulary import meaning

MAX_PARTY = 40


def members(ctx: Context, most: int | None = None) -> list[Character]:
    """The active characters that were made, chosen or played in this channel's campaign."""
    return _loaded(ctx, _listed(ctx, ctx.place.scopes.values())[:most])


def is_party_word(ctx: Context, name: str) -> bool:
    """Whether this is the word `party`, in any language that may be typed here."""
    return meaning(name, ctx.languages, "side") == "party"


def is_meant(ctx: Context, name: str) -> bool:
    """Whether a name in a list stands for the party, and for no character."""
    return is_party_word(ctx, name) and not lookup.names(ctx)(fold(name))


def _listed(ctx: Context, scopes: Collection[int]) -> list[Listing]:
    """The members, going by the picks that were made for these scopes."""
    everyone = {listing.id: listing for listing in ctx.db.listings()}
    campaign = set(ctx.campaign_inward)
    seen = {
        id
        for id, listing in everyone.items()
        if not listing.home and campaign.intersection(listing.seen_in)
    }
    players = ctx.db.all(Player).among(sorted({everyone[id].owner_id for id in seen}))
    picks = (lookup.picked(player, scopes, everyone) for player in players.values())
    return [everyone[id] for id in picks if id in seen]


def _loaded(ctx: Context, party: list[Listing]) -> list[Character]:
    return list(ctx.db.all(Character).among(listing.id for listing in party).values())


def seen_here(ctx: Context, character: Character) -> Character:
    return replace(character, seen_in=character.seen_in.union(ctx.campaign_inward))


def adopt(ctx: Context, character: Character) -> None:
    """Make a new character active, without displacing one that is played in another campaign."""
    picks = ctx.player.active
    # A pick of 0 means that the player left the party there.
    left = [id for id in ctx.place.scopes.values() if picks.get(id) == 0]
    scope_id = left[-1] if left else ctx.place.server_id
    ctx.db.put(replace(ctx.player, active=picks | {scope_id: character.id}))


def keep_together(ctx: Context, members: list[Listing]) -> None:
    """Bring the party that a channel had into the campaign that it has just become part of."""
    for character in _loaded(ctx, members):
        ctx.db.put(seen_here(ctx, character))


def listed_here(ctx: Context) -> list[Listing]:
    return _at_this_table(ctx)[:MAX_PARTY]


def leave(ctx: Context) -> None:
    """Play no character in this campaign. Any other that relied on a pick made here keeps it."""
    picks = dict(ctx.player.active)
    dropped = [picks.pop(id) for id in ctx.campaign_inward if id in picks]
    character = ctx.db.all(Character).get(dropped[0]) if dropped else None
    if character:
        for id in character.seen_in.difference(ctx.place.scopes.values()):
            if is_campaign(ctx.db.get(Scope, id)):
                picks.setdefault(id, character.id)
    ctx.db.put(replace(ctx.player, active=picks | {ctx.campaign: 0}))


def called(ctx: Context) -> list[Character]:
    """Those whom a test for the party is for."""
    party = _at_this_table(ctx)
    if len(party) > MAX_PARTY:
        raise Refusal(
            "{n} characters are active here, and a party can have {most}. Have this table's "
            "players pick theirs with `/char use` and the scope `channel`.",
            n=len(party),
            most=MAX_PARTY,
        )
    return _loaded(ctx, party)


def nearest(ctx: Context) -> list[Character]:
    """As many of the party as a card can list, beginning with the actor's own."""
    party = sorted(_at_this_table(ctx), key=lambda listing: listing.owner_id != ctx.actor.id)
    return _loaded(ctx, party[:MAX_PARTY])


def _at_this_table(ctx: Context) -> list[Listing]:
    """The party or, if that is too big, those who picked a character below server level."""
    scopes = list(ctx.place.scopes.values())
    party = _listed(ctx, scopes)
    if len(party) <= MAX_PARTY:
        return party
    return _listed(ctx, scopes[1:]) or party
