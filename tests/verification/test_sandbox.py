"""Sandbox restrictions, tested on files, sockets and variables that each test creates."""

import os
import socket
import subprocess
import sys
import time
from pathlib import Path

import pexpect
import pytest

from mlquiz.bank.discovery import BUNDLED_DIRECTORY
from mlquiz.execution import sandbox
from mlquiz.verification.consent import needs_consent

requires_sandbox = pytest.mark.skipif(
    not sandbox.is_available(), reason="needs Landlock and seccomp"
)


@pytest.fixture
def write_check(write_bank):
    def write_bank_with_check(code):
        questions = f"""
            - id: double
              type: numeric
              prompt: What is twice <<n>>?
              given: {{n: 2}}
              answer: 4
              explanation: Add it to itself.
              check: |
                import os, socket, subprocess
                {code}
                result = n + n
            """
        return write_bank(questions, "course/bank.yaml")

    return write_bank_with_check


@pytest.fixture
def no_landlock_environment(tmp_path):
    """Return environment variables that make importing py_landlock fail."""
    (tmp_path / "stubs").mkdir()
    (tmp_path / "stubs" / "py_landlock.py").write_text("raise ImportError")
    return {"PYTHONPATH": str(tmp_path / "stubs")}


@requires_sandbox
@pytest.mark.usefixtures("use_shared_pool")
@pytest.mark.parametrize(
    "code",
    [
        "open(PRIVATE_FILE).read()",
        "open(PRIVATE_FILE, 'a').write('x')",
        "open(PRIVATE_FILE + '.new', 'w')",
        "os.open(PRIVATE_FILE, os.O_RDONLY | os.O_TRUNC)",
        "os.truncate(PRIVATE_FILE, 0)",
        "os.remove(PRIVATE_FILE)",
        "os.rename(PRIVATE_FILE, PRIVATE_FILE + '.moved')",
        "os.chmod(PRIVATE_FILE, 0)",
        "os.utime(PRIVATE_FILE, (0, 0))",
        "os.symlink(PRIVATE_FILE, PRIVATE_FILE + '.link')",
        "os.listdir(os.path.dirname(PRIVATE_FILE))",
        "open(os.path.join(os.path.dirname(PRIVATE_FILE), 'bank.yaml')).read()",
        "open(f'/proc/{os.getppid()}/environ').read()",
        "subprocess.run(['touch', PRIVATE_FILE + '.new'])",
        "os.fork() or os._exit(0)",
        "os.kill(os.getppid(), 0)",
    ],
)
def test_sandbox_denies_file_and_process_access(write_check, verify, tmp_path, code):
    private_file = tmp_path / "course" / "notes.txt"
    bank = write_check(code.replace("PRIVATE_FILE", repr(str(private_file))))
    private_file.write_text("private")
    initial_state = private_file.stat(), sorted(bank.parent.iterdir())
    (diagnostic,) = verify(bank).diagnostics
    assert "PermissionError" in diagnostic.message
    assert (private_file.stat(), sorted(bank.parent.iterdir())) == initial_state


@requires_sandbox
@pytest.mark.usefixtures("use_shared_pool")
@pytest.mark.parametrize("arguments", ["", ", dir_fd=os.open('/', os.O_PATH)"])
def test_sandbox_denies_reading_symlink_target(write_check, verify, tmp_path, arguments):
    link = tmp_path / "link"
    link.symlink_to("private-target")
    (diagnostic,) = verify(write_check(f"os.readlink({str(link)!r}{arguments})")).diagnostics
    assert "PermissionError" in diagnostic.message


@requires_sandbox
@pytest.mark.usefixtures("use_shared_pool")
@pytest.mark.parametrize("family", ["AF_INET", "AF_UNIX"])
@pytest.mark.parametrize("kind", ["SOCK_STREAM", "SOCK_DGRAM"])
def test_sandbox_denies_socket_connections(write_check, verify, tmp_path_factory, family, kind):
    path = str(tmp_path_factory.mktemp("s") / "s")
    with socket.socket(getattr(socket, family), getattr(socket, kind)) as listener:
        listener.bind(path if family == "AF_UNIX" else ("127.0.0.1", 0))
        listener.setblocking(False)
        if kind == "SOCK_STREAM":
            listener.listen()
        socket_code = f"s = socket.socket(socket.{family}, socket.{kind})"
        bank = write_check(f"{socket_code}; s.connect({listener.getsockname()!r}); s.send(b'x')")
        (diagnostic,) = verify(bank).diagnostics
        assert "PermissionError" in diagnostic.message
        with pytest.raises(BlockingIOError):
            listener.accept() if kind == "SOCK_STREAM" else listener.recv(1)


def test_worker_environment_excludes_user_variables(write_check, verify, monkeypatch):
    monkeypatch.setenv("DEPLOY_TOKEN", "private")
    assert (
        verify(write_check("assert not {'DEPLOY_TOKEN', 'HOME'} & set(os.environ)")).diagnostics
        == []
    )


