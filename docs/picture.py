"""Plays a real session in a terminal emulator, and saves its screen as the README's picture.

python -m docs.picture
"""

import io
import os
import re
import tempfile
from itertools import groupby
from pathlib import Path

from rich.console import Console
from rich.style import Style
from rich.terminal_theme import MONOKAI
from rich.text import Text

from tests.terminal_driver import TerminalDriver

COMMAND = "practice --topic rl/control --type code_bug --seed 1"
RESPONSE, COLUMNS, ROWS = "n", 80, 29


def capture_screen(terminal: TerminalDriver) -> Text:
    text = Text()
    for y in range(ROWS):
        row = (terminal.screen.buffer[y][x] for x in range(COLUMNS))
        for (colour, bold), cells in groupby(row, lambda cell: (cell.fg, cell.bold)):
            style = Style(color=colour.replace("brown", "yellow"), bold=bold)
            text.append("".join(cell.data for cell in cells), style)
        text.append("\n")
    return text


with tempfile.TemporaryDirectory() as home:
    os.environ["MLQUIZ_HOME"] = home
    terminal = (
        TerminalDriver(COMMAND.split(), COLUMNS, ROWS)
        .wait_for_text("help")
        .press_keys(RESPONSE, "next", "quit")
        .press_keys("d", "The reference fix")
    )
    console = Console(file=io.StringIO(), width=COLUMNS, record=True)
    console.print(capture_screen(terminal), end="")
    terminal.press_keys("q").wait_for_exit()
picture = console.export_svg(title="mlquiz practice", theme=MONOKAI)
without_web_fonts = re.sub(r"@font-face \{.*?\}", "", picture, flags=re.DOTALL)
Path(__file__).with_name("practice.svg").write_text(without_web_fonts, encoding="utf-8")
