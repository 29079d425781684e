"""Pair F1 of identity plus `duplicates` on two public sets, among records with abstracts.

    python benchmarks/duplicates.py ../shared/reference [--errors]

Two records are a predicted pair if they are one paper, or two papers listed in `duplicates`.
"""

import argparse
import csv
import gzip
import json
import tempfile
from itertools import combinations
from pathlib import Path

import paperhouse

# The file of records, and how its id column is written in the list of true duplicates.
SETS = {
    "dedupe_digital_work": ("records_pre_merged.csv.gz", "ID", "{}"),
    "dedupe_asysd_diabetes": ("labelled_test_set.csv.gz", "record_id", "id_{:0>7}"),
}
# The other columns include some that give the answer away.
FIELDS = ("title", "abstract", "author", "year", "journal", "doi")
PAIRS = """
    with linked as (
        select paper_id as paper_id_a, paper_id as paper_id_b from papers
        union all
        select paper_id_a, paper_id_b from duplicates
    )
    select a.source_id, b.source_id, a.paper_id = b.paper_id as is_identity
    from linked
    inner join records as a on a.paper_id = linked.paper_id_a
    inner join records as b on b.paper_id = linked.paper_id_b
    where a.source_id <> b.source_id
"""

Pairs = set[frozenset[str]]


def read_csv(path: Path) -> list[dict[str, str]]:
    with gzip.open(path, "rt", encoding="utf-8", errors="replace", newline="") as text:
        return list(csv.DictReader(text))


def predict(records: dict[str, dict[str, str]]) -> tuple[set[str], Pairs, Pairs]:
    """The records with abstracts, the pairs that identity makes, and those with `duplicates`."""
    with tempfile.TemporaryDirectory() as scratch:
        source, home = Path(scratch, "records.jsonl"), Path(scratch, "home")
        source.write_text("\n".join(json.dumps({"id": key} | row) for key, row in records.items()))
        paperhouse.run(source, home)
        with paperhouse.connect(home) as db:
            found = db.execute(PAIRS).fetchall()
    kept = {key for key, row in records.items() if row["abstract"].strip() not in ("", "NA")}
    pairs = [(frozenset((a, b)), is_identity) for a, b, is_identity in found if {a, b} <= kept]
    return kept, {pair for pair, is_identity in pairs if is_identity}, {pair for pair, _ in pairs}


def describe(found: Pairs, true: Pairs) -> str:
    right = len(found & true)
    return (
        f"precision {right / len(found):.3f}, recall {right / len(true):.3f},"
        f" F1 {2 * right / (len(found) + len(true)):.3f}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("reference", type=Path)
    parser.add_argument("--errors", action="store_true", help="list wrong and missed pairs")
    arguments = parser.parse_args()
    for name, (file, id_column, id_format) in SETS.items():
        folder = arguments.reference / name
        records = {
            id_format.format(row[id_column]): {field: row[field] for field in FIELDS}
            for row in read_csv(folder / file)
        }
        kept, identical, found = predict(records)
        groups = (row["merged_ids"] for row in read_csv(folder / "merged_record_ids.csv.gz"))
        true = {
            frozenset(pair)
            for group in groups
            for pair in combinations(kept.intersection(group.split(";")), 2)
        }
        print(f"{name}: {len(kept):,} records with abstracts, {len(true):,} true pairs")
        print(f"  identity alone:  {describe(identical, true)}")
        print(f"  with duplicates: {describe(found, true)}")
        if arguments.errors:
            for pair in sorted(found ^ true, key=sorted):
                kind = "missed" if pair in true else "merged" if pair in identical else "listed"
                print(
                    f"  {kind}:", *(f"{key} {records[key]['title'][:60]}" for key in sorted(pair))
                )


if __name__ == "__main__":
    main()
