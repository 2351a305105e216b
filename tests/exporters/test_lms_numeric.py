from decimal import Decimal
from xml.etree.ElementTree import fromstring

import pytest

from tests.exporters.support import (
    export_variants,
    make_numeric,
)


@pytest.mark.parametrize("format_name", ["moodle", "gift", "qti"])
@pytest.mark.parametrize(
    ("prompt", "requests_fraction"),
    [
        ("What is the recall?", False),
        ("Give the recall as a\nfraction.", True),
        ("As a reduced fraction, what is the recall?", True),
        ("Give the errors as a fraction of all rows.", False),
    ],
)
def test_render_decimal_stem_requests_decimal(format_name, prompt, requests_fraction):
    export = export_variants(format_name, make_numeric("0.5", "0.01", prompt=prompt))
    assert "Answer with a decimal number, to within 0.01." in export.text
    assert ("type its decimal value" in export.text) == requests_fraction
    assert ("asks for a fraction" in export.warnings) == requests_fraction


@pytest.mark.parametrize(
    ("key", "expected_key", "expected_tolerance"),
    [
        ("0.03125", "0.03125", "0"),
        ("0.30000000000000004", "0.3", "0"),
        ("12345678901234567", "12345678901234567", "0"),
        ("0.333333333333", "0.333333333333", "0.0001"),
        ("-0.00142857142857", "-0.00142857142857", "0.000001"),
    ],
)
def test_adapt_numeric_key_makes_exact_key_typeable(key, expected_key, expected_tolerance):
    export = export_variants("moodle", make_numeric(key, "0"))
    question = fromstring(export.content)[-1]
    assert question.findtext("answer/text") == expected_key
    assert question.findtext("answer/tolerance") == expected_tolerance
    assert f"to within {expected_tolerance}." in question.findtext("questiontext/text")
    assert ("states a tolerance" in export.warnings) == bool(Decimal(expected_tolerance))


@pytest.mark.parametrize("format_name", ["moodle", "gift"])
@pytest.mark.parametrize("key", ["1e-30", "-1e300"])
def test_export_skips_and_reports_key_outside_moodle_range(format_name, key):
    export = export_variants(format_name, make_numeric(key, "0"))
    assert "Asked?" not in export.text
    assert export.warnings.startswith("left out, since Moodle cannot grade a key")


@pytest.mark.parametrize("format_name", ["moodle", "gift", "qti"])
def test_render_decimal_stem_states_unit_and_forbids_typing_it(format_name):
    text = export_variants(format_name, make_numeric("3", "0.5", unit="%")).text
    assert "Answer with a decimal number, in %, to within 0.5." in text
    assert "Do not type the unit." in text
