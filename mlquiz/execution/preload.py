"""Imports a request's libraries in the worker, so that forked children inherit them."""

import gc
import re
import sys
from contextlib import suppress
from functools import cache
from importlib import import_module

lazy from sklearn.metrics import pairwise_distances_argmin

from mlquiz.execution.requests import ExecutionRequest
from mlquiz.execution.torch_runtime import TORCH, warm_up_torch

_IMPORT_PATTERN = re.compile(
    r"^\s*(?:from\s+([\w.]+)\s+import\s+\(?([\w\s,]*?)\)?$|import\s+([\w.]+))", re.M
)
# These imports execute outside the sandbox, so only public modules of these libraries are allowed.
_ALLOWED_MODULE_PATTERN = re.compile(
    r"(?:numpy|scipy|sklearn|mlquiz\.lab)(?:\.(?!test|conftest|experimental|f2py|distutils)[a-z]\w*)*"
    r"|collections|fractions|heapq|itertools|statistics"
)


def preload_imports(request: ExecutionRequest) -> None:
    module_count = len(sys.modules)
    if TORCH in request.requires:
        warm_up_torch()
    for step in request.steps:
        if "import" in step.source:
            _import_allowed_modules(step.source)
    if len(sys.modules) > module_count:
        if "sklearn.utils.parallel" in sys.modules:
            _initialize_threadpool_controller()
        gc.freeze()  # Garbage collection in a child would trigger copy-on-write of these objects.


@cache
def _import_allowed_modules(source: str) -> None:
    for package, members, module in _IMPORT_PATTERN.findall(source):
        for name in (module or package, *(f"{package}.{m}" for m in re.findall(r"\w+", members))):
            if _ALLOWED_MODULE_PATTERN.fullmatch(name):
                with suppress(Exception):  # The child raises it again, with a line number.
                    import_module(name)


def _initialize_threadpool_controller() -> None:
    """Trigger scikit-learn's scan of loaded libraries, which its first parallel call caches."""
    pairwise_distances_argmin([[0.0]], [[0.0]])
