"""The grammar of a typed expression, and the conversion of its parse tree to nodes."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import Any, NamedTuple

import lark

from mlquiz.expressions import operations
from mlquiz.expressions.ambiguity import reject_ambiguous_tokens
from mlquiz.expressions.constants import reject_invalid_constants
from mlquiz.expressions.errors import ExpressionError
from mlquiz.expressions.lexer import Token, split_tokens
from mlquiz.expressions.names import TRANSPOSE
from mlquiz.expressions.nodes import Node, build_node
from mlquiz.expressions.notation import normalize_notation, split_equation
from mlquiz.expressions.variables import Variable

MAX_LENGTH = 500
# A function name is a factor, since its argument may be bracketed or not: `sin(x)^2`, `sin^2 x`.
_GRAMMAR = """
sum: term (SIGN term)*
term: run (MULTIPLY run)*
run: SIGN* factor+
factor: primary suffix*
suffix: POWER SIGN? primary | POSTFIX | METHOD group
?primary: NUMBER | NAME | FUNCTION | group | fraction | bars
group: OPEN (sum (COMMA sum)*)? CLOSE
fraction: FRACTION group group
bars: BAR_OPEN sum BAR_CLOSE
%declare SIGN MULTIPLY POWER POSTFIX METHOD NUMBER NAME FUNCTION
%declare OPEN CLOSE COMMA FRACTION BAR_OPEN BAR_CLOSE
"""
_COMMA_MESSAGE = "A comma only separates a function's arguments. Use a decimal point in a number."
_NUMPY_CODE = re.compile(r"@|\b(?:np|numpy|torch)\.|\.dot\(")
# Such as dy/dx or p(x), which are also valid products.
_LABEL = re.compile(r"d.*/ ?d.*|\w+'* ?[(\[][^()+]*[)\]]|\w+'+")


class _TokenFeeder(lark.lexer.Lexer):
    """Passes the lexer's tokens to lark, each with its index as its text."""

    def __init__(self, configuration: Any) -> None:
        pass

    def lex(self, tokens: Any) -> Iterator[lark.Token]:  # type: ignore[override]
        return (lark.Token(token.kind, str(index)) for index, token in enumerate(tokens))


@cache
def _get_parser() -> Any:
    return lark.Lark(_GRAMMAR, start="sum", parser="lalr", lexer=_TokenFeeder)


@lru_cache(maxsize=256)
def parse_expression(text: str, variables: tuple[Variable, ...] = ()) -> Node:
    """Raise ExpressionError unless `text` has exactly one natural reading."""
    if len(text) > MAX_LENGTH:
        raise ExpressionError(f"An expression has at most {MAX_LENGTH} characters.")
    left_side, expression = split_equation(normalize_notation(text))
    if left_side and not _is_label(left_side, variables):
        raise ExpressionError("That is an equation. Type only the expression that is asked for.")
    node = _parse_normalized(expression.rstrip(".; "), variables, bool(_NUMPY_CODE.search(text)))
    reject_invalid_constants(node)
    return node


def _is_label(left_side: str, variables: tuple[Variable, ...]) -> bool:
    """Whether `left_side` only names the result, as `grad`, `w*` and `dL/dw` do."""
    try:
        node = _parse_normalized(left_side, variables, is_numpy=False)
    except ExpressionError:
        return not left_side[0].isdigit()
    return node.operator == "name" or bool(_LABEL.fullmatch(left_side))


def _parse_normalized(text: str, variables: tuple[Variable, ...], is_numpy: bool) -> Node:
    if not (tokens := split_tokens(text, variables)):
        raise ExpressionError("The expression is empty.")
    try:
        tree = _get_parser().parse(tokens)
    except lark.UnexpectedToken as error:
        if error.token.type == "$END":
            raise ExpressionError(
                f"The expression is incomplete after `{tokens[-1].text}`."
            ) from None
        token = tokens[int(error.token)]
        if token.kind == "COMMA":
            raise ExpressionError(_COMMA_MESSAGE) from None
        raise ExpressionError(f"An operand is missing before `{token.text}`.") from None
    reject_ambiguous_tokens(tokens)
    node = _TreeConverter(tokens, is_numpy).convert_sum(tree)
    sizes = {size for variable in variables for size in variable.dimensions}
    for item in node.iter_nodes():
        if item == TRANSPOSE:
            raise ExpressionError("A transpose is written `^T`, with nothing else in the exponent.")
        if item == operations.EULER and any(name == "epsilon" for name, *_ in variables):
            raise ExpressionError("`e` is ambiguous here. Write `epsilon`, or `exp(1)`.")
        if item.operator == "identity" and item.text and item.shape[0] not in sizes:
            raise ExpressionError(f"{item.text} is not the size of any variable.")
    return node


