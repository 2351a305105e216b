import pytest

from mlquiz.interactions.self_assessed import SelfAssessedInteraction
from mlquiz.terminal.inputs.actions import CLEAR, EDIT, FLAG, HELP, OVERVIEW, QUIT, SKIP, UNDO
from mlquiz.terminal.inputs.key_handler import KeyHandler, PastedText
from mlquiz.terminal.page import Header, Page, UserInput
from tests.factories import make_bug, make_choice, make_numeric

ACTIONS = (EDIT, SKIP, UNDO, FLAG, CLEAR, OVERVIEW, HELP, QUIT)
NUMERIC, SELF_ASSESSED = make_numeric("23"), SelfAssessedInteraction("The model answer.")


def make_handler(interaction):
    return KeyHandler(Page(Header("topic"), [], interaction.get_input_spec(), ACTIONS))


def read_first_input(interaction, keys):
    results = map(make_handler(interaction).handle_key, keys)
    return next(result for result in results if isinstance(result, UserInput))


def parse_binding(binding):
    """Return the keys to press for a binding as the legend shows it."""
    if binding.startswith(":"):
        return [*binding, "enter"]
    return [{"F1": "f1", "del": "delete"}.get(binding, binding.replace("ctrl-", "c-"))]


@pytest.mark.parametrize("option_count", [2, 5, 8, 15, 23, 26])
@pytest.mark.parametrize("allows_multiple", [False, True])
def test_every_option_and_action_has_distinct_binding(option_count, allows_multiple):
    choice = make_choice("+".ljust(option_count, "-"), allows_multiple=allows_multiple)
    labels = [row.label for row in choice.get_input_spec().options.rows]
    assert len(set(labels)) == option_count
    for label in labels:
        assert read_first_input(choice, [*label, "enter"]) == UserInput(None, label)
    bindings = make_handler(choice).bindings
    for action in ACTIONS:
        assert read_first_input(choice, parse_binding(bindings[action])).action is action


@pytest.mark.parametrize(
    ("line_count", "keys", "expected_text"),
    [(9, ["9"], "9"), (9, ["?", "n"], "n?"), (10, ["1", "0", "enter"], "10"), (10, ["n"], "n")],
)
def test_line_number_needs_enter_only_above_nine_lines(line_count, keys, expected_text):
    handler = make_handler(make_bug("+".ljust(line_count, "-")))
    expected = [*[True] * len(keys[1:]), UserInput(None, expected_text)]
    assert [handler.handle_key(key) for key in keys] == expected


@pytest.mark.parametrize("interaction", [NUMERIC, SELF_ASSESSED])
@pytest.mark.parametrize("text", ["2*3", "2^3", "√2", "ln2", "sqrt(2)/2", "quit early", "Q x jk"])
def test_text_input_keeps_every_printable_character(interaction, text):
    assert read_first_input(interaction, [*text, "enter"]) == UserInput(None, text)


@pytest.mark.parametrize(
    ("keys", "expected_text"),
    [
        (["left", "X"], "one twXo"),
        (["c-b", "c-b", "c-f", "X"], "one twXo"),
        (["home", "right", "X", "end", "Y"], "oXne twoY"),
        (["c-a", "X", "c-e", "Y"], "Xone twoY"),
        (["c-left", "X"], "one Xtwo"),
        (["home", "c-right", "X"], "oneX two"),
        (["left", "backspace"], "one to"),
        (["home", "backspace", "delete", "c-d"], "e two"),
        (["delete", "c-d"], "one two"),
        (["c-w", "X"], "one X"),
        (["left", "left", "c-u"], "wo"),
        (["home", "right", "right", "c-k"], "on"),
    ],
)
def test_editing_keys_change_draft_at_cursor(keys, expected_text):
    user_input = read_first_input(SELF_ASSESSED, [*"one two", *keys, "enter"])
    assert user_input == UserInput(None, expected_text)


@pytest.mark.parametrize(
    ("pasted_text", "expected_text"),
    [(" squares\r\n", "least squares"), ("\tsq\r\nq", "least sq q"), ("enter", "leastenter")],
)
def test_paste_is_inserted_as_one_line(pasted_text, expected_text):
    user_input = read_first_input(SELF_ASSESSED, [*"least", PastedText(pasted_text), "enter"])
    assert user_input == UserInput(None, expected_text)


@pytest.mark.parametrize(
    ("interaction", "line", "expected"),
    [
        (NUMERIC, "flag a typo", UserInput(FLAG, argument="a typo")),
        (SELF_ASSESSED, ":flag a typo", UserInput(FLAG, argument="a typo")),
        (SELF_ASSESSED, "! a typo", UserInput(FLAG, argument="a typo")),
        (SELF_ASSESSED, "flag the outliers", UserInput(None, "flag the outliers")),
    ],
)
def test_flag_word_takes_note_unless_line_may_be_response(interaction, line, expected):
    assert read_first_input(interaction, [*line, "enter"]) == expected
