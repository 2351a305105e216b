"""The table of commands that MathJax supports, and a check of exported HTML against it."""

import re
import tomllib
from dataclasses import dataclass
from functools import cache, lru_cache
from html import unescape
from pathlib import Path

# MathJax skips <code> elements. In a formula, a backslash escapes the next character.
_CODE_OR_FORMULA = re.compile(
    r"<code\b.*?</code>|\\[(\[]((?:[^\\<]|\\[^)\]<])*+)\\[)\]]", re.DOTALL
)
_ENVIRONMENT_OR_COMMAND = re.compile(r"\\begin\{[^{}]*\}|\\[a-zA-Z]+|\\.", re.DOTALL)
_CONTROL_SYMBOLS = " \t\n!#$%&,:;>\\_{|}"
# MathJax's `maxBuffer`: macro expansion fails in a formula with more characters.
_MAX_FORMULA_LENGTH = 5 * 1024

# A TeX comment that ends each formula for which translation failed.
UNTRANSLATED_MARKER = " % not translated"


@dataclass(frozen=True)
class CommandTable:
    """The contents of commands.toml. Each command name includes its backslash."""

    symbols: frozenset[str]
    delimiters: frozenset[str]
    signatures: dict[str, str]
    expansions: dict[str, str]
    supported: frozenset[str]  # Includes `\begin{NAME}` for each supported environment.


@cache
def load_command_table() -> CommandTable:
    data = tomllib.loads(Path(__file__).with_name("commands.toml").read_text("utf-8"))
    symbols = _parse_names(data["symbols"]) | {f"\\{symbol}" for symbol in _CONTROL_SYMBOLS}
    signatures = {
        command: signature
        for signature, names in data["signatures"].items()
        for command in _parse_names(names)
    }
    environments = {rf"\begin{{{name}}}" for name in data["environments"].split()}
    return CommandTable(
        symbols=symbols,
        delimiters=_parse_names(data["delimiters"]) | {*"()[]/|.", r"\{", r"\}", r"\|"},
        signatures=signatures,
        expansions={f"\\{name}": template for name, template in data["expansions"].items()},
        supported=symbols.union(signatures, environments, _parse_names(data["structural"])),
    )


def find_mathjax_warnings(html: str) -> list[str]:
    """Return a message for each construct in the formulas of `html` that MathJax cannot render."""
    if "\\" not in html:
        return []
    formulas = filter(None, _CODE_OR_FORMULA.findall(html))
    return [message for formula in formulas for message in _check_formula(formula)]


@lru_cache(maxsize=4096)
def _check_formula(escaped_tex: str) -> tuple[str, ...]:
    tex, supported = unescape(escaped_tex), load_command_table().supported
    messages = [
        f"MathJax may show {command} as an error; write the formula without it"
        for command in dict.fromkeys(_ENVIRONMENT_OR_COMMAND.findall(tex))
        if command not in supported
    ]
    if len(tex) > _MAX_FORMULA_LENGTH:
        messages.append(
            f"MathJax may reject a formula of over {_MAX_FORMULA_LENGTH} characters; split it"
        )
    if tex.endswith(UNTRANSLATED_MARKER):
        messages.append(
            "MathJax may reject a formula that could not be translated; "
            "put braces around each argument, and nest groups less deeply"
        )
    return tuple(messages)


def _parse_names(names: str) -> frozenset[str]:
    return frozenset(f"\\{name}" for name in names.split())
