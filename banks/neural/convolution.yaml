course: ml
topic: neural/convolution
title: Convolutional networks
setup: |
  from mlquiz.lab.convolution import conv2d, patches, pool
  from mlquiz.lab.differences import numerical_gradient
  from mlquiz.lab.layers import relu

questions:
  # Shapes

  - id: conv-output-width
    type: numeric
    difficulty: easy
    tags: [shapes]
    draw: |
      width, size = rng.integers(20, 65), rng.choice([3, 5, 7])
      stride, padding = rng.integers(2, 4), rng.integers(1, 4)
    prompt: |
      A <<size>>×<<size>> convolution with stride <<stride>> is applied to a <<width>>×<<width>> image with
      zero padding of <<padding>> on every side. Windows that do not fit are dropped. How wide is the output?
    solve: |
      room = width + 2 * padding - size
    answer: room // stride + 1
    tolerance: 0
    check: |
      result = conv2d(np.ones((1, width, width)), np.ones((1, 1, size, size)), stride, padding).shape[-1]
    traps:
      - {value: room // stride, why: 'That counts the moves. The starting position gives an output too.'}
      - {value: room + 1, why: That is the width at stride 1.}
    explanation: |
      The window has <<room>> pixels to move through in the padded image. Divide by the stride, round
      down and add one for the starting position: <<answer:.0f>>.

  - id: which-convolutions-keep-size
    type: choice
    multiple: true
    difficulty: medium
    tags: [shapes]
    prompt: |
      Which of these convolutions turn a 32×32 input into a 32×32 output? All have stride 1, padding is
      added on every side, and the dilation is 1 unless stated.
    options:
      - text: 5×5 kernel, padding 2
        correct: true
        given: {size: 5, padding: 2, dilation: 1}
      - text: 3×3 kernel, dilation 3, padding 3
        correct: true
        given: {size: 3, padding: 3, dilation: 3}
        why: The dilated kernel spans 7 pixels.
      - text: 4×4 kernel, padding 2
        given: {size: 4, padding: 2, dilation: 1}
        why: The output is <<width>> wide. An even kernel needs unequal padding on the two sides.
      - text: 3×3 kernel, dilation 2, padding 1
        given: {size: 3, padding: 1, dilation: 2}
        why: The dilated kernel spans 5 pixels, so the output is <<width>> wide.
      - text: 1×1 kernel, padding 1
        given: {size: 1, padding: 1, dilation: 1}
        why: It loses nothing at the border, so padding makes the output <<width>> wide.
    check: |
      width = conv2d(np.ones((1, 32, 32)), np.ones((1, 1, size, size)), 1, padding, dilation).shape[-1]
    claim: width == 32
    settles: true
    explanation: |
      A kernel of size $k$ with dilation $d$ removes $d(k - 1)$ pixels from the width, so it needs half
      of that as padding on each side.

  - id: bug-conv-window-ignores-stride
    type: code_bug
    difficulty: easy
    tags: [shapes]
    prompt: |
      `convolve` should slide a square `kernel` over a square 2-D `image` with the given `stride` and no
      padding, as a convolutional layer does (without flipping the kernel). Is a line wrong?
    code: |
      def convolve(image, kernel, stride):
          k = len(kernel)
          n = (len(image) - k) // stride + 1
          out = np.zeros((n, n))
          for i in range(n):
              for j in range(n):
                  top, left = i * stride, j
                  window = image[top:top + k, left:left + k]
                  out[i, j] = (window * kernel).sum()
          return out
    fix: {replace: 'i * stride, j', with: 'i * stride, j * stride'}
    other_fixes:
      - {replace: 'left:left + k', with: 'left * stride:left * stride + k'}
    wrong_fixes:
      - {replace: 'i * stride, j', with: 'i * stride, j + stride', why: 'The stride is the distance between windows, not an offset.'}
      - {replace: 'i * stride, j', with: 'j * stride, i * stride', why: This transposes the output.}
    equivalent:
      - {replace: np.zeros, with: np.ones, why: Every entry of `out` is overwritten.}
    check: |
      shapes_match, errors = True, []
      for image_size, kernel_size, stride in [(10, 3, 2), (13, 4, 3), (6, 2, 1), (9, 2, 4), (11, 5, 2)]:
          image, kernel = rng.normal(size=(image_size,) * 2), rng.normal(size=(kernel_size,) * 2)
          expected = conv2d([image], [[kernel]], stride)[0]
          actual = convolve(image, kernel, stride)
          shapes_match &= np.shape(actual) == expected.shape
          errors.append(np.abs(actual - expected).max())
      error = np.max(errors)
    claim: shapes_match and error < 1e-9
    explanation: |
      Output column `j` starts at input column `j * stride`. As written the window moves one pixel at a
      time across the image, so the output has the right shape but misses the right-hand side.
    twin:
      explanation: |
        Nothing is wrong. The output size counts the starting position, and both coordinates of the
        window advance by the stride.

  # Parameters and cost

  - id: conv-layer-parameter-count
    type: numeric
    difficulty: easy
    tags: [parameters]
    draw: |
      channels, filters = rng.integers(3, 9), rng.choice([10, 16, 20, 32])
      size, width = rng.choice([3, 5]), rng.choice([12, 14, 16])
    prompt: |
      A convolutional layer with <<filters>> filters of size <<size>>×<<size>>, each with a bias, is applied
      to a <<width>>×<<width>> input with <<channels>> channels. How many trainable parameters does it have?
    solve: |
      per_filter = size * size * channels + 1
    answer: filters * per_filter
    tolerance: 0
    check: |
      from sklearn.linear_model import LinearRegression

      # The layer is one linear model from a patch to the output channels, reused at every position.
      rows = [patch.ravel() for patch in patches(np.ones((channels, width, width)), size)[0]]
      model = LinearRegression().fit(rows, np.zeros((len(rows), filters)))
      result = model.coef_.size + model.intercept_.size
    traps:
      - {value: filters * (size * size + 1), why: Each filter spans all the input channels.}
      - {value: filters * (per_filter - 1), why: That leaves out the biases.}
      - {value: filters * channels * (size * size + 1), why: 'A filter has one bias, not one for each input channel.'}
    explanation: |
      A filter has a weight for each kernel position in each input channel, and one bias: <<per_filter>>
      in all. It is reused at every position, so the image size plays no part.

  - id: conv-multiplication-count
    type: numeric
    difficulty: medium
    tags: [parameters]
    draw: |
      channels, filters = rng.integers(2, 6), rng.choice([4, 5, 10, 20])
      width = rng.choice([9, 11, 13, 21])
    prompt: |
      A layer applies <<filters>> filters of size 3×3, with stride 2 and no padding, to a <<width>>×<<width>>
      input with <<channels>> channels. Computed directly, how many multiplications does one forward pass take?
    solve: |
      out = (width - 3) // 2 + 1
      per_output = 9 * channels
    answer: out * out * filters * per_output
    tolerance: 0
    check: |
      # With every pixel and weight equal to 1, each product adds exactly 1 to the total output.
      result = conv2d(np.ones((channels, width, width)), np.ones((filters, channels, 3, 3)), stride=2).sum()
    traps:
      - {value: filters * per_output, why: That is the number of weights. Each is used at every output position.}
      - {value: width * width * filters * per_output, why: 'The work is done once for each output position, not each input pixel.'}
      - {value: out * out * filters * 9, why: Each output sums over all the input channels.}
    explanation: |
      The output is <<out>>×<<out>> with <<filters>> channels, and each entry takes <<per_output>>
      multiplications. Sharing weights saves parameters, not arithmetic.

  - id: depthwise-separable-weight-count
    type: numeric
    difficulty: medium
    tags: [parameters]
    draw: |
      channels, outputs, size = rng.choice([4, 6, 8, 10]), rng.choice([12, 16, 20, 32]), rng.choice([3, 5])
    prompt: |
      A depthwise separable convolution takes <<channels>> channels to <<outputs>>: a <<size>>×<<size>>
      depthwise stage with one filter for each input channel, then a pointwise stage. Without biases,
      how many weights does it have?
    solve: |
      depthwise, pointwise = channels * size * size, channels * outputs
      standard = depthwise * outputs
    answer: depthwise + pointwise
    tolerance: 0
    check: |
      # At a single position each weight is used once, so with ones everywhere the outputs count them.
      image = np.ones((channels, size, size))
      filtered = np.concatenate([conv2d([plane], np.ones((1, 1, size, size))) for plane in image])
      mixed = conv2d(np.ones_like(filtered), np.ones((outputs, len(filtered), 1, 1)))
      result = filtered.sum() + mixed.sum()
    traps:
      - {value: standard, why: That is a standard convolution.}
      - {value: outputs * size * size + pointwise, why: 'The depthwise stage has a filter for each input channel, not each output channel.'}
    explanation: |
      Filtering each channel alone takes <<depthwise>> weights, and mixing channels with 1×1 filters takes
      <<pointwise>>. The two counts add, whereas a standard convolution would need <<standard>>.

  - id: what-one-by-one-convolution-does
    type: choice
    difficulty: easy
    prompt: What does a 1×1 convolution with stride 1 do to a feature map that has many channels?
    options:
      - {text: It applies one shared dense layer to the channels at each pixel, correct: true}
      - {text: It multiplies each channel by a learned scalar and never mixes them, why: That is a depthwise 1×1 convolution. An ordinary filter spans all the channels.}
      - {text: It averages each channel over all positions to give a 1×1 map, why: That is global average pooling.}
      - {text: It learns a separate set of channel weights for each pixel, why: Its weights are shared across positions like any convolution's.}
    explanation: |
      The kernel is 1×1 in space but as deep as the input. It mixes channels without looking at
      neighbours, which makes it a cheap way to change their number, as in a bottleneck block.

  - id: convolution-as-constrained-dense-layer
    type: open
    difficulty: medium
    prompt: |
      A convolutional layer is a dense layer with two constraints on its weights. Name them, say what each
      assumes about the data, and say what follows for the parameter count and for shifted inputs.
      When are they a poor choice?
    answer: |
      **Locality**: an output's weights are zero outside a small window. This assumes that useful
      patterns are made of nearby values.

      **Sharing**: every position uses the same weights. This assumes that a pattern worth detecting in
      one place is worth detecting everywhere.

      The parameter count then depends on the kernel size and the channels but not on the image size, so
      less data is needed. At stride 1 and away from the border, shifting the input shifts the output
      equally: the layer is equivariant. Invariance needs a further step, such as global pooling.

      The constraints are a poor fit when neighbouring inputs are unrelated or each position has its own
      meaning, as with the columns of a table.
    points:
      - Names locality and weight sharing, with the assumption behind each
      - Says that the parameter count does not depend on the image size
      - Says that the layer is equivariant to shifts, not invariant
      - Gives a case where the assumptions fail
    explanation: |
      A dense layer can represent everything that the convolution can. The gain is in what the constraints rule out.

  # Receptive fields

  - id: receptive-field-with-strides
    type: numeric
    difficulty: hard
    tags: [receptive-field]
    draw: |
      k1, k2, k3 = rng.choice([3, 5, 7]), rng.choice([3, 5]), rng.choice([3, 5])
      s1, s2, s3 = rng.integers(2, 4), rng.integers(1, 3), rng.integers(1, 3)
    prompt: |
      Three convolutions are applied in order: <<k1>>×<<k1>> with stride <<s1>>, then <<k2>>×<<k2>> with stride
      <<s2>>, then <<k3>>×<<k3>> with stride <<s3>>. How many input pixels wide is the receptive field of one
      unit of the last layer, away from the border?
    solve: |
      second, third = (k2 - 1) * s1, (k3 - 1) * s1 * s2
    answer: k1 + second + third
    tolerance: 0
    check: |
      # Track which input columns each unit of a row depends on.
      units = [{column} for column in range(100)]
      for size, stride in [(k1, s1), (k2, s2), (k3, s3)]:
          starts = range(0, len(units) - size + 1, stride)
          units = [set().union(*units[start:start + size]) for start in starts]
      result = len(units[0])
    traps:
      - {value: k1 + k2 + k3 - 2, why: That ignores the strides.}
      - {value: 1 + (k1 - 1) * s1 + second * s2 + third * s3, why: 'A stride widens the reach of later layers, not of its own.'}
    explanation: |
      Each layer adds its kernel size minus one, times the product of the strides before it:
      <<k1>> + <<second>> + <<third>>. The last layer's own stride plays no part.

  - id: receptive-field-of-dilated-stack
    type: numeric
    difficulty: medium
    tags: [receptive-field]
    draw: |
      layers, size = rng.integers(3, 8), rng.integers(2, 6)
      dilations = [2**layer for layer in range(layers)]
    prompt: |
      A stack of 1-D convolutions has kernel size <<size>> and stride 1 throughout, with dilations
      <<dilations>>. How many input steps does one output depend on, away from the ends?
    solve: |
      total = sum(dilations)
    answer: 1 + (size - 1) * total
    tolerance: 0
    check: |
      response = [1.0]  # to a single impulse
      for dilation in dilations:
          kernel = np.kron(np.ones(size), np.eye(dilation)[0])
          response = np.convolve(response, kernel)
      result = np.count_nonzero(response)
    traps:
      - {value: 1 + (size - 1) * layers, why: That ignores the dilations.}
      - {value: size * total, why: 'A kernel of size $k$ has $k - 1$ gaps to stretch, not $k$.'}
      - {value: '1 + (size - 1) * dilations[-1]', why: That is the span of the last layer alone.}
    explanation: |
      A layer with kernel size $k$ and dilation $d$ adds $(k - 1) d$ steps. The dilations sum to <<total>>,
      giving <<answer:.0f>>: the field grows exponentially with depth while the weights grow only linearly.

  - id: two-small-kernels-and-one-large
    type: true_false
    difficulty: hard
    tags: [receptive-field]
    prompt: |
      With one channel throughout, stride 1 and no padding, bias or activation, every 5×5 convolution
      equals some stack of two 3×3 convolutions.
    answer: false
    explanation: |
      The stack has the same receptive field, but its 18 weights cannot reach all of a 25-dimensional
      space of kernels. Only the converse holds.
    twin:
      prompt: |
        With one channel throughout, stride 1 and no padding, bias or activation, every stack of two 3×3
        convolutions equals some 5×5 convolution.
      explanation: |
        Convolution is associative, so the two kernels combine into one of width 3 + 3 - 1. The converse
        fails, since 18 weights cannot reach every kernel of 25.

  # Pooling, shifts and gradients

  - id: stride-breaks-shift-equivariance
    type: true_false
    difficulty: medium
    tags: [equivariance]
    prompt: |
      An object lies on a zero background, far from the border. After it moves right by <<moved>>,
      the output of a stride-2 convolution is always a shifted copy of what it was before.
    given:
      moved: {text: two pixels, code: '2'}
    answer: true
    check: |
      image = np.pad(rng.normal(size=(1, 4, 4)), [(0, 0), (6, 6), (6, 6)])
      kernels = rng.normal(size=(1, 1, 3, 3))
      before = conv2d(image, kernels, stride=2)
      after = conv2d(np.roll(image, moved, axis=2), kernels, stride=2)
      mismatch = min(np.abs(np.roll(before, shift, axis=2) - after).max() for shift in range(7))
    claim: mismatch < 1e-9
    explanation: |
      A strided convolution is equivariant only to shifts that are multiples of its stride. Any other
      shift lines the windows up with different pixels and gives new values, which is why a one-pixel
      move can change a network's prediction.
    twin:
      given:
        moved: {text: one pixel, code: '1'}

  - id: pooling-commutes-with-relu
    type: true_false
    difficulty: medium
    tags: [pooling]
    prompt: Swapping the order of a ReLU and the <<kind>> pooling layer next to it can change the output.
    given:
      kind: {text: average, code: np.mean}
    answer: true
    check: |
      image = rng.normal(size=(2, 8, 8))
      difference = np.abs(pool(relu(image), 2, kind) - relu(pool(image, 2, kind))).max()
    claim: difference > 1e-9
    explanation: |
      ReLU is non-decreasing, so it commutes with taking a maximum. It does not commute with averaging:
      for the values -2 and 2, ReLU first gives 1 and averaging first gives 0.
    twin:
      given:
        kind: {text: max, code: np.max}

  - id: bug-max-pool-reshape-order
    type: code_bug
    difficulty: hard
    tags: [pooling]
    prompt: |
      `x` has shape (channels, height, width), with an even height and width. `max_pool` should apply
      2×2 max pooling with stride 2. Is a line wrong?
    code: |
      def max_pool(x):
          c, h, w = x.shape
          rows, cols = h // 2, w // 2
          blocks = x.reshape(c, rows, cols, 4)
          out = blocks.max(axis=-1)
          return out
    fix:
      replace: x.reshape(c, rows, cols, 4)
      with: x.reshape(c, rows, 2, cols, 2).max(axis=2)
    wrong_fixes:
      - replace: x.reshape(c, rows, cols, 4)
        with: x.reshape(c, rows, cols, 2, 2).max(axis=3)
        why: The last two axes still hold four consecutive entries in memory.
      - replace: x.reshape(c, rows, cols, 4)
        with: x.reshape(c, 2, rows, cols, 2).max(axis=1)
        why: This pairs each row with the one half an image below it.
    check: |
      x = rng.normal(size=(rng.choice([5, 7]), 6, 8))
      expected = pool(x, 2)
      actual = max_pool(x)
      shape_matches = np.shape(actual) == expected.shape
      share_wrong = (actual != expected).mean()
    claim: shape_matches and share_wrong == 0
    explanation: |
      Reshaping keeps the order of the entries, so the last axis holds four consecutive pixels in reading
      order rather than a 2×2 block. Split the height and the width separately. The shape was right, but
      <<buggy.share_wrong:.0%>> of the values were not.

  - id: bug-conv-backward-unflipped
    type: code_bug
    difficulty: hard
    prompt: |
      A 1-D layer computes `out = np.correlate(x, w, "valid") + b`, for a scalar `b` and a kernel `w`
      shorter than `x`. Given `dout`, the gradient with respect to `out`, `backward` should return the
      gradients with respect to `x`, `w` and `b`. Is a line wrong?
    code: |
      def backward(x, w, dout):
          padded = np.pad(dout, len(w) - 1)
          dx = np.correlate(padded, w, "valid")
          dw = np.correlate(x, dout, "valid")
          db = dout.sum()
          return dx, dw, db
    fix: {replace: 'np.correlate(padded, w, "valid")', with: 'np.correlate(padded, w[::-1], "valid")'}
    wrong_fixes:
      - replace: np.correlate(padded, w, "valid")
        with: np.correlate(padded[::-1], w, "valid")
        why: This gives the right values in reverse order.
      - replace: np.correlate(padded, w, "valid")
        with: np.convolve(padded, w[::-1], "valid")
        why: '`np.convolve` flips the kernel itself, so the two flips cancel.'
    check: |
      def measure_error(input_size, kernel_size):
          x, w = rng.normal(size=input_size), rng.normal(size=kernel_size)
          dout = rng.normal(size=input_size - kernel_size + 1)

          def compute_loss(x, w, b):
              return (np.correlate(x, w, "valid") + b) @ dout

          dx, dw, db = backward(x, w, dout)
          return np.abs(np.hstack([
              dx - numerical_gradient(lambda value: compute_loss(value, w, 0.0), x),
              dw - numerical_gradient(lambda value: compute_loss(x, value, 0.0), w),
              db - numerical_gradient(lambda value: compute_loss(x, w, value), [0.0]),
          ])).max()

      error = np.max([measure_error(8, 3), measure_error(9, 6)])
    claim: error < 1e-6
    explanation: |
      Input $i$ reaches output $i - k$ through weight $k$, so going backwards the kernel is traversed in
      reverse. A test with a symmetric kernel would not notice.
    twin:
      explanation: |
        Nothing is wrong. The input's gradient correlates the padded `dout` with the flipped kernel, the
        kernel's gradient needs no flip, and the shared bias sums over positions.
