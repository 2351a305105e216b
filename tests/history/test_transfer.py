import json
from pathlib import Path

import pytest

from mlquiz.errors import MlquizError
from mlquiz.history.store import EventStore
from mlquiz.history.transfer import format_export, parse_export
from mlquiz.scheduling.learner_state import LearnerState
from tests.factories import Clock, make_metadata, record_answer

SAMPLE = Path(__file__).with_name("version-1.jsonl")
TEXT = SAMPLE.read_text(encoding="utf-8")


def read_export(path):
    return parse_export(path.read_bytes(), path)


def edit_line(kind, **changes):
    line = next(data for data in map(json.loads, TEXT.splitlines()) if data["kind"] == kind)
    return json.dumps(line | changes)


def test_import_in_both_directions_gives_identical_learner_states():
    clock, bank = Clock(), make_metadata(3)
    with EventStore() as first, EventStore() as second:
        laptop, desktop = LearnerState(first, clock), LearnerState(second, clock)
        for day in range(8):
            record_answer((laptop, desktop)[day % 2], bank[day % 3], is_correct=day != 4)
            clock.advance_time(days=1)
        laptop.undo_answer(record_answer(laptop, bank[0], is_correct=False))
        laptop.set_flag("c/q1", True, "Odd")
        desktop.set_flag("c/q2", True)
        desktop.set_exam_date(desktop.today)
        for source, target, added_count in (
            (first, second, 7),
            (second, first, 6),
            (first, second, 0),
            (second, first, 0),
        ):
            assert target.add_events(*parse_export(format_export(source)[0], Path())) == added_count
        assert laptop.get_review_states() == desktop.get_review_states()
        assert laptop.get_flags() == desktop.get_flags() and len(laptop.get_flags()) == 2
        assert laptop.exam_date == desktop.today and first.get_cards() == second.get_cards()


@pytest.mark.parametrize(
    "text", ["\ufeff" + TEXT, TEXT.replace("\n", "\r\n"), TEXT.replace("\n", " \n\n"), TEXT.strip()]
)
def test_parse_export_ignores_bom_crlf_and_blank_lines(tmp_path, text):
    (tmp_path / "h").write_bytes(text.encode())
    assert read_export(tmp_path / "h") == read_export(SAMPLE)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('{"kind":"answer","id":"ab', "cut short"),
        pytest.param("[" * 100_000, "not JSON", id="deep"),
        ("[1]", "not a history entry"),
        ('{"kind":"horoscope"}', "horoscope"),
        ('{"kind":"answer"}', "`id`: field required"),
        ('{"kind":"mlquiz-history","version":3}', "newer mlquiz"),
        ('{"kind":"mlquiz-history"}', "`version`"),
        (edit_line("answer", correct="false"), "`correct`"),
        (edit_line("answer", day="2030-02-30"), "`day`"),
        (edit_line("answer", day="9999-12-31"), "`day`"),
        (edit_line("answer", at=float("nan")), "`at`"),
        (edit_line("answer", confidence=4), "`confidence`"),
        (edit_line("answer", uid=""), "`uid`"),
        (edit_line("answer", id="\ud800"), "invalid json"),
        (edit_line("answer", score=2), "`score`"),
        (edit_line("answer", hints=-1), "`hints`"),
        (edit_line("answer", seconds=-1), "`seconds`"),
        (edit_line("answer", parts=[{}]), "`parts`"),
        (edit_line("answer", after=1), "`after`"),
        (edit_line("exam", out_of=0), "`out_of`"),
        (edit_line("exam", correct=99), "`correct`"),
        (edit_line("exam", seconds=float("inf")), "`seconds`"),
        (edit_line("exam_date", date="June"), "`date`"),
        (edit_line("card", card={}), "altered"),
    ],
)
def test_parse_export_rejects_invalid_line_with_line_number(tmp_path, line, message):
    (tmp_path / "h").write_text(f"{TEXT}\n{line}\n", encoding="utf-8")
    with pytest.raises(MlquizError, match=f"h:{TEXT.count(chr(10)) + 2}: .*{message}"):
        read_export(tmp_path / "h")


@pytest.mark.parametrize(
    ("content", "message"),
    [(b"", "empty"), (b"SQLite format 3\0\xff", "database"), (TEXT.encode("utf-16"), "UTF-8")],
    ids=["empty", "database", "utf-16"],
)
def test_parse_export_names_file_of_another_kind(tmp_path, content, message):
    (tmp_path / "h").write_bytes(content)
    with pytest.raises(MlquizError, match=message):
        read_export(tmp_path / "h")


def test_history_export_refuses_to_overwrite_file_that_is_not_an_export(mlquiz, tmp_path):
    with EventStore(tmp_path / "h"):
        process = mlquiz("history", "export", "h")
    assert process.returncode != 0 and "--force" in process.stderr
    assert (tmp_path / "h").read_bytes().startswith(b"SQLite")
