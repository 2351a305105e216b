"""Builds variants without a bank, and exports them without writing a file."""

from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile, is_zipfile

from mlquiz.exporters import registry
from mlquiz.exporters.request import ExportRequest, VariantGroup
from mlquiz.interactions.bug_fix import BugFixInteraction
from mlquiz.interactions.choice import Choice, ChoiceInteraction
from mlquiz.interactions.numeric import NumericDistractor, NumericInteraction
from mlquiz.interactions.self_assessed import SelfAssessedInteraction
from mlquiz.interactions.true_false import TrueFalseInteraction
from mlquiz.questions.variant import Evidence, Part, Variant, VariantKind


class Export:
    """An ExportResult, with its parts in the forms that tests compare."""

    def __init__(self, result):
        self.files, self.skipped_uids = result.files, result.skipped_uids
        self.warnings = "\n".join(result.format_warnings())

    @property
    def content(self):
        (content,) = self.files.values()
        return content

    @property
    def text(self):
        """The text of every file, or of every member of a zip file."""
        return "".join(map(_extract_text, self.files.values()))


def _extract_text(content):
    if not is_zipfile(BytesIO(content)):
        return content.decode()
    with ZipFile(BytesIO(content)) as archive:
        return b"".join(map(archive.read, archive.namelist())).decode(errors="replace")


def export_variants(format_name, *questions, output_path=None, **request_fields):
    """Each question is a variant, or a tuple of its variants. The writer's state is saved."""
    groups = [VariantGroup(each if isinstance(each, tuple) else (each,)) for each in questions]
    output_path = output_path or Path(f"quiz{registry.WRITERS[format_name][0]}")
    request = ExportRequest("Quiz <1>", groups, output_path, **request_fields)
    result = registry.load_writer(format_name)(request)
    result.save_state()
    return Export(result)


def make_variant(interaction, prompt="Asked?", marks=1, hints=(), **fields):
    defaults = {"course": "ml", "id": "q", "topic": "a/b", "type": "any", "index": 0, "stem": ""}
    return Variant(
        kind=VariantKind.ORIGINAL,
        evidence=Evidence.REASONED,
        parts=(Part(prompt, interaction, Fraction(marks), hints),),
        **defaults | fields,
    )


def make_true_false(answer, **fields):
    return make_variant(TrueFalseInteraction(answer), **fields)


def make_choice(texts, correct_indices, multiple=False, shuffle=False, feedback="", **fields):
    choices = (Choice(text, index in correct_indices, feedback) for index, text in enumerate(texts))
    return make_variant(ChoiceInteraction(tuple(choices), multiple, shuffle), **fields)


def make_numeric(key, tolerance, distractor=None, feedback="That is recall.", unit="", **fields):
    distractors = (NumericDistractor(Decimal(distractor), feedback),) if distractor else ()
    interaction = NumericInteraction(
        Decimal(key), Decimal(tolerance), key, f"to within {tolerance}", distractors, unit
    )
    return make_variant(interaction, **fields)


def make_self_assessed(model_answer="The mean.", rubric=("Expands the square",), **fields):
    return make_variant(SelfAssessedInteraction(model_answer, rubric), **fields)


def make_bug_fix(bug_lines=(3,), **fields):
    source = "for x in xs:\n\n    if x<y & z: w = {'a': x}"
    fixes = ChoiceInteraction((Choice("one", True), Choice("other", False)))
    fix_fields = (bug_lines, "corrected = 1", fixes) if bug_lines else ()
    return make_variant(BugFixInteraction(source, "python", *fix_fields), **fields)


def make_multipart(*variants, **fields):
    """Return a variant that has the parts of `variants`."""
    parts = tuple(part for variant in variants for part in variant.parts)
    return replace(make_true_false(True, stem="Shared", **fields), parts=parts)
