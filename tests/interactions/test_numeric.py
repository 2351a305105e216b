from contextlib import suppress

import pytest
from hypothesis import given

from mlquiz.interactions.base import ResponseFormatError
from tests.factories import make_numeric
from tests.interactions.grading import ANY_TEXT, grade_text, summarize_graded


@pytest.mark.parametrize(
    ("key", "tolerance", "text", "is_correct"),
    [
        ("0.3", "0.1", "0.4", True),
        ("0.3", "0.1", "0.2", True),
        ("0.3", "0.1", "0.4000000000000001", False),
        ("-2", "0.1", "-2.05", True),
        ("-2", "0.1", "−2.05", True),
        ("-2", "0.1", "2", False),
        ("0", "0", "0", True),
        ("0", "0", "-0.0", True),
        ("0", "0", "1e-13", False),
        *[("0.5", "0", text, True) for text in (".5", "0.50", "1/2", "50%", "5e-1", "0,5")],
        *[("0.5", "0", text, True) for text in ("+.5", " 1 / 2 ", "50 %", "5E-1", "1,5/3")],
        ("0.125", "0", "0,125", True),
        ("0.30000000000000004", "0", "0.3", True),
        ("0.3333333333333333", "0", "1/3", True),
        ("0.3333333333333333", "0", "0.333333", False),
        ("1.33333333333", "0", "4/3", True),
        ("0.5", "0", "0.5000001", False),
        ("1e15", "0", "1000000000000001", False),
        ("1e-20", "0", "0", False),
        ("16", "0", "16.000", True),
        ("16", "0", "1e400", False),
    ],
)
def test_numeric_grades_within_inclusive_tolerance(key, tolerance, text, is_correct):
    assert grade_text(make_numeric(key, tolerance), text).is_correct is is_correct


def test_numeric_gives_feedback_of_matching_distractor():
    interaction = make_numeric("0.8", "0.005", [("0.6", "That is recall.")])
    assert grade_text(interaction, "0.604").feedback == ["That is recall."]
    assert grade_text(interaction, "0.7").feedback == []


@pytest.mark.parametrize(
    ("unit", "text", "is_correct"),
    [
        *[("%", text, True) for text in ("3", "3%", "3 %", "3.0%", "6/2", "3%?")],
        *[("%", text, False) for text in ("0.03", "0.03%", "300%")],
        *[("ms", text, True) for text in ("3", "3ms", "3 ms", "3e0 ms")],
        ("ms", "4 ms", False),
        ("MB", "3 MB", True),
        ("°", "3°", True),
        ("bits/s", "6/2 bits/s", True),
        ("", "300%", True),
        ("", "3%", False),
    ],
)
def test_numeric_accepts_optional_unit(unit, text, is_correct):
    assert grade_text(make_numeric("3", unit=unit), text).is_correct is is_correct


@pytest.mark.parametrize(
    ("unit", "text"),
    [
        ("%", "%"),
        ("%", "3%%"),
        ("ms", "ms"),
        ("ms", "3 s"),
        ("ms", "300%"),
        ("MB", "3 Mb"),
        ("", "3 ms"),
    ],
)
def test_numeric_rejects_other_unit_or_missing_number(unit, text):
    with pytest.raises(ResponseFormatError):
        grade_text(make_numeric("3", unit=unit), text)


@pytest.mark.parametrize(("unit", "expected"), [("%", "3%"), ("ms", "3 ms"), ("", "3")])
def test_numeric_displays_unit_in_input_and_key(unit, expected):
    interaction = make_numeric("3", unit=unit)
    assert interaction.get_input_spec().unit == unit
    assert interaction.summarize_correct_response() == expected


@pytest.mark.parametrize(("text", "status"), [("3", 0), ("3%", 0), ("0.03", 1), ("3 ms", 2)])
def test_grade_command_applies_unit_from_bank(mlquiz, write_bank, text, status):
    bank = write_bank("- {id: q, type: numeric, prompt: 'How many?', answer: 3, unit: '%'}\n")
    assert mlquiz("grade", "q", text, "--bank", bank).returncode == status


@pytest.mark.parametrize(
    "text",
    [
        *("16,000", "-1,234", "1,234.5", "1,000,000", "1,2,3"),
        *("nan", "inf", "1/0", "1/0.0", "1/", "%"),
        *("", "?", "1 6", "1_6", "4*", "0x10", "²"),
        *("1e999999999", "1e-999999999"),
        pytest.param("9" * 5000, id="5000 digits"),
    ],
)
def test_numeric_rejects_invalid_text(text):
    with pytest.raises(ResponseFormatError):
        grade_text(make_numeric("16"), text)


@given(ANY_TEXT)
def test_numeric_grades_or_rejects_any_text(text):
    with suppress(ResponseFormatError):
        assert all(summarize_graded(grade_text(make_numeric("16"), text)))


def test_numeric_does_not_count_correct_guess_as_recalled():
    assert grade_text(make_numeric("16"), "16").is_recalled
    graded = grade_text(make_numeric("16"), "16?")
    assert graded.is_correct and not graded.is_recalled
