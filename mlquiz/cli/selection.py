"""The options shared by every command that selects questions."""

import os
import sys
from pathlib import Path
from random import Random
from typing import Annotated
lazy import shlex

import typer

from mlquiz.content.wording import pluralize_count
from mlquiz.errors import MlquizError, suggest_names
lazy from mlquiz.bank.catalog import Catalog, open_catalog
lazy from mlquiz.bank.discovery import BUNDLED_DIRECTORY, is_bundled
lazy from mlquiz.bank.metadata import QuestionMetadata
lazy from mlquiz.bank.selection import filter_questions, list_topics
lazy from mlquiz.content.sanitize import print_sanitized
lazy from mlquiz.execution.requirements import describe_installation, find_missing_modules
lazy from mlquiz.sessions.blueprint import Blueprint, SelectedSection, select_sections
lazy from mlquiz.verification.consent import needs_consent


def _get_bank_paths(banks: list[Path] | None) -> list[Path]:
    names = os.environ.get("MLQUIZ_BANKS", "").split(os.pathsep)
    return banks or [Path(name).expanduser() for name in names if name] or [BUNDLED_DIRECTORY]


def _complete_topic(ctx: typer.Context, incomplete: str) -> list[str]:
    try:
        catalog = open_catalog(
            _get_bank_paths([Path(path) for path in ctx.params.get("bank") or ()])
        )
    except MlquizError, OSError:
        return []
    return [topic for topic in list_topics(catalog.entries) if topic.startswith(incomplete)]


Banks = Annotated[
    list[Path] | None,
    typer.Option(
        "--bank",
        metavar="PATH",
        help="A bank file or directory; repeatable. Default: MLQUIZ_BANKS, or the bundled banks.",
    ),
]
Topics = Annotated[
    list[str] | None,
    typer.Option(
        "--topic",
        metavar="TOPIC",
        help="A topic and everything under it, such as rl; repeatable.",
        autocompletion=_complete_topic,
    ),
]
Types = Annotated[
    list[str] | None,
    typer.Option("--type", metavar="TYPE", help="A type, such as numeric or code_bug; repeatable."),
]
Tags = Annotated[list[str] | None, typer.Option("--tag", metavar="TAG", help="A tag; repeatable.")]
Difficulties = Annotated[
    list[str] | None,
    typer.Option("--difficulty", metavar="LEVEL", help="easy, medium or hard; repeatable."),
]
BlueprintOption = Annotated[
    str | None,
    typer.Option(
        "--blueprint",
        metavar="NAME|FILE",
        help="The sections of the exam: a YAML file, or the bundled course-final.",
    ),
]


def select_questions(
    bank: list[Path] | None,
    topic: list[str] | None,
    question_type: list[str] | None,
    tag: list[str] | None,
    difficulty: list[str] | None,
) -> tuple[Catalog, list[QuestionMetadata]]:
    """Return the catalog and its matching questions. Raise MlquizError if none is available."""
    catalog = open_catalog(_get_bank_paths(bank))
    matching = filter_questions(
        catalog.entries, topic or [], question_type or [], tag or [], difficulty or []
    )
    available = [question for question in matching if question.variant_count]
    if len(available) < len(matching):
        notice = catalog.describe_unavailable(
            [question for question in matching if not question.variant_count]
        )
        if not available:
            raise MlquizError(notice)
        print_sanitized(notice, sys.stderr)
    return catalog, available


def refuse_blueprint_conflicts(options: dict[str, object]) -> None:
    """`options` maps each option that selects questions, such as `--topic`, to its value."""
    if names := [name for name, value in options.items() if value]:
        raise typer.BadParameter(
            f"a blueprint selects the questions itself. Remove {' and '.join(names)}, "
            "or edit the blueprint's sections.",
            param_hint="--blueprint",
        )


def select_blueprint_questions(
    blueprint: Blueprint, bank: list[Path] | None, rng: Random, requires_sandbox: bool
) -> tuple[Catalog, list[SelectedSection]]:
    catalog, questions = select_questions(bank, None, None, None, None)
    questions = exclude_ungradable(catalog, questions, requires_sandbox)
    return catalog, select_sections(blueprint, questions, rng, catalog.entries)


def exclude_ungradable(
    catalog: Catalog, questions: list[QuestionMetadata], requires_sandbox: bool = False
) -> list[QuestionMetadata]:
    """Remove each exercise that needs a missing module or, if `requires_sandbox`, consent."""
    excluded: dict[str, list[QuestionMetadata]] = {}
    for question in questions:
        if question.grading_requires is None:
            continue
        if missing := find_missing_modules(question.grading_requires):
            reason = f"{', '.join(missing)} is not installed. {describe_installation(missing)}"
        elif requires_sandbox and needs_consent(catalog.get_path(question)):
            reason = "this system cannot confine code. If you trust the bank, add --trust."
        else:
            continue
        excluded.setdefault(reason, []).append(question)
    if not excluded:
        return questions
    notice = "\n".join(
        f"{pluralize_count(len(group), 'coding exercise')} left out: {reason}"
        for reason, group in excluded.items()
    )
    excluded_uids = {question.uid for group in excluded.values() for question in group}
    if len(excluded_uids) == len(questions):
        raise MlquizError(notice)
    # The default selection would otherwise advertise an optional extra in every session.
    is_default = len(questions) == len(catalog.entries) and is_bundled(Path(questions[0].file))
    if not is_default:
        print_sanitized(notice, sys.stderr)
    return [question for question in questions if question.uid not in excluded_uids]


def format_bank_options(bank: list[Path] | None) -> str:
    """Return the `--bank` options as shell text, each after a space."""
    return "".join(f" --bank {shlex.quote(str(path))}" for path in bank or ())


def find_questions(
    names: list[str], selected: list[QuestionMetadata], all_questions: list[QuestionMetadata]
) -> list[QuestionMetadata]:
    """Return the `selected` questions whose id or uid is in `names`, in the order of `names`."""
    by_name: dict[str, list[QuestionMetadata]] = {}
    for question in selected:
        for name in (question.id, question.uid):
            by_name.setdefault(name.casefold(), []).append(question)
    for name in names:
        if name.casefold() not in by_name:
            raise _build_not_found_error(name, all_questions)
    return list(dict.fromkeys(match for name in names for match in by_name[name.casefold()]))


def find_one_question(
    name: str, selected: list[QuestionMetadata], all_questions: list[QuestionMetadata]
) -> QuestionMetadata:
    question, *others = find_questions([name], selected, all_questions)
    if others:
        uids = ", ".join(match.uid for match in (question, *others))
        raise MlquizError(f"several questions have the id '{name}'", f"Name one of {uids}.")
    return question


def _build_not_found_error(name: str, questions: list[QuestionMetadata]) -> MlquizError:
    by_name = {question.uid if "/" in name else question.id: question for question in questions}
    for known_name, question in by_name.items():
        if known_name.casefold() == name.casefold():
            is_available = question.variant_count > 0
            remedy = (
                "Drop the options that exclude it." if is_available else "Verify its bank first."
            )
            return MlquizError(f"the question '{name}' is left out", remedy)
    return MlquizError(f"no question has the id '{name}'", suggest_names(name, by_name))


def check_variant_index(question: QuestionMetadata, index: int) -> int:
    if index >= question.variant_count:
        count = pluralize_count(question.variant_count, "variant")
        raise typer.BadParameter(
            f"{question.id} has {count}, counted from 0", param_hint="--variant"
        )
    return index
