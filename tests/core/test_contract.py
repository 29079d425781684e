"""What other programs rely on."""

import subprocess
import sys
from pathlib import Path

import pytest

import paperhouse
from paperhouse.reports.dictionary import as_markdown, view_entries

ROOT = Path(__file__).parents[2]
PROMISED = {
    "files": "file_id file_name feed sha256 arrived_on format status message",
    "records": "file_id file_name position source_id title abstract status paper_id",
    "quarantine": "file_id file_name position line reason raw_text",
    "papers": "paper_id title abstract venue year doi arxiv_id first_seen"
    " kind code_status code_url",
    "paper_aliases": "alias_id paper_id",
    "sentences": "paper_id position text role char_start char_end",
    "mentions": "paper_id entity_id name long_form type role char_start char_end confidence",
    "claims": "paper_id value unit kind metric dataset baseline"
    " evidence char_start char_end confidence",
    "links": "paper_id url kind",
    "entities": "entity_id name type papers introduced_by",
    "leaderboard": "dataset metric value method paper_id evidence",
    "duplicates": "paper_id_a paper_id_b similarity",
    "runs": "run_id status",
    "check_results": "run_id check_name severity passed rows_checked rows_failed",
    "incidents": "feed monitor first_day last_day message",
    "search_papers('segmentation')": "paper_id score",
    "search_by_meaning('segmentation')": "paper_id score",
    "papers_like(['p000000000000'])": "paper_id score",
    "same_work": "paper_id other_id reason",
    "similar_papers('p000000000000')": "paper_id score",
}
OLD_CLIENT = """
import sys
sys.path.insert(0, sys.argv[1])
import duckdb
assert duckdb.__version__.startswith("1.4."), duckdb.__version__
db = duckdb.connect(sys.argv[2], read_only=True, config={"autoinstall_known_extensions": False})
db.execute("set enable_progress_bar = false")
for name in sys.argv[3:]:
    print(name, len(db.execute(f"select * from {name}").fetchall()))
"""


@pytest.fixture(scope="module")
def db(example_home):
    with paperhouse.connect(example_home) as connection:
        yield connection


@pytest.mark.parametrize("name", PROMISED)
def test_the_promised_columns_stand(db, name):
    assert set(PROMISED[name].split()) <= set(db.sql(f"from {name}").columns)


def test_every_view_and_column_has_a_comment(db):
    views = view_entries(db)
    assert [view.name for view in views if not view.description] == []
    assert [(v.name, c.name) for v in views for c in v.columns if not c.description] == []


def test_the_data_dictionary_is_current():
    assert (ROOT / "docs" / "dictionary.md").read_text() == as_markdown() + "\n", "run `make docs`"


@pytest.mark.parametrize(
    ("view", "holds"),
    [
        ("sentences", "slice = text"),
        ("mentions", "slice = name"),
        ("claims", "contains(evidence, slice) and regexp_matches(slice, '[0-9]')"),
        ("links", "found_in != 'abstract' or ends_with(url, slice)"),
        ("acronyms", "contains(slice, short_form)"),
    ],
)
def test_offsets_slice_their_evidence(db, view, holds):
    sliced = (
        "select v.*, p.abstract[v.char_start + 1:v.char_end] as slice"
        f" from {view} v join papers p using (paper_id)"
    )
    assert db.execute(f"select distinct {holds} from ({sliced})").fetchall() == [(True,)]


def test_every_view_answers_alike_in_a_duckdb_1_4_client(db, example_home):
    client = ROOT / ".tools" / "duckdb-1.4"
    if not client.is_dir():
        pytest.skip("needs the DuckDB 1.4 client, which `make test` installs")
    ((paper_id,),) = db.execute("select min(paper_id) from papers").fetchall()
    names = [view.name for view in view_entries(db)]
    names += ["search_papers('segmentation')", f"similar_papers('{paper_id}')"]
    names += ["""search_by_meaning('"reward model" errors')""", f"papers_like(['{paper_id}'])"]
    command = [sys.executable, "-c", OLD_CLIENT, client, example_home / "warehouse.duckdb", *names]
    printed = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout
    assert printed.splitlines() == [f"{name} {len(db.sql(f'from {name}'))}" for name in names]
