"""The requests that a worker executes, and their results. No request holds a key."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

type Values = dict[str, Any]  # JSON-serializable data, by variable name.
type FieldPath = tuple[str | int, ...]  # Relative to the question, as in ("options", 2, "text").
type StepKind = Literal["setup", "run", "draw", "input", "value", "claim"]

FILE_SETUP: FieldPath = ("file", "setup")  # The only path that is outside the question.
STEM_PREFIX: FieldPath = ("stem",)  # Starts a path of a stem's step, in the request of a part.
EXPRESSION_KINDS = ("input", "value", "claim")


class CodeStep(NamedTuple):
    """Python source from the field at `path`. By `kind`:

    - `setup` and `run` are statements. Inputs are defined after the `setup` steps.
    - `draw` is statements, and each name that they assign becomes an input.
    - `input` is an expression, evaluated when the input `name` is first read.
    - `value` is an expression whose result is returned as `name`.
    - `claim` is the Boolean expression under test.
    """

    path: FieldPath
    source: str
    kind: StepKind = "run"
    name: str = ""

    @property
    def is_expression(self) -> bool:
        return self.kind in EXPRESSION_KINDS


class Runtime(NamedTuple):
    """What a bank file provides to all of its code."""

    setup: str = ""
    requires: tuple[str, ...] = ()  # Import names.


class Submission(NamedTuple):
    """Marks one step of a request as code under judgement. Execution stops at a timeout."""

    path: FieldPath  # Of that step.
    time_limit: float | None = None  # Seconds per seed, after which the code is interrupted.
    is_processor_time: bool = False
    # If False, nothing is described, and execution stops at the first failure.
    collects_details: bool = False
    # For a `code` question: each test's absolute and relative tolerance, and the names tested.
    tolerances: tuple[tuple[float, float] | None, ...] = ()
    exported_names: tuple[str, ...] = ()
    # For a `code_bug` question: the check's variables that the submission must not read.
    hidden_names: frozenset[str] = frozenset()


class StemInputs(NamedTuple):
    """The inputs that the parts of a question share, with the steps under `STEM_PREFIX`."""

    data: Values
    draw_seed: int | None  # Replaces the run's seed until the stem's steps have been executed.


@dataclass(frozen=True)
class ExecutionRequest:
    steps: tuple[CodeStep, ...]
    inputs: Values = field(default_factory=dict)
    required_outputs: frozenset[str] = frozenset()  # Variables that the code must assign.
    seeds: Sequence[int] = (0,)  # Only the first is run if the code is deterministic.
    optional_outputs: frozenset[str] = frozenset()  # Variables returned if they are assigned.
    allow_nan: bool = False
    time_limit: float | None = None  # Seconds per seed. Applies if below the worker's limit.
    submission: Submission | None = None
    requires: tuple[str, ...] = ()
    stem: StemInputs | None = None


class TracebackFrame(NamedTuple):
    """One line of a bank's code in a traceback."""

    path: FieldPath
    line: int
    source: str


class ExecutionFailure(NamedTuple):
    rule: Literal["crash", "exit", "timeout", "not-boolean", "nan", "bad-value"]
    message: str
    exceptions: tuple[str, ...] = ()  # The names of the exception's class and its bases.
    trace: tuple[TracebackFrame, ...] = ()


class TestRun(NamedTuple):
    """One test of a submission on one seed. The values are formatted for display."""

    reason: str = ""  # Empty if the test passed.
    failure: ExecutionFailure | None = None
    inputs: str = ""
    operands: str = ""  # Of the comparisons in a claim.
    expected: str = ""
    actual: str = ""
    output: str = ""


@dataclass(frozen=True)
class ExecutionResult:
    """The result of one request on one seed."""

    seed: int
    holds: bool | None = None  # The value of the `claim` step.
    values: Values = field(default_factory=dict)  # The outputs, and the claim's small variables.
    drawn_inputs: Values = field(default_factory=dict)  # Only those that are small plain data.
    read_inputs: Sequence[str] = ()
    is_random: bool = False
    seconds: float = 0.0
    failure: ExecutionFailure | None = None
    tests: tuple[TestRun, ...] = ()
    wrong_solution_index: int | None = None  # One that gave the same outputs as the submission.


type Executor = Callable[[ExecutionRequest], list[ExecutionResult]]
