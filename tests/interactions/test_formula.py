import pytest

from mlquiz.content.math.tex import convert_to_mathml
from mlquiz.expressions.variables import Variable
from mlquiz.interactions.base import GradingContext, ResponseFormatError
from mlquiz.interactions.formula import FormulaDistractor, FormulaInteraction

SCALARS = (
    *map(Variable, ("x", "z", "a", "b", "c", "x_1", "mu", "y_hat")),
    Variable("p", bounds=(0.05, 0.95)),
    Variable("T", bounds=(1, 5)),
)
ARRAYS = (
    Variable("X", ("n", "d")),
    Variable("w", ("d",)),
    Variable("y", ("n",)),
    Variable("A", ("d", "d")),
    Variable("Sigma", ("d", "d"), is_positive_definite=True),
    Variable("lambda", bounds=(0.1, 2)),
)
RIDGE_GRADIENT = "2 X^T (X w - y) + 2 lambda w"


def grade_text(variables, key, text):
    interaction = FormulaInteraction(variables, key)
    value = interaction.parse_response(text)
    convert_to_mathml(interaction.build_preview(text).markdown.split("$")[1])
    return interaction.grade_response(value, GradingContext()).is_correct


def list_cases(variables, texts_by_key):
    return [(variables, key, text) for key, texts in texts_by_key.items() for text in texts]


EQUIVALENT_SCALARS = {
    "sigmoid(z) (1 - sigmoid(z))": [
        *("σ(z)(1−σ(z))", r"\sigma(z)\left(1-\sigma(z)\right)", "e^-z/(1+e^-z)^2", "σ(z)σ(-z)"),
        *("np.exp(-z) / (1 + np.exp(-z))**2", r"$\frac{e^{-z}}{(1+e^{-z})^2}$"),
        *("σ'(z) = sigma(z) - sigma(z)^2", "df/dz = 1/(2 + 2cosh z)", "(1 - tanh^2(z/2))/4"),
    ],
    "exp(-(x^2))": ["e^-x^2", "e^(-x²)", "1/e**x**2"],
    "x/2": [r"\frac12 x", "½x", ".5x", "5e-1x", "1/2*x", r"\tfrac{1}{2}\,x", "1/2 (x)"],
    "x_1 mu": ["x1 μ", "x₁μ", r"x_{1}\mu", "mux_1"],
    "y_hat": [r"\hat{y}", "ŷ", r"\hat y", "yhat"],
    "p^(T)": ["p^T", "p^{T}"],
    "abs(x)": ["|x|", "sqrt(x^2)", "max(x, -x)", "x sign(x)", r"\lvert x \rvert", "x^2/|x|"],
    "abs(x z)": ["|x||z|"],
    "max(0, 1 - x)": ["relu(1-x)", "(1 - x + |1 - x|)/2", "np.maximum(0,1-x)"],
    "0": ["x - x", "sin(x)^2 + cos(x)^2 - 1", "0.0", "(x+1)^2 - x^2 - 2x - 1"],
    "1": ["sin^2 x + cos^2 x", "x/x", "sigmoid(x) + sigmoid(-x)"],
    "log(x)": ["ln x", "log|x|", "log(x^2)/2", r"\ln{x}", "log_2(x) ln2"],
    "x + 1": ["(x^2 - 1)/(x - 1)", "f(x) = x + 1"],
    "sigmoid(40 x)": ["exp(40x)/(1 + exp(40x))", "1 - sigmoid(-40x)"],
    "-softplus(5 x)": ["log(1 - sigmoid(5x))"],
    "-p log(p)": ["-plogp", "p log(1/p)"],
    "a b x^2": ["abx^2", "ax^2b", "a·b×x²"],
}
EQUIVALENT_ARRAYS = {
    RIDGE_GRADIENT: [
        *("2X^TXw-2X^Ty+2λw", "2(XᵀX+λI)w − 2Xᵀy", "2*X'*(X*w-y)+2*lambda*w"),
        *("grad = 2 * X.T @ (X @ w - y) + 2 * lambda_ * w", "2 X.T.dot(X.dot(w) - y) + 2 lam w"),
        r"\nabla_w L = 2\mathbf{X}^\top(\mathbf{X}\mathbf{w}-\mathbf{y})+2\lambda\mathbf{w}",
        *(r"2X^{\mathsf{T}}(Xw-y)+2\lambda I_d w", "2 (w^T X^T X - y^T X + λ w^t)^T"),
    ],
    "w^T w": ["||w||^2", "‖w‖₂²", r"\|w\|_2^2", "w @ w", "w·w", "sum(w^2)", "<w, w>", "tr(ww')"],
    "inv(A)^T": ["A^-T", r"A^{-\top}", "A^-1^T", "A^T^-1", "A⁻ᵀ", "np.linalg.inv(A.T)"],
    "(2/n) X^T y": ["2/n X^T y", r"\frac2n X^Ty"],
    "(w^T A w)/2": ["1/2 w^T A w", "0.5 * w @ A @ w"],
    "log(det(Sigma))": ["log|Σ|", "log det Sigma", "2 logdet(Sigma^(1/2))"],
    "lambda I_d": ["λI", "lambda * np.eye(d)"],
    "0 w": ["0", "w - w"],
    "(w^T w) X": ["X w^T w"],
    "X^T (y .* y)": ["X.T @ (y * y)", "X^T diag(y) y", "X^T (y ⊙ y)"],
    "inv(X^T X) X^T y": ["(X^TX)^-1X^Ty", "np.linalg.solve(X.T @ X, X.T @ y)"],
}
DIFFERENT_SCALARS = {
    "0": ["1e-9", "1e-9 x", "(1e20 + x) - 1e20", "0 log(x)"],
    "1": ["1.00001", "x/|x|", "(x - x)/(x - x)"],
    "x": ["abs(x)", "sqrt(x)^2", "exp(log(x))", "min(x, 10)", "1e30 + z - 1e30"],
    "log(x^2)": ["2 log(x)"],
    "max(0, 1 - x)": ["1 - x", "abs(1 - x)", "0"],
    "exp(-30 - x^2)": ["0", "exp(-31 - x^2)"],
}
DIFFERENT_ARRAYS = {
    RIDGE_GRADIENT: ["X^T (X w - y) + lambda w", "2 X (X w - y)", "X w", "0", "I", "lambda"],
    "(A + A^T) w": ["2 A w"],
    "A Sigma": ["Sigma A", "A .* Sigma"],
    "n": ["d"],
    "I_d": ["I_n", "1"],
    "inv(X^T X + lambda I) X^T y": ["inv(X^T X) X^T y"],
}


