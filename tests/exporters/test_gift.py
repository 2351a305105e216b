import re

import pytest

from tests.exporters.support import (
    export_variants,
    make_bug_fix,
    make_choice,
    make_true_false,
)


def test_export_writes_each_text_on_one_line_with_control_characters_escaped():
    text = export_variants("gift", make_bug_fix(prompt=r"Is $\nabla_{w}$ = 0?")).text
    (stem,) = [line for line in text.split("\n") if line.startswith("::q::")]
    assert r"\\(\\nabla_\{w\}\\)" in stem
    assert r" \= 0?" in stem
    assert len(re.findall(r"(?<!\\)\\n", stem)) == 2
    assert '\n  =[html]<span class\\="nolink">Line 3\\: ' in text
    assert "Line 2" not in text


def test_export_warns_only_about_fixed_order_that_shuffling_could_invalidate():
    fixed = make_choice(["low", "high"], {1}, id="fixed")
    shuffled = make_choice("ab", {0}, shuffle=True)
    export = export_variants("gift", fixed, shuffled, make_true_false(True), make_bug_fix())
    assert export.warnings.startswith("GIFT cannot turn shuffling off")
    assert export.warnings.splitlines()[0].endswith(": fixed")


@pytest.mark.parametrize(
    ("last_option", "explanation"),
    [("All of the above", ""), ("Both A and B", ""), ("Huber", "Option C is robust.")],
)
def test_export_lists_referenced_options_in_stem(load, last_option, explanation):
    variant = make_choice(["L1", "L2", last_option], {2}, explanation=explanation)
    export = export_variants("gift", variant)
    bank = load("gift", export.content)
    assert re.search(rf"A\) L1\s.*B\) L2\s.*C\) {last_option}", bank.prompt, re.DOTALL)
    assert [(choice.text, choice.is_correct) for choice in bank.interaction.choices] == [
        ("Option A", False),
        ("Option B", False),
        ("Option C", True),
    ]
    assert export.warnings.endswith("the stem lists these options: q")


def test_export_escapes_tags_in_comment_line():
    variant = make_true_false(True, tags=("a]b", "c\\", "two\nlines", "x<y"))
    export = export_variants("gift", variant)
    lines = export.text.split("\n")
    assert r"// [id:q] [tag:a\]b] [tag:c\ ] [tag:two lines] [tag:x y]" in lines
    assert "a tag was changed" in export.warnings


def test_export_omits_idnumber_longer_than_moodle_column():
    text = export_variants("gift", make_true_false(True, id="q" * 101)).text
    assert "[id:" not in text
    assert f"::{'q' * 101}::" in text
