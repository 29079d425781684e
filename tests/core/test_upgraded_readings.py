"""A home that format 1's release wrote from invented files, with its warehouse."""

import shutil
import tarfile
from pathlib import Path

import duckdb
import pytest

import paperhouse
from paperhouse.home.journal import Journal
from paperhouse.home.layout import Home
from paperhouse.home.migrations import keep_texts_and_ids

PACKED = Path(__file__).with_name("released_homes") / "format-1-with-warehouse.tar.xz"
PAPERS = "select paper_id, title, authors from papers order by all"
FILES = "select file_name, encoding from files where file_name not like '%.zip' order by all"


@pytest.fixture
def old_home(home):
    with tarfile.open(PACKED) as packed:
        for member in filter(tarfile.TarInfo.isfile, packed):
            (home / member.name).parent.mkdir(parents=True, exist_ok=True)
            (home / member.name).write_bytes(packed.extractfile(member).read())
    return Home(home)


def archived(home, name):
    (arrival,) = (each for each in Journal(home).arrivals.values() if each.file_name == name)
    return home.raw / "objects" / arrival.sha256


def test_papers_keep_their_text_and_ids_until_an_encoding_is_named(old_home, select, tmp_path):
    papers, files = select(PAPERS), select(FILES)
    assert paperhouse.run(home=old_home.root).exit_code == 0
    assert (select(PAPERS), select(FILES)) == (papers, files)
    mended = "select max(arxiv_id), max(doi), bool_or(abstract like '%AUTHOR]') from papers"
    assert select(mended) == [("math/0309999", "10.5555/mn.3", False)]

    # The journal alone is enough from now on.
    old_home.warehouse.unlink()
    shutil.rmtree(old_home.lake)
    polish = shutil.copy(archived(old_home, "polish.csv"), tmp_path / "polish.csv")
    paperhouse.run([polish], home=old_home.root, feed="exports", encoding="windows-1250")
    changed = [row[1:] for row in select(PAPERS) if row not in papers]
    assert changed == [("Counting storks", ["Łucja Wełnicz"])]


def test_the_step_may_be_repeated_and_waits_for_nobody(old_home):
    def readings():
        keep_texts_and_ids(old_home)
        journal = Journal(old_home)
        return journal.kept_ids, list(map(journal.read_options, journal.arrivals.values()))

    with duckdb.connect(old_home.warehouse):
        first = readings()
    assert len(first[0]) == 3
    assert readings() == first


def test_a_lost_file_or_a_damaged_warehouse_does_not_stop_it(old_home):
    archived(old_home, "ids.jsonl").unlink()
    keep_texts_and_ids(old_home)
    journal = old_home.journal.read_text()
    assert "mac-roman" in journal
    old_home.warehouse.write_bytes(b"damaged")
    keep_texts_and_ids(old_home)
    assert old_home.journal.read_text() == journal
