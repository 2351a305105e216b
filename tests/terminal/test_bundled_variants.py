"""Grades and renders every variant of the bundled banks."""

import io
import re
from random import Random

import pytest

from mlquiz.bank.catalog import open_catalog
from mlquiz.bank.discovery import BUNDLED_DIRECTORY
from mlquiz.questions.response import NO_SERVICES
from mlquiz.terminal.rendering.console import make_console
from mlquiz.terminal.rendering.renderables import print_renderables
from mlquiz.terminal.views.question_detail import render_question_detail

# A TeX command, braces after a script, an inline formula with its delimiters, or a placeholder.
UNRENDERED = re.compile(r"\\[A-Za-z]{2,}|[_^]\{|\$[^\s\d$][^$]*\$|<<[A-Za-z_][^<>]*>>")


@pytest.fixture(scope="module")
def variants_by_question():
    catalog = open_catalog([BUNDLED_DIRECTORY])
    assert catalog.entries and all(question.variant_count for question in catalog.entries)
    return [catalog.load_variants(question) for question in catalog.entries]


def is_graded_correct(interaction, step_texts):
    value = interaction.parse_response(step_texts[0])
    for text in step_texts[1:]:
        value = interaction.get_next_step(value).parse(text)
    assert interaction.get_next_step(value) is None
    return interaction.grade_response(value, NO_SERVICES).is_correct


def test_bundled_variants_accept_correct_and_reject_incorrect_responses(variants_by_question):
    rng, misgraded = Random(0), []
    for variant in (variant for variants in variants_by_question for variant in variants):
        for part in variant.shuffle_options(rng).parts:
            correct, incorrect, _ = part.interaction.build_test_responses()
            assert correct and incorrect, variant.id
            if part.interaction.needs_executor:  # `verify` runs the solutions and the starter.
                continue
            misgraded += [
                (variant.id, variant.index, step_texts)
                for step_texts in (*correct, *incorrect)
                if is_graded_correct(part.interaction, step_texts) != (step_texts in correct)
            ]
    assert misgraded == []


def test_bundled_questions_render_without_raw_tex_or_placeholders(variants_by_question):
    matches_by_id = {}
    for variants in variants_by_question:
        console = make_console(file=io.StringIO(), width=80)
        displayed = variants if len(variants) == 2 else variants[:1]
        print_renderables(console, render_question_detail(displayed, len(variants)))
        if matches := UNRENDERED.findall(console.file.getvalue()):
            matches_by_id[variants[0].id] = matches
    assert matches_by_id == {}
