"""An exam's result as JSON, or as one self-contained HTML page."""

import json
from collections.abc import Callable, Mapping
from html import escape

from mlquiz.content.figure import Figure
from mlquiz.content.html import render_html, render_image_html
from mlquiz.content.images import PNG, Image, build_data_urls, format_data_url
from mlquiz.content.wording import format_part_label, format_score
from mlquiz.exporters.block_html import escape_text, render_block_html
from mlquiz.file_formats import serialize_number
from mlquiz.interactions.self_assessed import SelfAssessedInteraction
from mlquiz.questions.response import GradedPart, summarize_key, summarize_values
from mlquiz.sessions.scoring import (
    ExamResult,
    ScoredItem,
    ScoredPart,
    ScoreTotal,
    describe_self_marked,
    format_score_ratio,
)
lazy from mlquiz.content.figure_plot import render_figure_png

_STYLE = """
body { font: 16px/1.5 system-ui, sans-serif; max-width: 48em; margin: 2em auto; padding: 0 1em }
.right { --tone: #2da44e } .wrong { --tone: #e5484d } .unanswered { --tone: #888 }
.partial { --tone: #d29922 } .part { margin-left: 1em } pre { overflow-x: auto }
section { border-left: 4px solid var(--tone); padding-left: 1em; margin: 2em 0 }
section { break-inside: avoid } :not(pre) > code { background: #8882; padding: 0 .2em }
h3 { margin-bottom: 0 } small, .why { opacity: .75 } .why { margin-left: 2.5em }
ul.options { list-style: none; padding: 0 } .mark { display: inline-block; width: 1.2em }
th, td { text-align: left; padding: .1em 1em .1em 0 } meter { width: 10em }
nav { display: flex; flex-wrap: wrap; gap: .4em }
nav a { border: 2px solid var(--tone); border-radius: .4em; padding: .1em .6em }
nav a { color: inherit; text-decoration: none }
"""
_OUTCOME_MARKS = {"right": "✓", "partial": "◐", "wrong": "✗", "unanswered": "○"}


def _format_json_report(result: ExamResult) -> str:
    report = {
        "started": result.started_at.isoformat(timespec="seconds"),
        "seconds": round(result.seconds, 1),
        "allowed_seconds": result.allowed_seconds,
        "timed_out": result.is_timed_out,
        "marking": result.scheme.value,
        "score": result.score,
        "out_of": serialize_number(result.max_score),
        "correct": result.correct_count,
        "answered": result.answered_count,
        "topics": [
            {"topic": score.topic, "correct": score.correct_count, "total": score.question_count}
            for score in result.topic_scores
        ],
        "title": result.title or None,
        "instructions": result.instructions or None,
        "self_marked": _serialize_total(result.sum_self_marked(result.items)),
        "sections": [
            {
                "title": section.title,
                "score": round(float(section.score), 9),
                "out_of": serialize_number(section.max_score),
                "questions": section.question_numbers,
                "self_marked": _serialize_total(section.self_marked),
            }
            for section in result.section_scores
        ],
        "questions": [_serialize_item(item, result) for item in result.items],
    }
    return json.dumps(report, indent=2, ensure_ascii=False) + "\n"


def _serialize_total(total: ScoreTotal | None) -> dict[str, object] | None:
    return total and {
        "score": round(float(total.score), 9),
        "out_of": serialize_number(total.max_score),
    }


