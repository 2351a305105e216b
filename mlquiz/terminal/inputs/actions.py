"""Every action other than answering, with its keys and its command words."""

from typing import NamedTuple


class Action(NamedTuple):
    label: str  # For the legend.
    description: str  # For the help page.
    keys: tuple[str, ...] = ()  # The legend shows the first one that the input does not use.
    words: tuple[str, ...] = ()  # Commands. Help shows the first.
    argument: str = ""  # The name of what may follow a word.


HELP = Action("help", "list the keys", ("h", "f1"), ("help",))

# In practice.
SKIP = Action("skip", "skip this question; nothing is recorded", ("s",), ("s", "skip"))
UNDO = Action("undo", "take back your last answer", ("u",), ("u", "undo"))
HINT = Action("hint", "show a hint; the answer then counts as a guess", ("i", "f2"), ("hint",))
VIEW = Action("view", "open the figure or images in your system's viewer", ("v", "f3"), ("view",))
REVIEW_LAST = Action("last", "read the last answer's explanation again", ("left",))
FLAG = Action("flag", "hide this question, with a note", ("!",), ("!", "flag"), "NOTE")
FLAG_LAST = Action("", "hide the question just answered", (), ("!!",), "NOTE")
QUIT = Action("quit", "stop, and see the summary", ("q", "c-d"), ("q", "quit"))
CONTINUE = Action("next", "go on; so do space and the right arrow", ("enter", " ", "right"))
SHOW_EXPERIMENT = Action("show me", "show the experiment behind the last answer", ("x",), ("show",))
RERUN = Action("rerun", "run that experiment now, on a new seed", ("r",), ("rerun",))
EDIT = Action("try a fix", "fix it yourself in your editor, and test it", ("e", "c-e"), ("edit",))
OPEN_EDITOR = Action("edit", "write code in your editor", ("enter", *EDIT.keys), EDIT.words)
GIVE_UP = Action("give up", "see the solution; it counts as a miss", ("g",), ("solution",))
SHOW_REFERENCE = Action("see the fix", "show the reference fix", ("d",))
CANCEL = Action("cancel", "go back", ("escape",))

# In an exam.
PREVIOUS = Action("back", "go to the question or part before", ("left", "s-tab"), ("back",))
NEXT = Action("next", "go to the next question or part", ("right", "tab", "s"), ("s", "skip"))
GO_TO = Action("", "go to a question or part, such as 3 or 3b", (), ("go",), "NUMBER")
TOGGLE_FLAG = Action(
    "flag", "flag this question to come back to, or unflag it", ("!",), ("!", "flag")
)
CLEAR = Action("clear", "remove your answer", ("x", "delete", "backspace"), ("clear",))
OVERVIEW = Action("list", "list the questions and your answers", ("o", "c-o"), ("list",))
FINISH = Action("finish", "look over the paper, then hand it in or pause", ("q", "c-d"), ("quit",))
SUBMIT = Action("hand in", "hand the paper in now", (), ("q", "quit"))
CONFIRM_SUBMIT = Action("hand in", "hand the paper in now", ("y",))
RETURN = Action("back", "go back to the question", ("escape", "n", "left", "o"))
PAUSE = Action("leave for now", "leave it for --resume; any clock runs on", (), ("pause",))
CONFIRM_PAUSE = PAUSE._replace(keys=("p",))
PROCEED = Action("continue", "go on", ("enter",))

# In the self-marking of an exam.
PREVIOUS_POINT = Action("back", "mark the point before again", ("left", "s-tab"), ("back",))
PAUSE_MARKING = Action(
    "leave for now", "leave the marking for --resume", ("q", "p", "c-d"), ("q", "quit", "pause")
)
