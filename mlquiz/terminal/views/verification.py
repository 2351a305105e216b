"""Prints each question with its experiment, for a review of the claim against the prompt."""

from collections.abc import Iterable

from rich.console import Console, Group, RenderableType

from mlquiz.bank.loaded_question import LoadedQuestion
from mlquiz.terminal.rendering.renderables import BLANK, print_renderables
from mlquiz.terminal.views.experiment import render_experiment
from mlquiz.terminal.views.question_detail import render_question_detail


def print_explanations(console: Console, questions: Iterable[LoadedQuestion]) -> None:
    for question in questions:
        if experiment := question.build_experiment(0):
            variants = question.build_twin_pair()
            renderables: list[RenderableType] = render_question_detail(
                variants, question.variant_count
            )
            print_renderables(console, [Group(*renderables, *render_experiment(experiment), BLANK)])
