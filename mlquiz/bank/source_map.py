"""Finds the line and column of a field. It parses the file again, only for a diagnostic."""

from functools import cached_property
from typing import Any

import yaml

from mlquiz.execution.requests import FieldPath


class SourceMap:
    def __init__(self, text: str) -> None:
        self._text = text

    def __reduce__(self) -> tuple[type[SourceMap], tuple[str]]:
        """Pickle only the text, not the parsed document."""
        return SourceMap, (self._text,)

    @cached_property
    def _root(self) -> Any:
        documents = yaml.compose_all(self._text, _Composer)
        return next((node for node in documents if node.value), None)

    @cached_property
    def _lines(self) -> list[str]:
        return self._text.split("\n")

    def find_location(self, path: FieldPath, line: int = 0) -> tuple[int, int]:
        """Locate the longest existing prefix of `path`, or line `line` of that field's text."""
        node = self._root
        if node is None:
            return 1, 1
        mark = node.start_mark
        for part in path:
            child = _find_child(node, part)
            if child is None:
                break
            mark, node = child
        else:
            if line and isinstance(node, yaml.ScalarNode):
                return self._locate_scalar_line(node, line)
        return mark.line + 1, mark.column + 1

    def _locate_scalar_line(self, node: Any, line: int) -> tuple[int, int]:
        if node.style != "|":
            return node.start_mark.line + 1, node.start_mark.column + 1
        line_index = min(node.start_mark.line + line, len(self._lines) - 1)
        source = self._lines[line_index]
        return line_index + 1, len(source) - len(source.lstrip()) + 1


class _Composer(yaml.BaseLoader):
    """Reads events from the C parser, and allows an anchor to be redefined, as YAML does."""

    def __init__(self, text: str) -> None:
        super().__init__("")
        parser = yaml.CBaseLoader(text)
        for name in ("check_event", "peek_event", "get_event"):
            setattr(self, name, getattr(parser, name))

    def compose_node(self, parent: Any, index: Any) -> Any:
        event = self.peek_event()  # type: ignore[no-untyped-call]
        if not isinstance(event, yaml.AliasEvent):
            self.anchors.pop(event.anchor, None)
        return super().compose_node(parent, index)


def _find_child(node: Any, part: str | int) -> tuple[Any, Any] | None:
    if isinstance(node, yaml.SequenceNode) and isinstance(part, int) and part < len(node.value):
        return node.value[part].start_mark, node.value[part]
    if isinstance(node, yaml.MappingNode):
        # An exact match has priority, since the names `x` and `X` can both be present.
        for key, value in sorted(node.value, key=lambda item: item[0].value != part):
            if part in (key.value, key.value.lower()):
                return key.start_mark, value
    return None
