"""Converts an expression to TeX, with every bracket that its reading depends on."""

from mlquiz.expressions.nodes import Node
from mlquiz.expressions.variables import format_name_tex

_SUM, _NEGATION, _HADAMARD, _PRODUCT, _FRACTION, _POWER, _ATOM = range(7)
_TEX_FUNCTIONS = frozenset("exp log sin cos tan sinh cosh tanh det max min".split())
_FUNCTION_NAMES = {"log2": r"\log_2", "log10": r"\log_{10}"}
_NORM_SUBSCRIPTS = {"norm": "", "norm_1": "_1", "norm_2": "_2", "norm_inf": r"_\infty"}


def convert_to_tex(node: Node) -> str:
    """Return TeX without delimiters."""
    return _convert_node(node)[0]


def _convert_operand(node: Node, min_precedence: int) -> str:
    tex, precedence = _convert_node(node)
    return tex if precedence >= min_precedence else rf"\left({tex}\right)"


def _convert_node(node: Node) -> tuple[str, int]:
    """Return the TeX and its precedence."""
    if not node.operands:
        return _convert_leaf(node)
    first, last = node.operands[0], node.operands[-1]
    match node.operator:
        case "add" | "subtract":
            sign = "+" if node.operator == "add" else "-"
            return f"{convert_to_tex(first)} {sign} {_convert_operand(last, _HADAMARD)}", _SUM
        case "negate":
            return f"-{_convert_operand(first, _PRODUCT)}", _NEGATION
        case "multiply":
            left, right = _convert_operand(first, _PRODUCT), _convert_operand(last, _PRODUCT)
            if last.operator == "multiply" and first.is_array and not last.is_array:
                right = rf"\left({right}\right)"
            separator = r" \cdot " if right.startswith((*"0123456789.", r"\frac")) else r" \, "
            return f"{left}{separator}{right}", _PRODUCT
        case "hadamard" | "divide" if node.operator == "hadamard" or 1 not in last.shape:
            symbol = r"\odot" if node.operator == "hadamard" else r"\oslash"
            left, right = (_convert_operand(operand, _POWER) for operand in node.operands)
            return f"{left} {symbol} {right}", _HADAMARD
        case "divide":
            return rf"\frac{{{convert_to_tex(first)}}}{{{convert_to_tex(last)}}}", _FRACTION
        case "power" | "entry_power":
            marker = r"\odot " if node.operator == "entry_power" and 1 not in node.shape else ""
            return f"{_convert_operand(first, _ATOM)}^{{{marker}{convert_to_tex(last)}}}", _POWER
        case "transpose" | "inv" | "factorial":
            suffix = {"transpose": r"^{\top}", "inv": "^{-1}", "factorial": "!"}[node.operator]
            return _convert_operand(first, _ATOM) + suffix, _POWER
    arguments = ", ".join(map(convert_to_tex, node.operands))
    if node.operator == "sqrt":
        return rf"\sqrt{{{arguments}}}", _POWER
    if node.operator == "abs" and not first.is_array:
        return rf"\left\lvert {arguments} \right\rvert", _ATOM
    if node.operator in _NORM_SUBSCRIPTS:
        return rf"\left\lVert {arguments} \right\rVert{_NORM_SUBSCRIPTS[node.operator]}", _ATOM
    name = _FUNCTION_NAMES.get(node.operator, rf"\operatorname{{{node.operator}}}")
    if node.operator in _TEX_FUNCTIONS:
        name = f"\\{node.operator}"
    return rf"{name}\left({arguments}\right)", _ATOM


def _convert_leaf(node: Node) -> tuple[str, int]:
    if node.operator == "identity":
        return format_name_tex(f"I_{node.text}"), _ATOM
    if node.operator != "number":
        return format_name_tex(node.text), _ATOM
    mantissa, _, exponent = node.text.partition("e")
    return (
        (rf"{mantissa} \times 10^{{{int(exponent)}}}", _PRODUCT) if exponent else (mantissa, _ATOM)
    )
