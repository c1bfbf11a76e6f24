"""What people at the table can see and hear, whichever message it comes in."""

NEW_MESSAGE, UPDATE = 4, 7


async def sheet(person, name=None):
    return (await person.do("char show", name)).text


async def tracker(gm):
    return (await gm.do("fight show")).text


async def working(person, card):
    """A card with all that is behind its Details."""
    more = (await person.press(card, "Details")).text if "Details" in card.buttons else ""
    return f"{card.text}\n{more}"


def row(text, name):
    return next(line for line in text.splitlines() if name in line)


def offering(game, label, channel=None):
    """The newest public card on which that button can be pressed."""
    cards = [card for card in game.public(channel) if label in card.buttons]
    assert cards, f"no public card offers {label}: {game.public(channel)}"
    return cards[-1]


def asks(card, *answers):
    """A question is private, and can be cancelled."""
    assert card.private and {*answers, "Cancel"} <= {*card.buttons}, f"not asked: {card}"
    return True


def any_dice(game, face=50):
    """Let dice fall that should not, so that a test fails on their result and not on the script."""
    game.dice.otherwise = lambda sides: min(face, sides)


async def later(game, seconds=5):
    await game.env.advance_time(seconds)


async def end_fight(gm):
    await gm.press(await gm.do("fight end"), "End the fight")


async def delete_channel(game, channel):
    await game.env.bot.get_channel(channel.id).delete()
    await game.env.settle()


class Mentions:
    """Whom the bot's requests allow to be mentioned, from now on. Only a new message notifies."""

    def __init__(self, game):
        self.game, self.start = game, len(game.env.http_requests)

    @property
    def pinged(self):
        return [user for users in self._allowed("POST", NEW_MESSAGE) for user in users]

    @property
    def in_each_edit(self):
        return [*self._allowed("PATCH", UPDATE)]

    def _allowed(self, method, callback_type):
        for request in self.game.env.http_requests[self.start :]:
            body = request.json if isinstance(request.json, dict) else {}
            if request.path.endswith("/callback"):
                body = body.get("data") if body.get("type") == callback_type else None
            elif request.method != method:
                body = None
            if body and (body.get("content") or body.get("embeds")):
                users = body["allowed_mentions"].get("users", ())
                yield [int(user) for user in users if f"<@{user}>" in (body.get("content") or "")]
