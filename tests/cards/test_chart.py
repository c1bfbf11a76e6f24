"""Charts, judged by their pixels."""

from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from itertools import groupby

import pytest
from PIL import Image

from bot.cogs.odds.cards.chart import MAX_BARS, MAX_PANELS, Bar, Panel, draw_chart

BLUE = (0, 114, 178)


def panel(*chances, title="Title", tone="good", label="{}"):
    return Panel(title, tuple(Bar(label.format(n), p, tone) for n, p in enumerate(chances)))


def picture(*panels):
    return Image.open(BytesIO(draw_chart("Level", panels)))


def bar_heights(image, x):
    column = (image.getpixel((x, y)) for y in range(image.height))
    return [len(list(run)) for colour, run in groupby(column) if colour == BLUE]


@pytest.mark.parametrize("panels", [1, MAX_PANELS])
@pytest.mark.parametrize("chances", [[0], [1], [1e-12, 1], [0.04] * MAX_BARS])
def test_a_chart_is_an_opaque_png_that_suits_a_phone(panels, chances):
    image = picture(*[panel(*chances, title="Long " * 99, label="Wide {}")] * panels)
    assert (image.format, image.mode) == ("PNG", "RGB")
    assert image.height < 1.5 * image.width


def test_panels_share_a_scale():
    image = picture(panel(0.6), panel(0.3), panel(0.15))
    tall, half, quarter = bar_heights(image, image.width // 2)
    assert (half, quarter) == pytest.approx((tall / 2, tall / 4), abs=2)


def test_tones_differ_without_their_colours():
    def ink(tone):
        grey = picture(panel(1, tone=tone)).convert("L")
        x, y = grey.width // 2, grey.height // 2
        return sum(grey.crop((x - 32, y - 32, x + 32, y + 32)).histogram()[:180]) / 64**2

    assert ink("even") == 0
    assert 0.3 < ink("bad") < 0.8
    assert ink("good") == 1


def test_each_letter_has_a_glyph_of_its_own():
    # The last is one that the font lacks, which is drawn as a box.
    letters = "lłLŁsßeéęzżźœ-−×≤„«字"
    drawn = {picture(panel(0.5, title=letter)).tobytes() for letter in letters}
    assert len(drawn) == len(letters)


def test_crowded_labels_are_thinned_out():
    def chart(second):
        labels = ["+100", second, *["+100"] * (MAX_BARS - 2)]
        return picture(Panel("Title", tuple(Bar(label, 0.04, "good") for label in labels)))

    assert chart("+111") == chart("+222")
    assert picture(panel(0.5, 0.5, label="a{}")) != picture(panel(0.5, 0.5, label="b{}"))


@pytest.mark.parametrize(
    "panels",
    [
        [],
        [panel()],
        [panel(1)] * (MAX_PANELS + 1),
        [panel(*[0] * (MAX_BARS + 1))],
        [panel(1), panel(0.5, 0.5)],
    ],
)
def test_what_cannot_be_drawn_is_an_error(panels):
    with pytest.raises(ValueError, match="panels"):
        draw_chart("Level", panels)


def test_threads_draw_alike():
    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(draw_chart, ["Level"] * 8, [[panel(0.2, 0.8)]] * 8))) == 1
