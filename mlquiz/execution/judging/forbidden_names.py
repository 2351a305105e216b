"""Finds a submission's uses of the modules and dotted names in `forbid`.

This is a static check against reaching for a library by habit, not a security boundary.
"""

import ast
from collections.abc import Iterator, Sequence

# An entry under one of these, such as `torch.Tensor.softmax`, forbids that method on any object.
_ARRAY_CLASSES = ("numpy.ndarray", "torch.Tensor")
_ANY_OBJECT = "*"


def find_forbidden_use(tree: ast.Module, forbid: Sequence[str]) -> tuple[int, str] | None:
    """Return the line number of the first use, and the entry of `forbid` that it matches."""
    entries = {_expand_numpy_alias(entry): entry for entry in forbid}
    for name, entry in list(entries.items()):
        owner, _, method = name.rpartition(".")
        if owner in _ARRAY_CLASSES:
            entries[f"{_ANY_OBJECT}.{method}"] = entry
    statements = [statement for node in tree.body for statement in _skip_main_block(node)]
    uses = (
        (line_number, entry)
        for line_number, name in _NameResolver(ast.Module(statements)).iter_dotted_names()
        for prefix, entry in entries.items()
        if f"{name}.".startswith(f"{prefix}.")
    )
    return min(uses, default=None)


def _skip_main_block(node: ast.stmt) -> list[ast.stmt]:
    """The judge never runs this block, so it may compare the solution with a library."""
    match node:
        case ast.If(ast.Compare(ast.Name("__name__"), [ast.Eq()], [ast.Constant("__main__")])):
            return node.orelse
    return [node]


def _expand_numpy_alias(name: str) -> str:
    return f"numpy{name[2:]}" if name.partition(".")[0] == "np" else name


class _NameResolver:
    """Resolves expressions to dotted names, through imports and simple assignments."""

    def __init__(self, tree: ast.Module) -> None:
        self._nodes = list(ast.walk(tree))
        self._aliases = {"np": "numpy"}
        self._star_modules: list[str] = []
        self._imports: list[tuple[int, str]] = []
        self._defined_names = {
            node.name if isinstance(node, ast.FunctionDef | ast.ClassDef) else node.id
            for node in self._nodes
            if isinstance(node, ast.FunctionDef | ast.ClassDef)
            or (isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store))
        } | {node.arg for node in self._nodes if isinstance(node, ast.arg)}
        for node in self._nodes:
            if isinstance(node, ast.Import | ast.ImportFrom):
                self._add_import(node)
        for node in self._nodes:
            match node:
                case ast.Assign([ast.Name(name)], value) if dotted := self._resolve_node(value):
                    self._aliases[name] = dotted

    def _add_import(self, node: ast.Import | ast.ImportFrom) -> None:
        package = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
        for alias in node.names:
            self._imports.append((node.lineno, package + alias.name))
            if alias.name == "*":
                self._star_modules.append(package)
            elif alias.asname or package:
                self._aliases[alias.asname or alias.name] = package + alias.name
            else:
                root = alias.name.partition(".")[0]
                self._aliases[root] = root

    def _resolve_node(self, node: ast.AST) -> str | None:
        match node:
            case ast.Name(name):
                return self._aliases.get(name)
            case ast.Attribute(parent, attribute) | ast.Call(
                ast.Name("getattr"), [parent, ast.Constant(str(attribute)), *_]
            ):
                dotted = self._resolve_node(parent)
                return dotted and f"{dotted}.{attribute}"
            case ast.Call(
                ast.Name("__import__" | "import_module") | ast.Attribute(attr="import_module"),
                [ast.Constant(str(module)), *_],
            ):
                return module
        return None

    def iter_dotted_names(self) -> Iterator[tuple[int, str]]:
        yield from self._imports
        for node in self._nodes:
            if not isinstance(node, ast.expr):
                continue
            if dotted := self._resolve_node(node):
                yield node.lineno, dotted
            elif isinstance(node, ast.Name) and node.id not in self._defined_names:
                yield from ((node.lineno, module + node.id) for module in self._star_modules)
            elif isinstance(node, ast.Call) and isinstance(method := node.func, ast.Attribute):
                is_own_method = method.attr in self._defined_names and _is_self(method.value)
                if not (is_own_method or self._resolve_node(method)):
                    yield node.lineno, f"{_ANY_OBJECT}.{method.attr}"


def _is_self(node: ast.expr) -> bool:
    return isinstance(node, ast.Name) and node.id == "self"
