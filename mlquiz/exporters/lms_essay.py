"""The interactions that no LMS grades as mlquiz does."""

from typing import Any

from mlquiz.exporters.item import EncoderTable, require_essay
from mlquiz.interactions.bug_list import BugListInteraction
from mlquiz.interactions.code import CodeInteraction
from mlquiz.interactions.formula import FormulaInteraction
from mlquiz.interactions.matrix import MatrixInteraction

ESSAY_ENCODERS: EncoderTable[Any] = {
    BugListInteraction: require_essay("the LMS cannot grade a list of wrong lines"),
    CodeInteraction: require_essay("the LMS cannot run tests"),
    FormulaInteraction: require_essay("the LMS cannot compare formulas"),
    # One input for each entry would also reveal the shape.
    MatrixInteraction: require_essay("the LMS cannot grade a matrix as all or nothing"),
}
