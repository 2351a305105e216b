import numpy as np

from mlquiz.lab.attention import attend, rotate, sinusoid


def test_attend_with_two_keys_returns_sigmoid_of_scaled_score_difference():
    output = attend([[1, 1, 1, 1]], [[1, 1, 1, 0], [0, 0, 0, 1]], [[1], [0]])
    np.testing.assert_allclose(output, [[1 / (1 + np.exp(-1))]])


def test_attend_with_causal_mask_and_equal_scores_returns_cumulative_means():
    zeros = np.zeros((3, 2))
    np.testing.assert_allclose(attend(zeros, zeros, [2, 4, 9], np.tri(3)), [2, 3, 5])


def test_rotate_uses_one_frequency_per_coordinate_pair():
    expected = [np.cos(3), np.sin(3), -2 * np.sin(0.03), 2 * np.cos(0.03)]
    np.testing.assert_allclose(rotate([1, 0, 0, 2], 3), expected)


def test_sinusoid_interleaves_sines_and_cosines():
    np.testing.assert_allclose(sinusoid(3, 4), [np.sin(3), np.cos(3), np.sin(0.03), np.cos(0.03)])
