import json

import pytest
from PIL import Image

from mlquiz.bank.catalog import open_catalog
from mlquiz.bank.validation import validate_paths
from mlquiz.content.figure import Series
from mlquiz.history.schema_v2 import deserialize_variant, serialize_variant

pytestmark = pytest.mark.usefixtures("home")

OTHER = "  - {id: other, type: text, prompt: Name it., answer: it, explanation: It is.}\n"


@pytest.fixture
def write_question(tmp_path):
    """Return a function that writes a bank with one `true_false` question, and `OTHER`."""
    directory = tmp_path / "bank"
    directory.mkdir()
    for path in (directory / "a b.png", tmp_path / "outside.png"):
        Image.new("RGB", (4, 4)).save(path)

    def write_file(prompt, *fields, header=""):
        lines = ["type: true_false", "answer: true", "explanation: So.", f"prompt: '{prompt}'"]
        body = "".join(f"    {line}\n" for line in [*lines, *fields])
        path = directory / "bank.yaml"
        path.write_text(f"course: c\ntopic: t\n{header}\nquestions:\n  - id: first\n{body}{OTHER}")
        return path

    return write_file


def load_variant(path):
    catalog = open_catalog([path])
    return catalog.load_variant(catalog.entries[0], 0)


def list_rules(path):
    return [diagnostic.rule for diagnostic in validate_paths([path]).diagnostics]


def list_variant_counts(path):
    return [entry.variant_count for entry in open_catalog([path]).entries]


@pytest.mark.parametrize("destination", ["a%20b.png", "<a b.png>", "./a%20b.png"])
def test_variant_has_image_that_only_unfinished_exam_stores(write_question, destination):
    path = write_question(f"![alt]({destination})")
    variant = load_variant(path)
    assert list_rules(path) == []
    assert [image.content for image in variant.images.values()] == [
        path.with_name("a b.png").read_bytes()
    ]
    assert "images" not in serialize_variant(variant)
    stored = json.loads(json.dumps(serialize_variant(variant, with_orders=True)))
    assert deserialize_variant(stored).images == variant.images


@pytest.mark.parametrize("is_placeholder", [False, True])
@pytest.mark.parametrize(
    ("destination", "reason"),
    [
        ("missing.png", "does not exist"),
        ("../outside.png", "outside"),
        ("%2E%2E/outside.png", "outside"),
        ("link.png", "outside"),
        ("/outside.png", "not a relative path"),
        ("bank.yaml", "not a PNG"),
        ("huge.png", "larger than"),
        (".", "not a regular file"),
        ("a%00.png", "cannot be read"),
    ],
)
def test_invalid_image_excludes_only_its_question(
    write_question, destination, reason, is_placeholder
):
    if is_placeholder:
        path = write_question("![alt](<<file>>)", f"given: {{file: '{destination}'}}")
    else:
        path = write_question(f"![alt]({destination})")
    path.with_name("link.png").symlink_to("../outside.png")
    path.with_name("huge.png").write_bytes(bytes(5_000_001))
    (diagnostic,) = validate_paths([path]).diagnostics
    assert (diagnostic.rule, diagnostic.line, diagnostic.severity) == ("bad-image", 9, "error")
    assert reason in diagnostic.message
    catalog = open_catalog([path])
    assert [entry.variant_count for entry in catalog.entries] == [0, 1]
    assert reason in catalog.describe_unavailable(catalog.entries[:1])


def test_image_change_after_caching_is_detected(write_question):
    path = write_question("![alt](a%20b.png)")
    image_path = path.with_name("a b.png")
    content = image_path.read_bytes()
    for new_content, rules, counts in [
        (content, [], [1, 1]),
        (b"text", ["bad-image"], [0, 1]),
        (content, [], [1, 1]),
    ]:
        image_path.write_bytes(new_content)
        assert (list_rules(path), list_variant_counts(path)) == (rules, counts)


def test_drawn_image_path_is_validated(write_bank, mlquiz):
    path = write_bank(
        "- id: drawn\n  type: numeric\n  prompt: '![digit](<<n>>.png) Double <<n>>.'\n"
        "  draw: n = rng.integers(2)\n  answer: 2 * n\n  tolerance: 0\n  explanation: So.\n"
    )
    Image.new("RGB", (4, 4)).save(path.with_name("0.png"))
    assert "'1.png'" in mlquiz("verify", path, "--trust").stdout
    assert (list_rules(path), list_variant_counts(path)) == (["bad-image"], [0])
    Image.new("RGB", (4, 4)).save(path.with_name("1.png"))
    catalog = open_catalog([path])
    variants = catalog.load_variants(catalog.entries[0])
    assert {tuple(variant.images) for variant in variants} == {("0.png",), ("1.png",)}


