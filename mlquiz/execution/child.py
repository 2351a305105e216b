"""The short-lived process that executes one request."""

import json
import os
import select
import socket
import warnings
from collections.abc import Sequence

from mlquiz.execution.interpreter import Interpreter
from mlquiz.execution.preload import preload_imports
from mlquiz.execution.requests import ExecutionRequest
from mlquiz.execution.sandbox import Sandbox, limit_memory

READY_MESSAGE = b"ready"


def execute_request(
    request: ExecutionRequest,
    connection: socket.socket,
    inherited_descriptors: Sequence[int],
    sandbox: Sandbox | None,
    needs_preload: bool,
) -> None:
    """Send READY_MESSAGE, one line of JSON per seed, and an empty line on `connection`."""
    # Bound before bank code runs, because it can rebind the attributes of these modules.
    encode_json, send_bytes = json.JSONEncoder().encode, connection.sendall
    wait_until_readable, exit_process = select.select, os._exit
    for descriptor in inherited_descriptors:
        os.close(descriptor)
    if needs_preload:
        preload_imports(request)  # Import time must not count against the timeout.
    limit_memory()
    if sandbox:
        sandbox.restrict_process()
    null_descriptor = os.open(os.devnull, os.O_WRONLY)
    for descriptor in (1, 2):
        os.dup2(null_descriptor, descriptor)
    warnings.simplefilter("ignore")
    interpreter = Interpreter(request)
    send_bytes(READY_MESSAGE + b"\n")
    for seed in request.seeds:
        result = interpreter.run_seed(seed)
        send_bytes(encode_json(result).encode() + b"\n")
        if not (result["is_random"] or interpreter.has_used_entropy):
            break
    send_bytes(b"\n")
    # On Windows, exiting resets the connection and discards results that are still unread.
    wait_until_readable([connection], [], [])
    exit_process(0)
