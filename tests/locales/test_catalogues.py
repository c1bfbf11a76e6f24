"""The catalogues are whole and sound, and the checks that say so catch what they should."""

import pytest
from babel.messages import Message

from bot.core.cards.text import term
from bot.locales import catalogue, source_of
from rules.language.text import Number, Plural, Term, Text, percent, say
from rules.notation.explanation import without_explanation
from tests.locales import check
from tests.locales.clients import give_locales
from tests.locales.extract import POT, TRANSLATED, read
from tests.locales.source import Module, modules, refusals

each_language = pytest.mark.parametrize("code", TRANSLATED)


def test_every_template_can_be_extracted_and_filled_in():
    assert [fault for one in modules() for fault in one.faults(refusals())] == []


@pytest.mark.parametrize("path", [POT, *map(source_of, TRANSLATED)], ids=["pot", *TRANSLATED])
def test_make_messages_has_been_run(path):
    assert list(check.stale(read(path))) == []


@each_language
def test_everything_is_translated(code):
    left = list(check.missing(read(source_of(code))))
    assert not len(left), f"`python -m tests.locales.check {code}` lists them"


@each_language
def test_no_translation_is_wrong(code):
    assert list(check.wrong(read(source_of(code)))) == []


@pytest.mark.parametrize(
    "code",
    [
        'Text(f"{name} is here")',
        'Text("Round " + word)',
        "Text(escape(typed))",
        'Refusal("No {x}".format(x=typed))',
        "Refusal(quoted(typed))",
        'Plural(one, "{n} rolls", 2)',
        "marked(name)",
        'Text("{name} is here", who=name)',
    ],
)
def test_a_template_that_is_built_or_unfilled_is_caught(code):
    assert len(list(Module("a.py", code).faults({"Refusal"}))) == 1


def test_contexts_notes_scopes_and_limits_are_extracted():
    code = """
SIZES = [marked("Average", "size")]
# Translators: a verb,
# not a noun.
Button(Text("Roll"), press)
Stale("Late: {why}", why=Plural("{n} day", "{n} days", 2))
Scoped("This {scope}", scope)
"""
    size, roll, late, days, *scoped = Module("a.py", code).templates({"Stale"})
    assert (size.message, size.context) == ("Average", "size")
    assert (roll.note, roll.uses) == ("a verb, not a noun.", (("A button", 80),))
    assert (late.message, days.plural) == ("Late: {why}", "{n} days")
    assert [one.message for one in scoped] == ["This server", "This category", "This channel"]


ROLLS = ("{n} roll", "{n} rolls")


@pytest.mark.parametrize(
    ("english", "polish", "fault"),
    [
        ("{name} wins", "Wygrywa {name}", ""),
        ("{name} wins", "Wygrywa {imię}", "placeholders"),
        ("{name} wins", "Wygrywa {name", "brace"),
        ("{name} wins", "Wygrywa {name!r}", "more than its name"),
        ("Type `/test dodge`.", "Wpisz `/test unik`.", ""),
        ("Type `/test 45`.", "Wpisz `/test 45.", "markup"),
        ("Use `/char set`.", "Użyj `/char ustaw`.", "/char set"),
        ("Use `/attack target: Bo`.", "Użyj `/attack cel: Bo`.", "target:"),
        ("Set `hand-dice: off`.", "Ustaw `hand-dice: nie`.", "hand-dice"),
        ("Deleted **{name}**.", "Usunięto {name}.", "markup"),
        (" Did you mean {word}?", "Czy chodzi o {word}?", "spaces"),
        (ROLLS, ("jeden rzut", "{n} rzuty", "{n} rzutów"), ""),
        (ROLLS, ("{n} rzut", "{n} rzuty"), "2 forms"),
        (ROLLS, ("{n} rzut", "{n} rzuty", "wiele rzutów"), "placeholders"),
        ("{number}%", "%{number}", "must match"),
        ("Change one rule", "x" * 101, "Discord takes 100"),
        ("Again", "x" * 81, "Discord takes 80"),
        ("Your target or skill", "x" * 46, "Discord takes 45"),
        ("Change another scope", "x" * 151, "Discord takes 150"),
    ],
)
def test_what_is_wrong_with_a_translation(english, polish, fault):
    found = " ".join(check.faults(Message(english, polish), plurals=3))
    assert fault in found if fault else not found


@pytest.mark.parametrize(
    ("code", "chance", "large", "level"),
    [
        ("en", "45.50%", "10,000", "−1.25"),
        ("pl", "45,50%", "10 000", "−1,25"),
        ("de", "45,50 %", "10.000", "−1,25"),
        ("fr", "45,50 %", "10 000", "−1,25"),
    ],
)
def test_numbers(code, chance, large, level):
    numbers = percent(0.455), Number(10_000), Number(-1.25, 2, signed=True)
    said = [" ".join(say(one, catalogue(code)).split()) for one in numbers]
    assert said == [chance, large, level]


def test_polish_has_three_plural_forms():
    said = [Plural(*ROLLS, n).say(catalogue("pl")) for n in (1, 2, 5, 12, 22)]
    assert said == ["1 rzut", "2 rzuty", "5 rzutów", "12 rzutów", "22 rzuty"]


def test_a_name_from_outside_its_context_stays_as_it_is():
    polish = catalogue("pl")
    assert Term("server", "choice").say(polish) == "serwer"
    assert [Term(name, "choice").say(polish) for name in ("Again", "{x}")] == ["Again", "{x}"]
    assert Text("").say(polish) == ""


def test_a_home_made_name_is_never_taken_for_a_message():
    polish = catalogue("pl")
    assert say(term("Bleeding"), polish) == "Krwawienie"
    assert Text("Again").say(polish) != "Again"
    assert [say(term(name), polish) for name in ("Again", "{n} roll")] == ["Again", "{n} roll"]


@each_language
async def test_a_suggestion_can_be_sent_back_as_it_is_shown(game, code, monkeypatch):
    give_locales(monkeypatch)[game.anna.id] = code
    label = (await game.anna.hints("test", "skill", "45"))["45"]
    assert "45,00" in label and without_explanation(label) == "45"


async def test_commands_are_registered_with_descriptions_in_each_language(game):
    tree = game.env.bot.tree
    sent = {
        one.name: await one.get_translated_payload(tree, tree.translator)
        for one in tree.get_commands()
    }
    variant = next(one for one in sent["rules"]["options"] if one["name"] == "variant")
    assert variant["description_localizations"].keys() == set(TRANSLATED)
    assert variant["options"][-1]["choices"][0]["name_localizations"]["pl"] == "serwer"

    def size(part):
        """Discord counts each field's longest version."""
        assert "value" in part or not part.get("name_localizations")
        texts = (
            [part.get(field, ""), *part.get(f"{field}_localizations", {}).values()]
            for field in ("name", "description")
        )
        own = sum(max(map(len, versions)) for versions in texts) + len(str(part.get("value", "")))
        return own + sum(map(size, [*part.get("options", ()), *part.get("choices", ())]))

    assert {name for name, command in sent.items() if size(command) > 8000} == set()
