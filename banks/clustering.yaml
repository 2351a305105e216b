course: ml
topic: clustering
title: Clustering and mixtures
setup: |
  from itertools import product

  from scipy.cluster.hierarchy import linkage
  from scipy.spatial.distance import cdist, pdist, squareform
  from scipy.stats import norm
  from sklearn import metrics
  from sklearn.cluster import DBSCAN, AgglomerativeClustering, KMeans
  from sklearn.mixture import GaussianMixture

  def lloyd(X, starts):
      """Run Lloyd's algorithm from the given centres until no assignment changes."""
      return KMeans(len(starts), init=np.array(starts, dtype=float), n_init=1, tol=0).fit(X)

  def within_squares(X, labels):
      """The k-means objective of a partition."""
      return sum(((X[labels == j] - X[labels == j].mean(axis=0)) ** 2).sum() for j in set(labels))

  def best_two_clusters(X):
      """Try every division of the rows into two clusters."""
      divisions = (np.array([0, *rest]) for rest in product([0, 1], repeat=len(X) - 1) if any(rest))
      return min(divisions, key=lambda labels: within_squares(X, labels))

  def same_partition(a, b):
      """Whether two labellings put the same pairs together, whatever the clusters are called."""
      return np.array_equal(np.equal.outer(a, a), np.equal.outer(b, b))

