import io
import shlex
import sys
from contextlib import nullcontext
from random import Random
from types import SimpleNamespace

import pytest

from mlquiz.errors import MlquizError
from mlquiz.questions.experiment import Experiment, Measurement
from mlquiz.terminal.controllers.code_actions import CodeActionController, CodeServices
from mlquiz.terminal.inputs.editor import edit_source
from mlquiz.terminal.page import UserInput
from mlquiz.terminal.rendering.console import make_console
from mlquiz.terminal.rendering.renderables import print_renderables

ATTEMPT = SimpleNamespace(
    question=SimpleNamespace(file=0), variant=SimpleNamespace(topic="t", index=0)
)


@pytest.mark.parametrize(
    ("needs_consent", "is_trusted", "input_text", "prompt_count", "run_count"),
    [
        (True, False, "y", 1, 2),
        (True, False, "n", 2, 0),
        (True, False, "", 2, 0),
        (True, True, "n", 0, 2),
        (False, False, "n", 0, 2),
    ],
)
def test_rerun_executes_unsandboxed_code_only_with_consent(
    needs_consent, is_trusted, input_text, prompt_count, run_count
):
    pages, seeds = [], []
    frontend = SimpleNamespace(
        read_input=lambda page: pages.append(page) or UserInput(None, input_text),
        show_busy=lambda _: nullcontext(),
    )
    runner = SimpleNamespace(
        needs_consent=lambda question: needs_consent,
        rerun_experiment=lambda question, index, seed: (
            seeds.append(seed) or Experiment("", "ok", (), 1)
        ),
    )
    controller = CodeActionController(
        frontend, CodeServices(lambda *_: None, lambda: runner, Random(0), is_trusted)
    )
    console = make_console(file=io.StringIO())
    for _ in range(2):
        print_renderables(console, controller.rerun_experiment(ATTEMPT))
    assert (len(pages), len(set(seeds))) == (prompt_count, run_count)
    assert ("Nothing was run." in console.file.getvalue()) == (not run_count)


@pytest.mark.parametrize(
    ("setting", "expected_error"),
    [("no-such-editor --wait", "'no-such-editor' was not found"), ("vi 'x", "unclosed quote")],
)
def test_edit_source_reports_invalid_editor_setting(monkeypatch, tmp_path, setting, expected_error):
    monkeypatch.setenv("VISUAL", "")
    monkeypatch.setenv("EDITOR", setting)
    with pytest.raises(MlquizError, match=expected_error):
        edit_source(tmp_path / "draft.py", "x = 1")


def test_rerun_reports_verdict_that_differs_from_recorded_one():
    def make_experiment(holds):
        return Experiment("", "ok", (Measurement("This statement", holds, ()),), 10)

    runner = SimpleNamespace(rerun_experiment=lambda *_: make_experiment(False))
    services = CodeServices(lambda *_: make_experiment(True), lambda: runner, Random(0), True)
    console = make_console(file=io.StringIO())
    print_renderables(
        console,
        CodeActionController(SimpleNamespace(show_busy=nullcontext), services).rerun_experiment(
            ATTEMPT
        ),
    )
    assert "The verdict differs" in console.file.getvalue()


def test_edit_source_appends_notes_and_removes_them_from_result(monkeypatch, tmp_path, capfd):
    script = "import sys; f = open(sys.argv[1], 'r+'); print(f.read()); f.write('y = 2')"
    monkeypatch.setenv("VISUAL", shlex.join([sys.executable, "-c", script]))
    source = edit_source(tmp_path / "draft.py", "#| mine\nx = 1", ["Make it\nwork."])
    assert source == "#| mine\nx = 1\n\ny = 2"
    assert capfd.readouterr().out.startswith("#| mine\nx = 1\n\n#| Make it work.\n")
