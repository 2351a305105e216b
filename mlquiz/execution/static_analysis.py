"""Analyzes a bank's Python without executing it."""

import ast
import re
import symtable
from contextlib import suppress
from functools import lru_cache

from mlquiz.execution.requests import CodeStep

_PARSE_ERRORS = (SyntaxError, ValueError, RecursionError, MemoryError)


def get_compile_arguments(step: CodeStep) -> tuple[str, str]:
    """Return the source and mode for `compile`. Parentheses allow a multi-line expression."""
    return (f"({step.source}\n)", "eval") if step.is_expression else (step.source, "exec")


@lru_cache(maxsize=256)
def find_syntax_error(source: str, mode: str) -> SyntaxError | None:
    """Compile `source`: `ast.parse` accepts `return` outside a function."""
    try:
        compile(source, "<bank>", mode)
    except SyntaxError as error:
        return error
    except _PARSE_ERRORS:
        return SyntaxError("the code has a null character, or is nested too deeply")
    return None


@lru_cache(maxsize=256)
def find_assigned_names(source: str) -> frozenset[str] | None:
    """Return the global names that `source` binds, or None if it does not parse."""
    try:
        symbols = symtable.symtable(source, "<bank>", "exec").get_symbols()
    except _PARSE_ERRORS:
        return None
    return frozenset(
        symbol.get_name() for symbol in symbols if symbol.is_assigned() or symbol.is_imported()
    )


def has_xor_operator(expression: str) -> bool:
    if "^" not in expression:
        return False
    try:
        tree = ast.parse(f"({expression}\n)")
    except _PARSE_ERRORS:
        return False
    return any(isinstance(node, ast.BitXor) for node in ast.walk(tree))


def is_same_computation(solve: str, answer: str, check: str) -> bool:
    """Return whether `check` assigns to `result` the expression that `solve` and `answer` form."""
    try:
        answer_hash = _hash_result_expression(f"{solve}\nresult = ({answer}\n)")
        return answer_hash is not None and answer_hash == _hash_result_expression(check)
    except _PARSE_ERRORS:
        return False


def _hash_result_expression(source: str) -> int | None:
    """Hash `result` with its variables inlined. Return None unless each statement is `name = x`."""
    variable_hashes: dict[str, int] = {}

    def hash_node(node: object) -> int:
        if isinstance(node, ast.Name):
            return variable_hashes.get(node.id, hash(node.id))
        if isinstance(node, ast.AST):
            return hash((type(node), *(hash_node(field) for _, field in ast.iter_fields(node))))
        return hash(tuple(map(hash_node, node)) if isinstance(node, list) else repr(node))

    for statement in ast.parse(source).body:
        match statement:
            case ast.Assign([ast.Name(name)], value):
                variable_hashes[name] = hash_node(value)
            case _:
                return None
    return variable_hashes.get("result")


def extract_required_setup(setup: str, code: str) -> str:
    """Return the statements of `setup` on which `code` depends, directly or transitively."""
    required_names = set(re.findall(r"\w+", code))
    statements: list[str] = []
    for statement in reversed(ast.parse(setup).body):
        if isinstance(statement, ast.Import | ast.ImportFrom):
            statement.names = [
                alias
                for alias in statement.names
                if (alias.asname or alias.name.partition(".")[0]) in {*required_names, "*"}
            ]
            statements += [ast.unparse(statement)] if statement.names else []
            continue
        start = min(node.lineno for node in [statement, *getattr(statement, "decorator_list", [])])
        source = "\n".join(setup.split("\n")[start - 1 : statement.end_lineno])
        assigned_names = find_assigned_names(source)
        if not assigned_names or assigned_names & required_names:
            statements.append(source)
            required_names |= set(re.findall(r"\w+", source))
    return "\n".join(reversed(statements))


@lru_cache(maxsize=256)
def find_read_names(source: str) -> tuple[str, ...]:
    """Return the names that `source` reads, in source order. Invalid source reads none."""
    for text in (source, f"({source}\n)"):
        with suppress(*_PARSE_ERRORS):
            nodes = [node for node in ast.walk(ast.parse(text)) if isinstance(node, ast.Name)]
            nodes.sort(key=lambda node: (node.lineno, node.col_offset))
            return tuple(dict.fromkeys(node.id for node in nodes if isinstance(node.ctx, ast.Load)))
    return ()


def find_unbound_names(source: str) -> set[str]:
    """Return the global names that `source` reads in any scope and does not bind at top level."""
    try:
        tables = [symtable.symtable(source, "<bank>", "exec")]
    except _PARSE_ERRORS:
        return set()
    names = set[str]()
    while tables:
        table = tables.pop()
        tables += table.get_children()
        names.update(
            symbol.get_name()
            for symbol in table.get_symbols()
            if symbol.is_global() and symbol.is_referenced()
        )
    return names.difference(find_assigned_names(source) or ())


def find_global_reads(step: CodeStep) -> set[str]:
    """Return the names that `step` reads from the global scope, at any depth."""
    source, mode = get_compile_arguments(step)
    try:
        tables = [symtable.symtable(source, "<bank>", mode)]
    except _PARSE_ERRORS:
        return set()
    names = set()
    while tables:
        table = tables.pop()
        tables += table.get_children()
        for symbol in table.get_symbols():
            if symbol.is_referenced() and symbol.is_global():
                names.add(symbol.get_name())
    return names


def find_defined_names(source: str) -> list[str]:
    """Return the global names that `source` binds other than by an import."""
    try:
        symbols = symtable.symtable(source, "<bank>", "exec").get_symbols()
    except _PARSE_ERRORS:
        return []
    return sorted(symbol.get_name() for symbol in symbols if symbol.is_assigned())
