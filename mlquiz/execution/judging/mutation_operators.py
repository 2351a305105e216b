"""The mutation operators: for one syntax node, the plausible mistakes that could replace it.

An edit that is usually harmless, such as `axis=1` to `axis=-1` or swapping the operands of `+`, is
not generated: it would survive any tests.
"""

import ast
from collections.abc import Iterator
from copy import copy
from typing import Any, NamedTuple


class NodeContext(NamedTuple):
    ancestors: tuple[ast.AST, ...]  # Outermost first.
    parameters: frozenset[str]  # Of the enclosing functions.
    bound_names: frozenset[str]  # The parameters, and names assigned earlier in the source.


def _build_pairs(text: str) -> dict[str, str]:
    pairs = dict(pair.split("/") for pair in text.split())
    return pairs | {second: first for first, second in pairs.items()}


_OPERATOR_SWAPS: dict[type[ast.AST], type[ast.AST]] = {
    ast.Add: ast.Sub,
    ast.Sub: ast.Add,
    ast.Mult: ast.Div,
    ast.Div: ast.Mult,
    ast.FloorDiv: ast.Mult,
    ast.Mod: ast.FloorDiv,
    ast.Pow: ast.Mult,
    ast.MatMult: ast.Mult,
    ast.BitAnd: ast.BitOr,
    ast.BitOr: ast.BitAnd,
    ast.And: ast.Or,
    ast.Or: ast.And,
    ast.Lt: ast.Gt,
    ast.Gt: ast.Lt,
    ast.LtE: ast.GtE,
    ast.GtE: ast.LtE,
    ast.Eq: ast.NotEq,
    ast.NotEq: ast.Eq,
    ast.In: ast.NotIn,
    ast.NotIn: ast.In,
    ast.Is: ast.IsNot,
    ast.IsNot: ast.Is,
}
_BOUNDARY_SWAPS: dict[type[ast.AST], type[ast.AST]] = {
    ast.Lt: ast.LtE,
    ast.LtE: ast.Lt,
    ast.Gt: ast.GtE,
    ast.GtE: ast.Gt,
}
_FUNCTION_SWAPS = _build_pairs(
    "max/min amax/amin argmax/argmin maximum/minimum sum/mean std/var any/all floor/ceil "
    "zeros/ones zeros_like/ones_like tril/triu sin/cos"
)
_REMOVABLE_FUNCTIONS = frozenset("abs exp log log2 sigmoid sign sqrt tanh relu".split())
_REMOVABLE_METHODS = _REMOVABLE_FUNCTIONS | frozenset("detach swapaxes t transpose".split())
_REDUCTIONS = frozenset(
    """all amax amin any argmax argmin cumsum logsumexp max mean median min norm prod std sum
    var""".split()
)
_COMMUTATIVE_FUNCTIONS = frozenset(
    """accuracy_score add allclose array_equal corrcoef cov dot hypot inner isclose logaddexp
    logical_and logical_or max maximum mean_absolute_error mean_squared_error min minimum mse_loss
    multiply swapaxes transpose vdot""".split()
)
_CONVERSIONS = frozenset("array as_tensor asarray astype atleast_1d atleast_2d float list".split())
_AXIS_KEYWORDS = ("axis", "dim")
# Changing these alters precision, speed or the random stream, and not the specified result.
_NEUTRAL_KEYWORDS = frozenset(
    "atol device dtype generator kind max_iter n_init n_jobs random_state rcond rng rtol seed "
    "stable tol".split()
)
_NEUTRAL_FUNCTIONS = frozenset("default_rng manual_seed print RandomState seed".split())
_NEUTRAL_STATEMENTS = (ast.Assert, ast.Raise, ast.Import, ast.ImportFrom, ast.JoinedStr)
_EPSILON_LIMIT = 1e-4  # A smaller constant is a tolerance or a guard against division by zero.
_LARGE_CONSTANT = 10


