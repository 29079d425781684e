"""Sort a dump's papers into a few coherent groups, and name them."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass

import duckdb
import numpy as np
from numpy.typing import NDArray
from scipy.cluster.hierarchy import fcluster, linkage

from .cell_values import Row
from .lookups import records
from .subjects import Shares
from .vectors import Matrix, Vectors, unit

MOST_GROUPS = 16
PAPERS_PER_FIT = 2_500
ROUNDS = 10
# A paper is in no group if its cosine with the sum of the other members is under this.
LEAST_COSINE = 0.3
# Beside its vector, a paper is placed by its subjects and their fields. A few dozen papers share
# too few words to be grouped without them.
SUBJECT_WEIGHT, FIELD_WEIGHT = 0.6, 0.8
# A smaller group's phrases are those of single papers.
FEWEST_PAPERS_FOR_PHRASES = 8
PHRASES_IN_A_NAME = 3
# A further phrase must be worth this share of the first.
LEAST_SHARE = 0.2
NO_GROUP = -1


@dataclass(frozen=True)
class Group:
    name: str
    # The most typical first.
    paper_ids: list[str]


def find_groups(db: duckdb.DuckDBPyConnection, paper_ids: list[str]) -> list[Group]:
    """The largest first. A paper that fits none is left out."""
    papers = Vectors.read(db, "summed_vectors", papers=" ".join(paper_ids))
    if len(papers.ids) < 4:
        return []
    shares = Shares.of(db, papers.rows)
    parts = [papers.rows, SUBJECT_WEIGHT * shares.of_subjects, FIELD_WEIGHT * shares.of_fields]
    labels, typicality = label_papers(unit(np.hstack(parts)))
    phrases = records(db, "group_phrases", papers=papers.ids, labels=labels.tolist())
    members = defaultdict(list)
    for row in np.argsort(-typicality, kind="stable").tolist():
        members[int(labels[row])].append(row)
    loners = members.pop(NO_GROUP, [])
    subjects = {label: shares.name(rows) for label, rows in members.items()}
    uses = Counter(subjects.values())
    groups = []
    for label, rows in members.items():
        subject, own = subjects[label], [each for each in phrases if each["label"] == label]
        if not subject or uses[subject] > max(len(members) / 2, 1):
            name = _capitalised(_phrases(own, "")) or subject or "Unnamed"
        elif uses[subject] > 1 or len(rows) >= FEWEST_PAPERS_FOR_PHRASES:
            name = f"{subject}: {_phrases(own, subject)}".removesuffix(": ")
        else:
            name = subject
        groups.append(Group(name, [papers.ids[row] for row in rows]))
    _add_by_field(groups, {papers.ids[row]: shares.field([row]) for row in loners})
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


def _add_by_field(groups: list[Group], loners: dict[str, str | None]) -> None:
    """Papers that are close to no other may still share a field."""
    named = {group.name: group for group in groups}
    for field in dict.fromkeys(filter(None, loners.values())):
        some = [paper for paper in loners if loners[paper] == field]
        if field in named:
            named[field].paper_ids.extend(some)
        elif len(some) > 1:
            groups.append(Group(field, some))


def _sums(rows: Matrix, labels: NDArray[np.intp]) -> Matrix:
    sums: Matrix = np.eye(labels.max() + 1, dtype=np.float32)[labels].T @ rows
    return sums


def _phrases(candidates: list[Row], subject: str) -> str:
    """Those that between them cover the most members, and repeat nothing."""
    candidates = [each for each in candidates if not _words(each["phrase"]) <= _words(subject)]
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
    return ", ".join(chosen)


def _capitalised(name: str) -> str:
    return name[0].upper() + name[1:] if name.partition(" ")[0].islower() else name


def _words(phrase: str) -> set[str]:
    return {word.removesuffix("s") for word in re.findall(r"\w+", phrase.lower())}
