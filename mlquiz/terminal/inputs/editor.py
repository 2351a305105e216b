"""Opens source code in the editor that VISUAL or EDITOR specifies."""

import os
import shlex
import shutil
import subprocess
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from textwrap import wrap

from mlquiz.content.sanitize import sanitize_text
from mlquiz.errors import MlquizError
from mlquiz.files import decode_text, write_file_atomically

UNCHANGED_MESSAGE = (
    "The code is unchanged.\nSave the file, then close it. A windowed editor may need --wait."
)
_DEFAULT_EDITORS = ("nano", "vi", "notepad")
_SUGGESTION = "Set VISUAL or EDITOR to an editor that waits, such as nano or `code --wait`."
_INSTRUCTION = "Edit the code above, save it and close the editor."
_NOTE_PREFIX, _NOTE_WIDTH = "#| ", 76
_POLL_SECONDS = 0.05


def edit_source(
    path: Path,
    initial_source: str,
    notes: Sequence[str] = (),
    is_expired: Callable[[], bool] = lambda: False,
    on_save: Callable[[str], None] = lambda source: None,
) -> str:
    """Edit `path`, which starts as `initial_source`, and return its last save before `is_expired`.

    The editor covers the question, so `notes` are appended as comments, which preserves the line
    numbers of the source. They are removed from the result. `on_save` receives the source of each
    save that can be decoded, while the editor is still open.
    """
    command = _resolve_editor_command()
    content = path.read_bytes() if path.exists() else initial_source.encode()
    # Bytes that are not UTF-8 are preserved, so that the learner can repair them.
    source = _remove_notes(content.decode("utf-8-sig", "surrogateescape"), initial_source)
    text = f"{source}\n\n{_format_notes([*notes, _INSTRUCTION])}"
    content = text.encode(errors="surrogateescape")
    path.parent.mkdir(parents=True, exist_ok=True)
    write_file_atomically(path, content)
    try:
        editor = subprocess.Popen([*command, str(path)])
    except OSError as error:
        raise MlquizError(f"{command[0]} would not start: {error.strerror}.", _SUGGESTION) from None
    try:
        while not is_expired():
            has_exited = editor.poll() is not None
            previous_content = content
            with suppress(OSError):  # Some editors rename the file while they save it.
                content = path.read_bytes() or content
            if content != previous_content:
                with suppress(MlquizError):  # An error that persists is raised after the edit.
                    on_save(_remove_notes(decode_text(content, path), initial_source))
            if has_exited:
                break
            with suppress(subprocess.TimeoutExpired):
                editor.wait(_POLL_SECONDS)
        editor.wait()
    finally:
        editor.terminate()  # After a signal. The editor can still write a recovery file.
    return _remove_notes(decode_text(content, path), initial_source)


def _format_notes(notes: Sequence[str]) -> str:
    lines = (line for note in notes for line in wrap(sanitize_text(note), _NOTE_WIDTH))
    return "".join(f"{_NOTE_PREFIX}{line}\n" for line in lines)


def _remove_notes(text: str, initial_source: str) -> str:
    initial_lines = set(initial_source.split("\n"))
    lines = text.replace("\r\n", "\n").split("\n")
    code_lines = (
        line for line in lines if line in initial_lines or not line.startswith(_NOTE_PREFIX)
    )
    return "\n".join(code_lines).rstrip("\n")


def _resolve_editor_command() -> list[str]:
    setting = os.environ.get("VISUAL", "").strip() or os.environ.get("EDITOR", "").strip()
    if not setting:
        if executable := next(filter(None, map(shutil.which, _DEFAULT_EDITORS)), None):
            return [executable]
        raise MlquizError("No editor was found.", _SUGGESTION)
    # The setting is an executable path, which may contain spaces.
    if executable := shutil.which(setting):
        return [executable]
    try:
        # On Windows a backslash is a path separator, not an escape character.
        program, *arguments = shlex.split(
            setting.replace("\\", "/") if os.name == "nt" else setting
        )
    except ValueError:
        raise MlquizError(
            f"The editor setting has an unclosed quote: {setting}", _SUGGESTION
        ) from None
    if executable := shutil.which(Path(program).expanduser()):
        return [executable, *arguments]
    raise MlquizError(f"The editor '{program}' was not found.", _SUGGESTION)
