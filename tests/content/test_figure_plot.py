"""Tests of the PNG plot of a figure."""

import matplotlib
import pytest

from mlquiz.content.figure import Figure, Series, tabulate_bars
from mlquiz.content.figure_plot import render_figure_png
from mlquiz.content.images import PNG, decode_image

INVALID_MATHTEXT = r"$\unknown{$"


@pytest.mark.parametrize("kind", ["line", "scatter", "bar", "heatmap"])
def test_render_figure_png_ignores_user_settings_and_mathtext(kind):
    series = (Series(INVALID_MATHTEXT, (1, 2), (3, -4)), Series("_b", (2,), (1,)))
    figure = Figure(kind, "alt", series, ((1, 2),), INVALID_MATHTEXT, INVALID_MATHTEXT)
    expected = render_figure_png.__wrapped__(figure)
    with matplotlib.rc_context({"axes.facecolor": "red", "text.usetex": True}):
        assert render_figure_png.__wrapped__(figure) == expected
    assert decode_image(expected).media_type == PNG


def test_tabulate_bars_aligns_series_and_keeps_repeated_category():
    series = (Series("", ("a", "b", "a"), (1, 2, 3)), Series("", ("b",), (4,)))
    expected = [("a", [1, None]), ("b", [2, 4]), ("a", [3, None])]
    assert tabulate_bars(Figure("bar", "alt", series)) == expected
