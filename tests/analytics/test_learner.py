from random import Random

from mlquiz.analytics.learner import AccuracyCount, TopicStatistics, compute_statistics
from mlquiz.sessions.exam import start_exam
from tests.factories import load_variant, make_metadata, make_response, record_answer


def test_compute_statistics_counts_only_selected_questions(learner, clock):
    a0, b1, a2, b3, a4, unselected = make_metadata(6, topics=("a", "b"))
    record_answer(learner, unselected)
    record_answer(learner, a0)
    record_answer(learner, b1, is_correct=False)
    record_answer(learner, b1, mode="repeat")
    clock.advance_time(days=1)
    record_answer(learner, a0)
    record_answer(learner, a2, is_guess=True)
    record_answer(learner, b3, is_correct=False, confidence=3)
    learner.undo_answer(record_answer(learner, a4))
    stats = compute_statistics([a0, b1, a2, b3, a4], learner, load_variant)
    assert stats.topics == (
        TopicStatistics(
            "a",
            question_count=3,
            seen_count=2,
            mastered_count=1,
            due_count=1,
            mistake_count=1,
            answered_count=3,
            correct_count=3,
        ),
        TopicStatistics(
            "b",
            question_count=2,
            seen_count=2,
            mastered_count=0,
            due_count=2,
            mistake_count=2,
            answered_count=3,
            correct_count=1,
        ),
    )
    assert stats.total == TopicStatistics("", 5, 4, 1, 3, 3, 6, 4)
    assert stats.days == (AccuracyCount("2030-03-01", 1, 2), AccuracyCount("2030-03-02", 2, 3))
    assert stats.calibration == (
        AccuracyCount("marked as a guess", 1, 1),
        AccuracyCount("not marked", 2, 3),
        AccuracyCount("confidence 3", 0, 1),
    )
    assert [item.arguments[1:] for item in stats.recommendations] == [
        (),
        ("--mistakes",),
        ("--topic", "b"),
        ("--topic", "a"),
    ]


def test_compute_statistics_resets_mastery_and_streak_after_inactivity(learner, clock):
    bank = make_metadata(1)
    for _ in range(2):
        record_answer(learner, bank[0])
        clock.advance_time(days=1)
    stats = compute_statistics(bank, learner, load_variant)
    assert (stats.streak_days, stats.total.mastered_count, stats.forecast) == (
        2,
        1,
        (0, 0, 0, 0, 0, 0, 1),
    )
    clock.advance_time(days=6)
    stats = compute_statistics(bank, learner, load_variant)
    assert (stats.streak_days, stats.total.mastered_count, stats.forecast) == (
        0,
        0,
        (1, 0, 0, 0, 0, 0, 0),
    )


def test_compute_statistics_excludes_exams_on_other_questions(learner):
    bank = make_metadata(2)
    exam = start_exam(bank[:1], load_variant, learner, Random(0))
    exam.save_response(make_response(exam.variants[0]))
    exam.submit_exam()
    assert [event.score for event in compute_statistics(bank, learner, load_variant).exams] == [1]
    assert compute_statistics(bank[1:], learner, load_variant).exams == ()
