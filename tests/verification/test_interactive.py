import shutil
from pathlib import Path

import pytest

from mlquiz.bank.catalog import open_catalog
from mlquiz.verification.interactive import InteractiveRunner


@pytest.fixture(scope="module")
def session(tmp_path_factory):
    directory = tmp_path_factory.mktemp("bank")
    for name in ("valid.yaml", "valid.lock.json"):
        shutil.copy(Path(__file__).with_name(name), directory)
    catalog = open_catalog([directory])
    with InteractiveRunner(catalog) as runner:
        yield runner, catalog, {entry.id: entry for entry in catalog.entries}


@pytest.mark.parametrize(
    ("source", "passed", "message_part"),
    [
        ("Z = X - X.mean(axis=0)", True, "holds"),
        ("Z = -(X.sum(0) / len(X)) + X", True, "holds"),
        ("Z = X - X.mean()", False, "error = "),
        ("means = X.mean(0)\nZ = X - mean", False, "Line 2: NameError"),
        ("means = X.mean(0)\nZ = (X - means", False, "Line 2: SyntaxError"),
        ("centred = X - X.mean(0)", False, "'Z' is not defined (in the hidden check)"),
        ("raise SystemExit", False, "exits"),
        ("Z = X - X.mean(0) + (seed == 4)", False, "error = 1"),
    ],
)
def test_create_context_evaluates_claim_on_learner_code(session, source, passed, message_part):
    runner, catalog, entries = session
    interaction = catalog.load_variant(entries["bug"], 0).parts[0].interaction
    response = interaction.get_code_task().build_response(None, source)
    grade = interaction.grade_response(response, runner.create_context(entries["bug"]))
    [result] = grade.test_results
    assert result.passed == passed
    assert message_part in result.message + dict(result.details).get("Actual", "")


@pytest.mark.parametrize("name", ["sampled", "drawn-number", "bug"])
def test_rerun_experiment_recomputes_values_on_new_seed(session, name):
    runner, catalog, entries = session
    stored, recomputed = (
        catalog.load_experiment(entries[name], 1),
        runner.rerun_experiment(entries[name], 1, 123),
    )
    assert [side.holds for side in recomputed.sides] == [side.holds for side in stored.sides]
    assert [side.values for side in recomputed.sides] != [side.values for side in stored.sides]
    assert recomputed.seeds == 1


def test_experiment_lists_displayed_case_first_and_omits_unused_setup(session):
    _, catalog, entries = session
    twin = catalog.load_experiment(entries["exact"], 1)
    assert [(side.holds, side.values[-1]) for side in twin.sides] == [
        (True, ("rank", "2")),
        (False, ("rank", "1")),
    ]
    assert "import" not in twin.code
    assert "import accuracy_score" in catalog.load_experiment(entries["drawn-number"], 0).code
