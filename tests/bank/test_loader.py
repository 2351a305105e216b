from decimal import Decimal
from pathlib import Path

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from mlquiz.bank.loader import load_file, load_text
from mlquiz.bank.validation import validate_text

PATH = Path("bank.yaml")
HEADER = "course: test\ntopic: demo\nquestions:\n"
STARTER = (Path(__file__).parents[2] / "mlquiz/bank/starter.yaml").read_text(encoding="utf-8")


def format_bank(*lines, question_type="true_false"):
    """Return a bank with one question, in which `lines` start on line 7."""
    return (
        HEADER
        + "\n  ".join(["- id: q", f"type: {question_type}", "explanation: Why.", *lines])
        + "\n"
    )


def load_part(text):
    loaded = load_text(text, PATH)
    assert loaded.diagnostics == []
    return loaded.questions[0].build_variant(0, None).parts[0]


def format_options(*texts, correct=(0,)):
    rows = [
        f"  - text: {text}" + "\n      correct: true" * (index in correct)
        for index, text in enumerate(texts)
    ]
    return "prompt: Which?", "options:", *rows


def test_option_text_is_not_type_converted():
    texts = ["Yes", "No", "Off", "null", "1.10", "010", "3:1", "~", "2001-01-01", "1e3", "0x1F"]
    interaction = load_part(
        format_bank(*format_options(*texts), question_type="choice")
    ).interaction
    assert [choice.text for choice in interaction.choices] == texts


@pytest.mark.parametrize(("source", "key"), [("1e-3", "0.001"), ("0", "0"), ("-.5", "-0.5")])
def test_numeric_key_is_parsed_as_decimal(source, key):
    assert load_part(
        format_bank("prompt: P", f"answer: {source}", question_type="numeric")
    ).interaction.correct_value == Decimal(key)


@pytest.mark.parametrize("question_type", ["True_False", "TRUE-FALSE", "true/false"])
@pytest.mark.parametrize("answer", ["FALSE", "False", "no", "'false'"])
def test_field_names_and_keywords_are_case_insensitive(question_type, answer):
    interaction = load_part(
        format_bank(
            "Prompt: P", f"ANSWER: {answer}", "difficulty: Hard", question_type=question_type
        )
    ).interaction
    assert interaction.answer is False


def test_inputs_have_yaml_1_2_types_and_keep_their_spelling():
    inputs = "given: {a: 1e-3, b: no, c: 1.10, d: '7', E: [010, true, null], f: {3: x}}"
    text = format_bank("prompt: <<a>> <<b>> <<c>> <<d>> <<E>> <<c:.1f>>", "answer: true", inputs)
    data = [value.data for value in load_text(text, PATH).questions[0].given.values()]
    assert data == [0.001, "no", 1.1, "7", [10, True, None], {3: "x"}]
    assert load_part(text).prompt == "1e-3 no 1.10 7 [010, true, null] 1.1"


TRUE_ANSWER = "answer: true"
CODE = ("prompt: P", "code: |", "  a = 1", "  b = a + a")
SUM = ("prompt: P", "given: {a: 1, b: 2}", "tolerance: 0")
FIX = "fix: {replace: '1', with: '2'}"


def format_numeric_bank(*lines):
    return format_bank(*lines, question_type="numeric")


