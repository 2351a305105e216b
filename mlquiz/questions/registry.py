"""The question models, by the value of the YAML `type` field."""

from mlquiz.questions.question import Question
from mlquiz.questions.types.choice import ChoiceQuestion
from mlquiz.questions.types.code import CodeQuestion
from mlquiz.questions.types.code_bug import CodeBugQuestion
from mlquiz.questions.types.formula import FormulaQuestion
from mlquiz.questions.types.matching import MatchingQuestion
from mlquiz.questions.types.matrix import MatrixQuestion
from mlquiz.questions.types.multipart import MultipartQuestion
from mlquiz.questions.types.numeric import NumericQuestion
from mlquiz.questions.types.open import OpenQuestion
from mlquiz.questions.types.ordering import OrderingQuestion
from mlquiz.questions.types.text import TextQuestion
from mlquiz.questions.types.true_false import TrueFalseQuestion

QUESTION_TYPES: dict[str, type[Question]] = {
    "true_false": TrueFalseQuestion,
    "choice": ChoiceQuestion,
    "numeric": NumericQuestion,
    "text": TextQuestion,
    "code_bug": CodeBugQuestion,
    "code": CodeQuestion,
    "formula": FormulaQuestion,
    "matrix": MatrixQuestion,
    "ordering": OrderingQuestion,
    "matching": MatchingQuestion,
    "multipart": MultipartQuestion,
    "open": OpenQuestion,
}


def normalize_type_name(name: str) -> str:
    """Convert a spelling such as `True/False` to a key of `QUESTION_TYPES`."""
    return name.lower().replace("-", "_").replace(" ", "_").replace("/", "_")
