"""Matching, ordering, formula, matrix and multipart questions in every format."""

import re
from dataclasses import replace
from decimal import Decimal
from html import unescape
from io import BytesIO
from xml.etree.ElementTree import fromstring
from zipfile import ZipFile

import pytest
from bs4 import BeautifulSoup

from mlquiz.exporters import registry
from mlquiz.expressions.variables import Variable
from mlquiz.interactions.formula import FormulaInteraction
from mlquiz.interactions.matching import MatchingInteraction, MatchingPair
from mlquiz.interactions.matrix import MatrixInteraction
from mlquiz.interactions.ordering import OrderingDistractor, OrderingInteraction, OrderingStep
from mlquiz.interactions.text import TextInteraction
from mlquiz.interactions.tolerance import Tolerance
from tests.exporters.support import (
    export_variants,
    make_choice,
    make_multipart,
    make_numeric,
    make_self_assessed,
    make_true_false,
    make_variant,
)

LMS_FORMATS = ["moodle", "gift", "qti"]
PAIRS = {"mean": "squared", "median": "absolute", "mode": "zero-one"}
STEPS = (OrderingStep("first"), OrderingStep("second"), OrderingStep("third"))


def make_matching(pairs=PAIRS, **fields):
    interaction = MatchingInteraction(
        tuple(MatchingPair(*pair) for pair in pairs.items()), ("log",)
    )
    return make_variant(interaction, **fields)


def make_matrix(*rows):
    values = tuple(tuple(map(Decimal, row)) for row in rows)
    return make_variant(MatrixInteraction(values, Tolerance(Decimal(0), False), rows))


def make_formula(answer):
    return make_variant(FormulaInteraction((Variable("x"),), answer))


def export_moodle_question(variant):
    export = export_variants("moodle", variant)
    return fromstring(export.content)[-1], export.warnings


def export_qti_item(variant):
    with ZipFile(BytesIO(export_variants("qti", variant).content)) as archive:
        return fromstring(archive.read(archive.namelist()[1])).find(".//{*}item")


def read_qti_blanks(item):
    """Return the name of each blank with the text of its correct entry."""
    correct_ids = {each.get("respident"): each.text for each in item.iterfind(".//{*}varequal")}
    return {
        response.findtext("{*}material/{*}mattext"): label.findtext(".//{*}mattext")
        for response in item.iterfind(".//{*}response_lid")
        for label in response.iterfind(".//{*}response_label")
        if label.get("ident") == correct_ids[response.get("ident")]
    }


def export_paper(variant, seed=0):
    files = export_variants("html", variant, seed=seed).files.values()
    return [BeautifulSoup(content, "html.parser") for content in files]


def list_gaps(question):
    return re.findall(r"\{\d+:[A-Z_]+:[^}]*\}", question.findtext("questiontext/text"))


@pytest.mark.parametrize("format_name", LMS_FORMATS)
@pytest.mark.parametrize(
    ("variant", "expected_key"),
    [
        (make_formula("731 x"), "731"),
        (make_matrix(("731", "2")), "731"),
        (make_variant(OrderingInteraction(STEPS, (OrderingDistractor("no", "Why731"),))), "Why731"),
        (make_multipart(make_numeric("731", "0"), make_self_assessed()), "731"),
        (make_multipart(make_numeric("731e-40", "0"), make_true_false(True)), "731e-40"),
    ],
)
def test_lms_export_falls_back_to_essay_with_key(format_name, variant, expected_key):
    export = export_variants(format_name, variant)
    assert "exported as an essay with a model answer, since" in export.warnings
    assert expected_key in re.sub(r"[0-9a-f]{24,}", "", export.text)
    assert not export.skipped_uids


def test_moodle_ordering_is_native_only_with_unique_order():
    question, warnings = export_moodle_question(make_variant(OrderingInteraction(STEPS)))
    assert (question.findtext("gradingtype"), warnings) == ("ALL_OR_NOTHING", "")
    texts = [re.sub("<.*?>", "", each.text) for each in question.iterfind("answer/text")]
    assert texts == ["first", "second", "third"]
    steps = (*STEPS[:2], OrderingStep("third", (0, 1)))
    question, _ = export_moodle_question(make_variant(OrderingInteraction(steps)))
    assert question.get("type") == "essay"
    assert re.search(r"if it has \w after \w and \w", question.findtext("graderinfo/text"))


def test_lms_matching_keeps_pairs_and_distractor():
    question, warnings = export_moodle_question(make_matching())
    pairs = {
        re.sub("<.*?>", "", each.findtext("text")): each.findtext("answer/text")
        for each in question.iterfind("subquestion")
    }
    assert (pairs, warnings) == (PAIRS | {"": "log"}, "")
    gift = re.sub("<.*?>", "", export_variants("gift", make_matching()).text)
    assert dict(re.findall(r"=(?:\[html\])?(\w*) -> (.*)", gift)) == pairs
    assert read_qti_blanks(export_qti_item(make_matching())) == PAIRS


def test_moodle_matching_lists_formulas_in_stem():
    question, _ = export_moodle_question(make_matching({"square": "$x^2$", "cube": "$x^3$"}))
    stem = BeautifulSoup(question.findtext("questiontext/text"), "html.parser")
    legend = dict(zip("ABC", (each.text for each in stem.select("li")), strict=True))
    pairs = {
        re.sub("<.*?>", "", each.findtext("text")): legend[each.findtext("answer/text")]
        for each in question.iterfind("subquestion")
    }
    assert pairs == {"square": r"\(x^2\)", "cube": r"\(x^3\)", "": "log"}


