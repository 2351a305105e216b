import numpy as np
import pytest
from scipy.signal import correlate

from mlquiz.lab.convolution import conv2d, pool


@pytest.mark.parametrize(
    ("stride", "padding", "dilation"), [(1, 0, 1), (2, 1, 1), (1, 2, 2), (3, 1, 2)]
)
def test_conv2d_matches_scipy(stride, padding, dilation):
    rng = np.random.default_rng(0)
    image, kernels = rng.normal(size=(2, 9, 8)), rng.normal(size=(4, 2, 3, 3))
    dilated_kernels = np.zeros((4, 2, 2 * dilation + 1, 2 * dilation + 1))
    dilated_kernels[..., ::dilation, ::dilation] = kernels
    padded = np.array([np.pad(channel, padding) for channel in image])
    expected = [
        correlate(padded, kernel, "valid")[0, ::stride, ::stride] for kernel in dilated_kernels
    ]
    actual = conv2d(image, kernels, stride, padding, dilation)
    np.testing.assert_allclose(actual, expected, atol=1e-12)


@pytest.mark.parametrize(
    ("reduce", "expected"),
    [(np.max, [[[6, 8]], [[16, 18]]]), (np.mean, [[[3, 5]], [[13, 15]]])],
)
def test_pool_reduces_per_channel_and_drops_incomplete_windows(reduce, expected):
    assert pool(np.arange(20).reshape(2, 2, 5), 2, reduce).tolist() == expected
