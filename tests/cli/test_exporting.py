import re
import subprocess
import sys

import pytest

QUESTIONS = """
    - {id: plain, type: true_false, prompt: 'Convex?', answer: true, tags: [easy-one]}
    - {id: fixed, type: choice, prompt: 'Which?',
       options: [{text: x}, {text: All of the above, correct: true}]}
    - {id: essay, type: open, prompt: 'Why?', answer: Because.}
"""
COMPUTED_QUESTIONS = """
    - id: pair
      type: true_false
      prompt: <<n>> is even.
      given: {n: 2}
      answer: true
      claim: n % 2 == 0
      twin: {given: {n: 3}}
    - id: drawn
      type: numeric
      draw: n = rng.integers(1, 7)
      prompt: Double <<n>>.
      answer: 2 * n
      tolerance: 0.1
      check: result = n + n
"""


def read_files(directory, pattern="*"):
    return {path.name: path.read_bytes() for path in sorted(directory.glob(pattern))}


@pytest.fixture
def export(mlquiz, write_bank):
    bank = write_bank(QUESTIONS)
    return lambda *options, **run_options: mlquiz("export", "--bank", bank, *options, **run_options)


@pytest.mark.parametrize("name", ["q.gift", "q.xml", "q.zip", "q.apkg"])
def test_export_replaces_unmodified_export_without_importing_numpy(export, tmp_path, name):
    assert export("-o", name).returncode == 0
    first = (tmp_path / name).read_bytes()
    second_run = export("-o", name, "--tag", "easy-one", env={"PYTHONPROFILEIMPORTTIME": "1"})
    assert f"Exported 1 question to {name}" in second_run.stdout
    assert (tmp_path / name).read_bytes() != first
    assert "mlquiz.exporters.request" in second_run.stderr
    assert "numpy" not in second_run.stderr


def test_export_lists_question_ids_in_warning(export):
    assert re.search(r"warning: GIFT cannot .*: fixed\n", export("-o", "q.gift").stderr)


def test_export_refuses_to_replace_bank_or_unrelated_file(export, tmp_path):
    bank, other = tmp_path / "bank.yaml", tmp_path / "notes.xml"
    before = bank.read_text()
    other.write_text("mine")
    for name in (bank, "bank.lock.json"):
        assert export("--to", "gift", "-o", name, "--force").returncode == 1
    assert export("-o", other).returncode == 1
    assert (bank.read_text(), other.read_text()) == (before, "mine")
    assert export("-o", other, "--force").returncode == 0
    assert "<quiz>" in other.read_text()


@pytest.mark.parametrize(
    ("options", "code", "message"),
    [
        (["-o", "q.out"], 2, "--to"),
        (["-o", "q.out", "--to", "moodel"], 2, "moodle?"),
        (["-o", "q.xml", "--versions", "2"], 2, "--versions"),
        (["-o", "q.html", "-n", "1", "--type", "open"], 1, "Drop -n"),
        (["-o", "missing/q.xml"], 1, "missing"),
        (["-o", "missing/q.html"], 1, "missing"),
        (["-o", ".", "--to", "html"], 1, "is a directory"),
        (["-o", "/dev/stdout", "--to", "html", "--versions", "2"], 1, "drop --versions"),
    ],
)
def test_export_rejects_invalid_usage(export, options, code, message):
    process = export(*options)
    assert (process.returncode, message in process.stderr) == (code, True)


def test_export_reproduces_papers_from_printed_seed(export, tmp_path):
    first = export("-o", "a.html", "-n", "5", "--versions", "3")
    assert "only 2 can be picked" in first.stderr
    seed = re.search(r"--seed (\d+)", first.stdout)[1]
    export("-o", "b.html", "-n", "5", "--versions", "3", "--seed", seed)
    first_files, second_files = (list(read_files(tmp_path, f"{stem}-*").values()) for stem in "ab")
    assert (len(first_files), first_files) == (6, second_files)


