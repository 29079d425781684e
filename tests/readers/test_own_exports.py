"""What `export` writes is read again as the same papers."""

import paperhouse
from paperhouse.reports.export import EXPORT_FORMATS

TITLES = [
    "=SUM(1,2) herons",
    "-2 degrees of frost",
    "'=quoted' formulas",
    "@home with otters",
    "Open { brace at 50% & more_x #1",
    "Close } brace first",
    "Ends in a backslash \\",
    "Hi^2-Net: tides, ports & harbours",
    "Two\nlines\nER  - \nTY  - JOUR",
    "Red \x1b[31mtext\x1b]0;hi\x07",
    r"Regret of $O(\sqrt{KT})$ for ~$5",
    "See https://example.org/~ann/a_b",
]
FIELDS = "title, abstract, authors, keywords, year"


def test_no_export_adds_or_changes_a_paper(drop, home, select, tmp_path):
    records = [
        {
            "title": title,
            "abstract": f"{title} is survey {number}, in which we count moths with cheap cameras "
            "for two summers. The counts agree with those made by hand at dawn.",
            "authors": ["Ann Lee", "Food and Drug Office", "{Tide Committee, Europe}"],
            "keywords": ["Models, Biological", "moths"],
            "year": 2024,
        }
        for number, title in enumerate(TITLES)
    ]
    paperhouse.run([drop("odd.jsonl", *records)], home=home)
    papers = select(f"select paper_id, {FIELDS} from papers order by all")
    files = [tmp_path / name for name in EXPORT_FORMATS]
    with paperhouse.connect(home) as db:
        for file in files:
            with file.open("wb") as out:
                EXPORT_FORMATS[file.name].write(db.execute("from papers"), out)

    paperhouse.run(files, home=home)

    assert len(papers) == len(TITLES)
    for name in EXPORT_FORMATS:
        query = f"select paper_id, {FIELDS} from records where file_name = '{name}' order by all"
        assert select(query) == papers, name
