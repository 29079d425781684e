import csv
import io
import json
import zipfile
from datetime import date

import duckdb
import openpyxl
import polars as pl
import pytest

import paperhouse
from paperhouse.reports.export import EXPORT_FORMATS
from paperhouse.warehouse.access import OFFLINE

FORMULAS = ["=1+1", "+1", "-x", "@SUM(A1)", "{=1+1}"]
MIXED = """
    select 'Ünï, "x"' || chr(10) as text, -2.5 as number, date '2026-01-02' as day, ['a'] as list,
        null::int as nothing, 'nan'::double as number
"""


def exported(name, query, *parameters, db=None):
    file = io.BytesIO()
    db = db or duckdb.connect(config=OFFLINE)
    EXPORT_FORMATS[name].write(db.execute(query, parameters), file)
    return file.getvalue()


def csv_rows(content):
    return list(csv.reader(io.StringIO(content.decode(), newline="")))


def test_every_format_keeps_values_and_repeated_columns():
    columns = ["text", "number", "day", "list", "nothing", "number_1"]
    text = 'Ünï, "x"\n'
    assert csv_rows(exported("csv", MIXED)) == [
        columns,
        [text, "-2.5", "2026-01-02", '["a"]', "", "nan"],
    ]
    assert json.loads(exported("jsonl", MIXED)) == dict(
        zip(columns, [text, -2.5, "2026-01-02", ["a"], None, None], strict=True)
    )
    parquet = pl.read_parquet(exported("parquet", MIXED))
    assert (parquet.columns, parquet.row(0)[2:5]) == (columns, (date(2026, 1, 2), ["a"], None))
    sheet = pl.read_excel(exported("xlsx", MIXED))
    assert sheet.row(0)[:4] == (text, -2.5, date(2026, 1, 2), '["a"]')


def test_text_is_never_a_formula():
    query = 'select unnest(?) as "=head"'
    assert csv_rows(exported("csv", query, FORMULAS[:4])) == [
        [f"'{text}"] for text in ["=head", *FORMULAS[:4]]
    ]
    workbook = exported("xlsx", query, FORMULAS)
    assert pl.read_excel(workbook)["=head"].to_list() == FORMULAS
    assert b"<f" not in zipfile.ZipFile(io.BytesIO(workbook)).read("xl/worksheets/sheet1.xml")


def test_no_rows_still_give_the_columns():
    assert exported("csv", "select 1 as one limit 0") == b"one\r\n"
    assert pl.read_parquet(exported("parquet", "select 1 as one limit 0")).shape == (0, 1)


@pytest.mark.parametrize(("sign", "times"), [("x", 40_000), ("🌊", 20_000)])
def test_a_cell_that_is_too_long_for_a_sheet_says_that_it_was_cut(sign, times):
    workbook = exported("xlsx", "select repeat(?, ?) as long, 'whole' as short", sign, times)
    _, (long, short) = openpyxl.load_workbook(io.BytesIO(workbook)).active.values
    assert long.endswith(f"{sign}… [cut from {times:,} characters; CSV and Parquet have them all]")
    assert 32_766 <= len(long.encode("utf-16-le")) / 2 <= 32_767
    assert short == "whole"


def test_citations_keep_the_rows_order_and_name_the_track(shelf):
    shelf.paper(
        "A.", title="First", comment="Findings of ACL 2026", authors=["Zoë Müller", "R and D"]
    )
    shelf.paper("B.", title="Second}", venue="TPAMI", year=2025)
    shelf.derive()
    query = "select unnest(['p2', 'p1', 'p2']) as paper_id"
    assert exported("bibtex", query, db=shelf.draft.db).decode().split("\n\n") == [
        "@article{2025-p2,\n  title = {{Second\\textbraceright{}}},\n  journal = {TPAMI},\n"
        "  year = {2025},\n  abstract = {B.},\n}",
        "@inproceedings{muller2026-p1,\n  title = {{First}},\n"
        "  author = {Zoë Müller and {R and D}},\n  booktitle = {Findings of ACL},\n"
        "  year = {2026},\n  abstract = {A.},\n}",
        "",
    ]
    with pytest.raises(paperhouse.PaperhouseError, match="need a paper_id column"):
        exported("ris", "select 1 as one", db=shelf.draft.db)


def test_exported_citations_load_again_as_the_same_papers(shelf, tmp_path, home, select):
    title = r"50% of R&D_costs #1 in $O(\sqrt{KT} + D)$"
    text = (
        "Tides cost $5 or so,\nER  - and 10% of harbours flood when the wind turns west at night."
    )
    shelf.paper(
        text, title=title, authors=["Ada Example"], arxiv_id="2601.00001", doi="10.5555/a_b"
    )
    shelf.derive()
    files = [tmp_path / "papers.bib", tmp_path / "papers.ris"]
    for name, file in zip(("bibtex", "ris"), files, strict=True):
        file.write_bytes(exported(name, "from papers", db=shelf.draft.db))
    paperhouse.run(files, home=home)
    expected = (
        title,
        text.replace("\nER  -", " ER -"),
        ["Ada Example"],
        "2601.00001",
        "10.5555/a_b",
    )
    assert select("select title, abstract, authors, arxiv_id, doi from records") == [expected] * 2