@pytest.mark.skipif(sys.platform != "linux", reason="memory is capped on Linux")
@pytest.mark.usefixtures("use_shared_pool")
def test_allocation_above_memory_limit_raises_memory_error(write_check, verify):
    assert verify(write_check("np.zeros(2**26)")).diagnostics == []
    (diagnostic,) = verify(write_check("np.zeros(2**28)")).diagnostics
    assert "MemoryError" in diagnostic.message


@pytest.mark.usefixtures("use_shared_pool")
def test_sandbox_allows_scikit_learn_training(write_check, verify):
    code = (
        "from sklearn import cluster, datasets, ensemble"
        "; X, y = datasets.load_iris(return_X_y=True)"
        "; cluster.KMeans(3).fit(X); ensemble.RandomForestClassifier(5, n_jobs=2).fit(X, y)"
        "; ensemble.HistGradientBoostingClassifier(max_iter=2).fit(X, y)"
    )
    assert verify(write_check(code)).diagnostics == []


def list_child_pids(pid):
    tasks = Path(f"/proc/{pid}/task").glob("*/children")
    return [int(child) for task in tasks for child in task.read_text().split()]


def is_running(pid):
    try:
        return "zombie" not in Path(f"/proc/{pid}/status").read_text()
    except OSError:
        return False


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return result


@requires_sandbox
@pytest.mark.parametrize("killed_process", ["mlquiz", "worker"])
def test_child_exits_when_ancestor_process_is_killed(write_check, killed_process):
    command = [sys.executable, "-m", "mlquiz", "verify", "--time-limit", "600"]
    with subprocess.Popen(
        [*command, write_check("while True: pass")], stderr=subprocess.PIPE
    ) as process:

        def find_sandboxed_child():
            for worker in list_child_pids(process.pid):
                for child in list_child_pids(worker):
                    if "Seccomp:\t2" in Path(f"/proc/{child}/status").read_text():
                        return worker, child
            return None

        worker, child = wait_until(find_sandboxed_child)
        os.kill(worker if killed_process == "worker" else process.pid, 9)
        wait_until(lambda: not is_running(child) and not is_running(worker))
        assert b"Traceback" not in process.stderr.read()


def test_verify_without_sandbox_requires_trust_flag(
    write_check, mlquiz, no_landlock_environment, tmp_path
):
    marker_file = tmp_path / "marker"
    bank = write_check(f"open({str(marker_file)!r}, 'w').close()")
    untrusted_result = mlquiz("verify", bank, env=no_landlock_environment, input="y\n")
    assert (untrusted_result.returncode, marker_file.exists()) == (1, False)
    assert "--trust" in untrusted_result.stderr
    trusted_result = mlquiz("verify", "--trust", bank, env=no_landlock_environment)
    assert (trusted_result.returncode, marker_file.exists()) == (0, True)


@pytest.mark.parametrize(("user_input", "should_run"), [("y", True), ("", False)])
def test_verify_without_sandbox_prompts_for_consent_on_terminal(
    write_check, no_landlock_environment, tmp_path, user_input, should_run
):
    marker_file = tmp_path / "marker"
    arguments = [
        "-m",
        "mlquiz",
        "verify",
        str(write_check(f"open({str(marker_file)!r}, 'w').close()")),
    ]
    with pexpect.spawn(
        sys.executable, arguments, env=os.environ | no_landlock_environment, timeout=60
    ) as process:
        process.expect("Run it")
        process.sendline(user_input)
        process.expect(pexpect.EOF)
    assert marker_file.exists() == should_run


@requires_sandbox
def test_trust_flag_does_not_disable_sandbox(write_check, mlquiz, tmp_path):
    bank = write_check(f"open({str(tmp_path / 'marker')!r}, 'w').close()")
    assert "PermissionError" in mlquiz("verify", "--trust", bank).stdout


def test_needs_consent_is_false_only_for_bundled_banks(monkeypatch, tmp_path):
    monkeypatch.setattr(sandbox, "is_available", lambda: False)
    assert not needs_consent(BUNDLED_DIRECTORY / "kernels.yaml")
    assert needs_consent(BUNDLED_DIRECTORY / ".." / "other.yaml")


def test_verify_with_spawn_start_method_returns_expected_values(
    write_valid_bank, verify, monkeypatch
):
    monkeypatch.setattr(sandbox, "is_available", lambda: False)
    monkeypatch.setattr("mlquiz.execution.pool.START_METHOD", "spawn")
    path = write_valid_bank(
        "exact", "hangs", old="from sklearn.metrics import accuracy_score", new="pass"
    )
    report = verify(path)
    assert [(item.id, item.rule) for item in report.diagnostics] == [("hangs", "weak-check")]
    assert report.questions[0].result.values == [{"rank": 1}, {"rank": 2}]
