import pytest

from mlquiz.errors import MlquizError


@pytest.mark.parametrize(
    "content",
    [
        "Front?\tBack",
        "Front?;Back",
        "Front?;Back\t",
        '# Week 1, part 2\nFront?|Back\n# An "unclosed quote\n',
        "# Comment\n\n#Separator:PIPE\rFront?|Back",
        "#separator: \nFront? Back",
        "#separator:\t\nFront?\tBack",
        "#separator:;;;\n#html:true;;\n;;\nFront?;Back;",
        '"#separator:,",,\nFront?,Back,',
        "#columns:Back\tFront\nBack\tFront?",
        "Front,Back\nFront?,Back",
        "#tags column:0\nFront?\tBack",
        "#notetype:Basic (optional reversed card)\nFront?\tBack\t",
        '#separator:Comma\n#html:false\n"Front?",Back\n\n',
        "#separator:tab\n#html:true\n#notetype column:1\nBasic\t<div>Front?</div>\tBack<br>",
    ],
)
def test_anki_reads_question_and_answer_fields(load, content):
    bank = load("anki", content)
    assert (bank.variant.type, bank.prompt, bank.keys) == ("open", "Front?", ["Back"])
    assert (bank.variant.explanation, bank.warnings) == ("", "")


def test_anki_derives_stable_id_from_guid(load):
    headers = "#guid column:1\n#deck column:2\n#tags column:6\n"
    before, after = (
        load("anki", f"{headers}a%B\tML::Trees\t{prompt}\tBack\tExtra\tone two").variant
        for prompt in "PQ"
    )
    assert before.id == after.id
    assert (after.tags, after.explanation) == (("ml", "trees", "one", "two"), "Extra")


def test_anki_reports_line_of_skipped_note(load):
    rows = ['"Two\nlines"\tx', "{{c1::a}}\tx", "Lonely", 'P?\t<img src="a">', "[sound:a.mp3]\tx"]
    bank = load("anki", "#html:true\n" + "\n".join(rows))
    assert bank.keys == ["x"]
    assert [(line, reason.split()[-1]) for line, reason in bank.skipped.items()] == [
        *((4, "cloze"), (5, "field"), (6, "image"), (7, "recording"))
    ]


@pytest.mark.parametrize(
    ("content", "expected_keys"),
    [
        ("Mean; sum\nBias; error\t\nMode; peak", ["sum", "error", "peak"]),
        ("Mean;sum\nBias;\terror\nMode;peak", ["sum", "error", "peak"]),
        ("Mean|sum, scaled\nBias|error", ["sum, scaled", "error"]),
        ("Mean, sample\tsum\nNo back, here", ["sum"]),
        ("Mean: sum\nBias: error", ["sum", "error"]),
        ("{{c1::a}}\n{{c1::b}}\nMean;sum", ["sum"]),
    ],
)
def test_anki_infers_separator(load, content, expected_keys):
    assert load("anki", content).keys == expected_keys


@pytest.mark.parametrize(
    "content",
    [
        "#separator:comma,,\n#html:true,,\n#tags column:3,,\n#deck:ML,,\nP?,x,stats",
        "tags:ML stats\nP?\tx",
        "#deck:ML\n#columns:Tags\tFront\tBack\nstats\tP?\tx",
        "#deck:ML\n#notetype:Basic\nP?\tx\tstats",
    ],
)
def test_anki_reads_tags(load, content):
    variant = load("anki", content).variant
    assert (variant.parts[0].prompt, variant.tags, variant.explanation) == (
        "P?",
        ("ml", "stats"),
        "",
    )


@pytest.mark.parametrize(
    "content",
    [
        "#notetype:Basic (and reversed card)\n#guid column:1\ng\tP\tx",
        "#notetype column:1\nBasic (optional reversed card)+\tP\tx\ty",
        "#columns:Front\tBack\tAdd Reverse\nP\tx\tyes",
    ],
)
def test_anki_creates_question_for_reverse_card(load, content):
    bank = load("anki", content)
    assert [(variant.parts[0].prompt, variant.explanation) for variant in bank.variants] == [
        ("P", ""),
        ("x", ""),
    ]
    assert bank.keys == ["x", "P"]


def test_anki_keeps_number_sign_inside_quoted_field(load):
    bank = load("anki", '"# of folds?"\t"Five\n# or ten"')
    assert "of folds?" in bank.prompt
    assert "or ten" in bank.keys[0]


@pytest.mark.parametrize(
    ("content", "expected_warning"),
    [
        ("P\tx\n# of folds\t5", "starts with # is a comment"),
        ("P\tx\n#html:false", "#html is ignored"),
        ("P,x\nQ,y, and z", "3 fields where 2 are expected"),
        ("P(a|b);x\nQ;y", "pipe or semicolon, and semicolon is used"),
        ('P\t"Naive" means independent', "quotation marks"),
        ("#notetype:Vocabulary\nP\tx", "note type 'Vocabulary'"),
    ],
)
def test_anki_warns_of_ambiguous_input(load, content, expected_warning):
    assert expected_warning in load("anki", content).warnings


def test_anki_skips_only_row_with_unclosed_quote(load):
    bank = load("anki", 'P\t"open\nQ\ty\nR\t"z"')
    assert (bank.keys, list(bank.skipped)) == (["y", "z"], [1])


@pytest.mark.parametrize("header", ["#separator:dash", "#html:maybe", "#tags column:last"])
def test_anki_rejects_invalid_header_value(load, header):
    with pytest.raises(MlquizError, match=f"input:2: '{header.partition(':')[2]}'"):
        load("anki", f"# Comment\n{header}\nP\tx")


def test_anki_removes_recording_from_extra_field_with_warning(load):
    bank = load("anki", "P\tx\tHear it. [sound:a.mp3]")
    assert (bank.keys, bank.variant.explanation) == (["x"], "Hear it.")
    assert "recording" in bank.warnings


def test_anki_rejects_separator_header_that_matches_no_row(load):
    with pytest.raises(MlquizError, match="input:1: no row contains the declared separator"):
        load("anki", "#separator:tab;\nP;x\nQ;y")


def test_anki_reads_headers_below_title(load):
    bank = load("anki", "Week 3\n#guid column:1\ng\tP\tx")
    assert (bank.keys, list(bank.skipped)) == (["x"], [1])
