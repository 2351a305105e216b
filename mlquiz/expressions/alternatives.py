"""Other readings of a response, which its author may have meant instead of the standard one."""

from collections.abc import Callable, Iterator
from contextlib import suppress

from mlquiz.expressions.errors import ExpressionError
from mlquiz.expressions.nodes import Node, build_node
from mlquiz.expressions.variables import is_square


def _rewrite_tree(node: Node, rewrite: Callable[[Node], Node]) -> Node:
    if not node.operands:
        return node
    operands = (_rewrite_tree(operand, rewrite) for operand in node.operands)
    return rewrite(build_node(node.operator, *operands))


def _convert_invalid_product(node: Node) -> Node:
    is_invalid = node.operator == "multiply" and node.shape_error
    return build_node("hadamard", *node.operands) if is_invalid else node


def _convert_vector_power(node: Node) -> Node:
    if node.operator != "entry_power" or is_square(node.shape):
        return node
    base, exponent = node.operands
    is_norm = base.is_array and not exponent.is_array
    return build_node("power", build_node("norm", base), exponent) if is_norm else node


_REMEDIES = {
    _convert_invalid_product: "Write `.*` for an elementwise product, as in `a .* b`.",
    _convert_vector_power: "`v^2` squares each entry. For the squared norm, write ||v||^2.",
}


def iter_alternative_readings(node: Node) -> Iterator[tuple[Node, str]]:
    """Yield each reading that differs from `node`, with a message that says how to type it."""
    for rewrite, remedy in _REMEDIES.items():
        with suppress(ExpressionError):  # The rewritten tree may exceed the depth limit.
            if (alternative := _rewrite_tree(node, rewrite)) != node:
                yield alternative, remedy
