course: ml
topic: neural/convolution
title: Convolutional networks
setup: |
  from copy import deepcopy

  from numpy.lib.stride_tricks import sliding_window_view
  from scipy.signal import correlate2d

  from mlquiz.lab.differences import numerical_gradient

  def correlate_with_scipy(images, kernels, bias, stride, padding):
      padded = np.pad(images, [(0, 0), (0, 0), (padding, padding), (padding, padding)])
      outputs = np.array([
          [sum(correlate2d(*pair, mode="valid") for pair in zip(image, kernel)) + offset
           for kernel, offset in zip(kernels, bias)]
          for image in padded
      ])
      return outputs[..., ::stride, ::stride]

  def estimate_pooling_gradient(grad_output, image, size, stride):
      """Apply central differences. `image` must hold integers; a decreasing offset breaks its ties."""
      def compute_loss(values):
          windows = sliding_window_view(values, (size, size), axis=(1, 2))[:, ::stride, ::stride]
          return (grad_output * windows.max(axis=(3, 4))).sum()
      offsets = np.linspace(0.5, 0, image.size).reshape(image.shape)
      return numerical_gradient(compute_loss, image + offsets, step=0.001)

  def preserves_arguments(function, *arguments):
      originals = deepcopy(arguments)
      function(*arguments)
      return all(map(np.array_equal, arguments, originals))

