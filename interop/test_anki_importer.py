import re
import time

import pytest
from anki.collection import Collection, ImportAnkiPackageRequest
from bs4 import BeautifulSoup

from interop.expectations import (
    assert_stem_is_complete,
    get_correct_options,
    get_interaction,
    render_text,
)
from mlquiz.interactions.bug_fix import BugFixInteraction
from mlquiz.interactions.choice import ChoiceInteraction
from mlquiz.interactions.numeric import NumericInteraction
from mlquiz.interactions.self_assessed import SelfAssessedInteraction


@pytest.fixture
def collection(tmp_path):
    anki_collection = Collection(str(tmp_path / "collection.anki2"))
    yield anki_collection
    anki_collection.close()


def import_package(collection, path):
    collection.import_anki_package(ImportAnkiPackageRequest(package_path=str(path)))
    return [collection.get_card(each) for each in collection.find_cards("")]


def test_anki_displays_expected_keys(variants, export, collection):
    imported = import_package(collection, export("all.apkg")[0])
    assert sorted(each.note()["Name"] for each in imported) == sorted(variants)
    for card in imported:
        variant = variants[card.note()["Name"]]
        interaction = get_interaction(variant)
        assert_stem_is_complete(card.question(), variant)
        if interaction is None:
            continue
        back = BeautifulSoup(card.answer().partition("<hr id=answer>")[2], "html.parser")
        key = back.p.get_text() if back.p else ""
        if isinstance(interaction, SelfAssessedInteraction):
            assert render_text(interaction.model_answer) in back.get_text()
        elif isinstance(interaction, NumericInteraction):
            assert key.split()[0].removesuffix(interaction.unit) == interaction.display_value
        elif isinstance(interaction, ChoiceInteraction):
            options = BeautifulSoup(card.question(), "html.parser").select(".options > li")
            texts = {options[ord(n) - ord("A")].get_text().strip() for n in key.split(", ")}
            assert texts == get_correct_options(interaction), variant.id
        elif isinstance(interaction, BugFixInteraction) and interaction.bug_lines:
            lines = list(map(str, interaction.bug_lines))
            assert re.findall(r"\d+", key) == lines, variant.id
        else:
            assert {key} == get_correct_options(interaction), variant.id


def test_import_updates_edited_note_and_keeps_schedule(export, collection, tmp_path):
    bank = tmp_path / "bank.yaml"
    text = "course: c\ntopic: {}\nquestions:\n- {{id: q, type: true_false, prompt: {}, answer: {}}}"
    bank.write_text(text.format("old", "Before", "true"))
    (before,) = import_package(collection, export("deck.apkg", bank)[0])
    collection.sched.set_due_date([before.id], "9!")
    time.sleep(1.1)  # Anki compares the times of notes in whole seconds.
    bank.write_text(text.format("moved", "After", "false"))
    (after,) = import_package(collection, export("deck.apkg", bank)[0])
    assert (after.id, after.ivl) == (before.id, 9)
    assert "After" in after.question()
    assert "<b>False</b>" in after.answer()


def test_import_overwrites_student_changes_only_in_changed_notes(export, collection, tmp_path):
    bank = tmp_path / "bank.yaml"
    template = (
        "course: edits\ntopic: t\nquestions:\n"
        "- {{id: same, type: true_false, prompt: Same, answer: true}}\n"
        "- {{id: corrected, type: true_false, prompt: Corrected, answer: {}}}"
    )
    bank.write_text(template.format("true"))
    cards = import_package(collection, export("first.apkg", bank)[0])
    for note in (card.note() for card in cards):
        note.add_tag("mine")
        note["Back"] += "My mnemonic"
        collection.update_note(note)
    note_type = collection.models.by_name("mlquiz")
    note_type["css"] += "/* My style */"
    collection.models.update_dict(note_type)
    time.sleep(1.1)  # Anki compares modification times in whole seconds.

    def import_notes(file_name):
        imported = import_package(collection, export(file_name, bank)[0])
        return {card.note()["Name"]: card.note() for card in imported}

    notes = import_notes("unchanged.apkg")
    assert [note.tags for note in notes.values()] == [["mine"], ["mine"]]
    assert all(note["Back"].endswith("My mnemonic") for note in notes.values())
    collection.models._clear_cache()
    assert "My style" in collection.models.by_name("mlquiz")["css"]

    bank.write_text(template.format("false"))
    notes = import_notes("corrected.apkg")
    assert "<b>False</b>" in notes["corrected"]["Back"]
    assert notes["same"].tags == ["mine"]
    assert notes["same"]["Back"].endswith("My mnemonic")