class _Factor(NamedTuple):
    node: Node
    first_token: Token
    has_bare_argument: bool = False  # As in `log x`.


class _TreeConverter:
    def __init__(self, tokens: Sequence[Token], is_numpy: bool) -> None:
        self._tokens, self._is_numpy = tokens, is_numpy

    def _get_first_token(self, tree: Any) -> Token:
        while isinstance(tree, lark.Tree):
            tree = tree.children[0]
        return self._tokens[int(tree)]

    def convert_sum(self, tree: Any) -> Node:
        node = self._convert_term(tree.children[0])
        for sign, term in zip(tree.children[1::2], tree.children[2::2], strict=True):
            symbol = self._get_first_token(sign).text
            node = operations.build_sum(symbol, node, self._convert_term(term))
        return node

    def _convert_term(self, tree: Any) -> Node:
        is_negative, factors = self._convert_run(tree.children[0])
        node = self._multiply_factors(is_negative, factors)
        for operator, run in zip(tree.children[1::2], tree.children[2::2], strict=True):
            symbol, previous = self._get_first_token(operator).text, factors
            is_negative, factors = self._convert_run(run)
            if symbol in ("/", "./"):
                _reject_ambiguous_quotient(previous, factors)
                divisor = self._multiply_factors(is_negative, factors[:1])
                quotient = operations.build_quotient(symbol, node, divisor)
                node = operations.build_implicit_product([quotient, *(f.node for f in factors[1:])])
                continue
            left, right = node, self._multiply_factors(is_negative, factors)
            node = operations.build_product(symbol, left, right, self._is_numpy)
            array_counts = (sum(f.node.is_array for f in side) for side in (previous, factors))
            if node.operator == "hadamard" and node.shape_error and max(array_counts) > 1:
                raise ExpressionError(f"Put brackets around the operands of `{symbol}`.")
        return node

    def _multiply_factors(self, is_negative: bool, factors: Sequence[_Factor]) -> Node:
        product = operations.build_implicit_product([factor.node for factor in factors])
        return build_node("negate", product) if is_negative else product

    def _convert_run(self, tree: Any) -> tuple[bool, list[_Factor]]:
        """Return whether the run is negated, and its factors with their functions applied."""
        signs = [self._get_first_token(item) for item in tree.children if isinstance(item, str)]
        pending = tree.children[len(signs) :]
        factors: list[_Factor] = []
        while pending:
            factor = self._take_factor(pending)
            if factors and factors[-1].has_bare_argument and factor.first_token.kind != "FUNCTION":
                raise _build_argument_error(factors[-1].first_token)
            factors.append(factor)
        return sum(sign.text.endswith("-") for sign in signs) % 2 == 1, factors

    def _take_factor(self, pending: list[Any]) -> _Factor:
        """Remove one factor from `pending`, with its argument if it is a function."""
        primary, *suffixes = pending.pop(0).children
        token = self._get_first_token(primary)
        if token.kind != "FUNCTION":
            return _Factor(self._apply_suffixes(self._convert_primary(primary), suffixes), token)
        if not pending:
            raise ExpressionError(
                f"`{token.text}` is a function, and needs an argument in brackets."
            )
        argument, *argument_suffixes = pending[0].children
        argument_kind = self._get_first_token(argument).kind
        if argument_kind == "OPEN":
            del pending[0]
            arguments, is_bare = self._convert_arguments(argument), False
        elif (argument_suffixes and argument_kind != "FUNCTION") or token.text in ("sigma", "σ"):
            raise _build_argument_error(token)
        else:
            inner = self._take_factor(pending)
            arguments, argument_suffixes = [inner.node], []
            is_bare = inner.has_bare_argument or argument_kind in ("NAME", "NUMBER")
        if not all(map(self._is_positive_power, suffixes)):
            raise ExpressionError(
                f"Write out the derivative or inverse of {token.text}. For a power, write "
                f"{token.text}(x)^2."
            )
        node = operations.build_call(str(token.meaning), arguments)
        return _Factor(self._apply_suffixes(node, [*suffixes, *argument_suffixes]), token, is_bare)

    def _is_positive_power(self, suffix: Any) -> bool:
        if len(suffix.children) != 2 or self._get_first_token(suffix).kind != "POWER":
            return False
        return self._convert_primary(suffix.children[1]).operator == "number"

    def _convert_arguments(self, group: Any) -> list[Node]:
        return [self.convert_sum(item) for item in group.children if isinstance(item, lark.Tree)]

    def _convert_primary(self, tree: Any) -> Node:
        token = self._get_first_token(tree)
        if isinstance(token.meaning, Node):
            return token.meaning
        if token.kind == "FUNCTION":
            raise ExpressionError(f"Put the exponent that starts with {token.text} in brackets.")
        if token.kind == "FRACTION":
            return operations.build_quotient("/", *map(self._convert_primary, tree.children[1:]))
        arguments = self._convert_arguments(tree)
        if token.kind == "BAR_OPEN":
            function = self._get_first_token(tree.children[-1]).meaning
            return operations.build_call(str(function), arguments)
        if len(arguments) != 1:
            raise ExpressionError(_COMMA_MESSAGE if arguments else "The brackets are empty.")
        return arguments[0]

    def _apply_suffixes(self, node: Node, suffixes: Sequence[Any]) -> Node:
        for index, suffix in enumerate(suffixes):
            token = self._get_first_token(suffix)
            if token.kind == "METHOD":
                arguments = [node, *self._convert_arguments(suffix.children[1])]
                node = operations.build_call(str(token.meaning), arguments)
            elif token.text == "!":
                if node.operator == "factorial":
                    raise ExpressionError("The double factorial is not supported.")
                node = build_node("factorial", node)
            elif token.kind == "POSTFIX":
                if token.text == "'" and not (node.is_array or node.shape_error):
                    raise ExpressionError("`'` is the transpose. Write out a derivative in full.")
                node = operations.build_transpose(node)
            else:
                exponent = self._convert_primary(suffix.children[-1])
                # Powers of a scalar associate to the right; `A^-1^T` applies from the left.
                is_tower = not (node.is_array or operations.is_transpose_exponent(node, exponent))
                if is_tower:
                    exponent = self._apply_suffixes(exponent, suffixes[index + 1 :])
                if self._get_first_token(suffix.children[1]).text == "-":
                    exponent = build_node("negate", exponent)
                node = operations.build_power(token.text, node, exponent, self._is_numpy)
                if is_tower:
                    break
        return node


