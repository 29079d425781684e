"""Which papers coined a name, and which of them coined the same thing."""

import polars as pl

# A name that this many papers had used before was not new.
EARLIER_USES = 2
# A name that this many papers use is too well known to take a paper's bare word for coining it.
WELL_KNOWN_USES = 20


def find_coinages(mentions: pl.DataFrame, authors: pl.DataFrame) -> pl.DataFrame:
    """One row per paper and name that it coined, with the `origin` paper of the thing.

    `is_second_meaning` says that the name already meant something else.
    """
    # Lazy, so that only the columns in use are copied.
    coining = mentions.lazy().filter(pl.col("role") != "existing")
    uses = (
        mentions.lazy()
        .filter(role="existing")
        .join(coining, on="bare_id", how="semi")
        .group_by("bare_id")
        .agg(
            uses=pl.len(),
            known_since=_date_of_use(EARLIER_USES),
            well_known_since=_date_of_use(WELL_KNOWN_USES),
        )
    )
    was_known = (pl.col("known_since") < pl.col("published_from")).fill_null(False)
    was_well_known = (pl.col("well_known_since") < pl.col("published_from")).fill_null(False)
    is_usual_sense = (pl.col("sense") == pl.col("usual_sense")).fill_null(False)
    is_doubtful = was_known | (
        pl.col("uses").fill_null(0)
        >= pl.when(role="component").then(EARLIER_USES).otherwise(WELL_KNOWN_USES)
    )
    is_confirmed = (
        (pl.col("is_in_title") & ~(was_well_known & is_usual_sense))
        | pl.col("is_corrected")
        | (pl.col("sense").is_not_null() & ~is_usual_sense)
    )
    coinages = (
        coining.join(uses, on="bare_id", how="left", validate="m:1")
        .filter(~is_doubtful | is_confirmed)
        .sort("published_from", "paper_id", "sense", nulls_last=True)
        .unique(["bare_id", "paper_id"], keep="first", maintain_order=True)
        .select(
            "bare_id",
            "doc_id",
            "paper_id",
            "sense",
            "long_form",
            is_second_meaning=was_known & ~is_usual_sense,
        )
    )
    return _with_origins(coinages.collect(), authors)


def _date_of_use(number: int) -> pl.Expr:
    return pl.col("published_by").drop_nulls().sort().get(number - 1, null_on_oob=True)


def _with_origins(coinages: pl.DataFrame, authors: pl.DataFrame) -> pl.DataFrame:
    """Coinages of a name are one thing if they share a long form, first author or two authors."""
    coinages = coinages.with_row_index("age")
    rivals = coinages.filter(pl.col("bare_id").is_duplicated())
    # Hashes stand for (name, author), as there are dozens of pairs of authors to a paper.
    signed = (
        rivals.select("age", "doc_id", name=pl.col("bare_id").hash())
        .join(authors.with_columns(pl.col("author").hash()), on="doc_id")
        .select("age", "position", author=pl.struct("name", "author").hash())
        .filter(pl.col("author").is_duplicated())
    )
    pairs = signed.drop("position").join(signed.select("age", other="author"), on="age")
    marks = pl.concat(
        [
            rivals.drop_nulls("sense").select("age", mark=pl.struct("bare_id", "sense").hash()),
            signed.filter(position=1).select("age", mark="author"),
            pairs.filter(pl.col("author") < pl.col("other")).select(
                "age", mark=pl.struct("author", "other").hash()
            ),
        ]
    )
    oldest_relative = (
        marks.with_columns(age_related=pl.col("age").min().over("mark"))
        .group_by("age")
        .agg(pl.col("age_related").min())
    )
    origin = coinages["age"].replace(oldest_relative["age"], oldest_relative["age_related"])
    while not origin.equals(further := origin.gather(origin)):
        origin = further
    return coinages.with_columns(origin=pl.col("paper_id").gather(origin)).drop("age")
