import pytest

HEADER = "question,A,B,C,answer\n"


@pytest.mark.parametrize(
    ("row", "reason"),
    [
        ("P?,x,y,z,", "answer cell is empty"),
        ("P?,x,y,z,D", "matches none of its options"),
        ("P?,x,,z,B", "matches none of its options"),
        ("P?,x,y,z,B) z", "matches none of its options"),
        ("So, what?,x,y,A,B", "more cells"),
        ("P?,,,,B", "has no options"),
        ('P?,,,,"16,000"', "may be 16000 or 16.000"),
        ("P?,x,,A and C,C", "names options by letter"),
        ("P?,x,y,z,3", "differs in style"),
        ("P?,,,,01-Feb", "into a date"),
        ("P?,#NAME?,y,z,B", "the error #NAME?"),
        (",x,y,z,A", "no question text"),
    ],
)
def test_invalid_row_is_skipped_with_line_number(load, row, reason):
    bank = load("table", f'{HEADER}"Two\nlines?",x,y,z,A\n{row}')
    assert bank.keys == ["x"]
    assert reason in bank.skipped[4]


@pytest.mark.parametrize(
    ("table", "reason"),
    [
        ("question,A,B,answer,why\nIf x, y?,1,2,A,", "more cells"),
        ("question,options,answer\nP?,a|b; c|d,B", "separator is ambiguous"),
        ("question,type,answer\nP? (1) x (2) y,MC,2", "has no options"),
        ("question,answer\nTrue or false: P.,0", "may be a boolean or an option's index"),
        ("question,A,B,options,answer\nP?,x,y,y|x,A", "option list differ"),
        ("question,type,answer\nP?,numeric,90%", "may be 90 or 0.9"),
        ("question,type,answer\nP?,numeric,about 3", "not a number"),
    ],
)
def test_row_with_ambiguous_key_is_skipped(load, table, reason):
    assert reason in load("table", table).skipped[2]


@pytest.mark.parametrize(
    ("table", "question_type", "key"),
    [
        ("question,A,B,answer\nP?,False,True,A", "true_false", "False"),
        ("question,answer,tolerance\nP?,3/4,+/- 0.01", "numeric", "0.75 ± 0.01"),
        ("question,answer,tolerance\nP?,ridge,0", "open", "ridge"),
        ("question;answer\nP?;1,234,567", "numeric", "1234567 ± 0"),
        ("question;answer\nP?;-1,234.5", "numeric", "-1234.5 ± 0.05"),
        ("question;answer\nP?;1.234,5", "numeric", "1234.5 ± 0.05"),
        ("question;answer\nP?;16\xa0000", "numeric", "16000 ± 0"),
        ("question;answer\nP?;１．５", "numeric", "1.5 ± 0"),
        ("question;answer\nP?;1,234,5", "open", "1,234,5"),
        ("Q,A\nP?,Because.", "open", "Because."),
        ("question,answer\nP?,90%", "open", "90%"),
    ],
)
def test_question_type_is_inferred_from_key(load, table, question_type, key):
    bank = load("table", table)
    assert (bank.variant.type, bank.keys) == (question_type, [key])


def test_binary_keys_and_missing_tolerances_are_reported(load):
    assert "write true and false" in load("table", "statement,label\nP.,1\nQ.,0").warnings
    warnings = load("table", "question,answer\nP?,0.33\nQ?,0.333\nR?,0.33333333\nS?,3").warnings
    assert [line.partition(" so ")[2] for line in warnings.split("\n")] == [
        "0.33 must be typed exactly",
        "0.33333333 must be typed to within 5e-9",
    ]


def test_metadata_columns_are_imported(load):
    bank = load(
        "table",
        """
        ID;Type;Question;Answer;Tolerance;Topic;Difficulty;Explanation;Marks
        Q 1;;Is $x^2$ convex?;TRUE;;Convex Sets;Easy;It costs $5 or $6.;2
        ;true/false;Concave?;0
        ;;Mean?;0,5;10%
        ;;Count?;1.500
        ;;Why?;Because.
        """,
    )
    assert bank.keys == ["True", "False", "0.5 ± 0.05", "Because."]
    assert "may be 1500 or 1.500" in bank.skipped[5]
    variant = bank.variants[0]
    assert (variant.id, variant.tags, variant.difficulty) == ("q-1", ("convex-sets",), "easy")
    assert (variant.parts[0].prompt, variant.explanation) == (
        "Is $x^2$ convex?",
        r"It costs \$5 or \$6.",
    )
    assert "columns not imported: Marks" in bank.warnings


def test_option_list_keeps_tex_backslashes(load):
    table = "question,choices,answer\nP?,\"['$\\theta$', '$\\\\nu$']\",\"A,B\""
    assert load("table", table).keys == [r"$\theta$ + $\nu$"]


@pytest.mark.parametrize("option", ["A and B", "Both 1 and 2", "Las dos primeras", "以上皆是", "z"])
def test_options_keep_source_order(load, option):
    interaction = load("table", f"{HEADER}P?,y,x,{option},C").interaction
    assert [each.text for each in interaction.choices] == ["y", "x", option]
    assert not interaction.allows_shuffle


def test_distractor_layout_does_not_always_put_key_first(load):
    bank = load("table", "question,answer,wrong 1,wrong 2\nP?,All of the above,x,y\nQ?,y,z,x")
    assert [[choice.is_correct for choice in each.choices] for each in bank.interactions] == [
        [False, False, True],
        [False, True, False],
    ]


def test_ratio_options_are_not_read_as_labels(load):
    assert load("table", "question,options,answer\nP?,a:b | b:a,B").keys == ["b:a"]


def test_shell_variables_keep_their_dollars(load):
    prompt = load("table", "question,answer\nWhat does echo $DIR/$FILE print?,A path").prompt
    assert prompt == r"What does echo \$DIR/\$FILE print?"
