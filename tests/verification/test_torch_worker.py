"""Questions that require PyTorch. Only the worker imports it."""

import pytest

from mlquiz.execution.requests import CodeStep, ExecutionRequest, Runtime
from mlquiz.execution.requirements import find_missing_modules
from tests.verification.code_questions import CENTER_SOLUTION, CODE_QUESTION

pytestmark = [
    pytest.mark.skipif(bool(find_missing_modules(["torch"])), reason="torch is not installed"),
    pytest.mark.usefixtures("use_shared_pool"),
]
TESTS = [
    {
        "name": "values",
        "setup": "data = torch.randn(4, 3, requires_grad=True) + 3",
        "call": "center(data)",
        "expected": "(torch.eye(4) - 1 / 4) @ data",
    },
    {
        "name": "gradients",
        "setup": "data = torch.randn(4, 3, dtype=torch.double, requires_grad=True)",
        "claim": "torch.autograd.gradcheck(center, data)",
    },
]


@pytest.fixture
def write_torch_question(write_question):
    return lambda tests: write_question(
        CODE_QUESTION | {"tests": tests}, requires=["torch"], setup="import torch"
    )


def test_torch_is_seeded_for_each_seed(shared_pool):
    execute = shared_pool.create_executor(Runtime("import torch", ("torch",)))
    step = CodeStep(("check",), "torch.nn.Linear(2, 1)(torch.randn(2))", "value", "output")
    request = ExecutionRequest((step,), seeds=(0, 1))
    first, second = ([run.values["output"] for run in execute(request)] for _ in range(2))
    assert first == second and first[0] != first[1]


def test_torch_question_verifies_with_mutants(write_torch_question, verify):
    report = verify(write_torch_question(TESTS))
    assert report.diagnostics == []
    assert report.questions[0].result.mutants.killed >= 4


@pytest.mark.parametrize(
    ("source", "verdicts"),
    [
        (CENTER_SOLUTION, [True, True]),
        ("center = lambda x: x - x.mean(0).detach()", [True, False]),
        ("center = lambda x: x - x.mean()", [False, True]),
        ("import torch\ncenter = lambda x: torch.empty(2**30)", [False, False]),
    ],
)
def test_torch_values_and_gradients_are_judged(write_torch_question, grade_code, source, verdicts):
    grade = grade_code(write_torch_question(TESTS), source)
    assert [result.passed for result in grade.test_results] == verdicts


def test_input_mutation_does_not_change_expected_tensor_in_list(write_torch_question, grade_code):
    setup = "data = torch.tensor([-1.0, 1.0], requires_grad=True) + 0"
    test = {"name": "t", "setup": setup, "call": "[center(data)]", "expected": "[data]"}
    bank = write_torch_question([test])
    assert grade_code(bank, CENTER_SOLUTION).fraction == 1
    assert grade_code(bank, "center = lambda x: x.mul_(7)").fraction == 0
