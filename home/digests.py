"""Short hashes that tell whether something has changed."""

import hashlib
import os
from pathlib import Path


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:12]


def digest_files(*roots: Path) -> str:
    """Of the names and bytes of these files, and of those under these folders."""
    running = hashlib.sha256()
    for root in roots:
        for path in sorted(root.rglob("*") if root.is_dir() else [root]):
            if path.is_file() and "__pycache__" not in path.parts:
                running.update(os.fsencode(path.name))
                running.update(path.read_bytes())
    return running.hexdigest()[:12]
