import json
import shutil

import pytest
from typer.testing import CliRunner

import paperhouse
from paperhouse.cli.app import app

# Invented papers. No two subjects share a telling word.
SUBJECTS = {
    "clinic": [
        "Federated learning lets hospitals train a diagnostic model on local patient data.",
        "We aggregate client updates of federated learning with privacy for hospitals.",
        "Federated averaging across clinics protects the privacy of electronic health records.",
    ],
    "robot": [
        "A quadruped robot learns agile legged locomotion over rough terrain and steep stairs.",
        "We train a legged robot to recover its gait after slipping on icy terrain.",
        "A locomotion controller lets a quadruped robot trot across rubble without cameras.",
    ],
    "voice": [
        "An automatic speech recognition system transcribes noisy audio from distant microphones.",
        "We adapt speech recognition to accented speakers with a few minutes of audio.",
        "Streaming speech recognition with an acoustic encoder lowers the word error rate.",
    ],
}
PREPRINT = (
    "Kelp forests shelter coastal fish, but divers survey them slowly. We propose KelpCount, a"
    " detector that counts kelp canopies in drone photographs despite glint and waves. KelpCount"
    " achieves 91.2% accuracy on ShoreSet. Code is available at https://example.org/kelpcount."
)
REWRITTEN = (
    "Surveys of kelp forests by divers are slow. To address this, we introduce KelpCount,"
    " which finds and counts kelp canopies in photographs taken by a drone, even under glint. On"
    " the ShoreSet dataset it reaches 93.5% accuracy along a whole coastal reserve."
)
FORERUNNER = (
    "We map the canopies of kelp forests from satellite pictures of the coast, and compare the"
    " counts with surveys by divers and with drone photographs over ten winters."
)
UNTITLED = (
    "Tide tables are printed a year ahead. Storm surges shift the tide by an hour,"
    " and tide tables corrected for storm surges keep fishing boats off the sand."
)


def write(path, records):
    path.write_text("".join(json.dumps(each) + "\n" for each in records), encoding="utf-8")
    return path


@pytest.fixture(scope="session")
def library(tmp_path_factory):
    """Older papers in old.jsonl, and a later dump, new.jsonl. Copy the home before changing it."""
    folder = tmp_path_factory.mktemp("library")
    old = [
        {"title": "Counting kelp from the air", "abstract": PREPRINT, "arxiv_id": "2502.90001"},
        {"title": "Kelp from orbit", "abstract": FORERUNNER, "arxiv_id": "2501.90002"},
    ]
    new = [
        {"title": f"{subject} {number}", "abstract": abstract, "id": f"{subject}{number}"}
        for subject, abstracts in SUBJECTS.items()
        for number, abstract in enumerate(abstracts)
    ]
    new += [{"abstract": REWRITTEN, "id": "rewritten"}, {"abstract": UNTITLED, "id": "untitled"}]
    new = [each | {"year": 2026} for each in new]
    new[0]["title"] += " <script>[x](y)"
    del new[3]["year"]
    paperhouse.run(
        [write(folder / "old.jsonl", old), write(folder / "new.jsonl", new)], folder / "home"
    )
    return folder / "home"


@pytest.fixture(scope="session")
def ids(library):
    """Paper ids by source id or arXiv id."""
    with paperhouse.connect(library) as db:
        return dict(
            db.sql("select coalesce(arxiv_id, source_id), paper_id from records").fetchall()
        )


@pytest.fixture
def command(library, home):
    """Runs a command on a copy of the library, which `select` queries."""
    shutil.copytree(library, home)

    def invoke(*arguments):
        arguments = [*map(str, arguments), "--home", str(home)]
        return CliRunner().invoke(app, arguments, catch_exceptions=False)

    return invoke
