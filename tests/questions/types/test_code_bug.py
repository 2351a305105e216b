import pytest

from mlquiz.questions.types.code_bug import CodeBugQuestion

CODE = "a = 1\nb = 2\nc = 3\n\nd = 4\nd = 4\ne = 5\n"


def make_question(old, new, **fields):
    fix = {"replace": old, "with": new}
    return CodeBugQuestion(id="q", type="code_bug", prompt="P", code=CODE, fix=fix, **fields)


def get_interaction(content):
    return content.parts[0].interaction


@pytest.mark.parametrize(
    ("old", "new", "lines"),
    [
        ("b = 2", "b = 0", [2]),
        ("a = 1\nb = 2\nc = 3", "a = 1\nb = 0\nc = 3", [2]),
        ("a = 1\nb = 2\nc = 3", "a = 0\nb = 2\nc = 0", [1, 3]),
        ("b = 2\n", "", [2]),
        ("b = 2", "b = 2\nb += 1", [2, 3]),
        ("c = 3", "c = 3\nc += 1", [3, 5]),
        ("a = 1", "z = 0\na = 1", [1]),
        ("e = 5", "e = 5\nf = 6", [7]),
        ("a = 1\nb = 2", "b = 2\na = 1", [1, 2]),
        ("a = 1\nb = 2\nc = 3", "b = 2\nc = 3\na = 1", [1]),
        ("d = 4\nd = 4", "d = 4", [5, 6]),
        ("b = 2", "    b = 2", [2]),
    ],
)
def test_bug_lines_are_the_lines_that_the_fix_changes(old, new, lines):
    assert get_interaction(make_question(old, new).build_variant(0, None)).bug_lines == tuple(lines)


def test_twin_shows_fixed_code_with_no_bug_line():
    twin = make_question("b = 2", "b = 0", twin={"explanation": "Fine."}).build_variant(1, None)
    interaction = get_interaction(twin)
    assert "b = 0" in interaction.source
    assert (interaction.bug_lines, interaction.fixed_source, interaction.fixes) == ((), None, None)
    assert twin.explanation == "Fine."


def test_fix_choices_are_diffs():
    wrong_fixes = [{"replace": "c = 3", "with": "c = 3\nc += 1", "why": "No."}]
    fixes = get_interaction(
        make_question("b = 2", "b = 0", wrong_fixes=wrong_fixes).build_variant(0, None)
    ).fixes
    assert [(choice.text, choice.is_correct) for choice in fixes.choices] == [
        ("```diff\n- b = 2\n+ b = 0\n```", True),
        ("```diff\n  c = 3\n+ c += 1\n```", False),
    ]
