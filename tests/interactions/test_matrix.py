from contextlib import suppress
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mlquiz.interactions.base import ResponseFormatError
from mlquiz.interactions.matrix import MatrixDistractor, MatrixInteraction
from mlquiz.interactions.tolerance import parse_tolerance
from tests.interactions.grading import grade_text
from tests.interactions.round_trip import check_test_responses


def parse_rows(text, convert=Decimal):
    return tuple(tuple(map(convert, row.split())) for row in text.split(";"))


def make_matrix(key, tolerance="0", traps=(), **fields):
    distractors = tuple(MatrixDistractor(parse_rows(value), why) for value, why in traps)
    return MatrixInteraction(
        parse_rows(key), parse_tolerance(tolerance), parse_rows(key, str), distractors, **fields
    )


@pytest.mark.parametrize(
    "text",
    [
        "1 -2; 0.5 4",
        "1, -2; 1/2, 4;",
        "[[1, -2], [0.5, 4]]",
        "[[1 −2] [.5 4]]",
        "[1 -2; 50% 4]",
        "((1, -2), (0.5, 4))",
        "[1, -2], [0.5, 4]",
        "[1, -2]; [0.5, 4]",
        "1\t-2\r\n0.5 4",
        "[[1, -2],\n [0.5, 4]]",
        "np.array([[1., -2.], [0.5, 4.]])",
        "[1 0.5; -2 4]^T",
        "1/2 * [2 -4; 1 8]",
        "-[-2 4; -1 -8]/2",
        "3 - 2, 1 - 3; 1 / 2, 2 * 2",
        "(3 - 2) -2; sqrt(1/4) 2^2",
    ],
)
def test_parse_response_reads_each_notation(text):
    assert grade_text(make_matrix("1 -2; 0.5 4"), text).is_correct


@pytest.mark.parametrize("text", ["2 1", "2; 1", "[[2], [1]]", "[[2, 1]]", "(2, 1)'", "(2) (1)"])
def test_grade_response_accepts_vector_as_row_or_column(text):
    assert grade_text(make_matrix("2 1"), text).is_correct


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1 2; 3", "row 2 has 1"),
        ("[[1, 2], [3]]", "row 2 has 1"),
        ("[[1, 2], [3, 4]", "closing ]"),
        ("1 2)", "no opening bracket"),
        ("", "empty entry"),
        ("1,,2", "empty entry"),
        ("1 2;; 3 4", "empty entry"),
        ("1 - 2", "around an operator"),
        ("1 /2 3", "around an operator"),
        ("1 -2, 3 -4", "one entry or two"),
        ("1 2, 3 4", "entry '1 2'"),
        ("0,5 1,5", "entry '5 1'"),
        ("1,000, 2", "A comma separates"),
        ("[[[1, 2]]]", "not one entry"),
        ("1+2[3, 4]", "not one entry"),
        ("x 1", "entry 'x'"),
        ("1/0 1", "entry '1/0'"),
        ("9^9^9^9 1", "entry '9"),
        ("1 " * 145, "at most 144"),
        ("1" * 4001, "at most 4000"),
    ],
    ids=lambda value: value[:20],
)
def test_parse_response_refuses_ragged_or_ambiguous_text(text, message):
    with pytest.raises(ResponseFormatError) as error:
        make_matrix("1 2").parse_response(text)
    assert message in error.value.message


@given(st.text("012.,;[]() -+/^T'\n", max_size=14))
def test_grade_response_never_accepts_text_without_the_digits_of_the_key(text):
    with suppress(ResponseFormatError):
        assert not grade_text(make_matrix("3.14159 7.38906"), text).is_correct


