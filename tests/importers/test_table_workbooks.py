import datetime
import tracemalloc

import pytest

from mlquiz.errors import MlquizError
from mlquiz.importers.table.number_formats import build_number_cell
from mlquiz.importers.table.workbook import loader, sheet_builder
from tests.importers.workbook_writers import (
    FRACTION,
    MILLISECONDS,
    PERCENT,
    CellSpec,
    SheetSpec,
    replace_in_archive,
    write_ods,
    write_xls,
    write_xlsx,
)

HEADER = ["Question", "Answer", "A", "B", "Tolerance"]
SHEET_PART = "xl/worksheets/sheet1.xml"


@pytest.fixture(params=[write_xlsx, write_xls, write_ods])
def write_workbook(request):
    return request.param


@pytest.fixture
def load_rows(load, write_workbook):
    def load_sheet(*rows, **options):
        return load("table", write_workbook(SheetSpec([HEADER, *rows], **options)))

    return load_sheet


def test_numbers_and_booleans_are_read_as_displayed(load_rows):
    bank = load_rows(["Sum?", "B", 1.0, 0.1 + 0.2], ["Convex?", False], ["Zero?", 0])
    assert bank.keys == ["0.3", "False", "0 ± 0"]
    assert (bank.interactions[0].choices[0].text, bank.warnings) == ("1", "")


def test_percent_tolerance_stays_relative(load_rows):
    bank = load_rows(["Step?", 0.001, None, None, CellSpec(0.05, number_format=PERCENT)])
    assert bank.keys == ["0.001 ± 0.00005"]


@pytest.mark.parametrize(
    ("value", "number_format", "expected"),
    [(0.368, PERCENT, "36.8%"), (2.25, MILLISECONDS, "2.25 ms"), (1 / 3, FRACTION, "1/3")],
)
def test_option_keeps_meaning_of_number_format(load_rows, value, number_format, expected):
    assert load_rows(["P?", "A", CellSpec(value, number_format=number_format), 7]).keys == [
        expected
    ]


def test_numeric_key_with_unit_stays_numeric_and_is_reported(load_rows):
    key, tolerance = (CellSpec(value, number_format=MILLISECONDS) for value in (5, 0.5))
    bank = load_rows(["P?", key, None, None, tolerance])
    assert (bank.keys, "displayed as '5 ms'" in bank.warnings) == (["5 ± 0.5"], True)


@pytest.mark.parametrize(
    ("value", "format_code", "expected"),
    [
        (-5, '_("$"* #,##0.00_);[Red]_("$"* \\(#,##0.00\\)', "-$5"),
        (1234.5, "#,##0.00\\ [$€-407]", "1234.5 €"),
        (10, "0000", "0010"),
        (1.5, "# ??/16", "3/2"),
        (1e-5, "0.00E+00", "1e-05"),
        (1_500_000, '0.0,,"M"', "1500000"),
        (5, '0"%"', "5%"),
        (0, '"TRUE";"TRUE";"FALSE"', "FALSE"),
        (3, "@", "3"),
        (3, ";;;", "3"),
    ],
)
def test_build_number_cell_applies_format_code(value, format_code, expected):
    assert build_number_cell(value, format_code).text == expected


@pytest.mark.parametrize(
    ("value", "reason"),
    [(datetime.date(2026, 1, 2), "into a date or time (2026-01-02)"), ("#DIV/0!", "error #DIV/0!")],
)
def test_row_with_date_or_error_is_skipped(load_rows, value, reason):
    assert reason in load_rows(["P?", "B", value, "x"]).skipped[2]


def test_superscripts_and_subscripts_are_kept(load_rows):
    bank = load_rows(
        ["P?", "A", [("2", "plain"), ("10", "super")], "x"],
        ["Q?", "A", [("w", "plain"), ("1", "sub"), (" + b", "plain")], "x"],
    )
    assert bank.keys == ["2¹⁰", "w₁ + b"]


