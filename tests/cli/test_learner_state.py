import json
import os
import shutil
import subprocess
import sys
from datetime import date, timedelta
from pathlib import Path
from unittest.mock import Mock

import pytest

from mlquiz.cli.clock import get_current_time
from mlquiz.cli.learner_state import open_learner_state
from mlquiz.errors import MlquizError
from mlquiz.files import get_history_path
from mlquiz.history.events import AnswerEvent
from mlquiz.history.store import EventStore
from mlquiz.scheduling import learner_state
from tests.factories import make_metadata, record_answer

BANK = make_metadata(3)
QUESTIONS = "".join(
    f"- {{id: q{n}, type: true_false, prompt: Claim {n}., answer: true}}\n" for n in range(60)
)


def save_answer(question, is_correct=True):
    with open_learner_state() as learner:
        record_answer(learner, question, is_correct)


def load_cached_states():
    with open_learner_state() as learner:
        return dict(learner.get_review_states())


def replay_states():
    with EventStore(get_history_path()) as store:
        return learner_state.LearnerState(store, get_current_time).get_review_states()


def test_open_learner_state_replays_only_events_after_cached_snapshot(monkeypatch):
    save_answer(BANK[0])
    with EventStore(get_history_path()) as store:
        record_answer(learner_state.LearnerState(store, get_current_time), BANK[1])
    apply_answer = Mock(wraps=learner_state.apply_answer)
    monkeypatch.setattr(learner_state, "apply_answer", apply_answer)
    assert list(load_cached_states()) == ["c/q0", "c/q1"]
    assert [call.args[1].uid for call in apply_answer.call_args_list] == ["c/q1"]


@pytest.mark.parametrize("condition", ["stale", "ahead", "corrupt", "deleted", "unwritable"])
def test_open_learner_state_matches_full_replay_for_any_cache_condition(home, condition):
    save_answer(BANK[0])
    [cache_file] = (home / "cache" / "progress").iterdir()
    old_cache, old_history = cache_file.read_bytes(), get_history_path().read_bytes()
    save_answer(BANK[0], is_correct=False)
    save_answer(BANK[1])
    if condition == "stale":
        cache_file.write_bytes(old_cache)
    elif condition == "ahead":
        get_history_path().write_bytes(old_history)
    elif condition == "corrupt":
        cache_file.write_bytes(cache_file.read_bytes()[:-9] + b"\0" * 9)
    else:
        shutil.rmtree(home / "cache")
        if condition == "unwritable":
            (home / "cache").write_text("A file at the path of the cache directory.")
    assert load_cached_states() == load_cached_states() == replay_states()
    assert len(load_cached_states()) == (1 if condition == "ahead" else 2)


def test_open_learner_state_detects_corruption_despite_valid_cache():
    save_answer(BANK[0])
    path = get_history_path()
    file_status = path.stat()
    with path.open("r+b") as file:
        file.seek(4 * 4096)  # The `cards` table, which a replay does not read.
        file.write(b"\xff" * 4096)
    os.utime(path, ns=(file_status.st_atime_ns, file_status.st_mtime_ns))
    before = path.read_bytes()
    with pytest.raises(MlquizError, match="damaged"):
        load_cached_states()
    assert path.read_bytes() == before


def test_practice_session_selects_first_question_without_importing_fsrs():
    save_answer(BANK[0])
    script = (
        "import random, sys\n"
        "from mlquiz.cli.learner_state import open_learner_state\n"
        "from tests.factories import PracticeSession, load_variant, make_metadata\n"
        "with open_learner_state() as learner:\n"
        "    session = PracticeSession(make_metadata(3), load_variant, learner, random.Random())\n"
        "    assert session.get_next_attempt()\n"
        "assert 'fsrs' not in sys.modules\n"
    )
    subprocess.run([sys.executable, "-c", script], check=True, cwd=Path(__file__).parents[2])


def test_exam_date_option_is_stored_validated_and_cleared(mlquiz, write_bank):
    bank = ("--bank", write_bank(QUESTIONS))
    exam_date = str(date.today() + timedelta(days=10))
    assert "The exam is in" in mlquiz("practice", *bank, "--exam-date", exam_date).stdout
    for invalid_date in ("next week", "2001-01-01", "01/02/2031"):
        assert mlquiz("practice", *bank, "--exam-date", invalid_date).returncode == 2
    assert json.loads(mlquiz("stats", *bank, "--json").stdout)["exam_date"] == exam_date
    assert "The exam is in" not in mlquiz("practice", *bank, "--exam-date", "none").stdout


def test_practice_stops_at_unsaved_answer_when_disk_is_full(write_bank):
    resource = pytest.importorskip("resource")
    save_answer(BANK[0])
    size = get_history_path().stat().st_size + 8192
    process = subprocess.run(
        [sys.executable, "-m", "mlquiz", "practice", "--bank", write_bank(QUESTIONS), "-n", "60"],
        input="t\n" * 60,
        capture_output=True,
        encoding="utf-8",
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size)),
    )
    assert process.returncode == 1 and "could not save that answer" in process.stderr
    with EventStore(get_history_path()) as store:
        saved_count = len(store.get_events(AnswerEvent)) - 1
    assert 0 < saved_count == process.stdout.count("Claim ") - 1
