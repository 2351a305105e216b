import json

from mlquiz.cli.learner_state import open_learner_state


def test_flags_lists_and_clears_flags(mlquiz):
    assert "No question is flagged" in mlquiz("flags").stdout
    with open_learner_state() as learner:
        learner.set_flag("a/same", True, "x[i] is \x1b[31mwrong")
        learner.set_flag("b/same", True)
        learner.set_flag("b/other", True)
    output = mlquiz("flags").stdout
    assert "a/same  x[i] is " in output and "\x1b" not in output

    assert "several courses" in mlquiz("flags", "--clear", "same").stderr
    misspelt = mlquiz("flags", "--clear", "a/same", "--clear", "b/othr")
    assert misspelt.returncode == 1 and "b/other" in misspelt.stderr
    remaining_json = mlquiz("flags", "--clear", "other", "--clear", "b/same", "--json").stdout
    assert [flag["question"] for flag in json.loads(remaining_json)] == ["a/same"]
