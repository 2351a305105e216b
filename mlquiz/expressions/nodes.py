"""The expression tree, and the symbolic shape of each operation."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

lazy from mlquiz.expressions.errors import ExpressionError
lazy from mlquiz.expressions.variables import (
    SCALAR,
    UNSIZED,
    Shape,
    Size,
    describe_shape,
    is_column,
    is_row,
    is_square,
)

MAX_DEPTH = 100
# `multiply` is the matrix product, and `power` of a square matrix is the matrix power.
_BROADCAST_VERBS = {
    "add": "add",
    "subtract": "subtract",
    "divide": "divide elementwise",
    "hadamard": "multiply elementwise",
    "entry_power": "raise elementwise",
    "max": "compare",
    "min": "compare",
}
_REDUCTIONS = frozenset("sum mean max min norm norm_1 norm_2 norm_inf tr det".split())


@dataclass(frozen=True)
class Node:
    operator: str  # `number`, `name`, `constant`, `identity`, or an operation or function.
    operands: tuple[Node, ...] = ()
    text: str = ""  # Of a leaf.
    shape: Shape = SCALAR
    shape_error: str = ""  # The first one in this subtree, which makes `shape` meaningless.
    depth: int = 1

    @property
    def is_array(self) -> bool:
        return self.shape != SCALAR

    @property
    def is_zero(self) -> bool:
        """Whether this is the literal 0, which stands for an array of any shape."""
        return self.operator == "number" and float(self.text) == 0

    def iter_nodes(self) -> Iterator[Node]:
        pending = [self]
        while pending:
            yield (node := pending.pop())
            pending += node.operands


class _ShapeError(Exception):
    pass


def build_node(operator: str, *operands: Node) -> Node:
    """Apply `operator`. Incompatible shapes set `shape_error`, since they make a wrong answer."""
    depth = 1 + max(operand.depth for operand in operands)
    if depth > MAX_DEPTH:
        raise ExpressionError(f"That expression chains more than {MAX_DEPTH} operations.")
    shape = SCALAR
    shape_error = next(filter(None, (operand.shape_error for operand in operands)), "")
    if not shape_error:
        operands = _resolve_identity_sizes(operator, operands)
        try:
            shape = _infer_shape(operator, *(operand.shape for operand in operands))
        except _ShapeError as error:
            shape_error = str(error)
    return Node(operator, operands, "", shape, shape_error, depth)


def set_identity_size(node: Node, size: Size) -> Node:
    """Return `node` as a `size` × `size` matrix if it is unsized, and otherwise unchanged."""
    if node.shape != UNSIZED:
        return node
    operands = tuple(set_identity_size(operand, size) for operand in node.operands)
    return replace(node, operands=operands, shape=(size, size))


def _resolve_identity_sizes(operator: str, operands: tuple[Node, ...]) -> tuple[Node, ...]:
    if len(operands) == 1:
        if operands[0].shape == UNSIZED and operator in {*_REDUCTIONS, "diag", "softmax"}:
            raise ExpressionError("The size of I is unknown here. Write it, as in I_n.")
        return operands
    left, right = operands
    if left.shape == UNSIZED and right.is_array:
        return set_identity_size(left, right.shape[0]), right
    if right.shape == UNSIZED and left.is_array:
        return left, set_identity_size(right, left.shape[1 if operator == "multiply" else 0])
    return operands


def _infer_shape(operator: str, shape: Shape, other: Shape | None = None) -> Shape:
    if other is not None:
        return _infer_binary_shape(operator, shape, other)
    if operator in ("inv", "det", "tr") and shape[0] != shape[1]:
        raise _ShapeError(f"{operator} needs a square matrix, not {describe_shape(shape)}")
    if operator == "diag" and shape != SCALAR:
        if is_square(shape):
            return shape[0], 1
        if not (is_column(shape) or is_row(shape)):
            raise _ShapeError(
                f"diag needs a vector or a square matrix, not {describe_shape(shape)}"
            )
        size = shape[0] if is_column(shape) else shape[1]
        return size, size
    if operator == "transpose":
        return shape[1], shape[0]
    return SCALAR if operator in _REDUCTIONS else shape


def _infer_binary_shape(operator: str, left: Shape, right: Shape) -> Shape:
    if SCALAR in (left, right):
        return right if left == SCALAR else left
    if operator == "multiply":
        if left[1] == right[0]:
            return left[0], right[1]
        raise _ShapeError(f"cannot multiply {describe_shape(left)} by {describe_shape(right)}")
    if left == right:
        return left
    verb = _BROADCAST_VERBS[operator]
    raise _ShapeError(f"cannot {verb} {describe_shape(left)} and {describe_shape(right)}")
