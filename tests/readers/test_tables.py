import io

import pytest
import xlsxwriter

from paperhouse.transforms.readers import text_blocks


def test_ids_stay_text(load):
    result = load("id,title\n0704.0001,Tides\n2401.10000,Moths\n")
    assert result["source_id"] == result["arxiv_id"] == ["0704.0001", "2401.10000"]


def test_line_and_raw_text_of_rows_that_span_lines(load):
    result = load('Exported today\n\nTITLE;Abstract \nTides;"One.\n\nTwo."\n;\n\nMoths;Three.\n')
    assert result["line", "raw_text", "abstract"] == [
        (4, 'Tides;"One.\n\nTwo."', "One. Two."),
        (9, "Moths;Three.", "Three."),
    ]


@pytest.mark.parametrize(
    ("row", "title", "abstract"),
    [
        ('A 5" disk,Small.,2020', 'A 5" disk', "Small."),
        ('"Smart" meters,Cheap.,2020', '"Smart" meters', "Cheap."),
        ('"Open quote,Never closed.,2020', '"Open quote', "Never closed."),
        (
            'Tides,"So-called "slow", steady tides.",2020',
            "Tides",
            'So-called "slow", steady tides.',
        ),
        ('Tides,"A \\"slow\\", steady tide.",2020', "Tides", 'A "slow", steady tide.'),
        ('Tides, "Slow, steady.", ="2020"', "Tides", "Slow, steady."),
        ("Tides,Slow.,2020,,", "Tides", "Slow."),
    ],
)
def test_a_stray_quote_harms_no_row(load, row, title, abstract):
    result = load(f'title,abstract,year\n{row}\nMoths,"Many, at night.",2021\n')
    assert result["title", "abstract", "year"] == [
        (title, abstract, 2020),
        ("Moths", "Many, at night.", 2021),
    ]


def test_a_row_with_too_many_cells_is_an_error_not_a_misreading(load):
    result = load("title,abstract,year\nTides,Slow, steady.,2020\nMoths,Many.,2021\n")
    assert "4 cells" in result["error"][0]
    assert result["title"] == [None, "Moths"]


def test_joined_exports_repeat_their_header(load):
    assert load("title,abstract\nTides,Slow.\n" * 2)["title"] == ["Tides", "Tides"]


def test_one_column(load):
    assert load('abstract\n"Slow, steady."\nMany, at night.\n')["abstract"] == [
        "Slow, steady.",
        "Many, at night.",
    ]


def test_unknown_columns_ask_for_a_mapping(load, refusal):
    text = "ref,blurb\n1,Slow tides.\n2,Many moths.\n"
    assert "blurb, ref" in refusal(text)
    assert "--map abstract=" in refusal(text)
    assert load(text, mapping={"abstract": "Blurb", "id": "ref"})["source_id", "abstract"] == [
        ("1", "Slow tides."),
        ("2", "Many moths."),
    ]
    assert "--map abstract=blub" in refusal(text, mapping={"abstract": "blub"})
    assert "not one of" in refusal(text, mapping={"gist": "blurb"})


def test_options_override_the_file(load):
    result = load(
        "title,abstract,long,venue,year\nTides,Short.,Long.,Here,2020\n",
        mapping={"abstract": "long"},
        venue="There",
        year=2026,
    )
    assert result["abstract", "venue", "year", "extra"] == [
        ("Long.", "There", 2026, '{"abstract":"Short."}')
    ]


@pytest.mark.parametrize("odd_row", ["", 'A 5" disk,Small.\n'])
def test_rows_survive_the_seams_between_blocks(load, monkeypatch, odd_row):
    monkeypatch.setattr(text_blocks, "HEAD_SIZE", 1_000)
    monkeypatch.setattr(text_blocks, "BLOCK_SIZE", 20_011)
    rows = [f'Tidé {n},"One,\r\ntwo."\r\n' for n in range(6_000)]
    result = load("title,abstract\n" + "".join([*rows[:3_000], odd_row, *rows[3_000:]]))
    titles = [title for title in result["title"] if "disk" not in title]
    assert titles == [f"Tidé {n}" for n in range(6_000)]
    assert set(result["abstract"]) - {"Small."} == {"One, two."}
    assert result["line"][-1] == 12_000 + bool(odd_row)


def test_every_sheet_with_papers_is_read(load):
    out = io.BytesIO()
    with xlsxwriter.Workbook(out) as book:
        book.add_worksheet("About").write(0, 0, "Exported in May")
        for title in ("Tides", "Moths"):
            sheet = book.add_worksheet(title)
            sheet.write_row(2, 0, ["Title", "Abstract", "Year"])
            sheet.write_row(3, 0, [title, "Text.", 2024])
    result = load(out.getvalue())
    assert result["line", "title", "year"] == [(4, "Tides", 2024), (4, "Moths", 2024)]
    assert "'About'" in result.notes


@pytest.mark.parametrize("abstract", ["Slow, steady.", "Slow, steady.\nThen fast, at night."])
def test_a_lost_closing_quote_does_not_swallow_the_next_row(load, abstract):
    result = load(f'title,abstract\nTides,"{abstract}\nMoths,"Many, at night."\nBats,Few.\n')
    assert result["title", "abstract"] == [
        ("Tides", abstract.replace("\n", " ")),
        ("Moths", "Many, at night."),
        ("Bats", "Few."),
    ]
