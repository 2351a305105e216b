"""GIFT escape sequences. Each is masked as a Unicode noncharacter while a question is parsed."""

import re

_MASKS = {character: chr(0xFDE0 + index) for index, character in enumerate("\\~=#{}:n")}
_UNMASK_TABLE = {ord(mask): "\n" if key == "n" else key for key, mask in _MASKS.items()}
_ESCAPE = re.compile(r"\\([\\~=#{}:n])")
# Matches before and after masking.
_BACKSLASH = rf"(?:\\\\?|{_MASKS['\\']})"
FORMULA = re.compile(
    rf"""
      {_BACKSLASH}\( (?:(?!{_BACKSLASH}\().)+? {_BACKSLASH}\)
    | (?P<display> {_BACKSLASH}\[ (?:(?!{_BACKSLASH}\[[^0-9]).)+? {_BACKSLASH}\] | \$\$[^$]+\$\$ )
    """,
    re.VERBOSE | re.DOTALL,
)
_FORMULA_OR_DOLLARS = re.compile(
    rf"{FORMULA.pattern} | \$(?=\S)[^$\n]+(?<=\S)\$(?![0-9])", re.VERBOSE | re.DOTALL
)
# The TeX commands that GIFT would read as the escape \n followed by text.
_TEX_COMMAND_WITH_N = re.compile(
    r"""n(?: abla | atural | cong | e | [ew]arrow | eg | eg(?:thin|med|thick)space | eq | ewcommand
        | ewline | exists | [gl]eq(?:q|slant)? | gtr | i | less | mid | olimits | onumber | orm
        | ormalsize | ot | otag | otin | parallel | (?:prec|succ)(?:eq)? | sim | su[bp]set(?:eq)?
        | (?:[lL]eft|[rR]ight|[lL]eftright)arrow | [vV][dD]ash | u )""",
    re.VERBOSE,
)
_BACKSLASHES_AND_WORD = re.compile(r"(\\+)([A-Za-z]*)")


def mask_escapes(text: str) -> str:
    """Mask each escape sequence in `text`, except those that are TeX commands in a formula."""
    text = _FORMULA_OR_DOLLARS.sub(_escape_tex_commands, text)
    return _ESCAPE.sub(lambda escape: _MASKS[escape[1]], text)


def unmask_escapes(masked_text: str) -> str:
    """Replace each mask with the character that its escape sequence denotes."""
    return masked_text.translate(_UNMASK_TABLE)


def _escape_tex_commands(formula: re.Match[str]) -> str:
    r"""Double the backslashes of `\nabla`, and of the row separator `\\`, in raw TeX."""
    has_raw_environment = bool(re.search(r"(?<!\\)\\begin\b", formula[0]))
    # Moodle exports a display formula with escaped backslashes and line breaks. There, `\nu`
    # is a line that starts with the variable u.
    is_escaped_display = (
        bool(formula["display"])
        and not re.search(r"(?<!\\)\\[A-Za-mo-z]", formula[0])
        and bool(re.search(r"\\\\[A-Za-z\[]|\\n\W*$", formula[0]))
    )

    def escape_command(match: re.Match[str]) -> str:
        backslashes, word = match.groups()
        is_command = bool(_TEX_COMMAND_WITH_N.fullmatch(word))
        if len(backslashes) == 1 and is_command and not (is_escaped_display and len(word) == 2):
            return f"\\{match[0]}"
        is_delimiter = match.start() == 0 or match.end() == len(formula[0]) - 1
        if len(backslashes) == 2 and has_raw_environment and not (is_command or is_delimiter):
            return f"\\\\{match[0]}"
        return match[0]

    return _BACKSLASHES_AND_WORD.sub(escape_command, formula[0])
