"""NDCG of `similar_papers` and `search_papers` on CSFCube (Mysore et al., 2021).

    python benchmarks/retrieval.py ../shared/reference/csfcube

Each of the 50 queries is a whole paper, whatever its facet, and ranks its own pool of candidates.
The score is NDCG at 20% of the pool, with the adjudicated grades as gains.
"""

import argparse
import gzip
import json
import math
import tempfile
from pathlib import Path
from statistics import mean

import paperhouse

FACETS = ("background", "method", "result")
QUERIES = {
    "similar_papers": "select paper_id, score from similar_papers($paper_id)",
    "search_papers, a pasted abstract": """
        select paper_id, score
        from search_papers((select abstract from papers where paper_id = $paper_id))
    """,
}


def gain(grades: list[int]) -> float:
    top = grades[: len(grades) // 5]
    return sum(grade / math.log2(place + 1) for place, grade in enumerate(top, start=1))


def read_pools(folder: Path) -> list[tuple[str, dict[str, int]]]:
    """Each query, with the grade of every candidate but itself."""
    pools = []
    for facet in FACETS:
        annotations = json.loads(gzip.decompress((folder / f"anns-{facet}.json.gz").read_bytes()))
        for query, pool in annotations.items():
            grades = dict(zip(pool["cands"], pool["relevance_adju"], strict=True))
            grades.pop(query, None)
            pools.append((query, grades))
    return pools


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    with tempfile.TemporaryDirectory() as home:
        paperhouse.run(folder / "corpus.jsonl.gz", home)
        with paperhouse.connect(home) as db:
            paper_ids = dict(db.execute("select source_id, paper_id from records").fetchall())
            for name, sql in QUERIES.items():
                results = []
                for query, grades in read_pools(folder):
                    scores = dict(db.execute(sql, {"paper_id": paper_ids[query]}).fetchall())
                    ranked = sorted(grades, key=lambda each: -scores.get(paper_ids.get(each), 0))
                    best = sorted(grades.values(), reverse=True)
                    results.append(gain([grades[each] for each in ranked]) / gain(best))
                print(f"{name}: NDCG {100 * mean(results):.1f} over {len(results)} queries")


if __name__ == "__main__":
    main()
