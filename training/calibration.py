"""How far confidences can be trusted: calibration error and the risk–coverage curve."""

import numpy as np
import polars as pl

from .data import Labelled
from .scoring import field_of, scorer

BINS = 10
COVERAGES = (0.25, 0.5, 0.7, 0.8, 0.9, 1.0)


def judged_mentions(papers: Labelled, mentions: pl.DataFrame) -> pl.DataFrame:
    """Each mention's confidence and `is_right`. The labels do not judge components."""
    rows = mentions.filter(pl.col("role") != "component").to_dicts()
    return _judged(papers, [(row, field_of(row), row["name"]) for row in rows], {})


def judged_claims(papers: Labelled, claims: pl.DataFrame) -> pl.DataFrame:
    """Each claim's confidence, and whether its value and unit are right."""
    answers = [(row, "claims", row) for row in claims.to_dicts()]
    return _judged(papers, answers, {"claims": "claim_value"})


def _judged(papers: Labelled, answers: list[tuple], measures: dict[str, str]) -> pl.DataFrame:
    """Give the scorer one more answer at a time, surest first, and see which count rises.

    An answer that raises neither is optional, and is left out.
    """
    given, counts, verdicts = {}, {}, []
    for row, field, answer in sorted(answers, key=lambda entry: -entry[0]["confidence"]):
        slot = row["doc_id"], field
        given.setdefault(slot, []).append(answer)
        measure = scorer().MEASURES[measures.get(field, field)]
        (right, spurious, _), _ = measure(papers.gold[row["doc_id"]], {field: given[slot]})
        before, counts[slot] = counts.get(slot, (0, 0)), (right, spurious)
        if counts[slot] != before:
            verdicts.append((row["confidence"], right > before[0], row["needs_review"]))
    return pl.DataFrame(verdicts, schema=["confidence", "is_right", "needs_review"], orient="row")


def calibration_error(judged: pl.DataFrame) -> float:
    """The mean gap between confidence and accuracy, over bins of equal width."""
    bins = (judged["confidence"].to_numpy() * BINS).astype(int).clip(max=BINS - 1)
    gaps = np.bincount(bins, (judged["confidence"] - judged["is_right"].cast(float)).to_numpy())
    return float(np.abs(gaps).sum() / judged.height)


def risk_by_coverage(judged: pl.DataFrame) -> np.ndarray:
    """The share of errors among the surest one, two, three and so on. Its mean is the area."""
    surest_first = judged.sort("confidence", descending=True, maintain_order=True)
    return np.cumsum(~surest_first["is_right"].to_numpy()) / np.arange(1, judged.height + 1)


def print_confidence(name: str, judged: pl.DataFrame) -> None:
    risks = risk_by_coverage(judged)
    published = judged.filter(~pl.col("needs_review"))
    curve = (
        f"{share:.0%}: {risks[int(np.ceil(share * len(risks))) - 1]:.3f}" for share in COVERAGES
    )
    print(f"{name}: n={judged.height}, expected calibration error {calibration_error(judged):.3f}")
    print(f"  risk by coverage  {'  '.join(curve)}  area {risks.mean():.3f}")
    print(
        f"  published: coverage {published.height / judged.height:.3f},"
        f" risk {1 - published['is_right'].mean():.3f}"
    )
