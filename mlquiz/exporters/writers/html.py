"""Writes each printable paper, and each key, as a self-contained HTML page."""

import re
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import cache, partial
from importlib.resources import files
from itertools import count
from typing import NamedTuple

from mlquiz.content.html import render_html
from mlquiz.content.wording import format_marks, format_score, pluralize_count
from mlquiz.exporters.item import EncoderTable, ExportItem, PartList, encode_groups
from mlquiz.exporters.paper_files import PaperVersion, add_paper_files
from mlquiz.exporters.request import (
    ExportRequest,
    ExportResult,
    PaperLayout,
    PaperSection,
    VariantGroup,
)
from mlquiz.exporters.text_html import escape_html, format_letter_label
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
from mlquiz.sessions.scoring import ScoringScheme

_CONTENT_SECURITY_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:"
_SHORT_BLANK = '<span class="blank short"></span>'
_CHECKBOX = '<span class="box"></span>'
_BLANK = '<span class="blank"></span>'
_CONFIDENCE_INPUT = f'<p class="response">Confidence {_CHECKBOX} 1 {_CHECKBOX} 2 {_CHECKBOX} 3</p>'


class _Question(NamedTuple):
    item: ExportItem
    response_area: str


class _Section(NamedTuple):
    title: str  # Plain text. Empty if the paper has no blueprint.
    questions: list[_Question]


def export_questions(request: ExportRequest) -> ExportResult:
    result = ExportResult()
    groups = encode_groups(request, result, partial(_encode_versions, request, result))
    layout = request.layout
    default_section = PaperSection("", frozenset(group.uid for group in request.groups))
    versions = []
    for version in range(request.version_count):
        sections = [
            _Section(
                section.title,
                [questions[version] for group, questions in groups if group.uid in section.uids],
            )
            for section in layout.sections or [default_section]
        ]
        title = escape_html(request.title)
        if request.version_count > 1:
            rng = request.create_rng("order", version)
            for section in sections:
                rng.shuffle(section.questions)
            title += f" · Version {format_letter_label(version)}"
        paper = _render_paper(title, sections, layout)
        versions.append(PaperVersion(paper, _render_key(title, sections, request.seed)))
    add_paper_files(request, result, versions)
    return result


def _encode_versions(
    request: ExportRequest, result: ExportResult, group: VariantGroup
) -> list[_Question]:
    """Consecutive versions use consecutive variants, so that adjacent students' papers differ."""
    offset = request.create_rng("start", group.uid).randrange(len(group.variants))
    questions = []
    for version in range(request.version_count):
        variant = group.variants[(offset + version) % len(group.variants)]
        item = ExportItem(variant.id, request.shuffle_options(variant, version), result, "mathml")
        questions.append(_Question(item, item.encode_interaction(_ENCODERS)))
        item.report_dropped_hints("a paper")
    return questions


def _render_paper(title: str, sections: Sequence[_Section], layout: PaperLayout) -> bytes:
    summary = pluralize_count(len(_list_questions(sections)), "question")
    summary += _format_total_marks(sections)
    if layout.minutes:
        summary += f". Time allowed: {format_score(layout.minutes)} min"
    rules = "Tick one box unless a question says otherwise."
    scheme = layout.scoring_scheme
    if scheme is not ScoringScheme.PLAIN:
        rules += f" {scheme.describe_rule(item.variant for item, _ in _list_questions(sections))}"
    footer = _CONFIDENCE_INPUT if scheme is ScoringScheme.CONFIDENCE else ""
    header = (
        f'<p class="student">Name {_BLANK} Student number {_BLANK}</p>'
        f"<p>{summary}. {escape_html(rules)}</p>{render_html(layout.instructions)}"
    )
    content = _render_sections("question", sections, partial(_render_question, footer))
    return _render_page("paper", title, header, content, _load_style("paper.css"))


def _render_question(footer: str, question: _Question) -> str:
    return question.item.render_stem() + question.response_area + footer


def _render_key(title: str, sections: Sequence[_Section], seed: int) -> bytes:
    keys = (_summarize_key(item) for item, _ in _list_questions(sections))
    content = f'<ol class="answers">{"".join(f"<li>{key}</li>" for key in keys)}</ol>\n'
    content += _render_sections("solution", sections, _render_solution)
    header = f"<p>Made with --seed {seed}{_format_total_marks(sections)}.</p>"
    style = _load_style("paper.css") + _load_style("key.css")
    return _render_page("key", f"Key: {title}", header, content, style)


def _summarize_key(item: ExportItem) -> str:
    if isinstance(item.interaction, PartList):
        parts = item.interaction.items
        return "<br/>".join(f"{part.part_label} {_summarize_key(part)}" for part in parts)
    return item.html.key or "Model answer"


def _render_solution(question: _Question) -> str:
    item = question.item
    name = f'<span class="id">{escape_html(item.name)}</span>'
    if isinstance(item.interaction, PartList):
        html = f"<p>{name}</p>"
    else:
        html = f"<p><b>{_summarize_key(item)}</b> {name}</p>{item.html.key_details}"
    return html + item.render_feedback() + item.render_evidence_label()


def _list_questions(sections: Iterable[_Section]) -> list[_Question]:
    return [question for section in sections for question in section.questions]