def _serialize_item(item: ScoredItem, result: ExamResult) -> dict[str, object]:
    graded = item.graded
    variant, response, parts = graded.variant, graded.response, result.scheme.score_parts(graded)
    is_multipart = len(parts) > 1
    key = {} if is_multipart else variant.parts[0].interaction.serialize_key()
    return {
        "number": item.number,
        "course": variant.course,
        "id": variant.id,
        "topic": variant.topic,
        "type": variant.type,
        "context": variant.stem,
        "prompt": "\n\n".join(part.prompt for part in variant.parts),
        "code": key.get("code"),
        "options": key.get("options", []),
        "given": summarize_values(variant, response) if graded.is_answered else None,
        "guess": response.is_guess,
        "confidence": response.confidence or None,
        "expected": summarize_key(variant),
        "correct": graded.is_correct,
        "marks": float(item.score),
        "out_of": serialize_number(item.max_score),
        "flagged": item.is_flagged,
        "reasons": graded.feedback,
        "explanation": variant.explanation,
        "evidence": variant.evidence.value,
        "section": item.section or None,
        "self_marked": any(part.is_self_marked for part in parts),
        **({} if is_multipart else _serialize_grading(graded.parts[0])),
        "parts": [
            _serialize_part(part, format_part_label(index) if is_multipart else None)
            for index, part in enumerate(parts)
        ],
    }


def _serialize_part(scored: ScoredPart, label: str | None) -> dict[str, object]:
    part, value, grade = scored.graded
    key = part.interaction.serialize_key()
    return {
        "label": label,
        "prompt": part.prompt,
        "code": key.get("code"),
        "options": key.get("options", []),
        "given": None if value is None else part.interaction.summarize_response(value),
        "expected": part.interaction.summarize_correct_response(),
        "correct": grade.is_correct,
        "marks": float(scored.score),
        "out_of": serialize_number(scored.max_score),
        "self_marked": scored.is_self_marked,
        "reasons": grade.feedback,
        "explanation": part.explanation,
        **_serialize_grading(scored.graded),
    }


def _serialize_grading(graded: GradedPart) -> dict[str, object]:
    """Return the keys that only a code response or a written response has."""
    interaction, value = graded.part.interaction, graded.value
    if interaction.needs_executor:
        tests = [
            {"name": test.name, "passed": test.passed, "message": test.message}
            for test in graded.grade.test_results
        ]
        return {"source": value, "tests": tests}
    if isinstance(interaction, SelfAssessedInteraction):
        awarded = value.awarded_points if value else ()
        rubric = [
            {"point": point, "awarded": index < len(awarded) and awarded[index]}
            for index, point in enumerate(interaction.marking_points)
        ]
        return {"model_answer": interaction.model_answer, "rubric": rubric}
    return {}


def _format_html_report(result: ExamResult) -> str:
    title = f"Exam of {result.started_at:%Y-%m-%d %H:%M}"
    if result.title:
        title = f"{escape_text(result.title)}, {result.started_at:%Y-%m-%d %H:%M}"
    self_marked = describe_self_marked(result.sum_self_marked(result.items))
    score_note = f", including {self_marked}" if self_marked else ""
    first_numbers = {section.question_numbers[0] for section in result.section_scores}
    review = "".join(
        f"<h2>{escape_text(item.section)}</h2>\n" * (item.number in first_numbers)
        + _render_item(item, result)
        for item in result.items
    )
    topic_rows = "".join(
        f"<tr><th>{escape(topic)}</th><td>{correct_count}/{question_count}</td>"
        f'<td><meter max="{question_count}" value="{correct_count}"></meter></td></tr>'
        for topic, correct_count, question_count in result.topic_scores
    )
    links = " ".join(
        f'<a href="#q{item.number}" class="{_classify_item(item)}">'
        f"{item.number} {_OUTCOME_MARKS[_classify_item(item)]}</a>"
        for item in result.items
    )
    score = format_score_ratio(result.score, result.max_score)
    ending = "Time ran out" if result.is_timed_out else "Handed in"
    minutes, seconds = divmod(round(result.seconds), 60)
    return f"""<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8"/>
<meta name="viewport" content="width=device-width, initial-scale=1"/>
<meta name="color-scheme" content="light dark"/>
<title>{title}</title><style>{_STYLE}</style></head><body>
<h1>{title}</h1>
{render_html(result.instructions)}
<h2>Score: {score} ({result.score / result.max_score:.0%}){score_note}</h2>
<p>{ending} after {minutes} min {seconds} s, with {result.answered_count} of {len(result.items)}
answered and {result.correct_count} right. {escape(result.scoring_rule)}</p>
{_render_section_table(result)}<table>{topic_rows}</table>
<h2>Review</h2>
<nav>{links}</nav>
{review}</body></html>
"""


