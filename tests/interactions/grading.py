"""Grades typed text with one interaction."""

from hypothesis import strategies as st

from mlquiz.questions.response import Response, grade_variant, strip_guess_mark
from tests.factories import make_variant

ANY_TEXT = st.text(max_size=8) | st.text("0123456789.,e/%+-? ", max_size=12)


def grade_text(interaction, *step_texts):
    """Parse one text for each step, and return the GradedResponse."""
    value, is_guess = None, False
    for step_text in step_texts:
        text, is_guess = strip_guess_mark(step_text)
        if value is None:
            value = interaction.parse_response(text)
        else:
            value = interaction.get_next_step(value).parse(text)
    return grade_variant(make_variant(interaction), Response((value,), is_guess))


def summarize_graded(graded):
    """Return the summaries of the response and of the key."""
    [(part, value, _)] = graded.parts
    return part.interaction.summarize_response(value), part.interaction.summarize_correct_response()
