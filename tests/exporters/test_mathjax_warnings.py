import pytest

from tests.exporters.support import (
    export_variants,
    make_choice,
    make_numeric,
    make_self_assessed,
    make_true_false,
)

FORMULA = r"$\eqref{a} \in \R$"


@pytest.mark.parametrize("format_name", ["moodle", "gift", "qti", "anki"])
def test_export_warns_of_unsupported_command_in_every_text(format_name):
    variants = [
        make_true_false(True, id="stem", stem=FORMULA),
        make_true_false(True, id="prompt", prompt=FORMULA),
        make_true_false(True, id="explanation", explanation=FORMULA),
        make_choice(["a", FORMULA], [0], id="option"),
        make_choice(["a", "b"], [0], feedback=FORMULA, id="feedback"),
        make_numeric("1", "0.1", distractor="2", feedback=FORMULA, id="distractor"),
        make_self_assessed(FORMULA, id="answer"),
        make_self_assessed(rubric=(FORMULA,), id="rubric"),
    ]
    export = export_variants(
        format_name, *variants, make_true_false(True, id="expanded", prompt=r"$\R$")
    )
    (warning,) = [line for line in export.warnings.splitlines() if "MathJax" in line]
    assert r"\eqref" in warning
    assert warning.rpartition(": ")[2].split(", ") == [variant.id for variant in variants]


def test_paper_export_has_no_mathjax_warning():
    export = export_variants("html", make_true_false(True, prompt=FORMULA))
    assert "MathJax" not in export.warnings