@pytest.mark.parametrize(
    ("key", "tolerance", "up_to", "text", "is_correct"),
    [
        ("2 1", "0.01", "", "2.01 0.99", True),
        ("2 1", "0.01", "", "2.011 1", False),
        ("2 1", "0.01", "", "-2 -1", False),
        ("100 1 0", "1%", "", "101 1.01 0", True),
        ("100 1 0", "1%", "", "100 1.5 0", False),
        ("100 1 0", "1%", "", "100 1 0.001", False),
        ("2 1", "0.01", "sign", "-2 -1", True),
        ("2 1", "0.01", "sign", "-2 1", False),
        ("2 1", "0.01", "sign", "4 2", False),
        ("2 1", "0.01", "scale", "-0.89 -0.45", True),
        ("1300 700", "0.01", "scale", "0.88 0.47", True),
        ("2 1", "0.01", "scale", "2e-200 1e-200", True),
        ("2 1", "0.01", "scale", "1e-200 2e-200", False),
        ("2 1", "0.01", "scale", "2 1.1", False),
        ("2 1", "0.01", "scale", "0 0", False),
        ("0.002 0.001", "0.01", "scale", "0.001 0.002", False),
        ("2 1", "0", "scale", "2/sqrt(5) 1/sqrt(5)", True),
        ("2 1 0", "1%", "scale", "4 2 0.01", False),
        ("1 2; 3 4", "0", "scale", "2 4; 3 4", False),
    ],
)
def test_grade_response_applies_tolerance_and_up_to(key, tolerance, up_to, text, is_correct):
    assert grade_text(make_matrix(key, tolerance, up_to=up_to), text).is_correct == is_correct


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1 2; 0 4", ["Wrong entry (row, column): (2, 1)."]),
        ("-1 -2; -3 4", ["Wrong entry (row, column): (2, 2)."]),
        ("1 2 3 4", ["The shape is wrong: a vector of length 4, not a 2 × 2 matrix."]),
        (
            "-1 -3; -2 -4",
            [
                "Wrong entries (row, column): (1, 2), (2, 1).",
                "That is the transpose of the answer.",
                "Rows come first.",
            ],
        ),
    ],
)
def test_grade_response_names_wrong_entries_shape_and_trap(text, expected):
    matrix = make_matrix("1 2; 3 4", traps=[("1 3; 2 4", "Rows come first.")], up_to="sign")
    assert grade_text(matrix, text).feedback == expected


def test_grade_response_omits_feedback_of_zero_trap_for_nonzero_response():
    matrix = make_matrix("2 1", traps=[("0 0", "Zero.")], up_to="scale")
    assert grade_text(matrix, "1 5").feedback == ["That is not a multiple of the answer."]


def test_build_feedback_blocks_marks_wrong_entry():
    matrix = make_matrix("1 2; 3 4")
    [(_, value, grade)] = grade_text(matrix, "1 2; 10 4").parts
    assert matrix.build_feedback_blocks(value, grade)[-1].items[0][1] == "[  1  2 ]\n[ 10✗ 4 ]"


def test_get_input_spec_hides_shape_and_restores_saved_response():
    matrix = make_matrix("1 2; 3 4")
    assert matrix.get_input_spec() == make_matrix("5 6 7").get_input_spec()
    assert matrix.get_input_spec(matrix.parse_response("1/2 3")).draft == "1/2 3"


@pytest.mark.parametrize("text", ["3 4", "3% 4%", "[3, 4] %"])
def test_parse_response_ignores_unit(text):
    assert grade_text(make_matrix("3 4", unit="%"), text).is_correct


def test_has_same_key_compares_values_and_up_to():
    previous = make_matrix("2 1", up_to="scale")
    assert make_matrix("4 2", up_to="scale").has_same_key(previous)
    assert not make_matrix("1 2", up_to="scale").has_same_key(previous)
    assert not make_matrix("2 1").has_same_key(previous)


@pytest.mark.parametrize("up_to", ["", "sign", "scale"])
def test_build_test_responses_match_grader_after_serialization(up_to):
    matrix = make_matrix("1 2; 3 4", "1%", [("1 3; 2 4", "Why.")], unit="m", up_to=up_to)
    check_test_responses(matrix)
