"""Talents, armour, what blows leave due, conditions and the ends of rounds."""

FIGHTER = "WS 50, BS 50, S 30, T 30, Ag 30, WP 30, Dodge 40, Fortune 5"
RUNA = (
    f"{FIGHTER}, I 50, W 99, AP 3 (metal, Weakpoints), Fate 2, "
    "Weapon (Sword) SB+4 (Fast, Long), Shield 2, "
    "Talents: Riposte, Berserk Charge, Strike Mighty Blow 2, Robust, Alley Cat (stealth sl+1)"
)
WULF = (
    f"{FIGHTER}, I 40, W 60, AP 1 (leather), Ranged (Bow) 50, Ranged (Blackpowder) 50, "
    "Weapon (Axe) SB+4 (2H), Ranged (Bow) +7 (50), Talents: Champion, Sure Shot"
)
OGRE = "WS 50, S 50, T 40, I 10, WP 30, W 90, Size (Enormous), Traits: Ward 9"


async def blows(stage):
    gm, ida, jan = await stage.campaign("blows", "wfrp4e")
    await ida.enters("Runa", RUNA)
    await jan.enters("Wulf", WULF)
    await jan.do("char weapon", "Pistol", damage="+8", qualities="Blackpowder, Reload 3")
    await gm.plays("Ogre", OGRE, ("Hook", "+7"), npc=True, qualities="Slow, Entangle, Hack")
    await gm.plays("Orc", "WS 50, T 30, I 20, WP 30, W 40, Weapon +7", npc=True)
    await gm.do("fight start")
    await gm.do("fight add", "Runa, Wulf, Ogre, Orc x3")

    async def strike(attacker, person, target, defence, dice):
        await gm.do("attack", target, character=attacker)
        await person.tap(card := stage.last(gm), f"defend {defence}", dice)
        await stage.wait()
        return card

    await ida.do("attack", "Orc 1", modifiers="charge damage+2", dice=[41, 95])
    await jan.do("attack", "Orc 1", weapon="Bow", modifiers="into melee", dice=[45])
    await jan.do("attack", "Ogre", weapon="Bow", dice=[71, 9])
    await gm.tap(await jan.do("attack", "Orc 2", weapon="Pistol", dice=[91]), "due", dice=[91])
    await jan.do("reload", dice=[41])
    await jan.do("attack", "Orc 3", weapon="Pistol", dice=[92])
    await strike("Orc 1", ida, "Runa", "parry", [95, 41])
    await strike("Orc 3", jan, "Wulf", "dodge", [95, 31])
    await ida.tap(await strike("Orc 3", ida, "Runa", "parry", [11, 95, 50]), "deflect")
    await jan.tap(await strike("Orc 3", jan, "Wulf", "dodge", [11, 95, 50]), "due", dice=[45])
    await jan.tap(await strike("Orc 1", jan, "Wulf", "parry", [41, 99]), "due", dice=[30])
    await strike("Ogre", ida, "Runa", "shield", [41, 95])
    await gm.do("attack", "Orc 2", character="Ogre", modifiers="helpless", dice=[91])
    await gm.do("attack", "Wulf", character="Orc 1")
    await gm.do("fight remove", "Orc 1")
    await stage.end_round(gm)
    await ida.tap(stage.offering(gm, "struggle"), "struggle", dice=[12, 95])
    await gm.do("char adjust", "-1", character="party")
    wounded = await strike("Orc 3", ida, "Runa", "parry", [11, 95, 50])
    await jan.do("char adjust", defence="automatic")
    stage.will_tap("injury", ida, wounded, "deflect")
    stage.will_do("injury", gm, "fight undo")
    stage.will_tap("injury", ida, wounded, "due", dice=[93])
    for _ in range(8):
        stage.will_do("injury", gm, "fight undo")


async def rounds(stage):
    """Tilda burns, Udo bleeds to death, and the Hydra mends."""
    gm, ida, jan = await stage.campaign("rounds", "wfrp4e")
    await ida.enters("Tilda", f"{FIGHTER}, I 50, W 60")
    await jan.enters("Udo", "T 10, I 40, W 2")
    await gm.plays("Hydra", "T 50, I 20, W 50, Traits: Regenerate", npc=True)
    await gm.do("fight start")
    await gm.do("fight add", "Tilda, Udo, Hydra")
    await gm.do("fight set", "Hydra", wounds="12")
    await gm.do("condition", "critical wounds 1", who="Hydra")
    await ida.do("condition", "ablaze, poisoned 4, blinded 2, prone, Blessed (ws +10) 2 rounds")
    await ida.do("condition", "Lucky (climb +5) 9 rounds")
    await ida.do("test", "dodge/cool", dice=[19])
    await jan.do("condition", "bleeding, poisoned")
    await stage.end_round(gm, d10=10)
    await ida.tap(stage.offering(gm, "due"), "due", dice=[4])
    await stage.end_round(gm)
    await stage.end_round(gm, d100=5)
    await stage.end_round(gm)
    await gm.do("fight undo")
    await stage.end_round(gm)
    turn = stage.offering(gm, "stand")
    stage.will_tap("injury", ida, stage.offering(gm, "due"), "due", dice=[2])
    stage.will_tap("injury", ida, turn, "stand")
    stage.will_tap("injury", ida, turn, "struggle", dice=[3])
    for _ in range(2):
        stage.will_do("injury", gm, "fight next")
