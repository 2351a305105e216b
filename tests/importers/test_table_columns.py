import pytest

from mlquiz.errors import MlquizError
from mlquiz.importers.source import ColumnMappingError

SPANISH_TABLE = "Pregunta,Uno,Dos,Correcta,Explicación\n¿Pérdida?,log,hinge,B,Por el margen."


def parse_columns(arguments):
    return tuple(tuple(argument.split("=")) for argument in arguments.split())


@pytest.mark.parametrize(
    ("text", "arguments"),
    [
        (SPANISH_TABLE, "prompt=Pregunta option=Uno option=Dos answer=Correcta"),
        ("Tema 3\n\n" + SPANISH_TABLE, "prompt=PREGUNTA option=2 option=3 answer=correcta"),
        (SPANISH_TABLE.replace(",", ";"), "prompt=1 option=Uno option=Dos answer=4"),
        ("Frage,A,B,answer\nP?,log,hinge,B", "prompt=Frage"),
        ("question,A,B,answer\nP?,hinge,log,B", "option=B option=A"),
        ("question,Liste,answer\nP?,log|hinge,B", "option=Liste"),
        ("question,A,B,answer,key\nP?,log,hinge,A,B", "answer=key"),
        ("question,A,B,answer,answer\nP?,log,hinge,A,B", "answer=5"),
        ("question,answer\nP?,hinge", "prompt=1 answer=2"),
        ("Loss, in an SVM?;hinge", "prompt=1 answer=2"),
        ("prompt\thinge", "prompt=1 answer=2"),
        ("B,7,P?,log,hinge", "prompt=3 option=4 option=5 answer=1"),
    ],
)
def test_column_arguments_override_headings(load, text, arguments):
    bank = load("table", text, columns=parse_columns(arguments))
    assert (bank.keys, bank.skipped) == (["hinge"], {})


def test_column_arguments_select_metadata(load):
    columns = parse_columns("prompt=P answer=R explanation=E id=Nr tags=T tags=U")
    variant = load(
        "table", "Nr,P,R,E,T,U\nk1,Convex?,true,It is.,svm,loss", columns=columns
    ).variant
    assert (variant.id, variant.explanation, variant.tags) == ("k1", "It is.", ("svm", "loss"))


def test_column_numbers_report_that_first_row_is_a_question(load):
    bank = load("table", "Bias?;Mean error;x", columns=parse_columns("prompt=1 answer=2"))
    assert "every row is read as a question" in bank.warnings
    assert "columns not imported: column 3" in bank.warnings


@pytest.mark.parametrize(
    ("text", "expected_arguments"),
    [
        (SPANISH_TABLE, "prompt=Pregunta option=Uno option=Dos answer=Correcta"),
        ("What is bias?;The mean error\nWhat is variance?;The spread", "prompt=1 answer=2"),
        ("question,choices,correct,answer\nP?,x|y,,B", "answer=answer"),
        ("question,answers,correct\nP?,x|y,B", "option=answers answer=correct"),
        ("question,A,C,C,answer\nP?,x,y,z,C", "option=A option=3 option=4"),
        ("question,answer,answer\nP?,,x", "answer=3"),
        ("question,A,B,Lösung\nP?,x,y,B", "prompt=question option=A option=B answer=Lösung"),
    ],
)
def test_heading_error_lists_columns_and_suggests_working_arguments(load, text, expected_arguments):
    with pytest.raises(ColumnMappingError) as error:
        load("table", text)
    columns = tuple(error.value.suggested_columns)
    assert "\n  2: " in error.value.message
    assert columns == parse_columns(expected_arguments)
    bank = load("table", text, columns=columns)
    assert (len(bank.variants), bank.skipped) == (text.count("?"), {})


@pytest.mark.parametrize(
    ("text", "arguments", "message"),
    [
        (SPANISH_TABLE, "prompt=Frage answer=4", "prompt=Frage matches 0 columns"),
        (SPANISH_TABLE, "prompt=1 answer=9", "answer=9 matches 0 columns"),
        ("question,answer\nP?,x", "answer=9", "answer=9 matches 0 columns"),
        ("question,R,R\nP?,x,y", "answer=R", "answer=R matches 2 columns"),
        (SPANISH_TABLE, "prompt=1 option=Uno option=Dos answer=3", "column 3 is selected twice"),
        (SPANISH_TABLE, "prompt=Pregunta", "no header row"),
        ("question,answer,tol,margin\nP?,1,2,3", "", "'tol' and 'margin' have the same role"),
    ],
)
def test_invalid_column_selection_is_rejected(load, text, arguments, message):
    with pytest.raises(MlquizError, match=message):
        load("table", text, columns=parse_columns(arguments))


def test_missing_answer_column_error_suggests_adding_one(load):
    with pytest.raises(MlquizError) as error:
        load("table", "question,A,B\nP?,x,y")
    assert "Add an answer column" in error.value.remedy