def test_export_limits_draws_but_keeps_both_twins(mlquiz, write_bank, tmp_path):
    bank = write_bank(COMPUTED_QUESTIONS)
    assert mlquiz("verify", bank, "--trust").returncode == 0

    def export_draws(*options):
        mlquiz("export", "--bank", bank, "-o", "q.gift", *options)
        text = (tmp_path / "q.gift").read_text()
        assert text.count(" is even.") == 2
        pairs = re.findall(r"Double (\d+)\..*\n  #([\d.]+):", text)
        assert all(2 * int(n) == float(key) for n, key in pairs)
        assert len(pairs) == len(set(pairs))
        return set(pairs)

    one, three = export_draws("--variants", "1"), export_draws("--variants", "3")
    assert (len(one), len(three), one < three) == (1, 3, True)
    assert export_draws("--variants", "3", "--seed", "1") != three
    assert len(export_draws("--variants", "30")) == 6


def test_export_warns_of_unverified_keys(mlquiz, tmp_path):
    (tmp_path / "sums.yaml").write_text(
        "course: c\ntopic: t\nquestions:\n"
        "- {id: unchecked, type: numeric, prompt: One?, answer: 1}\n"
        "- {id: doubtful, type: numeric, prompt: Two?, answer: 3, given: {a: 2}, check: result = a}"
    )
    process = mlquiz("export", "--bank", "sums.yaml", "-o", "sums.xml")
    assert process.returncode == 0
    assert "these keys may be wrong" in process.stderr
    assert process.stderr.endswith(": doubtful\n")


