"""Tables that are very wide, lie on their side, or have a stray cell far away."""

import io
import zipfile

import polars as pl
import pytest
import xlsxwriter

from paperhouse.transforms.readers import limits

PAPERS = [("Tides", "We time the tides.", 2023), ("Moths", "We count moths, all night.", 2024)]
FIELDS = ("title", "abstract", "year")
SIDEWAYS = {
    "pairs": [pair for paper in PAPERS for pair in zip(FIELDS, paper, strict=True)],
    "pairs under a header": [("Field", "Value")]
    + [pair for paper in PAPERS for pair in [*zip(FIELDS, paper, strict=True), ("", "")]],
    "a paper a column": list(zip(FIELDS, *PAPERS, strict=True)),
    "with ids": [("id", "key", "value")]
    + [(n, *pair) for n, paper in enumerate(PAPERS) for pair in zip(FIELDS, paper, strict=True)],
}


def as_csv(rows, separator=","):
    quoted = ([f'"{c}"' if "," in str(c) else str(c) for c in row] for row in rows)
    return "".join(separator.join(row) + "\n" for row in quoted)


def as_xlsx(rows, strays=()):
    out = io.BytesIO()
    with xlsxwriter.Workbook(out, {"in_memory": True}) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate(rows):
            sheet.write_row(number, 0, row)
        for place in strays:
            sheet.write(*place, "x")
    return out.getvalue()


def as_parquet(rows):
    out = io.BytesIO()
    pl.DataFrame(rows[1:], schema=list(rows[0]), orient="row").write_parquet(out)
    return out.getvalue()


def widened(columns):
    more = range(columns - len(FIELDS))
    return [(*(f"e{n}" for n in more), *FIELDS), *((*(0.25 for _ in more), *p) for p in PAPERS)]


@pytest.mark.parametrize("write", [as_csv, as_xlsx, as_parquet, lambda rows: as_csv(rows, "\t")])
def test_a_wide_table_is_a_table(load, write):
    assert load(write(widened(2_002)))[FIELDS] == PAPERS


def test_the_widest_table_is_read(load):
    assert load(as_csv(widened(limits.COLUMNS)))[FIELDS] == PAPERS


@pytest.mark.parametrize("columns", [limits.COLUMNS + 1, 300_000])
def test_a_wider_one_is_refused(refusal, columns):
    assert f"more columns than the limit of {limits.COLUMNS:,}" in refusal(as_csv(widened(columns)))


def test_the_limit_on_columns_holds_for_parquet(refusal, monkeypatch):
    monkeypatch.setattr(limits, "COLUMNS", 10)
    assert "more columns than the limit of 10" in refusal(as_parquet(widened(11)))


@pytest.mark.parametrize("name", SIDEWAYS)
@pytest.mark.parametrize("write", [as_csv, as_xlsx, lambda rows: as_csv(rows, ";")])
def test_a_table_on_its_side(load, name, write):
    assert load(write(SIDEWAYS[name]))[FIELDS] == PAPERS


def test_papers_named_like_fields_do_not_turn_a_table(load):
    rows = [("title", "abstract"), ("Abstract", "On abstracts."), ("Year", "On years.")]
    assert load(as_csv(rows))["abstract"] == ["On abstracts.", "On years."]


@pytest.mark.parametrize("stray", [(1_048_575, 16_383), (1_048_575, 25), (1_000, 16_383)])
def test_a_stray_cell_far_away_costs_nothing(load, stray):
    result = load(as_xlsx([FIELDS, *PAPERS], [stray]))
    assert result[FIELDS] == [*PAPERS, (None, None, None)]
    assert "stray cells" in result.notes


def test_a_stray_cell_in_an_opendocument_sheet(load):
    def row(cells):
        cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
        return "".join(map(cell.format, cells))

    gap = '<table:table-cell table:number-columns-repeated="16000"/>'
    rows = "".join(
        f"<table:table-row>{row(cells)}</table:table-row>" for cells in [FIELDS, *PAPERS]
    )
    rows += f'<table:table-row table:number-rows-repeated="1000000">{gap}</table:table-row>'
    rows += f"<table:table-row>{gap}{row('x')}</table:table-row>"
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as book:
        book.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        book.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        book.writestr("content.xml", f'<a><table:table table:name="S">{rows}</table:table></a>')
    assert load(out.getvalue())[FIELDS][:2] == PAPERS


def test_values_scattered_over_a_sheet_are_refused(refusal):
    diagonal = [(n, n) for n in range(5, 2_000)]
    assert "scatters" in refusal(as_xlsx([FIELDS, *PAPERS], diagonal))
