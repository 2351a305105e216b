import re
from decimal import Decimal
from xml.etree.ElementTree import fromstring
from zipfile import ZipFile

import qti2latex

from interop.expectations import (
    assert_stem_is_complete,
    extract_text,
    get_correct_options,
    get_interaction,
    is_multiple_selection,
)
from mlquiz.interactions.numeric import NumericInteraction
from mlquiz.interactions.self_assessed import SelfAssessedInteraction


def iter_items(path):
    with ZipFile(path) as archive:
        for name in archive.namelist():
            if name.endswith(".xml"):
                yield from qti2latex.findall_anyns(fromstring(archive.read(name)), "item")


def remove_feedback_rules(item):
    """qti2latex treats any option with feedback as correct; Canvas uses the score."""
    rules = item.find("{*}resprocessing")
    for rule in rules.findall("{*}respcondition"):
        if rule.findtext("{*}setvar") != "100":
            rules.remove(rule)
    return item


def restore_display_delimiters(html):
    """The export for Canvas has `$$` where `render_text` has the bracket delimiters."""
    return re.sub(r"\$\$([^<]+?)\$\$", r"\\[\1\\]", html)


def test_qti2latex_reads_expected_keys(variants, export):
    path, warnings = export("all.zip")
    items_by_name = {item.get("title"): remove_feedback_rules(item) for item in iter_items(path)}
    skip_warnings = [line for line in warnings.splitlines() if "left out" in line]
    skipped_ids = {name for line in skip_warnings for name in line.rpartition(": ")[2].split(", ")}
    assert items_by_name.keys() == {
        name for name, variant in variants.items() if variant.id not in skipped_ids
    }
    for name, item in items_by_name.items():
        interaction = get_interaction(variants[name])
        question_type = qti2latex.guess_type(qti2latex.get_qti_metadata(item), item)
        correct_ids = qti2latex.get_correct_idents(item)
        assert_stem_is_complete(
            restore_display_delimiters(qti2latex.get_item_stem(item)), variants[name]
        )
        if interaction is None:
            continue
        if isinstance(interaction, SelfAssessedInteraction):
            assert (question_type, correct_ids) == ("essay_question", set())
        elif isinstance(interaction, NumericInteraction):
            assert (question_type, [*map(Decimal, correct_ids)]) == (
                "numerical_question",
                [interaction.correct_value],
            ), name
        else:
            choices = [html for ident, html in qti2latex.get_choices(item) if ident in correct_ids]
            texts = {extract_text(restore_display_delimiters(html)) for html in choices}
            assert texts == get_correct_options(interaction), name
            assert (question_type == "multiple_answers_question") == is_multiple_selection(
                interaction
            )