# The bank, the rule, the line, and a part of the message or the remedy.
INVALID_BANKS = [
    *[
        (
            format_bank(f'prompt: "What is $\\{name}$?"', TRUE_ANSWER),
            "yaml-escape",
            7,
            "single quotes",
        )
        for name in ("theta", "nu", "nabla", "alpha", "beta", "frac12", "rho", "epsilon", "Lambda")
    ],
    (format_bank('prompt: "What is $\\sigma$?"', TRUE_ANSWER), "yaml-syntax", 7, "single quotes"),
    (format_bank('prompt: "What is $\\xi$?"', TRUE_ANSWER), "yaml-syntax", 7, "single quotes"),
    (format_bank("prompt: Is line #3 wrong?", TRUE_ANSWER), "cut-at-hash", 7, "#3 wrong?"),
    (format_bank("prompt: Is line", "  #3 wrong?", TRUE_ANSWER), "cut-at-hash", 7, "#3 wrong?"),
    (
        format_bank("prompt: P", "code: a = 1  # One.", FIX, question_type="code_bug"),
        "cut-at-hash",
        8,
        "One.",
    ),
    (
        format_bank("prompt: P", "code: a = 1", "  b = a", FIX, question_type="code_bug"),
        "joined-lines",
        8,
        "|",
    ),
    (
        format_bank("prompt: P", "code: 'a = 1", "  b'", FIX, question_type="code_bug"),
        "joined-lines",
        8,
        "|",
    ),
    (format_bank('prompt: "Is a \\neq b?"', TRUE_ANSWER), "yaml-escape", 7, "single quotes"),
    *[
        (
            format_bank(
                *format_options(f"{style}\n        a\n        correct: true", "b"),
                question_type="choice",
            ),
            *expected,
        )
        for style in "|>"
        for expected in [("swallowed-field", 9, "correct: true")]
    ],
    *[
        (format_bank(f"prompt: Is {source} odd?", TRUE_ANSWER), "stray-tex", 7, "between dollars")
        for source in (r"\(x\)", r"\[x^2\]", r"$ \theta $", r"$\theta", r"$\theta$2")
    ],
    (format_bank("prompt: Is <<a> odd?", TRUE_ANSWER, "given: {a: 1}"), "bad-slot", 7, "<<a>"),
    (
        format_bank("prompt: P", TRUE_ANSWER, "check: |", "  x = 1", "  return x"),
        "python-syntax",
        11,
        "return",
    ),
    (
        format_bank("prompt: P", TRUE_ANSWER, "check: make_moons(9, random_state=0)"),
        "fixed-seed",
        9,
        "seed",
    ),
    (format_numeric_bank(*SUM, "answer: a^2"), "bad-value", 10, "**"),
    (
        format_numeric_bank(*SUM, "answer: a", "traps: [{value: b^2, why: W}]"),
        "bad-value",
        11,
        "**",
    ),
    (format_numeric_bank("prompt: P", "answer: 0.2", "tolerance: 1"), "wide-tolerance", 9, "1%"),
    (format_numeric_bank(*SUM[:2], "answer: a", "tolerance: 100%"), "wide-tolerance", 10, "even 0"),
    (
        format_numeric_bank(*SUM, "answer: a/(a+b)", "check: result = a / (a + b)"),
        "same-route",
        11,
        "another",
    ),
    (
        format_numeric_bank(
            *SUM, "solve: n = a + b", "answer: a / n", "check: t = a; result = t / (t + b)"
        ),
        "same-route",
        12,
        "another",
    ),
    (format_bank("prompt: The # of trees", TRUE_ANSWER), "cut-at-hash", 7, "# of trees"),
    (format_bank("prompt: P", "answer: Line #3", question_type="open"), "cut-at-hash", 8, "#3"),
    (format_bank("prompt: <<a>>", TRUE_ANSWER, "given:", "  a: fold #3"), "cut-at-hash", 10, "#3"),
    (format_bank("prompt: P", TRUE_ANSWER, "id: second"), "repeated-key", 9, "lines 4 and 9"),
    (format_bank("prompt: !important fact", TRUE_ANSWER), "yaml-tag", 7, "!important"),
    (format_bank("prompt: &x is an address", TRUE_ANSWER), "unused-anchor", 7, "&x"),
    (format_bank("prompt: *Note* this", TRUE_ANSWER), "yaml-syntax", 7, "quote"),
    (format_bank("prompt: Note: this", TRUE_ANSWER), "yaml-syntax", 7, "single quotes"),
    (format_bank("prompt: [1, 2]", TRUE_ANSWER), "bad-value", 7, "single quotes"),
    (format_bank("prompt: P", TRUE_ANSWER, "given: {a: one, two}"), "stray-text", 9, "quote"),
    (format_bank("prompt: P\x1b[2J", TRUE_ANSWER), "yaml-syntax", 7, "U+001B"),
    (format_bank("prompt: P", TRUE_ANSWER) + "\tsource: x\n", "yaml-syntax", 9, "spaces"),
    (format_bank("prompt: P", TRUE_ANSWER) + "---\ncourse: b\n", "yaml-syntax", 9, "second"),
    (format_bank("promt: P", TRUE_ANSWER), "unknown-field", 7, "Did you mean prompt?"),
    (
        format_bank("prompt: P", TRUE_ANSWER, question_type="true_flase"),
        "unknown-type",
        5,
        "true_false",
    ),
    (format_bank("prompt: P", TRUE_ANSWER, "twin: {promt: Q}"), "unknown-field", 9, "prompt"),
    (format_bank("prompt: P", TRUE_ANSWER, "difficulty: herd"), "bad-value", 9, "hard"),
    (format_bank("prompt: P", "answer: maybe"), "bad-value", 8, "true"),
    (format_bank("prompt: P"), "missing-field", 4, "answer"),
    (format_bank("prompt:", TRUE_ANSWER), "missing-field", 7, "prompt"),
    (
        format_bank("prompt: |", "  Fine $x$,", "  not $\\thetta$", TRUE_ANSWER),
        "bad-tex",
        9,
        "\\theta",
    ),
    (format_bank("prompt: $\\frac{a$", TRUE_ANSWER), "bad-tex", 7, ""),
    (
        format_bank("prompt: <<lamda>>", TRUE_ANSWER, "given: {lambd: 1}"),
        "unknown-slot",
        7,
        "lambd?",
    ),
    (format_bank("prompt: <<a + 1>>", TRUE_ANSWER, "given: {a: 1}"), "bad-slot", 7, "one name"),
    (format_bank("prompt: <<a>>", TRUE_ANSWER, "given: {a: {code: f}}"), "bad-slot", 7, "text"),
    (format_bank("prompt: P", TRUE_ANSWER, "given: {lambda: 1}"), "bad-value", 9, "keyword"),
    (format_bank("prompt: P", TRUE_ANSWER, "check: x = 1"), "missing-claim", 9, "claim"),
    (format_bank("prompt: P", TRUE_ANSWER, "settles: true"), "missing-claim", 9, "claim"),
    (
        format_bank("prompt: P", TRUE_ANSWER, "check: |", "  x = 1", "  y = (", "claim: x"),
        "python-syntax",
        11,
        "",
    ),
    (format_bank("prompt: P", TRUE_ANSWER, "claim: x = 1"), "python-syntax", 9, "expression"),
    (
        format_bank("prompt: P", TRUE_ANSWER, "check:", "  x = 1", "  -2", "claim: x"),
        "joined-lines",
        10,
        "|",
    ),
    (
        format_bank("prompt: P", TRUE_ANSWER, "check: r = default_rng(0)", "claim: r"),
        "fixed-seed",
        9,
        "rng",
    ),
    (
        format_bank(*format_options("a", "b", correct=()), question_type="choice"),
        "no-correct-option",
        8,
        "correct",
    ),
    (
        format_bank(*format_options("a", "b", correct=(0, 1)), question_type="choice"),
        "several-correct-options",
        8,
        "mult",
    ),
    (
        format_bank(*format_options("a", "a"), question_type="choice"),
        "repeated-option",
        11,
        "1 and 2",
    ),
    (format_bank("prompt: P", "options: [a, b]", question_type="choice"), "bad-value", 8, "text:"),
    (
        format_bank("prompt: P", "options: [{text: a, b}]", question_type="choice"),
        "unknown-field",
        8,
        "comma",
    ),
    (
        format_bank("prompt: P", "answer: 1/3", question_type="numeric"),
        "missing-tolerance",
        8,
        "tolerance",
    ),
    (
        format_bank("prompt: P", "answer: 0,5", question_type="numeric"),
        "bad-value",
        8,
        "decimal point",
    ),
    (
        format_bank("prompt: P", "answer: 1", "tolerance: -1", question_type="numeric"),
        "bad-value",
        9,
        "0.005",
    ),
    (
        format_bank(*CODE, "fix: {replace: c, with: d}", question_type="code_bug"),
        "fix-mismatch",
        11,
        "nowhere",
    ),
    (
        format_bank(*CODE, "fix: {replace: a, with: d}", question_type="code_bug"),
        "fix-mismatch",
        11,
        "more than",
    ),
    (
        format_bank(*CODE, "fix: {replace: b, with: b}", question_type="code_bug"),
        "fix-mismatch",
        11,
        "same code",
    ),
    (HEADER + "- {id: q, type: true_false, prompt: P, answer: no}", "no-explanation", 4, "Add"),
    ("format: 2\n" + format_bank("prompt: P", TRUE_ANSWER), "bad-value", 1, "Upgrade"),
    ("setup: |\n  import\n" + format_bank("prompt: P", TRUE_ANSWER), "python-syntax", 2, ""),
    (HEADER + "- 3", "bad-value", 4, "mapping"),
    (HEADER, "missing-field", 3, "questions"),
    ("", "not-a-bank", 1, "mlquiz new"),
    ("- a", "not-a-bank", 1, "mlquiz new"),
    (format_bank("prompt: P", TRUE_ANSWER, "hints:", "- See line #3"), "cut-at-hash", 10, "#3"),
    (format_bank("prompt: P", TRUE_ANSWER, "hints: [<<a>>]"), "unknown-slot", 9, "given"),
    (format_bank("prompt: P", TRUE_ANSWER, r"hints: [$\thetta$]"), "bad-tex", 9, "theta"),
    (
        format_numeric_bank("prompt: P", "answer: 1", "unit: the # of rows"),
        "cut-at-hash",
        9,
        "# of",
    ),
    (format_numeric_bank("prompt: P", "answer: 1", "unit: <<u>>"), "unknown-slot", 9, "given"),
    *[
        (format_bank("prompt: P", TRUE_ANSWER, f"marks: {marks}"), "bad-value", 9, message_part)
        for marks, message_part in [
            ("0", "greater than 0 and at most 1000, not '0'"),
            ("-1", "greater than 0 and at most 1000, not '-1'"),
            ("1e999", "at most 1000"),
            ("0.125", "2 decimal places"),
            ("1,5", "The decimal separator is a point"),
            *[(text, "`marks` must be a number") for text in ("two", "NaN", ".nan", "inf", "[1]")],
        ]
    ],
]


