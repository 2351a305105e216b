import re
import shlex

import pytest

from tests.terminal_driver import BUG, CHOICE, DRAW, EXPERIMENT, NUMBER, OPEN, make_statements


def test_show_prints_every_field_of_every_type(mlquiz, write_verified_bank):
    bank = write_verified_bank(CHOICE + NUMBER + OPEN + BUG + EXPERIMENT)
    output = " ".join(mlquiz("show", "--bank", bank, "--experiment").stdout.split())
    expected = [
        *("test/primes", "✓ a) two It has two divisors.", "Answer: a, c", "Count the divisors."),
        *("Answer: 0.5", "✗ 2 That is the reciprocal.", "optimistic", "Names the bias"),
        *("Answer: line 2", "+ w = w - lr * g", "That is a longer step uphill."),
        *("Its twin The powers of 0.5 grow. Answer: False", "Evidence: tested", "last = 16"),
    ]
    assert [part for part in expected if part not in output] == []


def test_show_prints_questions_in_argument_order(mlquiz, write_bank):
    output = mlquiz("show", "--bank", write_bank(make_statements(3)), "S2", "test/s0", "s2").stdout
    assert [part[0] for part in output.split("Statement ")[1:]] == ["2", "0"]


@pytest.mark.parametrize(
    ("arguments", "expected_error"),
    [(["half", "prims"], "Did you mean primes?"), (["half", "--type", "choice"], "is left out")],
)
def test_show_rejects_unknown_or_excluded_id(mlquiz, write_bank, arguments, expected_error):
    result = mlquiz("show", "--bank", write_bank(CHOICE + NUMBER), *arguments)
    assert (result.returncode, result.stdout) == (1, "")
    assert expected_error in result.stderr


def find_drawn_numbers(output):
    return re.findall(r"Negate (\d+)", output)


def test_suggested_show_command_prints_missed_draw(mlquiz, write_verified_bank):
    bank = write_verified_bank(DRAW)
    asked_numbers = set()
    for seed in (1, 2):
        env = {"MLQUIZ_HOME": f"home-{seed}"}
        arguments = ("--bank", bank.name, "-n", 1, "--seed", seed)
        output = mlquiz("practice", *arguments, input="0\n", env=env).stdout
        number = find_drawn_numbers(output)[0]
        command = re.search(r"`mlquiz (show ID[^`]*)`", output)[1].replace("ID", "negated")
        output = mlquiz(*shlex.split(command), env=env).stdout
        assert find_drawn_numbers(output) == [number] and f"Answer: -{number}" in output
        asked_numbers.add(number)
    assert len(asked_numbers) == 2


def test_show_variant_overrides_missed_draw(mlquiz, write_verified_bank):
    bank = ("--bank", write_verified_bank(DRAW))
    first_draw = mlquiz("show", "negated", *bank).stdout
    mlquiz("exam", *bank, "--seed", 1, input="0\n")
    missed_draw = mlquiz("show", "negated", *bank).stdout
    assert find_drawn_numbers(missed_draw) != find_drawn_numbers(first_draw)
    assert mlquiz("show", "negated", *bank, "--variant", 0).stdout == first_draw
    index = re.search(r"--variant (\d+)", missed_draw)[1]
    assert mlquiz("show", "negated", *bank, "--variant", index).stdout == missed_draw
    for arguments in (["negated", "--variant", 1000], ["--variant", 0]):
        result = mlquiz("show", *bank, *arguments)
        assert (result.returncode, result.stdout) == (2, "") and "--variant" in result.stderr
