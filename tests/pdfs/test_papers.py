import io
import zipfile

import polars as pl
import pytest

from paperhouse.home.admission import Admission
from paperhouse.home.journal import Journal
from paperhouse.home.layout import Home
from paperhouse.home.lock import writing
from paperhouse.home.sources import named_sources
from paperhouse.orchestration.withdrawing import find_arrivals, forget
from paperhouse.transforms.options import ReadOptions

ASSETS = ("records", "memberships", "papers", "full_texts")
URL = "https://github.com/example-lab/tide_net"


@pytest.fixture
def load(workbench, tmp_path):
    def files(*paths, **pdfs):
        for name, content in pdfs.items():
            (tmp_path / name).write_bytes(content)
        home = workbench.run.home
        sources = named_sources(home, [*paths, *(tmp_path / name for name in pdfs)], None)
        Admission(home).admit_named(sources, ReadOptions(), ())
        known = [vars(each) | {"file_id": each.file_id} for each in Journal(home).arrivals.values()]
        workbench.give("files", pl.DataFrame(), files=known)
        workbench.materialise(*ASSETS)

    return files


@pytest.fixture
def rows(workbench):
    return lambda query, *values: workbench.draft.db.execute(query, values).fetchall()


def test_a_pdf_joins_its_paper_and_overwrites_nothing(load, rows, drop, typeset, paper, abstract):
    revised = paper.abstract.replace("91.4%", "$90.2\\%$").replace("a tenth", "one tenth")
    bare = "Counting Gulls from a Ferry's Deck"
    untitled = f"{abstract('fog')} Fog also hides the buoys from the pilots at dawn."
    load(first=typeset())
    ((paper_id,),) = rows("select paper_id from papers")
    published = [
        {"title": paper.title.lower(), "abstract": revised, "authors": ["I. Varga"]},
        {"title": bare, "authors": ["Osk van Verlund"], "year": 2025},
        {"abstract": untitled},
        {
            "title": "Editorial Notes from Small Harbours",
            "abstract": abstract("nets"),
            "authors": ["A. Other"],
        },
    ]
    load(
        drop("published.jsonl", *published),
        second=typeset("arxiv"),
        bare=typeset(title=bare, abstract=abstract("gulls")),
        untitled=typeset(title="On Fog at the Harbour", abstract=untitled.replace("dawn", "dusk")),
        namesake=typeset(
            title=published[3]["title"],
            abstract="Cranes lift what ships bring, at a pace that nobody has timed.",
        ),
    )
    joined = "select title, abstract, authors, arxiv_id from papers where paper_id = ?"
    assert rows(joined, paper_id) == [
        (paper.title.lower(), revised.replace("$90.2\\%$", "90.2%"), ["I. Varga"], "2605.90001")
    ]
    assert rows("select abstract, year from papers where title = ?", bare) == [
        (abstract("gulls"), 2025)
    ]
    assert rows("select title from papers where abstract = ?", untitled) == [
        ("On Fog at the Harbour",)
    ]
    assert rows("select count(*) from papers") == [(5,)]
    assert rows("from revisions") == []
    assert rows("select count(*) from passages where paper_id = ?", paper_id) == [(14,)]


def test_the_body_counts_for_links_and_search_until_it_is_withdrawn(
    load, rows, typeset, paper, workbench, abstract
):
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        archive.writestr("broken.pdf", b"%PDF-1.7")
        other = typeset(
            title="On Fog at the Harbour",
            abstract=abstract("fog"),
            code="That is all there is to say.",
        )
        archive.writestr("papers/fog.pdf", other)
    load(tides=typeset())
    load(packed=packed.getvalue())
    assert rows("select code_status, code_url from papers where code_url is not null") == [
        ("available", URL)
    ]
    assert rows("select url, kind, found_in, char_start from links") == [
        (URL, "code", "body", None)
    ]
    found = "select page, section, text from search_passages(?)"
    assert rows(found, "dredger") == [(2, "2 Results", paper.paragraphs[7])] * 2
    assert rows(found, 'wind "settles the ropes"') == [(3, "2 Results", paper.paragraphs[11])] * 2
    assert rows(found, "zygomorphic") == []
    best = "select passage from core.search_full_text('dredgers', null, ?) where is_match"
    assert (rows(best, False), rows(best, True)) == ([], [(paper.paragraphs[7],)] * 2)

    home = workbench.run.home
    Journal(home).record_undo(range(2, 3), {})
    load()
    assert rows("select count(distinct file_id) from core.passages") == [(1,)]
    forget(home, find_arrivals(home, "tides", None))
    load()
    assert rows("select count(*) from core.passages") == [(0,)]


def test_undo_withdraws_a_pdf_that_an_earlier_release_refused(home, tmp_path, typeset):
    (path := tmp_path / "tides.pdf").write_bytes(typeset())
    located = Home.locate(home)
    with writing(located, print):
        for _ in range(2):
            refused = list(Journal(located).arrivals)
            Admission(located).admit_named(
                named_sources(located, [path], None), ReadOptions(), refused
            )
    assert [each.is_undone for each in Journal(located).without(range(2, 3)).values()] == [True]
