"""Where whole claims go wrong, and how far their confidence can be trusted."""

from collections import Counter

import numpy as np
import polars as pl

from ..data import Labelled
from ..scoring import findings, scorer

SLOTS = ("kind", "metric", "dataset", "baseline")
BINS = 10


def print_scores(papers: Labelled, claims: pl.DataFrame) -> None:
    found = findings(papers, {"claims": claims})
    measures = {"value": (), **{f"and {slot}": (slot,) for slot in SLOTS}, "whole": SLOTS}
    for name, slots in measures.items():
        tallies = [scorer().tally_claims(p, found[p["id"]], slots)[0] for p in papers.gold]
        precision, recall, f1 = scorer().precision_recall_f1(tallies)
        print(f"{name:13} P={precision:.3f} R={recall:.3f} F1={f1:.3f}")

    confidence, is_right = judge(papers, claims)
    risk = np.cumsum(~is_right) / np.arange(1, len(is_right) + 1)
    curve = ", ".join(f"{s:.0%}: {risk[int(s * len(risk)) - 1]:.3f}" for s in (0.5, 0.75, 0.9, 1))
    print(f"confidence    n={len(risk)} ECE={calibration_error(confidence, is_right):.3f}")
    print(f"risk-coverage area={risk.mean():.4f}; risk at {curve}")


def judge(papers: Labelled, claims: pl.DataFrame) -> tuple[np.ndarray, np.ndarray]:
    """Each row's confidence, highest first, and whether its value and unit are labelled.

    Rows that wait for a review count too. As in the scorer, an optional value counts neither way.
    """
    wanted = Counter(
        (doc_id, claim["value"], claim["unit"])
        for doc_id, paper in enumerate(papers.gold)
        for claim in paper.get("claims", [])
    )
    judged = []
    for claim in claims.sort("confidence", descending=True).iter_rows(named=True):
        key = (claim["doc_id"], claim["value"], claim["unit"])
        is_right = wanted[key] > 0
        wanted[key] -= 1
        if is_right or claim["value"] not in papers.gold[key[0]].get("optional_values", []):
            judged.append((claim["confidence"], is_right))
    confidence, is_right = zip(*judged, strict=True)
    return np.array(confidence), np.array(is_right)


def calibration_error(confidence: np.ndarray, is_right: np.ndarray) -> float:
    bins = np.minimum(confidence * BINS, BINS - 1).astype(int)
    return float(np.abs(np.bincount(bins, confidence - is_right)).sum() / len(bins))