questions:
  # k-means

  - id: lloyd-run-by-hand
    type: numeric
    difficulty: easy
    tags: [k-means]
    draw: |
      points = (rng.integers(0, 6) + np.r_[0, 3, rng.integers([7, 13, 17], [9, 17, 22])]).tolist()
      starts = points[:2]
    prompt: |
      Lloyd's algorithm for k-means runs on the one-dimensional points <<points>>, from the two centres
      <<starts>>, until nothing changes. Where does the right-hand centre end up?
    solve: |
      after_one = sum(points[1:]) / 4
      left_two, right_two = sum(points[:2]) / 2, sum(points[2:]) / 3
      boundary = (left_two + right_two) / 2
      right = [p for p in points if p > boundary]
    answer: sum(right) / len(right)
    tolerance: 0.05
    check: |
      result = lloyd(np.c_[points], np.c_[starts]).cluster_centers_.max()
    traps:
      - {value: after_one, why: 'That is its place after one round, but the assignments then change.'}
    explanation: |
      The right-hand centre first takes four points and moves to <<after_one:.2f>>. It then loses one, and
      the centres move to <<left_two:.2f>> and <<right_two:.2f>>. The boundary is now at <<boundary:.2f>>,
      so the right-hand cluster is <<right>>, with mean <<answer:.2f>>. No point changes sides after that.

  - id: lloyd-on-a-rectangle
    type: true_false
    difficulty: easy
    tags: [k-means]
    prompt: |
      The data are the four points (0, 0), (0, 2), (6, 0) and (6, 2). Started from the centres (0, 0) and
      (<<x>>, <<y>>), Lloyd's algorithm reaches the lowest k-means objective that two clusters can have.
    given: {x: 0, y: 2}
    answer: false
    check: |
      X = np.array([[0, 0], [0, 2], [6, 0], [6, 2]])
      reached = lloyd(X, [[0, 0], [x, y]]).inertia_
      lowest = within_squares(X, best_two_clusters(X))
    claim: reached < lowest + 1e-9
    settles: true
    explanation: |
      The centres move to (3, 0) and (3, 2), and no point then changes sides. The squared distances sum
      to <<reached:.0f>>, against <<lowest:.0f>> for the left and right pairs. Lloyd's algorithm converges,
      but not necessarily to the best clustering, so it is usually restarted.
    twin:
      given: {x: 6, y: 2}
      explanation: |
        The left pair goes to one centre and the right pair to the other, for a sum of squares of
        <<reached:.0f>> that no partition beats. It depends on the start: from (0, 0) and (0, 2), the
        algorithm is stuck with the bottom and top pairs.

  - id: what-changes-a-k-means-solution
    type: choice
    multiple: true
    difficulty: medium
    tags: [k-means]
    prompt: |
      A data set has a unique partition that minimises the k-means objective. Which of these can change
      that partition?
    options:
      - text: Standardising each feature
        correct: true
        given: {transform: {code: 'lambda X: (X - X.mean(axis=0)) / X.std(axis=0)'}}
        why: Features with a wide spread no longer dominate the distances.
      - text: Adding a copy of one feature
        correct: true
        given: {transform: {code: 'lambda X: X[:, [0, 1, 1]]'}}
        why: That feature then counts twice in every squared distance.
      - text: Rotating onto all the principal axes
        given: {transform: {code: 'lambda X: X @ np.linalg.eigh(np.cov(X.T))[1]'}}
        why: With nothing dropped or rescaled, every distance stays the same.
      - text: Multiplying all features by 100
        given: {transform: {code: 'lambda X: 100 * X'}}
        why: The objective of every partition grows by the same factor.
    check: |
      tall_columns = np.array([[0, 0], [0, 1], [0, 8], [0, 9], [10, 0], [10, 9]])
      long_rows = np.array(list(product([0, 10, 20, 31], [0, 1])))
      changed = sum(
          not same_partition(best_two_clusters(X), best_two_clusters(transform(X)))
          for X in (tall_columns, long_rows)
      )
    claim: changed > 0
    explanation: |
      The objective depends on the data only through Euclidean distances. A change that multiplies them
      all by one factor is harmless; one that reweights the features changes what counts as close.

  - id: cluster-regions-and-convexity
    type: true_false
    difficulty: hard
    tags: [k-means, mixtures]
    prompt: |
      New points are assigned to clusters by <<rule>>. The region of input space that goes to any one
      cluster is always convex.
    given:
      rule:
        text: the nearest of the fitted k-means centres
        code: KMeans(2, n_init=1, random_state=seed)
    answer: true
    check: |
      X = np.r_[rng.normal(0, 0.3, size=100), rng.normal(3, 2, size=100)][:, None]
      # On a line, two clusters are both convex only if the label switches at most once.
      switches = int(np.count_nonzero(np.diff(rule.fit(X).predict(np.linspace(-20, 20, 400)[:, None]))))
    claim: switches <= 1
    explanation: |
      Being nearer to one centre than to another is a linear inequality, since the $\|x\|^2$ terms cancel.
      Each region is an intersection of half-spaces, so no cluster can curl round another.
    twin:
      given:
        rule:
          text: the highest responsibility in a mixture of spherical Gaussians, each with its own variance
          code: GaussianMixture(2, covariance_type="spherical", random_state=seed)
      explanation: |
        With unequal variances the $\|x\|^2$ terms do not cancel. The wider component wins far away in
        every direction, so its region surrounds the narrow one's. Along a line, the label switched
        <<switches>> times here.

  - id: k-means-plus-plus-next-centre
    type: numeric
    difficulty: medium
    tags: [k-means]
    draw: |
      far = int(rng.integers(9, 13))
      points = [0, int(rng.integers(1, 5)), far - int(rng.integers(1, 4)), far, far + int(rng.integers(3, 7))]
      last = points[-1]
    prompt: |
      The k-means++ seeding (with one candidate per step) runs on the one-dimensional points <<points>>. It
      has chosen 0 and <<far>> as centres. With what probability, as a decimal, is <<last>> chosen next?
    solve: |
      distances = [min(p, abs(p - far)) for p in points]
      squares = [d**2 for d in distances]
    answer: squares[-1] / sum(squares)
    tolerance: 0.01
    check: |
      # Rejection sampling: a uniform proposal is kept if it clears a radius whose square is uniform.
      # The points are integers, so one square from each unit interval covers every outcome exactly.
      proposals, radii = np.meshgrid(points, np.sqrt(np.arange(last**2) + 0.5))
      kept = proposals[(abs(proposals) > radii) & (abs(proposals - far) > radii)]
      result = np.mean(kept == last)
    traps:
      - {value: 'distances[-1] / sum(distances)', why: The weights are the squared distances.}
      - {value: 1, why: 'The choice is random: distant points are favoured, not certain.'}
    explanation: |
      Each point is weighted by its squared distance to the nearest centre so far, which gives <<squares>>.
      Dividing by their sum gives <<answer:.3f>> for the last point.

  - id: bug-nearest-palette-colour
    type: code_bug
    difficulty: hard
    tags: [k-means]
    prompt: |
      `pixels` holds an image's RGB values and `palette` the colours found by k-means, one per row, both
      as `uint8` arrays. `quantise` should replace each pixel by the palette colour that is nearest in
      Euclidean distance. Is a line wrong?
    setup: |
      pixels = rng.integers(256, size=(300, 3), dtype=np.uint8)
      palette = rng.integers(256, size=(8, 3), dtype=np.uint8)
    code: |
      def quantise(pixels, palette):
          offsets = pixels[:, None] - palette
          distances = np.linalg.norm(offsets, axis=2)
          nearest = distances.argmin(axis=1)
          return palette[nearest]
    fix: {replace: 'pixels[:, None] - palette', with: 'pixels[:, None].astype(float) - palette'}
    wrong_fixes:
      - replace: 'pixels[:, None] - palette'
        with: '(pixels[:, None] - palette).astype(float)'
        why: The differences have wrapped round before they are converted.
      - replace: 'pixels[:, None] - palette'
        with: 'np.abs(pixels[:, None] - palette)'
        why: An unsigned difference is never negative, so this changes nothing.
    check: |
      # Either colour will do when two are equally near.
      distances = cdist(pixels, palette)
      nearest = np.isclose(distances, distances.min(axis=1, keepdims=True))
      chosen = cdist(quantise(pixels, palette), palette) == 0
      right = (chosen & nearest).any(axis=1).mean()
    claim: right == 1
    explanation: |
      Unsigned bytes wrap round, so 10 − 11 is 255, and a colour that is slightly brighter than the pixel
      looks very far away. Nothing is raised, and only <<buggy.right:.0%>> of the pixels get their nearest
      colour.
    twin:
      explanation: |
        Nothing is wrong. The pixels become floats before the subtraction, so nothing wraps round, and
        broadcasting gives one distance for each pixel and colour.

  # Choosing k and comparing clusterings

  - id: choosing-k-for-three-blobs
    type: true_false
    difficulty: medium
    tags: [k-means, cluster-evaluation]
    prompt: |
      A large sample comes from three round Gaussian clusters of equal size, all far apart and equally
      spaced. Fitting k-means for $k$ from 2 to 7 and keeping the $k$ with <<criterion>> typically gives
      $k = 3$.
    given:
      criterion:
        text: the lowest mean squared distance from held-out points to their nearest centres
        code: 'lambda model, X: -model.score(X) / len(X)'
      best: {code: np.argmin}
    answer: false
    check: |
      corners = np.array([[0, 0], [10, 0], [5, 8.66]])
      train, held_out = np.tile(corners, (50, 1)) + rng.normal(size=(2, 150, 2))
      k = list(range(2, 8))
      score = [criterion(KMeans(n, n_init=2, random_state=seed).fit(train), held_out) for n in k]
      chosen = k[best(score)]
    claim: chosen == 3
    plot: {x: k, y: [score]}
    explanation: |
      More centres cover the space more finely, so new points are nearer to one too. Held-out data
      therefore does not penalise a large $k$ as it would a flexible predictor. The curve bends at 3, but
      goes on falling.
    twin:
      given:
        criterion:
          text: the highest mean silhouette on held-out points
          code: 'lambda model, X: metrics.silhouette_score(X, model.predict(X))'
        best: {code: np.argmax}
      explanation: |
        The silhouette weighs tightness against separation. Merging two true clusters makes a loose one,
        and splitting one leaves points close to a rival cluster, so here it peaks at <<chosen>>.

  - id: bug-silhouette-of-a-point
    type: code_bug
    difficulty: medium
    tags: [cluster-evaluation]
    prompt: |
      `D` is the square matrix of distances between distinct points, and the array `labels` gives their
      clusters. There are several clusters, each with at least two points. `silhouette` should return the
      silhouette coefficient of point `i`. Is a line wrong?
    setup: |
      labels = np.repeat([0, 1, 2], [3, 4, 5])
      D = squareform(pdist(rng.normal(size=(12, 2)) + 2 * labels[:, None]))
    code: |
      def silhouette(i, D, labels):
          own = labels == labels[i]
          a = D[i, own].sum() / own.sum()
          rivals = np.unique(labels[~own])
          b = min(D[i, labels == c].mean() for c in rivals)
          return (b - a) / max(a, b)
    fix: {replace: / own.sum(), with: / (own.sum() - 1)}
    wrong_fixes:
      - replace: 'D[i, labels == c].mean()'
        with: 'D[i, labels == c].min()'
        why: The rival cluster is judged by its mean distance, not by its nearest point.
      - replace: max(a, b)
        with: (a + b)
        why: The coefficient divides by the larger of the two distances.
    check: |
      values = np.array([silhouette(i, D, labels) for i in range(12)])
      expected = metrics.silhouette_samples(D, labels, metric="precomputed")
      mean, error = values.mean(), abs(values - expected).max()

      # Overlapping clusters give negative coefficients. Their labels are unsorted and not consecutive.
      labels = rng.permutation(np.repeat([1, 4, 6, 9], [2, 3, 4, 6]))
      D = squareform(pdist(rng.normal(size=(15, 2))))
      values = np.array([silhouette(i, D, labels) for i in range(15)])
      error += abs(values - metrics.silhouette_samples(D, labels, metric="precomputed")).max()
    claim: error < 1e-9
    explanation: |
      $a$ is the mean distance to the other points of the cluster. Counting the point's zero distance to
      itself shrinks $a$ and flatters small clusters most: the mean silhouette here is <<buggy.mean:.2f>>
      instead of <<fixed.mean:.2f>>.
    twin:
      explanation: |
        Nothing is wrong. The point's distance to itself adds zero to the sum and is left out of the count,
        and $b$ is the mean distance to the nearest other cluster.

  - id: rand-index-by-hand
    type: numeric
    difficulty: medium
    tags: [cluster-evaluation]
    draw: |
      cats_1, dogs_1, cats_2, dogs_2 = rng.integers([3, 0, 1, 2], [6, 2, 3, 5]).tolist()
    prompt: |
      Photographs of cats and dogs are put into two clusters, with these counts. What is the (unadjusted)
      Rand index between the clustering and the species, as a decimal?

      | | Cats | Dogs |
      |---|---|---|
      | Cluster 1 | <<cats_1>> | <<dogs_1>> |
      | Cluster 2 | <<cats_2>> | <<dogs_2>> |
    solve: |
      cells = [cats_1, dogs_1, cats_2, dogs_2]
      pairs = sum(cells) * (sum(cells) - 1) // 2
      together = sum(n * (n - 1) // 2 for n in cells)
      apart = cats_1 * dogs_2 + dogs_1 * cats_2
    answer: (together + apart) / pairs
    tolerance: 0.006
    check: |
      counts = [cats_1, dogs_1, cats_2, dogs_2]
      result = metrics.rand_score(np.repeat([0, 1, 0, 1], counts), np.repeat([1, 1, 2, 2], counts))
    traps:
      - {value: together / pairs, why: Pairs that both partitions keep apart are agreements too.}
      - {value: (cats_1 + dogs_2) / sum(cells), why: 'That is the purity, which counts points and not pairs.'}
    explanation: |
      Of the <<pairs>> pairs, <<together>> share both cluster and species, and <<apart>> share neither. The
      index is the share of pairs on which the partitions agree, so it needs no matching of clusters to
      classes.

  - id: scores-of-singleton-clusters
    type: choice
    multiple: true
    difficulty: medium
    tags: [cluster-evaluation]
    prompt: |
      Thirty points belong to three classes of ten. A clustering puts every point in a cluster of its own.
      On which of these does it get the top score of 1?
    options:
      - text: Purity
        correct: true
        given:
          measure:
            code: 'lambda y, c: metrics.cluster.contingency_matrix(y, c).max(axis=0).sum() / len(y)'
        why: Each point is the majority of its own cluster.
      - text: Homogeneity
        correct: true
        given: {measure: {code: metrics.homogeneity_score}}
        why: No cluster mixes two classes.
      - text: Completeness
        given: {measure: {code: metrics.completeness_score}}
        why: Each class is scattered over ten clusters, so it is <<score:.2f>>.
      - text: The adjusted Rand index
        given: {measure: {code: metrics.adjusted_rand_score}}
        why: No pair is put together, which is no better than chance, so it is <<score:.0f>>.
    check: |
      score = measure(np.repeat([0, 1, 2], 10), np.arange(30))
    claim: score > 1 - 1e-9
    settles: true
    explanation: |
      A measure that only punishes mixing can be driven to 1 by splitting. It cannot be used alone to
      compare clusterings with different numbers of clusters.

  # Hierarchical clustering

  - id: ward-merge-cost
    type: numeric
    difficulty: hard
    tags: [hierarchical]
    draw: |
      small, large = int(rng.integers(2, 5)), int(rng.integers(5, 13))
      gap = int(rng.integers(2, 7))
    prompt: |
      Two clusters have <<small>> and <<large>> points, and their means are a Euclidean distance of <<gap>>
      apart. Ward's method merges them. By how much does the total within-cluster sum of squares rise?
    solve: |
      size = small + large
      small_shift, large_shift = gap * large / size, gap * small / size
    answer: small * small_shift**2 + large * large_shift**2
    tolerance: 1%
    check: |
      first, second = rng.normal(size=(small, 2)), rng.normal(size=(large, 2))
      X = np.r_[first - first.mean(axis=0), second - second.mean(axis=0) + [gap, 0]]
      result = within_squares(X, np.zeros(len(X))) - within_squares(X, np.repeat([0, 1], [small, large]))
    traps:
      - {value: gap**2, why: The cost depends on the sizes of the clusters too.}
      - {value: size * gap**2 / 4, why: 'The merged mean is nearer to the larger cluster, not halfway.'}
    explanation: |
      The merged mean is <<small_shift:.2f>> from the small cluster's and <<large_shift:.2f>> from the large
      one's. Each cluster's sum of squares rises by its size times its squared shift, whatever its own
      spread. Together that is $\frac{n_1 n_2}{n_1 + n_2} \|\mu_1 - \mu_2\|^2$.

  - id: linkage-after-squaring-distances
    type: true_false
    difficulty: hard
    tags: [hierarchical]
    prompt: |
      Agglomerative clustering with <<method>> linkage runs on a matrix of distances, with no ties. Squaring
      every entry of the matrix can change which clusters are merged.
    given: {method: average}
    answer: true
    check: |
      def clusters_formed(distances):
          clusters = [frozenset([i]) for i in range(30)]
          for a, b in linkage(distances, method)[:, :2].astype(int):
              clusters.append(clusters[a] | clusters[b])
          return set(clusters)

      samples = [pdist(rng.uniform(size=(30, 2))) for _ in range(20)]
      changed = sum(clusters_formed(d) != clusters_formed(d**2) for d in samples)
    claim: changed > 0
    explanation: |
      A mean depends on the values, not just on their order. Distances of 1 and 9 have a lower mean than
      5 and 6, but after squaring it is 41 against 30.5. Single and complete linkage use only the order.
    twin:
      given: {method: complete}
      explanation: |
        Complete linkage only takes maxima of distances and compares them, and squaring keeps their order.
        The dendrogram's heights change, but its merges do not. Average linkage has no such guarantee.

  - id: method-for-concentric-rings
    type: choice
    difficulty: easy
    tags: [hierarchical]
    prompt: |
      Points are spread densely and evenly round two concentric circles of radii 1 and 2, with none in
      between. Asked for two clusters from the raw coordinates, which method returns the two circles?
    options:
      - text: Single linkage
        correct: true
        given: {model: {code: 'AgglomerativeClustering(2, linkage="single")'}}
        why: Short hops link up each circle before any hop crosses the gap.
      - text: Complete linkage
        given: {model: {code: 'AgglomerativeClustering(2, linkage="complete")'}}
        why: It favours small diameters, and the outer circle is as wide as the whole data set.
      - text: Ward linkage
        given: {model: {code: 'AgglomerativeClustering(2, linkage="ward")'}}
        why: It favours points that are near their cluster's mean, and the circles have the same mean.
      - text: k-means with restarts
        given: {model: {code: 'KMeans(2, n_init=5, random_state=seed)'}}
        why: Two centres always divide the plane by a straight line.
    check: |
      radius = np.repeat([1, 2], 60)
      angle = 2 * np.pi * (np.arange(120) + rng.uniform(-0.2, 0.2, size=120)) / 60
      X = radius[:, None] * np.c_[np.cos(angle), np.sin(angle)]
      agreement = metrics.adjusted_rand_score(radius, model.fit_predict(X))
    claim: agreement == 1
    explanation: |
      The circles are connected but not compact, and single linkage asks only for a chain of near
      neighbours. The same chaining is its weakness: a few stray points across the gap would join them.

  - id: bug-tree-from-distance-matrix
    type: code_bug
    difficulty: medium
    tags: [hierarchical]
    prompt: |
      `D` is a square, symmetric matrix of distances with a zero diagonal. `clusters` should run average
      linkage on those distances and cut the dendrogram at `height`. Is a line wrong?
    setup: |
      D = squareform(pdist(rng.uniform(size=(25, 2))))
    code: |
      from scipy.cluster import hierarchy
      from scipy.spatial import distance

      def clusters(D, height):
          tree = hierarchy.linkage(D, method="average")
          return hierarchy.fcluster(tree, height, criterion="distance")
    fix: {replace: 'linkage(D,', with: 'linkage(distance.squareform(D),'}
    wrong_fixes:
      - replace: 'linkage(D,'
        with: 'linkage(distance.pdist(D),'
        why: That gives the distances between the rows of `D`, which is what already happens.
      - replace: 'linkage(D,'
        with: 'linkage(np.triu(D),'
        why: It is still a 2-D array, so its rows are still read as points.
    check: |
      def reference(height):
          model = AgglomerativeClustering(None, metric="precomputed", linkage="average")
          return model.set_params(distance_threshold=height).fit_predict(D)

      wrong_cuts = sum(not same_partition(clusters(D, h), reference(h)) for h in (0.2, 0.35, 0.5))
    claim: wrong_cuts == 0
    explanation: |
      SciPy's `linkage` reads a 2-D array as one point per row, so it clusters by the distances between
      the rows of `D`, with at most a warning. Ready-made distances must be passed as the condensed 1-D
      vector that `squareform` makes.

  # DBSCAN

  - id: dbscan-as-radius-grows
    type: true_false
    difficulty: medium
    tags: [dbscan]
    prompt: |
      With the data and `min_samples = 4` fixed, raising DBSCAN's radius `eps` never increases the number
      of <<counted>>.
    given:
      counted: {text: clusters, code: 'lambda labels: labels.max() + 1'}
    answer: false
    check: |
      # Three groups of five points on a line, each sparser than the one before.
      X = np.r_[np.arange(5) * 0.4, 6 + np.arange(5) * 0.9, 16 + np.arange(5) * 1.4][:, None]
      eps = [0.5, 1, 2, 3, 4, 5, 6, 7]
      count = [int(counted(DBSCAN(eps=radius, min_samples=4).fit_predict(X))) for radius in eps]
      largest_rise = int(np.diff(count).max())
    claim: largest_rise <= 0
    plot: {x: eps, y: [count]}
    explanation: |
      A larger radius merges clusters, but it also turns noise into new ones. With a tiny radius there
      are no clusters at all, so the count typically rises before it falls to one.
    twin:
      given:
        counted: {text: noise points, code: 'lambda labels: (labels == -1).sum()'}
      explanation: |
        Neighbourhoods only grow, so a core point stays core and whatever it reached stays reached. The
        number of clusters, by contrast, can go either way.

  - id: dbscan-and-row-order
    type: true_false
    difficulty: medium
    tags: [dbscan]
    prompt: With `eps` and `min_samples` fixed, shuffling the rows given to DBSCAN can change <<outcome>>.
    given:
      outcome:
        text: which points share a cluster
        code: 'lambda labels: np.equal.outer(labels, labels)'
    answer: true
    check: |
      # The point at 0 is within reach of a core point on each side, but is not core itself.
      X = np.array([-18, -15, -12, -9, 0, 9, 12, 15, 18, 50])[:, None]
      results = set()
      for order in (np.arange(10), np.arange(10)[::-1], *(rng.permutation(10) for _ in range(3))):
          labels = DBSCAN(eps=10, min_samples=4).fit_predict(X[order])[order.argsort()]
          results.add(outcome(labels).tobytes())
      different_results = len(results)
    claim: different_results > 1
    explanation: |
      A border point may be within `eps` of core points from two clusters, and it joins whichever is grown
      first. The grouping of the core points, and the set of noise points, do not depend on the order.
    twin:
      given:
        outcome: {text: which points count as noise, code: 'lambda labels: labels == -1'}
      explanation: |
        A point is noise exactly when no core point is within `eps` of it, and being core depends on
        distances alone. Order matters only to a border point that two clusters can reach.

  - id: bug-dbscan-cluster-growth
    type: code_bug
    difficulty: medium
    tags: [dbscan]
    prompt: |
      `D` is a square matrix of distances, and `start` is a core point. `grow` should return the set of
      points that are density-reachable from it, as in DBSCAN, keeping only core points in `frontier`. A
      point's neighbours are those at a distance of at most `eps`, itself included. Is a line wrong?
    setup: |
      line = np.r_[-18, -15, -12, -9, 0, 9, 12, 15, 18, 21, 24, 33, 60]
      D = abs(line[:, None] - line)
    code: |
      def grow(start, D, eps, min_samples):
          near = D <= eps
          core = near.sum(axis=1) >= min_samples
          cluster, frontier = {start}, [start]
          while frontier:
              point = frontier.pop()
              for other in np.flatnonzero(near[point]):
                  if other not in cluster:
                      cluster.add(other)
                      if core[point]:
                          frontier.append(other)
          return cluster
    fix: {replace: 'core[point]', with: 'core[other]'}
    wrong_fixes:
      - replace: 'core[point]'
        with: 'core[start]'
        why: That is always true, so every border point extends the cluster.
      - replace: other not in cluster
        with: 'other not in cluster and core[other]'
        why: That leaves out the border points, which do belong to the cluster.
    equivalent:
      - {replace: axis=1, with: axis=0, why: A matrix of distances is symmetric.}
    check: |
      def get_expected_cluster(start, points, eps, min_samples):
          """scikit-learn grows the first row's cluster first, so that one gets all its border points."""
          order = np.roll(np.arange(len(points)), -start)
          return set(order[DBSCAN(eps=eps, min_samples=min_samples).fit_predict(points[order]) == 0])

      size = len(grow(0, D, 10, 4))
      cases = [(start, line[:, None], 10, 4) for start in (0, 6)]
      # On an integer grid, some distances equal eps exactly.
      for eps, min_samples in [(2, 3), (3, 6)]:
          points = rng.integers(14, size=(40, 2))
          cases.append(((cdist(points, points) <= eps).sum(axis=1).argmax(), points, eps, min_samples))
      wrong_clusters = sum(
          set(grow(start, cdist(points, points), *options)) != get_expected_cluster(start, points, *options)
          for start, points, *options in cases
      )
    claim: wrong_clusters == 0
    explanation: |
      Border points join a cluster, but only core points extend it. The code tests the point that it came
      from, so a border point is expanded too and brings in its neighbours. The cluster has <<buggy.size>>
      points here instead of <<fixed.size>>.
    twin:
      explanation: |
        Nothing is wrong. Every neighbour of a core point joins the cluster, and only those that are
        themselves core are expanded.

  # Spectral clustering

  - id: laplacian-zero-eigenvalues
    type: choice
    difficulty: medium
    tags: [spectral]
    prompt: |
      A similarity graph consists of four separate triangles, with edges of weight 1. One edge of weight
      0.01 is then added between two of the triangles. How many eigenvalues of the Laplacian $D - W$ are
      exactly zero, counting repeats?
    shuffle: false
    options:
      - {text: None, given: {count: 0}, why: 'Every row sums to zero, so the constant vector gives one.'}
      - {text: One, given: {count: 1}, why: That holds only for a connected graph.}
      - {text: Three, correct: true, given: {count: 3}, why: The graph now has three connected components.}
      - {text: Four, given: {count: 4}, why: 'The weak edge lifts the fourth to <<fourth:.4f>>.'}
    check: |
      W = np.kron(np.eye(4), 1 - np.eye(3))
      W[2, 3] = W[3, 2] = 0.01
      eigenvalues = np.linalg.eigvalsh(np.diag(W.sum(axis=1)) - W)
      zeros, fourth = int((eigenvalues < 1e-10).sum()), eigenvalues[3]
    claim: zeros == count
    settles: true
    explanation: |
      $f^\top (D - W) f = \sum_{i<j} w_{ij} (f_i - f_j)^2$ is zero just when $f$ is constant on each
      connected component. A weak link turns a zero into a small eigenvalue, which is why spectral
      clustering looks for a gap after the small ones.

  - id: bug-spectral-embedding
    type: code_bug
    difficulty: medium
    tags: [spectral]
    prompt: |
      `W` is a symmetric matrix of non-negative similarities. For spectral clustering with the unnormalised
      Laplacian $D - W$, `embed` should return the rows on which k-means will look for `k` clusters. Is a
      line wrong?
    setup: |
      groups = np.repeat([0, 1, 2], [6, 8, 10])
      W = squareform(rng.uniform(0.5, 1, size=24 * 23 // 2))
      W *= np.where(np.equal.outer(groups, groups), 1, 0.02)
    code: |
      def embed(W, k):
          degrees = W.sum(axis=1)
          laplacian = np.diag(degrees) - W
          values, vectors = np.linalg.eigh(laplacian)
          return vectors[:, -k:]
    fix: {replace: '[:, -k:]', with: '[:, :k]'}
    other_fixes:
      - {replace: eigh(laplacian), with: eigh(-laplacian)}
    wrong_fixes:
      - replace: '[:, -k:]'
        with: '[:k].T'
        why: The eigenvectors are the columns of that array, not its rows.
      - replace: '[:, -k:]'
        with: '[:, values.argsort()[::-1][:k]]'
        why: Those are the same eigenvectors as before, in reverse order.
    equivalent:
      - {replace: axis=1, with: axis=0, why: '`W` is symmetric.'}
    check: |
      from sklearn.manifold import spectral_embedding

      # k-means sees only the distances between rows, which signs and a constant column leave alone.
      def expected(k):
          return spectral_embedding(W, n_components=k, norm_laplacian=False, drop_first=False)

      error = max(abs(pdist(embed(W, k)) - pdist(expected(k))).max() for k in (2, 3))
    claim: error < 1e-6
    explanation: |
      `eigh` sorts eigenvalues in ascending order, and here, unlike in PCA, the smallest are wanted. Their
      eigenvectors change little along heavy edges, so they are nearly constant on each cluster. Those of
      the largest vary most between similar points.

  # Gaussian mixtures and EM

  - id: responsibility-by-hand
    type: numeric
    difficulty: easy
    tags: [mixtures]
    draw: |
      weight = float(rng.choice([0.2, 0.3, 0.4, 0.6, 0.7]))
      other_weight = round(1 - weight, 1)
      wide = int(rng.integers(2, 5))
      x = int(rng.integers(1, 3))
      other_mean = x + wide * int(rng.integers(0, 2))
    prompt: |
      A mixture has two Gaussian components. The first has weight <<weight>>, mean 0 and standard
      deviation 1. The second has weight <<other_weight>>, mean <<other_mean>> and standard deviation <<wide>>.
      What is the first component's responsibility for $x = <<x>>$, as a decimal?
    solve: |
      bell, other_bell = np.exp(-(x**2) / 2), np.exp(-(((x - other_mean) / wide) ** 2) / 2)
      first, second = weight * bell, other_weight * other_bell / wide
    answer: first / (first + second)
    tolerance: 0.01
    check: |
      model = GaussianMixture(2, covariance_type="spherical")
      model.weights_, model.means_ = np.array([weight, other_weight]), np.array([[0], [other_mean]])
      model.precisions_cholesky_ = 1 / np.array([1, wide])
      result = model.predict_proba([[x]])[0, 0]
    traps:
      - {value: bell / (bell + other_bell / wide), why: That leaves out the mixing weights.}
      - {value: first / (first + second * wide), why: Each density has a factor of $1/\sigma$.}
    explanation: |
      By Bayes' rule, responsibilities are proportional to weight times density. Without the common factor
      $1/\sqrt{2\pi}$, these products are <<first:.3f>> and <<second:.3f>>. Divide the first by their sum.

  - id: mixture-parameter-count
    type: numeric
    difficulty: easy
    tags: [mixtures]
    draw: |
      components, dimensions = int(rng.integers(2, 7)), int(rng.integers(3, 9))
    prompt: |
      To compute its BIC, you need the number of free parameters in a mixture of <<components>> Gaussians in
      <<dimensions>> dimensions, each with its own full covariance matrix. How many are there?
    solve: |
      covariance = dimensions * (dimensions + 1) // 2
      weights = components - 1
    answer: components * (dimensions + covariance) + weights
    tolerance: 0
    check: |
      X = rng.normal(size=(100, dimensions))
      model = GaussianMixture(components, init_params="random", tol=1, random_state=seed).fit(X)
      # BIC charges ln n for each parameter and AIC charges 2.
      result = round((model.bic(X) - model.aic(X)) / (np.log(100) - 2))
    traps:
      - {value: components * (dimensions + covariance + 1), why: 'The weights sum to 1, so one is not free.'}
      - {value: components * (dimensions + dimensions**2) + weights, why: A covariance matrix is symmetric.}
      - {value: components * (dimensions + covariance), why: The mixing weights are parameters too.}
    explanation: |
      Each component has <<dimensions>> numbers in its mean and <<covariance>> in its symmetric covariance.
      The weights add <<weights>>, since they must sum to 1.

  - id: peaks-of-a-two-gaussian-mixture
    type: true_false
    difficulty: easy
    tags: [mixtures]
    prompt: An equal mixture of $N(0, 1)$ and $N(<<gap>>, 1)$ has a density with two peaks.
    given: {gap: 1.5}
    answer: false
    check: |
      x = np.linspace(-3, 6, 181)
      density = (norm.pdf(x) + norm.pdf(x, gap)) / 2
      peaks = int(((density[1:-1] > density[:-2]) & (density[1:-1] > density[2:])).sum())
    claim: peaks == 2
    settles: true
    plot: {x: x, y: [density]}
    explanation: |
      With equal weights and variances, a dip appears only when the means are more than two standard
      deviations apart; these are <<gap>> apart. So counting a histogram's peaks can miss components.
    twin:
      given: {gap: 3}

  - id: bug-m-step-of-one-component
    type: code_bug
    difficulty: easy
    tags: [mixtures, em]
    prompt: |
      The rows of `X` are data, and `r` holds one Gaussian component's responsibility for each. `m_step`
      should return EM's maximum-likelihood update of that component's weight, mean and covariance. Is a
      line wrong?
    setup: |
      X, r = rng.normal(size=(40, 3)) + 2, rng.uniform(size=40)
    code: |
      def m_step(X, r):
          total = r.sum()
          weight = total / len(X)
          mean = r @ X / total
          centred = X - mean
          cov = (r * centred.T) @ centred / len(X)
          return weight, mean, cov
    fix: {replace: centred / len(X), with: centred / total}
    wrong_fixes:
      - replace: centred / len(X)
        with: centred / (total - 1)
        why: Maximum likelihood makes no Bessel correction.
      - replace: (r * centred.T)
        with: centred.T
        why: Points that belong to other components would then count in full.
    check: |
      expected = r.mean(), np.average(X, axis=0, weights=r), np.cov(X.T, aweights=r, bias=True)
      pairs = zip(m_step(X, r), expected, strict=True)
      error = sum(np.abs(actual_value - expected_value).max() for actual_value, expected_value in pairs)
    claim: error < 1e-9
    explanation: |
      The covariance is a weighted mean, so it is divided by the component's total responsibility.
      Dividing by the number of rows multiplies it by the mixing weight, which makes every component too
      narrow.
    twin:
      explanation: |
        Nothing is wrong. The mean and covariance are averages weighted by responsibility, the covariance
        is taken about the new mean, and the weight is the mean responsibility.

  - id: em-from-a-shared-mean
    type: true_false
    difficulty: hard
    tags: [mixtures, em]
    prompt: |
      EM fits the weights, means and variances of two Gaussians, in exact arithmetic. Both start with the
      same mean, and differ only in their <<unequal>>. EM can then move their means apart.
    given:
      unequal: {text: weights, code: 'dict(weights_init=[0.2, 0.8], precisions_init=[1, 1])'}
    answer: false
    check: |
      X = np.r_[rng.normal(0, 1, size=150), rng.normal(6, 1, size=50)][:, None]
      model = GaussianMixture(2, covariance_type="spherical", means_init=[[1], [1]], **unequal)
      model.set_params(init_params="random", random_state=seed).fit(X)
      separation = round(np.ptp(model.means_), 6)
    claim: separation > 0
    explanation: |
      The two densities are equal, so every point's responsibilities are just the weights. Each component
      then gets the overall mean and variance of the data, and EM stays there for ever.
    twin:
      given:
        unequal: {text: variances, code: 'dict(weights_init=[0.5, 0.5], precisions_init=[1, 0.1])'}
      explanation: |
        The narrow component takes more of the nearby points and the wide one more of the distant ones, so
        on skewed data their means part at once. Unequal weights alone would not break the tie.

  - id: how-high-a-mixture-likelihood-goes
    type: true_false
    difficulty: medium
    tags: [mixtures]
    prompt: |
      A mixture of two Gaussians with <<variances>> is fitted to 20 distinct numbers, with no prior or
      variance floor. Its likelihood can be made arbitrarily large.
    given:
      variances: {text: separate variances, code: 'lambda small: [small, 1]'}
    answer: true
    check: |
      from scipy.special import logsumexp

      # Put one mean on a data point, and shrink that component's variance.
      x = rng.normal(size=20)
      deviations = [np.sqrt(variances(10.0**-power)) for power in (20, 40, 60)]
      log_likelihood = [
          logsumexp(norm.logpdf(x[:, None], [x[0], 0], sd), b=0.5, axis=1).sum() for sd in deviations
      ]
      keeps_rising = bool((np.diff(log_likelihood) > 20).all())
    claim: keeps_rising
    explanation: |
      Centre one component on a single point and shrink its variance. That point's density grows without
      limit, while the other component keeps the rest from falling to zero. Hence the variance floors and
      priors in practical EM.
    twin:
      given:
        variances: {text: one shared variance, code: 'lambda small: [small, small]'}
      explanation: |
        A density can grow without limit only as the variance shrinks. If it is shared, at least 18 points
        are off both means, and their densities fall much faster than the others rise. The collapse needs a
        second component that stays wide.

  - id: prove-em-never-lowers-likelihood
    type: open
    difficulty: hard
    tags: [em]
    prompt: |
      A model $p(x, z \mid \theta)$ has a discrete latent variable $z$. Show that an iteration of exact EM
      never lowers $\log p(x \mid \theta)$. Does it follow that EM finds the maximum-likelihood estimate?
    answer: |
      For any distribution $q$ over $z$, define
      $F(q, \theta) = \sum_z q(z) \log \frac{p(x, z \mid \theta)}{q(z)}$. Then
      $$\log p(x \mid \theta) = F(q, \theta) + \mathrm{KL}(q \,\|\, p(z \mid x, \theta)),$$
      so $F$ is a lower bound. The E-step sets $q$ to the posterior under the current $\theta$, which makes
      the bound tight. The M-step picks $\theta'$ to maximise $F(q, \cdot)$. Hence
      $$\log p(x \mid \theta') \ge F(q, \theta') \ge F(q, \theta) = \log p(x \mid \theta).$$
      This says only that the likelihood does not fall. EM may settle at a local maximum or a saddle point,
      depending on where it starts.
    points:
      - Derives a lower bound on the log-likelihood, by KL divergence or Jensen's inequality
      - Shows that the E-step makes the bound tight at the current parameters
      - Chains the inequalities through the M-step
      - Says that the global maximum is not guaranteed
    explanation: |
      Tightness is the step that is often missed: raising a loose lower bound would prove nothing about the
      likelihood itself.

  - id: k-means-as-a-limit-of-em
    type: open
    difficulty: medium
    tags: [k-means, em]
    prompt: |
      A Gaussian mixture has fixed, equal weights and the fixed covariance $\sigma^2 I$ in every component.
      Show that EM for its means becomes Lloyd's algorithm as $\sigma \to 0$, assuming no ties or empty
      clusters. What does that suggest about the clusters for which k-means is suited?
    answer: |
      The responsibilities are $r_{ik} \propto \exp(-\|x_i - \mu_k\|^2 / 2\sigma^2)$, a softmax of negative
      squared distances. As $\sigma \to 0$ the nearest mean's share tends to 1, which is the assignment
      step. The M-step, $\mu_k = \sum_i r_{ik} x_i / \sum_i r_{ik}$, then becomes the plain mean of the
      assigned points. So k-means suits round, well-separated clusters of similar spread, and can cut up
      ones that are elongated or much wider than their neighbours.
    points:
      - Writes the responsibilities as a softmax of negative squared distances
      - Shows that they become hard assignments to the nearest mean
      - Reduces the M-step to the mean of the assigned points
      - Concludes that k-means favours round clusters of similar spread
    explanation: |
      It is the shared spherical covariance that makes plain Euclidean distance decide. With a full
      covariance for each component, even hard assignments would differ from those of k-means.