def _render_section_table(result: ExamResult) -> str:
    rows = "".join(
        f"<tr><th>{escape_text(section.title)}</th>"
        f"<td>{format_score_ratio(section.score, section.max_score)}</td>"
        f"<td>{describe_self_marked(section.self_marked)}</td></tr>"
        for section in result.section_scores
    )
    total = f"<tr><th>Total</th><td>{format_score_ratio(result.score, result.max_score)}</td></tr>"
    return rows and f"<table>{rows}{total}</table>\n<h2>Topics</h2>\n"


def _render_item(item: ScoredItem, result: ExamResult) -> str:
    variant, response, outcome = item.graded.variant, item.graded.response, _classify_item(item)
    parts, image_urls = result.scheme.score_parts(item.graded), build_data_urls(variant.images)
    labels = [variant.topic, variant.id, _describe_marks(item), *["flagged"] * item.is_flagged]
    labels += ["self-marked"] * any(part.is_self_marked for part in parts)
    labels += ["a guess"] * response.is_guess
    labels += [f"confidence {response.confidence}"] if response.confidence else []
    evidence = variant.evidence
    heading = "Partly right" if outcome == "partial" else outcome.title()
    bodies = [_render_part(part.graded, response.qualifier, image_urls) for part in parts]
    if len(parts) > 1:
        bodies = [
            f'<div class="part"><h4>{format_part_label(index)} <small>{_describe_marks(part)}'
            f"{' · self-marked' * part.is_self_marked}</small></h4>\n{body}</div>"
            for index, (part, body) in enumerate(zip(parts, bodies, strict=True))
        ]
    sections = [
        f"<h3>{item.number}. {_OUTCOME_MARKS[outcome]} {heading}</h3>",
        f"<small>{escape(' · '.join(labels))}</small>",
        render_html(variant.stem, image_urls=image_urls),
        _render_figure(variant.figure),
        *bodies,
        render_html(variant.explanation, image_urls=image_urls),
        f"<p>Source: {escape(variant.source)}</p>" if variant.source else "",
        f"<p><small>Evidence: <b>{evidence}</b> ({evidence.meaning})</small></p>",
    ]
    body = "\n".join(filter(None, sections))
    return f'<section id="q{item.number}" class="{outcome}">\n{body}\n</section>\n'


def _render_part(graded: GradedPart, qualifier: str, image_urls: Mapping[str, str]) -> str:
    part, value, grade = graded
    blocks = (
        *part.interaction.build_review_blocks(value),
        part.interaction.build_verdict(value, grade, qualifier),
        *part.interaction.build_feedback_blocks(value, grade),
    )
    fragments = (
        render_html(part.prompt, image_urls=image_urls),
        _render_figure(part.figure),
        *(render_block_html(block, image_urls) for block in blocks),
        render_html(part.explanation, image_urls=image_urls),
    )
    return "\n".join(filter(None, fragments))


def _render_figure(figure: Figure | None) -> str:
    if figure is None:
        return ""
    url = format_data_url(Image(PNG, render_figure_png(figure)))
    return f"<p>{render_image_html(url, figure.alt)}</p>"


def _describe_marks(scored: ScoredItem | ScoredPart) -> str:
    return f"marks {format_score(scored.score)} of {format_score(scored.max_score)}"


def _classify_item(item: ScoredItem) -> str:
    if item.graded.is_correct:
        return "right"
    if item.is_partly_correct:
        return "partial"
    return "wrong" if item.graded.is_answered else "unanswered"


# By the suffix of the report's file name.
REPORT_FORMATTERS: dict[str, Callable[[ExamResult], str]] = {
    ".json": _format_json_report,
    ".html": _format_html_report,
    ".htm": _format_html_report,
}
