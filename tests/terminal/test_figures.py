"""Tests of figures and images in the terminal, and of opening them in a viewer."""

import io
import re
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image as Pillow
from rich.cells import cell_len
from rich.console import Group

from mlquiz.content.figure import Figure, Series
from mlquiz.content.images import PNG, SVG, Image
from mlquiz.questions.response import Response, grade_variant
from mlquiz.questions.variant import Part
from mlquiz.terminal.controllers import viewer
from mlquiz.terminal.rendering.console import make_console
from mlquiz.terminal.rendering.figures.view import FigureView
from mlquiz.terminal.rendering.renderables import render_markdown
from mlquiz.terminal.views.feedback import render_review
from mlquiz.terminal.views.question import render_question
from tests.factories import make_choice, make_numeric, make_variant

SERIES = (Series("train", (0, 1, 2), (0, 5, 10)), Series("test", (0, 2), (10, 0)))
SCATTER = Figure("scatter", "Two crossing trends", SERIES, x_label="epoch", y_label="loss")


def render_text(renderable, encoding="utf-8", is_full_screen=False, **options):
    file = io.TextIOWrapper(io.BytesIO(), encoding)
    defaults = {"width": 78, "height": 24, "color_system": "truecolor", "no_color": False}
    console = make_console(file=file, force_terminal=True, _environ={}, **defaults | options)
    console.set_alt_screen(is_full_screen)
    console.print(renderable, crop=False)
    file.seek(0)
    return file.read()


def render_lines(renderable, **options):
    return re.sub(r"\x1b\[[?\d;]*[a-zA-Z]", "", render_text(renderable, **options)).splitlines()


def make_png(color):
    stream = io.BytesIO()
    Pillow.new("RGBA", (4, 4), color).save(stream, "PNG")
    return Image(PNG, stream.getvalue())


@pytest.mark.parametrize("encoding", ["utf-8", "ascii"])
def test_scatter_marker_aligns_with_its_tick_values(encoding):
    lines = render_lines(FigureView(SCATTER), encoding=encoding)
    assert lines[1] == "loss   o train   x test"
    assert lines[-2].endswith(" epoch")
    [row] = (line for line in lines if line.startswith(" 5 "))
    assert row.index("o") == lines[-1].index(" 1 ") + 1


def test_bar_length_is_proportional_to_its_value():
    figure = Figure("bar", "alt", (Series("", ("a", "b"), (2, 4)),))
    first, second = (line for line in render_lines(FigureView(figure)) if "█" in line)
    assert 2 * first.count("█") == second.count("█")
    assert (first.split()[0], first.split()[-1]) == ("a", "2")


def test_heatmap_shows_values_and_names():
    figure = Figure("heatmap", "alt", values=((9, 0),), column_names=("p", "q"), row_names=("r",))
    *_, row, _, names = render_lines(FigureView(figure), encoding="ascii")
    assert (row.split(), names.split()) == (["r", "|", "@@", "9", "..", "0"], ["p", "q"])


def test_figure_is_only_alt_text_in_plain_mode():
    assert render_lines(FigureView(SCATTER), color_system=None) == ["Figure: Two crossing trends"]


NUMBERS = st.floats(-1e99, 1e99) | st.integers(-20, 20) | st.floats(0, 1)
LABELS = st.text("aθ漢 \n\x1b", max_size=90)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(
    st.sampled_from(["line", "scatter", "bar", "heatmap"]),
    st.lists(
        st.lists(st.tuples(NUMBERS, NUMBERS), min_size=1, max_size=30), min_size=1, max_size=4
    ),
    LABELS,
    st.sampled_from([38, 60, 78]),
    st.sampled_from(["utf-8", "ascii"]),
)
def test_figure_fits_width_for_any_finite_data(kind, point_lists, label, width, encoding):
    series = tuple(Series(label, *zip(*points, strict=True)) for points in point_lists)
    figure = Figure(kind, "alt", series, (series[0].x, series[0].y), label, label)
    lines = render_lines(FigureView(figure), width=width, encoding=encoding)
    assert len(lines) > 3
    assert max(map(cell_len, lines)) <= width


def test_figure_shrinks_so_that_stem_prompt_and_options_fit_24_rows():
    parts = (Part("Select one.", make_choice("+--")),) * 2
    variant = replace(make_variant(stem="The stem."), parts=parts, figure=SCATTER)
    lines = render_lines(Group(*render_question(variant, 1, ())), is_full_screen=True)
    assert len(lines) + 4 <= 18
    assert (lines[0], lines[-2]) == ("The stem.", "(b) [1 mark]  Part 2 of 2")


def test_review_of_parts_has_total_and_each_explanation_after_its_verdict():
    interaction = make_numeric("7")
    parts = tuple(Part("Type it.", interaction, explanation=text) for text in ("One.", "Two."))
    response = Response(tuple(map(interaction.parse_response, "78")), hint_count=1)
    graded = grade_variant(replace(make_variant(), parts=parts), response)
    body, index = render_review(graded, shows_scores=True)
    text = " ".join(render_lines(Group(*body[index:])))
    expected = r"Total: 1 of 2 marks.*\(a\) ✓ 1/1 +\(b\) ✗ 0/1.*✓ Correct\..*One\..*✗ Wrong.*Two\."
    assert re.search(expected, text)


@pytest.mark.parametrize(("color", "rgb"), [("red", "255;0;0"), ((0, 0, 0, 0), "255;255;255")])
def test_image_is_drawn_in_half_blocks_on_white(color, rgb):
    text = render_text(render_markdown("![square](a.png)", {"a.png": make_png(color)}))
    assert f"38;2;{rgb};48;2;{rgb}m▀" in text
    assert "square" in text


@pytest.mark.parametrize(
    ("image", "options"),
    [
        (make_png("red"), {"color_system": None}),
        (make_png("red"), {"no_color": True}),
        (make_png("red"), {"encoding": "ascii"}),
        (Image(SVG, b"<svg/>"), {}),
    ],
)
def test_image_is_alt_text_where_it_cannot_be_drawn(image, options):
    view = render_markdown("See ![a square](a).", {"a": image})
    assert render_lines(view, **options) == ["See [image: a square]."]


def test_open_viewer_writes_private_files_and_withholds_unrevealed_images(monkeypatch):
    paths: list[Path] = []
    monkeypatch.setattr(viewer, "_open_file", lambda path: paths.append(path) or True)
    images = {name: make_png(name) for name in ("red", "green", "blue")}
    part = Part("![](red)", make_numeric("7"), hints=("![](green)",), explanation="![](blue)")
    variant = replace(make_variant(), parts=(part,), images=images)
    for part_index, hints, count in ((0, (), 1), (0, part.hints, 2), (None, (), 3)):
        paths.clear()
        viewer.open_viewer(variant, part_index, hints)
        assert [Image(PNG, path.read_bytes()) for path in paths] == [*images.values()][:count]
    assert not (paths[0].stat().st_mode | paths[0].parent.stat().st_mode) & 0o077


def test_open_viewer_names_file_if_opener_is_missing(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    variant = replace(make_variant(), parts=(Part("Type it.", make_numeric("7")),))
    notice = viewer.open_viewer(replace(variant, figure=SCATTER), 0)
    assert re.match(r"No viewer could be started\. Open \S+\.png", notice)
    assert viewer.get_viewer_actions(variant, 0) == ()
