"""Tokenizes source code for syntax highlighting."""

from collections.abc import Iterable
from functools import lru_cache

lazy from pygments.lexers import get_lexer_by_name
lazy from pygments.util import ClassNotFound

from mlquiz.content.sanitize import sanitize_text

type CodeToken = tuple[str, str]  # The text, and a value of _ROLES or "".

# Maps a prefix of a Pygments token type to a role. The first match applies.
_ROLES = {
    "Token.Comment": "comment",
    "Token.Keyword": "keyword",
    "Token.Operator.Word": "keyword",
    "Token.Literal.String": "string",
    "Token.Literal.Number": "number",
    "Token.Name.Function": "definition",
    "Token.Name.Class": "definition",
    "Token.Name.Builtin": "builtin",
    "Token.Generic.Inserted": "inserted",
    "Token.Generic.Deleted": "deleted",
}


@lru_cache(maxsize=64)
def highlight_source(source: str, language: str) -> tuple[tuple[CodeToken, ...], ...]:
    """Return the tokens of each line of `source`. An unknown `language` is not highlighted."""
    lines: list[list[CodeToken]] = [[]]
    for text, role in _tokenize_source(sanitize_text(source).expandtabs(4) + "\n", language):
        for index, part in enumerate(text.split("\n")):
            if index:
                lines.append([])
            if part:
                lines[-1].append((part, role))
    return tuple(map(tuple, lines[:-1]))


def _tokenize_source(source: str, language: str) -> Iterable[CodeToken]:
    if not language:
        return [(source, "")]
    try:
        tokens = get_lexer_by_name(language).get_tokens_unprocessed(source)
    except ClassNotFound:
        return [(source, "")]
    code_tokens = [(text, _get_role(str(token_type))) for _, token_type, text in tokens]
    # Discard the tokens if the lexer modified the text, as console session lexers do.
    return code_tokens if "".join(text for text, _ in code_tokens) == source else [(source, "")]


@lru_cache
def _get_role(token_type: str) -> str:
    return next((role for prefix, role in _ROLES.items() if token_type.startswith(prefix)), "")
