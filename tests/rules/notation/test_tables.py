"""Reading a group's own tables, however they were saved, and finding a row."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.language.refusal import Refusal
from rules.notation.tables.dice import die_on_cards
from rules.notation.tables.keys import key_of
from rules.notation.tables.reading import read_file, read_text
from rules.notation.tables.table import ENDLESS, MAX_ROWS, Row, Table
from rules.notation.tables.words import plain

ROWS = [(1, 10, "Gash"), (11, 95, "Torn ear"), (96, 100, "Dead")]


def rows(text):
    return [(row.low, row.high, row.text) for row in read_text(text).table.rows]


def foundry(results, **rest):
    return json.dumps({"name": "Cuts", "formula": "1d100", "results": results} | rest)


def shaped(row):
    return [row(text) | {"range": [low, high]} for low, high, text in ROWS]


@pytest.mark.parametrize(
    "text",
    [
        "01-10 Gash\n11-95 Torn ear\n96-00 Dead",
        "Cuts of 2512\r\n\r\nd100 Result\r\n01–10\xa0Gash\r\n11 — 95  Torn ear \r\n96−100 Dead\r\n",
        "1 to 10: Gash\r11 to 95: Torn ear\r96 to 100: Dead",
        "01-10 - Gash\n11-95 – Torn ear\n96-00. Dead",
        "- **01-10** Gash\n- **11-95:** Torn ear\n• [96-00] Dead",
        "```\n01-10\nGash\n11-95\nTorn ear\n96-00\nDead\n```",
        "100 Cuts\n01--10 Gash\n11-95 Torn ear\n96-00 Dead",
        "96-00 Dead\n01-10 Gash\n11-95 Torn ear",
        "01-10,Gash\n11-95,Torn ear\n96-00,Dead",
        "01-10, Gash\n11-95 Torn ear\n96-00, Dead",
        'sep=;\nCuts;;\n;;\n"Roll";"Result";\n"01-10";"Gash";\n11-95;"Torn\near";\n96-00;Dead;\n;;',
        "\tRoll\tResult\n\t01-10\tGash\n\t11-95\tTorn ear\n\tRoll\tResult\n\t96-00\tDead",
        'Result,Roll\nGash,="01-10"\nTorn ear,\'11-95\nDead,96-00',
        ",Roll,Result\n0,01-10,Gash\n1,11-95,Torn ear\n2,96-00,Dead",
        "min,max,text\n1,10,Gash\n11,95,Torn ear\n96,100,Dead",
        "1.0,10.0,Gash\n11.0,95.0,Torn ear\n96.0,100.0,Dead",
        "1,10,Gash\n11,95,Torn ear\n96,00,Dead",
        "Roll,Result,Roll,Result\n01-10,Gash,96-00,Dead\n11-95,Torn ear,,",
        "# Cuts\n| d100 | Text |\n|:--|--:|\n| 01-10 | Gash |\n| 11-95 | Torn ear |\n|96-00|Dead|",
        "01-10 Gash 11-95 Torn ear 96-00 Dead",
        "01-10 Gash; 11-95 Torn ear; 96-00 Dead",
        "01-10 Gash\\n11-95 Torn ear\\n96-00 Dead",
        "Roll,Result 01-10,Gash 11-95,Torn ear 96-00,Dead",
        "| d100 | Result | |---|---| | 01-10 | Gash | | 11-95 | Torn ear | | 96-00 | Dead |",
        json.dumps({"die": "1d100", "rows": shaped(lambda text: {"description": text})}),
        foundry(shaped(lambda text: {"type": 0, "text": f"<p>{text}</p>", "weight": 9})),
        "```json\n" + foundry(shaped(lambda text: {"text": text})) + "\n```",
        foundry(shaped(lambda text: {"type": "pack", "text": text, "documentId": "x"})),
        foundry(shaped(lambda text: {"name": text, "description": "<p></p>"}), formula=""),
        foundry(shaped(lambda text: {"name": "", "description": f"@UUID[Item.x]{{{text}}}"})),
    ],
)
def test_every_way_of_saving_a_table_reads_the_same(text):
    table, notes = read_file("cuts", text.encode("utf-8-sig"))
    assert table == Table("1d100", tuple(Row(*row) for row in ROWS))
    assert not notes.unread


@pytest.mark.parametrize(
    ("written", "span"),
    [
        ("00", (100, 100)),
        ("7", (7, 7)),
        ("91+", (91, ENDLESS)),
        ("91 or more", (91, ENDLESS)),
        (">90", (91, ENDLESS)),
        ("5 or less", (-ENDLESS, 5)),
        ("<5", (-ENDLESS, 4)),
        ("9-0", (9, 10)),
        ("991-000", (991, 1000)),
        ("501-1,000", (501, 1000)),
        ("-10--1", (-10, -1)),
        ("101-125", (101, 125)),
    ],
)
def test_ranges(written, span):
    assert (
        rows(f"Title\n{written} Rats") == rows(f"Roll;Result\n{written};Rats") == [(*span, "Rats")]
    )


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("01-10 Cut, deep, 2\n11-20 Ow; 3", ["Cut, deep, 2", "Ow; 3"]),
        ("Roll,Result\n01-10,Cut, deep\n11-20,Ow", ["Cut, deep", "Ow"]),
        (
            '1,"Say ""no"", then run"\n2,"Help!" he cries\n3,Ow',
            ['Say "no", then run', '"Help!" he cries', "Ow"],
        ),
        (
            "Roll,Name,Wounds,Effect\n1,Cut,2,It bleeds\n2,Ow,,",
            ["Cut · Wounds: 2 · It bleeds", "Ow"],
        ),
        ("1 - Rats\n2 - 5 wolves\n3 - 1d10 bats", ["Rats", "5 wolves", "1d10 bats"]),
        ("1-5 2 wolves\n6-10 -10 to hit", ["2 wolves", "-10 to hit"]),
        ("01-10 Lose 11 teeth and 1-2 toes 11-00 Gain 2", ["Lose 11 teeth and 1-2 toes", "Gain 2"]),
        ("01-10 Find 20-30 crowns 11-00 Nothing", ["Find 20-30 crowns", "Nothing"]),
        ("1. Lose 2 Wounds 2. Fall 3 yards 3. Ow", ["Lose 2 Wounds", "Fall 3 yards", "Ow"]),
        ("1-3 Rain 4-6 Snow for 7 days or 8-9 weeks", ["Rain", "Snow for 7 days or 8-9 weeks"]),
        ("Effect,Name,d4\nIt bleeds,Cut,1", ["Cut · It bleeds"]),
        ("1 Rats 2 Bats 3 Cats", ["Rats", "Bats", "Cats"]),
        ("01-10 Rats 21-30 Bats 25-99 Cats 00 Gnats", ["Rats", "Bats", "Cats", "Gnats"]),
        (
            "01-30 You stumble and lose\n2 Wounds.\n31-00 Ow",
            ["You stumble and lose 2 Wounds.", "Ow"],
        ),
        (
            "01-10 The blade opens your forearm, and you take\n2 Wounds.\n11-00 Ow",
            ["The blade opens your forearm, and you take 2 Wounds.", "Ow"],
        ),
        (
            foundry([{"name": "Cut", "description": "It bleeds.", "range": [1, 9]}]),
            ["Cut: It bleeds."],
        ),
    ],
)
def test_a_rows_text_is_whole(text, expected):
    assert [row[2] for row in rows(text)] == expected


@pytest.mark.parametrize(
    ("text", "die"),
    [
        ("Weather (2d10)\n2-10 Rain\n11-19 Sun", "2d10"),
        ("k20;Wynik\n1-5;Deszcz\n6-9;Grad", "1d20"),
        ("1-3 Rain\n4-6 Sun", "1d6"),
        ("2-7 Rain\n8-12 Sun", "2d6"),
        ("01-50 Rain\n51-90 Sun", "1d100"),
        ("01-99 Rain\n100-150 Sun\n151+ Fire", "1d100"),
        ("01-05 Rain 06-00 Sun", "1d100"),
        ("1-5 Rain 6-0 Sun", "1d10"),
        ("001-005 Rain 006-000 Sun", "1d1000"),
        ("01-20 Rain\n21-150 Sun\n151-260 Fire", "1d100"),
        ("01-20 Rain\n21-250 Sun\n251+ Fire", "1d100"),
        ("1-250 Rain\n251-500 Sun", "1d500"),
        ("Weather (2d10kh1)\n1-5 Rain\n6-10 Sun", "2d10kh1"),
        ("Weather [1d10 + 2]\n3-5 Rain\n6-12 Sun", "1d10+2"),
        ("Weather of 2512\n1-5 Rain\n6-10 Sun", "1d10"),
        ("1-8 Rain\n9 Sun\n0 Fire", "1d10"),
        ("00-49 Rain\n50-99 Sun", "1d100-1"),
        ("\n".join(f"{n} Rain" for n in range(1, 1201)), "1d1200"),
        (foundry([{"text": "Rain", "range": [1, 5]}], formula="1d10 + 2"), "1d10+2"),
    ],
)
def test_the_die_is_the_one_named_or_else_the_one_that_fits(text, die):
    assert read_text(text).table.die == die


def test_the_name_gives_the_die_where_the_text_does_not():
    assert read_text("2-5 Wolf\n6-9 Bär", "Begegnungen (2W6)").table.die == "2d6"
    assert read_text("d10\n2-5 Wolf\n6-9 Bär", "Begegnungen (2W6)").table.die == "1d10"


@pytest.mark.parametrize("die", ["2d10kh1", "3d6kl2", "1d10!", "1d10+1d4", "(1d4+1)*2", "1d260"])
def test_a_saved_copy_keeps_its_die(die):
    table = read_text(foundry(shaped(lambda text: {"text": text}), formula=die)).table
    assert table.die == die
    assert read_text(table.as_lines()).table == table


def test_cards_roll_a_d100_where_the_die_only_spans_rows_for_modifiers():
    assert die_on_cards(Table("1d260", (Row(1, 20, "A"), Row(21, 260, "B")))) == "1d100"
    assert die_on_cards(Table("1d120", (Row(1, 20, "A"), Row(21, 120, "B")))) == "1d120"


@pytest.mark.parametrize("between", ["\n", " "])
@pytest.mark.parametrize(
    ("less", "more"),
    [("oder weniger", "oder mehr"), ("lub mniej", "i więcej"), ("ou moins", "et plus")],
)
def test_open_ranges_in_other_languages(less, more, between):
    text = between.join([f"3 {less} Rain", "4-9 Fog", f"10 {more} Sun"])
    assert rows(text) == [(-ENDLESS, 3, "Rain"), (4, 9, "Fog"), (10, ENDLESS, "Sun")]


def test_a_rows_further_fields_join_its_text():
    row = {"_id": "a1", "name": "Limp", "text": "Ow.", "wounds": 0, "weight": 3, "range": [1, 9]}
    assert rows(foundry([row])) == [(1, 9, "Limp: Ow. · Wounds: 0")]


def test_a_replacement_character_is_valid_text():
    assert read_file("file", "1 Crow\ufffds".encode()).table.text_at(1) == "Crow\ufffds"


def test_endless_markup_is_cut_and_named_but_a_picture_takes_no_room():
    endless = {"text": "A" + "<b></b>" * 10_000, "range": [1, 5]}
    picture = {"text": f'<img src="data:image/png;base64,{"A" * 50_000}">B', "range": [6, 9]}
    table, notes = read_text(foundry([endless, picture]))
    assert (notes.cut, table.text_at(6)) == ([(1, 5)], "B")


def test_what_was_not_read_is_named_with_gaps_and_overlaps():
    table, notes = read_text("Cuts\n01-10 A\nsee page 4\n30-21 B\n21-40 C\n35-50 D\n1.5 E\n51-60")
    assert (notes.headings, notes.unread) == (["Cuts"], ["see page 4", "30-21 B", "1.5 E", "51-60"])
    assert table.gaps_and_overlaps() == ([(11, 20)], [(35, 40)])
    assert [table.text_at(n) for n in (-5, 15, 36, 41, 900)] == ["A", "", "C / D", "D", "D"]
    results = [{"text": "A", "range": [1, 2]}, {"text": "B"}, 7]
    assert read_text(foundry(results, formula="@luck")).notes.unread == ["@luck", "#2 B", "#3 "]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "No row"),
        (b"Rats\nBats", "Rats"),
        (b"Roll,Result\n10-Jan,Gash\n20-Nov,Cut\n21-00,Dead", "date `10-Jan`"),
        (b"1-5,Gash\n06/10/2027,Cut", "date"),
        (b"Result,Weight\nRats,3\nBats,1", "weights"),
        (b"1 Lose 2 Wounds 2 Fall", "either `2`"),
        ("1 Épée".encode("cp1252"), "UTF-8"),
        (b'// Cuts\n{"results": [{"range": [\n1,\n10\n]}]}', "line 1"),
        (b"a," * 101 + b"\n1,x", "100 columns"),
        (b'{"results": [', "line 1"),
        (b'{"name": "Anna", "items": []}', "not a table"),
        (b'[{"results": [1]}, {"results": [1]}]', "several tables"),
        (b'{"a":' * 150_000, "nested"),
        (b"1 x\n" * (MAX_ROWS + 1), "5,000 rows"),
        ((b"1 " + b"x" * 1000 + b"\n") * 501, "500,000 characters"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals_name_the_cause(data, cause):
    with pytest.raises(Refusal, match=cause):
        read_file("file", data)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("<p>A <b>bad</b>ly cut&nbsp;ear</p><p>Ow<br/>Ow</p>", "A badly cut ear Ow Ow"),
        ("Gain [[/r 1d10]] @Condition[Prone]", "Gain 1d10 Prone"),
        ("[[/r 2d10[fire] # burn]] or [[1d5]]{a few}", "2d10[fire] or a few"),
        ("@Compendium[pack.items.Ab1]{Torn Muscle}", "Torn Muscle"),
        ("SL < 2 & <your foe> &lt;b&gt;<script>x()</script>\0\ud800", "SL < 2 & <your foe> <b>"),
    ],
    ids=range(5),
)
def test_markup_becomes_its_words(text, words):
    assert plain(text) == words


def test_natural_names_find_the_keys_that_cards_ask_for():
    names = {
        "Head Critical Wounds": "crithead",
        "Critical Wounds (Arms)": "critarm",
        "crit-body": "critbody",
        "Leg crits": "critleg",
        "Oops! Table": "oops",
        "Fumbles": "oops",
        "Minor Miscast Table": "minormis",
        "MajorMis": "majormis",
        "Wrath of the Gods": "wrath",
        "Oops (d100)": "oops",
        "Patzer": "oops",
        "Tabela Pecha": "oops",
        "Table des Maladresses": "oops",
        "Blessures critiques à la tête": "crithead",
        "Kritische Verletzungen am Körper": "critbody",
        "Kritische Treffer (Beine)": "critleg",
        "Rany Krytyczne ręki": "critarm",
        "Niewypały": "misfire",
        "Leichte Kontrollverluste": "minormis",
        "Poważne Manifestacje": "majormis",
        "Incantations Imparfaites Majeures": "majormis",
        "Zorn der Goetter": "wrath",
        "Patzer beim Kochen": "patzerbeimkochen",
        "Gunpowder Fumble Table": "gunpowderfumbletable",
    }
    assert {name: key_of(name) for name in names} == names


PIECES = [*'0159-–+,;|"\t\n <>d.x', "00", "01-10 ", "Roll", "[[", "]]", "@a[", "{", " or less"]


@given(st.lists(st.sampled_from(PIECES), max_size=40).map("".join))
def test_any_text_is_refused_or_gives_rows_that_can_be_rolled(text):
    try:
        table = read_text(text).table
    except Refusal as refusal:
        assert str(refusal)
    else:
        assert all(row.low <= row.high and row.text for row in table.rows)
        assert table.text_at(-ENDLESS) and table.text_at(ENDLESS)


@given(
    st.lists(st.sampled_from(['"Hi", 2', "1-2; 3", "a | 4", "-10", "5"]), min_size=4, max_size=4)
)
def test_a_saved_copy_reads_as_the_same_table(texts):
    spans = [(-ENDLESS, -3), (-2, 0), (7, 7), (12, ENDLESS)]
    table = Table(
        "2d10-5", tuple(Row(*span, text) for span, text in zip(spans, texts, strict=True))
    )
    assert read_text(table.as_lines()).table == table


def test_a_narrow_columns_line_that_begins_with_a_number_stays_in_its_row():
    text = "01-20\nYou nick your ear and lose\n1 Wound\n21-00 A deep cut, which gives\n2 Bleeding"
    assert rows(text) == [
        (1, 20, "You nick your ear and lose 1 Wound"),
        (21, 100, "A deep cut, which gives 2 Bleeding"),
    ]
    assert len(rows("1-5 Rain from the western hills\n5 Hail\n6-10 Sun")) == 3
