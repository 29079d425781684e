import json
from pathlib import Path

import pytest

import paperhouse
from paperhouse.reports.dictionary import view_entries

ROOT = Path(__file__).parent.parent


@pytest.fixture(scope="session")
def shared():
    """The folder of real data that lies beside the repository, and is no part of it."""
    folder = ROOT.parent / "shared"
    if not folder.is_dir():
        pytest.skip("needs the real data in ../shared, which is not part of the repository")
    return folder


@pytest.fixture(scope="session")
def example_home(tmp_path_factory):
    """A home with examples/ loaded, shared by all tests: copy it before changing it."""
    home = tmp_path_factory.mktemp("examples") / "home"
    paperhouse.run([ROOT / "examples"], home=home)
    return home


@pytest.fixture
def home(tmp_path):
    return tmp_path / "home"


@pytest.fixture
def select(home):
    """Query the test's home."""

    def rows(query, home=home):
        with paperhouse.connect(home) as db:
            return db.execute(query).fetchall()

    return rows


@pytest.fixture
def drop(tmp_path):
    """Write records, or lines as they are, to a JSON Lines file in the feed `drops`."""

    def write(name, *records):
        path = tmp_path / "drops" / name
        path.parent.mkdir(exist_ok=True, parents=True)
        lines = (each if isinstance(each, str) else json.dumps(each) for each in records)
        path.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
        return path

    return write


@pytest.fixture(scope="session")
def abstract():
    """An invented abstract about a subject, long enough to identify its paper."""
    return lambda subject: (
        f"We study {subject} in small harbours, where the tide changes by the hour."
        f" Our measurements show that {subject} can be predicted from the wind alone."
    )


@pytest.fixture(scope="session")
def published_rows():
    """Every view's rows, but for the history of runs and what rests on when topics were fitted."""
    depends_on_runs = ("run_id", "topic_id", "topic")

    def rows(home):
        with paperhouse.connect(home) as db:
            return {
                view.name: sorted(map(repr, db.table(view.name).fetchall()))
                for view in view_entries(db)
                if not any(column.name in depends_on_runs for column in view.columns)
            }

    return rows
