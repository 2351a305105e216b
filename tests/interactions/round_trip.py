"""Checks an interaction's own test responses against its grader and its serializers."""

import json

import pytest

from mlquiz.interactions.base import ResponseFormatError
from tests.interactions.grading import grade_text


def check_test_responses(interaction):
    data = json.loads(json.dumps(interaction.serialize() | interaction.get_display_orders()))
    assert type(interaction).deserialize(data) == interaction
    correct, incorrect, invalid = interaction.build_test_responses()
    for texts in (*correct, *incorrect):
        [(_, value, grade)] = grade_text(interaction, *texts).parts
        assert grade.is_correct == (texts in correct), texts
        stored = json.loads(json.dumps(interaction.serialize_response(value)))
        assert interaction.deserialize_response(stored) == value
        assert interaction.parse_response(interaction.get_input_spec(value).draft) == value
    for texts in invalid:
        with pytest.raises(ResponseFormatError):
            grade_text(interaction, *texts)
