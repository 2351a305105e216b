"""The HTML of each interaction that is the same in every export format."""

from collections.abc import Callable, Iterable, Mapping
from decimal import Decimal
from typing import Any, NamedTuple

from mlquiz.content.blocks import MarkdownText
from mlquiz.content.html import render_code_html
from mlquiz.exporters.text_html import (
    TextRenderer,
    escape_html,
    format_letter_label,
    render_bullet_list,
    render_ordered_list,
)
from mlquiz.interactions.bug_fix import NO_BUG_TEXT, BugFixInteraction
from mlquiz.interactions.bug_list import BugListInteraction
from mlquiz.interactions.choice import ChoiceInteraction
from mlquiz.interactions.code import CodeInteraction
from mlquiz.interactions.formula import FormulaInteraction
from mlquiz.interactions.matching import MatchingInteraction
from mlquiz.interactions.matrix import MatrixInteraction
from mlquiz.interactions.numeric import NumericInteraction
from mlquiz.interactions.ordering import OrderingInteraction
from mlquiz.interactions.self_assessed import SelfAssessedInteraction
from mlquiz.interactions.text import TextInteraction
from mlquiz.interactions.true_false import TrueFalseInteraction


class InteractionHtml(NamedTuple):
    """The fields before `key` precede the response, so they must not depend on the key."""

    body: str = ""  # Follows the prompt.
    instruction: str = ""  # Plain text that ends the stem.
    options: str = ""  # Follows the stem, unless the target has an input of this kind.
    key: str = ""  # The correct response, inline. Empty if there is only a model answer.
    key_details: str = ""  # Follows `key`, such as the texts that its letters denote.
    model_answer: str = ""  # Precedes the explanation.
    correction: str = ""  # Follows the explanation.
    response_feedback: str = ""  # The feedback on every specific response.


def list_right_texts(interaction: MatchingInteraction) -> list[str]:
    """Return the Markdown of the right-hand items in display order."""
    return [text for _, text in interaction.displayed_items]


def list_matching_indices(interaction: MatchingInteraction) -> list[int]:
    """Return the display index of the correct right-hand item for each left item."""
    right_texts = list_right_texts(interaction)
    return [right_texts.index(pair.right) for pair in interaction.displayed_pairs]


def _render_true_false(
    interaction: TrueFalseInteraction, renderer: TextRenderer
) -> InteractionHtml:
    return InteractionHtml(
        options=renderer.render_instruction("True or false?"),
        key=interaction.summarize_correct_response(),
    )


def _render_choice(interaction: ChoiceInteraction, renderer: TextRenderer) -> InteractionHtml:
    choices = {
        format_letter_label(index): choice
        for index, choice in enumerate(interaction.displayed_choices)
    }
    texts = {label: renderer.render_inline(choice.text) for label, choice in choices.items()}
    correct_labels = [label for label, choice in choices.items() if choice.is_correct]
    separator = ", " if interaction.allows_multiple else " or "
    return InteractionHtml(
        instruction="Select all that apply." if interaction.allows_multiple else "",
        options=render_ordered_list(texts.values(), "A", "options"),
        key=separator.join(correct_labels),
        key_details="".join(f"<div>{texts[label]}</div>" for label in correct_labels),
        response_feedback=render_bullet_list(
            f"<b>{label}</b>: {renderer.render_inline(choice.feedback)}"
            for label, choice in choices.items()
            if choice.feedback
        ),
    )


def _render_numeric(interaction: NumericInteraction, renderer: TextRenderer) -> InteractionHtml:
    # The correct response already includes the unit.
    precision = interaction.instruction.removeprefix(f"in {interaction.unit}, ")
    return InteractionHtml(
        instruction=f"Answer {interaction.instruction}.",
        key=renderer.render_plain(f"{interaction.summarize_correct_response()} ({precision})"),
        response_feedback=render_bullet_list(
            f"If you got {value:.4g}: {renderer.render_inline(feedback)}"
            for value, feedback in interaction.distractors
        ),
    )


def _render_text(interaction: TextInteraction, renderer: TextRenderer) -> InteractionHtml:
    return InteractionHtml(
        instruction="Letter case matters." if interaction.is_case_sensitive else "",
        key=renderer.render_plain(" or ".join(interaction.answers)),
        response_feedback=render_bullet_list(
            f"If you wrote {renderer.render_plain(text)}: {renderer.render_inline(feedback)}"
            for text, feedback in interaction.distractors
        ),
    )


def _render_bug_fix(interaction: BugFixInteraction, renderer: TextRenderer) -> InteractionHtml:
    if interaction.fixes:
        renderer.add_warning("only the line is asked, not the choice of fix")
    language, fixed_source = interaction.language, interaction.fixed_source
    line_numbers = " or ".join(map(str, interaction.bug_lines))
    return InteractionHtml(
        body=render_code_html(interaction.source, language, numbered=True),
        options=renderer.render_instruction("Name a wrong line, or none."),
        key=f"Line {line_numbers}" if line_numbers else NO_BUG_TEXT,
        correction=""
        if fixed_source is None
        else f"<p>Fixed:</p>{render_code_html(fixed_source, language, numbered=True)}",
    )


