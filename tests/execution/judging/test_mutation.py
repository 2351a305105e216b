import pytest

from mlquiz.execution.judging.mutation import generate_mutants


def list_mutated_lines(statement):
    source = f"def f(a, b):\n    {statement}\n"
    return [mutant.source.split("\n")[1].strip() for mutant in generate_mutants(source)]


@pytest.mark.parametrize(
    ("statement", "mutated"),
    [
        ("return a + b", "return a - b"),
        ("return a < b", "return a > b"),
        ("return a * 2", "return a * 3"),
        ("return -a", "return a"),
        ("return a.sum(axis=1)", "return a.sum(axis=0)"),
        ("return a.T @ b", "return a @ b"),
        ("return np.outer(a, b)", "return np.outer(b, a)"),
        ("return a * b", "return a"),
        ("a -= b", "pass"),
    ],
)
def test_generate_mutants_covers_each_kind_of_mistake(statement, mutated):
    assert mutated in list_mutated_lines(statement)


@pytest.mark.parametrize(
    ("statement", "harmless"),
    [
        ("return a.sum(axis=1)", "return a.sum(axis=-1)"),
        ("return a + b", "return b + a"),
        ("return np.maximum(a, b)", "return np.maximum(b, a)"),
        ("return a / (b + 1e-8)", "return a / (b - 1e-08)"),
    ],
)
def test_generate_mutants_omits_harmless_edits(statement, harmless):
    lines = list_mutated_lines(statement)
    assert lines and harmless not in lines


def test_mutant_edit_is_unique_and_reproduces_its_source():
    source = "def f(λ):\n    λ += 1\n    λ += 1\n    return (λ\n        * 2)\n"
    mutants = generate_mutants(source)
    assert len({mutant.source for mutant in mutants} - {source}) == len(mutants) > 8
    for mutant in mutants:
        assert source.count(mutant.old_text) == 1
        assert source.replace(mutant.old_text, mutant.new_text) == mutant.source
