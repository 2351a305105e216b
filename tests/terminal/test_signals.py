import signal

import pytest

from mlquiz.terminal import signals
from mlquiz.terminal.signals import allow_interrupt, defer_signals, raise_if_signalled


def send_sigterm():
    signal.raise_signal(signal.SIGTERM)


def enter_interruptible_block():
    with allow_interrupt():
        pass


def send_sigterm_in_interruptible_block():
    with allow_interrupt():
        send_sigterm()


@pytest.mark.parametrize(
    ("grace_seconds", "steps", "expected_step_count"),
    [
        (3600, [raise_if_signalled, send_sigterm, raise_if_signalled], 2),
        (3600, [enter_interruptible_block, send_sigterm, enter_interruptible_block], 2),
        (3600, [send_sigterm_in_interruptible_block], 0),
        (3600, [send_sigterm, send_sigterm], 2),
        (0, [send_sigterm, send_sigterm], 1),
    ],
)
def test_defer_signals_exits_block_at_next_interruption_point(
    monkeypatch, grace_seconds, steps, expected_step_count
):
    monkeypatch.setattr(signals, "_GRACE_SECONDS", grace_seconds)
    completed_steps, previous_handler = [], signal.getsignal(signal.SIGTERM)
    with defer_signals() as state:
        for step in steps:
            step()
            completed_steps.append(step)
    assert (len(completed_steps), state.signal_number) == (expected_step_count, signal.SIGTERM)
    assert signal.getsignal(signal.SIGTERM) is previous_handler
    raise_if_signalled()  # The signal state is reset after the block.
