"""The interactions, by the `kind` that the history stores. Each is imported on first use."""

from collections.abc import Callable
from typing import Any

from mlquiz.interactions.base import Interaction
lazy from mlquiz.interactions.bug_fix import BugFixInteraction
lazy from mlquiz.interactions.bug_list import BugListInteraction
lazy from mlquiz.interactions.choice import ChoiceInteraction
lazy from mlquiz.interactions.code import CodeInteraction
lazy from mlquiz.interactions.formula import FormulaInteraction
lazy from mlquiz.interactions.matching import MatchingInteraction
lazy from mlquiz.interactions.matrix import MatrixInteraction
lazy from mlquiz.interactions.numeric import NumericInteraction
lazy from mlquiz.interactions.ordering import OrderingInteraction
lazy from mlquiz.interactions.self_assessed import SelfAssessedInteraction
lazy from mlquiz.interactions.text import TextInteraction
lazy from mlquiz.interactions.true_false import TrueFalseInteraction

INTERACTIONS: dict[str, Callable[[], type[Interaction[Any]]]] = {
    "true_false": lambda: TrueFalseInteraction,
    "choice": lambda: ChoiceInteraction,
    "numeric": lambda: NumericInteraction,
    "matrix": lambda: MatrixInteraction,
    "formula": lambda: FormulaInteraction,
    "text": lambda: TextInteraction,
    "ordering": lambda: OrderingInteraction,
    "matching": lambda: MatchingInteraction,
    "bug_fix": lambda: BugFixInteraction,
    "bug_list": lambda: BugListInteraction,
    "code": lambda: CodeInteraction,
    "self_assessed": lambda: SelfAssessedInteraction,
}
