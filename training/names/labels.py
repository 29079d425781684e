"""The answer for each candidate: from the labelled set, or from `labels.tsv`.

`labels.tsv` is model-labelled by the same codebook. It holds single candidates of corpus papers on
which an earlier model was unsure, and says which optional names of `train` are components. They
were judged from the words round the name's first use, some with the title in view.
"""

from pathlib import Path

import numpy as np
import polars as pl

from paperhouse.transforms.extract.names.evidence import CLASSES

from ..data import Labelled
from ..scoring import scorer

# A close call is best left out, but reporting it is no error, so it counts for little.
OPTIONAL_WEIGHT = 0.15


def extra_labels() -> pl.DataFrame:
    return pl.read_csv(Path(__file__).parent / "labels.tsv", separator="\t", quote_char=None)


def label_names(names: pl.DataFrame, train: Labelled) -> list[str | None]:
    """A class or `optional` for each of `names`, which have their paper's `id`, or None."""
    key = scorer().key
    answers = {}
    for paper in train.gold:
        named = [("optional", paper.get("optional", []))]
        named += [("component", paper.get("components", []))]
        named += [("method", forms) for forms in paper.get("methods", [])]
        named += [("dataset", forms) for forms in paper.get("datasets", [])]
        named += [(f"new_{new['type']}", new["names"]) for new in paper.get("introduced", [])]
        answers |= {(paper["id"], key(name)): label for label, forms in named for name in forms}
    answers |= {(id_, key(name)): label for id_, name, label in extra_labels().iter_rows()}
    otherwise = {paper["id"]: "none" for paper in train.gold}
    return [
        answers.get((id_, key(name))) or answers.get((id_, key(long_form))) or otherwise.get(id_)
        for id_, name, long_form in names["id", "name", "long_form"].iter_rows()
    ]


def as_targets(labels: list[str | None]) -> np.ndarray:
    """A row per name that sums to its weight in training."""
    column = np.array(labels, dtype=object)[:, None]
    targets = (column == np.array(CLASSES, dtype=object)).astype(float)
    targets[column[:, 0] == "optional", CLASSES.index("none")] = OPTIONAL_WEIGHT
    return targets
