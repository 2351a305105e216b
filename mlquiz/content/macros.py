"""Validates a bank's TeX macros, and expands them inside formulas."""

import re
from collections.abc import Iterator, Mapping
from graphlib import CycleError, TopologicalSorter

from mlquiz.content.spans import Span, split_spans
from mlquiz.errors import MlquizError

type Macros = Mapping[str, str]  # Each definition by its name, which has no backslash.
type _Token = tuple[str, int]  # Its text, and the number of expansions that produced it.

MAX_DEPTH = 20
MAX_EXPANSION_LENGTH = 50_000  # The characters that all expansions in one text may produce.

# A placeholder is one token, so that it can be an argument without braces.
_TOKEN = re.compile(r"\\[a-zA-Z]+|\\.|<<[^<>\s]{1,60}>>|#[1-9]|.", re.DOTALL)
_COMMAND = re.compile(r"\\[a-zA-Z]+")
_PARAMETER = re.compile(r"#[1-9]")
# What takes the next token as its argument, so that an expansion there needs braces.
_ARGUMENT_PREFIX = re.compile(
    r"[_^]|\\(?:(?:wide)?(?:hat|tilde)|bar|vec|d?dot|check|(?:over|under)line|sqrt|bm|boldsymbol"
    r"|math(?:bb|bf|cal|frak|it|rm|scr|sf|tt))"
)
_FRACTION = re.compile(r"\\[dt]?(?:frac|binom)")


class MacroError(MlquizError):
    """A macro that is defined or used incorrectly."""


def find_macro_errors(macros: Macros) -> Iterator[tuple[str, MacroError]]:
    """Yield the name and the error of each invalid definition in `macros`."""
    for name, definition in macros.items():
        if error := _validate_definition(name, definition):
            yield name, error
    dependencies = {
        name: [token[1:] for token in _TOKEN.findall(definition) if _is_macro(token, macros)]
        for name, definition in macros.items()
    }
    try:
        TopologicalSorter(dependencies).prepare()
    except CycleError as cycle_error:
        names = cycle_error.args[1][::-1]
        chain = " uses ".join(f"\\{name}" for name in names[:MAX_DEPTH])
        remedy = "Define it without itself. To extend a built-in command, choose a new name."
        yield names[0], MacroError(f"the macro \\{names[0]} is recursive: {chain}", remedy)


def expand_macros(markdown: str, macros: Macros) -> str:
    """Return `markdown` with `macros` expanded in its formulas. Prose and code are unchanged.

    Raises MacroError for a missing argument, and past MAX_DEPTH or MAX_EXPANSION_LENGTH.
    """
    if not macros or "\\" not in markdown:
        return markdown
    return "".join(map(_Expander(macros).expand_span, split_spans(markdown)))


def _is_macro(token: str, macros: Macros) -> bool:
    return token[0] == "\\" and token[1:] in macros


def _validate_definition(name: str, definition: str) -> MacroError | None:
    if not _COMMAND.fullmatch(f"\\{name}"):
        return MacroError(
            f"the macro name `{name}` has characters other than the letters a to z and A to Z",
            r"Write the name without its backslash, as in E: '\mathbb{E}'.",
        )
    if re.search(r"[\x00-\x08\x0b-\x1f]", definition):
        return MacroError(
            f"the definition of \\{name} has a control character",
            "Put it in single quotes: in double quotes, YAML reads a backslash as an escape.",
        )
    tokens = _TOKEN.findall(definition)
    if invalid_token := next((token for token in tokens if token in ("$", "`", "#", "\\")), None):
        return MacroError(
            f"the definition of \\{name} has a stray {invalid_token}",
            r"Write TeX without dollar signs, and arguments as #1 to #9, as in '\lVert #1 \rVert'.",
        )
    depth = 0
    for token in tokens:
        if (depth := depth + (token == "{") - (token == "}")) < 0:
            break
    if depth:
        return MacroError(
            f"the definition of \\{name} has unbalanced braces",
            r"Close each { with }. For a literal brace, write \{ or \}.",
        )
    return None


