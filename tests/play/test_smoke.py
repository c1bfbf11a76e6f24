async def test_smoke(game):
    g, a, b = game.gm, game.anna, game.bert
    game.dice.free = True

    def p(x):
        print("-----", getattr(x, "private", ""), x.text, getattr(x, "buttons", ""), sep="\n")
        return x

    c = p(await a.do("test", "Dodge 45 adv # hi", dice=[88]))
    p(await a.press(c, "Fortune reroll", dice=[33, 55, 27]))
    p(await a.do("test", "45/38 x2"))
    p(await a.do("opposed", "45", vs="Guard 38, 20"))
    p(await a.do("assist", "Climb 45", others="30"))
    c = game.last()
    await b.react(c)
    p(c)
    p(await a.press(c, "Roll"))
    c = p(await a.do("extended start", 10, skill="45"))
    p(await b.press(c, "Roll"))
    p(c)
    c = p(await g.do("rules show"))
    p(await g.choose(c, "High", "preset"))
    p(game.last())
    await a.plays("Magda", "WS 44, S 38, T 36, I 41, Ag 37, W 12, Fortune 2", ("Sword", "SB+4"))
    await g.plays("Goblin", "WS 30, S 30, T 30, I 20, Ag 35, W 9, Weapon +7", npc=True)
    p(await g.do("fight start"))
    t = game.last()
    c = p(await g.do("fight add", "party, Goblin x3"))
    c = p(await a.choose(c, "Goblin 1", dice=[41, 90]))
    p(await a.press(c, "Next"))
    c = p(await g.do("attack", "Magda x2"))
    p(await a.press(c, "Parry"))
    p(t)
    p(await g.do("log"))
    p(await g.do("odds", "69", vs="54", compare=True))
    p(await a.do("roll", "4d6k3 x3 # stats"))
    print(
        await a.hints("test", "skill", ""),
        await a.hints("test", "skill", "do"),
        await a.hints("test", "skill", "45 h"),
    )
    p(await a.do("data export"))
    print(game.pings())
    await game.restart()
    p(await g.do("party", "dodge"))
    p(await a.do("char show"))
