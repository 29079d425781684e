"""Find the DOIs that identify nothing, such as the one that a conference supplement shares."""

import polars as pl

# Two texts plainly differ when less than this share of the shorter one's words is in the other.
SIMILAR_SHARE = 0.5


def doubtful_dois(records: pl.LazyFrame) -> pl.DataFrame:
    """The DOIs that come with several titles."""
    titles = pl.col("title").str.to_lowercase().drop_nulls().n_unique()
    by_doi = records.drop_nulls("doi").group_by("doi").agg(titles=titles)
    return by_doi.filter(pl.col("titles") > 1).select("doi").collect()


def shared_dois(records: pl.DataFrame) -> pl.Series:
    """The DOIs with a record that plainly differs from their first, in title and in text.

    `records` has doi, title and abstract, in journal order.
    """
    words = (
        pl.col("title", "abstract")
        .str.normalize("NFKD")
        .str.to_lowercase()
        .str.extract_all(r"[\pL\pN]{4,}")
        .list.unique()
    )
    titled = records.filter(pl.col("title").is_not_null()).with_columns(words)
    firsts = titled.unique("doi", keep="first")
    pairs = titled.join(firsts, on="doi", suffix="_first", validate="m:1")
    is_same_paper = _is_similar("title") | _is_similar("abstract").fill_null(False)
    return pairs.filter(~is_same_paper)["doi"].unique()


def _is_similar(name: str) -> pl.Expr:
    ours, theirs = pl.col(name), pl.col(f"{name}_first")
    shorter = pl.min_horizontal(ours.list.len(), theirs.list.len())
    return ours.list.set_intersection(theirs).list.len() > SIMILAR_SHARE * shorter - (shorter == 0)
