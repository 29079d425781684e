"""Rows that are made once for each document go out of date when the program's rules change."""

from ...schema.declare import Table
from ..draft import Draft
from ..provenance import program_fingerprints


def clear_if_upgraded(draft: Draft, *tables: Table) -> bool:
    current = program_fingerprints()["catalog"]
    is_upgraded = draft.provenance.get("catalog", current) != current
    if is_upgraded:
        for table in tables:
            draft.replace(table, table.empty())
    return is_upgraded
