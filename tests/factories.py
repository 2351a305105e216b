"""Variants, metadata and a clock for tests that need no bank."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta
from decimal import Decimal
from random import Random

from mlquiz.bank.metadata import QuestionMetadata
from mlquiz.interactions.bug_fix import BugFixInteraction
from mlquiz.interactions.choice import Choice, ChoiceInteraction
from mlquiz.interactions.numeric import NumericDistractor, NumericInteraction
from mlquiz.questions.response import Response, grade_variant
from mlquiz.questions.variant import Evidence, Part, Variant, VariantKind
from mlquiz.sessions import recording
from mlquiz.sessions.practice import PracticeSession


class Clock:
    def __init__(self, start="2030-03-01T12:00+00:00"):
        self.now = datetime.fromisoformat(start)

    def __call__(self):
        return self.now

    def advance_time(self, **duration):
        self.now = (self.now + timedelta(**duration)).astimezone(UTC)


def make_variant(*interactions, **fields):
    """One part for each interaction."""
    parts = tuple(Part("A prompt.", interaction) for interaction in interactions)
    variant = Variant("c", "q", "t", "any", 0, VariantKind.ORIGINAL, Evidence.REASONED, "", parts)
    return replace(variant, **fields)


def make_choice(pattern, **fields):
    """One choice for each character of `pattern`; `+` is correct."""
    choices = (Choice(f"option {n}", mark == "+", f"why {n}") for n, mark in enumerate(pattern))
    return ChoiceInteraction(tuple(choices), **fields)


def make_numeric(key, tolerance="0", traps=(), unit=""):
    distractors = tuple(NumericDistractor(Decimal(value), why) for value, why in traps)
    return NumericInteraction(Decimal(key), Decimal(tolerance), key, "exactly", distractors, unit)


def make_bug(line_pattern="-+-", fix_pattern="-+-"):
    """One line for each character of `line_pattern`; `+` marks a line with the bug."""
    source = "\n".join(f"line_{n} = {n}" for n in range(1, len(line_pattern) + 1))
    bug_lines = tuple(n for n, mark in enumerate(line_pattern, start=1) if mark == "+")
    if not bug_lines:
        return BugFixInteraction(source, "python")
    fixes = make_choice(fix_pattern, allows_shuffle=True) if fix_pattern else None
    return BugFixInteraction(source, "python", bug_lines, f"{source} + 1", fixes, True)


def make_metadata(count, topics=("t",), variant_count=1, answer_hash="k", is_self_assessed=False):
    return [
        QuestionMetadata(
            uid=f"c/q{index}",
            course="c",
            id=f"q{index}",
            topic=topics[index % len(topics)],
            type="any",
            tags=(),
            difficulty="",
            evidence="",
            answer_hash=answer_hash,
            variant_count=variant_count,
            exam_seconds=30,
            is_self_assessed=is_self_assessed,
            file="bank.yaml",
            position=index,
        )
        for index in range(count)
    ]


def load_variant(question, index):
    """A choice whose correct option is the first, unless the answer hash is `corrected`."""
    pattern = "-+--" if question.answer_hash == "corrected" else "+---"
    interaction = make_choice(pattern, allows_shuffle=True)
    return make_variant(interaction, id=question.id, topic=question.topic, index=index)


def make_response(variant, is_correct=True, **fields):
    """`variant` has one part, which is a choice."""
    choices = variant.parts[0].interaction.choices
    index = next(n for n, choice in enumerate(choices) if choice.is_correct == is_correct)
    return Response(((index,),), **fields)


def run_practice_session(learner, questions, is_correct=lambda attempt: True, seed=0, **options):
    """Answer a whole session, and return its attempts."""
    session = PracticeSession(questions, load_variant, learner, Random(seed), **options)
    attempts = []
    while attempt := session.get_next_attempt():
        attempts.append(attempt)
        session.submit_response(make_response(attempt.variant, is_correct(attempt)))
    return attempts


def record_answer(learner, question, is_correct=True, mode="practice", **fields):
    variant = load_variant(question, 0)
    graded = grade_variant(variant, make_response(variant, is_correct, **fields))
    return recording.record_answer(learner, question, load_variant, graded, mode, 1.0)
