import json

import pytest

from mlquiz.bank.catalog import open_catalog
from mlquiz.bank.validation import validate_paths
from mlquiz.history.schema_v2 import deserialize_variant, serialize_variant
from mlquiz.questions.variant import Evidence
from mlquiz.verification.interactive import InteractiveRunner

pytestmark = pytest.mark.usefixtures("use_shared_pool", "home")

STEM = """\
course: demo
topic: demo
questions:
  - id: sample
    type: multipart
    given: {scale: 2}
    draw: |
      x = rng.integers(1, 9, size=3)
      positions = [1, 2, 3]
    prompt: The sample is <<x>>, and the scale is <<scale>>.
    figure: {kind: bar, x: positions, y: x, alt: Three bars}
    explanation: Add the values.
    parts:
"""
NUMERIC = """\
      - type: numeric
        marks: 2
        prompt: What is the scaled sum?
        hints: ['Start with <<x>>.']
        answer: scale * sum(x)
        tolerance: 0
        traps: [{value: scale * 3 * x.max(), why: The values differ.}]
        check: result = np.dot(x, [scale] * 3)
"""
TRUE_FALSE = """\
      - type: true_false
        prompt: Every value exceeds <<bound>>.
        given: {bound: 0}
        twin: {given: {bound: 9}}
        answer: true
        claim: x.min() > bound
"""
CHOICE = """\
      - type: choice
        prompt: Which bounds the sample from above?
        options:
          - {text: <<bound>>, given: {bound: 9}, correct: true}
          - {text: <<bound>>, given: {bound: 0}}
        claim: x.max() < bound
        settles: true
"""
CODE = """\
      - type: code
        prompt: Write `double`, which maps <<x>> to twice that.
        starter: 'def double(x): ...'
        solution: |
          def double(x):
              return 2 * x
        tests:
          - name: random
            setup: value = rng.normal()
            call: double(value)
            expected: value + value
"""
OPEN = "      - {type: open, prompt: Describe <<x>>., answer: It is <<x>>.}\n"
TEXT = "      - {type: text, prompt: Name the middle value of <<x>>., answer: median}\n"
MATRIX = """\
      - type: matrix
        prompt: Give the scaled sample.
        answer: scale * x
        tolerance: 0
        check: result = np.diag(x) @ np.full(3, scale)
"""
FORMULA = """\
      - type: formula
        prompt: Differentiate $w^2$, whatever <<x>> is.
        variables: {w: {}}
        answer: 2 w
        check: result = ((w + 1e-3) ** 2 - (w - 1e-3) ** 2) / 2e-3
"""
ORDERING = (
    "      - {type: ordering, prompt: Order them., steps: [{text: Sort <<x>>}, {text: Pick}]}\n"
)
MATCHING = """\
      - type: matching
        prompt: Match them.
        pairs: [{left: Sample, right: <<x>>}, {left: Scale, right: <<scale>>}]
"""


@pytest.fixture
def write_parts(tmp_path):
    def write_file(*parts, old="", new=""):
        text = STEM + "".join(parts)
        assert not old or text.count(old) == 1
        path = tmp_path / "bank.yaml"
        path.write_text(text.replace(old, new) if old else text, encoding="utf-8")
        return path

    return write_file


def load_variants(path):
    catalog = open_catalog([path])
    return catalog.load_variants(catalog.entries[0])


def list_rules_and_lines(path, diagnostics):
    lines = path.read_text().splitlines()
    return [(item.rule, lines[item.line - 1].strip(" -")) for item in diagnostics]


def test_verify_accepts_every_part_type_on_one_draw(write_parts, verify):
    parts = (NUMERIC, TRUE_FALSE, CHOICE, CODE, OPEN, TEXT, MATRIX, FORMULA, ORDERING, MATCHING)
    path = write_parts(*parts)
    assert verify(path).diagnostics == []
    assert verify(path, check=True).diagnostics == []
    variants = load_variants(path)
    assert len(variants) == 30
    for variant in variants:
        x = [int(value) for value in variant.figure.series[0].y]
        assert len(set(x)) > 1  # Otherwise the trap equals the key, and the draw is rejected.
        assert str(x) in variant.stem
        assert variant.parts[0].hints == (f"Start with {x}.",)
        assert variant.parts[0].interaction.correct_value == 2 * sum(x)
        assert variant.parts[4].interaction.model_answer == f"It is {x}."
        assert variant.max_score == 11
        assert variant.evidence is Evidence.REASONED
        data = json.loads(json.dumps(serialize_variant(variant)))
        assert "<<" not in json.dumps(data)
        assert serialize_variant(deserialize_variant(data)) == data
    assert variants[7].parts[3].interaction.mutants.killed > 0


