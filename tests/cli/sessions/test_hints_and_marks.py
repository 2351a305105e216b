import json

import pytest

from tests.terminal_driver import ENTER, F2, HINTED_NUMBER, OPEN, make_statements

STATEMENT = make_statements(1)


def test_full_screen_shows_one_hint_at_a_time_and_keeps_draft(start_terminal, write_bank):
    terminal = start_terminal("practice", "--bank", write_bank(HINTED_NUMBER))
    assert not terminal.wait_for_text("[2.5 marks]", ":i hint").has_text("Isolate")
    terminal.press_keys(":i" + ENTER, "Hint 1 of 2 Isolate the unknown.", "› _")
    assert not terminal.has_text("Halve")
    terminal.press_keys("0." + F2, "Isolate", "Hint 2 of 2 Halve both sides.", "› 0._")
    terminal.press_keys("5" + ENTER, "✓ Correct, with a hint.")


@pytest.mark.parametrize(("input_text", "mistake_count"), [("0.5\n", 0), ("hint\n0.5\n", 1)])
def test_hinted_correct_answer_is_scheduled_as_guess(mlquiz, write_bank, input_text, mistake_count):
    bank = ("--bank", write_bank(HINTED_NUMBER))
    assert "1 of 1 correct" in mlquiz("practice", *bank, input=input_text).stdout
    assert json.loads(mlquiz("stats", *bank, "--json").stdout)["mistakes"] == mistake_count


def test_hint_command_after_last_hint_does_not_reveal_model_answer(mlquiz, write_bank):
    bank = write_bank(OPEN + "  hints: [Think of bias.]\n")
    output = mlquiz("practice", "--bank", bank, input="hint\nhint\nq\n").stdout
    assert output.count("Think of bias.") == 1 and "There are no more hints." in output
    assert "optimistic" not in output


def test_exam_shows_marks_and_no_hints(mlquiz, write_bank):
    result = mlquiz("exam", "--bank", write_bank(HINTED_NUMBER), input="hint\n0.5\n")
    exam_output, final_output = result.stdout.split("Handed in.")
    assert "[2.5 marks]" in exam_output and "Isolate" not in exam_output
    assert "Score: 2.5/2.5" in final_output


@pytest.mark.parametrize(
    ("options", "expected_scores", "expected_total"),
    [
        ([], {"half": (2.5, 2.5), "s0": (0, 1)}, "2.5/3.5"),
        (["--marking", "negative"], {"half": (2.5, 2.5), "s0": (-1, 1)}, "1.5/3.5"),
    ],
)
def test_reports_weight_each_question_by_its_marks(
    mlquiz, write_bank, tmp_path, options, expected_scores, expected_total
):
    # The input suits either order: a line that a question cannot parse is asked again.
    input_text = "0.5\nf\n0.5\n"
    arguments = ("exam", "--bank", write_bank(HINTED_NUMBER + STATEMENT), *options, "--report")
    assert f"Score: {expected_total}" in mlquiz(*arguments, "r.json", input=input_text).stdout
    report = json.loads((tmp_path / "r.json").read_text(encoding="utf-8"))
    scores = {item["id"]: (item["marks"], item["out_of"]) for item in report["questions"]}
    assert (scores, f"{report['score']}/{report['out_of']}") == (expected_scores, expected_total)
    mlquiz(*arguments, "r.html", input=input_text)
    assert f"Score: {expected_total}" in (tmp_path / "r.html").read_text(encoding="utf-8")


def test_show_and_list_json_include_marks_and_hints(mlquiz, write_bank):
    bank = ("--bank", write_bank(HINTED_NUMBER + STATEMENT))
    output = " ".join(mlquiz("show", "half", *bank).stdout.split())
    assert "[2.5 marks] Hints • Isolate the unknown. • Halve both sides." in output
    rows = json.loads(mlquiz("list", "--json", *bank).stdout)
    assert [(row["marks"], row["hints"]) for row in rows] == [
        (2.5, ["Isolate the unknown.", "Halve both sides."]),
        (1, []),
    ]
