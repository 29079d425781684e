import shutil

import pytest

from paperhouse import PaperhouseError
from paperhouse.home.layout import Home
from paperhouse.home.lock import writing
from paperhouse.home.settings import Settings
from paperhouse.warehouse.audits import all_audits, run_audits
from paperhouse.warehouse.draft import Draft

DAMAGE = {
    "audit_records_add_up": "update core.readings set records_read = records_read + 1",
    "audit_quarantine_explained": "delete from core.findings",
    "audit_keys_unique": "insert into core.abstracts from core.abstracts limit 1",
    "audit_records_have_papers": "delete from core.memberships where position = 1",
    "audit_references_resolve": "update core.claims set doc_id = -1",
}


@pytest.mark.parametrize("name", [audit.name for audit in all_audits()])
def test_an_audit_fails(name, example_home, home):
    copy, results = Home(shutil.copytree(example_home, home)), []
    with writing(copy), Draft(copy, Settings()) as draft:
        draft.db.execute(DAMAGE[name])
        with pytest.raises(PaperhouseError, match=name):
            run_audits(draft, results)
    assert [result["check_name"] for result in results if not result["passed"]] == [name]


def test_a_null_needs_no_row_to_refer_to_even_in_an_empty_table(workbench):
    """As when no record so far has an abstract."""
    insert = "insert into core.papers (paper_id, doc_id, first_seen) values ('p', 1, '2026-01-01')"
    workbench.draft.db.execute(insert)
    (audit,) = (each for each in all_audits() if each.name == "audit_references_resolve")
    assert workbench.draft.db.execute(audit.sql).fetchall()[0][1:] == (0, None)
