"""Rejects token sequences that people type with more than one meaning."""

from collections.abc import Sequence

from mlquiz.expressions.errors import ExpressionError
from mlquiz.expressions.lexer import Token
from mlquiz.expressions.names import TRANSPOSE
from mlquiz.expressions.nodes import Node

_END = Token("END", "", is_spaced=True)


def reject_ambiguous_tokens(tokens: Sequence[Token]) -> None:
    padded = [*tokens, *[_END] * 5]
    for index, token in enumerate(tokens):
        following = padded[index + 1 : index + 4]
        if token.kind == following[0].kind == "NUMBER":
            raise ExpressionError(
                f"`{token.text} {following[0].text}` is two numbers with no operator between them."
            )
        is_indexed = following[0].text == "[" and following[1].kind == "NUMBER"
        if token.kind in ("NAME", "FUNCTION") and is_indexed and following[2].text == "]":
            raise ExpressionError(f"An index, as in `{token.text}[1]`, is not supported.")
        if token.kind == "POWER" and token.text != "**" and index:
            _reject_ambiguous_exponent(tokens[index - 1], padded[index + 1 :])


def _reject_ambiguous_exponent(base: Token, tokens: Sequence[Token]) -> None:
    """`tokens` follow the `^`. Without brackets, the end of the exponent may be unclear."""
    if tokens[0].text == "+" and tokens[1].kind != "NUMBER":
        raise ExpressionError("`^+` is not supported. Write out the pseudo-inverse, or use max.")
    is_signed = tokens[0].kind == "SIGN"
    exponent, *rest = tokens[is_signed:]
    if exponent.kind not in ("NUMBER", "NAME") or exponent.meaning == TRANSPOSE:
        return
    if isinstance(base.meaning, str) and base.kind == "FUNCTION":
        return
    is_number = exponent.kind == "NUMBER"
    is_exponential = base.meaning == Node("constant", text="e")
    # The exponent may have a power of its own, as in e^-x^2.
    while rest[0].kind == "POWER" and rest[1].kind in ("NUMBER", "NAME") and is_exponential:
        rest = rest[2:]
    next_token, after_next = rest[:2]
    is_adjacent = not next_token.is_spaced
    is_operand_next = after_next.kind in ("NUMBER", "NAME") and not after_next.is_spaced
    is_coefficient = is_exponential and (is_signed or is_number)
    if next_token.kind == "NAME":
        is_ambiguous = (is_coefficient and next_token.text != "e") or (
            is_adjacent and (base.kind == "NUMBER" or not (is_number or exponent.text in "Tt"))
        )
    elif next_token.kind in ("OPEN", "FUNCTION", "BAR_OPEN"):
        is_ambiguous = is_coefficient and is_adjacent
    elif next_token.text == "/" and is_adjacent:
        is_half_integer = after_next.text == "2" and is_signed and is_number
        is_ambiguous = exponent.text == "1" and not is_signed
        is_ambiguous |= is_half_integer or (is_exponential and is_operand_next)
        is_ambiguous |= is_exponential and not is_number and rest[0] is not tokens[is_signed + 1]
    elif next_token.text == "*" and is_adjacent:
        is_ambiguous = is_coefficient and is_operand_next and after_next.text != "e"
    elif next_token.kind == "SIGN" and is_adjacent and is_operand_next:
        is_variable_base = not is_exponential and base.kind != "NUMBER"
        is_ambiguous = (
            is_variable_base and not is_signed and (exponent.text == "1" or not is_number)
        )
    else:
        is_ambiguous = False
    if is_ambiguous:
        raise ExpressionError(
            f"It is unclear where the exponent `{'-' * is_signed}{exponent.text}` ends. "
            "Put the whole exponent in brackets, as in e^(2x) or e^(2) x."
        )
