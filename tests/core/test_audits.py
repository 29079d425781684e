import shutil
from contextlib import suppress

import pytest

import paperhouse
from paperhouse import PaperhouseError
from paperhouse.home.layout import Home
from paperhouse.home.lock import writing
from paperhouse.home.settings import Settings
from paperhouse.schema.reading import SENTENCES
from paperhouse.warehouse import audits
from paperhouse.warehouse.audits import all_audits, run_audits
from paperhouse.warehouse.draft import Draft

DAMAGE = {
    "audit_records_add_up": "update core.readings set records_read = records_read + 1",
    "audit_quarantine_explained": "delete from core.findings",
    "audit_keys_unique": "insert into core.abstracts from core.abstracts limit 1",
    "audit_records_have_papers": "delete from core.memberships where position = 1",
    "audit_references_resolve": "update core.claims set doc_id = -doc_id",
}


@pytest.mark.parametrize("name", [audit.name for audit in all_audits()])
def test_an_audit_fails(name, example_home, home):
    copy, results = Home(shutil.copytree(example_home, home)), []
    with writing(copy), Draft(copy, Settings()) as draft:
        draft.db.execute(DAMAGE[name])
        with pytest.raises(PaperhouseError, match=name):
            run_audits(draft, results)
    assert [result["check_name"] for result in results if not result["passed"]] == [name]


@pytest.mark.parametrize("damage", ["a repeated key", "a new orphan", "a lost parent", None])
def test_a_large_table_is_audited_where_it_was_touched(damage, example_home, home, monkeypatch):
    monkeypatch.setattr(audits, "MOST_ROWS_AUDITED_WHOLE", 0)
    copy, results = Home(shutil.copytree(example_home, home)), []
    with writing(copy), Draft(copy, Settings()) as draft:
        audits.remember_keys(draft)
        first = draft.db.sql("from core.sentences limit 1").pl()
        changes = {"a repeated key": {}, "a new orphan": {"doc_id": -1}}
        draft.append(SENTENCES, first.with_columns(**changes.get(damage, {"position": 99})))
        if damage == "a lost parent":
            draft.db.execute("truncate core.entities")
        with suppress(PaperhouseError):
            run_audits(draft, results)
    failed = [result["check_name"] for result in results if not result["passed"]]
    expected = {None: [], "a repeated key": ["audit_keys_unique"]}
    assert failed == expected.get(damage, ["audit_references_resolve"])


def test_a_first_load_of_titles_alone_is_published(home, drop):
    assert paperhouse.run([drop("titles.jsonl", {"title": "Counting moths"})], home).papers == 1
