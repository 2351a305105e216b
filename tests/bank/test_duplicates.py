import pytest

from mlquiz.bank.validation import validate_paths

LONG_PROMPT = (
    "Adding more trees to a random forest lowers its variance without raising its bias by much"
)


def format_statement(question_id, prompt, answer="true", extra=""):
    fields = f"id: {question_id}, type: true_false, prompt: {prompt}, answer: {answer}"
    return f"- {{{fields}, {extra}explanation: E}}\n"


def list_rules(*paths):
    return [(diagnostic.id, diagnostic.rule) for diagnostic in validate_paths(paths).diagnostics]


def test_duplicate_id_across_files_is_an_error(write_bank, tmp_path):
    write_bank(format_statement("a", "One"), "one.yaml")
    write_bank(format_statement("a", "Two"), "more/two.yml")
    (diagnostic,) = validate_paths([tmp_path]).diagnostics
    assert (diagnostic.rule, diagnostic.line) == ("duplicate-id", 4)
    assert "one.yaml:4" in diagnostic.message


def test_same_id_in_another_course_is_valid(write_bank, tmp_path):
    path = write_bank(format_statement("a", "One"))
    (tmp_path / "other.yaml").write_text(path.read_text().replace("course: test", "course: b"))
    assert list_rules(tmp_path) == []


def test_same_text_with_different_keys_is_an_error(write_bank):
    path = write_bank(
        format_statement("a", "Is it so") + format_statement("b", "Is  it so", "false")
    )
    assert list_rules(path) == [("b", "conflicting-keys")]


def test_conflicting_keys_are_detected_in_any_option_order(write_bank):
    question = "- {{id: {}, type: choice, prompt: P, explanation: E, options: [{}]}}\n"
    options = "{{text: {}, correct: true}}, {{text: {}}}"
    text = question.format("a", options.format("x", "y")) + question.format(
        "b", options.format("y", "x")
    )
    assert list_rules(write_bank(text)) == [("b", "conflicting-keys")]


@pytest.mark.parametrize("extra", ["context: Stem {}, ", "given: {{n: {}}}, "])
def test_different_context_or_input_is_not_a_duplicate(write_bank, extra):
    prompt = "Is <<n>> even" if "given" in extra else "Is it so"
    text = format_statement("a", prompt, extra=extra.format(2)) + format_statement(
        "b", prompt, "no", extra.format(3)
    )
    assert list_rules(write_bank(text)) == []


def test_cluster_of_near_duplicates_gives_one_warning(write_bank):
    prompts = [
        LONG_PROMPT,
        "Bagging is sequential",
        LONG_PROMPT.replace("much", "far"),
        LONG_PROMPT.upper(),
        f"{LONG_PROMPT}!",
    ]
    path = write_bank(
        "".join(format_statement(f"q{n}", prompt) for n, prompt in enumerate(prompts))
    )
    (diagnostic,) = validate_paths([path]).diagnostics
    assert (diagnostic.id, diagnostic.rule, diagnostic.severity) == (
        "q2",
        "near-duplicate",
        "warning",
    )
    assert [f"q{n} " in diagnostic.message for n in (0, 1, 3, 4)] == [True, False, True, True]
