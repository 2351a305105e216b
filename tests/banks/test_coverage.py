"""The minimum content of the bundled banks."""

import csv
from collections import Counter
from pathlib import Path


def list_checked(bundled_questions, question_type=None):
    return [
        loaded.question
        for loaded in bundled_questions
        if loaded.get_evidence() in ("computed", "tested")
        and question_type in (None, loaded.question.type)
    ]


def test_banks_contain_core_syllabus(bundled_questions):
    by_id = {loaded.question.id: loaded for loaded in bundled_questions}
    with Path(__file__).with_name("core.csv").open() as stream:
        for row in csv.DictReader(stream):
            loaded = by_id[row["id"]]
            assert (loaded.topic, loaded.question.type) == (row["topic"], row["type"])
            assert row["checked"] == "no" or list_checked([loaded]), row["id"]


def test_every_topic_has_minimum_size_and_variety(bundled_questions):
    sizes = Counter(loaded.topic for loaded in bundled_questions)
    assert len(sizes) >= 19
    for topic, size in sizes.items():
        questions = [loaded.question for loaded in bundled_questions if loaded.topic == topic]
        assert size >= 15
        assert len({question.type for question in questions}) >= 4
        assert {question.difficulty for question in questions} == {"easy", "medium", "hard"}


def test_most_questions_are_checked_and_none_is_unverified(bundled_questions):
    assert len(bundled_questions) >= 500
    assert len(list_checked(bundled_questions)) >= 0.75 * len(bundled_questions)
    assert [
        loaded.question.id for loaded in bundled_questions if loaded.get_evidence() == "unverified"
    ] == []
    plots = [getattr(question, "plot", None) for question in list_checked(bundled_questions)]
    assert sum(map(bool, plots)) >= 20


def test_code_bug_questions_have_wrong_fixes_and_twins(bundled_questions):
    bugs = list_checked(bundled_questions, "code_bug")
    assert len(bugs) >= 90
    assert sum(bool(bug.wrong_fixes) for bug in bugs) > len(bugs) / 2
    assert sum(bool(bug.twin) for bug in bugs) >= len(bugs) / 3


def test_numeric_questions_have_draws_and_traps(bundled_questions):
    assert (
        sum(
            bool(question.draw and question.traps)
            for question in list_checked(bundled_questions, "numeric")
        )
        >= 90
    )


def test_every_judge_is_mutation_tested_and_has_no_survivor(bundled_questions):
    counts = {
        loaded.question.id: loaded.result and loaded.result.mutants
        for loaded in bundled_questions
        if loaded.question.type in ("code", "code_bug") and loaded.question.is_checked()
    }
    assert [name for name, mutants in counts.items() if not mutants or mutants.survived] == []


def test_code_questions_have_wrong_and_other_solutions(bundled_questions):
    exercises = [loaded for loaded in bundled_questions if loaded.question.type == "code"]
    assert len(exercises) >= 40
    assert sum("torch" in loaded.runtime.requires for loaded in exercises) >= 10
    assert [
        loaded.question.id
        for loaded in exercises
        if not (loaded.question.wrong_solutions and loaded.question.other_solutions)
    ] == []