def test_symbol_font_letters_become_greek_and_signs_skip_the_row(load_rows):
    bank = load_rows(["P?", [("rate ", "plain"), ("h", "symbol")]], ["Q?", [("£", "symbol")]])
    assert (bank.keys, "Symbol font" in bank.skipped[3]) == (["rate η"], True)


def test_line_breaks_and_indentation_are_kept(load, load_rows):
    prompt = "for x in xs:\n    f(x)"
    expected = load("table", f'question,answer\n"{prompt}",x'.encode()).prompt
    assert load_rows([prompt, "x"]).prompt == expected


def test_struck_text_is_removed_and_reported(load_rows):
    bank = load_rows(
        [[("Which is ", "plain"), ("not ", "struck"), ("convex?", "plain")], "A", "x", "y"],
        [CellSpec("Retired?", "struck"), "A", "x", "y"],
        ["Old key?", CellSpec(3, "struck")],
        ["Old option?", "A", CellSpec("x", "struck"), "y"],
        ["New key?", [("A", "struck"), ("B", "plain")], "x", "y"],
    )
    assert (bank.prompts[0], bank.keys) == ("Which is convex?", ["x", "y"])
    assert "struck-through text is not imported: not" in bank.warnings
    assert bank.skipped == {
        3: "its prompt is struck through",
        4: "its answer is struck through",
        5: "no key: 'A' matches none of its options",
    }


def test_ods_line_through_type_alone_marks_struck_text(load):
    content = write_ods(SheetSpec([HEADER, ["P?", [("old", "struck"), ("new", "plain")]]]))
    content = replace_in_archive(content, "content.xml", 'style="solid"', 'type="single"')
    assert load("table", content).keys == ["new"]


def test_bold_option_is_no_key_and_is_reported(load_rows):
    bank = load_rows(["P?", None, CellSpec("x", "bold"), "y"])
    assert "bold or colour does not mark a key" in bank.skipped[2]
    assert "bold, italic, underline and colour are not imported" in bank.warnings


def test_hidden_row_is_skipped_and_hidden_column_is_reported(load_rows):
    bank = load_rows(["P?", "x"], ["Q?", "y"], hidden_rows=[1], hidden_columns=[1])
    assert (bank.keys, bank.skipped) == (["y"], {2: "the row is hidden"})
    assert bank.warnings == "hidden columns imported: Answer"


def test_hidden_sheet_and_sheet_without_header_are_reported(load, write_workbook):
    sheets = [
        SheetSpec([HEADER, ["P?", "x"]]),
        SheetSpec([HEADER, ["Q?", "y"]], is_hidden=True),
        SheetSpec([["Notes"]]),
    ]
    bank = load("table", write_workbook(*sheets))
    assert bank.keys == ["x"]
    assert "this sheet is hidden" in bank.warnings
    assert "this sheet has no recognised header" in bank.warnings


def test_merged_cell_applies_to_each_of_its_rows(load, write_workbook):
    rows = [["Context", "Question", "Answer"], ["Let x be 2.", "x?", 2], [None, "2x?", 4]]
    bank = load("table", write_workbook(SheetSpec(rows, merged_ranges=[(1, 2, 0)])))
    assert bank.prompts == ["Let x be 2.\n\nx?", "Let x be 2.\n\n2x?"]


def test_row_under_drawing_is_skipped(load_rows):
    bank = load_rows(["P?", "x"], ["Q?", "y"], drawing_rows=[0, 1])
    assert (bank.keys, "depends on an image" in bank.skipped[2]) == (["y"], True)
    assert "equation on this sheet is not imported" in bank.warnings


