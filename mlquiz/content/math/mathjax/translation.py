"""A recursive-descent translator from the TeX that math-core parses to the TeX that MathJax does.

Input that is already portable is copied unchanged. So is an unknown command, which
`support.find_mathjax_warnings` then reports.
"""

import re
from collections.abc import Iterable
from functools import lru_cache

from mlquiz.content.math.mathjax.support import UNTRANSLATED_MARKER, load_command_table
from mlquiz.content.math.mathjax.text_mode import TEXT_COMMANDS, convert_css_length, translate_text
from mlquiz.content.math.tex import (
    LAYOUT_OPTION,
    LENGTH_PATTERN,
    TexError,
    convert_to_mathml,
    normalize_tex,
)

_TOKEN = re.compile(r"\\operatorname\*|\\[a-zA-Z]+|\\.|.|", re.DOTALL)
_WHITESPACE = re.compile(r"\s*", re.ASCII)
_UNBRACED_LENGTH = re.compile(r"[-+\s.,0-9]*[a-zA-Z]\s*[a-zA-Z]|")
_OPTIONAL_ARGUMENT = re.compile(r"\s*\[[^\]]*\]|")
_TRAILING_COMMAND = re.compile(r"\\[a-zA-Z]+\Z")
_SIZED_DELIMITER = re.compile(r"\\[bB]igg?[lmr]?")
_LOWERCASE_GREEK = re.compile(
    r"\\(?:var)?(?:alpha|beta|gamma|delta|epsilon|zeta|eta|theta|iota|kappa|lambda|mu|nu|xi"
    r"|omicron|pi|rho|sigma|tau|upsilon|phi|chi|psi|omega)(?![a-zA-Z])|[α-ω]"
)
# Latin, Greek, Cyrillic and the symbol blocks. MathJax 3 fails on some other blocks, such as
# currency signs, in math mode.
_MATH_CHARACTER = re.compile(
    r"[\0-\x7f\xa0-\u024f\u02b0-\u04ff\u2000-\u209f\u2100-\u23ff\u2460-\u2bff\U0001d400-\U0001d7ff]"
)
_GROUP_ENDS = frozenset({"", "}", r"\endgroup", r"\end", r"\right"})
_CELL_ENDS = frozenset({"&", "\\\\", r"\newline"})
_SPACING_COMMANDS = {r"\hskip", r"\hspace", r"\kern", r"\mkern", r"\mskip", r"\mspace"}
# Color names that CSS and xcolor both define.
_PORTABLE_COLOR = re.compile(r"\s*\{(black|blue|cyan|gray|green|magenta|red|white|yellow)\}")
# The replacement for `|` in the argument of each command.
_SEPARATORS = {r"\set": r"\mid", r"\Set": r"\;\middle|\;", r"\Braket": r"\,\middle|\,"}
# Each maps to one portable delimiter, or to two that overlap.
_DELIMITER_ALIASES = {
    **{
        character: (f"\\{name}",)
        for character, name in zip(
            "‖⟨⟩⌈⌉⌊⌋↑↓↕⇑⇓⇕",
            "Vert langle rangle lceil rceil lfloor rfloor uparrow downarrow updownarrow "
            "Uparrow Downarrow Updownarrow".split(),
            strict=True,
        )
    },
    **dict.fromkeys((r"\llbracket", "⟦"), ("[", "[")),
    **dict.fromkeys((r"\rrbracket", "⟧"), ("]", "]")),
    **dict.fromkeys((r"\lAngle", "⟪"), (r"\langle", r"\langle")),
    **dict.fromkeys((r"\rAngle", "⟫"), (r"\rangle", r"\rangle")),
    "<": (r"\langle",),
    ">": (r"\rangle",),
}
_RIGHT_CASES = (r"\left.\begin{array}{ll}", r"\end{array}\right\}")
# The opening and closing TeX of each environment that MathJax lacks.
_ENVIRONMENT_EXPANSIONS = {
    "darray": (r"\begin{array}", r"\end{array}"),
    "dcases": (r"\begin{cases}", r"\end{cases}"),
    "drcases": _RIGHT_CASES,
    "rcases": _RIGHT_CASES,
}
_DISPLAY_STYLE_ENVIRONMENTS = {"darray", "dcases", "drcases"}


