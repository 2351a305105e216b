import subprocess
import sys
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations, product
from random import Random
from unittest.mock import patch

import pytest

from mlquiz.history.events import AnswerEvent, ExamSubmittedEvent
from mlquiz.interactions.base import Grade, Interaction
from mlquiz.interactions.bug_fix import BugFixInteraction, BugFixResponse
from mlquiz.interactions.choice import ChoiceInteraction
from mlquiz.interactions.true_false import TrueFalseInteraction
from mlquiz.questions.response import Response, grade_variant
from mlquiz.questions.variant import Part
from mlquiz.sessions.exam import start_exam
from mlquiz.sessions.practice import PracticeSession
from mlquiz.sessions.scoring import ScoringScheme
from tests.factories import make_bug, make_choice, make_metadata, make_numeric, make_variant

PLAIN, NEGATIVE, CONFIDENCE = ScoringScheme.PLAIN, ScoringScheme.NEGATIVE, ScoringScheme.CONFIDENCE


@dataclass(frozen=True)
class QuartersInteraction(Interaction[int]):
    """A response from 0 to 4 earns that many quarters of the marks."""

    kind = "quarters"
    serialize = dict
    # Scoring does not call these abstract methods.
    get_input_spec = parse_response = build_test_responses = deserialize = serialize_key = None

    def grade_response(self, value, context):
        return Grade(Fraction(value, 4))

    def get_random_guess_score(self):
        return Fraction(1, 2)

    def get_correct_response(self):
        return 4

    def summarize_response(self, value):
        return f"{value}/4"


THREE_PARTS = make_variant(
    parts=(
        Part("First.", TrueFalseInteraction(True), Fraction(2)),
        Part("Second.", QuartersInteraction(), Fraction(4)),
        Part("Third.", make_choice("+--"), Fraction(1, 2)),
    )
)


def compute_score(scheme, variant, *values, confidence=0):
    return scheme.compute_score(grade_variant(variant, Response(values, confidence=confidence)))


def list_guesses(interaction):
    """Return each response of a uniformly random guesser, with its probability."""
    match interaction:
        case TrueFalseInteraction():
            values = [True, False]
        case QuartersInteraction():
            values = range(5)
        case ChoiceInteraction(choices=choices):
            sizes = range(1, len(choices) + 1) if interaction.allows_multiple else [1]
            values = [value for size in sizes for value in combinations(range(len(choices)), size)]
        case BugFixInteraction():
            values = [BugFixResponse(number) for number in range(len(interaction.lines) + 1)]
    guesses = []
    for value in values:
        completions = [value]
        if interaction.get_next_step(value):
            completions = [
                value._replace(fix_index=index) for index in range(len(interaction.fixes.choices))
            ]
        guesses += [(item, Fraction(1, len(values) * len(completions))) for item in completions]
    return guesses


@pytest.mark.parametrize("marks", [1, Fraction(5, 2)])
@pytest.mark.parametrize(
    "interaction",
    [
        TrueFalseInteraction(True),
        make_choice("--+"),
        make_choice("-+---"),
        make_choice("++---"),
        make_choice("+-+-", allows_multiple=True),
        make_choice("+++", allows_multiple=True),
        make_bug("-+-", ""),
        make_bug("-++--", ""),
        make_bug("---", ""),
        make_bug("-++--", "-+-"),
        make_bug("+", "+-"),
        QuartersInteraction(),
    ],
)
def test_negative_scheme_gives_random_guess_mean_of_exactly_0(interaction, marks):
    variant = make_variant(parts=(Part("A prompt.", interaction, Fraction(marks)),))
    scores = [
        (compute_score(NEGATIVE, variant, value), p) for value, p in list_guesses(interaction)
    ]
    assert sum(p for _, p in scores) == 1
    assert max(score for score, _ in scores) == marks
    assert sum(score * p for score, p in scores) == 0


def test_negative_scheme_gives_random_guess_at_several_parts_mean_of_exactly_0():
    guesses = ([value for value, _ in list_guesses(part.interaction)] for part in THREE_PARTS.parts)
    scores = [compute_score(NEGATIVE, THREE_PARTS, *values) for values in product(*guesses)]
    assert (len(scores), sum(scores), max(scores)) == (30, 0, 6.5)


def test_negative_scheme_scores_incorrect_number_as_0():
    interaction = make_numeric("3")
    assert compute_score(NEGATIVE, make_variant(interaction), interaction.parse_response("4")) == 0


