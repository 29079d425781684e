"""Score extracted frames with the labelled sets' own scorer, without a warehouse."""

import importlib.util
from collections import defaultdict
from functools import cache
from types import ModuleType
from typing import Any
from unittest.mock import patch

import polars as pl

from .data import SHARED, Labelled

Findings = dict[str, dict[str, Any]]
NAME_MEASURES = ("introduced", "datasets", "methods")


@cache
def scorer() -> ModuleType:
    """`score.py` as a module: `key`, `MEASURES`, `precision_recall_f1`, `report` and so on."""
    spec = importlib.util.spec_from_file_location("score", SHARED / "tools" / "score.py")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def findings(papers: Labelled, tables: dict[str, pl.DataFrame]) -> Findings:
    """What the public views would show of `mentions`, `claims` and `verdicts`, by label id."""
    found = {paper["id"]: defaultdict(list) for paper in papers.gold}

    def published(table: str):
        for row in tables.get(table, pl.DataFrame()).iter_rows(named=True):
            if not row.get("needs_review"):
                yield found[papers.gold[row["doc_id"]]["id"]], row

    for paper, verdict in published("verdicts"):
        paper.update(kind=verdict["kind"], code=verdict["code_status"])
    for paper, mention in published("mentions"):
        if mention["role"] != "component":
            paper[field_of(mention)].append(mention["name"])
    for paper, claim in published("claims"):
        paper["claims"].append(claim)
    return found


def field_of(mention: dict[str, Any]) -> str:
    """The field of the labels that a mention is scored against."""
    return "introduced" if mention["role"] == "introduced" else f"{mention['type']}s"


def report(
    papers: Labelled, tables: dict[str, pl.DataFrame], errors: bool = False
) -> dict[str, float]:
    """Print each measure with its interval, and return each F1. A missing table scores 0."""
    return scorer().report(papers.gold, findings(papers, tables), errors)


def report_names(papers: Labelled, mentions: pl.DataFrame) -> dict[str, float]:
    """Like `report`, for papers of which only the names are labelled."""
    measures = scorer().MEASURES
    with patch.dict(measures, {name: measures[name] for name in NAME_MEASURES}, clear=True):
        return report(papers, {"mentions": mentions})
