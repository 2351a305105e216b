"""In the child process: runs a submitted listing between a question's setup and its check."""

import sys
from types import CodeType, FrameType
from typing import Any

from mlquiz.execution.interpreter import Interpreter
from mlquiz.execution.judging.capture import (
    capture_output,
    copy_value,
    format_variables,
    is_data,
    limit_time,
    reject_input,
)
from mlquiz.execution.static_analysis import find_unbound_names
from mlquiz.execution.values import has_nan


class ListingInterpreter(Interpreter):
    """The listing shares the bank's namespace, since it reads and sets variables there."""

    def run_seed(self, seed: int) -> dict[str, Any]:
        assert self.request.submission
        self._inputs: dict[str, Any] = {}
        with capture_output() as output, limit_time(self.request.submission) as timeouts:
            result = super().run_seed(seed)
        sys.setprofile(None)
        if timeouts:
            result |= {"holds": None, "failure": self.serialize_failure(timeouts[0])}
        if not result.get("holds") and self.request.submission.collects_details:
            result["tests"] = [
                {"inputs": format_variables(self._inputs), "output": output.get_output()}
            ]
        return result

    def collect_outputs(self, namespace: dict[str, Any], values: dict[str, Any]) -> None:
        """The judge looks for NaNs in `values`, which would otherwise omit a large array."""
        super().collect_outputs(namespace, values)
        for name in self.claim_names:
            if name not in values and has_nan(namespace.get(name)):
                values[name] = "nan"

    def is_finished(self, result: dict[str, Any]) -> bool:
        return not result.get("holds")

    def execute_step(self, step_index: int, namespace: dict[str, Any]) -> None:
        submission = self.request.submission
        assert submission
        if self.request.steps[step_index].path != submission.path:
            super().execute_step(step_index, namespace)
            return
        code = self.compile_step(step_index)
        namespace.setdefault("input", reject_input)
        if submission.collects_details:
            names = (name for name in code.co_names if name in namespace)
            self._inputs = {
                name: copy_value(namespace[name]) for name in names if is_data(namespace[name])
            }
        undefined_names = find_unbound_names(self.request.steps[step_index].source) - {*namespace}
        if undefined_names & submission.hidden_names:
            # With a copy as its globals, a function cannot read what the check assigns later.
            listing_globals = dict(namespace)
            super().execute_step(step_index, listing_globals)
            namespace.update(listing_globals)
        else:
            super().execute_step(step_index, namespace)
        if submission.collects_details and not self._inputs:
            self._record_first_call(code)

    def _record_first_call(self, listing: CodeType) -> None:
        """A listing that only defines functions gets its inputs as their arguments."""

        def record_arguments(frame: FrameType, event: str, _: object) -> None:
            if event == "call" and frame.f_code.co_filename == listing.co_filename:
                sys.setprofile(None)
                self._inputs = {
                    f"{name} (first call)": copy_value(value)
                    for name, value in frame.f_locals.items()
                    if is_data(value) and name != "self"
                }

        if any(isinstance(constant, CodeType) for constant in listing.co_consts):
            sys.setprofile(record_arguments)
