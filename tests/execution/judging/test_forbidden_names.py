import ast

import pytest

from mlquiz.execution.judging.forbidden_names import find_forbidden_use

FORBID = ("sklearn", "scipy.special.softmax", "np.linalg.solve", "torch.Tensor.softmax")


@pytest.mark.parametrize(
    ("source", "line_number", "entry"),
    [
        ("import sklearn", 1, "sklearn"),
        ("def f():\n    from sklearn.cluster import KMeans as K", 2, "sklearn"),
        ("import os, sklearn.metrics as m", 1, "sklearn"),
        ("m = __import__('sklearn')", 1, "sklearn"),
        ("import scipy\nscipy.special.softmax(x)", 2, "scipy.special.softmax"),
        ("import scipy.special as s\ns.softmax(x)", 2, "scipy.special.softmax"),
        ("from scipy import special as s\ns.softmax(x)", 2, "scipy.special.softmax"),
        ("from scipy.special import softmax as f", 1, "scipy.special.softmax"),
        ("from scipy.special import *\nsoftmax(x)", 2, "scipy.special.softmax"),
        ("np.linalg.solve(a, b)", 1, "np.linalg.solve"),
        ("import numpy\nnumpy.linalg.solve(a, b)", 2, "np.linalg.solve"),
        ("la = np.linalg\nla.solve(a, b)", 2, "np.linalg.solve"),
        ("getattr(np.linalg, 'solve')", 1, "np.linalg.solve"),
        ("def softmax(x):\n    return (2 * x).softmax(-1)", 2, "torch.Tensor.softmax"),
        ("if __name__ == '__main__':\n    pass\nelse:\n    import sklearn", 4, "sklearn"),
    ],
)
def test_find_forbidden_use_resolves_imports_and_aliases(source, line_number, entry):
    assert find_forbidden_use(ast.parse(source), FORBID) == (line_number, entry)


@pytest.mark.parametrize(
    "source",
    [
        "'Unlike sklearn'  # or np.linalg.solve",
        "import sklearn_extra",
        "sklearn = 1\nprint(sklearn)",
        "from scipy.special import logsumexp, softmax_other",
        "np.linalg.norm(x)",
        "from numpy.linalg import *\ndef solve(a): ...\nsolve(1)",
        "from numpy.linalg import *\ndef f(solve):\n    return solve(1)",
        "class A:\n    def softmax(self): ...\n    def f(self):\n        self.softmax()",
        "if __name__ == '__main__':\n    import sklearn",
    ],
)
def test_find_forbidden_use_allows_other_names(source):
    assert find_forbidden_use(ast.parse(source), FORBID) is None
