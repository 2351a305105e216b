"""Static validation of one question: its fields, code, placeholders and TeX."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from mlquiz.content.math.tex import TexError, convert_to_mathml
from mlquiz.content.spans import split_spans
from mlquiz.content.templates import find_malformed_placeholders, find_placeholders, render_template
from mlquiz.errors import suggest_names
from mlquiz.execution.requests import CodeStep
from mlquiz.execution.static_analysis import find_assigned_names
from mlquiz.questions.code_lint import lint_fixed_seed, lint_syntax
from mlquiz.questions.diagnostics import FieldDiagnostic
from mlquiz.questions.field_roles import PythonRole, list_field_values
from mlquiz.questions.figure_fields import FigureError
from mlquiz.questions.parts import locate_in_part
from mlquiz.questions.question import Question, TemplateField
from mlquiz.questions.verifiers.base import VerificationResult

# LaTeX delimiters, or a dollar sign that opens no formula and is followed by a command.
_UNDELIMITED_TEX = re.compile(
    r"(?<!\\)(?:\\\([^\n]{1,200}?\\\)"
    r"|\\\[[^\n\\^_=]{0,200}+(?:[\^_=]|\\[a-zA-Z])[^\n]{0,200}?\\\]"
    r"|\$(?!\d)[^$\n]{0,60}?\\[a-zA-Z]{2,})"
)


def validate_question(question: Question, file_setup: CodeStep) -> list[FieldDiagnostic]:
    diagnostics = _validate_own_fields(question, file_setup, None)
    if any(item.rule == "python-syntax" for item in diagnostics):
        return diagnostics  # The names that a stem defines for its parts are unknown.
    for index, part in enumerate(question.list_validated_parts()):
        diagnostics += [
            locate_in_part(diagnostic, index, question.given)
            for diagnostic in _validate_own_fields(part, file_setup, question)
        ]
    return list(dict.fromkeys(diagnostics))


def validate_content(question: Question, has_dummy_inputs: bool = False) -> list[FieldDiagnostic]:
    """Return the diagnostics that depend on the values of `given`."""
    if question.figure and (errors := list(question.figure.validate_fields())):
        return errors
    diagnostics = list(question.validate_fields())
    if not has_dummy_inputs:
        diagnostics += validate_figure(question, None)
    for template in question.iter_template_fields():
        if "$" in template.text or "<<" in template.text:
            diagnostics += _validate_tex(template, None)
        if "\\" in template.text:
            diagnostics += _find_undelimited_tex(template)
    return diagnostics


def validate_figure(question: Question, result: VerificationResult | None) -> list[FieldDiagnostic]:
    """Without a `result`, validate the figure only if all of its data is in `given`."""
    if question.figure is None:
        return []
    names = question.get_figure_names()
    for index in range(question.count_variants() if result else 1):
        for scope in question.list_variant_scopes(("figure",), index):
            values = question.get_scope_values(scope, result)
            try:
                if result or all(values.get(name) is not None for name in names):
                    question.figure.build_figure(values)
            except FigureError as error:
                return [error.diagnostic]
    return []


def _validate_own_fields(
    question: Question, file_setup: CodeStep, stem: Question | None
) -> list[FieldDiagnostic]:
    """If `question` is a part of `stem`, its drawn inputs have dummy values."""
    steps = list(question.iter_code_steps())
    references = question.figure.list_references() if question.figure else []
    drawn_names = stem.get_drawn_names() if stem else frozenset()
    has_dummy_inputs = bool(drawn_names & question.get_figure_names())
    diagnostics = [*validate_content(question, has_dummy_inputs), *_validate_code(question, steps)]
    if references:
        diagnostics += _validate_figure_names(question, references, file_setup, steps)
    if templates := [item for item in question.iter_template_fields() if "<<" in item.text]:
        diagnostics += _validate_placeholders(question, templates, file_setup, steps)
    if not (question.has_explanation() or (stem and stem.explanation.strip())):
        message = "the question, or its twin, has no explanation"
        remedy = "Add an `explanation` that gives the reason."
        diagnostics.append(FieldDiagnostic((), "no-explanation", message, remedy, "warning"))
    return list(dict.fromkeys(diagnostics))


def validate_result(question: Question, result: VerificationResult) -> list[FieldDiagnostic]:
    """Validate the text of `question` with the values of `result` substituted."""
    diagnostics = [*validate_figure(question, result), *question.validate_variants(result)]
    for template in question.iter_template_fields():
        if "<<" in template.text:
            diagnostics += _validate_tex(template, result)
    return list(dict.fromkeys(diagnostics))


def _validate_code(question: Question, steps: Sequence[CodeStep]) -> Iterator[FieldDiagnostic]:
    python_fields = list_field_values(question, PythonRole)
    python_paths = [path for path, _, _ in python_fields]
    # Each edited copy of a listing would repeat the listing's syntax error.
    syntax_errors: dict[object, FieldDiagnostic] = {}
    for step in steps:
        for error in lint_syntax(step):
            is_listing = step.kind == "run" and step.path not in python_paths
            syntax_errors.setdefault((error.message, error.line) if is_listing else error, error)
    yield from syntax_errors.values()
    for path, source, role in python_fields:
        if not role.allows_fixed_seed:
            yield from lint_fixed_seed(path, source)


def _validate_placeholders(
    question: Question,
    templates: Sequence[TemplateField],
    file_setup: CodeStep,
    steps: Sequence[CodeStep],
) -> Iterator[FieldDiagnostic]:
    references: list[tuple[TemplateField, str, str]] = []
    for template in templates:
        path, text, (parameters, case_index) = template
        for source in find_malformed_placeholders(text):
            yield FieldDiagnostic(
                path,
                "bad-slot",
                f"{source} is not a valid placeholder",
                r"Write one name and an optional format, as in <<error:.2f>>. For text, write \<<.",
                line=_find_line_number(source, text),
            )
        for name, _ in find_placeholders(text):
            if name not in parameters:
                if resolved := question.resolve_placeholder(name, case_index):
                    references.append((template, name, resolved[0]))
            elif parameters[name].display_value is None:
                yield FieldDiagnostic(
                    path,
                    "bad-slot",
                    f"<<{name}>> refers to an input that has `code` and no `text`",
                    "Add its display text, as in {text: a decision tree, code: ...}.",
                    line=_find_line_number(f"<<{name}", text),
                )
    if not references:
        return
    is_executed = bool(steps) and question.needs_verifier()
    variables = _collect_variables([file_setup, *steps] if is_executed else [])
    for (path, text, scope), name, variable in references:
        if variables is not None and variable not in variables:
            valid_names = variables | scope.parameters.keys()
            yield FieldDiagnostic(
                path,
                "unknown-slot",
                f"no input or computed value is named {variable}",
                suggest_names(variable, valid_names)
                if valid_names
                else r"Add it to `given`, or write \<< .",
                line=_find_line_number(f"<<{name}", text),
            )


def _validate_figure_names(
    question: Question,
    references: Sequence[tuple[str, str]],
    file_setup: CodeStep,
    steps: Sequence[CodeStep],
) -> Iterator[FieldDiagnostic]:
    is_executed = question.needs_verifier() and not question.runs_learner_code
    variables = _collect_variables([file_setup, *steps] if is_executed else [])
    for parameters, case_index in question.list_template_scopes(("figure",)):
        for field_name, name in references:
            path = ("figure", field_name)
            if name in parameters:
                _, display_value, code = parameters[name]
                if code and (isinstance(display_value, str) or not is_executed):
                    message = f"the figure needs the value of {name}, an input with `code`"
                    remedy = "Write its data in `given`, or compute it in `draw` or `check`."
                    yield FieldDiagnostic(path, "bad-figure", message, remedy)
                continue
            variable, _ = question.resolve_placeholder(name, case_index) or ("", 0)
            if variables is not None and variable not in variables:
                valid_names = variables | parameters.keys()
                remedy = suggest_names(name, valid_names) if valid_names else "Add it to `given`."
                message = f"no input or computed value is named {name}"
                yield FieldDiagnostic(path, "bad-figure", message, remedy)


def _collect_variables(steps: Sequence[CodeStep]) -> set[str] | None:
    """Return the names that `steps` assign, or None if one of them has a syntax error."""
    variables: set[str] = set()
    for step in steps:
        if not step.is_expression:
            assigned_names = find_assigned_names(step.source)
            if assigned_names is None:
                return None
            variables |= assigned_names
    return variables


def _validate_tex(
    template: TemplateField, result: VerificationResult | None
) -> Iterator[FieldDiagnostic]:
    text = template.text
    if "<<" in text:
        dummy_values = {placeholder.name: 1 for placeholder in find_placeholders(text)}
        text = render_template(text, dummy_values | template.scope.get_values(result))
    if "$" not in text:
        return
    for span in split_spans(text):
        if span.kind in ("math", "display") and (error := _find_tex_error(span.tex, span.kind)):
            line = _find_line_number(span.source.partition("\n")[0], template.text)
            yield FieldDiagnostic(template.path, "bad-tex", error.message, error.remedy, line=line)


def _find_undelimited_tex(template: TemplateField) -> Iterator[FieldDiagnostic]:
    for span in split_spans(template.text):
        if span.kind == "prose" and (match := _UNDELIMITED_TEX.search(span.source)):
            message = f"{match[0][:60]} is not parsed as TeX"
            remedy = "Put it between dollars, with no space just inside them and no digit after."
            line = _find_line_number(match[0], template.text)
            yield FieldDiagnostic(template.path, "stray-tex", message, remedy, "warning", line)


@lru_cache(maxsize=4096)
def _find_tex_error(tex: str, span_kind: str) -> TexError | None:
    try:
        convert_to_mathml(tex, span_kind == "display")
    except TexError as error:
        return error
    return None


def _find_line_number(substring: str, text: str) -> int:
    return text.count("\n", 0, max(text.find(substring), 0)) + 1