@pytest.mark.parametrize(("text", "rule", "line", "message_part"), INVALID_BANKS)
def test_validate_reports_rule_line_and_remedy(text, rule, line, message_part):
    matches = [diagnostic for diagnostic in validate_text(text, PATH) if diagnostic.rule == rule]
    assert matches, validate_text(text, PATH)
    assert matches[0].line == line
    assert matches[0].remedy
    assert message_part in matches[0].message + matches[0].remedy


@pytest.mark.parametrize(
    ("source", "prompt"),
    [
        ('"One\\nunder another"', "One\nunder another"),
        ('"$\\\\theta$"', "$\\theta$"),
        ("'Is line #3 wrong?'  # A comment.", "Is line #3 wrong?"),
        (r"$5 in C:\temp, \[1\] or \[2\]", r"$5 in C:\temp, \[1\] or \[2\]"),
        ("P\n    # A comment.", "P"),
        ("Is C# a language?", "Is C# a language?"),
        ("It costs $50 or $5, and `$x$` is code", "It costs $50 or $5, and `$x$` is code"),
        ("Is `a <<b + 1>> c` a shift?", "Is `a <<b + 1>> c` a shift?"),
    ],
)
def test_valid_text_has_no_diagnostic(source, prompt):
    assert (
        load_part(format_bank(f"prompt: {source}", "answer: true  # Checked twice.")).prompt
        == prompt
    )


