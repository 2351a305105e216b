import pytest

from mlquiz.errors import MlquizError


def build_quiz(question_type, body, prompt="Asked?"):
    question_text = f'<questiontext format="html"><text>{prompt}</text></questiontext>'
    return f'<quiz>\n<question type="{question_type}">{question_text}{body}</question></quiz>'


def build_answer(text, fraction, children=""):
    return f'<answer fraction="{fraction}"><text>{text}</text>{children}</answer>'


@pytest.mark.parametrize(
    ("question_type", "body", "expected_key"),
    [
        ("truefalse", build_answer("false", 100) + build_answer("true", 0), "False"),
        ("truefalse", build_answer("False", 0) + build_answer("True", "100.0"), "True"),
        ("multichoice", build_answer("a", -50) + build_answer("b", 100), "b"),
        (
            "multichoice",
            "<single>False</single>" + build_answer("a", 50) + build_answer("b", 50),
            "a + b",
        ),
        (
            "numerical",
            build_answer(1.5, 100, "<tolerance>0.1</tolerance>") + build_answer("*", 0),
            "1.5 ± 0.1",
        ),
        ("truefalse", build_answer("Wahr", 0) + build_answer("Falsch", 100), "False"),
        ("numerical", "<answer><text>2</text><fraction>1</fraction></answer>", "2 ± 0"),
        ("shortanswer", build_answer("a&lt;b", 100), "a<b"),
        ("shortanswer", build_answer("*hinge*", 100), "hinge"),
        ("shortanswer", build_answer(r"a\*b", 100) + build_answer("A*", 100), "a*b *or* A*"),
        ("essay", "<graderinfo><text>Model.</text></graderinfo>", "Model."),
    ],
)
def test_read_questions_parses_key_of_each_type(load, question_type, body, expected_key):
    assert load("moodle", build_quiz(question_type, body)).keys == [expected_key]


@pytest.mark.parametrize(
    ("question_type", "body", "reason"),
    [
        ("truefalse", build_answer("Faux", 100) + build_answer("Vrai", 0), "by position"),
        ("truefalse", build_answer("true", 100) + build_answer("false", 100), "no key"),
        ("multichoice", build_answer("a", 50) + build_answer("b", 50), "no key"),
        ("multichoice", build_answer("a", "lots") + build_answer("b", 0), "not a number"),
        ("numerical", build_answer(4, 90), "no key"),
        ("numerical", build_answer("*", 100), "no key"),
        ("description", "", "copy its text"),
        ("essay", "<image>a.mp3</image>", "a recording"),
        ("cloze", "", "unsupported type: cloze"),
        ("essay", "<image_base64>AAAA</image_base64>", "image"),
    ],
)
def test_read_questions_reports_skipped_question_at_its_line(load, question_type, body, reason):
    assert reason in load("moodle", build_quiz(question_type, body)).skipped[2]


def test_read_questions_accepts_html_without_cdata_in_declared_encoding(load):
    text = build_quiz("shortanswer", build_answer("x", 100), prompt="<p>Is it <b>naïve</b>?</p>")
    content = f'<?xml version="1.0" encoding="ISO-8859-1"?>{text}'.encode("latin-1")
    assert load("moodle", content).prompt == "Is it **naïve**?"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('<!DOCTYPE quiz [<!ENTITY a "aaaa">]><quiz>&a;</quiz>', "never expands"),
        ("<quiz>\n<question></quiz>", "input:2: not well-formed"),
        ("<questestinterop/>", "not Moodle XML"),
        ('<?xml version="1.0" encoding="nonesuch"?><quiz/>', "encoding"),
        ("", "is empty"),
    ],
)
def test_read_questions_rejects_invalid_file(load, text, message):
    with pytest.raises(MlquizError, match=message):
        load("moodle", text)


def build_text(name, text):
    return f'<{name} format="html"><text><![CDATA[{text}]]></text></{name}>'


TWO_OPTIONS = build_answer("a", 100) + build_answer("b", 0)
METRES = "<unit><multiplier>1</multiplier><unit_name>m</unit_name></unit>"
CENTIMETRES = "<unit><multiplier>100</multiplier><unit_name>cm</unit_name></unit>"


