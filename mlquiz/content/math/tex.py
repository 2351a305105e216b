"""TeX to MathML, by math-core, with macros for the amsmath commands that it lacks."""

import re
from functools import cache, lru_cache
from pathlib import Path

from math_core import LatexError, LatexToMathML

from mlquiz.errors import MlquizError, suggest_names


class TexError(MlquizError):
    """A formula that cannot be parsed."""


_MACROS = {
    "substack": r"\begin{subarray}{c}#1\end{subarray}",
    "pmb": r"\boldsymbol{#1}",
    "tag": r"\qquad\text{(#1)}",
    "dots": "…",
    "ldots": "…",
    "dotsc": "…",
    "dotso": "…",
    "mathellipsis": "…",
    "dotsb": r"\cdots",
    "dotsi": r"\cdots",
    "dotsm": r"\cdots",
    "centerdot": r"\cdot",
    "sdot": r"\cdot",
    "enskip": r"\;",
    "intop": r"\int",
    "smallint": r"\int",
    "shortmid": r"\mid",
    "shortparallel": r"\parallel",
    "smallsetminus": r"\setminus",
    "thickapprox": r"\approx",
    "thicksim": r"\sim",
    "varpropto": r"\propto",
    "varliminf": r"\liminf",
    "varlimsup": r"\limsup",
    "allowbreak": "{}",
    "nobreak": "{}",
    **dict.fromkeys(("hbox", "mbox", "textnormal", "textup", "textmd"), r"\text{#1}"),
    **dict.fromkeys(("mathclap", "mathllap", "mathrlap", "mathnormal", "smash", "vcenter"), "{#1}"),
}
# Each formula is converted separately, so numbered environments would all be numbered (1).
_ENVIRONMENTS = {
    **dict.fromkeys(("align", "alignat", "alignedat", "eqnarray", "flalign", "split"), "aligned"),
    **dict.fromkeys(("equation", "gather", "multline"), "gathered"),
}
_OTHER_ENVIRONMENTS = (
    "array cases dcases rcases matrix smallmatrix pmatrix bmatrix Bmatrix vmatrix Vmatrix"
)
_ENVIRONMENT = re.compile(r"\\(begin|end)\s*\{(\w+)\*?\}(?:(?<=at\})\{\d+\}|(?<=at\*\})\{\d+\})?")
_TEXT = re.compile(r"(\\(?:text[a-z]{0,6}|mbox))\s*\{((?:[^\\{}]|\\.)*+)\}")
_TOKEN = re.compile(r"\\[a-zA-Z]+|\\.|[{}&]", re.DOTALL)
_NUMBERING = re.compile(r"\\(?:nonumber|notag)(?![a-zA-Z])|\\label\{[^{}]*\}")
# MathJax syntax that exports contain, so that an export can be imported again.
_MATHJAX_REQUIRE = re.compile(r"\\require\{cancel\}")
_MATHJAX_COLOR = re.compile(r"(?<=\\color)\{#([0-9A-Fa-f]{6})\}")
_DEFINITION = re.compile(r"\\(?:[gex]?def|let|(?:re)?newcommand|providecommand|DeclareMath\w+)")
# math-core has no recursion limit, and a stack overflow terminates the process.
_MAX_TOKEN_COUNT = 1500

# A length in a unit that both TeX and MathJax define.
LENGTH_PATTERN = r"-?(?:[0-9]+\.?[0-9]*|\.[0-9]+) ?(?:em|ex|mu|pt|pc|mm|cm|in)"
# The optional argument of a row break or an environment, which math-core would render as content.
LAYOUT_OPTION = re.compile(
    rf"(?:(?<=\\\\)\[{LENGTH_PATTERN}|(?:(?<=begin\{{aligned\}})|(?<=begin\{{gathered\}}))\[[tbc])\]"
)


