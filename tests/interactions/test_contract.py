"""What every registered interaction must do in the grader, frontends, history and exporters."""

import html
import io
import json
import re
import subprocess
from collections.abc import Mapping
from datetime import UTC, datetime
from pathlib import Path
from random import Random
from types import SimpleNamespace
from typing import NamedTuple

import pytest

from mlquiz.bank.catalog import open_catalog
from mlquiz.exporters.registry import WRITERS
from mlquiz.exporters.report import REPORT_FORMATTERS
from mlquiz.history.events import AnswerEvent
from mlquiz.history.store import EventStore
from mlquiz.history.transfer import format_export, parse_export
from mlquiz.interactions.base import ResponseFormatError
from mlquiz.interactions.registry import INTERACTIONS
from mlquiz.questions.response import Response, grade_variant
from mlquiz.scheduling.learner_state import LearnerState
from mlquiz.sessions.practice import PracticeSession
from mlquiz.sessions.scoring import ExamResult, ScoredItem, ScoringScheme
from mlquiz.terminal.controllers.code_actions import CodeServices
from mlquiz.terminal.controllers.practice import PracticeController
from mlquiz.terminal.rendering.console import make_console
from mlquiz.verification.interactive import InteractiveRunner
from tests import terminal_driver as banks
from tests.exporters.qti_reader import find_correct_texts, read_documents
from tests.exporters.support import export_variants
from tests.factories import Clock
from tests.terminal.fakes import create_frontend


class Sample(NamedTuple):
    question: str  # YAML.
    report_key: str | None  # `expected` in the JSON report. None if it depends on the shuffle.
    key_pattern: str  # Matches the key in the HTML report and, by default, in each export.
    format_patterns: Mapping[str, str] = frozendict()  # By export format.


TEXT = "- {id: name, type: text, prompt: Name it., answer: [lasso, L1], explanation: Sparse.}\n"
FORMULA = """
- {id: slope, type: formula, prompt: Differentiate., variables: [x], answer: 37 x, explanation: E}
"""
MATRIX = "- {id: pair, type: matrix, prompt: Solve., answer: [37, 41], explanation: E}\n"
ORDERING = """
- {id: steps, type: ordering, prompt: Sort., explanation: E,
   steps: [{text: load}, {text: train}, {text: deploy}]}
"""
MATCHING = """
- {id: pairs, type: matching, prompt: Match., explanation: E,
   pairs: [{left: svm, right: hinge}, {left: ols, right: squared}, {left: lad, right: absolute}]}
"""
SAMPLES = {
    "true_false": Sample(
        banks.make_statements(1),
        "True",
        "<b>True</b>",
        {
            "gift": r"\{\s*TRUE",
            "moodle": r'fraction="100"[^>]*>\s*<text>true',
            "qti": "Scored: True$",
        },
    ),
    "choice": Sample(
        banks.CHOICE,
        "a, c",
        "(?i)<b>a, c</b>",
        {
            "gift": "(?s)~%50%.html.two.*~%50%.html.five",
            "moodle": r'(?s)"50"[^>]*>\s*<text>\S*two.*"50"[^>]*>\s*<text>\S*five',
            "qti": "Scored: two, five$",
        },
    ),
    "numeric": Sample(banks.NUMBER, "0.5", r"\b0\.5\b"),
    "text": Sample(TEXT, "lasso", "lasso"),
    "formula": Sample(FORMULA, "37", r"\b37\b"),
    "matrix": Sample(MATRIX, "[37, 41]", r"(?s)\b37\b.*\b41\b"),
    "ordering": Sample(ORDERING, None, "(?s)load.*train.*deploy"),
    "matching": Sample(MATCHING, None, "(?s)svm.*hinge"),
    "bug_fix": Sample(banks.BUG, "line 2", r"w = w - lr \* g"),
    "bug_list": Sample(banks.TWO_BUGS, "lines 2, 3", r"area = width \* height"),
    "code": Sample(
        banks.EXERCISE, "code that passes every test", r"return max\(values\) - min\(values\)"
    ),
    "self_assessed": Sample(banks.OPEN, "the model answer", "Training error is optimistic"),
}


@pytest.fixture(scope="module")
def bank(tmp_path_factory):
    path = tmp_path_factory.mktemp("contract") / "bank.yaml"
    questions = "".join(sample.question for sample in SAMPLES.values())
    path.write_text(f"course: test\ntopic: demo\nquestions:\n{questions}", encoding="utf-8")
    subprocess.run(banks.build_command("verify", path, "--trust"), check=True)
    catalog = open_catalog([path])
    with InteractiveRunner(catalog) as runner:
        entries = dict(zip(SAMPLES, catalog.entries, strict=True))
        yield SimpleNamespace(catalog=catalog, runner=runner, entries=entries)


def parse_steps(interaction, texts):
    value = interaction.parse_response(texts[0].strip())
    for text in texts[1:]:
        value = interaction.get_next_step(value).parse(text)
    assert interaction.get_next_step(value) is None
    return value


