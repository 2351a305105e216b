from fractions import Fraction
from math import inf, nan

import numpy as np
import pytest
from numpy import array, float32

from mlquiz.execution.judging.comparison import ValueTolerance, find_difference


@pytest.mark.parametrize(
    ("actual", "expected"),
    [
        ([[1, 2], [3, 4]], array([[1.0, 2], [3, 4]])),
        ([array([1, 2]), (3, 4)], array([[1, 2], [3, 4]])),
        (array([[1, 2], [3, 4]]), [[1, 2], [3, 4]]),
        (array(2.0), 2),
        (Fraction(1, 3), 1 / 3),
        (0.1 + 0.2, 0.3),
        (1e9 + 1, 1e9),
        ([nan, inf, -inf], array([nan, inf, -inf])),
        ([1e5, 1e-10], array([1e5, 0.0])),
        (0.0, 1e-17),
        (1.00001, float32(1)),
        ([1, 0], array([True, False])),
        (np.True_, True),
        (10**400, 10**400),
        ({"b": [1, (2, None)], "a": "x"}, {"a": "x", "b": (1, [2.0, None])}),
        (["a", "b"], array(["a", "b"])),
        (frozenset({1, 2}), {2, 1}),
        ([], np.empty(0)),
        (1j, array(1j)),
    ],
)
def test_find_difference_accepts_equal_values(actual, expected):
    assert find_difference(actual, expected) is None


@pytest.mark.parametrize(
    ("actual", "expected", "message_part"),
    [
        (1.0, np.ones(3), "is a single number, but should be an array of shape (3,)"),
        (np.ones((3, 1)), np.ones(3), "has shape (3, 1)"),
        (np.ones((1, 3)), np.ones((2, 3)), "has shape (1, 3)"),
        (np.ones((2, 1)), [1, 1], "result[0] has shape (1,)"),
        ([1.0], 1.0, "should be a number"),
        ([], 1.0, "has shape (0,)"),
        ([[1, 2], [3]], np.ones((2, 2)), "ragged"),
        ([1, nan], array([1.0, 2]), "result[1] is nan, not 2 (1 of 2"),
        (0.0, nan, "is 0, not nan"),
        (-inf, inf, "is -inf, not inf"),
        (1e308, inf, "not inf"),
        ([inf, 5], array([inf, 1]), "is 5, not 1"),
        ([-1e9, 0.2], array([-1e9, 0.5]), "is 0.2, not 0.5"),
        ([-1e9, 0.2], float32([-1e9, 0.5]), "is 0.2, not 0.5"),
        (1.00001, 1.0, "is 1.00001, not 1"),
        (1.001, float32(1), "is 1.001, not 1"),
        (0.0, 1e-9, "not 1e-09"),
        ([2e-10, 1e-10], array([1e-10, 2e-10]), "2 of 2"),
        (10**7 + 1, 10**7, "is 10000001, not 10000000"),
        (2**60 + 1, 2**60, "not 1152921504606846976"),
        (np.uint8([1]), np.uint8([2]), "is 1, not 2"),
        (False, True, "is False, not True"),
        (0.7, True, "is 0.7, not True"),
        ([True, True], array([True, False]), "is True, not False"),
        (True, 0.5, "is True, not 0.5"),
        (1 + 1j, 1.0, "not 1"),
        (None, 0.0, "is None"),
        (None, nan, "is None"),
        (0, None, "of type int"),
        ("1", 1, "of type str"),
        ("ab", ["a", "b"], "of type str"),
        (iter([1]), [1], "of type list_iterator"),
        ([1, 2, 3], (1, 2), "has length 3, not 2"),
        ({"a": 1, "b": 2}, {"a": 1}, "has the keys"),
        ({"a": [1, [2, 4]]}, {"a": [1, [2, 3]]}, "result['a'][1][1] is 4, not 3"),
        ({1}, {1, 2}, "differs"),
    ],
)
def test_find_difference_describes_unequal_values(actual, expected, message_part):
    assert message_part in find_difference(actual, expected)


@pytest.mark.parametrize(
    ("tolerance", "expected", "accepted", "rejected"),
    [
        (ValueTolerance(absolute=0.1), 100, 100.09, 100.11),
        (ValueTolerance(absolute=1e-10), 1.0, 1 + 1e-11, 1 + 1e-9),
        (ValueTolerance(absolute=0), 0.3, 0.1 + 0.2, 0.3 + 1e-11),
        (ValueTolerance(relative=0.01), 200, 201.9, 202.1),
        (ValueTolerance(relative=0.01), 0.0, 1e-16, 1e-6),
        (ValueTolerance(relative=0.01), 1e-30, 1.001e-30, 0.0),
        (ValueTolerance(relative=0.01), array([1, 1e-30]), [1, 1.001e-30], [1, 2e-30]),
        (ValueTolerance(absolute=0.1), {"a": [1]}, {"a": [1.05]}, {"a": [nan]}),
    ],
)
def test_find_difference_applies_tolerance(tolerance, expected, accepted, rejected):
    assert find_difference(accepted, expected, tolerance) is None
    assert find_difference(rejected, expected, tolerance)
