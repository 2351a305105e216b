import sqlite3
from contextlib import closing
from io import BytesIO
from zipfile import ZipFile

import pytest

from mlquiz.errors import MlquizError
from mlquiz.files import get_data_directory
from tests.exporters.support import (
    export_variants,
    make_choice,
    make_numeric,
    make_true_false,
)


def query_package(package, sql):
    with ZipFile(BytesIO(package)) as archive, closing(sqlite3.connect(":memory:")) as database:
        database.deserialize(archive.read("collection.anki2"))
        return database.execute(sql).fetchall()


def read_notes(package):
    rows = query_package(package, "SELECT guid, flds FROM notes")
    return {guid: fields.split("\x1f") for guid, fields in rows}


def export_modification_times(timestamp, **keys_by_id):
    variants = [make_true_false(key, id=name) for name, key in keys_by_id.items()]
    package = export_variants("anki", *variants, timestamp=timestamp).content
    return dict(query_package(package, "SELECT sfld, mod FROM notes"))


def test_export_keeps_guid_of_edited_moved_or_twinned_question():
    (guid,) = read_notes(export_variants("anki", make_true_false(True)).content)
    pair = (make_true_false(False, prompt="Edited", topic="c"), make_true_false(True, index=1))
    after = read_notes(export_variants("anki", pair).content)
    assert len(after) == 2
    assert "Edited" in after[guid][1]


def test_export_escapes_directives_and_puts_key_on_back():
    prompt = r"Is $a<b$? <script> [sound:x.mp3] [latex]y[/latex]"
    variant = make_choice(["x", "y"], {1}, prompt=prompt, explanation="Since.")
    ((_, question_html, answer_html),) = read_notes(
        export_variants("anki", variant).content
    ).values()
    assert r"\(a&lt;b\)? &lt;script&gt; &#91;sound:x.mp3] &#91;latex]" in question_html
    assert "Since." not in question_html
    assert answer_html.startswith("<p><b>B</b></p><div>y</div><p>Since.</p>")


def test_export_advances_modification_time_only_for_changed_notes():
    assert export_modification_times(100, a=True, b=True) == {"a": 100, "b": 100}
    assert export_modification_times(200, b=False, c=True) == {"b": 200, "c": 200}
    assert export_modification_times(300, a=True, b=False) == {"a": 100, "b": 200}
    assert export_modification_times(400, b=True) == {"b": 400}


@pytest.mark.parametrize("timestamp", [100, 50])
def test_export_advances_modification_time_when_clock_does_not(timestamp):
    export_modification_times(100, a=True)
    assert export_modification_times(timestamp, a=False) == {"a": 101}


def test_export_reads_modification_times_from_replaced_package(tmp_path):
    path = tmp_path / "deck.apkg"
    unchanged, incorrect, corrected = (
        make_true_false(key, id=name, tags=("svm",))
        for name, key in [("a", True), ("b", True), ("b", False)]
    )
    path.write_bytes(export_variants("anki", unchanged, incorrect, timestamp=100).content)
    (get_data_directory() / "anki-revisions.sqlite3").unlink()
    package = export_variants("anki", unchanged, corrected, timestamp=200, output_path=path).content
    assert dict(query_package(package, "SELECT sfld, mod FROM notes")) == {"a": 100, "b": 200}


@pytest.mark.parametrize(("bank_time", "expected"), [(50, 50), (900, 200)])
def test_export_dates_unknown_note_by_bank_file(tmp_path, bank_time, expected):
    path = tmp_path / "deck.apkg"
    path.write_text("not a package")
    request_fields = {"timestamp": 200, "output_path": path, "bank_times": {"ml/q": bank_time}}
    package = export_variants("anki", make_true_false(True), **request_fields).content
    assert query_package(package, "SELECT mod FROM notes") == [(expected,)]


def test_export_keeps_note_type_unchanged_between_exports():
    packages = [
        export_variants("anki", make_true_false(True), timestamp=time).content
        for time in (100, 200)
    ]
    first, second = (query_package(package, "SELECT models FROM col") for package in packages)
    assert first == second


def test_export_replaces_whitespace_in_tags():
    package = export_variants(
        "anki", make_true_false(True, tags=("linear  models", "a\tb"))
    ).content
    assert query_package(package, "SELECT tags FROM notes") == [(" linear_models a_b ",)]


def test_export_reports_corrupt_revision_file():
    get_data_directory().mkdir(parents=True, exist_ok=True)
    (get_data_directory() / "anki-revisions.sqlite3").write_text("not a database")
    with pytest.raises(MlquizError, match=r"anki-revisions\.sqlite3"):
        export_variants("anki", make_true_false(True))


def test_export_puts_hints_in_question_and_unit_on_both_sides():
    variant = make_numeric("3", "0.5", unit="m<s", hints=("One.", "Two."))
    ((_, question_html, answer_html),) = read_notes(
        export_variants("anki", variant).content
    ).values()
    assert "Answer in m&lt;s, to within 0.5." in question_html
    assert question_html.endswith(
        "</details><details><summary>Hint 2</summary><p>Two.</p></details>"
    )
    assert answer_html.startswith("<p><b>3 m&lt;s (to within 0.5)</b></p>")
