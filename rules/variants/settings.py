"""The values of each variant and table setting, with their help text."""

from rules.language.languages import AUTO, LANGUAGES
from rules.language.text import Text


class Variant(dict[str, Text]):
    """A variant's values with what each does, and the topic under which it is listed."""

    def __init__(self, topic: str, meanings: dict[str, Text]) -> None:
        super().__init__(meanings)
        self.topic = topic


# A topic is one page of `/rules show`. Split one that outgrows a menu or a phone's screen.
TOPICS = {
    "rolls": Text("Reading a roll"),
    "modifiers": Text("Difficulty and Advantage"),
    "together": Text("Opposed, assisted and extended tests"),
    "fights": Text("Fights"),
    "weapons": Text("Weapons and injury"),
    "magic": Text("Magic"),
    "table": Text("Table settings"),
}

VARIANTS = {
    "wording": Variant(
        "rolls",
        {
            "successes": Text("Results count Successes and Fails."),
            "sl": Text("Results count signed Success Levels."),
        },
    ),
    "success-levels": Variant(
        "rolls",
        {
            "tens-die": Text("A success scores its tens die."),
            "difference": Text("A success scores the target's tens less the roll's."),
        },
    ),
    "automatic": Variant(
        "rolls",
        {
            "failure-only": Text("96–00 always fails."),
            "both": Text("96–00 always fails, and 01–05 always succeeds."),
            "marginal": Text("01–05 is at least +0, and 96–00 at best −0."),
        },
    ),
    "criticals": Variant(
        "rolls",
        {
            "doubles": Text("A success on a double is a Critical."),
            "01-03": Text("A success on 01–03 is a Critical."),
        },
    ),
    "exploding-criticals": Variant(
        "rolls",
        {
            "on": Text("A Critical adds another die's tens, and again on a double."),
            "off": Text("A Critical adds no dice."),
        },
    ),
    "over-100": Variant(
        "rolls",
        {
            "on": Text("A success gains 1 for each full 10 of target above 100."),
            "off": Text("A target above 100 earns nothing extra."),
        },
    ),
    "difficulty": Variant(
        "modifiers",
        {
            "reverse-or-need": Text("Easy reverses a failure; Hard needs a count. No modifiers."),
            "ladder": Text("Modifiers apply, from Very Easy +60 to Very Hard −30."),
            "levels": Text("Modifiers are levels, from Very Easy +6 to Very Hard −3. +20 is +2."),
        },
    ),
    "advantage": Variant(
        "modifiers",
        {
            "flat": Text("Advantage is +20 and never stacks."),
            "points": Text("Each point of Advantage is +10."),
            "group": Text("Each side keeps a pool, and `adv 2` spends from it."),
            "reverse": Text(
                "Advantage keeps the lower of a roll and its reverse; Disadvantage the higher."
            ),
        },
    ),
    "opposed": Variant(
        "together",
        {
            "levels": Text("The higher level wins a contest, by the difference."),
            "high-roll": Text(
                "The highest success wins, by its tens die; else the lowest failure."
            ),
        },
    ),
    "opposed-ties": Variant(
        "together",
        {
            "draw": Text("A tied contest is a draw."),
            "higher-skill": Text("The higher skill wins a tied contest."),
            "starter": Text("Whoever began a tied contest wins it."),
        },
    ),
    "assistance": Variant(
        "together",
        {
            "everyone-rolls": Text("All roll: the best leads, and each other success adds 1."),
            "plus-ten": Text("The starter rolls, at +10 for each helper."),
            "advantage": Text("The best skill rolls, with Advantage."),
        },
    ),
    "extended-fails": Variant(
        "together",
        {
            "subtract": Text("Failures set an extended test back."),
            "ignore": Text("Failures cost an extended test nothing."),
        },
    ),
    "extended-zero": Variant(
        "together",
        {
            "on": Text("In an extended test +0 counts 1, and −0 counts −1."),
            "off": Text("In an extended test +0 and −0 count nothing."),
        },
    ),
    "polearm-reach": Variant(
        "weapons",
        {
            "on": Text("A Polearm, but not a Quarterstaff, reaches one square."),
            "off": Text("Melee weapons need base contact."),
        },
    ),
    "reloading": Variant(
        "fights",
        {
            "on": Text("Reloading beside an opponent lets them attack at once."),
            "off": Text("Reloading gives opponents no opening."),
        },
    ),
    "melee-damage": Variant(
        "weapons",
        {
            "attacker": Text("Only the attacker deals damage."),
            "winner": Text("A parry that wins strikes back."),
        },
    ),
    "initiative": Variant(
        "fights",
        {
            "fixed": Text("Turns go by Initiative, with no roll."),
            "test": Text("Turns go by the level of an Initiative test."),
            "d10": Text("Turns go by a d10 plus Initiative."),
            "bonuses": Text("Turns go by a d10 plus the Initiative and Agility Bonuses."),
            "rolled": Text("Order is by d10 plus Initiative Bonus, rolled once."),
        },
    ),
    "outnumbering": Variant(
        "fights",
        {
            "counted": Text(
                "Outnumbering is counted from this round's and the last one's melee blows."
            ),
            "typed": Text("Outnumbering applies only where `2:1` or `3:1` is typed."),
        },
    ),
    "condition-penalties": Variant(
        "fights",
        {
            "worst": Text("Of different conditions' penalties, only the worst counts."),
            "sum": Text("Different conditions' penalties add up."),
        },
    ),
    "weapon-length": Variant(
        "weapons",
        {
            "off": Text("A weapon's length changes no roll."),
            "on": Text("A melee attack is harder against a longer weapon."),
        },
    ),
    "shields": Variant(
        "weapons",
        {
            "used": Text("A shield is armour only when the defence is made with it."),
            "held": Text("A shield that is held is armour in any opposed defence."),
        },
    ),
    "critical-wounds": Variant(
        "weapons",
        {
            "core": Text(
                "A Critical Wound is rolled at −20 if the excess is under Toughness Bonus."
            ),
            "per-wound": Text("A Critical Wound is rolled at +10 for each Wound past 0."),
        },
    ),
    "casting": Variant(
        "magic",
        {
            "core": Text("Channelling must reach a spell's whole Casting Number."),
            "winds-of-magic": Text("Each channelled level lowers the Casting Number by 1."),
            "fifth": Text("Channelled levels add to the next casting, and failures cost none."),
        },
    ),
    "level-bonuses": Variant(
        "modifiers",
        {
            "level-only": Text("A bonus to the level never changes the verdict."),
            "verdict": Text("The level decides: above 0 succeeds, and at 0 the die does."),
        },
    ),
    "astounding-doubles": Variant(
        "rolls",
        {
            "off": Text("A Critical or a Fumble keeps its level."),
            "on": Text("Outside combat and magic, a Critical is at least +5 and a Fumble −5."),
        },
    ),
    "outcome-names": Variant(
        "rolls",
        {
            "fourth": Text("0–1 is Marginal, 4–5 Impressive, and 6 or more Astounding."),
            "fifth": Text("0 is Marginal, 3–4 Impressive, and 5 or more Astounding."),
        },
    ),
    "fortune": Variant(
        "modifiers",
        {
            "plus-one": Text("Fortune rerolls a failure once, or adds a level."),
            "advantage": Text(
                "Fortune rerolls any test, buys Advantage beforehand, or ends a condition."
            ),
        },
    ),
    "momentum": Variant(
        "fights",
        {
            "off": Text("Fights have no Momentum."),
            "on": Text("Winning in melee gives Momentum, which is Advantage to attack and parry."),
        },
    ),
    "combat": Variant(
        "fights",
        {
            "fourth": Text("Modifiers, qualities, conditions and injury are the fourth edition's."),
            "fifth": Text("Modifiers, qualities, conditions and injury are the fifth edition's."),
        },
    ),
    "damaging": Variant(
        "weapons",
        {
            "margin": Text("Damaging's units die replaces a lower margin."),
            "own-level": Text(
                "Damaging's units die replaces the striker's own level, if that is lower."
            ),
        },
    ),
    "condition-removal": Variant(
        "fights",
        {
            "one-plus-level": Text("A passed test ends 1 of a condition, and 1 for each level."),
            "level": Text("A passed test ends 1 of a condition for each level, and at least 1."),
        },
    ),
}

# These belong to no preset. Each is a field of `Scope`, and its first value is the default.
TABLE_SETTINGS = {
    "hand-dice": Variant(
        "table",
        {
            "gm": Text("Only a GM may type dice rolled at the table."),
            "everyone": Text("Anyone may type dice rolled at the table."),
            "off": Text("The bot rolls every die."),
        },
    ),
    "npc-numbers": Variant(
        "table",
        {
            "hidden": Text("Public cards give away no NPC's numbers. Details shows them to a GM."),
            "shown": Text("NPCs' numbers are as public as those of players' characters."),
        },
    ),
    "language": Variant(
        "table",
        {
            AUTO: Text("Cards are in the server's language, and private replies in the reader's."),
            **{
                # Translators: {name} is a language's own name for itself, such as Polski.
                code: Text("Cards and private replies are in one language: {name}.", name=name)
                for code, name in LANGUAGES.items()
            },
        },
    ),
}
SETTINGS = VARIANTS | TABLE_SETTINGS
