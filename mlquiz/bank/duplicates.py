"""Finds duplicate ids, conflicting keys and near-duplicate questions, in near-linear time."""

import re
from array import array
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from hashlib import blake2b
from itertools import chain
from typing import NamedTuple
from zlib import crc32

from mlquiz.bank.diagnostics import Diagnostic
from mlquiz.content.templates import render_template
from mlquiz.questions.diagnostics import Severity
from mlquiz.questions.parameters import get_display_values
from mlquiz.questions.question import Question

MIN_SIMILARITY = 0.75  # The Jaccard similarity of the words and word pairs of near-duplicates.
_BAND_STARTS = tuple(range(0, 2**32, 2**32 // 6))[:6]
_MAX_BUCKET_SIZE = 4  # Bounds the number of comparisons in a bank of similar questions.
_BITS = tuple(1 << bit for bit in range(256))
_WORD = re.compile(rb"[\w\x80-\xff]+|[-+*/<>=^]")


class MinHashSignature(NamedTuple):
    text_hash: bytes  # Of all text that is displayed before the response.
    answer_hash: int
    shingles: bytes  # The sorted hashes of the words and word pairs.
    mask: int  # One bit for the first byte of each shingle. It rejects most pairs cheaply.
    buckets: tuple[int, ...]  # Similar questions share one with high probability.


class QuestionSummary(NamedTuple):
    file: str
    line: int
    column: int
    id: str | None
    signature: MinHashSignature | None  # None if the question is invalid.


class FileSummary(NamedTuple):
    course: str
    questions: list[QuestionSummary]


def compute_signature(question: Question) -> MinHashSignature:
    values = get_display_values(question.get_parameters())
    context = " ".join(render_template(question.context, values).split())
    prompt = " ".join(render_template(question.prompt, values).split())
    text = f"{prompt}\n{question.get_comparison_text()}".encode()
    text_hash = blake2b(f"{question.type}\n{context}\n".encode() + text, digest_size=12).digest()
    words = _WORD.findall(text.lower())
    word_hashes = list(map(crc32, words))
    shingles = sorted({*word_hashes, *map(crc32, words[1:], word_hashes, strict=False)})
    # A bucket is the two smallest hashes in a band. Only questions with one context share any.
    context_hash = crc32(context.encode())
    starts = [bisect_left(shingles, band_start) for band_start in _BAND_STARTS]
    buckets = {hash((context_hash, *shingles[start : start + 2])) for start in starts}
    buckets.discard(hash((context_hash,)))
    packed_shingles = array("I", shingles).tobytes()
    mask = sum(map(_BITS.__getitem__, set(packed_shingles[::4])))
    answer_hash = crc32(question.get_answer_signature().encode())
    return MinHashSignature(text_hash, answer_hash, packed_shingles, mask, tuple(buckets))


def find_duplicates(files: Iterable[FileSummary]) -> Iterator[Diagnostic]:
    questions_by_course: dict[str, list[QuestionSummary]] = {}
    for course, questions in files:
        questions_by_course.setdefault(course, []).extend(questions)
    for questions in questions_by_course.values():
        yield from _find_duplicate_ids(questions)
        yield from _find_duplicate_texts(questions)


def _build_diagnostic(
    question: QuestionSummary, rule: str, message: str, remedy: str, severity: Severity = "error"
) -> Diagnostic:
    return Diagnostic(
        question.file, question.line, question.column, question.id, rule, severity, message, remedy
    )


def _format_location(question: QuestionSummary) -> str:
    return f"{question.id} at {question.file}:{question.line}"


def _find_duplicate_ids(questions: list[QuestionSummary]) -> Iterator[Diagnostic]:
    questions_by_id: dict[str, QuestionSummary] = {}
    for question in questions:
        if not question.id:
            continue
        if (original := questions_by_id.setdefault(question.id, question)) is not question:
            message = f"this id is already used by {_format_location(original)}"
            remedy = "Give one of them another id: progress is keyed by it."
            yield _build_diagnostic(question, "duplicate-id", message, remedy)


def _find_duplicate_texts(questions: list[QuestionSummary]) -> Iterator[Diagnostic]:
    first_by_text: dict[bytes, tuple[int, int]] = {}
    buckets: defaultdict[int, list[tuple[int, MinHashSignature]]] = defaultdict(list)
    clusters: dict[int, list[int]] = {}
    for index, signature, shared_buckets in _iter_candidates(questions):
        first_index, first_answer_hash = first_by_text.setdefault(
            signature.text_hash, (index, signature.answer_hash)
        )
        if first_answer_hash != signature.answer_hash:
            location = _format_location(questions[first_index])
            message = f"this question has the same text as {location}, but a different key"
            remedy = "Correct one key, or remove one question."
            yield _build_diagnostic(questions[index], "conflicting-keys", message, remedy)
            continue
        candidates = chain.from_iterable(map(buckets.__getitem__, shared_buckets))
        similar_index = _find_similar_index(signature, candidates)
        if similar_index is not None or first_index != index:
            original_index = first_index if similar_index is None else similar_index
            clusters.setdefault(original_index, []).append(index)
            continue
        for bucket in shared_buckets:
            if len(members := buckets[bucket]) < _MAX_BUCKET_SIZE:
                members.append((index, signature))
    for original_index, indices in clusters.items():
        message = f"this is a near-duplicate of {_format_location(questions[original_index])}"
        if others := ", ".join(_format_location(questions[index]) for index in indices[1:4]):
            message += f", like {others}"
        if len(indices) > 4:
            message += f" and {len(indices) - 4} more"
        remedy = "Keep one. To vary a number or a name, use `draw` or a twin."
        yield _build_diagnostic(questions[indices[0]], "near-duplicate", message, remedy, "warning")


def _iter_candidates(
    questions: list[QuestionSummary],
) -> Iterator[tuple[int, MinHashSignature, set[int]]]:
    """Yield the index, signature and shared buckets of each question that may be a duplicate."""
    signatures = [
        (index, question.signature)
        for index, question in enumerate(questions)
        if question.signature
    ]
    sizes = Counter(chain.from_iterable(signature.buckets for _, signature in signatures))
    collisions = {bucket for bucket, size in sizes.items() if size > 1}
    for index, signature in signatures:
        # A question without words has no bucket, but its text can still equal another's.
        if (shared_buckets := collisions.intersection(signature.buckets)) or not signature.buckets:
            yield index, signature, shared_buckets


def _find_similar_index(
    signature: MinHashSignature, candidates: Iterable[tuple[int, MinHashSignature]]
) -> int | None:
    """Return the lowest index among the `candidates` that reach `MIN_SIMILARITY`."""
    shingles, mask = memoryview(signature.shingles).cast("I"), signature.mask
    max_difference = len(shingles) * (1 - MIN_SIMILARITY) / MIN_SIMILARITY
    remaining = {
        index: candidate
        for index, candidate in candidates
        if (mask ^ candidate.mask).bit_count() <= max_difference
    }
    for index in sorted(remaining):
        other_shingles = memoryview(remaining[index].shingles).cast("I")
        shared_count = len(set(shingles).intersection(other_shingles))
        if shared_count >= MIN_SIMILARITY * (len(shingles) + len(other_shingles) - shared_count):
            return index
    return None
