"""Executes the steps of a request for one seed, in a new namespace."""

import ast
import builtins
import random
from collections.abc import Callable
from contextlib import suppress
from copy import deepcopy
from functools import partial
from time import perf_counter
from traceback import walk_tb
from types import CodeType
from typing import Any
from zlib import crc32

import numpy as np
from numpy.random import bit_generator, default_rng, get_state
from numpy.random import seed as seed_numpy

from mlquiz.execution.judging.capture import STEP_FILENAME_PREFIX, SubmissionTimeout
from mlquiz.execution.requests import STEM_PREFIX, CodeStep, ExecutionRequest
from mlquiz.execution.static_analysis import get_compile_arguments
from mlquiz.execution.torch_runtime import get_torch_random_state, seed_torch
from mlquiz.execution.values import SerializationError, has_nan, is_boolean, serialize_value

_BUILTINS = dict(vars(builtins))
OPERAND_GUARD_NAME = "__operand__"
_COMPARISON_FUNCTIONS = frozenset(
    "allclose array_equal array_equiv equal greater greater_equal isclose less less_equal "
    "not_equal".split()
)
_ORIGINAL_RANDOM_SEED = random.Random.seed
_OUTPUT_DIGITS, _CLAIM_DIGITS, _CLAIM_MAX_ITEMS = 12, 6, 40


class InvalidResultError(BaseException):
    """The code ran, but its result is invalid. `args` is the rule name and the message."""


class _InputTracker(dict[str, Any]):
    """Replaces `__builtins__`, the last scope in name resolution, to record reads of inputs.

    An input that the code assigns before reading it resolves as a global, and is not recorded.
    """

    def __init__(self) -> None:
        super().__init__(_BUILTINS)
        self.factories: dict[str, Callable[[], Any]] = {}
        self.accessed_names: list[str] = []

    def register_input(self, name: str, factory: Callable[[], Any]) -> None:
        self.pop(name, None)
        self.factories[name] = factory

    def has_input(self, name: str) -> bool:
        return name in self.factories or name in self.accessed_names

    def get_untracked_input(self, name: str) -> Any:
        """Return the value of an input without recording a read."""
        return self.factories[name]() if name in self.factories else self[name]

    def clear_reads(self) -> None:
        for name in set(self.accessed_names) - self.factories.keys():
            self.register_input(name, partial(_get_constant, self[name]))
        self.accessed_names.clear()

    def __missing__(self, name: str) -> Any:
        value = self[name] = self.factories.pop(name)()
        self.accessed_names.append(name)
        return value


class _NanGuardTransformer(ast.NodeTransformer):
    """Wraps comparison operands in a NaN check, since a comparison with NaN does not raise."""

    def visit_Compare(self, node: ast.Compare) -> ast.Compare:
        self.generic_visit(node)
        node.left, *node.comparators = map(_wrap_operand, (node.left, *node.comparators))
        return node

    def visit_Call(self, node: ast.Call) -> ast.Call:
        self.generic_visit(node)
        if ast.unparse(node.func).rpartition(".")[2] in _COMPARISON_FUNCTIONS:
            node.args = list(map(_wrap_operand, node.args))
        return node


def _wrap_operand(operand: ast.expr) -> ast.expr:
    if isinstance(operand, ast.Starred):
        return ast.Starred(_wrap_operand(operand.value), ast.Load())
    return ast.Call(ast.Name(OPERAND_GUARD_NAME, ast.Load()), [operand], [])


