"""`mlquiz show`."""

from typing import Annotated

import typer

from mlquiz.cli.help import create_app, format_examples
from mlquiz.cli.learner_state import open_learner_state
from mlquiz.cli.selection import (
    Banks,
    Difficulties,
    Tags,
    Topics,
    Types,
    check_variant_index,
    find_questions,
    select_questions,
)
lazy from mlquiz.bank.metadata import QuestionMetadata
lazy from mlquiz.terminal.rendering.console import make_console
lazy from mlquiz.terminal.rendering.renderables import BLANK, print_renderables
lazy from mlquiz.terminal.views.experiment import render_experiment
lazy from mlquiz.terminal.views.question_detail import render_question_detail

app = create_app()


@app.command(
    epilog=format_examples("show --topic kernels", "show ridge-on-singular-design --experiment")
)
def show(
    ids: Annotated[
        list[str] | None,
        typer.Argument(metavar="ID", help="An id, or course/id. Default: all that match."),
    ] = None,
    bank: Banks = None,
    topic: Topics = None,
    question_type: Types = None,
    tag: Tags = None,
    difficulty: Difficulties = None,
    variant_index: Annotated[
        int | None,
        typer.Option(
            "--variant",
            metavar="N",
            min=0,
            help="Which variant of ID, from 0. Default: the draw that you last missed or answered.",
        ),
    ] = None,
    shows_experiment: Annotated[
        bool, typer.Option("--experiment", help="Add each recorded experiment. No code is run.")
    ] = False,
) -> None:
    """Print whole questions, with answers, twins and evidence."""
    if variant_index is not None and not ids:
        raise typer.BadParameter("it needs a question's ID", param_hint="--variant")
    catalog, questions = select_questions(bank, topic, question_type, tag, difficulty)
    questions = find_questions(ids, questions, catalog.entries) if ids else questions
    if variant_index is None:
        indices = _find_asked_draws(questions) if ids else {}
    else:
        indices = {
            question.uid: check_variant_index(question, variant_index) for question in questions
        }
    console = make_console()
    for question in questions:
        loaded = catalog.load_question(question)
        index = indices.get(question.uid, 0)
        variants = (
            [loaded.build_variant(index)]
            if index or variant_index == 0
            else loaded.build_twin_pair()
        )
        renderables = render_question_detail(variants, question.variant_count)
        if shows_experiment and (experiment := loaded.build_experiment(index)):
            renderables += render_experiment(experiment)
        print_renderables(console, [*renderables, BLANK])


def _find_asked_draws(questions: list[QuestionMetadata]) -> dict[str, int]:
    """Return, by uid, the index of the draw that was last missed, or else last answered."""
    drawn = [question for question in questions if question.variant_count > 2]
    if not drawn:
        return {}
    indices = {}
    with open_learner_state(create=False) as learner:
        for question in drawn:
            answers = learner.get_answers(question.uid)
            answers = [answer for answer in answers if not answer.is_correct] or answers
            if answers and answers[-1].variant_index < question.variant_count:
                indices[question.uid] = answers[-1].variant_index
    return indices
