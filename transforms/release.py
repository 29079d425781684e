"""Which paperhouse this is, so that a coordinator and its workers can tell that they agree."""

import hashlib
import os
from collections.abc import Callable
from functools import cache
from importlib.metadata import version
from pathlib import Path

from .parallel import Result, Shard

PACKAGE = Path(__file__).parent.parent


def digest_files(*roots: Path) -> str:
    """A short hash of the names and bytes of these files, and of those under these folders."""
    digest = hashlib.sha256()
    for root in roots:
        for path in sorted(root.rglob("*") if root.is_dir() else [root]):
            if path.is_file() and "__pycache__" not in path.parts:
                digest.update(os.fsencode(path.name))
                digest.update(path.read_bytes())
    return digest.hexdigest()[:12]


@cache
def release() -> str:
    """The version, with a hash of the code and models that work on a shard."""
    return (
        f"{version('paperhouse')}+{digest_files(PACKAGE / 'transforms', PACKAGE / 'expectations')}"
    )


def run_if_release_is(wanted: str, work: Callable[[Shard], Result], shard: Shard) -> Result:
    if release() != wanted:
        raise RuntimeError(f"A worker has paperhouse {release()}, but the run is {wanted}'s.")
    return work(shard)
