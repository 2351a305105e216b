import re
from contextlib import nullcontext
from pathlib import Path

import pytest
import yaml

from mlquiz.bank.catalog import open_catalog
from mlquiz.execution.pool import WorkerPool
from mlquiz.interactions.base import GradingContext
from mlquiz.verification.banks import VerificationRun, VerificationSettings

VALID_BANK = Path(__file__).with_name("valid.yaml").read_text(encoding="utf-8")


@pytest.fixture
def write_valid_bank(tmp_path):
    """Return a function that writes the valid questions `ids`, with `old` replaced by `new`."""

    def write_questions(*ids, old="", new=""):
        header, *questions = re.split(r"(?m)^(?=  - id: )", VALID_BANK)
        text = header + "".join(
            question for question in questions if not ids or question.split()[2] in ids
        )
        assert not old or text.count(old) == 1
        path = tmp_path / "bank.yaml"
        path.write_text(text.replace(old, new) if old else text, encoding="utf-8")
        return path

    return write_questions


@pytest.fixture
def verify():
    return lambda path, **settings: VerificationRun(
        [path], VerificationSettings(**settings)
    ).verify_banks()


@pytest.fixture(scope="module")
def shared_pool():
    with WorkerPool(time_limit=3) as pool:
        yield pool


@pytest.fixture
def use_shared_pool(shared_pool, monkeypatch):
    """Share one worker within a module, because importing scikit-learn takes seconds."""
    monkeypatch.setattr("mlquiz.verification.banks.WorkerPool", lambda _: nullcontext(shared_pool))


@pytest.fixture
def write_question(tmp_path):
    """Return a function that writes a bank with one question, given as a dict of its fields."""

    def write_bank_file(question, **file_fields):
        question = {"id": "q", "prompt": "Write it.", "explanation": "Because."} | question
        bank = {"course": "test", "topic": "code", **file_fields, "questions": [question]}
        path = tmp_path / "bank.yaml"
        path.write_text(yaml.safe_dump(bank), encoding="utf-8")
        return path

    return write_bank_file


@pytest.fixture
def load_variant():
    def load_first_variant(path):
        catalog = open_catalog([path])
        return catalog.load_variant(catalog.entries[0], 0)

    return load_first_variant


@pytest.fixture
def grade_code(shared_pool, load_variant):
    """Return a function that grades `source` as a response to the question in the bank `path`."""

    def grade_source(path, source):
        variant = load_variant(path)
        interaction = variant.parts[0].interaction
        response = interaction.get_code_task().build_response(None, source)
        context = GradingContext(shared_pool.create_executor(variant.runtime))
        return interaction.grade_response(response, context)

    return grade_source


@pytest.fixture
def short_time_limit(monkeypatch):
    for module in ("execution.judging.judge", "questions.verifiers.suite"):
        monkeypatch.setattr(f"mlquiz.{module}.LEARNER_TIME_LIMIT", 0.5)