@lru_cache(maxsize=4096)
def convert_to_mathml(tex: str, display: bool = False) -> str:
    source = LAYOUT_OPTION.sub("", normalize_tex(tex)).replace("{smallmatrix}", "{matrix}")
    try:
        mathml = _get_converter().convert_with_local_state(source, displaystyle=display)
    except (LatexError, UnicodeError) as error:
        raise _build_tex_error(str(error)) from None
    # XML parsers reject this entity, which only HTML defines.
    return mathml.replace("&ApplyFunction;", "\u2061")


def escape_percent_signs(tex: str) -> str:
    """Escape each `%` that has text after it on its line, which TeX would parse as a comment."""
    return re.sub(r"(\\.)|%[ \t]*(\n)|%", lambda match: match[1] or match[2] or r"\%", tex)


@cache
def _get_converter() -> LatexToMathML:
    return LatexToMathML(macros=_MACROS, fancy_error=False, allow_unreliable_rendering=True)


def escape_text_spaces(text: str) -> str:
    """Escape each space after an escaped character in `text`, since math-core discards it."""
    return re.sub(r"(\\[%&#_${}]) ", r"\1\\ ", text)


def normalize_tex(tex: str) -> str:
    """Return `tex` without equation numbers, nested `$...$` or row breaks outside an environment.

    Raises TexError if `tex` defines a command or exceeds the token limit.
    """
    tex = _NUMBERING.sub("", escape_percent_signs(tex))
    tex = _MATHJAX_COLOR.sub(r"[HTML]{\1}", _MATHJAX_REQUIRE.sub("", tex))
    tex = _ENVIRONMENT.sub(
        lambda match: rf"\{match[1]}{{{_ENVIRONMENTS.get(match[2], match[2])}}}", tex
    )
    tex = _TEXT.sub(_extract_nested_math, tex)
    tokens = _TOKEN.findall(tex)
    if sum(token not in ("&", "}", "\\\\") for token in tokens) > _MAX_TOKEN_COUNT:
        raise TexError("the formula is too long", "Split it into several formulas.")
    depth, top_level_tokens = 0, set()
    for token in tokens:
        if _DEFINITION.fullmatch(token):
            raise TexError(f"a formula cannot define commands ({token})", "Write it out in full.")
        depth += (token in ("{", r"\begin")) - (token in ("}", r"\end"))
        if depth == 0:
            top_level_tokens.add(token)
    if "\\\\" in top_level_tokens:  # math-core would join the lines.
        name = "aligned" if "&" in top_level_tokens else "gathered"
        return rf"\begin{{{name}}}{tex}\end{{{name}}}"
    return tex


def _extract_nested_math(match: re.Match[str]) -> str:
    """Split a text command at each `$...$`, since math-core has no math mode inside text mode."""
    parts = re.split(r"(?<!\\)\$", escape_text_spaces(match[2]))
    if len(parts) % 2 == 0:
        return match[0]
    segments = "".join(
        f"{{{part}}}" if index % 2 else f"{match[1]}{{{part}}}" for index, part in enumerate(parts)
    )
    return segments if len(parts) == 1 else f"{{{segments}}}"


def _build_tex_error(parser_message: str) -> TexError:
    message = re.sub(r"^\d+: ", "", parser_message).rstrip(".")
    message = message[:1].lower() + message[1:]
    if match := re.fullmatch(r'unknown command "(.*)"', message):
        names = Path(__file__).with_name("tex_commands.txt").read_text("utf-8").split()
        suggestion = suggest_names(match[1], [f"\\{name}" for name in (*names, *_MACROS)])
        operator_hint = rf"For a name in upright letters, write \operatorname{{{match[1][1:]}}}."
        suggestion = (
            f"{suggestion} {operator_hint}"
            if suggestion.startswith("Did you mean")
            else operator_hint
        )
    elif match := re.fullmatch(r'unknown environment "(.*)"', message):
        environments = (*_ENVIRONMENTS, *_ENVIRONMENTS.values(), *_OTHER_ENVIRONMENTS.split())
        suggestion = suggest_names(match[1], environments)
    elif "text mode" in message:
        suggestion = r"Inside \text{...}, write \_ for _ and keep maths commands outside."
    else:
        suggestion = r"Check the braces and arguments. For a literal dollar sign, write \$."
    return TexError(message, suggestion)
