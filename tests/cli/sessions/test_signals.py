import shlex
import signal
import sys

import pytest

from tests.terminal_driver import BUG, make_statements, read_saved_answers

# Python imports this at startup. It raises a signal at one call, after the first input is read.
SIGNAL_INJECTOR = """
import signal, sys

def trace_call(frame, event, value, asked=[]):
    name = frame.f_code.co_qualname
    if name == "LineFrontend.read_input" and event == "return":
        asked.append(True)
    if asked and (event, name) == {trace_event!r}:
        sys.setprofile(None)
        signal.raise_signal({signal_number})

sys.setprofile(trace_call)
"""
WHILE_PRINTING, AFTER_SAVING = ("call", "Console.__exit__"), ("return", "EventStore.add_events")


@pytest.fixture
def make_signal_env(tmp_path):
    def write_sitecustomize(trace_event, signal_number):
        (tmp_path / "sitecustomize.py").write_text(
            SIGNAL_INJECTOR.format(trace_event=trace_event, signal_number=int(signal_number))
        )
        return {"PYTHONPATH": str(tmp_path)}

    return write_sitecustomize


@pytest.mark.parametrize("signal_number", [signal.SIGINT, signal.SIGTERM])
@pytest.mark.parametrize("trace_event", [WHILE_PRINTING, AFTER_SAVING])
def test_practice_summary_matches_history_after_signal(
    start_piped, write_bank, make_signal_env, trace_event, signal_number
):
    child = start_piped(
        "practice",
        "--bank",
        write_bank(make_statements(5)),
        env=make_signal_env(trace_event, signal_number),
    )
    child.send("t\nt\n")
    assert "1 of 1 correct" in child.read()
    assert (child.wait(), read_saved_answers()) == (128 + signal_number, [True])


def test_exam_is_not_submitted_when_pipeline_is_interrupted(
    start_piped, write_bank, make_signal_env
):
    env = make_signal_env(WHILE_PRINTING, signal.SIGINT)
    child = start_piped("exam", "--bank", write_bank(make_statements(3)), env=env)
    child.sendline("t")
    child.sendeof()
    assert "1 of 3 answered" in child.read()
    assert child.wait() == 130


def test_sigint_ends_practice_while_editor_is_running(start_piped, write_verified_bank):
    script = "import os; print('Editing', flush=True); os.read(0, 1)"
    env = {"VISUAL": shlex.join([sys.executable, "-c", script])}
    child = start_piped("practice", "--bank", write_verified_bank(BUG), "--trust", env=env)
    child.send("1\nedit\n")
    child.expect_exact("Editing")
    child.kill(signal.SIGINT)
    child.expect_exact("0 of 1 correct")
    assert child.wait() == 130
