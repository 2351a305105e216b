"""The error for text that has no single meaning as an expression."""

from mlquiz.errors import MlquizError


class ExpressionError(MlquizError):
    """`message` is addressed to the person who typed the text, and includes the remedy."""