def _compute_total_marks(questions: Iterable[_Question]) -> Fraction:
    return sum((item.variant.max_score for item, _ in questions), Fraction(0))


def _should_show_marks(sections: Sequence[_Section]) -> bool:
    return any(section.title for section in sections) or any(
        item.variant.max_score != 1 for item, _ in _list_questions(sections)
    )


def _format_total_marks(sections: Sequence[_Section]) -> str:
    total = _compute_total_marks(_list_questions(sections))
    return f", {format_marks(total)} in total" if _should_show_marks(sections) else ""


def _render_sections(
    class_name: str, sections: Sequence[_Section], render_body: Callable[[_Question], str]
) -> str:
    """Number the questions consecutively through all sections."""
    shows_marks = _should_show_marks(sections)

    def render_marks(questions: Iterable[_Question]) -> str:
        return (
            f'<span class="marks">[{format_marks(_compute_total_marks(questions))}]</span>'
            * shows_marks
        )

    numbers = count(1)
    elements = []
    for title, questions in sections:
        if title:
            heading = f"{escape_html(title)} {render_marks(questions)}"
            elements.append(f'<h2 class="section-title">{heading}</h2>')
        elements += (
            f'<article class="{class_name}"><h2>{next(numbers)}.</h2>'
            f"<div>{render_marks([question])}{render_body(question)}</div></article>"
            for question in questions
        )
    return "\n".join(elements)


@cache
def _load_style(file_name: str) -> str:
    style = files(__package__).joinpath(file_name).read_text(encoding="utf-8")
    return re.sub(r"/\*.*?\*/\n", "", style, flags=re.DOTALL)


def _render_page(class_name: str, title: str, header: str, content: str, style: str) -> bytes:
    """The page has no checksum marker, so a different export never replaces it by default."""
    return f"""<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{_CONTENT_SECURITY_POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>
{style}</style>
</head>
<body>
<section class="{class_name}">
<header><h1>{title}</h1>{header}</header>
{content}
</section>
</body>
</html>
""".encode()


def _encode_true_false(interaction: TrueFalseInteraction, item: ExportItem) -> str:
    return f'<p class="response">{_CHECKBOX} True {_CHECKBOX} False</p>'


def _encode_choice(interaction: ChoiceInteraction, item: ExportItem) -> str:
    return item.html.options


def _encode_numeric(interaction: NumericInteraction, item: ExportItem) -> str:
    return f'<p class="response working">Answer {_BLANK}{escape_html(interaction.unit)}</p>'


def _encode_text(interaction: TextInteraction, item: ExportItem) -> str:
    return f'<p class="response">Answer {_BLANK}</p>'


def _encode_bug_fix(interaction: BugFixInteraction, item: ExportItem) -> str:
    line_option = f"{_CHECKBOX} Line {_SHORT_BLANK} is wrong"
    return f'<p class="response">{line_option} {_CHECKBOX} {NO_BUG_TEXT}</p>'


def _encode_bug_list(interaction: BugListInteraction, item: ExportItem) -> str:
    return f'<p class="response">Wrong lines {_BLANK}</p>'


def _encode_code(interaction: CodeInteraction, item: ExportItem) -> str:
    return f'<div class="lines">{"<div></div>" * 16}</div>'


def _encode_self_assessed(interaction: SelfAssessedInteraction, item: ExportItem) -> str:
    return f'<div class="lines">{"<div></div>" * 8}</div>'


def _encode_formula(interaction: FormulaInteraction, item: ExportItem) -> str:
    return '<p class="response derivation">Answer <span class="blank long"></span></p>'


def _encode_matrix(interaction: MatrixInteraction, item: ExportItem) -> str:
    """The box has a fixed size and no cells, since the shape is part of the key."""
    return '<p class="response working">Answer <span class="matrix-box"></span></p>'


def _encode_ordering(interaction: OrderingInteraction, item: ExportItem) -> str:
    """One blank, since the number of steps would reveal the number of distractors."""
    return f'{item.html.options}<p class="response">Order {_BLANK}</p>'


def _encode_matching(interaction: MatchingInteraction, item: ExportItem) -> str:
    blanks = " ".join(
        f'<span class="match">{number} {_SHORT_BLANK}</span>'
        for number in range(1, len(interaction.pairs) + 1)
    )
    return f'{item.html.options}<p class="response">{blanks}</p>'


def _encode_parts(parts: PartList, item: ExportItem) -> str:
    return parts.render_parts(lambda part: part.render_stem() + part.encode_interaction(_ENCODERS))


# Each encoder returns the response area, which must not depend on the key.
_ENCODERS: EncoderTable[str] = {
    TrueFalseInteraction: _encode_true_false,
    ChoiceInteraction: _encode_choice,
    NumericInteraction: _encode_numeric,
    TextInteraction: _encode_text,
    BugFixInteraction: _encode_bug_fix,
    BugListInteraction: _encode_bug_list,
    CodeInteraction: _encode_code,
    FormulaInteraction: _encode_formula,
    MatrixInteraction: _encode_matrix,
    OrderingInteraction: _encode_ordering,
    MatchingInteraction: _encode_matching,
    PartList: _encode_parts,
    SelfAssessedInteraction: _encode_self_assessed,
}