@pytest.mark.parametrize(
    ("part", "expected"),
    [(CHOICE, Evidence.COMPUTED), (TRUE_FALSE, Evidence.TESTED), (TEXT, Evidence.REASONED)],
)
def test_evidence_is_that_of_weakest_part(write_parts, verify, part, expected):
    assert verify(write_parts(NUMERIC, part)).questions[0].get_evidence() is expected


@pytest.mark.parametrize(
    ("old", "new", "rule", "line"),
    [
        ("answer: scale * sum(x)", "answer: scale * sum(x) + (x[0] == 8)", "wrong-key", "answer"),
        ("x.min() > bound", "x.min() > bound + 1", "wrong-key", "answer: true"),
        ("x.min() > bound", "x.min() > -bound", "cannot-fail", "twin"),
        ("np.dot(x, [scale] * 3)", "1 / 0", "crash", "check"),
        ("[1, 2, 3]", "1 / 0", "crash", "positions"),
        ("[1, 2, 3]", "[1, 2]", "bad-figure", "figure"),
        ("{scale: 2}", "{scale: 2, shift: 1}", "unused-given", "given: {scale"),
        ("rng.integers(1, 9, size=3)", "np.array([1, 2, 4])", "constant-answer", "draw"),
        ("scale * 3 * x.max()", "scale * x.sum()", "trap-too-close", "traps"),
    ],
)
def test_verify_reports_error_at_its_line(write_parts, verify, old, new, rule, line):
    path = write_parts(NUMERIC, TRUE_FALSE, old=old, new=new)
    lines_by_rule = dict(list_rules_and_lines(path, verify(path).diagnostics))
    assert lines_by_rule[rule].startswith(line)
    assert not path.with_suffix(".lock.json").exists()


@pytest.mark.parametrize(
    ("placeholder", "rule"), [("", "hidden-input"), ("<<x:.0e>>", "rounded-input")]
)
def test_verify_requires_stem_to_display_exact_inputs(tmp_path, verify, placeholder, rule):
    path = tmp_path / "bank.yaml"
    path.write_text(
        "course: demo\ntopic: demo\nquestions:\n"
        "  - id: sample\n    type: multipart\n    explanation: Double it.\n"
        f"    draw: x = rng.uniform(1, 9)\n    prompt: A number {placeholder}\n    parts:\n"
        "      - {type: numeric, prompt: Double it., answer: 2 * x, tolerance: 0.0001}\n"
        "      - {type: true_false, prompt: It is real., answer: true}\n"
    )
    assert [item.rule for item in verify(path).diagnostics] == [rule]


@pytest.mark.parametrize(
    ("part", "old", "new", "rule", "line"),
    [
        (CODE, "rng.normal()", "rng.normal() * scale", "bad-part", "setup"),
        (TEXT, "answer: median", "answer: <<x>>", "bad-part", "{type: text"),
        (TEXT, "type: text", "type: multipart", "bad-part", "{type: multipart"),
        (TEXT, "type: text", "id: b, type: text", "unknown-field", "{id"),
        (TEXT, "marks: 2", "draw: y = 1", "bad-part", "draw: y"),
        (TEXT, "marks: 2", "given: {x: 1}", "bad-part", "given: {x"),
        (TEXT, "marks: 2", "mark: 2", "unknown-field", "mark"),
        (TEXT, "Start with <<x>>", "Start with <<z>>", "unknown-slot", "hints"),
        (TEXT, "given: {scale: 2}", "given: {scale: 2}\n    marks: 9", "bad-value", "marks: 9"),
        (TRUE_FALSE, "        twin: {given: {bound: 9}}\n", "", "cannot-fail", "claim"),
        (TRUE_FALSE, "        claim: x.min() > bound\n", "", "bad-part", "twin"),
    ],
)
def test_validate_reports_invalid_part_at_its_line(write_parts, part, old, new, rule, line):
    path = write_parts(NUMERIC, part, old=old, new=new)
    ((actual_rule, actual_line),) = list_rules_and_lines(path, validate_paths([path]).diagnostics)
    assert actual_rule == rule
    assert actual_line.startswith(line)


