"""The interface between controllers and frontends: a page goes out, and a user input comes back."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from math import ceil
from typing import NamedTuple, Protocol, Self

from rich.console import RenderableType

from mlquiz.content.images import NO_IMAGES, ImageMap
from mlquiz.interactions.input_spec import InputSpec
from mlquiz.terminal.inputs.actions import Action
from mlquiz.terminal.rendering.renderables import SafeText

NO_INPUT = InputSpec()


class QuestionStatus(NamedTuple):
    """One segment of an exam's progress bar."""

    is_answered: bool
    is_flagged: bool
    is_current: bool


class Header(NamedTuple):
    title: str
    position: str = ""  # Such as "3/20".
    score: SafeText | None = None
    completed_fraction: float = 0.0
    get_remaining_seconds: Callable[[], float | None] = lambda: None
    statuses: tuple[QuestionStatus, ...] = ()  # Replaces `completed_fraction` if the width allows.


@dataclass(frozen=True)
class Page:
    header: Header
    body: Sequence[RenderableType]
    input_spec: InputSpec = NO_INPUT
    actions: tuple[Action, ...] = ()
    focus_index: int = 0  # The first item of `body` that the previous page did not show.
    status: SafeText | None = None
    images: ImageMap = NO_IMAGES  # Those that the options of `input_spec` may display.

    def append_body(self, renderables: Sequence[RenderableType]) -> Self:
        return replace(self, body=[*self.body, *renderables], focus_index=len(self.body))

    def set_draft(self, draft: str) -> Self:
        return replace(self, input_spec=replace(self.input_spec, draft=draft))


class UserInput(NamedTuple):
    action: Action | None  # None if `text` is submitted as a response.
    text: str = ""  # With an action, the unsubmitted draft.
    argument: str = ""  # What followed the action's word on a command line.


class DeadlineExceededError(Exception):
    """The header's remaining time reached zero while a page waited for input."""

    def __init__(self, draft: str = "") -> None:
        self.draft = draft  # Typed before the deadline, but not submitted.


class Frontend(Protocol):
    @property
    def is_full_screen(self) -> bool: ...

    def show_notice(self, message: str) -> None:
        """Show `message` once, with the next page at the latest."""

    def show_page(self, page: Page) -> None:
        """Show `page` without waiting for input."""

    def read_input(self, page: Page) -> UserInput:
        """Show `page` and wait. Raises DeadlineExceededError, or EOFError if input has closed."""

    def show_busy(self, message: str) -> AbstractContextManager[None]:
        """Show `message` while a slow operation runs."""

    def release_terminal(self) -> AbstractContextManager[None]:
        """Let another program use the terminal."""


def format_duration(seconds: float) -> str:
    minutes, second = divmod(ceil(seconds), 60)
    hours, minute = divmod(minutes, 60)
    return f"{hours}:{minute:02}:{second:02}" if hours else f"{minute}:{second:02}"
