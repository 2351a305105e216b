"""Operating system errors, simulated in a real worker process by a sitecustomize module."""

import pytest

from mlquiz.execution.pool import WorkerPool
from mlquiz.execution.requests import CodeStep, ExecutionRequest, Runtime

SEED_CLAIM = CodeStep(("claim",), "seed >= 0", "claim")
# Wraps `target` so that its call number `call_number` in the worker raises `error`.
FAILURE_INJECTION = """
import itertools, os, select, socket, multiprocessing.process
original, call_numbers, worker_pid = {target}, itertools.count(1), os.getpid()
def fail_once(*arguments):
    if os.getpid() == worker_pid and next(call_numbers) == {call_number}:
        raise {error}("simulated")
    return original(*arguments)
{target} = fail_once
"""
# Delivers one line per recv(), so that a call number identifies a message.
LINE_BUFFERED_SOCKET = """
import socket
receive_bytes = socket.socket.recv
def receive_line(connection, size):
    return receive_bytes(connection, receive_bytes(connection, size, socket.MSG_PEEK).find(10) + 1)
socket.socket.recv = receive_line
"""


@pytest.fixture
def run_twice(tmp_path, monkeypatch):
    """Return a function that runs a two-seed request twice in one customised worker."""

    def run_requests(sitecustomize_source, claim=SEED_CLAIM):
        directory = tmp_path / "site-packages"  # Workers inherit sys.path entries with this name.
        directory.mkdir()
        (directory / "sitecustomize.py").write_text(sitecustomize_source)
        monkeypatch.syspath_prepend(directory)
        with WorkerPool() as pool:
            execute = pool.create_executor(Runtime())
            return [execute(ExecutionRequest((claim,), seeds=(0, 1))) for _ in range(2)]

    return run_requests


@pytest.mark.parametrize(
    ("target", "call_number", "error", "result_count", "expected_message"),
    [
        ("socket.socketpair", 1, "OSError", 1, "failed to start"),
        ("multiprocessing.process.BaseProcess.start", 1, "BrokenPipeError", 1, "failed to start"),
        ("socket.socket.recv", 1, "ConnectionResetError", 1, "failed to start"),
        ("socket.socket.recv", 2, "ConnectionResetError", 1, "connection failed"),
        ("socket.socket.recv", 3, "ConnectionAbortedError", 2, "connection failed"),
        ("socket.socket.recv", 2, "TimeoutError", 1, "connection failed"),
        ("select.select", 2, "OSError", 1, "connection failed"),
    ],
)
def test_os_error_fails_only_the_current_request(
    run_twice, target, call_number, error, result_count, expected_message
):
    injection = FAILURE_INJECTION.format(target=target, call_number=call_number, error=error)
    first_results, second_results = run_twice(LINE_BUFFERED_SOCKET + injection)
    assert len(first_results) == result_count
    failure = first_results[-1].failure
    assert failure.rule == "exit"
    assert expected_message in failure.message
    assert "simulated" in failure.message
    assert [result.holds for result in second_results] == [True, True]


@pytest.mark.parametrize(
    ("statement", "expected_message"),
    [("os._exit(3)", "connection was closed"), ("time.sleep(60)", "no response")],
)
def test_child_that_never_becomes_ready_fails_with_exit_rule(
    run_twice, statement, expected_message
):
    source = f"""
import multiprocessing.process, os, time
process_class = multiprocessing.process.BaseProcess
start_process = process_class.start
def start_broken_process(process):
    process_class.start = start_process
    process.run = lambda: {statement}
    start_process(process)
process_class.start = start_broken_process
"""
    if "sleep" in statement:  # Makes the first wait expire at once.
        source += """
import select
select_readable = select.select
def select_nothing(*arguments):
    select.select = select_readable
    return [], [], []
select.select = select_nothing
"""
    (result,), second_results = run_twice(source)
    assert result.failure.rule == "exit"
    assert expected_message in result.failure.message
    assert [result.holds for result in second_results] == [True, True]


def test_child_stays_alive_until_its_results_are_read(run_twice):
    source = """
import multiprocessing, socket
original_recv = socket.socket.recv
def reset_if_child_exited(connection, size):
    children = multiprocessing.active_children()
    for child in children:
        child.join(0.3)
    if not any(child.is_alive() for child in children):
        raise ConnectionResetError
    return original_recv(connection, size)
socket.socket.recv = reset_if_child_exited
"""
    for results in run_twice(source):
        assert [result.holds for result in results] == [True, True]


def test_child_exit_reports_its_status(run_twice):
    claim = CodeStep(("claim",), "__import__('os')._exit(3)", "claim")
    for (result,) in run_twice("", claim):
        assert result.failure.message == "the process exited with status 3 and no result"