def build_input(interaction, texts, invalid_texts, is_full_screen):
    """Enter `texts`. The last of `invalid_texts`, if any, is first tried at its step."""
    spec, value, lines, keys = interaction.get_input_spec(), None, [], []
    if spec.opens_editor:  # The last command gives up, unless the code has passed.
        launch_count = len(texts + invalid_texts)
        return [*["e"] * launch_count, "g"] if is_full_screen else "\n" * launch_count + "solution"
    parse = interaction.parse_response
    for index, text in enumerate(texts):
        if index and interaction.get_code_task():  # Decline the editor.
            lines.append("")
            keys.append("enter")
        for entry in [*invalid_texts[-1:] * (index == len(invalid_texts) - 1), text]:
            lines.append(entry)
            keys += [entry] if entry in spec.instant_keys else ["c-u", *entry, "enter"]
        value = parse(text)
        if step := interaction.get_next_step(value):
            spec, parse = step.input_spec, step.parse
    return keys if is_full_screen else "".join(f"{line}\n" for line in lines)


def grade_imported_answer(export, context):
    """Return the only answer of `export`, and its grade from the stored variant and response."""
    with EventStore() as store:
        store.add_events(*parse_export(export, Path("history.jsonl")))
        [answer] = store.get_events(AnswerEvent)
        variant = store.find_variant(answer.variant_id)
    value = variant.parts[0].interaction.deserialize_response(answer.parts[0].response)
    return answer, grade_variant(variant, Response((value,)), context)


def normalize_markup(text):
    """Remove syntax highlighting, and the escapes of GIFT, XML and HTML."""
    text = re.sub(r"</?span[^>]*>", "", html.unescape(text.replace("\\", "")))
    return html.unescape(text).replace("\xa0", " ")


def assert_reports_contain_key(graded, sample):
    item = ScoredItem(1, graded, graded.score, graded.variant.max_score, False)
    result = ExamResult(ScoringScheme.PLAIN, datetime.now(UTC), 1.0, None, False, (item,))
    [question] = json.loads(REPORT_FORMATTERS[".json"](result))["questions"]
    key_pattern = sample.key_pattern
    if sample.report_key is None:
        value = graded.parts[0].part.interaction.parse_response(question["expected"])
        assert grade_variant(graded.variant, Response((value,))).is_correct
        key_pattern = re.escape(question["expected"])
    else:
        assert question["expected"].startswith(sample.report_key)  # A shuffled fix may follow.
    assert (question["correct"], question["marks"]) == (graded.is_correct, float(graded.score))
    page = normalize_markup(REPORT_FORMATTERS[".html"](result))
    assert re.search(key_pattern, page)


@pytest.mark.parametrize("category", ["correct", "incorrect", "invalid"])
@pytest.mark.parametrize("kind", INTERACTIONS)
def test_interaction_contract(kind, category, bank, monkeypatch, tmp_path):
    sample, entry = SAMPLES[kind], bank.entries[kind]
    original, context = bank.catalog.load_variant(entry, 0), bank.runner.create_context(entry)
    assert type(original.parts[0].interaction) is INTERACTIONS[kind]()
    assert original.parts[0].interaction.kind == kind

    def start_session(store):
        """Every session shuffles the options in the same way."""
        learner = LearnerState(store, Clock())
        return PracticeSession([entry], lambda *_: original, learner, Random(0), 1)

    with EventStore() as store:
        variant = start_session(store).get_next_attempt().variant
    interaction = variant.parts[0].interaction
    responses = interaction.build_test_responses()
    assert getattr(responses, category)

    for texts in getattr(responses, category):
        invalid_texts = ()
        if category == "invalid":  # It is rejected with no penalty, so a correct one can follow.
            with pytest.raises(ResponseFormatError):
                parse_steps(interaction, texts)
            invalid_texts, texts = texts, responses.correct[0]
        graded = grade_variant(variant, Response((parse_steps(interaction, texts),)), context)
        assert graded.is_correct is (category != "incorrect"), texts
        assert_reports_contain_key(graded, sample)

        for is_full_screen in (False, True):
            editor = banks.ScriptedEditor(tmp_path, *invalid_texts, *texts)
            monkeypatch.setenv("VISUAL", editor.env["VISUAL"])
            console = make_console(file=io.StringIO(), width=80)
            user_input = build_input(interaction, texts, invalid_texts, is_full_screen)
            frontend = create_frontend(console, monkeypatch, user_input)
            services = CodeServices(None, lambda: bank.runner, Random(0), True)
            with EventStore() as store:
                PracticeController(start_session(store), frontend, services).run_session()
                export, _ = format_export(store)
            verdict = interaction.build_verdict(graded.parts[0].value, graded.parts[0].grade, "")
            assert verdict.spans[0][0] in console.file.getvalue(), user_input
            answer, regraded = grade_imported_answer(export, context)
            assert answer.score == float(regraded.score) == float(graded.score), user_input
            assert answer.is_correct is regraded.is_correct is graded.is_correct
            assert regraded.response == graded.response

    for format_name in WRITERS if category == "correct" else ():
        export = export_variants(format_name, original)
        assert not export.skipped_uids, export.warnings
        pattern = sample.format_patterns.get(format_name, sample.key_pattern)
        text = normalize_markup(export.text)
        if "<render_choice" in text:  # QTI's scoring rules refer to options by identifier.
            text += f"Scored: {', '.join(find_correct_texts(read_documents(export.content)[0]))}"
        assert re.search(pattern, text), format_name
