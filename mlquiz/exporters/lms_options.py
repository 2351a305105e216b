"""The option lists that an LMS displays as a multiple-choice question."""

from typing import NamedTuple

from mlquiz.exporters.item import ExportItem
from mlquiz.exporters.text_html import escape_html
from mlquiz.interactions.bug_fix import NO_BUG_TEXT, BugFixInteraction
from mlquiz.interactions.choice import ChoiceInteraction


class LmsOption(NamedTuple):
    html: str
    is_correct: bool
    feedback: str = ""  # Markdown.


class LmsOptions(NamedTuple):
    options: list[LmsOption]  # In display order.
    allows_multiple: bool = False
    allows_shuffle: bool = False

    @property
    def correct_count(self) -> int:
        return sum(option.is_correct for option in self.options)


def build_choice_options(interaction: ChoiceInteraction, item: ExportItem) -> LmsOptions:
    if interaction.allows_multiple:
        item.add_warning("the LMS gives part marks where mlquiz requires every right option")
    options = [
        LmsOption(item.renderer.render_inline(text), is_correct, feedback)
        for text, is_correct, feedback in interaction.displayed_choices
    ]
    return LmsOptions(options, interaction.allows_multiple, interaction.allows_shuffle)


def build_line_options(interaction: BugFixInteraction) -> LmsOptions:
    """Return an option for each line, and one for no line."""
    lines = {number: line.strip() for number, line in enumerate(interaction.lines, 1)}
    bug_lines = interaction.bug_lines
    # Blank lines are omitted, unless that would omit every correct option.
    includes_blank_lines = bug_lines and not any(lines[number] for number in bug_lines)
    options = [
        LmsOption(f"Line {number}: <code>{escape_html(line)}</code>", number in bug_lines)
        for number, line in lines.items()
        if line or includes_blank_lines
    ]
    return LmsOptions([*options, LmsOption(NO_BUG_TEXT, not bug_lines)])
