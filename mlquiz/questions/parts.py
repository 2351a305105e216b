"""Relates a part to its `multipart` question: inputs, diagnostics and stored results."""

from collections.abc import Container

from mlquiz.execution.requests import FILE_SETUP, STEM_PREFIX, FieldPath, Values
from mlquiz.questions.diagnostics import FieldDiagnostic
from mlquiz.questions.parameters import Parameter, ParameterMap
from mlquiz.questions.question import Question
from mlquiz.questions.verifiers.base import VerificationResult

# These describe a whole question.
QUESTION_ONLY_FIELDS = ("id", "tags", "difficulty", "source")


def bind_inputs(part: Question, stem_parameters: ParameterMap, stem_values: Values) -> Question:
    """Return a copy of `part` whose `given` includes `stem_parameters` and `stem_values`."""
    computed = {name: Parameter(value, value) for name, value in stem_values.items()}
    return part.model_copy(update={"given": {**stem_parameters, **computed, **part.given}})


def locate_in_part(
    diagnostic: FieldDiagnostic, part_index: int, shared_names: Container[str]
) -> FieldDiagnostic:
    """Make the paths of a part's `diagnostic` relative to the whole question."""

    def convert_path(path: FieldPath) -> FieldPath:
        if path[:1] == STEM_PREFIX:
            return path[1:]
        is_shared_input = len(path) > 1 and path[0] == "given" and path[1] in shared_names
        return path if is_shared_input or path == FILE_SETUP else ("parts", part_index, *path)

    trace = tuple(frame._replace(path=convert_path(frame.path)) for frame in diagnostic.trace)
    return diagnostic._replace(path=convert_path(diagnostic.path), trace=trace)


# In the lock, a variant's mapping has the stem's values by name, and the parts' results under
# "part 1", "part 2" and so on. The result of a judge of code is in the first variant only.


def serialize_part_result(part_index: int, result: VerificationResult) -> Values:
    return {f"part {part_index + 1}": {"seeds": result.seed_count, "values": result.values}}


def get_stem_values(result: VerificationResult | None, index: int) -> Values:
    values = result.values[index] if result else {}
    return {name: value for name, value in values.items() if name.isidentifier()}


def get_part_result(
    result: VerificationResult | None, index: int, part_index: int, is_shared: bool = True
) -> VerificationResult | None:
    """If `is_shared`, the first variant's result is the default."""
    if result is None:
        return None
    key = f"part {part_index + 1}"
    match result.values[index].get(key, result.values[0].get(key) if is_shared else None):
        case {"seeds": int(seed_count), "values": list(values)} if all(
            isinstance(case_values, dict) for case_values in values
        ):
            return VerificationResult(seed_count, values)
    return None
