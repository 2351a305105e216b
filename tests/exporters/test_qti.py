import pytest

from tests.exporters.qti_reader import find_correct_texts, find_scoring_rules, read_documents
from tests.exporters.support import (
    export_variants,
    make_bug_fix,
    make_choice,
    make_numeric,
    make_self_assessed,
    make_true_false,
)


@pytest.mark.parametrize(
    ("variant", "question_type", "expected_texts"),
    [
        (make_true_false(False), "true_false_question", ["False"]),
        (
            make_choice(["a", "$a<b$"], {1}, feedback="w"),
            "multiple_choice",
            [r"\(a&lt;b\)"],
        ),
        (make_choice("abc", {0, 2}, multiple=True), "multiple_answers", ["a", "c"]),
        (make_bug_fix(()), "multiple_choice", ["No line is wrong"]),
        (make_self_assessed(), "essay_question", []),
    ],
)
def test_export_scores_correct_options(variant, question_type, expected_texts):
    quiz, _ = read_documents(export_variants("qti", variant).content)
    assert quiz.findtext(".//{*}fieldentry").startswith(question_type)
    assert find_correct_texts(quiz) == expected_texts


def test_export_writes_decimal_bounds_and_distractor_as_feedback():
    quiz, _ = read_documents(
        export_variants("qti", make_numeric("0.3", "0.1", distractor="0.9")).content
    )
    (rule,) = find_scoring_rules(quiz)
    assert [element.text for element in rule.iter() if element.get("respident")] == [
        "0.3",
        "0.2",
        "0.4",
    ]
    assert "If you got 0.9: That is recall." in quiz.findtext(".//{*}itemfeedback//{*}mattext")


def test_export_puts_twins_in_group_that_selects_one():
    quiz, _ = read_documents(
        export_variants("qti", (make_true_false(True), make_true_false(False, index=1))).content
    )
    group = quiz.find(".//{*}section/{*}section")
    assert group.findtext(".//{*}selection_number") == "1"
    assert len({item.get("ident") for item in group.findall("{*}item")}) == 2


def test_export_shuffles_quiz_only_if_every_item_allows_it():
    shuffled = make_choice("ab", {0}, shuffle=True, topic="other")
    export = export_variants("qti", make_bug_fix(id="lines"), shuffled)
    _, first, _, second = read_documents(export.content)
    assert [each.findtext("{*}shuffle_answers") for each in (first, second)] == ["false", "true"]
    assert "keep shuffling off for these: lines" in export.warnings


def test_export_reports_keys_below_canvas_resolution():
    variants = [make_numeric("0.00002", "0", id="tiny"), make_numeric("0.03125", "0", id="fine")]
    export = export_variants("qti", *variants)
    quiz, _ = read_documents(export.content)
    assert [item.get("title") for item in quiz.iterfind(".//{*}item")] == ["fine"]
    assert "to 0: tiny" in export.warnings
    assert "after importing: fine" in export.warnings


def test_export_wraps_feedback_in_element_with_attribute():
    quiz, _ = read_documents(
        export_variants(
            "qti", make_choice("ab", {0}, feedback="a < b", explanation="a < b")
        ).content
    )
    feedback_texts = [text.text for text in quiz.iterfind(".//{*}itemfeedback//{*}mattext")]
    assert feedback_texts == ['<div class="mlquiz-feedback"><p>a &lt; b</p></div>'] * 3


def test_export_delimits_display_math_with_dollars():
    variant = make_choice(["$$x$$"], {0}, prompt="$$x$$", feedback="$$x$$", explanation="$$x$$")
    quiz, _ = read_documents(export_variants("qti", variant).content)
    assert ["$$x$$" in text.text for text in quiz.iterfind(".//{*}mattext")] == [True] * 4


def test_export_writes_marks_in_items_and_groups():
    twins = tuple(make_true_false(index == 0, index=index, marks="2.5") for index in range(2))
    quiz, _ = read_documents(export_variants("qti", twins, make_bug_fix(id="b", marks=10)).content)
    assert quiz.findtext(".//{*}points_per_item") == "2.5"
    fields = quiz.iterfind(".//{*}qtimetadatafield")
    points = [entry.text for label, entry in fields if label.text == "points_possible"]
    assert points == ["2.5", "2.5", "10"]
