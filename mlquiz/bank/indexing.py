"""Converts one bank file to the metadata and the pickled questions that the catalog caches."""

import pickle
from pathlib import Path

from mlquiz.bank.discovery import has_image_syntax
from mlquiz.bank.loaded_question import LoadedQuestion
from mlquiz.bank.loader import load_file
from mlquiz.bank.lock import parse_lock
from mlquiz.bank.metadata import QuestionMetadata
from mlquiz.bank.validation import validate_bank
from mlquiz.content.wording import pluralize_count
from mlquiz.errors import MlquizError
from mlquiz.questions.hashing import compute_answer_hash
lazy from mlquiz.bank.image_references import find_image_references

_MAX_DISPLAYED_ERRORS = 5


def index_file(
    path: Path, content: bytes, lock_content: bytes
) -> tuple[str, list[QuestionMetadata], list[bytes]]:
    """Return the title, the metadata of each question, and each pickled `LoadedQuestion`."""
    lock = parse_lock(lock_content, path)
    bank = load_file(path, content, lock)
    errors = [diagnostic for diagnostic in validate_bank(bank) if diagnostic.severity == "error"]
    if errors or bank.metadata is None:
        error_text = "\n".join(map(str, errors[:_MAX_DISPLAYED_ERRORS]))
        raise MlquizError(
            f"{path} has {pluralize_count(len(errors), 'error')}\n{error_text}",
            f"`mlquiz validate {path}` lists every problem.",
        )
    course, topic, runtime = bank.metadata.course, bank.metadata.topic, bank.metadata.runtime
    absolute_path, entries, pickled_questions = str(path.absolute()), [], []
    may_have_images = has_image_syntax(content, lock_content)
    for position, question in enumerate(bank.questions.values()):
        result = lock.get_current_result(question, runtime.setup)
        references = find_image_references(question, result) if may_have_images else []
        image_directory = path.absolute().parent if references else None
        loaded = LoadedQuestion(course, topic, runtime, question, result, image_directory)
        parts = question.list_parts()
        runs_learner_code = any(part.runs_learner_code for part in parts)
        entry = QuestionMetadata(
            uid=f"{course}/{question.id}",
            course=course,
            id=question.id,
            topic=topic,
            type=question.type,
            tags=question.tags,
            difficulty=question.difficulty,
            evidence=loaded.get_evidence().value,
            answer_hash=compute_answer_hash(question),
            variant_count=loaded.variant_count,
            exam_seconds=sum(part.exam_seconds for part in parts),
            is_self_assessed=all(part.is_self_assessed for part in parts),
            file=absolute_path,
            position=position,
            grading_requires=runtime.requires if runs_learner_code else None,
            image_destinations=tuple(dict.fromkeys(item.destination for item in references)),
        )
        entries.append(entry)
        pickled_questions.append(pickle.dumps(loaded, pickle.HIGHEST_PROTOCOL))
    return bank.metadata.title.strip(), entries, pickled_questions
