import re
from decimal import Decimal
from xml.etree.ElementTree import fromstring

import pytest

from tests.exporters.support import (
    export_variants,
    make_bug_fix,
    make_choice,
    make_numeric,
    make_self_assessed,
    make_true_false,
)


def test_export_puts_twins_in_one_category_with_names_independent_of_key():
    pairs = [(make_bug_fix(id=f"q{n}"), make_bug_fix((), id=f"q{n}", index=1)) for n in range(12)]
    root = fromstring(export_variants("moodle", *pairs, make_self_assessed(id="alone")).content)
    categories = [text.text for text in root.iterfind("question/category/text")]
    assert categories[0] == "$course$/top/ml/a/b/q0 (draw one)"
    assert categories[-1] == "$course$/top/ml/a/b"
    listings = root.findall("question[@type='multichoice']")
    assert [question.findtext("name/text").split(".")[0] for question in listings[:3]] == [
        "q0",
        "q0",
        "q1",
    ]
    assert {question.findall("answer")[-1].get("fraction") for question in listings[::2]} == {
        "0",
        "100",
    }
    assert {question.findtext("shuffleanswers") for question in listings} == {"false"}


@pytest.mark.parametrize("count", range(1, 21))
def test_compute_weights_returns_allowed_percentages_that_sum_to_100(count):
    variant = make_choice([f"o{n}" for n in range(22)], range(count), multiple=True)
    weights = [
        a.get("fraction")
        for a in fromstring(export_variants("moodle", variant).content).iter("answer")
    ]
    allowed = {"100", "50", "33.33333", "25", "20", "16.66667", "14.28571", "12.5", "11.11111"}
    assert set(weights[:count]) <= allowed | {"10", "5"}
    assert abs(sum(map(Decimal, weights[:count])) - 100) < Decimal("0.001")
    assert set(weights[count:]) == {"-100"}


def test_export_skips_and_reports_over_20_correct_options():
    variant = make_choice([f"o{n}" for n in range(22)], range(21), multiple=True, id="many")
    export = export_variants("moodle", variant)
    assert not len(fromstring(export.content))
    assert "over 20 right options: many" in export.warnings


def test_export_puts_html_in_cdata():
    """Moodle's XML parser drops whitespace between `&gt;` and `&lt;`, but not inside CDATA."""
    content = export_variants("moodle", make_bug_fix(prompt="**a** *b*", tags=("a & &b",))).content
    assert not re.search(rb"&\w+;", re.sub(rb"(?s)<!\[CDATA\[.*?]]>", b"", content))
    question = fromstring(content)[-1]
    stem = fromstring(f"<div>{question.findtext('questiontext/text')}</div>")
    assert "".join(stem.itertext()).startswith("a b1  for x in xs:\n2  \n3      if x<y & z")
    assert question.findtext("tags/tag/text") == "a & &b"


@pytest.mark.parametrize("format_name", ["moodle", "gift"])
def test_export_escapes_moodle_filters_in_every_text(format_name):
    text = "O(n)"
    variants = [
        make_choice([text, "b"], {0}, feedback=text, prompt=text, explanation=text, source=text),
        make_self_assessed(text, (text,), id="essay"),
    ]
    content = export_variants(format_name, *variants).text.replace("\\#", "#")
    assert text not in content
    assert content.count("O(n&#41;") == {"moodle": 10, "gift": 8}[format_name]


def test_export_truncates_and_reports_tags_that_moodle_would_change():
    export = export_variants("moodle", make_true_false(True, tags=("t" * 60, "<>", "a b")))
    root = fromstring(export.content)
    assert [tag.text for tag in root.iterfind(".//tag/text")] == ["t" * 50, "a b"]
    assert "a tag was changed" in export.warnings


def test_round_trip_preserves_marks_and_hints(load):
    fields = {"marks": "2.5", "hints": ("Use $x^2$.", "It is O(n).")}
    variants = [
        make_true_false(True, id="a", **fields),
        make_choice("ab", {0}, id="b", **fields),
        make_numeric("3", "0", id="c", **fields),
    ]
    export = export_variants("moodle", *variants)
    parts = [variant.parts[0] for variant in load("moodle", export.content).variants]
    assert [(part.max_score, part.hints) for part in parts] == [(2.5, fields["hints"])] * 3
    assert not export.warnings


def test_export_reports_dropped_hints_of_essay():
    export = export_variants("moodle", make_self_assessed(hints=("Expand.",)))
    assert "Expand." not in export.text
    assert export.warnings == "hints are dropped, since Moodle's essay type has none: q"