def test_remote_image_is_not_loaded(write_question):
    path = write_question("![alt](https://example.invalid/a.png)")
    assert (list_rules(path), load_variant(path).images) == ([], {})


def test_macros_are_expanded_in_fields_and_inputs(write_question):
    path = write_question(
        r"$\E \norm{x}$ and $<<term>>$",
        r"hints: ['$\E$']",
        r"given: {term: '\E y'}",
        header=r"macros: {E: '\mathbb{E}', norm: '\lVert #1 \rVert'}",
    )
    (part,) = load_variant(path).parts
    assert part.prompt == r"$\mathbb{E} \lVert x \rVert$ and $\mathbb{E} y$"
    assert part.hints == (r"$\mathbb{E}$",)


@pytest.mark.parametrize(
    ("macros", "prompt", "line"),
    [
        (r"{f: '\g', g: '\f'}", r"$\f$", 3),
        ("{f: '#1#1#1#1'}", "$" + r"\f{" * 15 + "x" + "}" * 15 + "$", 9),
        ("{f: '#1'}", r"$\f$", 9),
    ],
)
def test_validate_reports_invalid_macro_once(write_question, macros, prompt, line):
    diagnostics = validate_paths([write_question(prompt, header=f"macros: {macros}")]).diagnostics
    assert [(item.rule, item.line) for item in diagnostics] == [("bad-macro", line)]


DATA = "given: {a: [1, 2, 3], b: [4, 5, 6], g: [p, q, p], m: [[1, 2], [3, 4]], r: [[1], [2, 3]]}"


def test_figure_splits_points_by_group(write_question):
    figure = "figure: {kind: scatter, x: a, y: b, group: g, alt: Points}"
    variant = load_variant(write_question("So.", DATA, figure))
    assert variant.parts[0].figure.series == (Series("p", (1, 3), (4, 6)), Series("q", (2,), (5,)))
    assert deserialize_variant(json.loads(json.dumps(serialize_variant(variant)))) == variant


@pytest.mark.parametrize(
    ("fields", "rule"),
    [
        ("kind: pie, x: a, y: b", "bad-value"),
        ("kind: line, x: a", "missing-field"),
        ("kind: line, x: a, y: z", "bad-figure"),
        ("kind: line, x: g, y: b", "bad-figure"),
        ("kind: line, x: a, y: m", "bad-figure"),
        ("kind: scatter, x: a, y: [a, b], group: g", "bad-figure"),
        ("kind: heatmap, values: r", "bad-figure"),
        ("kind: heatmap, values: a", "bad-figure"),
        ("kind: heatmap, values: m, x: g", "bad-figure"),
    ],
)
def test_validate_reports_invalid_figure(write_question, fields, rule):
    assert list_rules(write_question("So.", DATA, f"figure: {{{fields}, alt: A}}")) == [rule]


def test_figure_has_computed_values_of_each_twin(write_question, mlquiz):
    fields = [
        "given: {slope: 1, a: {code: np.arange(3)}}",
        "twin: {given: {slope: -1}}",
        "check: b = slope * a",
        "claim: b[-1] > b[0]",
    ]
    path = write_question("It rises.", *fields, "figure: {kind: line, x: a, y: b, alt: A line}")
    assert mlquiz("verify", path, "--trust", "--strict").returncode == 0
    catalog = open_catalog([path])
    series = [item.parts[0].figure.series for item in catalog.load_variants(catalog.entries[0])]
    assert series == [(Series("b", (0, 1, 2), (0, sign, 2 * sign)),) for sign in (1, -1)]
    write_question("It rises.", *fields, "figure: {kind: heatmap, values: b, alt: A line}")
    assert list_variant_counts(path) == [0, 1]


def test_figure_input_need_not_be_read_by_check(write_question, mlquiz):
    path = write_question(
        "The first bar exceeds <<bound>>.",
        "given: {names: [p, q], heights: [3, 1], bound: 2}",
        "twin: {given: {bound: 4}}",
        "claim: heights[0] > bound",
        "figure: {kind: bar, x: names, y: heights, alt: Two bars}",
    )
    assert mlquiz("verify", path, "--trust", "--strict").returncode == 0
