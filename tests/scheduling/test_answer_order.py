"""The answer given last decides the schedule, whatever each machine's clock showed."""

import json
from dataclasses import replace
from datetime import timedelta
from pathlib import Path
from random import Random

import pytest

from mlquiz.history.store import EventStore
from mlquiz.history.transfer import format_export, parse_export
from mlquiz.scheduling.learner_state import LearnerState
from mlquiz.scheduling.queues import build_review_queues
from mlquiz.sessions.exam import start_exam
from tests.factories import load_variant, make_metadata, make_response, record_answer

[QUESTION] = make_metadata(1)
YEAR = 365
# The number of due questions, and the number of mistakes.
LAPSED, RECALLED = (1, 1), (0, 0)


@pytest.fixture
def remote(clock):
    """The same learner on a second machine."""
    with EventStore() as store:
        yield LearnerState(store, clock)


def answer_question(learner, is_correct, skew_days=0, mode="practice"):
    """Answer a minute later, with a clock error of `skew_days`, and update the snapshot."""
    learner.clock.advance_time(days=skew_days, minutes=1)
    if mode == "exam":
        exam = start_exam([QUESTION], load_variant, learner, Random(0))
        exam.save_response(make_response(exam.variants[0], is_correct))
        exam.submit_exam()
    else:
        record_answer(learner, QUESTION, is_correct)
    if mode == "version 1":
        with learner.store.database.open_transaction("the test") as connection:
            connection.execute(
                "UPDATE events SET body = json_remove(body, '$.after') "
                "WHERE seq = (SELECT max(seq) FROM events)"
            )
    learner.update_snapshot()
    learner.clock.advance_time(days=-skew_days)


def copy_history(source, target):
    target.store.add_events(*parse_export(format_export(source.store)[0], Path()))


def count_due_and_mistakes(learner):
    """Also asserts that the cached snapshot equals a full replay."""
    queues = build_review_queues([QUESTION], learner, load_variant)
    assert queues.states == LearnerState(learner.store, learner.clock).get_review_states()
    return len(queues.due), len(queues.get_mistakes())


@pytest.mark.parametrize(
    ("first_mode", "last_mode"),
    [
        ("practice", "practice"),
        ("exam", "practice"),
        ("practice", "exam"),
        ("exam", "exam"),
        ("version 1", "version 1"),
        ("version 1", "practice"),
    ],
)
@pytest.mark.parametrize("skew_days", [YEAR, -YEAR])
@pytest.mark.parametrize(("is_correct", "expected"), [(False, LAPSED), (True, RECALLED)])
def test_last_answer_overrides_earlier_answer_with_wrong_clock(
    learner, remote, first_mode, last_mode, skew_days, is_correct, expected
):
    answer_question(learner, not is_correct, skew_days, first_mode)
    answer_question(learner, is_correct, mode=last_mode)
    copy_history(learner, remote)
    assert count_due_and_mistakes(learner) == count_due_and_mistakes(remote) == expected


@pytest.mark.parametrize("mode", ["practice", "exam", "version 1"])
@pytest.mark.parametrize("skew_days", [YEAR, -YEAR])
@pytest.mark.parametrize("gap_days", [0, 60])
def test_incorrect_last_answer_with_wrong_clock_is_due_and_mistake(
    learner, remote, clock, mode, skew_days, gap_days
):
    if mode == "version 1" and skew_days < 0:
        first_mode, mode = mode, "practice"  # A version 1 event cannot reveal a slow clock.
    else:
        first_mode = mode
    answer_question(learner, True, mode=first_mode)
    clock.advance_time(days=gap_days)
    answer_question(learner, False, skew_days, mode)
    copy_history(learner, remote)
    assert count_due_and_mistakes(learner) == count_due_and_mistakes(remote) == LAPSED


@pytest.mark.parametrize("skew_days", [YEAR, 3, 0.5, -YEAR])
def test_answer_after_import_overrides_imported_answer(learner, remote, clock, skew_days):
    answer_question(remote, True, skew_days)
    copy_history(remote, learner)
    answer_question(learner, False)
    copy_history(learner, remote)
    assert count_due_and_mistakes(learner) == count_due_and_mistakes(remote) == LAPSED
    clock.advance_time(days=5)
    assert count_due_and_mistakes(learner) == count_due_and_mistakes(remote) == LAPSED


@pytest.mark.parametrize("mode", ["practice", "exam", "version 1"])
@pytest.mark.parametrize("skew_days", [YEAR, 0, -YEAR])
def test_concurrent_answers_merge_to_same_state_in_both_directions(
    learner, remote, mode, skew_days
):
    answer_question(remote, True, skew_days, mode)
    answer_question(learner, False)
    copy_history(remote, learner)
    copy_history(learner, remote)
    assert count_due_and_mistakes(learner) == count_due_and_mistakes(remote) == LAPSED
    assert learner.get_review_states() == remote.get_review_states()


@pytest.mark.parametrize("is_concurrent", [True, False])
def test_last_answer_still_decides_when_future_date_arrives(learner, remote, clock, is_concurrent):
    answer_question(remote, True, 5, "practice" if is_concurrent else "version 1")
    if not is_concurrent:
        copy_history(remote, learner)
    answer_question(learner, True, mode="practice" if is_concurrent else "version 1")
    copy_history(remote, learner)
    answer_question(learner, False)
    copy_history(learner, remote)
    for _ in range(8):
        assert count_due_and_mistakes(learner) == count_due_and_mistakes(remote) == LAPSED
        clock.advance_time(days=1)


def test_future_dated_first_answer_does_not_change_later_intervals(learner, remote, clock):
    for machine, skew_days in ((learner, YEAR), (remote, 0)):
        answer_question(machine, True, skew_days)
    for _ in range(3):
        for machine in (learner, remote):
            answer_question(machine, True)
        actual, expected = (item.get_review_states()["c/q0"] for item in (learner, remote))
        assert actual.packed_review_log == expected.packed_review_log
        assert actual.due_day == expected.due_day
        clock.advance_time(days=5)


def test_correct_answer_with_slow_clock_does_not_lengthen_next_interval(learner, remote):
    for machine, skew_days in ((learner, -YEAR), (remote, 0)):
        for skew in (0, skew_days, 0):
            answer_question(machine, True, skew)
    assert learner.get_review_states()["c/q0"].due_day <= remote.get_review_states()["c/q0"].due_day


@pytest.mark.parametrize("cycle_length", [1, 2, 3])
def test_get_answers_terminates_on_cycle_of_previous_ids(learner, remote, cycle_length):
    answer = record_answer(remote, QUESTION, False)
    learner.store.add_events(
        replace(answer, id=str(index), previous_answer_id=str((index + 1) % cycle_length))
        for index in range(cycle_length)
    )
    assert len(learner.get_answers(QUESTION.uid)) == cycle_length
    assert count_due_and_mistakes(learner) == LAPSED


def test_stats_reports_lapse_after_answer_with_clock_a_year_ahead(
    mlquiz, write_bank, set_clock, clock
):
    bank = ("--bank", write_bank("- {id: q, type: true_false, prompt: A claim., answer: true}\n"))
    for skew_days, response in ((YEAR, "t\n"), (0, "f\n")):
        set_clock((clock.now + timedelta(days=skew_days)).isoformat())
        mlquiz("practice", *bank, "-n", 1, input=response)
    [topic] = json.loads(mlquiz("stats", *bank, "--json").stdout)["topics"]
    assert (topic["due"], topic["mistakes"]) == LAPSED
