import json
import subprocess

import pytest
from bs4 import BeautifulSoup

from interop.expectations import (
    assert_stem_is_complete,
    extract_text,
    get_correct_options,
    get_interaction,
    is_multiple_selection,
)
from mlquiz.interactions.numeric import NumericInteraction
from mlquiz.interactions.self_assessed import SelfAssessedInteraction
from mlquiz.interactions.true_false import TrueFalseInteraction

PARSER_SCRIPT = """
const text = require("fs").readFileSync(process.argv[1], "utf8");
process.stdout.write(JSON.stringify(require("gift-pegjs").parse(text)));
"""


def test_gift_pegjs_reads_expected_keys(variants, export):
    path, _ = export("all.gift")
    parsed = json.loads(subprocess.check_output(["node", "-e", PARSER_SCRIPT, path]))
    questions = [each for each in parsed if each["type"] != "Category"]
    assert sorted(each["title"] for each in questions) == sorted(variants)
    for question in questions:
        variant = variants[question["title"]]
        interaction = get_interaction(variant)
        assert_stem_is_complete(question["stem"]["text"], variant)
        if interaction is None:
            continue
        if isinstance(interaction, SelfAssessedInteraction):
            assert question["type"] == "Essay"
        elif isinstance(interaction, NumericInteraction):
            key = question["choices"]
            if interaction.distractors:
                (key,) = [each["text"] for each in key if each["weight"] != 0]
            expected_range = (float(interaction.correct_value), float(interaction.tolerance))
            assert (key["number"], key["range"]) == pytest.approx(
                expected_range, rel=1e-12, abs=0
            ), variant.id
        elif isinstance(interaction, TrueFalseInteraction):
            assert question["isTrue"] == interaction.answer, variant.id
        else:
            choices = question["choices"]
            correct = [each for each in choices if each["isCorrect"] or (each["weight"] or 0) > 0]
            texts = {extract_text(each["text"]["text"]) for each in correct}
            stem = BeautifulSoup(question["stem"]["text"], "html.parser")
            if listed := stem.select(".options > li"):  # Each choice is a label: "Option B".
                texts = {listed[ord(text[-1]) - ord("A")].get_text().strip() for text in texts}
            assert texts == get_correct_options(interaction), variant.id
            assert is_multiple_selection(interaction) != any(each["isCorrect"] for each in choices)
