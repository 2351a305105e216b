"""Generates the mutants of a solution, each as one edit of its source text."""

import ast
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from mlquiz.execution.judging.mutation_operators import NodeContext, is_excluded, iter_replacements

MAX_MUTANTS = 300


class Mutant(NamedTuple):
    source: str
    line_number: int
    # Replacing `old_text`, which occurs once in the solution, with `new_text` gives `source`.
    old_text: str
    new_text: str


def normalize_source(source: str) -> str | None:
    """Return text that is equal for sources with the same syntax tree, or None if invalid."""
    try:
        tree = ast.parse(source)
        compile(tree, "<mutant>", "exec")
    except SyntaxError, ValueError, RecursionError, MemoryError:
        return None
    return ast.dump(tree)


def generate_mutants(source: str) -> list[Mutant]:
    """Return distinct mutants in source order, evenly thinned to at most MAX_MUTANTS."""
    tree, encoded = ast.parse(source), source.encode()
    line_offsets = list(accumulate(map(len, encoded.splitlines(keepends=True)), initial=0))

    def get_offset(line_number: int, byte_column: int) -> int:
        return len(encoded[: line_offsets[line_number - 1] + byte_column].decode())

    mutants, seen = [], {normalize_source(source), None}
    for node, context in _walk_tree(tree, NodeContext((), frozenset(), frozenset()), set()):
        assert node.end_lineno is not None and node.end_col_offset is not None
        start = get_offset(node.lineno, node.col_offset)
        end = get_offset(node.end_lineno, node.end_col_offset)
        for replacement in iter_replacements(node, context):
            text = ast.unparse(replacement)
            normalized = normalize_source(source[:start] + text + source[end:])
            if isinstance(node, ast.expr):  # Parentheses are added only if precedence needs them.
                parenthesized = normalize_source(f"{source[:start]}({text}){source[end:]}")
                if parenthesized and parenthesized != normalized:
                    text, normalized = f"({text})", parenthesized
            if normalized not in seen:
                seen.add(normalized)
                mutants.append(_build_mutant(source, start, end, text))
    mutants.sort(key=lambda mutant: mutant.line_number)
    count = min(len(mutants), MAX_MUTANTS)
    return [mutants[index * len(mutants) // count] for index in range(count)]


def _walk_tree(
    parent: ast.AST, context: NodeContext, bound_names: set[str]
) -> Iterator[tuple[ast.expr | ast.stmt, NodeContext]]:
    """`bound_names` accumulates the names that are assigned in the current scope."""
    parameters = context.parameters
    if isinstance(parent, ast.FunctionDef | ast.Lambda):
        own = {node.arg for node in ast.walk(parent.args) if isinstance(node, ast.arg)}
        parameters, bound_names = parameters | own, set(own)
    for node in ast.iter_child_nodes(parent):
        if is_excluded(node, parent):
            continue
        child_context = NodeContext(
            (*context.ancestors, parent), parameters, frozenset(bound_names)
        )
        if isinstance(node, ast.expr | ast.stmt):
            yield node, child_context
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            bound_names.add(node.id)
        yield from _walk_tree(node, child_context, bound_names)


def _build_mutant(source: str, start: int, end: int, text: str) -> Mutant:
    """Widen the edit to whole lines, and then by more lines until its text is unique."""
    first = source.rfind("\n", 0, start) + 1
    last = len(source[:end] + source[end:].partition("\n")[0])
    while source.count(source[first:last].strip()) > 1:
        first = source.rfind("\n", 0, max(first - 1, 0)) + 1
        last = len(source[: last + 1] + source[last + 1 :].partition("\n")[0])
    return Mutant(
        source[:start] + text + source[end:],
        source.count("\n", 0, start) + 1,
        source[first:last].strip(),
        (source[first:start] + text + source[end:last]).strip(),
    )
