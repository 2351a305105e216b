from random import Random

import pytest

from mlquiz.bank.catalog import open_catalog
from mlquiz.bank.discovery import BUNDLED_DIRECTORY
from mlquiz.errors import MlquizError
from mlquiz.sessions.blueprint import load_blueprint, select_sections
from tests.factories import make_metadata

QUESTIONS = make_metadata(6, topics=("rl", "svm", "trees"))


@pytest.fixture
def select_ids(tmp_path):
    def load_and_select(content, seed=0, questions=QUESTIONS, all_questions=()):
        path = tmp_path / "exam.yaml"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        sections = select_sections(load_blueprint(path), questions, Random(seed), all_questions)
        return [[question.id for question in section.questions] for section in sections]

    return load_and_select


@pytest.mark.parametrize("seed", range(30))
def test_select_sections_fills_overlapping_sections_for_every_seed(select_ids, seed):
    content = """sections:
- {title: A, count: 2}
- {title: B, count: 1, topic: [rl, svm]}
- {title: C, count: 2, topic: RL}
- {title: D, ids: [q4]}
"""
    assert list(map(sorted, select_ids(content, seed))) == [
        ["q2", "q5"],
        ["q1"],
        ["q0", "q3"],
        ["q4"],
    ]


def test_select_sections_depends_on_seed_and_not_on_bank_order(select_ids):
    content = "sections: [{title: A, count: 3}]"
    assert select_ids(content, 1) == select_ids(content, 1, QUESTIONS[::-1])
    assert select_ids(content, 1) != select_ids(content, 2)


def test_select_sections_samples_self_assessed_question_last(select_ids):
    questions = [QUESTIONS[0]._replace(is_self_assessed=True), *QUESTIONS[1:]]
    for seed in range(10):
        assert "q0" not in select_ids("sections: [{title: A, count: 5}]", seed, questions)[0]
    assert "q0" in select_ids("sections: [{title: A, count: 6}]", 0, questions)[0]


def test_load_blueprint_accepts_bom_crlf_and_any_letter_case(select_ids):
    content = "\ufeffMarking: Negative\r\nSections:\r\n- Title: A\r\n  IDs: Q3, c/q1\r\n"
    assert select_ids(content) == [["q3", "q1"]]


@pytest.mark.parametrize(
    ("line", "expected_texts"),
    [
        ("  count: 7", [":3:3:", "needs 7 questions", "Lower `count` to 6"]),
        ("  count: 0", [":3:3:", "`count` must be an integer"]),
        ("  count: 2.5", [":3:3:", "`count` must be an integer"]),
        ("  cuont: 1", [":3:3:", "Did you mean count?"]),
        ("  count: 1\n  topic: tres", [":4:3:", "Did you mean trees?"]),
        ("  ids: [q1, q77]", [":3:13:", "no question has the id 'q77'"]),
        ("  ids: [q1, c/q1]", [":3:13:", "already listed in section 'A'"]),
        ("  ids: [q1]\n  count: 1", [":2:3:", "both `ids` and `count`"]),
        ("  topic: rl", [":2:3:", "neither `ids` nor `count`"]),
        ("  count: 6\n- {title: B, ids: q1}", [":3:3:", "other sections need 1"]),
        ("  count: 1\n- {title: A, count: 1}", [":4:4:", "two sections have the title"]),
        ("\tcount: 1", [":3:", "Indent with spaces"]),
        ("  count: 1\nminutes: 1h", [":4:1:", "`minutes` must be"]),
        ("  count: 1\nmarking: negativ", [":4:1:", "Did you mean negative?"]),
        ("  count: 1\ninstructions: Skip #3", [":4:1:", "cut-at-hash"]),
    ],
)
def test_invalid_blueprint_reports_location_and_remedy(select_ids, line, expected_texts):
    with pytest.raises(MlquizError) as error:
        select_ids(f"sections:\n- title: A\n{line}\n")
    assert [text for text in expected_texts if text not in error.value.message] == []


@pytest.mark.parametrize(
    ("content", "expected_text"),
    [
        (b"", "not a blueprint"),
        (b"course: c\nquestions: []", "not a blueprint"),
        ("title: A".encode("utf-16"), "not UTF-8"),
        (b"#" * (2**20 + 1), "larger than 1 MiB"),
    ],
    ids=["empty", "bank", "utf-16", "oversized"],
)
def test_load_blueprint_rejects_other_files(select_ids, content, expected_text):
    with pytest.raises(MlquizError, match=expected_text):
        select_ids(content)


def test_select_sections_distinguishes_unavailable_from_unknown_id(select_ids):
    with pytest.raises(MlquizError, match="unavailable-question"):
        select_ids("sections: [{title: A, ids: q0}]", 0, QUESTIONS[1:], QUESTIONS)


def test_course_final_needs_no_code_execution():
    entries = open_catalog([BUNDLED_DIRECTORY]).entries
    sections = select_sections(load_blueprint("course-final"), entries, Random(0))
    questions = {question for section in sections for question in section.questions}
    assert len(questions) == 32
    assert all(question.grading_requires is None for question in questions)
