"""A row's words, without the HTML and Foundry's marks that they came in."""

import html
import re

from rules.notation.tables.table import MAX_ROW_TEXT

# A search holds up every other thread, so no more than this is searched. It leaves room for markup.
MAX_MARKUP = 10 * MAX_ROW_TEXT

_UNSEEN = re.compile(r"<(script|style)\b[^<>]*>[^<]*</\1>|<!--[^<>]*-->", re.IGNORECASE)
# Only HTML's own tags, so that `<name of a foe>` stays.
_INLINE = "a|abbr|b|big|cite|code|del|em|font|i|ins|mark|s|small|span|strike|strong|su[bp]|u"
_BLOCK = (
    "article|aside|blockquote|br|caption|center|d[dlt]|details|div|figcaption|figure|h[1-6r]|"
    "iframe|img|li|[ou]l|p|pre|script|section|style|summary|table|tbody|t[dhr]|tfoot|thead"
)
_TAG = re.compile(rf"</?(?:({_BLOCK})|{_INLINE})(?:\s[^<>]*)?/?>", re.IGNORECASE)
_ENTITY = re.compile(r"&#?\w{1,30};")
_LABEL = r"(?:\{([^{}]*)\})?"
_LINK = re.compile(rf"@([A-Za-z]+)\[([^\[\]]*)\]{_LABEL}")
_ROLL = re.compile(rf"\[\[(?:/[a-z]+ )?((?:[^\[\]]|\[[^\[\]]*\])*)\]\]{_LABEL}")
# Control characters, and halves of a character, which no database stores.
_UNSTORABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufeff]")


def plain(text: str) -> str:
    text = _UNSEEN.sub(" ", text[:MAX_MARKUP])
    text = _TAG.sub(lambda tag: " " if tag[1] else "", text)
    text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    text = _ROLL.sub(_roll_words, _LINK.sub(_link_words, text))
    return " ".join(_UNSTORABLE.sub(" ", text).split())


def _link_words(link: re.Match[str]) -> str:
    kind, target, label = link.groups()
    return label or (target.rpartition(".")[2] if kind in ("UUID", "Compendium") else target)


def _roll_words(roll: re.Match[str]) -> str:
    return roll[2] or roll[1].partition("#")[0].strip()
