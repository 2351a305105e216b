"""The statistics of `mlquiz stats`, for one selection of questions."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from datetime import date
from typing import NamedTuple

from mlquiz.bank.metadata import QuestionMetadata
from mlquiz.content.wording import pluralize_count
from mlquiz.history.events import ExamSubmittedEvent
from mlquiz.scheduling.exam_plan import DailyWorkload, estimate_workload
from mlquiz.scheduling.key_changes import VariantLoader
from mlquiz.scheduling.learner_state import LearnerState
from mlquiz.scheduling.queues import ReviewQueues, build_review_queues
from mlquiz.scheduling.review_state import ReviewLogEntry, count_answers, count_reviews

MASTERED_STABILITY = 7  # Days. One correct answer, which may be luck, gives two.
FORECAST_DAYS = 7
_CERTAINTY_LABELS = (
    "marked as a guess",
    "not marked",
    "confidence 1",
    "confidence 2",
    "confidence 3",
)
_MIN_WEAK_TOPIC_MISTAKES = 2


class TopicStatistics(NamedTuple):
    topic: str
    question_count: int
    seen_count: int
    mastered_count: int
    due_count: int
    mistake_count: int  # Recent unresolved lapses.
    answered_count: int
    correct_count: int


class AccuracyCount(NamedTuple):
    label: str
    correct_count: int
    answered_count: int


class Recommendation(NamedTuple):
    reason: str
    arguments: tuple[str, ...]  # Of the mlquiz command.


class LearnerStatistics(NamedTuple):
    today: date
    total: TopicStatistics
    flagged_count: int
    streak_days: int
    topics: tuple[TopicStatistics, ...]
    days: tuple[AccuracyCount, ...]  # Labelled YYYY-MM-DD. Excludes retries, as `calibration` does.
    forecast: tuple[int, ...]  # The number of questions due today, tomorrow and so on.
    calibration: tuple[AccuracyCount, ...]
    exams: tuple[ExamSubmittedEvent, ...]
    exam_date: date | None
    workload: DailyWorkload | None
    recommendations: tuple[Recommendation, ...]


def compute_statistics(
    questions: Sequence[QuestionMetadata], learner: LearnerState, load_variant: VariantLoader
) -> LearnerStatistics:
    queues = build_review_queues(questions, learner, load_variant)
    topics = _compute_topic_statistics(questions, queues)
    uids = {question.uid for question in questions}
    reviews = count_reviews(queues.states[uid] for uid in uids & queues.states.keys())
    total = TopicStatistics("", *map(sum, zip(*(row[1:] for row in topics), strict=True)))
    due_in = Counter(queues.states[item.uid].due_day - queues.today for item in queues.not_due)
    exams = learner.store.get_events(ExamSubmittedEvent)
    exam_date = learner.exam_date
    workload = estimate_workload(queues, exam_date.toordinal()) if exam_date else None
    return LearnerStatistics(
        today=date.fromordinal(queues.today),
        total=total,
        flagged_count=queues.hidden_count,
        streak_days=_count_streak_days({entry.day for entry in reviews}, queues.today),
        topics=topics,
        days=_count_accuracy(
            reviews, lambda entry: entry.day, lambda day: str(date.fromordinal(day))
        ),
        forecast=(total.due_count, *(due_in[days] for days in range(1, FORECAST_DAYS))),
        calibration=_count_accuracy(reviews, _get_certainty_level, _CERTAINTY_LABELS.__getitem__),
        exams=tuple(exam for exam in exams if not uids.isdisjoint(exam.question_uids)),
        exam_date=exam_date,
        workload=workload,
        recommendations=_build_recommendations(topics, total, queues, workload),
    )


def _compute_topic_statistics(
    questions: Sequence[QuestionMetadata], queues: ReviewQueues
) -> tuple[TopicStatistics, ...]:
    question_counts = Counter(question.topic for question in questions)
    states = defaultdict(list)
    for question in questions:
        if state := queues.states.get(question.uid):
            states[question.topic].append(state)
    mastered = Counter(
        question.topic
        for question in queues.not_due
        if (state := queues.states[question.uid]).stability >= MASTERED_STABILITY
        and not state.lapse_severity
    )
    due = Counter(question.topic for question in queues.changed + queues.due)
    mistakes = Counter(question.topic for question in queues.get_mistakes())
    rows = []
    for topic, question_count in sorted(question_counts.items()):
        correct_count, answered_count = count_answers(states[topic])
        counts = len(states[topic]), mastered[topic], due[topic], mistakes[topic]
        rows.append(TopicStatistics(topic, question_count, *counts, answered_count, correct_count))
    return tuple(rows)


def _count_streak_days(study_days: set[int], today: int) -> int:
    """A streak that reached yesterday still counts today."""
    last_day = day = today if today in study_days else today - 1
    while day in study_days:
        day -= 1
    return last_day - day


def _get_certainty_level(entry: ReviewLogEntry) -> int:
    """Return an index into `_CERTAINTY_LABELS`."""
    return 1 + entry.confidence if entry.confidence else 0 if entry.is_guess else 1


def _count_accuracy(
    reviews: dict[ReviewLogEntry, int],
    get_group: Callable[[ReviewLogEntry], int],
    get_label: Callable[[int], str],
) -> tuple[AccuracyCount, ...]:
    answered: Counter[int] = Counter()
    correct: Counter[int] = Counter()
    for entry, count in reviews.items():
        if not entry.is_repeat:
            answered[get_group(entry)] += count
            correct[get_group(entry)] += count * entry.is_correct
    return tuple(
        AccuracyCount(get_label(group), correct[group], answered[group])
        for group in sorted(answered)
    )


def _build_recommendations(
    topics: Sequence[TopicStatistics],
    total: TopicStatistics,
    queues: ReviewQueues,
    workload: DailyWorkload | None,
) -> tuple[Recommendation, ...]:
    if not total.seen_count:
        return (Recommendation("Start practising.", ("practice",)),)
    results = []
    if workload:  # `practice` then follows the exam plan and ignores due dates.
        if workload.remaining_today:
            count = pluralize_count(workload.remaining_today, "answer")
            reason = f"Keep to the exam plan: about {count} to go today."
            results.append(Recommendation(reason, ("practice",)))
    elif total.due_count:
        reason = f"Review the {pluralize_count(total.due_count, 'question')} due today."
        results.append(Recommendation(reason, ("practice",)))
    if total.mistake_count:
        reason = f"Put {pluralize_count(total.mistake_count, 'recent mistake')} right."
        results.append(Recommendation(reason, ("practice", "--mistakes")))
    weak_topics = [row for row in topics if row.mistake_count >= _MIN_WEAK_TOPIC_MISTAKES]
    if weak_topics and len(topics) > 1:
        # Adding 2 to the denominator ranks 9 mistakes in 10 above 2 in 2.
        weakest = max(weak_topics, key=lambda row: row.mistake_count / (row.seen_count + 2))
        counts = f"{weakest.mistake_count:,} of {weakest.seen_count:,}"
        reason = f"Work on your weakest topic: {counts} seen are shaky."
        results.append(Recommendation(reason, ("practice", "--topic", weakest.topic)))
    if unseen := Counter(question.topic for question in queues.new).most_common(1):
        topic, unseen_count = unseen[0]
        reason = f"Fill the widest gap: {pluralize_count(unseen_count, 'question')} not yet seen."
        results.append(Recommendation(reason, ("practice", "--topic", topic)))
    elif not total.due_count:
        results.append(
            Recommendation("Nothing is due or new, so try a mock exam.", ("exam", "--timed"))
        )
    return tuple(results)
