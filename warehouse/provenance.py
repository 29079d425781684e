"""Fingerprints of everything that a warehouse is made from. A difference is pending work."""

import hashlib
import os
from collections.abc import Iterable
from functools import cache
from pathlib import Path

import duckdb

from .ddl import create_tables
from .durable import read_log
from .home import Home
from .settings import Settings
from .statements import SQL, statement

PACKAGE = Path(__file__).parent.parent
# The files of `state/` that a publish reads, besides the history of runs.
PUBLISHED_STATE: tuple[str, ...] = ()


@cache
def program_fingerprints() -> dict[str, str]:
    transforms = PACKAGE / "transforms"
    return {
        "tables": _digest([create_tables().encode()]),
        "catalog": _digest_files(SQL, transforms / "schema"),
        "extractor": _digest_files(transforms / "extract", transforms / "lexicon"),
    }


def fingerprints(home: Home, settings: Settings) -> dict[str, str]:
    """What a warehouse published now would be made from."""
    return program_fingerprints() | {
        "journal": str(len(read_log(home.journal))),
        "checks": _digest([settings.model_dump_json(include={"checks"}).encode()]),
        "settings": _digest([settings.model_dump_json().encode()]),
        "corrections": _digest_files(home.corrections),
        "views": _digest_files(home.views),
        "state": _digest_files(*(home.state / name for name in PUBLISHED_STATE)),
    }


def read_provenance(db: duckdb.DuckDBPyConnection) -> dict[str, str]:
    try:
        return dict(db.execute(statement("status/provenance")).fetchall())
    except duckdb.CatalogException:
        return {}


def _digest_files(*roots: Path) -> str:
    files = (
        path
        for root in roots
        for path in sorted(root.rglob("*") if root.is_dir() else [root])
        if path.is_file() and "__pycache__" not in path.parts
    )
    return _digest(part for path in files for part in (os.fsencode(path.name), path.read_bytes()))


def _digest(parts: Iterable[bytes]) -> str:
    digest = hashlib.sha256()
    for part in parts:
        digest.update(part)
    return digest.hexdigest()[:12]
