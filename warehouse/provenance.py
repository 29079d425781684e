"""Fingerprints of everything that a warehouse is made from. A difference is pending work."""

import hashlib
from functools import cache

import duckdb

from ..home.durable import read_log
from ..home.layout import Home
from ..home.settings import Settings
from ..transforms.release import PACKAGE, digest_files
from .ddl import create_tables
from .statements import SQL, statement

# The files of `state/` that a publish reads, besides the history of runs.
PUBLISHED_STATE = ("acknowledgements.jsonl", "topic-refits.jsonl")


@cache
def program_fingerprints() -> dict[str, str]:
    transforms = PACKAGE / "transforms"
    rules = ("../schema", "entities", "venues.py", "wordlists.py")
    extractor = ("extract", "lexicon", "splitting.py", "wordlists.py")
    return {
        "tables": _digest(create_tables()),
        # With the rules behind derived rows, which are made again when the views are.
        "catalog": digest_files(SQL, *(transforms / name for name in rules)),
        "extractor": digest_files(*(transforms / name for name in extractor)),
    }


def fingerprints(home: Home, settings: Settings) -> dict[str, str]:
    """What a warehouse published now would be made from."""
    return program_fingerprints() | {
        "journal": str(len(read_log(home.journal))),
        "checks": _digest(settings.model_dump_json(include={"checks"})),
        "settings": _digest(settings.model_dump_json()),
        "corrections": digest_files(home.corrections),
        "views": digest_files(home.views),
        "state": digest_files(*(home.state / name for name in PUBLISHED_STATE)),
    }


def read_provenance(db: duckdb.DuckDBPyConnection) -> dict[str, str]:
    try:
        return dict(db.execute(statement("status/provenance")).fetchall())
    except duckdb.CatalogException:
        return {}


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:12]
