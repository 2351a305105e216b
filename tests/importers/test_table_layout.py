import pytest

from mlquiz.errors import MlquizError


@pytest.mark.parametrize(
    "text",
    [
        "question,A,B,C,answer\nLoss?,hinge,log,0-1,B",
        "\ufeffQUESTION;Option A;Option B;Correct Answer\r\nLoss?;hinge;log;b\r\n",
        "Week 3, SVM\n\n,,\nPrompt\tChoice 1\tChoice 2\tKey\n\t\t\t\nLoss?\thinge\tlog\tLog",
        "sep=;\nquestion;a;b;answer\nLoss?;hinge;log;B) log",
        "answer,B,A,question\nOption B,log,hinge,Loss?",
        "N,question,A,B,answer\n1,Loss?,A. hinge,B. log,(b)",
        'question, A, B, answer\nLoss?, "hinge, squared", log, B',
        "question,A,B,answer\nLoss?,hinge,log,B\nquestion,A,B,answer",
        "question,correct answer,wrong answer 1,wrong answer 2\nLoss?,log,hinge,",
        "question,choices,answer\nLoss?,\"['hinge', 'log']\",log",
        "question,options,answer\nLoss?,hinge | log,B",
        "question,A,B,C,answer\nLoss?,hinge,,log,C",
        "question,options,answer\nLoss?,A) hinge B) log,B",
        "question,options,answer\nLoss?,P(x|y); log; P(y|x),B",
        "question,options,answer\nLoss?,$|x|$; log; $|y|$,B",
        "question,options,answer\nLoss?,f(x; w) | log,B",
        "question,choices,answer\nLoss?,['hinge' 'log' 'l2'],B",
        "Q#,Question,Option (A),Option (B),Answer (A-B),% wrong\n1,Loss?,hinge,log,B,12",
        "Question - max 120,Answer 1 - short,Answer 2 - short,Answer 3,Correct answer(s) - any\n"
        "Loss?,hinge,log,0-1,Answer 2",
        "question,options,answer\nLoss?,a: hinge | b: log,b",
        "question,options,answer\nLoss?,a:hinge | b:log,b:log",
        "question,options,answer\nLoss?,A: hinge B: log,B",
        "question,A,B,answer\nLoss?,A)hinge,B)log,B",
        "question,A,B,options,answer\nLoss?,hinge,log,hinge|log,B",
        "Loss?,hinge,log,B",
        "Loss?,hinge,log,0-1,square,B",
        "Loss?;hinge;log;0-1;square;B;;",
    ],
)
def test_reader_gives_same_question_for_each_layout(load, text):
    bank = load("table", text.encode())
    assert (bank.prompt, bank.keys) == ("Loss?", ["log"])


def test_reader_applies_later_header_to_following_rows(load):
    text = "question,A,B,answer\nP?,x,y,A\nquestion,B,A,answer\nQ?,x,y,A"
    bank = load("table", text)
    assert (bank.keys, bank.warnings) == (["x", "y"], "this row is read as a new header")


def test_reader_reports_question_above_header(load):
    bank = load("table", "Week 3\nP?,x\nquestion,answer\nQ?,y")
    assert (bank.keys, bank.skipped) == (["y"], {2: "the row is above the header"})


def test_reader_reports_unused_columns_that_have_data(load):
    bank = load("table", "question,,marks,notes,answer,label\nP?,draft,2,,x,y")
    assert bank.warnings == "columns not imported: column 2, marks, label"


def test_reader_joins_several_explanation_columns(load):
    bank = load("table", "question,answer,explanation,feedback\nP?,true,One.,Two.")
    assert bank.variant.explanation == "One.\n\nTwo."


def test_reader_accepts_headerless_numeric_keys_with_explicit_style(load):
    assert load("table", "Which loss?,w,x,y,z,1", "from-0").keys == ["x"]


@pytest.mark.parametrize(
    "text",
    [
        "name,age\nx,3",
        "q1,Which loss?,hinge,log,A",
        "Week 3: support vector machines,Which loss?,hinge,log,A",
        "Which loss?,hinge,log,A,3",
        "Which loss?,SVM,hinge,log,0-1,squared,A",
        "How many folds?,5,10,20,3",
        "Pregunta,Tema,Uno,Dos,Tres,Clave\nP?,SVM,x,y,z,A\nQ?,SVM,x,y,z,B",
    ],
)
def test_reader_rejects_headerless_table_whose_columns_are_uncertain(load, text):
    with pytest.raises(MlquizError, match="no header row"):
        load("table", text)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('question,answer\n"P?,x\nQ?,y', "input:2: this row cannot be split"),
        ("Only prose here.", "no row with two or more columns"),
    ],
)
def test_reader_rejects_text_that_has_no_valid_rows(load, text, message):
    with pytest.raises(MlquizError, match=message):
        load("table", text)
