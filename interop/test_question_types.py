"""Reads the exports of `bank/`, which has images and the types with a structured response."""

import json
import subprocess
from pathlib import Path

import qti2latex
from bs4 import BeautifulSoup

from interop.expectations import extract_text
from interop.test_anki_importer import collection, import_package  # noqa: F401
from interop.test_gift_pegjs import PARSER_SCRIPT
from interop.test_qti2latex import iter_items

BANK = Path(__file__).parent / "bank"
# By question id: the expected type in GIFT and in QTI.
EXPECTED_TYPES = {
    "square-derivative": ("Essay", "essay_question"),
    "identity-matrix": ("Essay", "essay_question"),
    "training-step": ("Essay", "essay_question"),
    "standardising-steps": ("Essay", "essay_question"),
    "plain-matching": ("Matching", "matching_question"),
    "formula-matching": ("Matching", "matching_question"),
    "triangle-name": ("Short", "short_answer_question"),
    "curve-parts": ("Essay", "essay_question"),
    "two-statements": ("Essay", "multiple_dropdowns_question"),
}


def test_gift_pegjs_reads_types_and_pairs(export):
    path, _ = export("types.gift", BANK)
    parsed = json.loads(subprocess.check_output(["node", "-e", PARSER_SCRIPT, path]))
    questions = {each["title"]: each for each in parsed if each["type"] != "Category"}
    assert {name: each["type"] for name, each in questions.items()} == {
        name: gift_type for name, (gift_type, _) in EXPECTED_TYPES.items()
    }
    pairs = questions["plain-matching"]["matchPairs"]
    assert {extract_text(pair["subquestion"]["text"]): pair["subanswer"] for pair in pairs} == {
        "k-means": "Clustering",
        "DBSCAN": "Clustering",
        "PCA": "Projection",
        "": "Ranking",
    }
    assert "\\(2" in questions["square-derivative"]["globalFeedback"]["text"]


def test_qti2latex_reads_types(export):
    types = {
        item.get("title"): qti2latex.get_qti_metadata(item)["question_type"]
        for item in iter_items(export("types.zip", BANK)[0])
    }
    assert types == {name: qti_type for name, (_, qti_type) in EXPECTED_TYPES.items()}


def test_anki_imports_every_type_with_its_images(export, collection):  # noqa: F811
    imported = import_package(collection, export("types.apkg", BANK)[0])
    cards = {card.note()["Name"]: card for card in imported}
    assert cards.keys() == EXPECTED_TYPES.keys()

    def read_image(name):
        image = BeautifulSoup(cards[name].question(), "html.parser").img
        return Path(collection.media.dir(), image["src"]).read_bytes()

    assert read_image("triangle-name") == (BANK / "triangle.svg").read_bytes()
    assert read_image("curve-parts").startswith(b"\x89PNG")
    assert "learning curve" not in cards["curve-parts"].question()
    assert "learning curve" in cards["curve-parts"].answer()
