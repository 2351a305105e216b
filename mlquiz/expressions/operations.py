"""Chooses the operation that an operator or function means for the shapes of its operands."""

from collections.abc import Sequence
from functools import partial, reduce

from mlquiz.expressions.errors import ExpressionError
from mlquiz.expressions.names import TRANSPOSE
from mlquiz.expressions.nodes import Node, build_node
from mlquiz.expressions.variables import SCALAR, Size, is_column, is_row, is_square

ONE, TWO = Node("number", text="1"), Node("number", text="2")
EULER = Node("constant", text="e")
_MATRIX_FUNCTIONS = frozenset("exp log log2 log10 sqrt sin cos tan sinh cosh".split())
_BINARY_FUNCTIONS = ("dot", "outer", "solve", "pow")
_ONES_MESSAGE = "1 is a scalar, not a vector of ones. For the sum of a vector v, write sum(v)."


def build_sum(symbol: str, left: Node, right: Node) -> Node:
    node = build_node("add" if symbol.endswith("+") else "subtract", left, right)
    has_scalar = any(not (operand.is_array or operand.is_zero) for operand in (left, right))
    if has_scalar and is_square(node.shape) and not symbol.startswith("."):
        raise ExpressionError(
            "A scalar c added to a square matrix is ambiguous. "
            "Write `c I` for the diagonal, or use `.+` or `.-` for every entry."
        )
    return node


def build_product(symbol: str, left: Node, right: Node, is_numpy: bool = False) -> Node:
    """`symbol` is empty for an implicit product. `is_numpy` is true if the text is numpy code."""
    if symbol in (".*", "⊙"):
        return build_node("hadamard", left, right)
    if left.is_array and right == ONE:
        raise ExpressionError(_ONES_MESSAGE)
    are_vectors = is_column(left.shape) and left.shape == right.shape
    if symbol in ("@", "·") and are_vectors:
        return build_node("multiply", build_node("transpose", left), right)
    if symbol == "@" and is_column(left.shape) and left.shape[0] == right.shape[0]:
        return build_node("multiply", build_node("transpose", right), left)  # A 1-D array in numpy.
    if symbol == "*" and is_numpy and are_vectors:
        return build_node("hadamard", left, right)
    node = build_node("multiply", left, right)
    if symbol in ("*", "×") and left.is_array and right.is_array:
        is_elementwise_only = left.shape == right.shape and bool(node.shape_error)
        if is_elementwise_only or is_numpy:
            raise ExpressionError(
                f"`{symbol}` between these arrays is ambiguous. Write `a .* b` for the elementwise "
                "product, `a^T b` for the inner product, or `A @ b` for the matrix product."
            )
    return node


def build_implicit_product(factors: Sequence[Node]) -> Node:
    """Multiply from the left. A scalar such as `x^T x` may follow a matrix without brackets."""
    product, index = factors[0], 1
    while index < len(factors):
        factor, index = factors[index], index + 1
        if product.is_array and is_row(factor.shape) and product.shape[1] != 1:
            scalar = factor
            for end in range(index, len(factors)):
                scalar = build_node("multiply", scalar, factors[end])
                if scalar.shape == SCALAR and not scalar.shape_error:
                    factor, index = scalar, end + 1
                    break
        product = build_product("", product, factor)
    return product


def build_quotient(symbol: str, left: Node, right: Node) -> Node:
    if symbol == "/" and is_square(right.shape):
        raise ExpressionError(
            "Division by a matrix A is ambiguous. Multiply by `A^-1`, or use `./` for each entry."
        )
    return build_node("divide", left, right)


def is_transpose_exponent(base: Node, exponent: Node) -> bool:
    """A declared `T` is the transpose only on an array, so that `gamma^T` stays a power."""
    if exponent.operator == "negate":
        exponent = exponent.operands[0]
    if exponent.operator != "name" or exponent.text not in ("T", "t") or not base.is_array:
        return exponent == TRANSPOSE
    if is_square(base.shape) and exponent.text == "T":
        raise ExpressionError(
            "`A^T` is ambiguous, since T is a variable. Write `A'`, or `A^(1 T)` for the power."
        )
    return not is_square(base.shape)


