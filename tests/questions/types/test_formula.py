import pytest

DEFAULT_FIELDS = {
    "variables": "{x: {}, lambda: {range: [1, 2]}}",
    "answer": "2 lambda x",
    "check": "'result = lambda_ * ((x + 1e-4) ** 2 - (x - 1e-4) ** 2) / 2e-4'",
}


def format_question(**fields):
    lines = (f"  {name}: {value}\n" for name, value in (DEFAULT_FIELDS | fields).items())
    return f"- id: q\n  type: formula\n  prompt: Derive.\n  explanation: Why.\n{''.join(lines)}"


@pytest.mark.parametrize(
    "fields",
    [
        {},
        {"answer": "0", "check": "'result = np.sin(x) ** 2 + np.cos(x) ** 2 - 1'"},
        {"answer": "log(x)", "check": "'result = np.log2(x) / np.log2(np.e)'"},
        {"variables": "{X: {shape: [n, 2]}}", "answer": "X^T/n", "check": "'result = (X / n).T'"},
    ],
)
def test_verify_accepts_correct_formula(mlquiz, write_bank, fields):
    process = mlquiz("verify", "--strict", write_bank(format_question(**fields)))
    assert process.returncode == 0, process.stdout


@pytest.mark.parametrize(
    ("fields", "rule"),
    [
        ({"answer": "2.001 lambda x"}, "wrong-key"),
        ({"answer": "2 lambda abs(x)"}, "wrong-key"),
        ({"check": "'result = [x, x]'"}, "wrong-key"),
        ({"answer": "x/2 lambda"}, "bad-formula"),
        ({"answer": "log(-1 - x^2)"}, "bad-formula"),
        ({"traps": "[{value: x lambda + lambda x, why: No.}]"}, "trap-too-close"),
        ({"check": "'result = 1'"}, "ignores-inputs"),
        ({"check": "'result = np.log(x)'"}, "nan"),
        ({"check": "'result = 2 * lambda_ * x'"}, "same-route"),
        ({"tolerance": "60%"}, "cannot-fail"),
        ({"variables": "{x: {range: [2, 1]}}"}, "bad-value"),
        ({"variables": "{x: {shape: [n, d], symmetric: true}}"}, "bad-value"),
    ],
)
def test_verify_reports_invalid_formula(mlquiz, write_bank, fields, rule):
    process = mlquiz("verify", "--strict", write_bank(format_question(**fields)))
    assert process.returncode == 1
    assert f"{rule}:" in process.stdout


@pytest.mark.parametrize(("settles", "label"), [("true", "1 computed"), ("false", "1 tested")])
def test_verify_labels_formula_by_settles(mlquiz, write_bank, settles, label):
    assert label in mlquiz("verify", write_bank(format_question(settles=settles))).stdout
