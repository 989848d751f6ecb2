import datetime
import io
import zipfile

import openpyxl
import pytest

from animate import AnimateError

ROWS = [("day", "v"), (datetime.date(1970, 1, 2), 2), (datetime.date(1970, 1, 3), 3.5)]


def workbook(stray=None, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    if stray:
        sheet[stray] = "x"
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()


def test_the_sheet_that_holds_a_table_is_found(read):
    data = read(workbook(Notes=[("Read", "me"), ("first", "please")], Data=ROWS, Empty=[]))
    assert (data.x[:, 0].tolist(), data.y.tolist(), data.inputs[0].dates) == (
        [1, 2],
        [2, 3.5],
        True,
    )


def test_two_tables_need_a_choice(read):
    book = workbook(One=ROWS, Two=[("a", "b"), (1, 20), (2, 30)])
    with pytest.raises(AnimateError, match="--sheet from: One, Two"):
        read(book)
    assert read(book, sheet="two").y.tolist() == read(book, sheet=2).y.tolist() == [20, 30]


def test_durations_and_booleans(read):
    rows = [("t", "ok"), *((datetime.timedelta(hours=20 * n), n > 1) for n in (1, 2, 3))]
    data = read(workbook(Data=rows))
    assert (data.inputs[0].name, data.x[:, 0].tolist()) == ("t (h)", [20, 40, 60])
    assert (data.classes, data.y.tolist()) == ((False, True), [0, 1, 1])


@pytest.mark.parametrize("stray", ["Z1048576", "XFD2000"])
def test_a_stray_cell_is_named_before_the_sheet_is_laid_out(read, stray):
    book = workbook(stray, Clean=ROWS, Messy=ROWS)
    with pytest.raises(AnimateError, match=f"'Messy'.*{stray}"):
        read(book, sheet="Messy")
    assert len(read(book, sheet="Clean").y) == 2


def test_a_broken_workbook(read):
    with pytest.raises(AnimateError, match="not a workbook"):
        read(workbook(Data=ROWS)[:500])


def test_a_merged_name_belongs_to_each_of_its_columns(read):
    rows = [["Trade"], ["Year", "Sales"], [None, "Home", "Abroad"], [2001, 3, 5], [2002, 4, 9]]
    book = openpyxl.load_workbook(io.BytesIO(workbook(Data=rows)))
    for cells in ("A1:C1", "A2:A3", "B2:C2"):
        book.active.merge_cells(cells)
    book.save(saved := io.BytesIO())
    data = read(saved.getvalue(), x="Year", y="Sales Abroad")
    assert (data.output.name, data.y.tolist()) == ("Sales Abroad", [5, 9])


def test_an_ods_workbook(read):
    cell = '<table:table-cell office:value-type="float" office:value="{}"/>'.format
    rows = "".join(f"<table:table-row>{cell(n)}{cell(n * n)}</table:table-row>" for n in (2, 3, 4))
    with zipfile.ZipFile(saved := io.BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr("content.xml", f'<table:table table:name="A">{rows}</table:table>')
    assert read(saved.getvalue()).y.tolist() == [4, 9, 16]
