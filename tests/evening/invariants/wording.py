"""Everything that the bot says goes through the reader's language."""

import re

from tests.evening import cast, internals
from tests.evening.actions import Command

# Things to type, Discord's own markup, and dice.
_VERBATIM = re.compile(r"`[^`]*(`|$)|<[^<>\s]+>|\(https://\S+\)|\bx\d+|\b\d*d\d+\w*|\w+…\w*")
_EXAMPLE = re.compile(r"\b[a-z]+[+-]\d+|\bcn \d+")
_WORD = re.compile(r"[A-Za-z]{2,}")
# These are typed in stats, but are no names, so a card has no call to repeat them.
_KEYWORDS = {"Fortune", "True"}
# The cast has a weapon called Bow.
_SKILLS = {name.lower() for name in internals.NAMES} - {"bow"}
_CHOSEN = {"scope", "topic"}
_FILES = {"sheet", "troll", "json", "of"}

_SKILL_IN_CODE = re.compile(r"`([A-Z][a-z]+)`")


class NothingIsLeftInEnglish:
    """Users' own words aside, and the names of commands, settings and skills."""

    def __init__(self):
        self.theirs = {*cast.PEOPLE, "Deputies", "everyone"}
        self.theirs.update(_WORD.findall(" ".join(internals.NAMES)))

    def __call__(self, stage, step):
        if stage.plan.language != "marked":
            return
        while stage.marked.strays:
            yield f"{stage.marked.strays.pop()!r} is used as a template, and is not in the source"
        typed = _typed(step.action)
        self.theirs |= {*typed, *map(str.title, typed)} - _KEYWORDS
        # A combatant may have been forgotten.
        names = [m.name for one in step.after.fights.values() for m in one.roster.values()]
        self.theirs.update(_WORD.findall(" ".join(names)))
        for text, also in _said(step):
            also = also | _settings_in(text)
            for term in _SKILL_IN_CODE.findall(text):
                if term.lower() in _SKILLS and term not in typed:
                    yield f"the stored name {term!r} is printed in {text!r}"
            words = _WORD.findall(_VERBATIM.sub(" ", text.replace("\\", "")))
            if english := [one for one in words if one not in self.theirs | typed | also]:
                yield f"{' '.join(english)!r} is not translated in {text!r}"


def _typed(action):
    if not isinstance(action, Command):
        return set(_WORD.findall(getattr(action, "text", None) or ""))
    options = {key: str(value) for key, value in action.options.items() if key not in _CHOSEN}
    if action.command.startswith("rules"):
        return set(_WORD.findall(options.get("value", "")))
    words = set(_WORD.findall(" ".join(options.values())))
    return {one for one in words if one.istitle()} | _FILES if "file" in options else words


def _settings_in(text):
    """The words of any setting that is named here, and of its values."""
    named = (name for name in internals.VARIANTS if name in text)
    return {
        one for name in named for one in _WORD.findall(" ".join([name, *internals.VARIANTS[name]]))
    }


def _said(step):
    """Each line, with any more words that it may hold."""
    for message in step.shown:
        texts = [message.content, *message.face.texts]
        texts += (text for one in message.face.controls for text in (one.label, *one.choices))
        yield from ((line, set()) for text in texts for line in text.splitlines())
    for text in step.form.words if step.form else ():
        yield text, set()
    for one in step.suggestions:
        # A suggestion cannot mark what to type, such as `sl+1` or the end of a word that was begun.
        begun = tuple(one["value"].split()[-1:])
        completions = {word for word in _WORD.findall(one["name"]) if word.startswith(begun)}
        # Nor can it mark the skill that was typed, which it spells in the channel's real language.
        words = _WORD.findall(one["value"])
        skills = " ".join(way for word in words for way in internals.ways_to_type(word))
        yield _EXAMPLE.sub("", one["name"]), {*words, *completions, *_WORD.findall(skills)}


def a_public_card_is_in_the_channels_language(stage, step):
    """That is the setting's or else the server's, whatever the language of whoever acted."""
    for record in step.made if stage.locales else ():
        scopes = filter(None, map(step.after.scopes.get, reversed(stage.scopes(record.channel_id))))
        setting = next((one.language for one in scopes if one.language), "auto")
        expected = stage.locales["server"] if setting == "auto" else setting
        cause = step.before.records.get(record.fight_id or getattr(record, "follows", 0))
        # A known limit: the bot is not told another channel's scopes, so it follows the cause.
        afar = cause and record.channel_id != step.channel_id and record.language == cause.language
        if record.language != expected and not afar:
            yield f"a card is in {record.language}, in a channel that reads {expected}"


INVARIANTS = [NothingIsLeftInEnglish, a_public_card_is_in_the_channels_language]
