"""topics, list, and the options that select questions."""

import json

import pytest


@pytest.fixture
def banks_env(write_bank, tmp_path):
    write_bank(
        """
        - id: one
          type: true_false
          prompt: Is <<n>> odd, with $x^2$?
          given: {n: 1}
          answer: true
          tags: [parity]
          twin: {given: {n: 2}}
        - {id: two, type: numeric, prompt: Half?, answer: 0.5, difficulty: hard}
        - {id: locked, type: numeric, prompt: Third?, answer: 1/3, tolerance: 1%}
        """,
        "banks/td.yaml",
        topic="rl/td",
    )
    options = "[{text: a, correct: true}, {text: b}]"
    write_bank(
        f"- {{id: three, type: choice, prompt: P, options: {options}}}", "banks/r.yaml", "rlhf"
    )
    return {"MLQUIZ_BANKS": str(tmp_path / "banks")}


@pytest.mark.parametrize(
    ("options", "ids"),
    [
        ("", ["three", "one", "two"]),
        ("--topic RL/", ["one", "two"]),
        ("--topic rl/td --topic rlhf --type Choice --type true-false", ["three", "one"]),
        ("--tag parity", ["one"]),
        ("--difficulty hard", ["two"]),
    ],
)
def test_selection_options_filter_questions(mlquiz, banks_env, options, ids):
    rows = json.loads(mlquiz("list", "--json", *options.split(), env=banks_env).stdout)
    assert [row["id"] for row in rows] == ids


@pytest.mark.parametrize(
    ("options", "expected_error"),
    [
        ("--topic rl/tdd", "Did you mean rl/td"),
        ("--topic td", "Did you mean rl/td"),
        ("--topic rlhf --tag parity", "no question matches"),
        ("--bank missing.yaml", "missing.yaml does not exist"),
    ],
)
def test_empty_selection_error_names_cause(mlquiz, banks_env, options, expected_error):
    result = mlquiz("list", *options.split(), env=banks_env)
    assert result.returncode == 1
    assert expected_error in result.stderr


def test_list_json_describes_each_question(mlquiz, banks_env):
    result = mlquiz("list", "--json", env=banks_env)
    choice, statement, number = json.loads(result.stdout)
    assert choice["options"] == [{"text": "a", "correct": True}, {"text": "b", "correct": False}]
    assert (statement["answer"], statement["evidence"]) == (True, "reasoned")
    assert (
        statement["twin"] | {"prompt": "Is 2 odd, with $x^2$?", "answer": False}
        == statement["twin"]
    )
    assert (number["answer"], number["twin"], number["variants"]) == (0.5, None, 0)
    assert result.stderr.startswith("1 question is left out until you run: mlquiz verify ")


def test_list_and_topics_print_plain_text_rows(mlquiz, banks_env):
    assert "Is 1 odd, with x²?" in mlquiz("list", env=banks_env).stdout
    rows = [line.split() for line in mlquiz("topics", env=banks_env).stdout.splitlines()]
    assert rows[1:] == [["rl/td", "2", "0"], ["rlhf", "1", "0"], ["All", "3", "0"]]


def test_shell_completion_lists_matching_topics(mlquiz, banks_env):
    completion_env = {"_MLQUIZ_COMPLETE": "complete_bash", "COMP_WORDS": "mlquiz exam --topic rl"}
    result = mlquiz(env=banks_env | completion_env | {"COMP_CWORD": "3"})
    assert result.stdout.split() == ["rl", "rl/td", "rlhf"]
