"""Finds and validates the images that questions refer to, directly or through placeholders."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from typing import NamedTuple

from mlquiz.bank.diagnostics import Diagnostic
from mlquiz.bank.image_files import describe_image_error, read_image
from mlquiz.content.images import ImageError, find_image_destinations
from mlquiz.execution.requests import FieldPath
from mlquiz.questions.diagnostics import FieldDiagnostic
from mlquiz.questions.question import Question
from mlquiz.questions.verifiers.base import VerificationResult
lazy from mlquiz.bank.loader import Bank


class ImageReference(NamedTuple):
    destination: str
    path: FieldPath
    line: int


def find_image_references(
    question: Question, result: VerificationResult | None, indices: Iterable[int] | None = None
) -> list[ImageReference]:
    """Return the references in the variants `indices`, or in all. An unknown path is omitted."""
    if indices is None:
        indices = range(question.count_variants() if result else 1)
    fields = (field for index in indices for field in question.iter_image_fields(index, result))
    references = (
        ImageReference(
            destination, path, source.count("\n", 0, max(source.find(destination), 0)) + 1
        )
        for path, source, text in dict.fromkeys(fields)
        for destination in find_image_destinations(text)
        if result or "<<" not in destination
    )
    return list(dict.fromkeys(references))


def validate_images(
    bank: Bank, results: Mapping[int, VerificationResult | None]
) -> Iterator[Diagnostic]:
    """`results` has the current result of each question, by its index in the file."""

    @cache
    def find_error(destination: str) -> ImageError | None:
        try:
            read_image(bank.path.parent, destination, use_cache=False)
        except ImageError as error:
            return error
        return None

    for index, question in bank.questions.items():
        for destination, path, line in find_image_references(question, results.get(index)):
            if error := find_error(destination):
                message = describe_image_error(destination, error)
                diagnostic = FieldDiagnostic(path, "bad-image", message, error.remedy, line=line)
                yield bank.locate_diagnostic(index, diagnostic)
