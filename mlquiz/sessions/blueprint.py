"""Loads a blueprint, which describes an exam by sections, and selects each section's questions."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from random import Random
from typing import NamedTuple

import yaml
from pydantic import ValidationError

from mlquiz.bank.diagnostics import Diagnostic, sort_diagnostics
from mlquiz.bank.discovery import BUNDLED_DIRECTORY
from mlquiz.bank.metadata import QuestionMetadata
from mlquiz.bank.schema_errors import convert_validation_error
from mlquiz.bank.selection import filter_questions
from mlquiz.bank.source_map import SourceMap
from mlquiz.bank.yaml_lint import FieldNames, lint_scalar
from mlquiz.bank.yaml_parser import parse_yaml
from mlquiz.content.wording import pluralize_count
from mlquiz.errors import MlquizError, suggest_names
from mlquiz.execution.requests import FieldPath
from mlquiz.files import decode_text
from mlquiz.questions.diagnostics import FieldDiagnostic
from mlquiz.sessions.blueprint_model import (
    FILTER_FIELDS,
    MAX_SECTIONS,
    BlueprintFields,
    SectionFields,
)
from mlquiz.sessions.sampling import SectionSampler

BLUEPRINT_DIRECTORY = BUNDLED_DIRECTORY / "blueprints"
MAX_BLUEPRINT_BYTES = 2**20
_MAX_DISPLAYED_ERRORS = 10
_PROSE_FIELDS = FieldNames(prose=frozenset({"instructions"}))


@dataclass(frozen=True)
class Blueprint:
    title: str  # Plain text; the file's stem if the field is omitted.
    instructions: str  # Markdown.
    minutes: float | None
    marking: str  # The value of a `ScoringScheme`.
    sections: tuple[SectionFields, ...]
    path: Path
    source_map: SourceMap


class SelectedSection(NamedTuple):
    title: str  # Plain text, unique in its blueprint.
    questions: tuple[QuestionMetadata, ...]


def load_blueprint(name_or_path: str | Path) -> Blueprint:
    """An existing file takes precedence over a bundled blueprint of the same name."""
    path = _find_blueprint_file(str(name_or_path))
    with path.open("rb") as stream:
        content = stream.read(MAX_BLUEPRINT_BYTES + 1)
    if len(content) > MAX_BLUEPRINT_BYTES:
        message = f"{path} is larger than {MAX_BLUEPRINT_BYTES // 2**20} MiB"
        raise MlquizError(message, "Name a blueprint: a YAML file with `title` and `sections`.")
    text = decode_text(content, path)
    document, source_map = parse_yaml(text, str(path)), SourceMap(text)
    if document.errors:
        raise _build_error(path, (item for items in document.errors.values() for item in items))
    data = document.data
    if not isinstance(data, dict) or not data or ("questions" in data and "sections" not in data):
        remedy = "A blueprint has `title` and `sections`. A bank is named with --bank."
        diagnostics = [FieldDiagnostic((), "not-a-blueprint", "this is not a blueprint", remedy)]
        raise _build_field_error(path, source_map, diagnostics)
    try:
        fields = BlueprintFields.model_validate(data)
    except ValidationError as error:
        diagnostics = list(convert_validation_error(error, BlueprintFields))
        raise _build_field_error(path, source_map, diagnostics) from None
    if diagnostics := [*_lint_instructions(text), *_validate_sections(fields.sections)]:
        raise _build_field_error(path, source_map, diagnostics)
    return Blueprint(
        fields.title or path.stem,
        fields.instructions.strip(),
        fields.minutes,
        fields.marking,
        fields.sections,
        path,
        source_map,
    )


def select_sections(
    blueprint: Blueprint,
    questions: Sequence[QuestionMetadata],
    rng: Random,
    all_questions: Sequence[QuestionMetadata] = (),
) -> list[SelectedSection]:
    """Select from `questions`, none twice. `all_questions` adds those that are unavailable."""
    selector = _QuestionSelector(questions, all_questions or questions)
    sections = dict(enumerate(blueprint.sections))
    listed = {index: selector.resolve_ids(index, section) for index, section in sections.items()}
    sampler = SectionSampler(rng)
    for index, section in sections.items():
        if section.count:
            selector.sample_section(index, section, sampler)
    if selector.diagnostics:
        raise _build_field_error(blueprint.path, blueprint.source_map, selector.diagnostics)
    return [
        SelectedSection(section.title, tuple(listed[index] or sampler.draw_sample(index)))
        for index, section in sections.items()
    ]


class _QuestionSelector:
    """Collects a diagnostic for each id or section that cannot be satisfied."""

    def __init__(
        self, available: Sequence[QuestionMetadata], all_questions: Sequence[QuestionMetadata]
    ) -> None:
        self.diagnostics: list[FieldDiagnostic] = []
        self._all_questions = list(all_questions)
        self._available_uids = {question.uid for question in available}
        self._listing_titles: dict[str, str] = {}  # The section that lists each uid.
        self._by_name: dict[str, list[QuestionMetadata]] = {}
        for question in all_questions:
            for name in (question.id, question.uid):
                self._by_name.setdefault(name.casefold(), []).append(question)

    def resolve_ids(self, section_index: int, section: SectionFields) -> list[QuestionMetadata]:
        questions = []
        for index, name in enumerate(section.ids):
            if len(self.diagnostics) > _MAX_DISPLAYED_ERRORS:
                break  # Each suggestion compares `name` with every id.
            matches = self._by_name.get(name.casefold(), [])
            matches = [match for match in matches if name in (match.id, match.uid)] or matches
            if error := self._find_id_error(name, matches):
                self._add_error((section_index, "ids", index), *error)
            else:
                self._listing_titles[matches[0].uid] = section.title
                questions.append(matches[0])
        return questions

    def sample_section(self, index: int, section: SectionFields, sampler: SectionSampler) -> None:
        """Call this after `resolve_ids` of every section, since listed ids are reserved."""
        matching = self._filter_section(index, section)
        if matching is None:
            return
        available = [question for question in matching if question.uid in self._available_uids]
        candidates = [item for item in available if item.uid not in self._listing_titles]
        # Unless `type` is given, a self-assessed question is sampled only if no other is left.
        filled_count = sampler.add_section(index, candidates, section.count, bool(section.type))
        if filled_count == section.count:
            return
        message = (
            f"section '{section.title}' needs {pluralize_count(section.count, 'question')}, "
            f"but its filters match {len(matching)}"
        )
        if unavailable_count := len(matching) - len(available):
            message += f"; {unavailable_count} cannot be used here"
        if used_count := len(available) - filled_count:
            message += f"; other sections need {used_count} of them"
        remedy = f"Lower `count` to {filled_count}" if filled_count else "Remove the section"
        remedy += ", widen its filters, or add a bank with --bank."
        self._add_error((index, "count"), "too-few-questions", message, remedy)

    def _filter_section(self, index: int, section: SectionFields) -> list[QuestionMetadata] | None:
        """Return None if a filter has a value that no question has."""
        matching = set(self._all_questions)
        for filter_index, name in enumerate(FILTER_FIELDS):
            filters = [*[()] * filter_index, getattr(section, name)]
            try:
                matching &= set(filter_questions(self._all_questions, *filters))
            except MlquizError as error:
                message = f"section '{section.title}': {error.message}"
                self._add_error((index, name), "bad-value", message, error.remedy)
                return None
        return list(matching)

    def _find_id_error(
        self, name: str, matches: list[QuestionMetadata]
    ) -> tuple[str, str, str] | None:
        """Return the rule, the message and the remedy."""
        if not matches:
            names = (item.uid if "/" in name else item.id for item in self._all_questions)
            remedy = f"{suggest_names(name, names)} Another bank is named with --bank."
            return "unknown-id", f"no question has the id '{name}'", remedy
        if len(matches) > 1:
            remedy = f"Name one of {', '.join(match.uid for match in matches)}."
            return "ambiguous-id", f"several questions have the id '{name}'", remedy
        question = matches[0]
        if title := self._listing_titles.get(question.uid):
            message = f"'{name}' is already listed in section '{title}'"
            return "repeated-id", message, "Remove one: a question cannot appear twice."
        if question.uid not in self._available_uids:
            remedy = (
                "Its code cannot run here: install what its bank `requires`, or add --trust."
                if question.variant_count
                else f"Run `mlquiz verify {question.file}`, and correct any error."
            )
            return "unavailable-question", f"the question '{name}' cannot be used", remedy
        return None

    def _add_error(self, path: FieldPath, rule: str, message: str, remedy: str) -> None:
        self.diagnostics.append(FieldDiagnostic(("sections", *path), rule, message, remedy))


def _find_blueprint_file(name: str) -> Path:
    path = Path(name).expanduser()
    if path.exists() and not path.is_dir():
        return path
    bundled = {file.stem: file for file in BLUEPRINT_DIRECTORY.glob("*.yaml")}
    if name.lower() in bundled:
        return bundled[name.lower()]
    raise MlquizError(
        f"the blueprint '{name}' is neither a file nor a bundled name",
        f"Give the path of a YAML file, or one of: {', '.join(sorted(bundled))}.",
    )


def _lint_instructions(text: str) -> Iterator[FieldDiagnostic]:
    """`parse_yaml` lints only the prose fields that a bank has."""
    for key, value in pairwise(yaml.parse(text, yaml.CBaseLoader)):
        if (
            isinstance(key, yaml.ScalarEvent)
            and isinstance(value, yaml.ScalarEvent)
            and key.value.lower() == "instructions"
        ):
            key.value = "instructions"
            if diagnostic := lint_scalar(value, key, text, _PROSE_FIELDS):
                yield diagnostic._replace(path=("instructions",))


def _validate_sections(sections: Sequence[SectionFields]) -> Iterator[FieldDiagnostic]:
    if len(sections) > MAX_SECTIONS:
        message = f"there are {len(sections)} sections, and the limit is {MAX_SECTIONS}"
        yield FieldDiagnostic(("sections",), "too-large", message, "Merge some sections.")
        return
    titles = [section.title for section in sections]
    for index, title in enumerate(titles):
        if title in titles[:index]:
            message = f"two sections have the title '{title}'"
            remedy = "Rename one, since scores are reported by section title."
            yield FieldDiagnostic(("sections", index, "title"), "bad-value", message, remedy)


def _build_field_error(
    path: Path, source_map: SourceMap, diagnostics: Iterable[FieldDiagnostic]
) -> MlquizError:
    def locate_diagnostic(item: FieldDiagnostic) -> Diagnostic:
        line, column = source_map.find_location(item.path)
        return Diagnostic(
            str(path), line, column, None, item.rule, "error", item.message, item.remedy
        )

    return _build_error(path, map(locate_diagnostic, diagnostics))


def _build_error(path: Path, diagnostics: Iterable[Diagnostic]) -> MlquizError:
    errors = map(str, sort_diagnostics(diagnostics)[:_MAX_DISPLAYED_ERRORS])
    return MlquizError("\n".join([f"the blueprint {path} cannot be used", *errors]))
