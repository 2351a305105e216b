"""`mlquiz list`."""

import json
import shutil
import sys
from typing import Annotated, Any

import typer
lazy from rich.cells import set_cell_size

from mlquiz.cli.help import create_app, format_examples
from mlquiz.cli.output import print_message
from mlquiz.cli.selection import Banks, Difficulties, Tags, Topics, Types, select_questions
from mlquiz.file_formats import serialize_number
lazy from mlquiz.bank.catalog import Catalog
lazy from mlquiz.bank.metadata import QuestionMetadata
lazy from mlquiz.content.figure import Figure
lazy from mlquiz.content.plain import render_plain_text
lazy from mlquiz.content.sanitize import sanitize_text
lazy from mlquiz.history.schema_v2 import serialize_figure
lazy from mlquiz.questions.variant import Part, Variant

app = create_app()

_MIN_PROMPT_WIDTH = 20


@app.command(epilog=format_examples("list --topic kernels", "list --type numeric --json"))
def list_questions(
    bank: Banks = None,
    topic: Topics = None,
    question_type: Types = None,
    tag: Tags = None,
    difficulty: Difficulties = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON, with the answers.")] = False,
) -> None:
    """List questions, one to a line, without their answers."""
    catalog, questions = select_questions(bank, topic, question_type, tag, difficulty)
    if as_json:
        rows = (json.dumps(_serialize_question(catalog, question)) for question in questions)
        print("[\n" + ",\n".join(rows) + "\n]")
        return
    id_width = max(len(question.id) for question in questions)
    width = shutil.get_terminal_size().columns if sys.stdout.isatty() else None
    lines, current_topic = [], None
    for question in questions:
        if question.topic != current_topic:
            lines += ["", question.topic] if current_topic else [question.topic]
            current_topic = question.topic
        line = f"  {question.id:{id_width}}  {question.type:10}  {question.evidence:10}  "
        if width is None or width - len(line) >= _MIN_PROMPT_WIDTH:
            prompt = _get_prompt(catalog.load_variant(question, 0))
            line += sanitize_text(render_plain_text(prompt), sys.stdout.encoding)
            if width and len(line) > width - 1:
                line = f"{set_cell_size(line, width - 4)}..."
        lines.append(line.rstrip())
    print_message("\n".join(lines))


def _get_prompt(variant: Variant) -> str:
    return variant.stem if len(variant.parts) > 1 else variant.parts[0].prompt


def _serialize_question(catalog: Catalog, question: QuestionMetadata) -> dict[str, Any]:
    loaded = catalog.load_question(question)
    variant, *twins = loaded.build_twin_pair()
    is_multipart = len(variant.parts) > 1
    content = _serialize_content(variant)
    parts = zip(loaded.question.list_parts(), variant.parts, strict=True) if is_multipart else ()
    return {
        "course": variant.course,
        "id": variant.id,
        "topic": variant.topic,
        "type": variant.type,
        "evidence": variant.evidence.value,
        "difficulty": variant.difficulty or None,
        "tags": list(variant.tags),
        "marks": serialize_number(variant.max_score),
        "hints": [hint for part in variant.parts for hint in part.hints],
        "requires": list(variant.runtime.requires),
        "context": "" if is_multipart else variant.stem,
        **_remove_option_feedback(content),
        "figure": _serialize_figure(variant.figure if is_multipart else variant.parts[0].figure),
        "parts": [_serialize_part(model.type, part) for model, part in parts],
        "twin": _serialize_content(twins[0]) if twins else None,
        "variants": question.variant_count if question.variant_count > 2 else 0,
    }


def _serialize_content(variant: Variant) -> dict[str, Any]:
    keys = [part.interaction.serialize_key() for part in variant.parts]
    key = keys[0] if len(keys) == 1 else {"answer": [key["answer"] for key in keys]}
    return {"prompt": _get_prompt(variant), "explanation": variant.explanation} | key


def _serialize_part(type_name: str, part: Part) -> dict[str, Any]:
    return {
        "type": type_name,
        "marks": serialize_number(part.max_score),
        "hints": list(part.hints),
        "prompt": part.prompt,
        "explanation": part.explanation,
        **_remove_option_feedback(part.interaction.serialize_key()),
        "figure": _serialize_figure(part.figure),
    }


def _remove_option_feedback(content: dict[str, Any]) -> dict[str, Any]:
    options = content.get("options", ())
    return content | {
        "options": [{"text": option["text"], "correct": option["correct"]} for option in options]
    }


def _serialize_figure(figure: Figure | None) -> dict[str, Any] | None:
    return serialize_figure(figure) if figure else None
