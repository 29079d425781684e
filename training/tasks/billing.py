"""Learn which phrases of an abstract a title bills as the task, and not as the means."""

import numpy as np
import polars as pl
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from paperhouse.transforms.tasks.billing import place_features
from paperhouse.transforms.tasks.occurrences import find_wordings
from paperhouse.transforms.tasks.taxonomy import searchable

PAIR = ["doc_id", "task_id"]
# Of "Keel: Sparse Attention for Mooring via Tides", these leave "Mooring".
NAME = r"^\S+( \S+)?: "
MEANS = r"\b(?:via|with|using|through|by|based on|from)\b[^:]*?(\bfor\b|:|$)"
BEFORE_FOR = r"^[^:]*?\bfor\b"
ENDS_TASK = (
    r"^(?:$| |(?:in|of|on|and|under|across|at|for|to"
    r"|benchmark|dataset|task|method|framework|system|model|approach)s? )"
)
LEAST_USES, LEAST_WEIGHT = 5, 0.05


def fit(places: pl.DataFrame, texts: pl.DataFrame) -> pl.DataFrame:
    key = ["feature", "value"]
    uses = (
        place_features(places, texts)
        .with_row_index("row")
        .unpivot(index="row", variable_name="feature")
    )
    known = uses.group_by(key).len().filter(pl.col("len") >= LEAST_USES).sort(key)
    cells = uses.join(known.with_row_index("column"), on=key).select("row", "column").cast(pl.Int32)
    inputs = sparse.csr_array(
        (np.ones(len(cells), np.float32), tuple(each.to_numpy() for each in cells)),
        shape=(len(places), len(known)),
    )
    model = LogisticRegression(C=0.3, max_iter=300, fit_intercept=False)
    weights = model.fit(inputs, _is_billed(places, texts)).coef_[0].round(2).astype(np.float32)
    return known.select(*key, weight=weights).filter(pl.col("weight").abs() >= LEAST_WEIGHT)


def billed_parts(texts: pl.DataFrame) -> pl.DataFrame:
    title = pl.col("title").str.replace(NAME, "").str.replace_all(MEANS, " . $1")
    return texts.select("doc_id", text=title.str.replace(BEFORE_FOR, ""))


def _is_billed(places: pl.DataFrame, texts: pl.DataFrame) -> np.ndarray:
    """A shipped task may be billed in other words."""
    bills = billed_parts(texts)
    shipped = find_wordings(bills).filter(~pl.col("is_inside")).select(*PAIR, is_shipped=True)
    bill, phrase = searchable(pl.col("text")), searchable(pl.col("phrase"))
    rest = bill.str.slice(bill.str.find(phrase, literal=True) + phrase.str.len_bytes())
    is_there = bill.str.contains(phrase, literal=True) & rest.str.contains(ENDS_TASK)
    return (
        places.join(bills, on="doc_id", maintain_order="left")
        .join(shipped.unique(), on=PAIR, how="left", maintain_order="left")
        .select(pl.coalesce("is_shipped", is_there, False))
        .to_series()
        .to_numpy()
    )
