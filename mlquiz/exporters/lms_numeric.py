"""Adapts numeric questions to an LMS, whose input accepts only a decimal number."""

import re
from dataclasses import replace
from decimal import Context, Decimal

from mlquiz.exporters.item import ExportItem
from mlquiz.file_formats import format_decimal
from mlquiz.interactions.numeric import NumericInteraction

_LOCK_PRECISION = Context(prec=12)  # A lock stores 12 significant digits of a computed value.
_MAX_EXACT_DIGITS = 10
_MAX_ROUNDING_TOLERANCE = Decimal("0.0001")
# "As a fraction of" asks for a proportion, not for a notation.
_FRACTION_REQUEST = re.compile(r"\bas\s+an?\s+(?:\w+\s+)?fraction\b(?!\s+of\b)", re.IGNORECASE)


def render_decimal_stem(interaction: NumericInteraction, item: ExportItem) -> str:
    """Return the stem of `item`, ending with the instruction to type a decimal number."""
    instruction = (
        f"Answer with a decimal number, {interaction.instruction}. "
        "Type only digits, a sign and a decimal point."
    )
    if interaction.unit:
        instruction += " Do not type the unit."
    if any(map(_FRACTION_REQUEST.search, item.prompt_texts)):
        item.add_warning("the prompt asks for a fraction, but the LMS accepts only a decimal")
        instruction += " Where the question asks for a fraction, type its decimal value."
    return item.render_stem(instruction)


def adapt_numeric_key(interaction: NumericInteraction, item: ExportItem) -> NumericInteraction:
    """Return `interaction` with a key that a typed decimal can match, and report a change."""
    key = interaction.correct_value
    if interaction.tolerance or key == key.to_integral_value():
        return interaction
    # mlquiz allows for floating-point error in an exact key, and an LMS does not.
    rounded_key = key.normalize(_LOCK_PRECISION)
    if len(rounded_key.as_tuple().digits) <= _MAX_EXACT_DIGITS:
        return replace(interaction, correct_value=rounded_key)
    item.add_warning("the exact key has no short decimal form, so the export states a tolerance")
    tolerance = min(Decimal(1).scaleb(key.adjusted() - 3), _MAX_ROUNDING_TOLERANCE)
    precision = f"to within {format_decimal(tolerance)}"
    return replace(interaction, tolerance=tolerance, precision=precision)
