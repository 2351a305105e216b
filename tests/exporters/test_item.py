import pytest

from mlquiz.exporters import registry
from mlquiz.exporters.interaction_html import INTERACTION_RENDERERS, InteractionHtml
from mlquiz.interactions.true_false import TrueFalseInteraction
from tests.exporters.support import export_variants, make_numeric, make_true_false, make_variant


class UnknownInteraction(TrueFalseInteraction):
    kind = "unknown"


# An Anki note needs only the renderer.
@pytest.mark.parametrize(
    ("format_name", "has_renderer"),
    [(name, False) for name in registry.WRITERS]
    + [(name, True) for name in registry.WRITERS if name != "anki"],
)
def test_export_skips_and_reports_interaction_without_encoder(
    monkeypatch, format_name, has_renderer
):
    if has_renderer:
        monkeypatch.setitem(INTERACTION_RENDERERS, UnknownInteraction, lambda *_: InteractionHtml())
    unknown = make_variant(UnknownInteraction(True), prompt="Omitted?", id="new")
    export = export_variants(format_name, unknown, make_true_false(True))
    assert export.warnings == "left out, since this format has no unknown response: new"
    assert export.skipped_uids == {"ml/new"}
    assert ("Asked?" in export.text, "Omitted?" in export.text) == (True, False)


def test_export_skips_whole_question_if_one_variant_is_unsupported():
    draws = (make_numeric("1", "0"), make_numeric("1e-30", "0", index=1))
    export = export_variants("moodle", draws)
    assert (export.skipped_uids, "Asked?" in export.text) == ({"ml/q"}, False)


@pytest.mark.parametrize("format_name", registry.WRITERS)
def test_export_reports_marks_and_hints_that_format_cannot_store(format_name):
    export = export_variants(format_name, make_true_false(True, marks=2, hints=("Differentiate",)))
    has_hints = format_name in ("moodle", "anki")
    assert ("Differentiate" in export.text) == has_hints
    assert ("hints are dropped" in export.warnings) != has_hints
    assert ("marks are dropped" in export.warnings) == (format_name in ("gift", "anki"))
