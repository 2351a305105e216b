"""A type that only declares annotated fields gets YAML lint, and placeholder and code checks."""

from pathlib import Path
from typing import Annotated

import pytest

from mlquiz.bank.loader import load_text
from mlquiz.bank.yaml_lint import get_field_names
from mlquiz.interactions.self_assessed import SelfAssessedInteraction
from mlquiz.questions.field_roles import PythonRole
from mlquiz.questions.fields import Prose, StrictModel, Template, Text
from mlquiz.questions.question import Question
from mlquiz.questions.registry import QUESTION_TYPES


class Synonym(StrictModel):
    value: Prose
    note: Template = ""


class TermQuestion(Question):
    answer: Prose | tuple[Prose, ...]
    synonyms: tuple[Synonym, ...] = ()
    is_exact: bool = False
    script: Annotated[Text, PythonRole()] = ""

    def get_answer_signature(self):
        return str(self.answer)

    def build_variant(self, index, result):
        return self.build_content({}, SelfAssessedInteraction(str(self.answer), ()))


@pytest.fixture
def load_term(monkeypatch):
    monkeypatch.setitem(QUESTION_TYPES, "term", TermQuestion)
    get_field_names.cache_clear()
    header = "course: c\ntopic: t\nquestions:\n- id: q\n  type: term\n  prompt: P\n"
    yield lambda fields: load_text(header + fields.replace("\n", "\n  "), Path("bank.yaml"))
    get_field_names.cache_clear()


def test_unchecked_type_needs_no_verifier(load_term):
    bank = load_term("\nanswer: lasso\nexplanation: E")
    question = bank.questions[0]
    assert bank.diagnostics == []
    assert (question.build_verifier(), question.needs_result()) == (None, False)


@pytest.mark.parametrize(
    ("fields", "rule"),
    [
        ("answer:\n- rule #1", "cut-at-hash"),
        ("answer: a\nsynonyms:\n- value: rule #1", "cut-at-hash"),
        ("answer: a\nsynonyms: [{value: b, note: <<x>>}]", "unknown-slot"),
        ("answer: a\nsynonyms: [{value: b, note: $\\thetta$}]", "bad-tex"),
        ("answer: |\n  a\n  is_exact: true", "swallowed-field"),
        ("answer: a\nscript: x = (", "python-syntax"),
        ("answer: a\nscript:\n  x = 1\n  -2", "joined-lines"),
    ],
)
def test_annotated_field_is_validated(load_term, fields, rule):
    bank = load_term(f"\nexplanation: E\n{fields}")
    assert [diagnostic.rule for diagnostic in bank.diagnostics] == [rule]
