import re

from moodle_xml_parser.parser import parse_file

from interop.expectations import (
    get_correct_options,
    get_interaction,
    is_multiple_selection,
)
from mlquiz.interactions.bug_fix import BugFixInteraction
from mlquiz.interactions.choice import ChoiceInteraction

# The parser also unescapes HTML, so an HTML parser would read the "<y" of "x<y" as a tag.
TAG = re.compile(r"</?(?:p|pre|code|span|em|strong)(?: (?:style|class)=[^>]*)?>")


def test_moodle_xml_parser_reads_expected_choices(variants, export):
    """The parser reads only the type multichoice."""
    questions = parse_file(export("all.xml")[0])["multichoice"]
    interactions = {
        name: interaction
        for name, variant in variants.items()
        if isinstance(
            interaction := get_interaction(variant), ChoiceInteraction | BugFixInteraction
        )
    }
    assert sorted(question.name for question in questions) == sorted(interactions)
    for question in questions:
        interaction = interactions[question.name]
        correct_options = (option for option in question.options if option.score_fraction > 0)
        texts = {TAG.sub("", option.answer).strip() for option in correct_options}
        assert texts == get_correct_options(interaction), question.name
        assert question.single != is_multiple_selection(interaction)
        allows_shuffle = isinstance(interaction, ChoiceInteraction) and interaction.allows_shuffle
        assert question.shuffle_answers == allows_shuffle
