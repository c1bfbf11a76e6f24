"""A card that is posted again, and the one that it was a copy of."""


async def post_again(person):
    log = await person.do("log")
    await person.choose(log, log.menu()["options"][0]["label"])


async def test_both_copies_show_what_was_pressed_on_one(game):
    first = await game.anna.do("opposed", "45")
    await post_again(game.gm)
    await game.anna.press(game.last(), "Cancel")
    await game.env.advance_time(5)
    assert "Oppose" not in first.buttons


async def test_those_who_reacted_to_the_first_copy_still_help(game):
    await game.rules("wfrp4e")
    await game.bert.do("assist", "40")
    first = game.last()
    await game.anna.react(first)
    await post_again(game.anna)
    second = game.last()
    await game.bert.press(second, "Roll", dice=[45])
    assert "45 vs 50" in second.text