@lru_cache(maxsize=4096)
def translate_for_mathjax(tex: str) -> str:
    """Return TeX equivalent to `tex`, which must be valid input for `convert_to_mathml`."""
    source = normalize_tex(tex)
    try:
        return _Translator(source).translate_formula()
    except RecursionError, TexError:
        return source + UNTRANSLATED_MARKER


class _Translator:
    """Each `_translate_*` method consumes source text from `_index` and returns its translation."""

    def __init__(self, source: str) -> None:
        self._source = source
        self._index = 0
        self._table = load_command_table()

    def translate_formula(self) -> str:
        tex = self._translate_sequence(_GROUP_ENDS)
        self._expect_token("")
        return tex

    def _get_lookahead_token(self) -> str:
        """Return the next token, which may be whitespace, or "" at the end of the source."""
        return self._match_pattern(_TOKEN)

    def _match_pattern(self, pattern: re.Pattern[str]) -> str:
        match = pattern.match(self._source, self._index)
        return match[0] if match else ""

    def _read_pattern(self, pattern: re.Pattern[str]) -> str:
        text = self._match_pattern(pattern)
        self._index += len(text)
        return text

    def _read_token(self) -> str:
        self._read_pattern(_WHITESPACE)
        return self._read_pattern(_TOKEN)

    def _expect_token(self, *expected: str) -> str:
        token = self._read_token()
        if token not in expected:
            raise TexError(f"expected one of {expected}, but found '{token}'", "Check the braces.")
        return token

    def _require_argument(self) -> str:
        """Return the whitespace before an argument. Raises TexError if no argument follows."""
        whitespace = self._read_pattern(_WHITESPACE)
        if self._get_lookahead_token() in _GROUP_ENDS | _CELL_ENDS:
            raise TexError(f"missing argument at index {self._index}", "Check the braces.")
        return whitespace

    def _read_delimiter(self) -> str:
        self._require_argument()
        return self._read_token()

    def _read_raw_argument(self) -> str:
        """Return the next token or group untranslated, with its leading whitespace."""
        start, depth = self._index, 0
        self._require_argument()
        while token := self._read_token():
            depth += (token == "{") - (token == "}")
            if depth <= 0 and token not in TEXT_COMMANDS:
                break
        return self._source[start : self._index]

    def _translate_sequence(self, terminators: frozenset[str], separator: str = "|") -> str:
        """Translate up to a token in `terminators`, replacing each `|` with `separator`."""
        atoms = []
        while (token := self._get_lookahead_token()) not in terminators:
            atom = self._translate_atom(terminators)
            atoms.append(separator if token == "|" else atom)
        return _join_tex(atoms)

    def _translate_argument(self, separator: str = "|") -> str:
        """Add braces unless the argument is one token: MathJax reads no more than that."""
        whitespace = self._require_argument()
        if self._get_lookahead_token() == "{":
            self._read_token()
            return whitespace + self._translate_group(separator)
        atom = self._translate_atom(_GROUP_ENDS)
        if atom.startswith(r"\operatorname") and self._get_lookahead_token().endswith("limits"):
            raise TexError("braces would separate the operator from its limits")
        is_character = len(atom) == 1 and atom not in "'’~" and ord(atom) <= 0xFFFF
        return whitespace + (atom if is_character or atom in self._table.symbols else f"{{{atom}}}")

    def _translate_optional_argument(self) -> str:
        """Return the content between square brackets, or "" if there are none."""
        if not self._match_pattern(_OPTIONAL_ARGUMENT):
            return ""
        self._read_token()
        content = self._translate_sequence(_GROUP_ENDS | {"]"})
        self._expect_token("]")
        return f"{{{content}}}" if "]" in content else content

    def _translate_group(self, separator: str = "|") -> str:
        content = self._translate_sequence(_GROUP_ENDS, separator)
        self._expect_token("}", r"\endgroup")
        return f"{{{content}}}"

    def _translate_atom(self, terminators: frozenset[str]) -> str:
        """Translate one token with its arguments. `terminators` end the enclosing sequence."""
        token = self._read_pattern(_TOKEN)
        match token:
            case "{" | r"\begingroup":
                return self._translate_group()
            case "^" | "_":
                return token + self._translate_argument()
            case _ if len(token) == 1:
                return token if _MATH_CHARACTER.match(token) else rf"\text{{{token}}}"
            case "\\\\" | r"\newline":
                return "\\\\" + self._translate_layout_option()
            case r"\begin":
                return self._translate_environment()
            case r"\left":
                return self._translate_fence()
            case r"\middle":  # MathJax accepts it only directly between \left and \right.
                return self._translate_sized_delimiter(r"\big")
            case r"\genfrac":
                return self._translate_generalized_fraction()
            case r"\color":
                color = self._translate_color()
                content = self._translate_sequence(terminators | _CELL_ENDS)
                # \color is a switch in some configurations and takes an argument in others.
                return rf"{{\color{{{color}}}{{{content}}}}}"
            case r"\textcolor":
                return rf"{{\color{{{self._translate_color()}}}{self._translate_argument()}}}"
            case r"\not":
                whitespace = self._require_argument()
                return _join_tex([token, whitespace, self._translate_atom(terminators)])
            case r"\label":
                self._read_raw_argument()
                return ""
            case _ if token in TEXT_COMMANDS:
                offset = self._read_raw_argument() if token == r"\raisebox" else ""
                return translate_text(token, offset + self._read_raw_argument())
            case _ if token in _SPACING_COMMANDS:
                return self._translate_spacing(token)
            case _ if _SIZED_DELIMITER.fullmatch(token):
                return self._translate_sized_delimiter(token)
            case _ if token in self._table.expansions:
                return self._expand_command(token)
        return self._translate_native_command(token)

    def _translate_native_command(self, command: str) -> str:
        signature = self._table.signatures.get(command, "")
        option = self._translate_optional_argument() if "o" in signature else ""
        arguments = [self._translate_argument() for _ in range(signature.count("m"))]
        if arguments and arguments[0].strip() == "[":  # MathJax would parse an optional argument.
            arguments[0] = "{[}"
        if command == r"\mathbf" and _LOWERCASE_GREEK.search(arguments[0]):
            # math-core makes lowercase Greek letters bold here, and MathJax does not.
            content = _LOWERCASE_GREEK.sub(r"{\\boldsymbol{\g<0>}}", arguments[0])
            return command + content
        if command.startswith(r"\operatorname") and re.search(r"\\.*[*-]", arguments[0]):
            # MathJax 2 rewrites each * and - in the name, even as part of a nested command.
            limits = "" if command.endswith("*") else r"\nolimits"
            return rf"\mathop{{\mathrm{arguments[0]}}}{limits}"
        return _join_tex([command, f"[{option}]" if option else "", *arguments])

    def _expand_command(self, command: str) -> str:
        template = self._table.expansions[command]
        arguments = [self._translate_optional_argument() if "#0" in template else ""]
        while f"#{len(arguments)}" in template:
            arguments.append(_strip_braces(self._translate_argument(_SEPARATORS.get(command, "|"))))
        parts = re.split(r"#(\d)", template)
        parts[1::2] = [arguments[int(number)] for number in parts[1::2]]
        return _join_tex(parts)

    def _translate_layout_option(self) -> str:
        """Keep a valid option. Otherwise stop MathJax from parsing a `[` or `*` as one."""
        if option := self._read_pattern(LAYOUT_OPTION):
            return option
        return "{}" if self._source[self._index :].lstrip().startswith(("[", "*")) else ""

    def _translate_environment(self) -> str:
        name = _strip_braces(self._read_raw_argument())
        opening, closing = _ENVIRONMENT_EXPANSIONS.get(
            name, (rf"\begin{{{name}}}", rf"\end{{{name}}}")
        )
        parts = [opening]
        if name.endswith("array"):
            parts.append(self._read_raw_argument())
        parts.append(self._translate_layout_option())
        while True:
            parts.append(self._read_pattern(_WHITESPACE))
            if self._get_lookahead_token() in (r"\hline", r"\hdashline"):
                parts.append(self._read_token())
                continue
            cell = self._translate_sequence(_GROUP_ENDS | _CELL_ENDS)
            if cell and name in _DISPLAY_STYLE_ENVIRONMENTS:
                parts.append(r"\displaystyle")
            parts.append(cell)
            if self._get_lookahead_token() not in _CELL_ENDS:
                break
            parts.append(self._translate_atom(_GROUP_ENDS))
        self._expect_token(r"\end")
        self._read_raw_argument()
        return _join_tex([*parts, closing])

    def _translate_fence(self) -> str:
        opening, parts = self._read_delimiter(), []
        while True:
            parts.append(self._translate_sequence(_GROUP_ENDS | {r"\middle"}))
            if self._expect_token(r"\middle", r"\right") == r"\right":
                return _build_fence(opening, _join_tex(parts), self._read_delimiter())
            parts.append(self._translate_sized_delimiter(r"\middle"))

    def _translate_sized_delimiter(self, command: str) -> str:
        token = self._read_delimiter()
        delimiters = _resolve_delimiter(token)
        return _join_delimiters(command, delimiters) or _Translator(token).translate_formula()

    def _translate_generalized_fraction(self) -> str:
        opening, closing, thickness, style = (
            _strip_braces(self._read_raw_argument()).strip() for _ in range(4)
        )
        thickness = thickness and _convert_length(r"\hspace", thickness)
        operands = self._translate_argument() + self._translate_argument()
        fraction = rf"\genfrac{{}}{{}}{{{thickness}}}{{{style}}}{operands}"
        return _build_fence(opening or ".", fraction, closing or ".")

    def _translate_color(self) -> str:
        """Return a CSS color: xcolor's names and models need a MathJax extension."""
        specification = self._read_pattern(_OPTIONAL_ARGUMENT) + self._read_raw_argument()
        if match := _PORTABLE_COLOR.fullmatch(specification):
            return match[1]
        return _extract_mathml_value(rf"\color{specification} x", r"color:(#\w+)")

    def _translate_spacing(self, command: str) -> str:
        self._read_pattern(_WHITESPACE)
        length = self._read_pattern(_UNBRACED_LENGTH) or _strip_braces(self._read_raw_argument())
        return f"{command}{{{_convert_length(command, length)}}}"


