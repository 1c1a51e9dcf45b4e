"""What only Excel files have: formulas, merged cells and a second standard."""

import io
import zipfile

import openpyxl
import pytest
from openpyxl.worksheet.formula import ArrayFormula

from ordersql.errors import InputError
from ordersql.read.tables import read_table


def rewritten(path, old, new):
    buffer = io.BytesIO()
    with zipfile.ZipFile(path) as before, zipfile.ZipFile(buffer, "w") as after:
        for name in before.namelist():
            after.writestr(name, before.read(name).replace(b"<v />", b"<v></v>").replace(old, new))
    return buffer.getvalue()


@pytest.mark.parametrize(
    "formula", ['=A2&" x"', "=$A$2", "=TODAY()", "=1+1", ArrayFormula("B2", "=UPPER(A2:A2)")]
)
def test_a_formula_with_no_result_is_refused_where_it_is_read(write, documents, formula):
    path = write("a.xlsx", {"s": [["word", "text"], ["a", formula]]})

    with pytest.raises(InputError, match=r"a\.xlsx, cell B2: the formula '=.* no stored result"):
        documents(path)
    assert documents(path, text_column="word") == [("1", "a")]


def test_an_array_formula_gives_its_stored_result(write, documents):
    path = write("a.xlsx", {"s": [["text"], [ArrayFormula("A2", "=SUM(B2:C2)")]]})

    assert documents(write("b.xlsx", rewritten(path, b"<v></v>", b"<v>5</v>"))) == [("1", "5")]


def test_strict_open_xml_is_refused_by_name(write, documents):
    usual = b"schemas.openxmlformats.org/spreadsheetml/2006/main"
    path = write("a.xlsx", {"s": [["text"], ["a"]]})
    strict = rewritten(path, usual, b"purl.oclc.org/ooxml/spreadsheetml/main")

    with pytest.raises(InputError, match=r"b\.xlsx is saved as Strict Open XML.*Save it as"):
        documents(write("b.xlsx", strict))


@pytest.mark.parametrize("chunk", [7, 2**20])
def test_a_merged_cell_holds_for_each_of_its_rows(write, monkeypatch, chunk):
    rows = [["Gold"], ["sequence_id", "term"], ["s", "a"], [None, "b"], [None, "c"]]
    path = write("a.xlsx", {"s": [*rows, ["t", "d"], [None, "e"]]})
    workbook = openpyxl.load_workbook(path)
    for cells in ["A1:B1", "A3:A4", "A6:A8"]:
        workbook.active.merge_cells(cells)
    workbook.save(path)
    monkeypatch.setattr("ordersql.read.workbooks._CHUNK_BYTES", chunk)

    assert read_table(path, ["sequence_id", "term"]) == {
        "sequence_id": ["s", "s", None, "t", "t"],
        "term": list("abcde"),
    }
