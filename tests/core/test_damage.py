"""A damaged journal, archive or warehouse, and a file that kills its reader."""

import os
import shutil
import sqlite3
import subprocess
import sys
from pathlib import Path

import pytest

import paperhouse
from paperhouse.home import errors
from paperhouse.home.admission import Admission
from paperhouse.home.layout import Home
from paperhouse.home.lock import writing
from paperhouse.home.sources import named_sources
from paperhouse.orchestration.launch import Launcher
from paperhouse.orchestration.status import read_status
from paperhouse.transforms.options import ReadOptions

EXAMPLES = Path(__file__).parents[2] / "examples"
PAPERS = "select count(*) from papers"
# Makes every process that imports the readers abort on a file with this word.
FRAGILE = """
import os, paperhouse.transforms.readers as readers
read = readers.read
def fragile(stream, *options):
    if b"POISON" in stream.read():
        os.abort()
    stream.seek(0)
    return read(stream, *options)
readers.read = fragile
"""


@pytest.fixture
def loaded(example_home, home, select):
    shutil.copytree(example_home, home)
    return select(PAPERS)[0][0]


def faults(home):
    return {each.kind: each.message for each in read_status(Home(home), verify=True).open}


def test_a_short_journal_is_refused_with_the_way_back(loaded, home, drop, abstract, select):
    journal, file = Home(home).journal, drop("new.jsonl", {"abstract": abstract("fog")})
    journal.write_bytes(cut := journal.read_bytes()[:-40])
    for attempt in (lambda: paperhouse.run(file, home), Launcher(Home(home)).rebuild):
        with pytest.raises(paperhouse.PaperhouseError, match=r"holds 7 of the 8 .* Copy "):
            attempt()
    assert (select(PAPERS), journal.read_bytes()) == ([(loaded,)], cut)
    assert "journal" in faults(home)
    shutil.copy(Home(home).journal_copy, journal)
    assert paperhouse.run(home=home).run is None


@pytest.mark.slow
def test_a_lost_object_stops_no_other_file_and_its_original_restores_it(
    loaded, home, drop, abstract
):
    gone, flipped, *_ = sorted((home / "raw" / "objects").iterdir())
    gone.unlink()
    flipped.write_bytes(flipped.read_bytes()[::-1])
    unread = drop("unread.jsonl", {"abstract": abstract("ice")})
    with writing(Home(home)):
        known = set(gone.parent.iterdir())
        Admission(Home(home)).admit_named(
            named_sources(Home(home), [unread], None), ReadOptions(), ()
        )
        (set(gone.parent.iterdir()) - known).pop().unlink()
    outcome = paperhouse.run(drop("new.jsonl", {"abstract": abstract("fog")}), home)
    assert [file.status for file in outcome.files] == ["refused", "loaded"]
    assert "Load the original again" in faults(home)["archive"]
    assert paperhouse.run([EXAMPLES, unread], home).papers == loaded + 2
    assert "archive" not in faults(home)


def test_a_damaged_block_leads_to_a_rebuild(loaded, home, example_home, select, published_rows):
    ((block,),) = select("select max(block_id) from pragma_storage_info('core.abstracts')")
    headers, block_size, file = 3 * 4096, 256 * 1024, home / "warehouse.duckdb"
    file.chmod(0o644)
    times = file.stat()
    with file.open("r+b") as damaged:
        damaged.seek(headers + block * block_size + 100)
        damaged.write(b"X" * 64)
    # As when the disk itself decays.
    os.utime(file, ns=(times.st_atime_ns, times.st_mtime_ns))
    assert "Corrupt" in faults(home)["warehouse"]
    assert paperhouse.run(home=home).papers == loaded
    assert published_rows(home) == published_rows(example_home)
    assert "warehouse" not in faults(home)


@pytest.mark.slow
def test_a_file_that_kills_its_reader_is_set_aside(home, drop, abstract, select, tmp_path):
    (tmp_path / "sitecustomize.py").write_text(FRAGILE)
    files = drop("a.jsonl", {"title": "POISON"}), drop("b.jsonl", {"abstract": abstract("fog")})
    command = [sys.executable, "-m", "paperhouse.cli", "run", *files, "--home", home]
    environment = os.environ | {"PYTHONPATH": str(tmp_path)}
    assert subprocess.run(command, env=environment).returncode < 0
    second = subprocess.run(command, env=environment, capture_output=True, text=True)
    assert second.returncode == 3
    assert "Refused a.jsonl: Reading it kills the process" in second.stderr
    assert select(PAPERS) == [(1,)]


def test_a_mistyped_path_leaves_no_problem_open(loaded, home, tmp_path):
    before = read_status(Home(home)).open
    assert paperhouse.run(tmp_path / "paprs.jsonl", home).exit_code == 3
    assert read_status(Home(home)).open == before


def test_sqlites_words_for_a_full_disk_are_translated(tmp_path, monkeypatch):
    fault = sqlite3.OperationalError("disk I/O error")
    assert "no room" not in errors.describe_fault(fault, Home(tmp_path))
    monkeypatch.setattr(errors, "NEARLY_FULL_BYTES", shutil.disk_usage(tmp_path).total)
    assert "no room" in errors.describe_fault(fault, Home(tmp_path))