def test_one_line_fix_keeps_line_feed_of_replaced_block():
    text = format_bank(
        *CODE, "fix:", "  replace: |", "    a = 1", "  with: a = 2", question_type="code_bug"
    )
    assert load_part(text).interaction.fixed_source == "a = 2\nb = a + a"


def test_code_wrapped_by_yaml_emitter_is_accepted():
    long_line = " + ".join(["term"] * 30)
    question = {"id": "q", "type": "code_bug", "prompt": "P", "explanation": "E"}
    question |= {"code": f"a = 1\nb = {long_line}", "fix": {"replace": "1", "with": long_line}}
    document = {"course": "c", "topic": "t", "questions": [question]}
    assert (
        load_part(yaml.dump(document)).interaction.fixed_source
        == f"a = {long_line}\nb = {long_line}"
    )


def test_validate_reports_all_errors_in_one_run():
    text = HEADER + "".join(
        f"- {{id: q{n}, explanation: E, {fields}}}\n"
        for n, fields in enumerate(
            ["type: open, prompt: A", "type: opn", "type: open, prompt: $\\zzz$, answer: A"]
        )
    )
    assert [(error.line, error.id, error.rule) for error in validate_text(text, PATH)] == [
        (4, "q0", "missing-field"),
        (5, "q1", "unknown-type"),
        (6, "q2", "bad-tex"),
    ]


@pytest.mark.parametrize(
    "encode_file",
    [
        lambda text: b"\xef\xbb\xbf" + text,
        lambda text: text.replace(b"\n", b"\r\n"),
        lambda text: b"---\n" + text + b"...\n",
        lambda text: b"---\n" + text + b"---\n",
    ],
)
def test_bom_crlf_and_document_markers_do_not_change_questions(encode_file):
    clean = load_file(PATH, STARTER.encode())
    saved = load_file(PATH, encode_file(STARTER.encode()))
    assert (saved.diagnostics, saved.questions) == ([], clean.questions)


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_other_encoding_is_reported(encoding):
    (diagnostic,) = load_file(
        PATH, format_bank("prompt: Naïve?", TRUE_ANSWER).encode(encoding)
    ).diagnostics
    assert "UTF-8" in diagnostic.remedy


