import os
import subprocess
import sys
import textwrap

import pytest
from hypothesis import HealthCheck, settings

from mlquiz.history.store import EventStore
from mlquiz.scheduling.learner_state import LearnerState
from tests.factories import Clock

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=100,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True, scope="session")
def _isolated_environment(tmp_path_factory):
    """Also covers fixtures with a wider scope than `home`."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("MLQUIZ_HOME", str(tmp_path_factory.mktemp("shared-home")))
        for name in ("MLQUIZ_BANKS", "NO_COLOR", "FORCE_COLOR", "GITHUB_ACTIONS", "COLUMNS"):
            patch.delenv(name, raising=False)
        yield


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("MLQUIZ_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture
def mlquiz(tmp_path):
    """Returns a function that runs the real command in `tmp_path`, and fails on a traceback."""

    def run_command(*arguments, input="", env=None):
        result = subprocess.run(
            [sys.executable, "-m", "mlquiz", *map(str, arguments)],
            input=input,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            cwd=tmp_path,
            env=os.environ | (env or {}),
            timeout=300,
        )
        assert "Traceback (most recent call last)" not in result.stderr, result.stderr
        return result

    return run_command


@pytest.fixture
def write_bank(tmp_path):
    """Returns a function that writes a bank. The YAML list `questions` starts on line 4."""

    def write_bank_file(questions, name="bank.yaml", topic="demo"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        body = textwrap.dedent(questions).lstrip("\n")
        path.write_text(f"course: test\ntopic: {topic}\nquestions:\n{body}", encoding="utf-8")
        return path

    return write_bank_file


@pytest.fixture
def set_clock(tmp_path_factory, monkeypatch):
    """Returns a function that fixes the time in every mlquiz process that the test starts."""
    directory = tmp_path_factory.mktemp("clock")
    monkeypatch.setenv("PYTHONPATH", str(directory))
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")

    def write_sitecustomize(timestamp):
        (directory / "sitecustomize.py").write_text(
            "import datetime, mlquiz.cli.clock\n"
            f"mlquiz.cli.clock.get_current_time = (\n"
            f"    lambda: datetime.datetime.fromisoformat({timestamp!r}))\n"
        )

    return write_sitecustomize


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def learner(clock):
    with EventStore() as store:
        yield LearnerState(store, clock)
