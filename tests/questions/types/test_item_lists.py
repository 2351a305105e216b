"""`ordering` and `matching`, through the commands that an author runs."""

import json

import pytest

ORDERING = """
- id: q
  type: ordering
  prompt: Order the steps.
  steps:
    - {id: last, text: Update., after: [first]}
    - {id: first, text: Differentiate.}
  distractors:
    - {text: Stop., why: Too early.}
  explanation: An update needs a gradient.
"""
MATCHING = """
- id: q
  type: matching
  prompt: Match the methods.
  pairs:
    - {left: k-means, right: Clustering}
    - {left: DBSCAN, right: Clustering}
    - {left: PCA, right: Projection}
  distractors: [Regression]
  explanation: None uses labels.
"""


@pytest.mark.parametrize(
    ("bank", "old", "new", "message"),
    [
        (ORDERING, "Differentiate.", "D., after: last", "has a cycle"),
        (ORDERING, "[first]", "[last]", "last after last"),
        (ORDERING, "[first]", "[frist]", "no step has that id"),
        (ORDERING, "id: last", "id: first", "steps 1 and 2 have the id"),
        (ORDERING, "Stop.", "Update.", "same text"),
        (MATCHING, "DBSCAN", "PCA", "same text"),
        (MATCHING, "Regression", "Projection", "same text"),
        (MATCHING, "Projection}\n  distractors: [Regression]", "Clustering}", "only one"),
        (MATCHING, "Regression", ", ".join(map(str, range(25))), "27 items"),
    ],
    ids=lambda value: value.strip()[:20],
)
def test_validate_refuses_inconsistent_items(mlquiz, write_bank, bank, old, new, message):
    result = mlquiz("validate", write_bank(bank.replace(old, new)))
    assert result.returncode == 1
    assert message in " ".join((result.stdout + result.stderr).split())


@pytest.mark.parametrize(
    ("bank", "text", "score"),
    [(ORDERING, "b a", 1), (ORDERING, "b a c", 0), (MATCHING, "aab", 1), (MATCHING, "acc", 1 / 3)],
    ids=["ordered", "distractor", "matched", "partial"],
)
def test_grade_names_items_in_written_order(mlquiz, write_bank, bank, text, score):
    result = mlquiz("grade", "q", text, "--json", "--bank", write_bank(bank))
    assert json.loads(result.stdout)["score"] == pytest.approx(score, abs=1e-4)