def test_xlsx_equation_is_reported_on_each_row_that_it_overlaps(load):
    content = write_xlsx(
        SheetSpec([HEADER, ["P?", "x"], ["Q?", "y"], ["R?", "z"]], drawing_rows=[0])
    )
    equation = (
        '<AlternateContent xmlns="urn:compatibility"><Choice><twoCellAnchor><from><row>1</row>'
        "</from><to><row>3</row><rowOff>0</rowOff></to><sp/></twoCellAnchor></Choice>"
        "</AlternateContent></wsDr>"
    )
    bank = load(
        "table", replace_in_archive(content, "xl/drawings/drawing1.xml", "</wsDr>", equation)
    )
    assert (list(bank.skipped), bank.warnings.count("overlaps this row")) == ([2], 1)


def test_cell_beside_table_is_reported_without_skipping_its_row(load_rows):
    bank = load_rows(["P?", "x", None, None, None, None, "check this"])
    assert (bank.keys, bank.warnings) == (["x"], "columns not imported: column 7")


@pytest.mark.parametrize("write_workbook", [write_xlsx, write_ods])
def test_comment_and_hyperlink_are_reported(load_rows):
    bank = load_rows([CellSpec("P?", link="notes.pdf"), "x"], comments={1: "Too easy"})
    assert bank.prompt == "P?"
    assert "a comment is not imported: Too easy" in bank.warnings
    assert "a hyperlink is not imported: notes.pdf" in bank.warnings


@pytest.mark.parametrize("write_workbook", [write_xlsx, write_ods])
def test_formula_without_cached_value_skips_its_row(load_rows):
    assert "no cached value" in load_rows(["P?", "A", "x", "=1/4"]).skipped[2]


@pytest.mark.parametrize(("cached_value", "keys"), [("0.25", ["0.25 ± 0.01"]), ("0", [])])
def test_xlsx_formula_gives_cached_value_unless_it_is_a_placeholder(load, cached_value, keys):
    content = write_xlsx(SheetSpec([HEADER, ["P?", "=1/4", None, None, 0.01]]))
    content = replace_in_archive(content, SHEET_PART, "<v></v>", f"<v>{cached_value}</v>")
    assert load("table", content).keys == keys


def test_xlsx_character_escapes_are_decoded(load):
    content = write_xlsx(SheetSpec([HEADER, ["P?", "true_x000D_"]]))
    assert load("table", content).keys == ["True"]


def test_distant_stray_cell_allocates_no_grid(load, write_workbook):
    last_row_index = 65_535 if write_workbook is write_xls else 1_048_575
    rows = {0: HEADER, 1: ["P?", "x"], last_row_index: [*[None] * 200, " "]}
    content = write_workbook(SheetSpec(rows))
    assert load("table", content).keys == ["x"]
    tracemalloc.start()
    load("table", content)
    _, peak_bytes = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak_bytes < 30_000_000


def test_ods_repeated_cells_are_expanded_up_to_limit(load, monkeypatch):
    monkeypatch.setattr(sheet_builder, "MAX_CELL_COUNT", 100)
    content = write_ods(SheetSpec([HEADER, ["P?", 3]]))
    repeated_cell = 'office:value="3" table:number-columns-repeated="{}"'
    old = 'office:value="3"'
    bank = load("table", replace_in_archive(content, "content.xml", old, repeated_cell.format(4)))
    assert "two options" in bank.skipped[2]
    with pytest.raises(MlquizError, match="more than 100 non-empty cells"):
        load("table", replace_in_archive(content, "content.xml", old, repeated_cell.format(10**9)))


def test_oversized_archive_is_rejected(load, monkeypatch):
    monkeypatch.setattr(loader, "_MAX_XML_MEGABYTES", 0)
    with pytest.raises(MlquizError, match="too large"):
        load("table", write_xlsx(SheetSpec([HEADER])))


def test_truncated_workbook_is_rejected(load, write_workbook):
    with pytest.raises(MlquizError, match="cannot be read as a workbook"):
        load("table", write_workbook(SheetSpec([HEADER, ["P?", "x"]]))[:700])