@pytest.mark.parametrize("name", ["q.gift", "q.xml", "q.zip", "q.apkg"])
def test_export_refuses_to_replace_modified_export(export, tmp_path, name):
    export("-o", name)
    path = tmp_path / name
    content = bytearray(path.read_bytes())
    content[len(content) // 2] ^= 1
    path.write_bytes(content)
    process = export("-o", name)
    assert (process.returncode, "--force" in process.stderr) == (1, True)
    assert path.read_bytes() == content
    assert export("-o", name, "--force").returncode == 0
    assert path.read_bytes() != content


def test_export_refuses_to_replace_export_without_checksum(export, tmp_path):
    (tmp_path / "q.gift").write_text("// Exported by mlquiz\n\nConvex? {T}\n")
    assert export("-o", "q.gift").returncode == 1


def test_refused_export_leaves_anki_revisions_unchanged(export, tmp_path, home, write_bank):
    (tmp_path / "other.apkg").write_text("notes")
    assert export("-o", "other.apkg").returncode == 1
    assert not read_files(home, "anki*")
    export("-o", "q.apkg")
    revision_files = read_files(home, "anki*")
    write_bank(QUESTIONS.replace("Convex", "Concave"))
    assert export("-o", "other.apkg").returncode == 1
    assert read_files(home, "anki*") == revision_files != {}


def test_export_replaces_paper_only_with_identical_bytes(export, tmp_path):
    process = export("-o", "exam.html", "--seed", "1", env={"PYTHONPROFILEIMPORTTIME": "1"})
    assert "Exported 3 questions to exam.html, exam.key.html." in process.stdout
    assert "numpy" not in process.stderr
    files = read_files(tmp_path, "exam*")
    assert export("-o", "exam.html", "--seed", "1").returncode == 0
    assert export("-o", "exam.html", "--seed", "2").returncode == 1
    assert export("-o", "exam.key.html", "--to", "gift").returncode == 1
    assert read_files(tmp_path, "exam*") == files
    assert export("-o", "exam.html", "--seed", "2", "--force").returncode == 0
    assert read_files(tmp_path, "exam*") != files


def test_export_checks_every_file_before_writing_any(export, tmp_path):
    (tmp_path / "exam-B.key.html").write_text("notes")
    assert "exam-B.key.html already exists" in export("-o", "exam.html", "--versions", "2").stderr
    assert read_files(tmp_path, "exam*") == {"exam-B.key.html": b"notes"}


def test_export_refuses_key_path_that_links_to_paper(export, tmp_path):
    (tmp_path / "exam.key.html").symlink_to("exam.html")
    assert "are the same file" in export("-o", "exam.html", "--force").stderr
    assert not (tmp_path / "exam.html").exists()


@pytest.mark.parametrize(
    ("first_count", "second_count", "expected"),
    [
        (3, 2, "exam-C.html, exam-C.key.html"),
        (1, 2, "exam.html, exam.key.html"),
        (2, 1, "exam-A.html, exam-A.key.html, exam-B.html, exam-B.key.html"),
    ],
)
def test_export_warns_of_stale_paper_files(export, first_count, second_count, expected):
    assert "earlier" not in export("-o", "exam.html", "--versions", first_count).stderr
    process = export("-o", "exam.html", "--versions", second_count, "--force")
    assert f"from an earlier one: {expected}\n" in process.stderr


def test_export_writes_only_paper_to_pipe(export, tmp_path):
    process = export("--to", "html", "-o", "/dev/stdout")
    seed = re.search(r"the key is not written.*--seed (\d+)", process.stderr)[1]
    export("-o", "exam.html", "--seed", seed)
    assert process.stdout == (tmp_path / "exam.html").read_text()


def test_export_writes_no_key_when_stdout_is_redirected_to_file(write_bank, tmp_path):
    command = [sys.executable, "-m", "mlquiz", "export", "--bank", write_bank(QUESTIONS)]
    command += ["--to", "html", "-o", "/dev/fd/1"]
    with (tmp_path / "exam.html").open("wb") as stream:
        process = subprocess.run(command, stdout=stream, stderr=subprocess.PIPE, check=True)
    assert b"the key is not written" in process.stderr
    (paper,) = read_files(tmp_path, "exam*").values()
    assert (paper.endswith(b"</html>\n"), b"Because." in paper) == (True, False)


BLUEPRINT = """
title: Final <1>
instructions: Write **legibly**.
minutes: 45
marking: confidence
sections:
  - {title: Closed, ids: [fixed, plain]}
  - {title: Open, count: 1, type: open}
"""


def test_export_blueprint_keeps_questions_in_sections_of_every_version(export, tmp_path):
    (tmp_path / "final.yaml").write_text(BLUEPRINT)
    result = export("-o", "p.html", "--blueprint", "final.yaml", "--versions", "6", "--seed", "1")
    assert result.returncode == 0, result.stderr
    papers = [content.decode() for content in read_files(tmp_path, "p-?.html").values()]
    orders = {tuple(re.findall(r">(Closed|Open|Convex|Which|Why)\b", paper)) for paper in papers}
    assert orders == {
        ("Closed", "Convex", "Which", "Open", "Why"),
        ("Closed", "Which", "Convex", "Open", "Why"),
    }
    for expected in ("Final &lt;1&gt;", "<strong>legibly", "45 min", "Confidence <span"):
        assert expected in papers[0]
    for text in (papers[0], (tmp_path / "p-A.key.html").read_text(encoding="utf-8")):
        assert 'Closed <span class="marks">[2 marks]' in text
        assert "3 marks in total" in text


def test_export_blueprint_selects_questions_for_lms(export, tmp_path):
    (tmp_path / "final.yaml").write_text("sections: [{title: A, ids: [essay, plain]}]")
    result = export("-o", "q.gift", "--blueprint", "final.yaml")
    assert re.findall(r"::(\w+)::", (tmp_path / "q.gift").read_text()) == ["essay", "plain"]
    assert "only a paper has the sections" in result.stderr


def test_export_blueprint_refuses_filters_and_overwriting_it(export, tmp_path):
    (tmp_path / "final.yaml").write_text(BLUEPRINT)
    assert export("-o", "p.html", "--blueprint", "final.yaml", "-n", "1").returncode == 2
    result = export("--to", "gift", "-o", "final.yaml", "--force", "--blueprint", "final.yaml")
    assert result.returncode != 0
    assert (tmp_path / "final.yaml").read_text() == BLUEPRINT
