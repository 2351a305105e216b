"""Parses YAML into lists, mappings and strings. The question models convert the strings."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NoReturn

import yaml
from yaml import AliasEvent, MappingEndEvent, MappingStartEvent, ScalarEvent, SequenceEndEvent

from mlquiz.bank.diagnostics import Diagnostic
from mlquiz.bank.yaml_lint import (
    BACKSLASH_REMEDY,
    PARAMETER_FIELD_NAMES,
    get_field_names,
    lint_scalar,
)
from mlquiz.questions.parameters import QuotedString
from mlquiz.questions.registry import QUESTION_TYPES, normalize_type_name

MAX_DEPTH = 40
MAX_ALIAS_EXPANSION = 50_000_000  # In characters, with `_VALUE_WEIGHT` added for each value.
_VALUE_WEIGHT = 25
_INVALID_CHARACTER = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]")
_DEPTH_ERROR = "too-large", f"the nesting depth exceeds {MAX_DEPTH}", "Build such data in code."
_QUESTION_DEPTH, _PART_DEPTH = 3, 5
_QUOTING_REMEDY = (
    "Check the indentation. Put text that contains `: `, or that starts with a quote, a bracket or "
    "any of ` * & ! % @, in single quotes or in a `|` block."
)


@dataclass
class Document:
    data: Any = None  # None if parsing stopped at an error.
    # By question index, or None outside the questions. `Diagnostic.id` is not set.
    errors: dict[int | None, list[Diagnostic]] = field(default_factory=dict)
    question_locations: list[tuple[int, int]] = field(default_factory=list)  # Line and column.


class _ParsingAborted(Exception):
    """The error is already in `Document.errors`."""


def parse_yaml(text: str, file_name: str) -> Document:
    parser = _Parser(text, file_name)
    if match := _INVALID_CHARACTER.search(text):
        message = f"the non-printable character U+{ord(match[0]):04X} is not allowed"
        line = text.count("\n", 0, match.start()) + 1
        column = match.start() - text.rfind("\n", 0, match.start())
        parser.add_error(line, column, "yaml-syntax", message, "Delete it.")
        return parser.document
    try:
        parser.parse_stream()
    except _ParsingAborted:
        pass
    except yaml.MarkedYAMLError as error:
        mark = error.problem_mark
        assert mark is not None
        parser.add_error(mark.line + 1, mark.column + 1, *_describe_syntax_error(error, text))
    return parser.document


def _describe_syntax_error(error: yaml.MarkedYAMLError, text: str) -> tuple[str, str, str]:
    """Return the rule, the message and the remedy."""
    mark, message, remedy = error.problem_mark, error.problem or "", _QUOTING_REMEDY
    assert mark is not None
    if "depth" in message:  # Because of lookahead, libyaml can reach its limit before `MAX_DEPTH`.
        return _DEPTH_ERROR
    if "escape" in message or "hexdecimal" in message:
        remedy = BACKSLASH_REMEDY
    elif text[mark.index : mark.index + 1] == "\t":
        message, remedy = "found a tab", "Indent with spaces."
    if error.context_mark and error.context_mark.line != mark.line:
        message += f" ({error.context} from line {error.context_mark.line + 1})"
    return "yaml-syntax", message, remedy


class _Parser:
    def __init__(self, text: str, file_name: str) -> None:
        self.text = text
        self.file_name = file_name
        self.document = Document()
        self.read_event: Callable[[], Any] = yaml.CBaseLoader(text).get_event
        self.anchors: dict[str, tuple[Any, int]] = {}  # The value and its expanded size.
        self.unused_anchors: dict[str, Any] = {}
        self.alias_expansion = 0
        self.value_count = 0
        self.question_index: int | None = None
        self.all_field_names = get_field_names("")
        self.field_names = self.all_field_names  # Narrowed once the question's `type` is parsed.

    def parse_stream(self) -> None:
        self.read_event()
        data: Any = {}
        while isinstance(start := self.read_event(), yaml.DocumentStartEvent):
            content = self.parse_value(self.read_event(), None, 0, False)
            if content and data:
                remedy = "Remove this `---`, or move the second document to another file."
                self.stop_parsing(
                    start, "yaml-syntax", "a second YAML document begins here", remedy
                )
            data = content or data
            self.read_event()
        for name, event in self.unused_anchors.items():
            if not event.style:
                message = f"YAML parses &{name} as an anchor and removes it, but no alias uses it"
                remedy = "Quote the text, or remove the anchor."
                self.report_error(event, "unused-anchor", message, remedy)
        self.document.data = data

    def add_error(self, line: int, column: int, rule: str, message: str, remedy: str) -> None:
        error = Diagnostic(self.file_name, line, column, None, rule, "error", message, remedy)
        self.document.errors.setdefault(self.question_index, []).append(error)

    def report_error(self, event: Any, rule: str, message: str, remedy: str) -> None:
        mark = event.start_mark
        self.add_error(mark.line + 1, mark.column + 1, rule, message, remedy)

    def stop_parsing(self, event: Any, rule: str, message: str, remedy: str) -> NoReturn:
        self.report_error(event, rule, message, remedy)
        raise _ParsingAborted

    def parse_value(self, event: Any, key: Any, depth: int, is_in_given: bool) -> Any:
        event_type = type(event)
        if event_type is AliasEvent:
            return self.resolve_alias(event)
        if event.tag and not event.tag.endswith((":str", ":map", ":seq")):
            message = f"YAML parses {event.tag} as a tag, and removes it"
            self.report_error(event, "yaml-tag", message, "Put the text in single quotes.")
        initial_expansion, initial_count = self.alias_expansion, self.value_count
        self.value_count += 1
        value: Any
        if event_type is ScalarEvent:
            value, end_event = self.parse_scalar(event, key, is_in_given), event
        elif depth >= MAX_DEPTH:
            self.stop_parsing(event, *_DEPTH_ERROR)
        elif event_type is MappingStartEvent:
            value, end_event = self.parse_mapping(key, depth + 1, is_in_given)
        else:
            value, end_event = self.parse_sequence(key, depth + 1, is_in_given)
        if event.anchor:
            size = end_event.end_mark.index - event.start_mark.index
            size += self.alias_expansion - initial_expansion
            size += _VALUE_WEIGHT * (self.value_count - initial_count)
            self.anchors[event.anchor] = value, size
            if event_type is ScalarEvent and key and key.value != "context":
                self.unused_anchors[event.anchor] = event
            self.check_depth(event, value)
        return value

    def check_depth(self, event: Any, value: Any) -> None:
        """Limit the depth after alias expansion, where each anchor can add a level."""
        level = [value]
        for _ in range(MAX_DEPTH):
            containers = {id(item): item for item in level if isinstance(item, list | dict)}
            level = [
                item
                for container in containers.values()
                for item in (container.values() if type(container) is dict else container)
            ]
            if not level:
                return
        self.stop_parsing(event, *_DEPTH_ERROR)

    def resolve_alias(self, event: Any) -> Any:
        if event.anchor not in self.anchors:
            message = f"no anchor &{event.anchor} is complete before *{event.anchor}"
            remedy = "Define it first; if this is text, quote it."
            self.stop_parsing(event, "yaml-syntax", message, remedy)
        value, size = self.anchors[event.anchor]
        self.unused_anchors.pop(event.anchor, None)
        self.alias_expansion += size
        if self.alias_expansion > MAX_ALIAS_EXPANSION:
            message = f"aliases expand to more than {MAX_ALIAS_EXPANSION:,} characters"
            remedy = "Split the file, or build such data in code."
            self.stop_parsing(event, "too-large", message, remedy)
        return value

    def parse_scalar(self, event: Any, key: Any, is_in_given: bool) -> str:
        text: str = event.value
        if key is None:
            return QuotedString(text)
        names = PARAMETER_FIELD_NAMES if is_in_given else self.field_names
        if error := lint_scalar(event, key, self.text, names):
            self.report_error(event, error.rule, error.message, error.remedy)
        return QuotedString(text) if event.style or event.tag else text

    def parse_sequence(self, key: Any, depth: int, is_in_given: bool) -> tuple[list[Any], Any]:
        items: list[Any] = []
        is_question_list = depth == 2 and key is not None and key.value == "questions"
        while (event := self.read_event()).__class__ is not SequenceEndEvent:
            if is_question_list:
                self.question_index, self.field_names = len(items), self.all_field_names
                mark = event.start_mark
                self.document.question_locations.append((mark.line + 1, mark.column + 1))
            is_part = depth == _PART_DEPTH - 1 and key is not None and key.value == "parts"
            if is_part:
                self.field_names = self.all_field_names
            items.append(self.parse_value(event, key, depth, is_in_given))
            if is_part:
                self.field_names = self.all_field_names
        if is_question_list:
            self.question_index = None
        return items, event

    def parse_mapping(
        self, parent_key: Any, depth: int, is_in_given: bool
    ) -> tuple[dict[str, Any], Any]:
        # Such keys are names that the author chose, so they are case-sensitive.
        has_names = is_in_given or (parent_key is not None and parent_key.value == "variables")
        fields: dict[str, Any] = {}
        key_events: dict[str, Any] = {}
        has_duplicate_key = False
        parameter_fields = self.all_field_names.parameters
        while (key := self.read_event()).__class__ is not MappingEndEvent:
            if key.__class__ is not ScalarEvent:
                message = "a field's name must be plain text"
                self.stop_parsing(key, "yaml-syntax", message, _QUOTING_REMEDY)
            name = key.value = key.value if has_names else key.value.lower()
            if name in key_events and not has_duplicate_key:
                has_duplicate_key = True
                events: list[Any] = [key_events[name], key]
                lines = " and ".join(str(event.start_mark.line + 1) for event in events)
                message = f"`{name}` is given twice, on lines {lines}"
                remedy = "If a new question or option starts here, begin it with `- `."
                self.report_error(key, "repeated-key", message, remedy)
            event = self.read_event()
            is_verbatim = name in parameter_fields or (name == "macros" and depth == 1)
            value = self.parse_value(event, key, depth, is_in_given or is_verbatim)
            if name in key_events:
                continue
            key_events[name] = key
            if name == "type" and depth in (_QUESTION_DEPTH, _PART_DEPTH) and not is_in_given:
                type_name = normalize_type_name(str(value))
                self.field_names = get_field_names(type_name if type_name in QUESTION_TYPES else "")
            if is_in_given and self.is_bare_key(key, event):
                remedy = "If a comma split a text, quote that text. Otherwise add a value."
                self.report_error(key, "stray-text", f"'{name}' has no value", remedy)
            # A field with an empty value is treated as absent.
            if has_names or value != "" or type(value) is QuotedString:
                fields[QuotedString(name) if is_in_given and key.style else name] = value
            elif self.is_bare_key(key, event):
                fields[name] = value
        if "<<" in fields:
            return self.apply_merge_key(fields, key_events["<<"]), key
        return fields, key

    def apply_merge_key(self, fields: dict[str, Any], key: Any) -> dict[str, Any]:
        bases = fields.pop("<<")
        for base in bases if isinstance(bases, list) else [bases]:
            if not isinstance(base, dict):
                message = "`<<` merges mappings only"
                self.stop_parsing(key, "yaml-syntax", message, "Use `<<: *anchor`.")
            fields = base | fields
        return fields

    def is_bare_key(self, key: Any, value: Any) -> bool:
        """Return whether `key` has neither a colon nor a value, like `b` in `{text: a, b}`."""
        is_empty = type(value) is ScalarEvent and not (value.value or value.style)
        return is_empty and ":" not in self.text[key.end_mark.index : value.end_mark.index]
