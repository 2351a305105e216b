"""A graded response: the question, the verdict, the feedback and the evidence."""

from collections.abc import Sequence
from typing import Any

from rich.console import Group, RenderableType

from mlquiz.content.blocks import Block, MarkdownText, Mistake, MistakeList, PlainText, Tone
from mlquiz.content.wording import format_marks, format_part_label, format_score
from mlquiz.interactions.base import CodeTask, Grade
from mlquiz.questions.response import GradedResponse
from mlquiz.questions.variant import Evidence, Part, Variant
from mlquiz.terminal.rendering.blocks import render_blocks
from mlquiz.terminal.rendering.renderables import (
    CORRECT_MARK,
    FAILURE,
    INCORRECT_MARK,
    MUTED,
    SUCCESS,
    WARNING,
    SafeText,
    TextSpan,
    add_spacing,
    render_markdown,
)
from mlquiz.terminal.views.question import render_part, render_stem
lazy from mlquiz.content.diff import format_diff
lazy from mlquiz.interactions.code_grading import build_test_blocks

_EVIDENCE_STYLES = {
    Evidence.COMPUTED: "green",
    Evidence.TESTED: "cyan",
    Evidence.UNVERIFIED: WARNING,
}


def render_review(
    graded: GradedResponse,
    notices: Sequence[RenderableType] = (),
    hidden_block: Block | None = None,
    shows_scores: bool = False,
) -> tuple[list[RenderableType], int]:
    """Return the renderables, and the index of the first verdict, which `notices` follow.

    With several parts, that verdict is the total. `shows_scores` adds the scores that the grades
    give, which an exam's marking scheme may not.
    """
    variant, is_multipart = graded.variant, len(graded.parts) > 1
    body = render_stem(variant)
    verdict_index = len(body)
    if is_multipart:
        body += [*add_spacing(_render_total(graded, shows_scores)), *notices]
    for index, (part, value, grade) in enumerate(graded.parts):
        interaction = part.interaction
        body += render_part(variant, index, interaction.build_review_blocks(value))
        if is_multipart:
            # A hint or a guess is recorded for the whole response, so the total mentions it.
            body += render_blocks([interaction.build_verdict(value, grade, "")])
        else:
            verdict_index = len(body)
            verdict = interaction.build_verdict(value, grade, graded.response.qualifier)
            body += [*render_blocks([verdict]), *notices]
        feedback = interaction.build_feedback_blocks(value, grade)
        body += render_blocks((item for item in feedback if item != hidden_block), variant.images)
        body += add_spacing(render_explanation(variant, part))
    body += add_spacing(render_explanation(variant), render_evidence(variant))
    return body[1:], max(verdict_index - 1, 0)


def _render_total(graded: GradedResponse, shows_scores: bool) -> RenderableType:
    if graded.is_correct:
        verdict = (f"✓ All parts correct{graded.response.qualifier}.", SUCCESS)
    elif graded.is_answered:
        verdict = ("✗ Partly right." if graded.score else "✗ Wrong.", FAILURE)
    else:
        verdict = ("○ Not answered.", WARNING)
    total = f" Total: {format_score(graded.score)} of {format_marks(graded.variant.max_score)}."
    return Group(SafeText(verdict, total * shows_scores), _render_part_scores(graded, shows_scores))


def _render_part_scores(graded: GradedResponse, shows_scores: bool = True) -> SafeText:
    spans: list[TextSpan] = []
    for index, item in enumerate(graded.parts):
        mark = CORRECT_MARK if item.grade.is_correct else INCORRECT_MARK
        score = f" {format_score(item.score)}/{format_score(item.part.max_score)}"
        spans += ["   " * bool(index), f"{format_part_label(index)} "]
        spans += [("○", WARNING) if item.value is None else mark, score * shows_scores]
    return SafeText(*spans)


def render_grade(graded: GradedResponse) -> list[RenderableType]:
    """Return the score, the test results and the feedback, without the key."""
    score = f"{format_score(graded.score)}/{format_score(graded.variant.max_score)}"
    label = "✗ Partly right." if graded.score else "✗ Wrong."
    verdict = ("✓ Correct.", SUCCESS) if graded.is_correct else (label, FAILURE)
    blocks: list[Block] = []
    is_multipart = len(graded.parts) > 1
    for index, (part, _, grade) in enumerate(graded.parts):
        task = part.interaction.get_code_task()
        if is_multipart and (grade.feedback or grade.test_results):
            blocks.append(PlainText(((format_part_label(index), Tone.STRONG),)))
        if task and grade.test_results:
            blocks += build_test_blocks(grade, task.mutants)
        elif grade.feedback:
            blocks.append(MistakeList(tuple(map(Mistake, grade.feedback))))
    evidence = add_spacing(render_evidence(graded.variant))
    scores = [SafeText(verdict, f" Score: {score}"), *[_render_part_scores(graded)] * is_multipart]
    return [*scores, *render_blocks(blocks, graded.variant.images), *evidence]


def render_code_try(task: CodeTask[Any], source: str, grade: Grade) -> list[RenderableType]:
    """Return the result of code that the learner may go on editing."""
    if task.is_fix:
        verdict = "✓ Your fix passes." if grade.is_correct else "✗ Not fixed yet."
        changes = [MarkdownText(format_diff(task.listing.source, source), "Your change")]
    else:
        verdict, changes = "✓ Your code passes." if grade.is_correct else "✗ Not yet.", []
    heading = SafeText((verdict, SUCCESS if grade.is_correct else FAILURE))
    blocks = (*build_test_blocks(grade, task.mutants), *changes)
    return [*add_spacing(heading), *render_blocks(blocks)]


def render_explanation(variant: Variant, part: Part | None = None) -> RenderableType | None:
    """Return the explanation of `part`, or else of the whole question."""
    explanation = (part or variant).explanation
    return render_markdown(explanation, variant.images) if explanation.strip() else None


def render_evidence(variant: Variant) -> RenderableType:
    evidence = variant.evidence
    label = (evidence.value, f"bold {_EVIDENCE_STYLES.get(evidence, '')}")
    scope = "its weakest part: " * (len(variant.parts) > 1)
    line = SafeText(("Evidence: ", MUTED), label, (f" ({scope}{evidence.meaning})", MUTED))
    return Group(line, SafeText((f"Source: {variant.source}", MUTED))) if variant.source else line
