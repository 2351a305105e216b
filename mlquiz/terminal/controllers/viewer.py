"""Opens a question's figures and images in the system's viewer."""

import os
import sys
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
lazy import atexit
lazy import shutil
lazy import subprocess
lazy import tempfile
lazy from threading import Thread

from mlquiz.content.figure import Figure
from mlquiz.content.images import PNG, Image, find_image_destinations
from mlquiz.content.wording import pluralize_count
from mlquiz.questions.variant import Variant
from mlquiz.terminal.inputs import actions
from mlquiz.terminal.inputs.actions import Action
lazy from mlquiz.content.figure_plot import render_figure_png

_MAX_FILE_COUNT = 12
_EXIT_TIMEOUT_SECONDS = 0.3  # An opener that runs for longer is taken to be displaying the file.


def get_viewer_actions(variant: Variant, part_index: int | None) -> tuple[Action, ...]:
    """`part_index` is the part that is being asked, or None once the key is displayed."""
    hints = () if part_index is None else variant.parts[part_index].hints
    return (actions.VIEW,) if _list_visuals(variant, part_index, hints) else ()


def open_viewer(variant: Variant, part_index: int | None, hints: Sequence[str] = ()) -> str:
    """Open what the page shows, with the revealed `hints`. Return a notice for the learner."""
    visuals = _list_visuals(variant, part_index, hints)[:_MAX_FILE_COUNT]
    if not visuals:
        return "There is no figure or image to open yet."
    try:
        paths = [_write_file(visual) for visual in visuals]
    except OSError as error:
        return f"The temporary image file cannot be written: {error.strerror}."
    if not all(map(_open_file, paths)):
        location = paths[0] if len(paths) == 1 else paths[0].parent
        return f"No viewer could be started. Open {location} before you quit."
    return f"Opened {pluralize_count(len(paths), 'image')} in your viewer."


def _list_visuals(
    variant: Variant, part_index: int | None, hints: Sequence[str]
) -> list[Figure | Image]:
    parts = variant.parts if part_index is None else [variant.parts[part_index]]
    figures = filter(None, (variant.figure, *(part.figure for part in parts)))
    if part_index is None or not variant.images:
        return [*figures, *variant.images.values()]
    # An image in an explanation, in feedback or in an unrevealed hint could reveal the key.
    interaction = parts[0].interaction
    blocks = (interaction.build_prompt_blocks(None), interaction.get_input_spec().options)
    destinations = dict.fromkeys(
        destination
        for text in _iter_strings((variant.stem, parts[0].prompt, blocks, tuple(hints)))
        for destination in find_image_destinations(text)
    )
    return [*figures, *filter(None, map(variant.images.get, destinations))]


def _iter_strings(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, tuple):
        for item in value:
            yield from _iter_strings(item)


@cache
def _create_private_directory() -> Path:
    directory = tempfile.mkdtemp(prefix="mlquiz-")
    atexit.register(shutil.rmtree, directory, ignore_errors=True)
    return Path(directory)


def _write_file(visual: Figure | Image) -> Path:
    """The name is random, since a bank's file name could reveal the key or select a program."""
    image = Image(PNG, render_figure_png(visual)) if isinstance(visual, Figure) else visual
    descriptor, name = tempfile.mkstemp(image.suffix, "image-", _create_private_directory())
    with os.fdopen(descriptor, "wb") as stream:
        stream.write(image.content)
    return Path(name)


def _open_file(path: Path) -> bool:
    try:
        if sys.platform == "win32":
            os.startfile(path)
            return True
        # The viewer is detached from the terminal, so that it cannot draw on it or get its Ctrl-C.
        process = subprocess.Popen(
            ["open" if sys.platform == "darwin" else "xdg-open", path],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
    except OSError:
        return False
    waiter = Thread(target=process.wait, daemon=True)
    waiter.start()
    waiter.join(_EXIT_TIMEOUT_SECONDS)
    return not process.returncode
