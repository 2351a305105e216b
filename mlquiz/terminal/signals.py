"""Defers termination signals until a session is blocked on input or on a subprocess.

An asynchronous exception could interrupt between saving an answer and updating the score, or leave
Rich buffering all later output. The handler therefore records the signal, and blocking calls poll
for it.
"""

import os
import signal
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

_SIGNALS = [
    getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)
]
# A closing terminal or a wrapper process may send two signals together. A second signal after this
# interval indicates a hang, and interrupts immediately.
_GRACE_SECONDS = 1.0


@dataclass
class SignalState:
    signal_number: int = 0
    received_time: float = 0.0
    is_interruptible: bool = False

    def handle_signal(self, signal_number: int, frame: object) -> None:
        if not self.signal_number:
            self.signal_number, self.received_time = signal_number, time.monotonic()
            if self.is_interruptible:
                raise KeyboardInterrupt
        elif time.monotonic() - self.received_time >= _GRACE_SECONDS:
            raise KeyboardInterrupt

    def exit_if_signalled(self) -> None:
        if self.signal_number:
            sys.exit(128 + self.signal_number)


_current_state = SignalState()


@contextmanager
def defer_signals() -> Iterator[SignalState]:
    """Exit the block on SIGINT, SIGTERM or SIGHUP, and resume execution after it."""
    global _current_state
    _current_state = state = SignalState()
    was_terminal = os.isatty(1)
    # Install no handler for a signal that the parent process ignores, as `nohup` does.
    previous_handlers = {
        signal_number: signal.signal(signal_number, state.handle_signal)
        for signal_number in _SIGNALS
        if signal.getsignal(signal_number) != signal.SIG_IGN
    }
    try:
        yield state
    except KeyboardInterrupt:
        state.signal_number = state.signal_number or signal.SIGINT
    finally:
        # The terminal was closed, so writes to standard output would fail.
        if was_terminal and not os.isatty(1):
            os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        for signal_number, handler in previous_handlers.items():
            signal.signal(signal_number, handler)
        _current_state = SignalState()


def raise_if_signalled() -> None:
    if _current_state.signal_number:
        raise KeyboardInterrupt


@contextmanager
def allow_interrupt() -> Iterator[None]:
    """Raise KeyboardInterrupt as soon as a signal arrives, for a wait that cannot poll.

    The block must not print or save anything.
    """
    _current_state.is_interruptible = True
    try:
        raise_if_signalled()
        yield
    finally:
        _current_state.is_interruptible = False