def _convert_length(command: str, length: str) -> str:
    """Return `length`, the argument of the spacing `command`, in a unit that MathJax defines."""
    if re.fullmatch(LENGTH_PATTERN, length):
        return length
    argument = f"{{{length}}}" if command.endswith("space") else f" {length}"
    css_length = _extract_mathml_value(command + argument, r'(?:width="|margin-left:)([^";]+)')
    return convert_css_length(css_length)


def _extract_mathml_value(tex: str, pattern: str) -> str:
    """Return group 1 of `pattern` in the MathML for `tex`."""
    if match := re.search(pattern, convert_to_mathml(tex)):
        return match[1]
    raise TexError(f"the MathML for {tex} does not match {pattern}", "Simplify the formula.")


def _resolve_delimiter(token: str) -> tuple[str, ...]:
    """Return the stretchable delimiters that represent `token`: none, one or two."""
    table = load_command_table()
    delimiter = table.expansions.get(token, token)
    return (delimiter,) if delimiter in table.delimiters else _DELIMITER_ALIASES.get(token, ())


def _join_delimiters(command: str, delimiters: Iterable[str]) -> str:
    return r"\!".join(command + delimiter for delimiter in delimiters)


def _build_fence(opening: str, content: str, closing: str) -> str:
    r"""Return `\left opening content \right closing`. An unstretchable delimiter keeps its size."""
    left, right = _resolve_delimiter(opening), _resolve_delimiter(closing)
    count = max(len(left), len(right), 1)
    parts = [
        r"\left." * (count - len(left)),
        _join_delimiters(r"\left", left) or _Translator(opening).translate_formula(),
        content,
        "" if right else _Translator(closing).translate_formula(),
        _join_delimiters(r"\right", right),
        r"\right." * (count - len(right)),
    ]
    return _join_tex(parts)


def _strip_braces(argument: str) -> str:
    argument = argument.lstrip()
    return argument[1:-1] if argument.startswith("{") else argument


def _join_tex(parts: Iterable[str]) -> str:
    """Concatenate `parts`, with a space wherever a letter would extend a command name."""
    output = [""]
    for part in filter(None, parts):
        if part[0].isalpha() and _TRAILING_COMMAND.search(output[-1]):
            output.append(" ")
        output.append(part)
    return "".join(output)
