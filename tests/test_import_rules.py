"""Data moves one way through the folders, and so do imports."""

import ast
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
BELOW_ORCHESTRATION = {
    *("schema", "transforms", "expectations", "home", "warehouse", "feeds", "reports", "alerts")
}
MAY_IMPORT = {
    "schema": set(),
    "transforms": {"schema"},
    "expectations": {"schema", "transforms", "great_expectations"},
    # A migration reads the warehouse of the release before.
    "home": {"schema", "transforms", "duckdb"},
    "warehouse": {"schema", "home", "duckdb"},
    "feeds": {"home"},
    "reports": {"schema", "warehouse", "home", "duckdb"},
    "alerts": {"schema", "warehouse", "home", "duckdb"},
    "orchestration": BELOW_ORCHESTRATION | {"dagster", "duckdb"},
    "web": BELOW_ORCHESTRATION | {"orchestration", "duckdb"},
    "cli": BELOW_ORCHESTRATION | {"orchestration", "web", "duckdb"},
}
GUARDED = {*MAY_IMPORT, "dagster", "great_expectations", "duckdb", "paperhouse", "training"}


def imported_by(file):
    package = file.relative_to(ROOT).parent.parts
    for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            base = package[: len(package) - node.level + 1] if node.level else ()
            yield from ((*base, *(node.module or alias.name).split("."))[0] for alias in node.names)


@pytest.mark.parametrize("folder", MAY_IMPORT)
def test_a_folder_imports_only_what_lies_below_it(folder):
    files = list((ROOT / folder).rglob("*.py"))
    forbidden = GUARDED - MAY_IMPORT[folder] - {folder}
    assert files
    assert [
        (file.name, name) for file in files for name in imported_by(file) if name in forbidden
    ] == []