def _build_argument_error(function: Token) -> ExpressionError:
    return ExpressionError(
        f"It is unclear where the argument of {function.text} ends. "
        f"Put it in brackets, as in {function.text}(x^2) or {function.text}(x)^2."
    )


def _reject_ambiguous_quotient(numerator: Sequence[_Factor], divisor: Sequence[_Factor]) -> None:
    """Allow further factors after a divisor only if they cannot plausibly belong to it."""
    last = numerator[-1]
    is_root = last.node.operator == "sqrt" and last.node.operands[0].operator == "number"
    if last.has_bare_argument and not is_root and divisor[0].first_token.kind != "FUNCTION":
        raise _build_argument_error(last.first_token)
    if len(divisor) == 1:
        return
    first, second = divisor[:2]
    remainder = operations.build_implicit_product([factor.node for factor in divisor[1:]])
    is_array_product = second.node.is_array and remainder.is_array
    if not first.node.is_array and (is_array_product or remainder.shape_error):
        return  # As in `2/n X^T y`.
    is_coefficient = len(numerator) == 1 and last.node.operator == first.node.operator == "number"
    is_separate = (
        second.first_token.kind in ("OPEN", "BAR_OPEN")
        or second.node.is_array
        or second.node.operator in ("log", "tr")
    )
    if not (is_coefficient and is_separate and second.first_token.is_spaced):
        raise ExpressionError(
            "It is unclear where the denominator ends: a/bc could be a/(b c) or (a/b) c. "
            "Add brackets."
        )
