import io
import json
from random import Random

import pytest

from mlquiz.analytics.learner import compute_statistics
from mlquiz.cli.clock import get_current_time
from mlquiz.history.store import EventStore
from mlquiz.scheduling.learner_state import LearnerState
from mlquiz.scheduling.study_day import get_study_day
from mlquiz.sessions.exam import start_exam
from mlquiz.sessions.scoring import ScoringScheme
from mlquiz.terminal.rendering.console import make_console
from mlquiz.terminal.views.statistics import StatisticsView, format_accuracy
from tests.factories import Clock, load_variant, make_metadata, make_response, run_practice_session

QUESTIONS = "".join(
    f"- {{id: q{n}, type: true_false, prompt: Claim {n}., answer: true}}\n" for n in range(5)
)


@pytest.fixture(scope="module")
def two_week_statistics():
    clock, rng = Clock(), Random(0)
    bank = make_metadata(90, topics=("rl/td", "a-subject/with-a-long-name-for-θ", "kernels"))
    with EventStore() as store:
        learner = LearnerState(store, clock)
        for _ in range(14):
            run_practice_session(learner, bank, lambda _: rng.random() < 0.7)
            clock.advance_time(days=1)
        exam = start_exam(bank, load_variant, learner, rng, 3, ScoringScheme.CONFIDENCE)
        exam.save_response(make_response(exam.variants[0], is_correct=False, confidence=3))
        exam.submit_exam()
        return compute_statistics(bank, learner, load_variant)


@pytest.mark.parametrize("encoding", ["utf-8", "ascii"])
@pytest.mark.parametrize("width", [80, 40])
def test_statistics_view_fits_width_and_keeps_every_section(two_week_statistics, width, encoding):
    stream = io.TextIOWrapper(io.BytesIO(), encoding)
    StatisticsView(
        make_console(file=stream, width=width), two_week_statistics, lambda _: "mlquiz"
    ).print_report()
    stream.seek(0)
    page = stream.read()
    assert max(map(len, page.splitlines())) <= width
    for part in ("Topics", "Last 7 days", "Trend", "Falling due", "Past exams", "What next"):
        assert f"\n{part}\n" in page
    assert "with-a-long-name-for-" in page and "-6/9" in page and "0 of 1" in page


@pytest.mark.parametrize(
    ("correct", "answered", "expected"),
    [
        (2, 3, "2 of 3"),
        (22, 30, "~75%"),
        (146, 200, "73%"),
        (299, 300, "99%"),
        (1, 90, "~5%"),
        (300, 300, "100%"),
    ],
)
def test_format_accuracy_matches_precision_to_sample_size(correct, answered, expected):
    assert format_accuracy(correct, answered) == expected


def test_stats_reports_exam_plan_instead_of_due_dates(mlquiz, write_bank):
    bank = ("--bank", write_bank(QUESTIONS))
    mlquiz("practice", *bank, "--exam-date", get_study_day(get_current_time()), input="f\n")
    page = mlquiz("stats", *bank).stdout
    assert "Keep to the exam plan: about 4 answers to go today." in page
    assert "due" not in page


def test_stats_without_history_suggests_practice_and_creates_no_database(mlquiz, write_bank, home):
    write_bank(QUESTIONS, name="my bank.yaml")
    result = mlquiz("stats", "--bank", "my bank.yaml")
    assert "No answers yet" in result.stdout
    assert "mlquiz practice --bank 'my bank.yaml'" in result.stdout
    assert not (home / "history.sqlite3").exists()


def test_stats_counts_answers_of_practice_session(mlquiz, write_bank):
    bank = ("--bank", write_bank(QUESTIONS))
    mlquiz("practice", *bank, input="t\nf\nt\n")
    stats = json.loads(mlquiz("stats", *bank, "--json").stdout)
    assert [stats[name] for name in ("answered", "correct", "seen", "questions")] == [3, 2, 3, 5]
    page = mlquiz("stats", *bank).stdout
    assert "2 of 3 right" in page and "%" not in page