def is_excluded(node: ast.AST, parent: ast.AST) -> bool:
    """Whether `node` and its descendants are never mutated."""
    match node:
        case ast.arguments():
            return True
        case ast.keyword(name):
            return name in _NEUTRAL_KEYWORDS
        case ast.Call() | ast.Expr(ast.Call()):
            return _get_function_name(getattr(node, "value", node)) in _NEUTRAL_FUNCTIONS
    annotations = (getattr(parent, "returns", None), getattr(parent, "annotation", None))
    is_decorator = node in getattr(parent, "decorator_list", ())
    return isinstance(node, _NEUTRAL_STATEMENTS) or is_decorator or node in annotations


def iter_replacements(node: ast.AST, context: NodeContext) -> Iterator[ast.AST]:
    match node:
        case ast.BinOp():
            yield from _mutate_binary_operation(node, context)
        case ast.BoolOp(operator):
            yield _copy_node(node, op=_OPERATOR_SWAPS[type(operator)]())
        case ast.Compare():
            yield from _mutate_comparison(node)
        case ast.UnaryOp(operator, operand) if not isinstance(operator, ast.UAdd):
            if not _is_axis(context.ancestors[-1]) and not _is_in_shape(context):
                yield operand
        case ast.Constant():
            yield from map(ast.Constant, _mutate_constant(node.value, context))
        case ast.Attribute(value, "T" | "mT"):
            yield value
        case ast.Call():
            yield from _mutate_call(node, context)
        case ast.AugAssign(target, operator, value):
            if type(operator) in _OPERATOR_SWAPS:
                yield _copy_node(node, op=_OPERATOR_SWAPS[type(operator)]())
            yield ast.Assign([target], value, lineno=node.lineno)
            yield ast.Pass()
        case ast.Expr(ast.Call()) | ast.Continue():
            yield ast.Pass()
        case ast.Assign(targets, value) if _get_function_name(value) not in _CONVERSIONS:
            # Dropping the first assignment of a name would only raise NameError.
            if all(_is_reassignment(target, context) for target in targets):
                yield ast.Pass()


def _mutate_binary_operation(node: ast.BinOp, context: NodeContext) -> Iterator[ast.AST]:
    if isinstance(node.op, ast.Add | ast.Sub) and any(map(_is_epsilon, (node.left, node.right))):
        return
    if type(node.op) in _OPERATOR_SWAPS:
        yield _copy_node(node, op=_OPERATOR_SWAPS[type(node.op)]())
    if isinstance(node.op, ast.Add | ast.Sub | ast.Mult | ast.Div | ast.Pow):
        for ignored, kept in ((node.left, node.right), (node.right, node.left)):
            if isinstance(ignored, ast.Name) and ignored.id in context.parameters:
                yield kept


def _mutate_comparison(node: ast.Compare) -> Iterator[ast.AST]:
    operands = [node.left, *node.comparators]
    for index, operator in enumerate(node.ops):
        swaps = [_OPERATOR_SWAPS]
        # Two floats are almost never equal, so a boundary is moved only beside a count.
        if any(map(_is_count, operands[index : index + 2])) and type(operator) in _BOUNDARY_SWAPS:
            swaps.append(_BOUNDARY_SWAPS)
        for table in swaps:
            operators = [*node.ops[:index], table[type(operator)](), *node.ops[index + 1 :]]
            yield _copy_node(node, ops=operators)


def _mutate_constant(value: object, context: NodeContext) -> Iterator[Any]:
    parent = context.ancestors[-1]
    owner = context.ancestors[-2] if isinstance(parent, ast.keyword | ast.UnaryOp) else parent
    if isinstance(value, bool):
        # With axis 0 or no axis, broadcasting aligns the result whether or not it keeps dimensions.
        is_keepdims = isinstance(parent, ast.keyword) and parent.arg in ("keepdims", "keepdim")
        if not is_keepdims or _get_axis(owner) not in (None, 0):
            yield not value
    elif isinstance(value, int | float) and not 0 < value < _EPSILON_LIMIT:
        function_name = _get_function_name(owner)
        is_iteration_count = function_name == "range" and value >= _LARGE_CONSTANT
        is_hyperparameter = function_name[:1].isupper()
        is_inferred_size = isinstance(parent, ast.UnaryOp) and _is_in_shape(context, depth=2)
        if _is_axis(parent) or _is_axis(owner):
            return
        if not (is_iteration_count or is_hyperparameter or is_inferred_size):
            is_additive = value == 0 or (isinstance(value, int) and value < _LARGE_CONSTANT)
            yield value + 1 if is_additive else value * 2


