"""Bar charts of chances, as PNGs that can be read on a phone."""

from bisect import bisect_right
from collections.abc import Sequence
from io import BytesIO
from itertools import pairwise
from math import ceil
from pathlib import Path
from typing import Literal, NamedTuple

from PIL import Image, ImageDraw
from PIL.ImageFont import FreeTypeFont

from rules.language.text import ENGLISH, Language, percent, say
from rules.value import Value

MAX_PANELS = 5
MAX_BARS = 25

# A phone shows the chart at about half of these sizes.
_WIDTH = 720
_MARGIN = 18
_LEFT = 92
_RIGHT = _WIDTH - _MARGIN
_TITLE_SIZE = 30
_TEXT_SIZE = 26
_TITLE_ROW = 54
_LABEL_ROW = 38
# A chart that is much taller than it is wide is shrunk further.
_PLOT_HEIGHTS = {1: 260, 2: 190, 3: 160, 4: 108, 5: 76}
_LABEL_GAP = 14

# The ground is opaque, so the chart is the same in light and dark themes.
_GROUND = "#ffffff"
_INK = "#1c1e21"
_GRID = "#ccd0d5"
# Okabe and Ito's blue and vermilion stay apart under colour blindness. The tones also differ
# in pattern: solid, hollow and striped.
_COLOURS = {"good": "#0072b2", "even": "#555a61", "bad": "#d55e00"}

_FONT = Path(__file__).with_name("fonts") / "DejaVuSansCondensed-Latin.ttf"


class Bar(Value, frozen=True):
    label: str
    chance: float
    tone: Literal["good", "even", "bad"]


class Panel(Value, frozen=True):
    title: str
    bars: tuple[Bar, ...]


class _Label(NamedTuple):
    """A bar's label, with the middle of the bar and the middle of the text, in pixels."""

    text: str
    bar_x: float
    text_x: float
    half_width: float

    def clears(self, following: "_Label") -> bool:
        return self.text_x + self.half_width + _LABEL_GAP <= following.text_x - following.half_width


def draw_chart(axis: str, panels: Sequence[Panel], language: Language = ENGLISH) -> bytes:
    """The panels one above another, on one scale and over one row of labels.

    `axis` says what the bars' labels are.
    """
    _require_drawable(panels)

    # Loaded afresh, so that threads share nothing.
    title_font = FreeTypeFont(_FONT, _TITLE_SIZE)
    font = FreeTypeFont(_FONT, _TEXT_SIZE)
    plot_height = _PLOT_HEIGHTS[len(panels)]
    panel_height = _TITLE_ROW + plot_height
    image = Image.new(
        "RGB", (_WIDTH, len(panels) * panel_height + 2 * _LABEL_ROW + _MARGIN), _GROUND
    )
    pen = ImageDraw.Draw(image)
    ticks = _ticks(max(bar.chance for panel in panels for bar in panel.bars), plot_height)
    per_cent = plot_height / ticks[-1]
    slot = (_RIGHT - _LEFT) / len(panels[0].bars)
    labels = _labels(panels[0].bars, slot, font)

    for number, panel in enumerate(panels):
        top = number * panel_height
        floor = top + _TITLE_ROW + plot_height
        title = _fitted(panel.title, _RIGHT - _MARGIN, title_font)
        pen.text((_MARGIN, top + _TITLE_SIZE + 6), title, _INK, title_font, "ls")
        for tick in ticks:
            y = floor - round(tick * per_cent)
            pen.line((_LEFT, y, _RIGHT, y), _GRID, 2)
            pen.text((_LEFT - 8, y), say(percent(tick / 100, 0), language), _INK, font, "rm")
        for place, bar in enumerate(panel.bars):
            left = round(_LEFT + (place + 0.12) * slot)
            _draw_bar(image, bar, left, floor, round(0.76 * slot), 100 * per_cent)
        pen.line((_LEFT, floor, _RIGHT, floor), _INK, 2)
        for label in labels:
            pen.line((label.bar_x, floor, label.bar_x, floor + 7), _INK, 2)
    for label in labels:
        pen.text((label.text_x, floor + _LABEL_ROW - 6), label.text, _INK, font, "ms")
    name = _fitted(axis, _RIGHT - _LEFT, font)
    pen.text(((_LEFT + _RIGHT) / 2, image.height - _MARGIN), name, _INK, font, "ms")

    png = BytesIO()
    image.save(png, "PNG", compress_level=3)
    return png.getvalue()


def _require_drawable(panels: Sequence[Panel]) -> None:
    if not 1 <= len(panels) <= MAX_PANELS or not 1 <= len(panels[0].bars) <= MAX_BARS:
        raise ValueError(f"A chart has 1 to {MAX_PANELS} panels of 1 to {MAX_BARS} bars.")
    if len({tuple(bar.label for bar in panel.bars) for panel in panels}) > 1:
        raise ValueError("The panels of a chart must have the same labels.")


def _ticks(highest: float, height: int) -> range:
    """Round percentages from 0 to one that covers `highest`, with room for the text of each."""
    top = min(100, max(1, ceil(100 * highest - 1e-9)))
    most = height // (_TEXT_SIZE + 8)
    step = next(step for step in (1, 2, 5, 10, 20, 25, 50) if ceil(top / step) <= most)
    return range(0, top + step, step)


def _labels(bars: Sequence[Bar], slot: float, font: FreeTypeFont) -> list[_Label]:
    """As many evenly spaced labels as fit."""
    placed = []
    for place, bar in enumerate(bars):
        text = _fitted(bar.label, (_RIGHT - _LEFT) / 3, font)
        half = font.getlength(text) / 2
        x = _LEFT + (place + 0.5) * slot
        placed.append(_Label(text, x, min(x, _WIDTH - 4 - half), half))
    # Where the tone first changes is what a reader looks for, so that label always stays.
    turn = next((place for place, bar in enumerate(bars) if bar.tone != bars[0].tone), 0)
    for stride in range(1, len(bars) + 1):
        kept = placed[turn % stride :: stride]
        if all(left.clears(right) for left, right in pairwise(kept)):
            break
    return kept


def _draw_bar(
    image: Image.Image, bar: Bar, left: int, floor: int, width: int, scale: float
) -> None:
    height = round(bar.chance * scale)
    if height < 1:
        return
    colour = _COLOURS[bar.tone]
    # A tile of its own clips the stripes to the bar.
    tile = Image.new("RGB", (width, height), _GROUND if bar.tone == "even" else colour)
    pen = ImageDraw.Draw(tile)
    if bar.tone == "bad":
        for y in range(height + width, 0, -16):
            pen.line((0, y, width, y - width), _GROUND, 4)
    pen.rectangle((0, 0, width - 1, height + 2), outline=colour, width=3)
    image.paste(tile, (left, floor - height))


def _fitted(text: str, room: float, font: FreeTypeFont) -> str:
    """The text on one line, and no wider than `room`."""
    # Even the narrowest glyph takes a few pixels, which bounds the measuring below.
    shown = " ".join(text.split())[: int(room) // 4]
    if font.getlength(shown) <= room:
        return shown
    ends = range(1, len(shown))
    length = bisect_right(ends, room, key=lambda n: font.getlength(shown[:n] + "…"))
    return shown[:length] + "…"