def test_validate_warns_of_each_part_without_explanation(write_parts):
    explained = NUMERIC + "        explanation: Add them.\n"
    path = write_parts(explained, TEXT, old="    explanation: Add the values.\n", new="")
    diagnostics = validate_paths([path]).diagnostics
    assert list_rules_and_lines(path, diagnostics) == [("no-explanation", TEXT.strip(" -\n"))]


@pytest.mark.parametrize("name", ["x", "part 1"])
def test_verify_check_detects_edited_lock(write_parts, verify, name):
    path = write_parts(NUMERIC, TEXT)
    verify(path)
    lock_path = path.with_suffix(".lock.json")
    lock = json.loads(lock_path.read_text())
    values = lock["questions"]["sample"]["values"]
    values[29][name] = next(
        other[name] for other in values if sum(other["x"]) != sum(values[29]["x"])
    )
    lock_path.write_text(json.dumps(lock))
    assert [item.rule for item in verify(path, check=True).diagnostics] == ["wrong-lock"]


def test_edit_of_part_key_changes_answer_hash_and_invalidates_lock(write_parts, verify):
    path = write_parts(NUMERIC, TEXT)
    verify(path)
    original = open_catalog([path]).entries[0]
    write_parts(NUMERIC, TEXT, old="marks: 2", new="marks: 5")
    assert open_catalog([path]).entries[0] == original
    write_parts(NUMERIC, TEXT, old="answer: median", new="answer: mode")
    edited = open_catalog([path]).entries[0]
    assert edited.answer_hash != original.answer_hash
    assert edited.variant_count == 0


def test_experiment_covers_each_checked_part(write_parts, verify):
    path = write_parts(NUMERIC, TEXT, TRUE_FALSE)
    verify(path)
    catalog = open_catalog([path])
    with InteractiveRunner(catalog) as runner:
        rerun = runner.rerun_experiment(catalog.entries[0], 3, 12345)
    for experiment in (catalog.load_experiment(catalog.entries[0], 3), rerun):
        outcomes = [(side.label[:3], side.holds) for side in experiment.sides]
        assert outcomes == [("(a)", True), ("(c)", True), ("(c)", False)]
        assert len({dict(side.values)["x"] for side in experiment.sides}) == 1


def test_grade_and_list_cover_each_part(write_parts, verify, mlquiz, tmp_path):
    path = write_parts(NUMERIC, CODE, TEXT, OPEN)
    verify(path)
    (row,) = json.loads(mlquiz("list", "--json", "--bank", path).stdout)
    assert [part["type"] for part in row["parts"]] == ["numeric", "code", "text", "open"]
    key = str(2 * sum(row["figure"]["series"][0]["y"]))
    source = tmp_path / "solution.py"
    source.write_text("def double(x):\n    return x + x\n")
    options = ["--file", source, "--bank", path, "--json", "--trust"]
    for texts, exit_code, score in [([key, "median", "y"], 0, 5), ([key, "", "n"], 1, 3)]:
        result = mlquiz("grade", "sample", *texts, *options)
        assert (result.returncode, json.loads(result.stdout)["score"]) == (exit_code, score)
    for texts, message in [([key], "takes 3 responses"), (["?!", "a", "y"], "in part (a)")]:
        result = mlquiz("grade", "sample", *texts, *options)
        assert result.returncode == 2
        assert message in result.stderr


def test_stem_figure_draws_input_with_code(write_parts, verify):
    path = write_parts(NUMERIC, TEXT, old="  positions = [1, 2, 3]", new="")
    given = "{scale: 2, positions: {code: np.arange(3)}}"
    path.write_text(path.read_text().replace("{scale: 2}", given))
    assert verify(path).diagnostics == []
    assert {variant.figure.series[0].x for variant in load_variants(path)} == {(0, 1, 2)}