@pytest.mark.parametrize(
    ("question_type", "body", "field_name", "expected"),
    [
        (
            "multichoice",
            TWO_OPTIONS
            + build_text("correctfeedback", "<p>Your answer is correct.</p>")
            + build_text("incorrectfeedback", "<pre>x\ny</pre>"),
            "explanation",
            "If you were wrong:\n\n```\nx\ny\n```",
        ),
        ("multichoice", TWO_OPTIONS, "shuffle", False),
        ("multichoice", TWO_OPTIONS + "<shuffleanswers>1</shuffleanswers>", "shuffle", None),
        (
            "multichoice",
            TWO_OPTIONS + "<coursetags><tag><text>Week 1</text></tag></coursetags>",
            "tags",
            ("week-1",),
        ),
        (
            "multichoice",
            TWO_OPTIONS + build_text("name", "{mlang de}Verlust{mlang}{mlang en}Loss{mlang}"),
            "id",
            "loss",
        ),
        (
            "numerical",
            build_answer(2, 100) + f"<units>{METRES}</units>",
            "unit",
            "m",
        ),
        (
            "numerical",
            build_answer(2, 100)
            + build_answer(2, 0, "<tolerance>1</tolerance>" + build_text("feedback", "Close."))
            + build_answer("*", 0, build_text("feedback", "Add them.")),
            "explanation",
            "If you answered 2 ± 1: Close.\n\nIf you answered anything else: Add them.",
        ),
        (
            "shortanswer",
            "<usecase>1</usecase>"
            + build_answer("Adam", 100)
            + build_answer("SGD", 0, build_text("feedback", "No moments.")),
            "explanation",
            "The answer is case-sensitive.\n\nIf you answered SGD: No moments.",
        ),
        (
            "essay",
            build_text("graderinfo", "A") + build_text("generalfeedback", "Also B."),
            "explanation",
            "Also B.",
        ),
        (
            "essay",
            build_text("graderinfo", "<p><br></p>") + build_text("generalfeedback", "B."),
            "answer",
            "B.",
        ),
        (
            "essay",
            build_text("graderinfo", "A") + build_text("responsetemplate", "Bias is"),
            "prompt",
            "Asked?\n\nBias is",
        ),
    ],
)
def test_read_questions_keeps_field(load, question_type, body, field_name, expected):
    bank = load("moodle", build_quiz(question_type, body))
    assert bank.fields[0].get(field_name) == expected
    assert not bank.warnings


@pytest.mark.parametrize(
    ("question_type", "body", "expected_warning"),
    [
        ("multichoice", TWO_OPTIONS + build_text("hint", '<img src="a.png">'), "an image"),
        ("multichoice", TWO_OPTIONS + "<defaultgrade>0.3333333</defaultgrade>", "rounded to 0.33"),
        ("multichoice", TWO_OPTIONS + "<defaultgrade>0.001</defaultgrade>", "0.001 is dropped"),
        ("multichoice", TWO_OPTIONS + "<defaultgrade>1001</defaultgrade>", "1001 is dropped"),
        ("multichoice", TWO_OPTIONS + "<defaultgrade>two</defaultgrade>", "two is dropped"),
        (
            "numerical",
            build_answer(2, 100)
            + build_answer(9, 0, "<tolerance>3</tolerance>" + build_text("feedback", "Squared.")),
            "tolerance 3 of the wrong answer 9 is dropped",
        ),
        ("multichoice", TWO_OPTIONS + "<defaultgrade>0</defaultgrade>", "mark of 0 is dropped"),
        ("multichoice", TWO_OPTIONS + "<hidden>1</hidden>", "draft or hidden"),
        ("multichoice", TWO_OPTIONS + build_answer("c", -25), "negative marks"),
        ("multichoice", TWO_OPTIONS + "<tags><tag><text>凸</text></tag></tags>", "tag '凸'"),
        ("truefalse", build_answer("Vrai", 100) + build_answer("Faux", 0), "'Vrai' is read as"),
        ("numerical", build_answer(2, 100) + f"<units>{METRES}{CENTIMETRES}</units>", "unit 'cm'"),
        (
            "numerical",
            build_answer(3, 0) + build_answer(2, 100, "<tolerance>1</tolerance>"),
            "'3' precedes and overlaps the key",
        ),
        ("shortanswer", build_answer("ridge*", 100), "wildcard"),
        ("essay", "<maxwordlimit>50</maxwordlimit>", "maximum word count (50)"),
        ("essay", "<attachmentsrequired>1</attachmentsrequired>", "required attachments"),
    ],
)
def test_read_questions_reports_dropped_field(load, question_type, body, expected_warning):
    bank = load("moodle", build_quiz(question_type, body))
    assert len(bank.variants) == 1
    assert expected_warning in bank.warnings