class Interpreter:
    def __init__(self, request: ExecutionRequest) -> None:
        self.request = request
        self.compiled_steps: dict[int, CodeType] = {}
        self.claim_names: list[str] = []
        self.has_used_entropy = False
        self.entropy_source = random.Random(0)
        self._initial_random_state: object = None

        def seed_generator(generator: random.Random, a: Any = None, version: int = 2) -> None:
            _ORIGINAL_RANDOM_SEED(
                generator, self._generate_entropy(128) if a is None else a, version
            )

        # Unseeded generators draw from `entropy_source`, which makes them reproducible.
        bit_generator.randbits = self._generate_entropy  # type: ignore[attr-defined]
        random.Random.seed = seed_generator  # type: ignore[assignment]

    def _generate_entropy(self, bits: int) -> int:
        self.has_used_entropy = True
        return self.entropy_source.getrandbits(bits)

    def seed_global_generators(self, seed: int) -> None:
        self.entropy_source.seed(seed)
        random.seed(seed)
        seed_numpy(seed)
        seed_torch(seed)

    def is_finished(self, result: dict[str, Any]) -> bool:
        """Whether `result` makes the remaining seeds unnecessary."""
        return False

    def execute_step(self, step_index: int, namespace: dict[str, Any]) -> None:
        try:
            exec(self.compile_step(step_index), namespace)
        finally:
            builtins.__dict__.update(_BUILTINS)  # Bank code may have modified the builtins.

    def run_seed(self, seed: int) -> dict[str, Any]:
        """Return the fields of an ExecutionResult as JSON-compatible data."""
        inputs = _InputTracker()
        stem = self.request.stem
        first_seed = seed if stem is None or stem.draw_seed is None else stem.draw_seed
        self._reset_randomness(inputs, first_seed, first_seed)
        namespace: dict[str, Any] = {"__builtins__": inputs, "__name__": "bank", "np": np}
        result: dict[str, Any] = {"seed": seed, "values": {}, "drawn_inputs": {}}
        start_time = perf_counter()
        try:
            self.run_steps(namespace, inputs, result)
            self.collect_outputs(namespace, result["values"])
        except BaseException as error:
            result["failure"] = self.serialize_failure(error)
        result["seconds"] = perf_counter() - start_time
        result["read_inputs"] = [
            name for name in inputs.accessed_names if name not in ("rng", "seed")
        ]
        result["is_random"] = (
            len(result["read_inputs"]) < len(inputs.accessed_names)
            or self._initial_random_state != _get_global_random_state()
        )
        return result

    def _reset_randomness(self, inputs: _InputTracker, seed: int, generator_seed: int) -> None:
        self.has_used_entropy = False
        self.seed_global_generators(generator_seed)
        self._initial_random_state = _get_global_random_state()
        inputs.register_input("seed", lambda: seed)
        # Distinct from default_rng(seed), which bank code may create in addition to `rng`.
        inputs.register_input("rng", lambda: default_rng([generator_seed, 1]))

    def compile_step(self, step_index: int) -> CodeType:
        if step_index not in self.compiled_steps:
            step = self.request.steps[step_index]
            source, mode = get_compile_arguments(step)
            tree: Any = source
            if step.kind == "claim":
                tree = ast.parse(source, f"{STEP_FILENAME_PREFIX}{step_index}>", mode)
                name_nodes = [node for node in ast.walk(tree) if isinstance(node, ast.Name)]
                self.claim_names = [
                    node.id for node in sorted(name_nodes, key=_get_source_position)
                ]
                if not self.request.allow_nan:
                    tree = ast.fix_missing_locations(_NanGuardTransformer().visit(tree))
            self.compiled_steps[step_index] = compile(
                tree, f"{STEP_FILENAME_PREFIX}{step_index}>", mode
            )
        return self.compiled_steps[step_index]

    def run_steps(
        self, namespace: dict[str, Any], inputs: _InputTracker, result: dict[str, Any]
    ) -> None:
        def register_input(name: str, factory: Callable[[], Any]) -> None:
            namespace.pop(name, None)
            inputs.register_input(name, factory)

        def run_step(step_index: int, step: CodeStep) -> None:
            if step.kind == "input":
                register_input(step.name, partial(eval, self.compile_step(step_index), namespace))
            elif step.kind == "run":
                self.execute_step(step_index, namespace)
            elif step.kind == "draw":
                previous_namespace = dict(namespace)
                self.execute_step(step_index, namespace)
                for name, value in list(namespace.items()):
                    if name not in previous_namespace or previous_namespace[name] is not value:
                        with suppress(SerializationError):
                            result["drawn_inputs"][name] = serialize_value(value, _OUTPUT_DIGITS)
                        register_input(name, partial(_get_constant, value))
            elif step.kind == "value":
                result["values"][step.name] = _serialize_output(
                    step.name, eval(self.compile_step(step_index), namespace)
                )
            elif step.kind == "claim":
                result["holds"] = self._evaluate_claim(
                    self.compile_step(step_index), namespace, inputs
                )

        def run_section(input_data: dict[str, Any], is_stem: bool) -> None:
            for name, input_value in input_data.items():
                register_input(name, partial(deepcopy, input_value))
            for step_index, step in enumerate(request.steps):
                if (step.path[:1] == STEM_PREFIX) == is_stem:
                    run_step(step_index, step)

        request = self.request
        for step_index, step in enumerate(request.steps):
            if step.kind == "setup":
                self.execute_step(step_index, namespace)
        if request.stem:
            run_section(request.stem.data, is_stem=True)
            if request.stem.draw_seed is not None:
                # The part's own reads and randomness are recorded from here on.
                inputs.clear_reads()
                generator_seed = crc32(f"{request.stem.draw_seed} {result['seed']}".encode())
                self._reset_randomness(inputs, result["seed"], generator_seed)
        run_section(request.inputs, is_stem=False)
        # An output gets a drawn input's value before any mutation, and does not count as a read.
        outputs = request.required_outputs | request.optional_outputs
        for name in sorted(outputs - namespace.keys() - request.inputs.keys()):
            if name not in result["drawn_inputs"] and inputs.has_input(name):
                result["values"][name] = _serialize_output(name, inputs.get_untracked_input(name))
        for name in sorted(outputs & result["drawn_inputs"].keys()):
            result["values"][name] = result["drawn_inputs"][name]

    def _evaluate_claim(
        self, claim: CodeType, namespace: dict[str, Any], inputs: _InputTracker
    ) -> bool:
        inputs[OPERAND_GUARD_NAME] = _reject_nan
        if not self.request.allow_nan:
            for name in self.claim_names:
                if has_nan(namespace.get(name)):
                    raise InvalidResultError("nan", f"{name} contains a NaN")
        verdict = eval(claim, namespace)
        if not is_boolean(verdict):
            preview = " ".join(repr(verdict).split())[:80]
            raise InvalidResultError("not-boolean", f"the claim is {preview}, not True or False")
        return bool(verdict)

    def collect_outputs(self, namespace: dict[str, Any], values: dict[str, Any]) -> None:
        for name in self.claim_names:
            if name in namespace and name not in values:
                with suppress(SerializationError):
                    values[name] = serialize_value(namespace[name], _CLAIM_DIGITS, _CLAIM_MAX_ITEMS)
        for name in sorted(
            self.request.required_outputs | (self.request.optional_outputs - values.keys())
        ):
            if name in namespace:
                values[name] = _serialize_output(name, namespace[name])
            elif name in self.request.inputs:
                values[name] = _serialize_output(name, self.request.inputs[name])
            elif name in self.request.required_outputs and name not in values:
                raise InvalidResultError("bad-value", f"the code never sets {name}")

    def serialize_failure(self, error: BaseException) -> list[Any]:
        if isinstance(error, InvalidResultError):
            return [*error.args, [], []]
        trace = []
        for frame, line_number in walk_tb(error.__traceback__):
            if frame.f_code.co_filename.startswith(STEP_FILENAME_PREFIX):
                trace.append(self._serialize_frame(frame.f_code.co_filename, line_number))
        if isinstance(error, SyntaxError) and (error.filename or "").startswith(
            STEP_FILENAME_PREFIX
        ):
            trace.append(self._serialize_frame(error.filename or "", error.lineno or 1))
            return ["crash", f"{type(error).__name__}: {error.msg}", [], trace]
        if isinstance(error, SubmissionTimeout):
            return ["timeout", f"the code timed out after {error} s", [], trace[-6:]]
        if isinstance(error, SystemExit):
            return ["exit", f"the code exits with {error.code!r}", [], trace[-6:]]
        class_names = [error_class.__name__ for error_class in type(error).__mro__]
        error_text = str(error).strip().partition("\n")[0][:300]
        return [
            "crash",
            f"{class_names[0]}: {error_text}" if error_text else class_names[0],
            class_names,
            trace[-6:],
        ]

    def _serialize_frame(self, filename: str, line_number: int) -> list[Any]:
        step = self.request.steps[
            int(filename.removeprefix(STEP_FILENAME_PREFIX).removesuffix(">"))
        ]
        lines = step.source.split("\n")
        line_number = min(max(line_number, 1), len(lines))
        return [step.path, line_number, lines[line_number - 1].strip()]


def _get_source_position(node: ast.Name) -> tuple[int, int]:
    return node.lineno, node.col_offset


def _get_constant(value: Any) -> Any:
    return value


def _reject_nan(operand: Any) -> Any:
    if has_nan(operand):
        raise InvalidResultError("nan", "the claim compares a NaN")
    return operand


def _serialize_output(name: str, value: Any) -> Any:
    try:
        return serialize_value(value, _OUTPUT_DIGITS)
    except SerializationError as error:
        raise InvalidResultError("bad-value", f"{name} cannot be serialized: {error}") from None


def _get_global_random_state() -> object:
    state: Any = get_state()
    _, key, *position = state
    return key[:2].tolist(), position, random.getstate(), get_torch_random_state()
