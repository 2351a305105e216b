"""`mlquiz stats`: progress by topic, weak topics and past exams."""

import json
import shlex
from typing import Annotated, Any

import typer

from mlquiz.cli.help import create_app, format_examples
from mlquiz.cli.learner_state import open_learner_state
from mlquiz.cli.selection import Banks, Difficulties, Tags, Topics, Types, select_questions
from mlquiz.file_formats import serialize_number
lazy from mlquiz.analytics.learner import (
    AccuracyCount,
    LearnerStatistics,
    Recommendation,
    TopicStatistics,
    compute_statistics,
)
lazy from mlquiz.terminal.rendering.console import make_console
lazy from mlquiz.terminal.views.statistics import StatisticsView

app = create_app()


@app.command(epilog=format_examples("stats", "stats --topic rl --json"))
def stats(
    bank: Banks = None,
    topic: Topics = None,
    question_type: Types = None,
    tag: Tags = None,
    difficulty: Difficulties = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the statistics as JSON.")] = False,
) -> None:
    """Show your progress, what is due and what to study next."""
    catalog, questions = select_questions(bank, topic, question_type, tag, difficulty)
    with open_learner_state(create=False) as learner:
        statistics = compute_statistics(questions, learner, catalog.load_variant)

    selection = {
        "--bank": bank,
        "--topic": topic,
        "--type": question_type,
        "--tag": tag,
        "--difficulty": difficulty,
    }

    def format_command(recommendation: Recommendation) -> str:
        """Return the recommended command, with the same selection options as this one."""
        words = ["mlquiz", *recommendation.arguments]
        for option, values in selection.items():
            if option not in recommendation.arguments:
                words += [word for value in values or () for word in (option, str(value))]
        return shlex.join(words)

    if as_json:
        rows = [
            {"why": item.reason, "command": format_command(item)}
            for item in statistics.recommendations
        ]
        print(json.dumps(_serialize_statistics(statistics) | {"next": rows}, indent=2))
    else:
        StatisticsView(make_console(), statistics, format_command).print_report()


def _serialize_statistics(statistics: LearnerStatistics) -> dict[str, Any]:
    return {
        **_serialize_counts(statistics.total),
        "flagged": statistics.flagged_count,
        "streak": statistics.streak_days,
        "today": statistics.today.isoformat(),
        "exam_date": statistics.exam_date and statistics.exam_date.isoformat(),
        "answers_a_day": statistics.workload and statistics.workload.answers_per_day,
        "forecast": list(statistics.forecast),
        "topics": [{"topic": row.topic} | _serialize_counts(row) for row in statistics.topics],
        "days": [_serialize_accuracy(count) for count in statistics.days],
        "calibration": [_serialize_accuracy(count) for count in statistics.calibration],
        "exams": [
            {
                "day": exam.day,
                "marking": exam.scoring_scheme,
                "score": exam.score,
                "out_of": serialize_number(exam.max_score),
                "correct": exam.correct_count,
                "seconds": exam.seconds,
                "questions": exam.question_uids,
            }
            for exam in statistics.exams
        ],
    }


def _serialize_counts(row: TopicStatistics) -> dict[str, Any]:
    return {
        "questions": row.question_count,
        "seen": row.seen_count,
        "mastered": row.mastered_count,
        "due": row.due_count,
        "mistakes": row.mistake_count,
        "answered": row.answered_count,
        "correct": row.correct_count,
    }


def _serialize_accuracy(count: AccuracyCount) -> dict[str, Any]:
    return {"label": count.label, "correct": count.correct_count, "answered": count.answered_count}
