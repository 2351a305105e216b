import json

import pytest

from tests.terminal_driver import ENTER, LEFT, find_missing_texts, read_answer_events

QUESTIONS = """
- id: statement
  type: true_false
  prompt: The hinge loss is convex.
  answer: true
  explanation: It is a maximum of affine functions.
- id: essay
  type: open
  marks: 3
  prompt: Why hold out a test set?
  answer: Training error is optimistic.
  points: [Names the bias., Names independence., Gives an example.]
- id: exercise
  type: multipart
  given: {x: [1, 2, 3], y: [2, 4, 6]}
  prompt: A line is fitted.
  figure: {kind: scatter, x: x, y: y, alt: Three collinear points}
  parts:
    - {type: open, marks: 2, prompt: Describe the residuals., answer: They are all zero.}
    - {type: true_false, prompt: The slope is negative., answer: false, explanation: It is 2.}
"""
BLUEPRINT = """title: Midterm <1>
instructions: 'Answer all questions: **no notes**.'
minutes: 30
marking: plain
sections:
- {title: Statements, count: 1, type: true_false}
- {title: Writing, ids: [essay, exercise]}
"""
RESPONSES = "t\nq is biased, no?\nzero\nf\n"


@pytest.fixture
def arguments(write_bank, tmp_path):
    write_bank(QUESTIONS, "course/bank.yaml")
    (tmp_path / "course/midterm.yaml").write_text(BLUEPRINT)
    return "exam", "--bank", tmp_path / "course", "--blueprint", tmp_path / "course/midterm.yaml"


@pytest.fixture
def read_report(tmp_path):
    return lambda: json.loads((tmp_path / "report.json").read_text())


def test_blueprint_exam_reports_sections_parts_and_self_marked_scores(
    mlquiz, arguments, read_report
):
    output = mlquiz(*arguments, "--report", "report.json", input=f"{RESPONSES}y\nn\ny\ny\n").stdout
    expected_texts = (
        "Midterm <1>",
        "no notes",
        "Writing Question 2, 3 marks",
        "5/6 4/5 self-marked",
    )
    assert not find_missing_texts(output, *expected_texts)
    assert output.index("The slope is negative") < output.index("Training error is optimistic")
    report = read_report()
    assert (report["score"], report["out_of"], report["allowed_seconds"]) == (6, 7, 1800)
    assert [(item["title"], item["score"]) for item in report["sections"]] == [
        ("Statements", 1),
        ("Writing", 5),
    ]
    _, essay, exercise = report["questions"]
    assert (essay["given"], essay["guess"]) == ("q is biased, no?", False)
    assert [point["awarded"] for point in essay["rubric"]] == [True, False, True]
    assert [(part["marks"], part["self_marked"]) for part in exercise["parts"]] == [
        (2, True),
        (1, False),
    ]


def test_html_report_has_sections_figure_and_part_explanation(mlquiz, arguments, tmp_path):
    mlquiz(*arguments, "--report", "report.html", input=f"{RESPONSES}y\nn\ny\nn\n")
    html = (tmp_path / "report.html").read_text()
    expected_texts = "Midterm &lt;1&gt;", "<th>Writing</th><td>3/6</td><td>2/5 self-marked"
    assert not find_missing_texts(html, *expected_texts, "data:image/png", "It is 2.")


def test_interrupted_marking_resumes_with_stopped_clock_and_final_responses(
    mlquiz, arguments, read_report, set_clock
):
    set_clock("2030-03-01T12:00+00:00")
    output = mlquiz(*arguments, "--report", "report.json", input=f"{RESPONSES}y\n").stdout
    assert "3 rubric points left" in output and not read_answer_events()
    set_clock("2030-03-02T12:00+00:00")
    output = mlquiz("exam", "--resume", input="go 1\nclear\nn\nback\ny\ny\ny\n").stdout
    assert "Point 1 of 3" not in output and "hinge" not in output
    report = read_report()
    assert (report["score"], report["seconds"], report["timed_out"]) == (7, 0, False)
    assert report["title"] == "Midterm <1>"


def test_exam_that_expired_while_paused_resumes_at_marking(
    mlquiz, arguments, read_report, set_clock
):
    set_clock("2030-03-01T12:00+00:00")
    mlquiz(*arguments, "--report", "report.json", input="t\nbias\n:pause\n")
    set_clock("2030-03-02T12:00+00:00")
    mlquiz("exam", "--resume", input="y\nn\nn\n")
    report = read_report()
    assert (report["score"], report["seconds"], report["timed_out"]) == (2, 1800, True)


@pytest.mark.parametrize(
    ("marking", "responses", "expected_score"),
    [
        ("negative", "f\nbias\nzero\nt\n", -1 + 2 + 2 - 1),
        ("confidence", "t\n2\nbias\n3\nzero\ns\n2\n", 2 + (2 * 3 - 6) + 2 * 2),
    ],
)
def test_options_override_blueprint(
    mlquiz, arguments, read_report, marking, responses, expected_score
):
    options = "--marking", marking, "--minutes", 5, "--report", "report.json"
    mlquiz(*arguments, *options, input=f"{responses}y\ny\nn\ny\n")
    assert (read_report()["score"], read_report()["allowed_seconds"]) == (expected_score, 300)


@pytest.mark.parametrize("options", [("-n", "2"), ("--topic", "demo"), ("--resume",)])
def test_blueprint_refuses_conflicting_option(mlquiz, arguments, options):
    result = mlquiz(*arguments, *options)
    assert result.returncode == 2 and options[0] in result.stderr


def test_type_open_includes_open_questions(mlquiz, arguments):
    output = mlquiz(*arguments[:3], "--type", "open", input="bias\ny\nn\nn\n").stdout
    assert "Score: 1/3 (33%), including 1/3 self-marked" in output


def test_full_screen_exam_navigates_parts_and_marks_rubric(start_terminal, arguments):
    terminal = start_terminal(*arguments).wait_for_text("Midterm <1>", "no notes", "7 marks")
    terminal.press_keys(ENTER, "Statements").press_keys("o", "3(b)", "4 of 4 parts unanswered")
    terminal.press_keys("3b" + ENTER, "The slope is negative").press_keys(LEFT, "residuals")
    terminal.press_keys("quite small" + ENTER, "slope").press_keys("f", "2 of 4 parts unanswered")
    assert b"all zero" not in terminal.output
    terminal.press_keys("y", "clock has stopped").press_keys(ENTER, "all zero", "quite small")
    assert "(43%), including 2/2 self-marked" in terminal.press_keys("y").wait_for_exit()