def _mutate_call(node: ast.Call, context: NodeContext) -> Iterator[ast.AST]:
    name, function = _get_function_name(node), node.func
    if name in _FUNCTION_SWAPS:
        if isinstance(function, ast.Attribute):
            yield _copy_node(node, func=_copy_node(function, attr=_FUNCTION_SWAPS[name]))
        elif name in ("max", "min", "any", "all"):
            yield _copy_node(node, func=ast.Name(_FUNCTION_SWAPS[name]))
    if name in _REMOVABLE_FUNCTIONS and len(node.args) == 1:
        yield node.args[0]
    elif name in _REMOVABLE_METHODS and isinstance(function, ast.Attribute):
        yield node.args[0] if _is_library(function.value) and node.args else function.value
    is_swappable = len(node.args) >= 2 and not name[:1].isupper()
    if is_swappable and name not in _COMMUTATIVE_FUNCTIONS:
        yield _copy_node(node, args=[node.args[1], node.args[0], *node.args[2:]])
    for keyword in node.keywords:
        others = [other for other in node.keywords if other is not keyword]
        if keyword.arg in _AXIS_KEYWORDS and (axis := _get_axis(node)) is not None:
            changed = ast.keyword(keyword.arg, ast.Constant({0: 1, -2: -1}.get(axis, 0)))
            keywords = [changed if other is keyword else other for other in node.keywords]
            yield _copy_node(node, keywords=keywords)
            if name in _REDUCTIONS:
                yield _copy_node(node, keywords=others)
        elif keyword.arg not in _NEUTRAL_KEYWORDS and isinstance(keyword.value, ast.Name):
            yield _copy_node(node, keywords=others)


def _copy_node[Node: ast.AST](node: Node, **fields: object) -> Node:
    result = copy(node)
    for name, value in fields.items():
        setattr(result, name, value)
    return result


def _get_function_name(node: ast.AST) -> str:
    match node:
        case ast.Call(ast.Name(name) | ast.Attribute(attr=name)):
            return name
    return ""


def _get_axis(call: ast.AST) -> int | None:
    for keyword in getattr(call, "keywords", ()):
        match keyword:
            case ast.keyword("axis" | "dim", ast.Constant(int(axis))):
                return axis
            case ast.keyword("axis" | "dim", ast.UnaryOp(ast.USub(), ast.Constant(int(axis)))):
                return -axis
    return None


def _is_axis(node: ast.AST) -> bool:
    return isinstance(node, ast.keyword) and node.arg in _AXIS_KEYWORDS


def _is_in_shape(context: NodeContext, depth: int = 1) -> bool:
    return _get_function_name(context.ancestors[-depth]) in ("reshape", "view", "expand")


def _is_library(node: ast.AST) -> bool:
    return isinstance(node, ast.Name) and node.id in ("np", "numpy", "torch", "math", "F")


def _is_epsilon(node: ast.AST) -> bool:
    match node:
        case ast.Constant(float(value)):
            return 0 < value < _EPSILON_LIMIT
    return False


def _is_count(node: ast.AST) -> bool:
    match node:
        case ast.Constant(int(value)):
            return value != 0
    return _get_function_name(node) == "len"


def _is_reassignment(target: ast.AST, context: NodeContext) -> bool:
    if isinstance(target, ast.Tuple):
        return all(_is_reassignment(element, context) for element in target.elts)
    return not isinstance(target, ast.Name) or target.id in context.bound_names
