"""An export to GIFT or Moodle XML, when imported, has the same text and the same key."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mlquiz.content.html import render_html
from mlquiz.content.markdown import escape_markdown
from mlquiz.content.plain import render_plain_text
from tests.exporters.support import (
    export_variants,
    make_bug_fix,
    make_choice,
    make_numeric,
    make_self_assessed,
    make_true_false,
)

pytestmark = pytest.mark.parametrize("format_name", ["gift", "moodle"])

SPECIAL_TOKENS = [
    *"~=#{}:\\$*_`<>&|[]()!%'\"-+ aZ1θ",
    *("::", "####", "->", "//", "%50%", "[html]", "]]>", "<script>", "</text>", "&amp;", "<<x>>"),
    *("\\n", "\\(", "\\)", "$$", "$CATEGORY:", "TRUE", "<b>", "1. ", "&#27;", "<!--", "-->"),
]
FORMULAS = [r"\nabla_{w} L", r"\frac{a}{b} \neq c", r"\{x : x<y\}", r"a~b = \#S", r"x^{y^{2}} > 0"]
literal_texts = (
    st.lists(st.sampled_from(SPECIAL_TOKENS), min_size=1, max_size=10)
    .map("".join)
    .filter(str.strip)
)


@given(
    prompt=literal_texts,
    option=literal_texts,
    feedback_text=literal_texts,
    correct_index=st.sampled_from([0, 1]),
)
def test_round_trip_preserves_special_characters(
    load, format_name, prompt, option, feedback_text, correct_index
):
    texts = [escape_markdown(option.strip()), "other"]
    feedback = escape_markdown(feedback_text.strip())
    variant = make_choice(
        texts,
        {correct_index},
        prompt=escape_markdown(prompt.strip()),
        feedback=feedback,
        explanation=feedback,
    )
    bank = load(format_name, export_variants(format_name, variant).content)
    choices = bank.interaction.choices
    actual = [bank.prompt, choices[0].text, choices[1].feedback, bank.variant.explanation]
    expected = [" ".join(text.split()) for text in (prompt, option, feedback_text, feedback_text)]
    assert [render_plain_text(text) for text in actual] == expected
    assert [choice.is_correct for choice in choices] == [correct_index == 0, correct_index == 1]


@given(
    lines=st.lists(st.tuples(st.sampled_from(["", "    "]), literal_texts), min_size=1, max_size=4),
    tex=st.sampled_from(FORMULAS),
)
def test_round_trip_preserves_formulas_and_indented_code(load, format_name, lines, tex):
    code = "\n\n".join(indent + line.rstrip() for indent, line in lines)
    fence = "`" * 12
    prompt = f"Given ${tex}$ and\n\n$${tex}$$\n\n{fence}\n{code}\n{fence}"
    bank = load(
        format_name, export_variants(format_name, make_true_false(False, prompt=prompt)).content
    )
    assert render_html(bank.prompt, "mathjax") == render_html(prompt, "mathjax")


def test_round_trip_preserves_key_of_every_interaction(load, format_name):
    variants = [
        make_true_false(True, id="t", tags=("svm",)),
        make_true_false(False, id="f", prompt="Other?"),
        make_choice("abcd", {0, 1, 3}, multiple=True, id="m"),
        make_choice("ab", {1}, multiple=True, id="one-of-several"),
        make_numeric("-1E-7", "5E-9", distractor="3", id="n"),
        make_bug_fix((), id="b"),
        make_self_assessed(id="o"),
    ]
    bank = load(format_name, export_variants(format_name, *variants).content)
    assert [variant.id for variant in bank.variants] == [variant.id for variant in variants]
    assert bank.keys[:6] == [
        *("True", "False", "a + b + d", "b", "-0.0000001 ± 0.000000005", "No line is wrong")
    ]
    assert bank.keys[6].startswith("The mean.")
    assert bank.variants[0].tags == ("ml", "a", "b", "svm")
    assert bank.interactions[3].allows_multiple
    assert list(bank.interactions[4].distractors) == [(3, "That is recall.")]
