"""Cards about a channel's rules and GMs."""

from collections.abc import Mapping, Sequence

from bot.core.cards import text
from bot.core.cards.card import Act, Button, Card, Menu, Option, Press
from bot.core.cards.text import bold, dotted, some, spaced, when
from bot.records.people import Who
from bot.records.server import Scope, rules_in
from bot.records.settings import own_settings, values_in
from rules.language.languages import AUTO, LANGUAGES
from rules.language.text import Plural, Scoped, Text, Words
from rules.variants.presets import PRESETS, TITLES, changed_variants, title
from rules.variants.ruleset import Ruleset
from rules.variants.settings import SETTINGS, TABLE_SETTINGS, TOPICS

SCOPES = {"server": Text("Server"), "category": Text("Category"), "channel": Text("Channel")}
OVERVIEW = "overview"

# These keep the overview to one screen of a phone.
_GMS_SHOWN = 10
_CHANGES_EXPLAINED = 4
_CHANGES_NAMED = 12
_NAMES_SHOWN = 4


def rules_card(scopes: Mapping[str, Scope], default: Ruleset, topic: str) -> Card:
    """The variants on one topic or, for any other word, what differs from the preset."""
    chain = list(scopes.values())
    rules = rules_in(chain, default)
    values = values_in(chain, default)
    changed = changed_variants(rules)
    preset = PRESETS[rules.preset]

    def explained(name: str) -> Words:
        mark: Words = ""
        if name in changed:
            # Translators: {old} is a setting's value, which stays in English.
            mark = Text("✏️ changed from {old}", old=preset.value_of(name))
        setting = bold(_settings({name: values[name]}))
        return dotted(spaced(setting, mark), SETTINGS[name][values[name]])

    lines: list[Words]
    if topic in TOPICS:
        lines = [bold(TOPICS[topic]), *map(explained, _settings_on(topic))]
    else:
        if len(changed) > _CHANGES_EXPLAINED:
            lines = [spaced("✏️", some([f"{n}: {values[n]}" for n in changed], _CHANGES_NAMED))]
        elif changed:
            lines = [explained(name) for name in changed]
        else:
            lines = [Text("Every variant is as the preset has it.")]
        lines.append(dotted(*(_settings({name: values[name]}) for name in TABLE_SETTINGS)))
        lines += filter(None, (_set_for(name, scope) for name, scope in scopes.items()))
    heading = Text(
        "Rules here: {rules} ({preset})", rules=TITLES[rules.preset], preset=rules.preset
    )
    return Card(heading, lines)


def topic_menu(scope: str) -> Menu:
    overview = Option(Text("Overview"), OVERVIEW, Text("What differs from the preset"))
    topics = (
        Option(label, topic, ", ".join(_settings_on(topic))) for topic, label in TOPICS.items()
    )
    placeholder = Text("See or change a topic") if scope else Text("See the rules on a topic")
    return Menu(placeholder, Press(Act.RULES_TOPIC, word=scope), (overview, *topics))


def change_menus(
    values: Mapping[str, str], topic: str, scope: str, allowed: Sequence[str]
) -> list[Menu]:
    """Menus that change `scope`, whose own values these are."""
    menus = [_variant_menu(values, topic, scope) if topic in TOPICS else _preset_menu(scope)]
    if topic not in TOPICS or "language" in _settings_on(topic):
        menus.append(_language_menu(values["language"], scope))
    if others := tuple(Option(SCOPES[name], name) for name in allowed if name != scope):
        menus.append(Menu(Text("Change another scope"), Press(Act.RULES_SCOPE, word=topic), others))
    return menus


def change_card(
    heading: Words, about: Sequence[Words], cleared: Mapping[str, str], of_rules: bool
) -> Card:
    """A change is `of_rules` unless it is of a table setting, which holds at once."""
    gone = when(cleared, Text("Cleared: {settings}", settings=_settings(cleared)))
    footer = Text("Tests that are under way keep the rules that they began with.")
    return Card(lines=[bold(heading), *filter(None, [gone, *about])], footer=when(of_rules, footer))


def exceptions(scope: str, overridden: bool, fight: Ruleset | None, open_tests: int) -> list[Words]:
    """What a change of rules does not reach in this channel."""
    own_rules = Scoped("This channel has rules of its own, which come before the {scope}'s.", scope)
    own_fight: Words = ""
    if fight:
        own_fight = Text(
            "The fight here keeps its own rules, {rules}, until `/fight end`.", rules=title(fight)
        )
    own_tests = Plural(
        "{n} open test here keeps its own rules.",
        "{n} open tests here keep their own rules.",
        open_tests,
    )
    return [when(overridden, own_rules), own_fight, when(open_tests, own_tests)]


def gm_card(by: Who, whom: Words, scope: str, named: bool) -> Card:
    values = {"who": text.name(by), "whom": bold(whom)}
    if named:
        return Card(lines=[Scoped("{who} named {whom} as GM of this {scope}.", scope, **values)])
    return Card(lines=[Scoped("{who} removed {whom} as GM of this {scope}.", scope, **values)])


def everyone_as_gm_card(scope: str) -> Card:
    question = Scoped("Make everyone a GM of this {scope}?", scope)
    warning = Text(
        "Every member would see secret rolls and NPCs' numbers, and could act for any character "
        "and change the rules."
    )
    return Card(
        question,
        [warning],
        tone="waiting",
        controls=[
            Button(Text("Make everyone a GM"), Press(Act.GM_ADD, word=scope), "danger"),
            Button(Text("Cancel"), Press(Act.KEEP)),
        ],
    )


def _variant_menu(values: Mapping[str, str], topic: str, scope: str) -> Menu:
    placeholder = Scoped("Change a variant for this {scope}", scope)
    options = tuple(
        Option(_settings({name: value}), f"{name} {value}", about)
        for name in _settings_on(topic)
        for value, about in SETTINGS[name].items()
        if value != values[name]
    )
    return Menu(placeholder, Press(Act.RULES_VARIANT, word=scope), options)


def _preset_menu(scope: str) -> Menu:
    placeholder = Scoped("Change this {scope}'s preset", scope)
    options = tuple(Option(label, name) for name, label in TITLES.items())
    return Menu(placeholder, Press(Act.RULES_PRESET, word=scope), options)


def _language_menu(now: str, scope: str) -> Menu:
    # Translators: the `language` setting that follows the server's and each reader's own.
    names: dict[str, Words] = {AUTO: Text("Automatic"), **LANGUAGES}
    options = tuple(
        Option(names[code], f"language {code}", about)
        for code, about in SETTINGS["language"].items()
        if code != now
    )
    placeholder = Scoped("🌐 Change this {scope}'s language", scope)
    return Menu(placeholder, Press(Act.RULES_VARIANT, index=1, word=scope), options)


def _settings_on(topic: str) -> list[str]:
    return [name for name, setting in SETTINGS.items() if setting.topic == topic]


def _settings(values: Mapping[str, str]) -> str:
    return ", ".join(f"{name}: {value}" for name, value in values.items())


def _set_for(name: str, scope: Scope) -> Words:
    # A card never notifies whoever it mentions.
    gms = [f"<@{id}>" for id in sorted(scope.gm_users)]
    gms += [f"<@&{id}>" for id in sorted(scope.gm_roles)]
    said = dotted(
        scope.preset,
        some(list(own_settings(scope)), _NAMES_SHOWN),
        # Translators: a label, then those who are GMs.
        when(gms, Text("GM {names}", names=some(gms, _GMS_SHOWN))),
    )
    if not said:
        return ""
    return Scoped("📍 Set for this {scope}: {what}", name, what=said)
