"""The user's own `views/*.sql`, applied at each publish."""

import re
from pathlib import Path

import duckdb

from .catalog import definitions, drop_catalog
from .draft import Draft

COMMENTS = r"(?:\s|--[^\n]*\n|/\*.*?\*/)*"
CREATES = re.compile(
    rf"{COMMENTS}create\s+(?:or\s+replace\s+)?(?:view|macro|function)\s+(?:if\s+not\s+exists\s+)?"
    r'(?:main\.)?(?:"([^"]+)"|(\w+))(?![\w.])',
    re.IGNORECASE | re.DOTALL,
)
COMMENTS_ON = re.compile(rf"{COMMENTS}comment\s+on\s", re.IGNORECASE | re.DOTALL)


class _NotAViewError(Exception):
    pass


def drop_user_views(draft: Draft) -> None:
    if draft.provenance:
        drop_catalog(draft.db, keep={each.name for each in definitions()})


def apply_user_views(draft: Draft) -> list[tuple[str, str]]:
    """Create the user's views, and return (file, fault) for each broken one."""
    shipped = {each.name for each in definitions()}
    waiting = sorted(draft.home.views.glob("[!.]*.sql"))
    faults: dict[Path, str] = {}
    # A view may use one that sorts after it, so go round until a pass creates nothing more.
    while waiting:
        faults = {path: fault for path in waiting if (fault := _apply(draft.db, path, shipped))}
        waiting = list(faults) if len(faults) < len(waiting) else []
    return [(f"views/{path.name}", fault) for path, fault in faults.items()]


def _apply(db: duckdb.DuckDBPyConnection, path: Path, shipped: set[str]) -> str | None:
    db.begin()
    try:
        for parsed in db.extract_statements(path.read_text(encoding="utf-8-sig")):
            sql = parsed.query
            if parsed.type == duckdb.StatementType.SELECT:
                name = path.stem.replace('"', '""')
                sql = f'create view "{name}" as {sql}'
            _demand_own_view(sql, shipped)
            db.execute(sql)
    except (duckdb.Error, _NotAViewError, OSError, UnicodeDecodeError) as error:
        db.rollback()
        return str(error).split("\n\n")[0]
    db.commit()
    return None


def _demand_own_view(sql: str, shipped: set[str]) -> None:
    if created := CREATES.match(sql):
        name = (created[1] or created[2]).lower()
        if name in shipped:
            raise _NotAViewError(f"paperhouse publishes its own {name}. Choose another name.")
    elif not COMMENTS_ON.match(sql):
        raise _NotAViewError("It may hold only a query, or `create view` and `create macro`.")
