import csv
import io

import yaml
from hypothesis import given
from hypothesis import strategies as st

from mlquiz.bank.validation import validate_text


def test_build_bank_writes_plain_and_block_scalars(load):
    gift = r"""
        ::Step size::[html]<p>It's \\(\\eta\\)\:</p><pre>w -\= g</pre>{=No#Yes\: so. ~1.10}

        ::010::Mean? {#0.50:0.010}
    """
    assert load("gift", gift).text.split("questions:\n")[1].split("\n") == [
        "  - id: step-size",
        "    type: choice",
        "    prompt: |",
        r"      It's $\eta$:",
        "",
        "      ```",
        "      w -= g",
        "      ```",
        "    shuffle: false",
        "    options:",
        "      - text: 'No'",
        "        correct: true",
        "        why: 'Yes: so.'",
        "      - text: '1.10'",
        "",
        "  - id: '010'",
        "    type: numeric",
        "    prompt: Mean?",
        "    answer: 0.50",
        "    tolerance: 0.01",
        "",
    ]


def test_ids_do_not_depend_on_question_order(load):
    questions = ["::Same::P? {T}", "::Same::Q? {T}", "Is θ convex? {T}", "凸? {F}"]

    def import_ids(selected):
        return {
            variant.parts[0].prompt: variant.id
            for variant in load("gift", "\n\n".join(selected)).variants
        }

    original_ids = import_ids(questions)
    assert len(set(original_ids.values())) == 4
    assert original_ids.items() <= import_ids(["New? {F}", *reversed(questions)]).items()


def test_ids_ignore_quotation_marks_and_unicode_normal_form(load):
    typed, saved = "Isn't it naïve? {T}", "Isn’t\xa0it nai\u0308ve? {T}"
    assert load("gift", typed).variant.id == load("gift", saved).variant.id


def test_duplicates_are_kept_unless_keys_conflict(load):
    bank = load("gift", "P? {=a ~b}\n\nP? {~b =a}\n\nP? {~a =b}\n\nP? {=a ~b}")
    assert len({variant.id for variant in bank.variants}) == 3
    assert bank.keys == ["a", "a", "a"]
    assert "repeats the question on line 1" in bank.warnings
    assert bank.skipped == {5: "it repeats the question on line 1 with a conflicting key"}


def test_invalid_question_is_skipped_at_its_source_line(load):
    bank = load("gift", "Is it? {T}\n\nIs  it? {F}\n\nR? {F}")
    assert bank.keys == ["True", "False"]
    assert bank.skipped[3].startswith("it would not be valid")


TOKENS = [*"$`\\*_#:'\"-|>&!%@[]{}\n\t a1\x00\x85\u2028\ufeff\xa0", "<<", ">>", "```", "\\(", "\\)"]
cell_text = st.lists(st.sampled_from(TOKENS), max_size=12).map("".join)


@given(prompt=cell_text, option=cell_text, explanation=cell_text)
def test_build_bank_output_is_valid_for_arbitrary_text(load, tmp_path, prompt, option, explanation):
    table = io.StringIO()
    header = ["question", "A", "B", "answer", "explanation"]
    csv.writer(table).writerows([header, [f"{prompt}?", "kept", f"{option}.", "A", explanation]])
    bank = load("table", table.getvalue().encode())
    assert bank.keys == ["kept"]
    assert not [p for p in validate_text(bank.text, tmp_path / "b.yaml") if p.severity == "error"]
    assert yaml.safe_load(bank.text)["questions"][0]["prompt"].strip() == bank.fields[0]["prompt"]
