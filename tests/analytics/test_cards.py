from datetime import date


def came_in(shelf, paper_id, arrival, file_name):
    day = date(2026, 1, arrival)
    shelf.add("files", file_id=f"f{arrival}", arrival=arrival, file_name=file_name, arrived_on=day)
    for position in (1, 2):
        shelf.add("memberships", arrival=arrival, position=position, paper_id=paper_id)


def test_a_card_gathers_what_a_reader_wants_first(shelf):
    gain = {"kind": "gain", "direction": "up", "hedge": "up to", "baseline": "OldNet"}
    paper_id = shelf.paper(
        ("background", "Tides – naïvely – are hard."),
        ("method", "Keel predicts them."),
        "It takes 3 ms.",
        "It gains 4.5% on TideSet and MoonSet.",
        introduces=["Keel"],
        datasets=["MoonSet", "TideSet"],
        claims=[
            {"value": 3, "unit": "none"},
            {"value": 4.5, "metric": "F1", "dataset": "TideSet"} | gain,
        ],
        code_url="https://example.org/keel",
    )
    came_in(shelf, paper_id, 1, "z.txt")
    assert shelf.select(
        "select name, contribution, datasets, best_claim, best_claim_evidence, code_url, files"
        " from paper_cards"
    ) == [
        (
            "Keel",
            "Keel predicts them.",
            ["TideSet", "MoonSet"],
            "up to +4.5% F1 on TideSet over OldNet",
            "It gains 4.5% on TideSet and MoonSet.",
            "https://example.org/keel",
            ["z.txt"],
        )
    ]

    came_in(shelf, paper_id, 2, "a.bib")
    assert shelf.select("select files from paper_cards") == [(["z.txt", "a.bib"],)]


def test_a_card_is_named_by_its_title_else_what_it_introduces(shelf):
    shelf.paper("Keel works.", introduces=["Keel"], title="On Tides")
    shelf.paper("Maps are old.", "So we present a map.", title="A Map")
    shelf.paper(("background", "Short."), ("objective", "The aim is Atlas."), introduces=["Atlas"])
    shelf.paper(title="No Abstract", abstract_hash=None)
    assert shelf.select("select name, contribution from paper_cards order by paper_id") == [
        ("On Tides", "Keel works."),
        ("A Map", "So we present a map."),
        ("Atlas", "The aim is Atlas."),
        ("No Abstract", None),
    ]


def test_a_paper_is_found_by_any_of_its_ids(shelf):
    shelf.paper(arxiv_id="2601.00001", doi="10.5555/tide.v2")
    shelf.paper(arxiv_id="math.GT/0309136")
    shelf.add("paper_aliases", alias_id="pold", paper_id="p1")
    expected = {
        "p1": "p1",
        " pold ": "p1",
        "arXiv:2601.00001v3": "p1",
        "https://arxiv.org/pdf/2601.00001v1.pdf": "p1",
        "10.48550/arXiv.2601.00001": "p1",
        "https://doi.org/10.5555/TIDE.v2": "p1",
        "math.GT/0309136": "p2",
        "2601.0000": None,
    }
    query = "select min(paper_id) from papers_named(?)"
    assert {written: shelf.select(query, written)[0][0] for written in expected} == expected