class _Expander:
    def __init__(self, macros: Macros) -> None:
        self._macros, self._remaining_length = macros, MAX_EXPANSION_LENGTH

    def expand_span(self, span: Span) -> str:
        tokens = _TOKEN.findall(span.tex) if span.kind in ("math", "display") else []
        if not any(_is_macro(token, self._macros) for token in tokens):
            return span.source
        tex = _join_tokens(self._expand_tokens(tokens))
        if span.kind == "display":
            return f"$${tex or '{}'}$$"
        # An inline formula is not empty, and has no space directly inside its delimiters.
        return f"${tex}{{}}$" if tex.rstrip().endswith("\\") else f"${tex.strip() or '{}'}$"

    def _expand_tokens(self, tokens: list[str]) -> list[str]:
        stack: list[_Token] = [(token, 0) for token in reversed(tokens)]
        output: list[str] = []
        previous_token = ""  # The last one in `output` that is not whitespace.
        while stack:
            token, depth = stack.pop()
            if _is_macro(token, self._macros):
                expansion = self._expand_call(token, depth, stack)
                is_argument = _ARGUMENT_PREFIX.fullmatch(previous_token)
                stack += reversed(_add_braces(expansion) if is_argument else expansion)
                continue
            if _FRACTION.fullmatch(token):
                self._wrap_fraction_arguments(stack)
            output.append(token)
            previous_token = token.strip() or previous_token
        return output

    def _wrap_fraction_arguments(self, stack: list[_Token]) -> None:
        """Keep a macro one argument of a fraction that has no braces, as in `\\frac1\\N`."""
        arguments = [_pop_argument(stack) for _ in range(2)]
        for argument in reversed(arguments):
            self._consume_length(stack if argument is None else argument)  # What was scanned.
            if argument is not None:
                stack += reversed(_add_braces(argument))

    def _expand_call(self, command: str, depth: int, stack: list[_Token]) -> list[_Token]:
        """Pop the arguments of `command` from `stack`, and return its substituted definition."""
        if depth >= MAX_DEPTH:
            raise MacroError(
                f"the macro {command} is recursive, or nested more than {MAX_DEPTH} levels deep",
                "Define it with fewer other macros, and without itself.",
            )
        definition = _TOKEN.findall(self._macros[command[1:]].strip("\n").replace("\n", " "))
        argument_count = max(
            (int(token[1]) for token in definition if _PARAMETER.fullmatch(token)), default=0
        )
        arguments = {}
        for number in range(1, argument_count + 1):
            if (argument := _pop_argument(stack)) is None:
                raise MacroError(
                    f"argument {number} of the macro {command} is missing or has no closing brace",
                    f"Write {command}{'{...}' * argument_count}.",
                )
            self._consume_length(argument)
            arguments[f"#{number}"] = argument
        expansion: list[_Token] = []
        for token in definition:
            replacement = arguments.get(token, [(token, depth + 1)])
            self._consume_length(replacement)
            expansion += replacement
        return expansion

    def _consume_length(self, tokens: list[_Token]) -> None:
        self._remaining_length -= sum(len(text) for text, _ in tokens) or 1
        if self._remaining_length < 0:
            raise MacroError(
                f"the macros in this text expand to more than {MAX_EXPANSION_LENGTH:,} characters",
                "Shorten their definitions, or nest fewer of them.",
            )


def _add_braces(tokens: list[_Token]) -> list[_Token]:
    return [("{", 0), *tokens, ("}", 0)]


def _pop_argument(stack: list[_Token]) -> list[_Token] | None:
    """Pop one token, or a group without its braces. Return None and pop nothing if it is absent."""
    depth, argument = 0, []
    for index in reversed(range(len(stack))):
        text = stack[index][0]
        if text.isspace() and not depth:
            continue
        argument.append(stack[index])
        if (depth := depth + (text == "{") - (text == "}")) < 0:
            break
        if not depth:
            del stack[index:]
            return argument[1:-1] if text == "}" else argument
    return None


def _join_tokens(tokens: list[str]) -> str:
    """Concatenate `tokens`, with a space where a letter would extend a command's name."""
    return "".join(
        f" {token}" if token[0].isalpha() and _COMMAND.fullmatch(previous_token) else token
        for previous_token, token in zip(["", *tokens], tokens, strict=False)
    )
