from bot.demo import set_table
from tests.game import Person


async def test_what_the_first_message_says_to_try_works(game):
    channel, people = await set_table(game.env)
    gm, anna, bert, _ = (Person(game, actor, channel) for actor in people)
    assert "/test" in channel.last_message.content
    assert "vs 62" in (await anna.do("test", "dodge adv", dice=[12])).text
    await anna.do("assist", "climb")
    await bert.react(card := game.last(channel))
    assert "Otto · 42" in card.text
    await gm.do("fight start")
    assert "Liesl's turn" in (await gm.do("fight add", "party, Raider x3")).text