def test_cloze_has_weighted_gap_for_each_part():
    variant = make_multipart(make_numeric("2.5", "0.1", marks=3), make_true_false(False))
    question, warnings = export_moodle_question(variant)
    assert (question.get("type"), warnings) == ("cloze", "")
    assert list_gaps(question) == ["{3:NUMERICAL:=2.5:0.1}", "{1:MULTICHOICE_V:%0%True~=False}"]


def test_cloze_scales_fractional_weights_and_warns():
    variant = make_multipart(make_matching(), make_true_false(True, marks="0.5"))
    question, warnings = export_moodle_question(variant)
    assert [gap[1] for gap in list_gaps(question)] == ["2", "2", "2", "3"]
    assert "6 times the marks" in warnings


def test_cloze_grades_multiple_selection_as_all_or_nothing():
    variant = make_multipart(make_choice("xy", [0, 1], multiple=True), make_true_false(True))
    assert list_gaps(export_moodle_question(variant)[0])[0] == "{1:MULTICHOICE:%0%A~%0%B~=A, B}"


@pytest.mark.parametrize("answer", ["a}b", r"a\}b", r"a\#b", "C#", "a~b", "a&", "&amp;", "a\\"])
def test_cloze_escapes_answer_and_stem(answer):
    part = make_variant(TextInteraction((answer,)), prompt="Not gaps: {1:SA:=x} {#1}")
    question, _ = export_moodle_question(make_multipart(part, make_true_false(True)))
    gap, _ = list_gaps(question)
    escaped = gap.removeprefix("{1:SHORTANSWER:=")[:-1]
    assert not re.search(r"[~}\\]|(?<!&)#", escaped)
    assert unescape(escaped).replace(r"\}", "}").replace(r"\#", "#") == answer
    assert "{#1}" not in question.findtext("questiontext/text")


def test_canvas_multipart_is_native_only_with_equal_marks():
    first = make_true_false(False)
    item = export_qti_item(make_multipart(first, make_choice("xyz", [2])))
    assert item.findtext(".//{*}fieldentry") == "multiple_dropdowns_question"
    assert read_qti_blanks(item) == {"part_a": "False", "part_b": "C"}
    item = export_qti_item(make_multipart(first, make_choice("xyz", [2], marks=2)))
    assert item.findtext(".//{*}fieldentry") == "essay_question"


@pytest.mark.parametrize("format_name", registry.WRITERS)
def test_multipart_export_keeps_every_text(format_name):
    choice = make_choice(["OptionX", "OptionY"], [0], feedback="WhyNot", prompt="PromptB")
    variant = make_multipart(make_true_false(True, prompt="PromptA"), choice, explanation="Overall")
    variant = replace(variant, parts=(replace(variant.parts[0], explanation="Own"), *choice.parts))
    text = export_variants(format_name, variant).text
    for expected in ("Shared", "PromptA", "PromptB", "OptionY", "WhyNot", "Own", "Overall"):
        assert expected in text


def test_paper_prints_parts_under_one_number():
    variant = make_multipart(make_numeric("731", "0", marks=3), make_true_false(True))
    paper, key = export_paper(variant)
    assert [each.text for each in paper.select("h2")] == ["1."]
    assert [each.text for each in paper.select(".part-label")] == ["(a) [3 marks]", "(b) [1 mark]"]
    assert "4 marks in total" in paper.header.text
    assert ("731" in paper.body.text, "(a) 731" in key.body.text) == (False, True)


@pytest.mark.parametrize(
    "variants",
    [
        (make_matrix(("1", "2")), make_matrix(("3", "4"), ("5", "6"))),
        (make_formula("x"), make_formula("2 x")),
    ],
)
def test_paper_does_not_depend_on_key(variants):
    first, second = (str(export_paper(variant)[0]) for variant in variants)
    assert first == second


@pytest.mark.parametrize("seed", range(8))
def test_paper_key_denotes_shuffled_items(seed):
    paper, key = export_paper(make_variant(OrderingInteraction(STEPS)), seed)
    steps = dict(zip("ABC", (each.text for each in paper.select("li")), strict=True))
    order = key.select_one(".answers li").text.split(", ")
    assert [steps[letter] for letter in order] == ["first", "second", "third"] != [*steps.values()]
    paper, key = export_paper(make_matching(), seed)
    left, right = ([each.text for each in column] for column in paper.select(".matching ol"))
    letters = re.findall("[A-D]", key.select_one(".answers li").text)
    assert dict(zip(left, (right[ord(each) - ord("A")] for each in letters), strict=True)) == PAIRS


@pytest.mark.parametrize(
    ("answer", "expected_spellings"),
    [("L₂ norm", ["L₂ norm", "L2 norm"]), ("Gauß", ["Gauß", "gauss"])],
)
def test_short_answer_lists_only_equivalent_unicode_forms(answer, expected_spellings):
    question, _ = export_moodle_question(make_variant(TextInteraction((answer,))))
    assert [each.text for each in question.iterfind("answer/text")] == expected_spellings
