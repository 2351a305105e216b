"""Resolves a word to the variables, constants and functions that it spells."""

from collections.abc import Iterator
from functools import lru_cache

from mlquiz.expressions.errors import ExpressionError
from mlquiz.expressions.nodes import Node
from mlquiz.expressions.variables import (
    GREEK_LETTERS,
    UNSIZED,
    Variable,
    list_size_names,
    split_subscript,
)

type Meaning = Node | str  # A leaf, or the name of a function.

TRANSPOSE = Node("transpose_mark")  # The exponent in `X^T`.
FUNCTIONS = {
    name: name
    for name in "exp log log2 log10 sqrt abs sin cos tan tanh sinh cosh sigmoid softmax inv tr det "
    "diag norm sum mean max min sign relu softplus transpose dot outer solve pow square eye "
    "factorial log1p sech".split()
} | {
    "ln": "log",
    "loge": "log",
    "trace": "tr",
    "inverse": "inv",
    "maximum": "max",
    "minimum": "min",
    "sgn": "sign",
    "ReLU": "relu",
    "expit": "sigmoid",
    "logistic": "sigmoid",
    "matmul": "dot",
    "power": "pow",
    "identity": "eye",
}
_ALIASES = {"lambda": ("lambda_", "lam", "lamda", "lmbda"), "epsilon": ("eps",)}


def list_spellings(name: str) -> set[str]:
    base, subscript = split_subscript(name)
    bases = {base, GREEK_LETTERS.get(base, base)}
    if not subscript:
        return {*bases, *_ALIASES.get(name, ())}
    return {f"{stem}{separator}{subscript}" for stem in bases for separator in ("", "_")}


@lru_cache(maxsize=64)
def build_name_table(variables: tuple[Variable, ...]) -> dict[str, Meaning]:
    """Return the meaning of each spelling. A declared name overrides a built-in one."""
    table: dict[str, Meaning] = {name.capitalize(): value for name, value in FUNCTIONS.items()}
    table |= FUNCTIONS | {"sigma": "sigmoid", "σ": "sigmoid", "e": Node("constant", text="e")}
    table |= dict.fromkeys(("pi", "π", "Pi", "PI"), Node("constant", text="pi"))
    if variables:
        table["I"] = Node("identity", shape=UNSIZED)
    for size in {size for variable in variables for size in variable.dimensions}:
        table[f"I_{size}"] = Node("identity", text=str(size), shape=(size, size))
    declared = [*map(Variable, list_size_names(variables)), *variables]
    for variable in declared:
        node = Node("name", text=variable.name, shape=variable.shape)
        table |= dict.fromkeys(list_spellings(variable.name), node)
    return table


def split_word(word: str, variables: tuple[Variable, ...], is_exponent: bool) -> list[str]:
    """Return the fewest spellings that concatenate to `word`, as in `Xw` or `xlogx`.

    If `is_exponent`, the first may be an undeclared `T` or `t`, which is the transpose.
    """
    table = build_name_table(variables)
    if word in table:
        return [word]
    # `eta` is one unknown name, and never the product of e, t and a.
    splits = [] if word in GREEK_LETTERS else _list_shortest_splits(word, table, is_exponent)
    if not splits:
        raise ExpressionError(_describe_unknown_name(word, variables))
    if len(splits) > 1:
        readings = " or ".join(f"`{' '.join(split)}`" for split in splits)
        raise ExpressionError(f"`{word}` could mean {readings}. Put spaces between the names.")
    return splits[0]


def _list_shortest_splits(
    word: str, table: dict[str, Meaning], is_exponent: bool
) -> list[list[str]]:
    """Return at most two splits, which is enough to detect an ambiguity."""
    splits_by_end: dict[int, list[list[str]]] = {0: [[]]}

    def iter_splits(end: int) -> Iterator[list[str]]:
        for start, splits in splits_by_end.items():
            name = word[start:end]
            if name in table or (is_exponent and start == 0 and name in ("T", "t")):
                yield from ([*split, name] for split in splits)

    for end in range(1, len(word) + 1):
        if candidates := sorted(iter_splits(end), key=len)[:2]:
            splits_by_end[end] = [item for item in candidates if len(item) == len(candidates[0])]
    return splits_by_end.get(len(word), [])


def _describe_unknown_name(word: str, variables: tuple[Variable, ...]) -> str:
    message = f"`{word[:30]}` is not a known name."
    if not variables:
        return f"{message} Type a number, such as 0.25, 1/4, 25%, 2.5e-1 or sqrt(2)/2."
    if word.startswith("Σ"):
        return f"{message} For the sum of a vector v, write sum(v)."
    names = dict.fromkeys([*(variable.name for variable in variables), *list_size_names(variables)])
    hint = " A transpose is ^T." if "T" in word[1:] else ""
    return f"{message} The variables are {', '.join(names)}.{hint}"