def _render_bug_list(interaction: BugListInteraction, renderer: TextRenderer) -> InteractionHtml:
    key = interaction.summarize_correct_response().capitalize() if interaction.bugs else NO_BUG_TEXT
    html = _render_bug_fix(interaction.listing, renderer)
    return html._replace(instruction="Name every wrong line, or none.", options="", key=key)


def _render_code(interaction: CodeInteraction, renderer: TextRenderer) -> InteractionHtml:
    forbidden = ", ".join(interaction.judge.forbid)
    return InteractionHtml(
        body=render_code_html(interaction.starter, "python"),
        instruction=forbidden and f"Not allowed: {forbidden}.",
        model_answer=render_code_html(interaction.solution, "python"),
    )


def _render_self_assessed(
    interaction: SelfAssessedInteraction, renderer: TextRenderer
) -> InteractionHtml:
    html = renderer.render_markdown(interaction.model_answer)
    if rubric := render_bullet_list(map(renderer.render_inline, interaction.rubric)):
        html += f"<p>A full answer:</p>{rubric}"
    return InteractionHtml(model_answer=html)


def _render_formula(interaction: FormulaInteraction, renderer: TextRenderer) -> InteractionHtml:
    blocks = interaction.build_prompt_blocks(None)
    texts = (block.markdown for block in blocks if isinstance(block, MarkdownText))
    return InteractionHtml(
        body="".join(map(renderer.render_markdown, texts)),
        key=renderer.render_inline(f"${interaction.answer_tex}$"),
        key_details="<p>Any equivalent expression is right.</p>",
        response_feedback=render_bullet_list(
            f"If you wrote <code>{escape_html(text)}</code>: {renderer.render_inline(feedback)}"
            for text, feedback in interaction.distractors
        ),
    )


def _render_matrix(interaction: MatrixInteraction, renderer: TextRenderer) -> InteractionHtml:
    def format_rows(rows: Iterable[Iterable[Decimal]]) -> str:
        return "; ".join(" ".join(f"{entry:.4g}" for entry in row) for row in rows)

    return InteractionHtml(
        instruction=f"Answer {interaction.instruction}.",
        key=renderer.render_inline(f"${interaction.answer_tex}$")
        + renderer.render_plain(f" ({interaction.instruction})"),
        response_feedback=render_bullet_list(
            f"If you got [{format_rows(rows)}]: {renderer.render_inline(feedback)}"
            for rows, feedback in interaction.distractors
        ),
    )


def _render_ordering(interaction: OrderingInteraction, renderer: TextRenderer) -> InteractionHtml:
    texts = [text for _, text in interaction.displayed_items]
    labels = {text: format_letter_label(index) for index, text in enumerate(texts)}
    step_labels = [labels[step.text] for step in interaction.steps]
    order = interaction.correct_order
    key = ", ".join(step_labels[index] for index in order)
    details = render_bullet_list(
        f"<b>{step_labels[index]}</b>: {renderer.render_inline(interaction.steps[index].text)}"
        for index in order
    )
    if not interaction.has_unique_order:
        constraints = "; ".join(
            f"{label} after {' and '.join(step_labels[index] for index in step.after)}"
            for label, step in zip(step_labels, interaction.steps, strict=True)
            if step.after
        )
        key += " (one of several right orders)"
        details += f"<p>Any order of these steps is right if it has {constraints}.</p>"
    instruction = "Write the letters in order. Omit any step that does not belong."
    return InteractionHtml(
        options=render_ordered_list(map(renderer.render_inline, texts), "A")
        + renderer.render_instruction(instruction),
        key=key,
        key_details=details,
        response_feedback=render_bullet_list(
            f"<b>{labels[text]}</b> does not belong. {renderer.render_inline(feedback)}"
            for text, feedback in interaction.distractors
        ),
    )


def _render_matching(interaction: MatchingInteraction, renderer: TextRenderer) -> InteractionHtml:
    left_items = [renderer.render_inline(pair.left) for pair in interaction.displayed_pairs]
    right_items = list(map(renderer.render_inline, list_right_texts(interaction)))
    indices = list_matching_indices(interaction)
    lists = render_ordered_list(left_items, "1") + render_ordered_list(right_items, "A")
    pairs = (
        f"{left} → {right_items[index]}" for left, index in zip(left_items, indices, strict=True)
    )
    return InteractionHtml(
        options=f'<div class="matching">{lists}</div>'
        + renderer.render_instruction("Write a letter for each number."),
        key=", ".join(
            f"{number} {format_letter_label(index)}" for number, index in enumerate(indices, 1)
        ),
        key_details=render_ordered_list(pairs, "1"),
    )


INTERACTION_RENDERERS: Mapping[type, Callable[[Any, TextRenderer], InteractionHtml]] = {
    TrueFalseInteraction: _render_true_false,
    ChoiceInteraction: _render_choice,
    NumericInteraction: _render_numeric,
    TextInteraction: _render_text,
    BugFixInteraction: _render_bug_fix,
    BugListInteraction: _render_bug_list,
    CodeInteraction: _render_code,
    FormulaInteraction: _render_formula,
    MatrixInteraction: _render_matrix,
    OrderingInteraction: _render_ordering,
    MatchingInteraction: _render_matching,
    SelfAssessedInteraction: _render_self_assessed,
}
