"""The `text` type: normalization, validation and the spellings that an LMS receives."""

import json
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mlquiz.interactions.base import ResponseFormatError
from mlquiz.interactions.text import TextDistractor, TextInteraction, normalize_text
from tests.exporters.support import export_variants, make_variant
from tests.interactions.grading import grade_text


@pytest.mark.parametrize(
    ("answer", "text", "is_correct"),
    [
        ("cross-validation", "Cross  Validation", True),
        ("cross validation", "cross\N{EN DASH}validation", True),
        ("cross-validation", "crossvalidation", False),
        ("naïve Bayes", "nai\N{COMBINING DIAERESIS}ve\N{NO-BREAK SPACE}bayes", True),
        ("Bayes' rule", "bayes\N{RIGHT SINGLE QUOTATION MARK} rule", True),
        ("L2", "\N{FULLWIDTH LATIN CAPITAL LETTER L}2", True),
        ("-1", "1", False),
        ("n-1", "n 1", False),
        ("10²", "102", False),
        ("10²", "10^2", True),
    ],
)
def test_text_grade_ignores_only_form_case_spaces_and_hyphens(answer, text, is_correct):
    assert grade_text(TextInteraction((answer,)), text).is_correct == is_correct


def test_text_grade_respects_case_if_case_sensitive():
    interaction = TextInteraction(("Q",), is_case_sensitive=True)
    assert [grade_text(interaction, text).is_correct for text in "Qq"] == [True, False]


def test_text_grade_returns_feedback_of_matching_distractor():
    interaction = TextInteraction(("lasso",), (TextDistractor("ridge", "That is L2."),))
    assert grade_text(interaction, "RIDGE").feedback == ["That is L2."]


@pytest.mark.parametrize("text", ["", "\N{ZERO WIDTH SPACE}", ":qiut", "a" * 501])
def test_text_parse_rejects_empty_overlong_and_command_like_text(text):
    with pytest.raises(ResponseFormatError):
        TextInteraction(("a",)).parse_response(text)


@given(st.text("aB -\N{EN DASH}1²ß?", max_size=10), st.booleans())
def test_normalize_text_is_idempotent(text, is_case_sensitive):
    normalized = normalize_text(text, is_case_sensitive)
    assert normalize_text(normalized, is_case_sensitive) == normalized


def test_text_key_is_unchanged_by_added_synonym_and_changed_by_replacement():
    previous = TextInteraction(("lasso",))
    assert TextInteraction(("L1", "Lasso")).has_same_key(previous)
    assert not TextInteraction(("ridge",)).has_same_key(previous)


@pytest.mark.parametrize("answer", ["no", "1.10", "010", "true"])
def test_text_answer_keeps_yaml_scalar_as_written(mlquiz, write_bank, answer):
    bank = write_bank(f"- {{id: q, type: text, prompt: P, answer: {answer}, explanation: E}}")
    result = mlquiz("grade", "q", answer, "--bank", bank, "--json")
    assert json.loads(result.stdout)["score"] == 1


def test_validate_rejects_trap_that_is_graded_correct(mlquiz, write_bank):
    bank = write_bank("""
        - {id: q, type: text, prompt: Name it., answer: k means, explanation: E,
           traps: [{value: K-means, why: W}]}
    """)
    result = mlquiz("validate", bank)
    assert result.returncode == 1 and "trap-too-close" in result.stdout + result.stderr


def test_moodle_export_lists_spellings_and_escapes_wildcard():
    interaction = TextInteraction(("A* tree-search",), (TextDistractor("greedy", "No."),))
    quiz = ElementTree.fromstring(export_variants("moodle", make_variant(interaction)).content)
    assert [(each.findtext("text"), each.get("fraction")) for each in quiz.iter("answer")] == [
        (r"A\* tree-search", "100"),
        (r"A\* tree search", "100"),
        ("greedy", "0"),
    ]


@pytest.mark.parametrize(
    ("format_name", "interaction", "expected_warning"),
    [
        ("gift", TextInteraction(("Q",), is_case_sensitive=True), "case-sensitive"),
        ("qti", TextInteraction(("Q",), is_case_sensitive=True), "case-sensitive"),
        ("gift", TextInteraction(("a->b",)), "matching"),
    ],
)
def test_export_writes_essay_if_format_would_misgrade_answer(
    format_name, interaction, expected_warning
):
    export = export_variants(format_name, make_variant(interaction))
    assert not export.skipped_uids
    assert "as an essay" in export.warnings and expected_warning in export.warnings
