"""Where whole claims go wrong, and how far their confidence can be trusted."""

import polars as pl

from ..calibration import judged_claims, print_confidence
from ..data import Labelled
from ..scoring import findings, scorer

SLOTS = ("kind", "metric", "dataset", "baseline")


def print_scores(papers: Labelled, claims: pl.DataFrame) -> None:
    found = findings(papers, {"claims": claims})
    measures = {"value": (), **{f"and {slot}": (slot,) for slot in SLOTS}, "whole": SLOTS}
    for name, slots in measures.items():
        tallies = [scorer().tally_claims(p, found[p["id"]], slots)[0] for p in papers.gold]
        precision, recall, f1 = scorer().precision_recall_f1(tallies)
        print(f"{name:13} P={precision:.3f} R={recall:.3f} F1={f1:.3f}")

    print_confidence("claims", judged_claims(papers, claims))
