"""Sort a dump's papers into a few coherent groups, and name them."""

import re
from dataclasses import dataclass

import duckdb
import numpy as np
from numpy.typing import NDArray
from scipy.cluster.hierarchy import fcluster, linkage

from .cell_values import Row
from .lookups import records
from .vectors import Matrix, Vectors, unit

MOST_GROUPS = 16
PAPERS_PER_FIT = 2_500
ROUNDS = 10
# A paper is in no group if its cosine with the sum of the other members is under this.
LEAST_COSINE = 0.3
PHRASES_IN_A_NAME = 3
# A further phrase must be worth this share of the first.
LEAST_SHARE = 0.2
NO_GROUP = -1


@dataclass(frozen=True)
class Group:
    name: str
    # The most typical first.
    paper_ids: list[str]


def find_groups(db: duckdb.DuckDBPyConnection, papers: Vectors) -> list[Group]:
    """The largest first. A paper that fits none is left out."""
    if len(papers.ids) < 4:
        return []
    labels, typicality = label_papers(papers.rows)
    phrases = records(db, "group_phrases", papers=papers.ids, labels=labels.tolist())
    groups = []
    for label in np.unique(labels[labels != NO_GROUP]):
        rows = np.flatnonzero(labels == label)
        members = [papers.ids[row] for row in rows[np.argsort(-typicality[rows], kind="stable")]]
        groups.append(Group(_name([each for each in phrases if each["label"] == label]), members))
    return sorted(groups, key=lambda group: -len(group.paper_ids))


def label_papers(rows: Matrix) -> tuple[NDArray[np.intp], Matrix]:
    """Each row's group and its cosine with the rest of it: Ward's method, then k-means."""
    # What all of a dump's papers have in common tells none apart.
    centred = unit(rows - rows.mean(axis=0))
    sample = centred[:PAPERS_PER_FIT]
    count = min(round(1.6 * len(rows) ** 0.5), len(rows) // 2, MOST_GROUPS)
    labels = fcluster(linkage(sample, "ward"), count, "maxclust").astype(np.intp) - 1
    sums = _sums(sample, labels)
    for _ in range(ROUNDS):
        labels = (centred @ unit(sums).T).argmax(axis=1)
        sums = _sums(centred, labels)
    typicality = np.einsum("ij,ij->i", rows, unit(_sums(rows, labels)[labels] - rows))
    labels[typicality < LEAST_COSINE] = NO_GROUP
    sizes = np.bincount(labels - NO_GROUP)
    labels[sizes[labels - NO_GROUP] < 2] = NO_GROUP
    return labels, typicality


def _sums(rows: Matrix, labels: NDArray[np.intp]) -> Matrix:
    sums: Matrix = np.eye(labels.max() + 1, dtype=np.float32)[labels].T @ rows
    return sums


def _name(candidates: list[Row]) -> str:
    """Phrases that between them cover the most members, and repeat no word."""
    chosen: list[str] = []
    covered: set[int] = set()
    least = 0.0

    def gain(each: Row) -> float:
        return float(each["worth"] * len(set(each["users"]) - covered))

    while candidates and len(chosen) < PHRASES_IN_A_NAME:
        best = max(candidates, key=gain)
        if gain(best) <= least:
            break
        least = least or LEAST_SHARE * gain(best)
        chosen.append(best["phrase"])
        covered.update(best["users"])
        candidates = [e for e in candidates if not _words(e["phrase"]) & _words(best["phrase"])]
    name = " and ".join(filter(None, [", ".join(chosen[:-1]), *chosen[-1:]])) or "Unnamed"
    return name[0].upper() + name[1:] if name.split()[0].islower() else name


def _words(phrase: str) -> set[str]:
    return {word.removesuffix("s") for word in re.findall(r"\w+", phrase.lower())}
