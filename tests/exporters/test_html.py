import re
from pathlib import Path

import pytest
from bs4 import BeautifulSoup

from tests.exporters.support import (
    export_variants,
    make_bug_fix,
    make_choice,
    make_numeric,
    make_self_assessed,
    make_true_false,
)


def export_pages(*questions, **request_fields):
    """Return each paper, followed by its key."""
    files = export_variants("html", *questions, **request_fields).files
    return [BeautifulSoup(content, "html.parser") for content in files.values()]


def test_export_keeps_key_out_of_paper_file():
    secret = {"id": "bug-secret", "explanation": "secret", "tags": ("secret",), "source": "secret"}
    variants = [
        make_bug_fix(**secret, hints=("secret",)),
        make_choice("ab", {0}, feedback="secret"),
        make_self_assessed(),
        make_numeric("7.25", "0"),
    ]
    paper, key = map(str, export_pages(*variants, seed=987654))
    for text in ("secret", "corrected", "The mean.", "7.25", "987654", "evidence", "answers"):
        assert text not in paper
        assert text in key
    assert not re.search(r"<!--|/\*", paper)


@pytest.mark.parametrize(
    "variants",
    [
        (make_bug_fix((1, 3)), make_bug_fix(())),
        (make_true_false(True), make_true_false(False)),
        (make_choice("abc", {0}, multiple=True), make_choice("abc", {1, 2}, multiple=True)),
        (make_numeric("1", "0.1"), make_numeric("250", "0.1", distractor="3")),
    ],
)
def test_export_writes_paper_independent_of_key(variants):
    first, second = (export_variants("html", variant).files for variant in variants)
    assert first[Path("quiz.html")] == second[Path("quiz.html")]
    assert first[Path("quiz.key.html")] != second[Path("quiz.key.html")]


def test_export_escapes_bank_text_and_references_no_resource():
    prompt = "<script>x</script> ![a](http://example.org/a.png) $x^2$"
    paper, key = export_pages(make_true_false(True, prompt=prompt, explanation=prompt))
    for page in (paper, key):
        assert not page.select("script, img, link, [src]")
        assert "<script>x</script>" in page.article.text
        assert page.select("math msup")
    assert paper.h1.text == "Quiz <1>"


def test_export_uses_spacing_arrow_for_vector():
    paper, _ = export_pages(make_true_false(True, prompt=r"$A \vec x$"))
    assert paper.select_one("mover mo").text == "→"


def test_export_varies_order_twins_and_key_by_version():
    choices = [
        make_choice(["correct", "b", "c", "d"], {0}, shuffle=True, id=f"c{n}", prompt=f"C{n}?")
        for n in range(6)
    ]
    twins = tuple(make_true_false(key, prompt=f"Is {key}.", index=key) for key in (False, True))
    pages = export_pages(*choices, twins, version_count=2, seed=3)
    assert [page.section["class"] for page in pages] == [["paper"], ["key"]] * 2
    orders, twin_keys = [], []
    for paper, key in (pages[:2], pages[2:]):
        questions = paper.select(".question")
        orders.append([question.p.text for question in questions if question.ol])
        for question, answer in zip(questions, key.select(".answers li"), strict=True):
            if options := question.select("li"):
                assert options["ABCD".index(answer.text)].text == "correct"
            else:
                twin_keys += re.findall(r"Is (\w+)\.", question.text)
                assert answer.text == twin_keys[-1]
    assert orders[0] != orders[1]
    assert sorted(twin_keys) == ["False", "True"]


def test_export_names_files_uniquely_past_version_z():
    names = list(map(str, export_variants("html", make_true_false(True), version_count=703).files))
    assert len(names) == 2 * 703
    assert names[:2] == ["quiz-A.html", "quiz-A.key.html"]
    assert names[50:54:2] == ["quiz-Z.html", "quiz-AA.html"]
    assert names[-1] == "quiz-AAA.key.html"


def test_export_prints_marks_only_if_any_differs_from_1():
    for page in export_pages(make_true_false(True), make_bug_fix(marks="2.5")):
        assert [marks.text for marks in page.select(".marks")] == ["[1 mark]", "[2.5 marks]"]
        assert "3.5 marks in total" in page.header.text
    for page in export_pages(make_true_false(True)):
        assert "mark" not in page.body.text


def test_export_states_unit_in_paper_and_key():
    paper, key = export_pages(make_numeric("3", "0.5", unit="%"))
    assert "Answer in %, to within 0.5." in paper.text
    assert key.select_one(".answers li").text == "3% (to within 0.5)"