questions:
  - id: write-conv2d
    type: code
    difficulty: hard
    tags: [shapes, numpy]
    prompt: |
      Write the forward pass of a 2-D convolutional layer. The float arrays are `images` `(n, c_in, h, w)`,
      `kernels` `(c_out, c_in, kh, kw)` and `bias` `(c_out,)`.

      Add `padding` zeros (an integer, possibly 0) on all four sides of each image. Windows start at the top
      left and move by the integer `stride` along both axes. Drop any window that does not fit in the padded
      image; at least one fits. Each output is the sum of a window times a kernel, over all input channels,
      plus that kernel's bias. Do not flip the kernels.

      Return an array of shape `(n, c_out, h_out, w_out)`. Do not modify the arguments.
    hints:
      - '`h_out = (h + 2 * padding - kh) // stride + 1`, and likewise for `w_out`.'
      - Pad only the last two axes. The window of output `(i, j)` starts at `(i * stride, j * stride)`.
      - For one window of every image, `np.einsum("nchw,ochw->no", window, kernels)` does the sums.
    forbid: [scipy, torch]
    starter: |
      def convolve_images(images, kernels, bias, stride, padding):
          """Return the feature maps, of shape (n, c_out, h_out, w_out)."""
          ...
    solution: |
      from numpy.lib.stride_tricks import sliding_window_view

      def convolve_images(images, kernels, bias, stride, padding):
          border = (padding, padding)
          padded = np.pad(images, [(0, 0), (0, 0), border, border])
          windows = sliding_window_view(padded, kernels.shape[2:], (2, 3))
          windows = windows[:, :, ::stride, ::stride]
          output = np.einsum("ncijhw,ochw->noij", windows, kernels)
          return output + bias[:, None, None]
    tests:
      - name: one channel with stride 1 and no padding
        setup: |
          images = np.array([[[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]]])
          kernels, bias = np.array([[[[1.0, 0.0], [0.0, 10.0]]]]), np.array([0.5])
        call: convolve_images(images, kernels, bias, 1, 0)
        expected: np.array([[[[51.5, 62.5]]]])
      - name: several channels with padding and a non-square kernel
        setup: &random-layer |
          images = rng.normal(size=(2, 3, 5, rng.integers(6, 9)))
          kernels, bias = rng.normal(size=(4, 3, 3, 2)), rng.normal(size=4)
          padding = int(rng.integers(1, 4))
        call: convolve_images(images, kernels, bias, 1, padding)
        expected: correlate_with_scipy(images, kernels, bias, 1, padding)
      - name: a stride drops the windows that do not fit
        setup: |
          images = rng.normal(size=(3, 2, rng.integers(5, 8), rng.integers(8, 11)))
          kernels, bias = rng.normal(size=(4, 2, 2, 3)), rng.normal(size=4)
          stride, padding = int(rng.integers(2, 4)), int(rng.integers(3))
        call: convolve_images(images, kernels, bias, stride, padding)
        expected: correlate_with_scipy(images, kernels, bias, stride, padding)
      - name: a kernel that fits only after padding
        setup: |
          images = rng.normal(size=(1, 2, 2, 3))
          kernels, bias = rng.normal(size=(3, 2, 4, 5)), rng.normal(size=3)
        call: convolve_images(images, kernels, bias, 2, 1)
        expected: correlate_with_scipy(images, kernels, bias, 2, 1)
      - name: the arguments are not modified
        setup: *random-layer
        claim: all(preserves_arguments(convolve_images, images, kernels, bias, 1, p) for p in (0, padding))
    wrong_solutions:
      - replace: windows, kernels)
        with: windows, kernels[..., ::-1, ::-1])
        why: Flipping the kernels gives the convolution of signal processing. A layer cross-correlates.
      - replace: border = (padding, padding)
        with: border = (0, padding)
        why: The padding goes on both sides of each axis, so it adds `2 * padding` to the height and width.
      - replace: output + bias[:, None, None]
        with: output + images.shape[1] * bias[:, None, None]
        why: The bias is added once for each output, not once for each input channel.
    other_solutions:
      - |
        def convolve_images(images, kernels, bias, stride, padding):
            image_count, _, height, width = images.shape
            kernel_count, _, kh, kw = kernels.shape
            h_out = (height + 2 * padding - kh) // stride + 1
            w_out = (width + 2 * padding - kw) // stride + 1
            output = np.zeros((image_count, kernel_count, h_out, w_out))
            for i, j, u, v in np.ndindex(h_out, w_out, kh, kw):
                row, column = i * stride + u - padding, j * stride + v - padding
                if 0 <= row < height and 0 <= column < width:
                    pixels = images[:, :, row, column]
                    output[:, :, i, j] += pixels @ kernels[:, :, u, v].T
            return output + bias.reshape(1, -1, 1, 1)
    explanation: |
      A convolutional layer computes a cross-correlation: each output is the dot product of a kernel with a
      window that spans every input channel. In a padded height of `h + 2 * padding`, a window can start at
      rows 0 to `h + 2 * padding - kh`. Every `stride`-th start is used, which gives
      `(h + 2 * padding - kh) // stride + 1` rows. The tempting mistakes are to flip the kernel, as signal
      processing does, and to add the bias inside the loop over input channels.

  - id: write-max-pool-backward
    type: code
    difficulty: medium
    tags: [pooling, autodiff]
    prompt: |
      Max pooling takes the maximum of each `size` × `size` window in each channel of `image`, a float array
      of shape `(c, h, w)`. Windows start at the top left and move by `stride` along both axes, so they may
      overlap or leave gaps. There is no padding, and a window that does not fit is dropped.

      `grad_output`, of shape `(c, h_out, w_out)`, is the gradient of a loss with respect to the pooled
      output. Return the gradient with respect to `image`, with shape `(c, h, w)`.

      If a window's maximum is tied, only the first such entry in row-major order receives that window's
      gradient. Do not modify the arguments.
    hints:
      - A small change to an entry alters a window's output only if that entry is the maximum.
      - '`window.argmax()` is the flat index of the first maximum. `divmod` converts it to a row and column.'
      - One entry can be the maximum of several overlapping windows, so accumulate with `+=`.
    forbid: [torch]
    starter: |
      def backpropagate_max_pool(grad_output, image, size, stride):
          """Return the gradient for image, of shape (c, h, w)."""
          ...
    solution: |
      def backpropagate_max_pool(grad_output, image, size, stride):
          grad_image = np.zeros(image.shape)
          for (channel, i, j), gradient in np.ndenumerate(grad_output):
              top, left = i * stride, j * stride
              window = image[channel, top : top + size, left : left + size]
              row, column = divmod(window.argmax(), size)
              grad_image[channel, top + row, left + column] += gradient
          return grad_image
    tests:
      - name: two disjoint windows
        setup: |
          image = np.array([[[1.0, 5.0, 2.0, 0.0], [3.0, 4.0, 7.0, 6.0]]])
          grad_output = np.array([[[10.0, -20.0]]])
        call: backpropagate_max_pool(grad_output, image, 2, 2)
        expected: np.array([[[0.0, 10.0, 0.0, 0.0], [0.0, 0.0, -20.0, 0.0]]])
      - name: overlapping windows accumulate their gradients
        setup: &overlapping-windows |
          image = rng.permutation(40).reshape(2, 4, 5) - 30.0
          grad_output = rng.normal(size=(2, 2, 3))
        call: backpropagate_max_pool(grad_output, image, 3, 1)
        expected: estimate_pooling_gradient(grad_output, image, 3, 1)
        tolerance: 0.000001
      - name: entries outside every window have zero gradient
        setup: |
          image = rng.permutation(54).reshape(1, 6, 9) - 60.0
          grad_output = rng.normal(size=(1, 2, 3))
        call: backpropagate_max_pool(grad_output, image, 2, 3)
        expected: estimate_pooling_gradient(grad_output, image, 2, 3)
        tolerance: 0.000001
      - name: a tie goes to the first maximum in row-major order
        setup: |
          image = rng.integers(2, size=(2, 4, 7)).astype(float)
          grad_output = rng.normal(size=(2, 2, 3))
        call: backpropagate_max_pool(grad_output, image, 2, 2)
        expected: estimate_pooling_gradient(grad_output, image, 2, 2)
        tolerance: 0.000001
      - name: the arguments are not modified
        setup: *overlapping-windows
        claim: preserves_arguments(backpropagate_max_pool, grad_output, image, 3, 1)
    wrong_solutions:
      - replace: += gradient
        with: = gradient
        why: An entry that is the maximum of several windows needs the sum of their gradients.
      - replace: row, column = divmod(window.argmax(), size)
        with: row, column = np.nonzero(window == window.max())
        why: The mask `window == window.max()` gives the whole gradient to every tied entry.
      - replace: i * stride, j * stride
        with: i * size, j * size
        why: Windows start at multiples of `stride`, which need not equal `size`.
    other_solutions:
      - |
        def backpropagate_max_pool(grad_output, image, size, stride):
            channels, i, j = np.indices(grad_output.shape)
            candidates = [
                image[channels, i * stride + u, j * stride + v]
                for u, v in np.ndindex(size, size)
            ]
            u, v = np.unravel_index(np.argmax(candidates, axis=0), (size, size))
            result = np.zeros_like(image)
            indices = (channels, i * stride + u, j * stride + v)
            np.add.at(result, indices, grad_output)
            return result
    explanation: |
      Locally, the maximum of a window equals one of its entries, so its derivative is 1 for that entry and 0
      for the others. The backward pass routes each output's gradient to the argmax. By the chain rule, an
      entry that is the maximum of several windows receives the sum. At a tie the maximum has no derivative,
      and choosing one entry gives a valid subgradient. The tempting mask `window == window.max()` does not:
      it multiplies the gradient by the number of tied entries, and ties are common after ReLU.
