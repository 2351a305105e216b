"""Splits normalized text into tokens, and pairs its brackets and bars."""

import re
from typing import NamedTuple

from mlquiz.expressions.errors import ExpressionError
from mlquiz.expressions.names import FUNCTIONS, TRANSPOSE, Meaning, build_name_table, split_word
from mlquiz.expressions.nodes import Node
from mlquiz.expressions.variables import Variable

MAX_NESTING = 20
_TOKEN = re.compile(
    r"""(?P<NUMBER>(?:[0-9]+(?:\.(?![*/^])[0-9]*)?|\.[0-9]+)(?:[eE][+-]?[0-9]+)?)
    |(?P<POSTFIX>\.T(?![a-z])|\.t\(\)|'|!)
    |(?P<METHOD>\.[a-z]+(?=\())
    |(?P<POWER>\.?\^|\*\*)
    |(?P<MULTIPLY>\.?[*/]|[@·×⊙])
    |(?P<SIGN>\.?[+-])
    |(?P<OPEN>[(\[{])|(?P<CLOSE>[)\]}])|(?P<COMMA>,)|(?P<FRACTION>⧸)|(?P<TOP>⊤)
    |(?P<BAR>\|\||[|‖])
    |(?P<WORD>[^\W\d_]\w*)""",
    re.VERBOSE,
)
_NORM_ORDER = re.compile(r"_(1|2|F|inf)")
_NORMS = {"": "norm", "F": "norm", "1": "norm_1", "2": "norm_2", "inf": "norm_inf"}
_CLOSING_BRACKETS = {"(": ")", "[": "]", "{": "}"}
_OPERAND_ENDS = ("NUMBER", "NAME", "CLOSE", "BAR_CLOSE", "POSTFIX")


class Token(NamedTuple):
    kind: str  # A terminal of the grammar.
    text: str
    is_spaced: bool = False  # Whether a space precedes it.
    meaning: Meaning = ""


def split_tokens(text: str, variables: tuple[Variable, ...]) -> list[Token]:
    return _Lexer(text, variables).read_tokens()


class _Lexer:
    def __init__(self, text: str, variables: tuple[Variable, ...]) -> None:
        self._text, self._variables = text, variables
        self._index = 0
        self._tokens: list[Token] = []
        self._open_brackets: list[str] = []

    def read_tokens(self) -> list[Token]:
        while self._index < len(self._text):
            is_spaced = self._text[self._index] == " "
            self._index += is_spaced
            if not (match := _TOKEN.match(self._text, self._index)):
                if command := re.match(r"\\[A-Za-z]{0,30}", self._text[self._index :]):
                    raise ExpressionError(f"`{command[0]}` is not a supported TeX command.")
                character = self._text[self._index]
                name = f"`{character}`" if character.isprintable() else f"U+{ord(character):04X}"
                hint = " For a piecewise function, use max, min or sign." * (character in "<>≤≥")
                raise ExpressionError(f"{name} has no meaning here.{hint}")
            self._index = match.end()
            self._add_token(Token(str(match.lastgroup), match[0], is_spaced))
            if len(self._open_brackets) > MAX_NESTING:
                raise ExpressionError(f"Brackets are nested more than {MAX_NESTING} deep.")
        if self._open_brackets:
            raise ExpressionError(f"A `{self._open_brackets[-1]}` is never closed.")
        return self._tokens

    def _add_token(self, token: Token) -> None:
        match token.kind:
            case "WORD":
                self._add_word(token)
                return
            case "BAR":
                token = self._resolve_bar(token)
            case "TOP":
                token = token._replace(kind="NAME", meaning=TRANSPOSE)
            case "NUMBER":
                token = token._replace(meaning=Node("number", text=token.text.lower()))
            case "METHOD":
                if token.text[1:] not in FUNCTIONS:
                    raise ExpressionError(f"The method `{token.text[:30]}` is not supported.")
                token = token._replace(meaning=FUNCTIONS[token.text[1:]])
            case "OPEN":
                self._open_brackets.append(token.text)
            case "CLOSE":
                if not self._open_brackets:
                    raise ExpressionError(f"A `{token.text}` has no opening bracket.")
                if _CLOSING_BRACKETS.get(opening := self._open_brackets.pop()) != token.text:
                    raise ExpressionError(f"A `{opening}` is closed by `{token.text}`.")
        self._tokens.append(token)

    def _add_word(self, token: Token) -> None:
        preceding_text = "".join(previous.text for previous in self._tokens[-3:])
        is_exponent = bool(re.search(r"\^[({]?-?$", preceding_text))
        table = build_name_table(self._variables)
        for index, name in enumerate(split_word(token.text, self._variables, is_exponent)):
            meaning = table.get(name, TRANSPOSE)
            kind = "FUNCTION" if isinstance(meaning, str) else "NAME"
            self._tokens.append(Token(kind, name, token.is_spaced and not index, meaning))

    def _resolve_bar(self, token: Token) -> Token:
        """A bar closes if it follows an operand and matches the innermost open bracket."""
        bar = token.text.replace("‖", "||")
        follows_operand = bool(self._tokens) and self._tokens[-1].kind in _OPERAND_ENDS
        innermost = self._open_brackets[-1] if self._open_brackets and follows_operand else ""
        if token.text == "||" and innermost == "|":  # As in |x||y|.
            bar, self._index = "|", self._index - 1
        if bar != innermost:
            self._open_brackets.append(bar)
            return token._replace(kind="BAR_OPEN")
        self._open_brackets.pop()
        if order := _NORM_ORDER.match(self._text, self._index):
            self._index = order.end()
        function = _NORMS[order[1]] if order else "norm" if bar == "||" else "bars"
        return token._replace(kind="BAR_CLOSE", meaning=function)