@pytest.mark.parametrize(
    ("variables", "key", "text"),
    list_cases(SCALARS, EQUIVALENT_SCALARS) + list_cases(ARRAYS, EQUIVALENT_ARRAYS),
)
def test_formula_accepts_equivalent_spelling(variables, key, text):
    assert grade_text(variables, key, text)


@pytest.mark.parametrize(
    ("variables", "key", "text"),
    list_cases(SCALARS, DIFFERENT_SCALARS) + list_cases(ARRAYS, DIFFERENT_ARRAYS),
)
def test_formula_marks_different_expression_incorrect(variables, key, text):
    assert not grade_text(variables, key, text)


@pytest.mark.parametrize(
    ("variables", "reason", "text"),
    list_cases(
        SCALARS,
        {
            "denominator": ["1/2x", "a/bc", "1/2 x", "a/(b)(c)", "1/2sqrt(x)"],
            "argument": ["sin x^2", "sin 2x", "log p/a", "log x z", "exp"],
            "exponent": ["e^2x", "e^-ax", "e^-x^2/2", "x^1/2", "p^a-1", "e^-a*x", "2^ax"],
            "derivative": ["sigmoid'(z)", "tanh^-1(x)", "x'"],
            "known name": ["q", "x2", "x_2", r"\alpha"],
            "transposes a scalar": ["e^t"],
            "two numbers": ["1 1/2"],
            "index": ["x[0]", r"\sqrt[3]{x}"],
            "equation": ["2x + 1 = z", "x - a = 0"],
            "comma": ["0,5 x", "(1,5)x"],
            "closed": ["(x", "(x]", "|x"],
            "too large": ["9^9^9^9", "x^9^9^9", "99999!"],
            "nested": ["(" * 200 + "x" + ")" * 200],
            "chains": ["x" + "+x" * 200, "x" + "^x" * 200, "exp " * 120 + "x"],
            "at most": ["x" * 10**6],
        },
    )
    + list_cases(
        ARRAYS,
        {
            "column vector": ["2 (X w - y)^T X + 2 lambda w^T"],
            "ambiguous": ["|w|", "A + lambda", "w * w", "w / A"],
            "matrix function": ["exp(A)", "e^A"],
            "sum": ["X^T 1", "1^T w", r"\sum_i w_i"],
            "size of I": ["tr(I)"],
            "TeX command": [r"A\w", r"A \ w", r"\nabla w"],
            "pseudo-inverse": ["X^+ y"],
            "denominator": ["1/2 lambda w", "w / w^T w"],
            "squared norm": ["w w^2 / ||w||^2"],
            "elementwise": ["sign(w) abs(w)"],
        },
    ),
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_formula_asks_again_with_reason(variables, reason, text):
    interaction = FormulaInteraction(variables, "w" if variables is ARRAYS else "x")
    with pytest.raises(ResponseFormatError, match=reason):
        interaction.parse_response(text)


def describe_feedback(interaction, text):
    grade = interaction.grade_response(text, GradingContext())
    return interaction.build_feedback_blocks(text, grade)


def test_formula_feedback_has_counterexample_and_matching_trap():
    interaction = FormulaInteraction(SCALARS, "2 x", (FormulaDistractor("x^2", "Differentiate."),))
    reading, counterexample, mistakes = describe_feedback(interaction, "x*x")
    values = {label: float(text) for label, text in counterexample.items}
    assert reading.markdown == r"Read as $x \, x$"
    assert values["Yours"] == pytest.approx(values["x"] ** 2, rel=1e-3)
    assert values["Answer"] == pytest.approx(2 * values["x"], rel=1e-3)
    assert mistakes.mistakes[0].feedback == "Differentiate."


@pytest.mark.parametrize("text", ["X w", "w + y"])
def test_formula_feedback_names_both_shapes(text):
    message = str(describe_feedback(FormulaInteraction(ARRAYS, "w"), text)[1])
    assert "n × 1" in message and "d × 1" in message


def test_formula_survives_serialization():
    interaction = FormulaInteraction(ARRAYS, RIDGE_GRADIENT, (FormulaDistractor("w", "No."),))
    assert FormulaInteraction.deserialize(interaction.serialize()) == interaction
