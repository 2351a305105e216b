"""Computes the expected visible text of a variant, independently of the writers."""

import re

from bs4 import BeautifulSoup

from mlquiz.content.html import render_html
from mlquiz.content.images import NO_IMAGES, build_data_urls
from mlquiz.interactions.bug_fix import BugFixInteraction
from mlquiz.interactions.choice import ChoiceInteraction
from mlquiz.interactions.numeric import NumericInteraction
from mlquiz.interactions.self_assessed import SelfAssessedInteraction
from mlquiz.interactions.true_false import TrueFalseInteraction

KEYED_TYPES = (
    BugFixInteraction,
    ChoiceInteraction,
    NumericInteraction,
    SelfAssessedInteraction,
    TrueFalseInteraction,
)


def get_interaction(variant):
    """Return None for a type whose export `test_question_types.py` checks, or that is an essay."""
    interaction = variant.parts[0].interaction
    return interaction if len(variant.parts) == 1 and type(interaction) in KEYED_TYPES else None


def extract_text(html):
    return BeautifulSoup(f"<div>{html}</div>", "html.parser").get_text().strip()


def render_text(markdown, images=NO_IMAGES):
    return extract_text(render_html(markdown, "mathjax", image_urls=build_data_urls(images)))


def get_correct_options(interaction):
    match interaction:
        case TrueFalseInteraction(answer):
            return {str(answer)}
        case ChoiceInteraction(choices):
            return {render_text(choice.text) for choice in choices if choice.is_correct}
        case BugFixInteraction(bug_lines=()):
            return {"No line is wrong"}
    lines = {number: interaction.lines[number - 1].strip() for number in interaction.bug_lines}
    return {f"Line {number}: {line}" for number, line in lines.items() if line}


def is_multiple_selection(interaction):
    return isinstance(interaction, ChoiceInteraction) and interaction.allows_multiple


def assert_stem_is_complete(html, variant):
    visible_text, interaction = extract_text(html), get_interaction(variant)
    assert render_text(variant.stem, variant.images) in visible_text
    for part in variant.parts:
        assert render_text(part.prompt, variant.images) in visible_text, variant.id
    lines = interaction.lines if isinstance(interaction, BugFixInteraction) else ()
    for number, line in enumerate(lines, 1):
        if line.strip():
            assert re.search(rf"{number}  {re.escape(line.rstrip())}", visible_text), variant.id