@pytest.mark.parametrize("marks", [1, 3, Fraction(1, 2)])
@pytest.mark.parametrize(
    ("scheme", "confidence", "if_correct", "if_incorrect"),
    [
        (PLAIN, 0, 1, 0),
        (NEGATIVE, 0, 1, -1),
        (CONFIDENCE, 0, 1, 0),
        (CONFIDENCE, 1, 1, 0),
        (CONFIDENCE, 2, 2, -2),
        (CONFIDENCE, 3, 3, -6),
    ],
)
def test_compute_score_multiplies_scheme_by_marks(
    scheme, confidence, if_correct, if_incorrect, marks
):
    variant = make_variant(parts=(Part("A prompt.", make_choice("+-"), Fraction(marks)),))
    scores = [
        compute_score(scheme, variant, value, confidence=confidence) for value in ((0,), (1,), None)
    ]
    assert scores == [marks * if_correct, marks * if_incorrect, 0]


@pytest.mark.parametrize(
    ("scheme", "confidence", "part_scores", "max_score"),
    [
        (PLAIN, 0, (2, 3, 0), 6.5),
        (NEGATIVE, 0, (2, 2, -0.25), 6.5),
        (CONFIDENCE, 1, (2, 3, 0), 19.5),
        (CONFIDENCE, 2, (4, 4, -1), 19.5),
        (CONFIDENCE, 3, (6, 3, -3), 19.5),
    ],
)
def test_submit_exam_sums_correct_fractional_and_incorrect_parts(
    learner, scheme, confidence, part_scores, max_score
):
    values = (True, 3, (1,))
    for index, expected in enumerate(part_scores):
        one_value = [value if n == index else None for n, value in enumerate(values)]
        assert compute_score(scheme, THREE_PARTS, *one_value, confidence=confidence) == expected
    exam = start_exam(make_metadata(1), lambda *_: THREE_PARTS, learner, Random(0), scheme=scheme)
    exam.save_response(Response(values, confidence=confidence))
    result = exam.submit_exam()
    assert (result.score, result.max_score, result.correct_count) == (
        sum(part_scores),
        max_score,
        0,
    )
    [event] = learner.store.get_events(ExamSubmittedEvent)
    assert (event.score, event.max_score) == (sum(part_scores), max_score)


def test_practice_session_records_fractional_score_as_lapse(learner):
    session = PracticeSession(make_metadata(1), lambda *_: THREE_PARTS, learner, Random(0))
    session.get_next_attempt()
    session.submit_response(Response((True, 3, (0,))))
    [answer] = learner.store.get_events(AnswerEvent)
    assert (answer.score, answer.max_score, answer.is_correct) == (5.5, 6.5, False)
    assert [part[:3] for part in answer.parts] == [(True, 2, 2), (3, 3, 4), ([0], 0.5, 0.5)]
    assert session.get_next_attempt().reason == "retry"


@pytest.mark.parametrize("command", ["practice", "exam"])
def test_command_grades_response_exactly_once(command, write_bank):
    bank = write_bank("- {id: q, type: true_false, prompt: A claim., answer: true}\n")
    script = (
        "import sys\n"
        "from mlquiz.cli.main import main\n"
        "from mlquiz.interactions.true_false import TrueFalseInteraction as Interaction\n"
        "grade_response = Interaction.grade_response\n"
        "def trace_call(*arguments):\n"
        "    print('grade_response', file=sys.stderr)\n"
        "    return grade_response(*arguments)\n"
        "Interaction.grade_response = trace_call\n"
        "main()\n"
    )
    process = subprocess.run(
        [sys.executable, "-c", script, command, "--bank", bank, "-n", "1"],
        input="f\ny\n",
        capture_output=True,
        encoding="utf-8",
        check=True,
    )
    assert process.stderr.count("grade_response") == 1


def test_exam_attempt_grades_only_final_response_once(learner):
    exam = start_exam(make_metadata(1), lambda *_: THREE_PARTS, learner, Random(0))
    with patch.object(
        QuartersInteraction, "grade_response", return_value=Grade(Fraction(1))
    ) as grade_response:
        for quarter_count in (1, 4):
            exam.save_response(Response((None, quarter_count, None)))
        assert exam.submit_exam().score == exam.submit_exam().score == 4
    assert [call.args[0] for call in grade_response.call_args_list] == [4]