def build_transpose(operand: Node) -> Node:
    if operand == ONE:
        raise ExpressionError(_ONES_MESSAGE)
    if not any(node.is_array for node in operand.iter_nodes()):
        raise ExpressionError("That transposes a scalar. `^T` is for a vector or a matrix.")
    return build_node("transpose", operand)


def build_power(symbol: str, base: Node, exponent: Node, is_numpy: bool = False) -> Node:
    if is_transpose_exponent(base, exponent):
        transpose = build_transpose(base)
        return build_node("inv", transpose) if exponent.operator == "negate" else transpose
    if symbol == ".^":
        return build_node("entry_power", base, exponent)
    if base == EULER:
        return build_call("exp", [exponent])
    if is_square(exponent.shape) or (is_square(base.shape) and exponent.is_array):
        raise ExpressionError("That power is ambiguous. Write `.^` to raise each entry.")
    if is_square(base.shape) and is_numpy and symbol == "**":
        raise ExpressionError(
            "`**` on a matrix is ambiguous. Write `A^2`, or `A.^2` for each entry."
        )
    if 1 not in base.shape and exponent == build_node("negate", ONE):
        return build_node("inv", base)
    is_matrix_power = is_square(base.shape) or not (base.is_array or exponent.is_array)
    return build_node("power" if is_matrix_power else "entry_power", base, exponent)


def build_call(function: str, arguments: Sequence[Node]) -> Node:
    if function in ("max", "min") and len(arguments) > 1:
        return reduce(partial(build_node, function), arguments)
    if function == "norm" and len(arguments) == 2 and arguments[1] in (ONE, TWO):
        return build_node(f"norm_{arguments[1].text}", arguments[0])
    expected_count = 2 if function in _BINARY_FUNCTIONS else 1
    if len(arguments) != expected_count:
        noun = "one argument" if expected_count == 1 else "two arguments"
        raise ExpressionError(f"{function} takes {noun}, not {len(arguments)}.")
    first, last = arguments[0], arguments[-1]
    match function:
        case "dot":
            return build_product("@", first, last)
        case "outer":
            return build_node("multiply", first, build_node("transpose", last))
        case "solve":
            return build_node("multiply", build_node("inv", first), last)
        case "pow":
            return build_power("**", first, last, is_numpy=True)
        case "square":
            return build_power("**", first, TWO, is_numpy=True)
        case "log1p":
            return build_call("log", [build_sum(".+", ONE, first)])
        case "sech":
            return build_node("divide", ONE, build_call("cosh", [first]))
        case "eye":
            return _build_identity(first)
        case "bars" if first.is_array and not is_square(first.shape):
            raise ExpressionError(
                "|v| of an array is ambiguous. Write ||v|| for the norm, or abs(v) for each entry."
            )
        case "bars":
            return build_node("det" if first.is_array else "abs", first)
        case "softmax" if not (first.is_array or first.shape_error):
            raise ExpressionError("softmax takes a vector or a matrix, not a scalar.")
    if function in _MATRIX_FUNCTIONS and is_square(first.shape):
        remedies = {"exp": " Write `e.^A` for each entry.", "sqrt": " Write `A^(1/2)` or `A.^0.5`."}
        raise ExpressionError(
            f"{function} of a square matrix could be elementwise or the matrix function."
            + remedies.get(function, "")
        )
    return build_node(function, first)


def _build_identity(size_node: Node) -> Node:
    if size_node.operator not in ("name", "number") or size_node.is_array:
        raise ExpressionError("eye takes one size, as in eye(n).")
    size: Size = int(size_node.text) if size_node.text.isdigit() else size_node.text
    return Node("identity", text=size_node.text, shape=(size, size))
