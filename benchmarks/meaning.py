"""How well search by meaning, and a digest fitted to likes, find the papers on a subject.

    python benchmarks/meaning.py HOME benchmarks/queries/arxiv.jsonl [--likes]

A paper is relevant to a query if its title or abstract matches every pattern of `relevant_if`,
ignoring case. That favours search by words wherever the query has the pattern's words, as the
`technical` ones do. The queries in benchmarks/queries/ are model-written, and were tuned on.

With --likes, five relevant papers are liked, and the figure is the share of relevant ones among
the twenty that rank best. `similar_papers` takes turns among the five papers' lists.
"""

import argparse
import json
import random
import time
from collections import defaultdict
from pathlib import Path
from statistics import mean, median

import duckdb
import numpy as np
import polars as pl

import paperhouse
from paperhouse.home.layout import Home
from paperhouse.reports.taste import Marks, log_odds
from paperhouse.reports.vectors import Vectors
from paperhouse.warehouse.encoded_queries import encode_query

LIKED, SHOWN = 5, 20


def ids(db: duckdb.DuckDBPyConnection, query: str, *parameters: object) -> list[str]:
    return [row[0] for row in db.execute(query, parameters).fetchall()]


def searches(db: duckdb.DuckDBPyConnection, home: Home, query: str) -> dict:
    ways = {
        name: lambda name=name: ids(db, f"from {name}(?) limit 10", query)
        for name in ("search_papers", "search_by_meaning")
    }
    if encoded := encode_query(db, home, query):
        best = "from core.search(?, ?) order by score desc limit 10"
        ways["the encoder"] = lambda: ids(db, best, query, encoded)
    return ways


def recommendations(db: duckdb.DuckDBPyConnection, papers: Vectors, liked: list[str]) -> dict:
    def unseen(ranked: list[str]) -> list[str]:
        return [each for each in dict.fromkeys(ranked) if each not in liked][:SHOWN]

    def by_turns() -> list[str]:
        lists = [ids(db, "from similar_papers(?) limit 30", each) for each in liked]
        return unseen([each for turn in zip(*lists, strict=True) for each in turn])

    def by_taste() -> list[str]:
        odds = log_odds(db, Marks(liked, [], []), papers)
        return unseen([papers.ids[row] for row in np.argsort(-odds)[: SHOWN + LIKED]])

    return {
        "similar_papers": by_turns,
        "papers_like": lambda: ids(db, f"from papers_like(?) limit {SHOWN}", liked),
        "digest --top": by_taste,
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("home", type=Path)
    parser.add_argument("queries", type=Path)
    parser.add_argument("--likes", action="store_true")
    options = parser.parse_args()
    results = defaultdict(list)
    with paperhouse.connect(options.home) as db:
        texts = db.sql(
            "select paper_id, lower(concat_ws(' ', title, abstract)) as text from papers"
        ).pl()
        papers = Vectors.of_papers(db, texts["paper_id"].to_list())
        for query in map(json.loads, options.queries.read_text().splitlines()):
            patterns = np.atleast_1d(query["relevant_if"])
            matches = (pl.col("text").str.contains(f"(?i){each}") for each in patterns)
            relevant = set(texts.filter(matches)["paper_id"])
            if not options.likes:
                ways = searches(db, Home.locate(options.home), query["query"])
            elif len(relevant) >= LIKED + SHOWN:
                ways = recommendations(db, papers, random.Random(0).sample(sorted(relevant), LIKED))
            else:
                continue
            for name, rank in ways.items():
                started, ranked = time.process_time(), rank()
                share = len(relevant.intersection(ranked)) / (SHOWN if options.likes else 10)
                results[query.get("style", "all"), name].append(
                    (share, time.process_time() - started)
                )
    for (style, name), pairs in results.items():
        shares, seconds = zip(*pairs, strict=True)
        print(
            f"{style}, {name}: precision {mean(shares):.3f} over {len(shares)} queries,"
            f" median {median(seconds):.2f} s of CPU"
        )


if __name__ == "__main__":
    main()
