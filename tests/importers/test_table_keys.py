import pytest

from mlquiz.errors import MlquizError

HEADER = "question,A,B,C,answer\n"


@pytest.mark.parametrize(
    ("rows", "style", "keys"),
    [
        ("P?,x,y,z,0\nQ?,x,y,z,1", None, ["x", "y"]),
        ("P?,x,y,z,3\nQ?,x,y,z,1.0", None, ["z", "x"]),
        ("P?,x,y,z,1", "from-0", ["y"]),
        ("P?,x,y,z,A\nQ?,A,B,A and B,A and B", None, ["x", "A and B"]),
        ("P?,x,y,z,A\nQ?,x,y,z,3\nR?,x,y,z,B", None, ["x", "y"]),
        ("P?,x,y,z,A\nQ?,prompt,label,loss,B", None, ["x", "label"]),
        ('P?,x,y,z,"(A),(C)"', None, ["x + z"]),
        ("P?,x,y,z,1\nQ?,x,y,z,C", "from-1", ["x", "z"]),
        ("P?,2,1,8,1\nQ?,0.50,0.7,9,0.5", None, ["1", "0.50"]),
        ("P?,C,Java,R,C\nQ?,x,y,z,A", None, ["R", "x"]),
        ("P?,C,Java,R,C", "text", ["C"]),
        ('P?,x,y,z,"A, C"\nQ?,x,y,z,BC\nR?,x,y,z,x;y', None, ["x + z", "y + z", "x + y"]),
        ("P?,True,False,,F", None, ["False"]),
    ],
)
def test_key_selects_expected_options(load, rows, style, keys):
    assert load("table", HEADER + rows, style).keys == keys


@pytest.mark.parametrize(
    ("rows", "remedy"),
    [
        ("P?,x,y,z,1\nQ?,x,y,z,2", "--key from-0 or --key from-1"),
        ("P?,x,y,z,0\nQ?,x,y,z,3", "--key from-0 or --key from-1"),
        ("P?,3,1,2,3", "--key text or --key from-1"),
        ("P?,C,Java,R,C", "--key letter or --key text"),
    ],
)
def test_ambiguous_key_error_suggests_key_option(load, rows, remedy):
    with pytest.raises(MlquizError) as error:
        load("table", HEADER + rows)
    assert remedy in error.value.remedy


def test_inferred_numeric_style_is_reported(load):
    assert "keys count from 0" in load("table", HEADER + "P?,x,y,z,0").warnings