@pytest.mark.parametrize(
    ("numbering", "last_option", "expected_key"),
    [
        ("123", "1 y 2", "(3) 1 y 2"),
        ("iii", "i and ii", "(iii) i and ii"),
        ("123", "1.2", "1.2"),
        ("abc", "1 and 2", "1 and 2"),
    ],
)
def test_option_labels_are_kept_if_referenced(load, numbering, last_option, expected_key):
    answers = build_answer("p", 0) + build_answer("q", 0) + build_answer(last_option, 100)
    body = f"<answernumbering>{numbering}</answernumbering>{answers}"
    assert load("moodle", build_quiz("multichoice", body)).keys == [expected_key]


def test_category_becomes_tags_and_its_description_is_reported(load):
    path = build_text("category", "$course$/top/Week 3/SVM")
    category = f'<question type="category">{path}{build_text("info", "Use C = 1.")}</question>'
    bank = load("moodle", build_quiz("multichoice", TWO_OPTIONS).replace("\n", category))
    assert bank.fields[0]["tags"] == ("week-3", "svm")
    assert bank.warnings == "the description of the category 'SVM' is dropped"


@pytest.mark.parametrize(
    ("prefix", "declared_encoding", "actual_encoding", "prompt"),
    [
        ("\ufeff", "UTF-8", "utf-8", "naïve"),
        ("\n  ", "UTF-8", "utf-8", "naïve"),
        ("", "UTF-8", "utf-16", "naïve"),
        ("", "UTF-8", "cp1252", "naïve"),
        ("", "UTF-16", "utf-8", "naïve"),
        ("", "windows-1251", "cp1251", "ядро"),
        ("", "Shift_JIS", "shift_jis", "学習"),
    ],
)
def test_read_questions_decodes_file(load, prefix, declared_encoding, actual_encoding, prompt):
    quiz = build_quiz("multichoice", TWO_OPTIONS, prompt)
    text = f'{prefix}<?xml version="1.0" encoding="{declared_encoding}"?>{quiz}'
    assert load("moodle", text.encode(actual_encoding)).prompt == prompt


@pytest.mark.parametrize(("grade", "expected"), [("2.5000000", 2.5), ("1000", 1000), ("1.0", 1)])
def test_read_questions_keeps_marks_hints_and_base_unit(load, grade, expected):
    hints = ["Think: it's <b>short</b>.", "<p></p>", "<pre>  x\ny</pre>", "null"]
    body = build_answer(2, 100) + f"<defaultgrade>{grade}</defaultgrade>"
    body += f"<units>{METRES.replace('>m<', '>%<')}</units>"
    body += "".join(build_text("hint", hint) for hint in hints)
    bank = load("moodle", build_quiz("numerical", body))
    (part,) = bank.variant.parts
    assert (part.max_score, part.interaction.unit, bank.warnings) == (expected, "%", "")
    assert part.hints == ("Think: it's **short**.", "```\n  x\ny\n```", "null")


def test_read_questions_states_unit_in_prompt_of_open_question(load):
    body = build_answer(2, 100) + build_answer(5, 100) + f"<units>{METRES}</units>"
    assert load("moodle", build_quiz("numerical", body)).prompt.endswith("Give the answer in m.")
