"""Keep a decision with the edition that made it: one may reject a paper that the next takes."""

import polars as pl

from .decisions import outcome

VERDICT = ("decision", "review_scores")
# Which edition a paper is shown under. Having no decision comes at the place of None.
PREFERENCE: list[list[str | None]] = [
    ["pending", "rejected", "withdrawn"],
    [None],
    ["findings", "workshop"],
    ["oral", "spotlight", "poster", "accepted"],
]
PREPRINT_SERVER = r"rxiv|^corr$"
TRAILING_YEAR = r"^(.*\pL)[ _-]*(?:19|20)\d\d$"


def editions_of(records: pl.DataFrame) -> pl.DataFrame:
    """One row per paper and edition, the latest last, from records that are oldest first."""
    venue, year, decision = pl.col("venue"), pl.col("year"), pl.col("decision")
    return (
        records.select("paper_id", "venue", "year", *VERDICT)
        .with_row_index("place")
        .filter(pl.any_horizontal(pl.col("venue", *VERDICT).is_not_null()))
        # A sheet of decisions that names no edition speaks of the one that the paper has.
        .with_columns(
            year=pl.when(venue.is_not_null()).then(year), venue=_nearest(venue).over("paper_id")
        )
        .with_columns(series=venue.str.replace(TRAILING_YEAR, "$1"))
        .with_columns(key=pl.col("series").str.to_lowercase())
        .with_columns(_nearest(year).over("paper_id", "key"), outcome=outcome(decision))
        .group_by("paper_id", "key", "year")
        .agg(
            pl.col("place", "series", "review_scores").last(ignore_nulls=True),
            venue.sort_by(venue == pl.col("series"), "place").last(),
            # An old list of submissions, loaded late, takes no decision back.
            pl.col("decision", "outcome")
            .sort_by(decision.is_not_null(), pl.col("outcome").ne_missing("pending"), "place")
            .last(),
        )
        .sort("place")
    )


def with_edition(papers: pl.DataFrame, editions: pl.DataFrame) -> pl.DataFrame:
    """Give each paper the venue, year and decision of its best edition, else of its latest."""
    ranks = {name: rank for rank, names in enumerate(PREFERENCE) for name in names}
    is_preprint = pl.col("key").str.contains(PREPRINT_SERVER).fill_null(False)
    gives_way = is_preprint & pl.col("outcome").is_not_null().any().over("paper_id")
    best = (
        editions.sort(~gives_way, pl.col("outcome").replace_strict(ranks), "place")
        .unique("paper_id", keep="last")
        .select("paper_id", "venue", "year", "outcome", *VERDICT)
    )
    return (
        papers.drop("venue", *VERDICT)
        .join(best, on="paper_id", how="left", validate="1:1", maintain_order="left")
        .with_columns(year=pl.coalesce("year_right", "year"))
        .drop("year_right")
    )


def submissions(editions: pl.DataFrame) -> pl.DataFrame:
    """The editions that gave a decision, each venue's name without its year."""
    return editions.drop_nulls(["venue", "outcome"]).with_columns(venue="series")


def _nearest(values: pl.Expr) -> pl.Expr:
    return values.forward_fill().backward_fill()