def test_anchors_aliases_and_merge_keys_are_resolved():
    text = HEADER + (
        "- &first {id: a, type: open, context: &stem A table., prompt: One?, answer: A}\n"
        "- {id: b, type: open, context: *stem, prompt: Two?, answer: B}\n"
        "- {<<: *first, id: c, prompt: Three?}\n"
    )
    loaded = load_text(text, PATH)
    assert loaded.diagnostics == []
    assert [
        (question.context, question.prompt, question.answer)
        for question in loaded.questions.values()
    ] == [
        ("A table.", "One?", "A"),
        ("A table.", "Two?", "B"),
        ("A table.", "Three?", "A"),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "a: " + "[" * 200_000,
        "- " * 200_000,
        "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(12)),
        "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}]\n" for n in range(2000)),
    ],
    ids=["flow", "block", "wide aliases", "deep aliases"],
)
def test_input_beyond_depth_or_alias_limit_is_rejected(text):
    assert [diagnostic.rule for diagnostic in validate_text(text, PATH)] == ["too-large"]


def test_file_beyond_size_limit_is_rejected(monkeypatch):
    monkeypatch.setattr("mlquiz.bank.loader.MAX_BYTES", 100)
    assert [diagnostic.rule for diagnostic in load_file(PATH, STARTER.encode()).diagnostics] == [
        "too-large"
    ]


FRAGMENTS = st.sampled_from(
    [*"\n\t :-#&*!|>'\"[]{},?$\\%", "<<", ">>", "  ", "null", "given:", "1e9"]
)


@given(st.lists(st.tuples(st.integers(0, len(STARTER)), st.integers(0, 30), FRAGMENTS), max_size=3))
def test_loader_does_not_raise_on_random_edits(edits):
    text = STARTER
    for start, length, fragment in edits:
        text = text[:start] + fragment + text[start + length :]
    assert all(
        1 <= error.line <= text.count("\n") + 2 and error.remedy
        for error in validate_text(text, PATH)
    )


VALUES = st.recursive(
    st.sampled_from(["", "a", "1", "true", "<<a>>", "x = 1", "1e999", "$"]),
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.dictionaries(
            st.sampled_from(["a", "text", "code", "given", "x", "y"]), inner, max_size=2
        )
    ),
    max_leaves=4,
)


@given(st.data(), VALUES)
def test_loader_does_not_raise_on_random_field_values(data, value):
    document = yaml.load(STARTER, yaml.CBaseLoader)
    question = data.draw(st.sampled_from(document["questions"]))
    question[data.draw(st.sampled_from([*question, "plot", "tags", "given"]))] = value
    assert all(diagnostic.remedy for diagnostic in validate_text(yaml.dump(document), PATH))


@given(st.text(min_size=1).filter(str.strip), st.sampled_from([None, "'", '"', "|", ">"]))
def test_dumped_text_is_preserved_or_rejected(text, style):
    question = {"id": "q", "type": "open", "prompt": text, "answer": "A"}
    document = {"course": "c", "topic": "t", "questions": [question]}
    loaded = load_text(yaml.dump(document, default_style=style, allow_unicode=True), PATH)
    assert loaded.questions[0].prompt == text if loaded.questions else loaded.diagnostics


@given(
    st.lists(
        FRAGMENTS.filter(lambda fragment: fragment != "\n") | st.just("ab"), min_size=1, max_size=6
    )
)
def test_plain_scalar_is_preserved_or_rejected(fragments):
    source = "a" + "".join(fragments)
    loaded = load_text(format_bank(f"prompt: {source}", TRUE_ANSWER), PATH)
    assert loaded.questions[0].prompt == source.strip() if loaded.questions else loaded.diagnostics


@pytest.mark.parametrize(("source", "expected"), [("0.5", 0.5), ("'2'", 2), ("1.500", 1.5)])
def test_marks_sets_max_score(source, expected):
    assert (
        load_part(format_bank("prompt: P", TRUE_ANSWER, f"marks: {source}")).max_score == expected
    )


def test_hints_and_unit_substitute_inputs():
    fields = "prompt: P", "answer: 1", "given: {u: ms}", "unit: <<u>>", "hints: [Use <<u>>.]"
    part = load_part(format_numeric_bank(*fields))
    assert (part.interaction.unit, part.hints) == ("ms", ("Use ms.",))


def test_hint_is_validated_with_inputs_of_twin():
    fields = "prompt: P", TRUE_ANSWER, "given: {a: 1}", "hints: [Use <<a>>.]"
    text = format_bank(*fields, "twin: {prompt: Q, given: {a: {code: f}}}")
    assert [(error.rule, error.line) for error in validate_text(text, PATH)] == [("bad-slot", 10)]


def test_syntax_error_in_listing_is_not_repeated_for_each_fix():
    text = format_bank("prompt: P", "code: a = (1", FIX, "claim: a", question_type="code_bug")
    assert [(error.rule, error.line) for error in validate_text(text, PATH)] == [
        ("python-syntax", 8)
    ]
