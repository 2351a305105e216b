"""Converts execution results to diagnostics, display text and plots, and measures their drift."""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal, InvalidOperation
from typing import Any

from mlquiz.content.plot import Plot
from mlquiz.content.templates import Placeholder, format_value
from mlquiz.execution.requests import ExecutionResult, FieldPath, Values
from mlquiz.questions.diagnostics import FieldDiagnostic, VerificationError
from mlquiz.questions.fields import PlotFields
from mlquiz.questions.parameters import Parameter, ParameterMap
from mlquiz.questions.verifiers.base import DEFAULT_SEED_COUNT

MAX_RELATIVE_DRIFT = 0.05
INVALID_PLOT = FieldDiagnostic(
    ("plot",),
    "bad-plot",
    "the plotted variables are not lists of finite numbers with equal lengths",
    "In the check, assign to each of them a list or a 1-D array of two or more numbers.",
)
_REMEDIES = {
    "crash": "Fix the code. An exception does not count as a false claim.",
    "exit": "Remove the call that exits the process.",
    "timeout": "Use less data, or raise --time-limit. If a bug should hang, set fails_by: timeout.",
    "not-boolean": "Make the claim a comparison; for an array, add .all() or .any().",
    "nan": "Remove the cause of the NaN: every comparison with NaN is false, so it tests nothing.",
    "bad-value": "In the code, assign to it a number, a string or a small list of those.",
}


def raise_diagnostics(diagnostics: Iterable[FieldDiagnostic]) -> None:
    """Raise `VerificationError` unless `diagnostics` is empty."""
    if unique_diagnostics := list(dict.fromkeys(diagnostics)):
        raise VerificationError(*unique_diagnostics)


def build_failure_diagnostic(run: ExecutionResult, label: str, path: FieldPath) -> FieldDiagnostic:
    """Locate `run.failure` at its innermost traceback frame, or at `path` if it has none."""
    failure = run.failure
    assert failure is not None
    remedy = _REMEDIES[failure.rule]
    if "NameError" in failure.exceptions:
        remedy = "Define the name. Code can read only the setup and its own inputs, not the key."
    elif "PermissionError" in failure.exceptions:
        remedy = "A bank's code cannot use files, the network or processes. Generate the data."
    elif "MemoryError" in failure.exceptions:
        remedy = "Use less data: the memory limit of a run is 2 GiB."
    line = 0
    if failure.trace:
        path, line, _ = failure.trace[-1]
    message = f"{failure.message} ({label}, seed {run.seed})"
    return FieldDiagnostic(path, failure.rule, message, remedy, line=line, trace=failure.trace)


def find_unused_inputs(
    parameters: ParameterMap, read_names: Iterable[str], path: FieldPath = ()
) -> Iterator[FieldDiagnostic]:
    for name in sorted(parameters.keys() - set(read_names)):
        yield FieldDiagnostic(
            (*path, "given", name),
            "unused-given",
            f"the check never reads the input {name} = {_format_parameter(parameters[name])}",
            "Use it instead of a literal in the check, and do not assign to it first.",
        )


def count_passed_seeds(runs: Sequence[ExecutionResult]) -> int:
    """Return at most `DEFAULT_SEED_COUNT`, so that `--seeds` does not change the lock."""
    is_random = any(run.is_random or run.values != runs[0].values for run in runs)
    return min(len(runs), DEFAULT_SEED_COUNT) if is_random else 1


def describe_values(values: Values) -> str:
    description = ", ".join(f"{name} = {text}" for name, text in format_values({}, values))
    return description or "no value to show"


def format_values(parameters: ParameterMap, values: Values) -> tuple[tuple[str, str], ...]:
    """Return the name and truncated text of each of `parameters`, then of each of `values`."""
    texts = {name: _format_parameter(parameter) for name, parameter in parameters.items()}
    texts |= {
        name: _truncate_text(format_value(value))
        for name, value in values.items()
        if name not in texts
    }
    return tuple(texts.items())


def _format_parameter(parameter: Parameter) -> str:
    return (parameter.code or _truncate_text(format_value(parameter.display_value))).strip()


def _truncate_text(text: str) -> str:
    return text if len(text) <= 200 else f"{text[:197]}..."


def build_plot(fields: PlotFields | None, values: Values) -> Plot | None:
    """Return None unless the series are lists of finite numbers with equal lengths."""
    if fields is None:
        return None
    series: list[Any] = [values.get(name) for name in fields.variable_names]
    for points in series:
        if not (isinstance(points, list) and len(points) == len(series[0]) > 1):
            return None
        if not all(isinstance(point, int | float) for point in points):
            return None
    x_values, *y_series = (tuple(map(float, points)) for points in series)
    return Plot(fields.x, x_values, tuple(zip(fields.y, y_series, strict=True)))


def describe_drift(placeholder: Placeholder, stored: Values, recomputed: Values) -> Iterator[str]:
    name, format_spec = placeholder
    if _has_drifted(stored[name], recomputed[name], format_spec):
        old, new = (
            _truncate_text(format_value(values[name], format_spec))
            for values in (stored, recomputed)
        )
        yield f"the lock has {name} = {old}, but the recomputed value is {new}"


def _has_drifted(old: Any, new: Any, format_spec: str) -> bool:
    if isinstance(old, dict) and isinstance(new, dict):
        return list(old) != list(new) or _has_drifted(
            list(old.values()), list(new.values()), format_spec
        )
    if isinstance(old, list) and isinstance(new, list):
        return len(old) != len(new) or any(
            _has_drifted(old_item, new_item, format_spec)
            for old_item, new_item in zip(old, new, strict=True)
        )
    if not all(type(value) in (int, float) for value in (old, new)):
        return bool(old != new)
    # Only a format rounds the displayed value, and allows a difference in its last digit.
    resolution = _get_resolution(format_value(old, format_spec)) if format_spec else 0
    return bool(abs(new - old) > max(MAX_RELATIVE_DRIFT * abs(old), resolution, 1e-12))


def _get_resolution(number_text: str) -> float:
    """Return the value of one unit in the last digit of `number_text`."""
    try:
        exponent = Decimal(re.sub("[,%]", "", number_text)).as_tuple().exponent
    except InvalidOperation:
        return 0
    return 10.0 ** (int(exponent) - (2 if number_text.endswith("%") else 0))


def is_same_input(old: Any, new: Any) -> bool:
    """Return whether two drawn inputs differ by at most floating-point error."""
    if isinstance(old, list) and isinstance(new, list):
        return len(old) == len(new) and all(map(is_same_input, old, new, strict=True))
    if type(old) in (int, float) and type(new) in (int, float):
        return math.isclose(old, new, rel_tol=1e-6, abs_tol=1e-12)
    return bool(old == new)
