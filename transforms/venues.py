"""Read a venue, its year and the paper's status out of a comment such as arXiv's."""

import polars as pl

from .entities.vocabulary import vocabulary
from .wordlists import one_of

# A year as it follows a venue: CVPR 2025, CVPR2025, CVPR'25, CVPR-25.
YEAR = r"[ '’‘`_-]*(?:20)?([1-3][0-9])\b"
FULL_YEAR = r"\b(20[0-3][0-9])\b"
# An unlisted venue has two capitals, and a year after it or brackets round it.
ACRONYM = r"[A-Z][A-Za-z-]*[A-Z][A-Za-z]*"
# Or it is the capitalised words after "accepted by" or "submitted to".
FULL_NAME = (
    r"(?i:accepted|published|submitted|appear|review)(?: for [a-z]+)? (?:at|by|in|to) (?:the )?"
    r"(?:20[0-9]{2} )?(?:[0-9]+(?:st|nd|rd|th) )?"
    r"([A-Z][A-Za-z/-]+(?: (?:(?:on|of|and|in|for|&) )?[A-Z][A-Za-z/-]+)*) ?(?:$|[.,(]|20[0-9]{2})"
)
# A clause this short is a bare "FooConf 2026", and needs no "accepted".
LONGEST_BARE_VENUE = 20

TEXT, CLAUSE = pl.col("text"), pl.col("clause")


def read_venues(comments: pl.DataFrame) -> pl.DataFrame:
    """doc_id, venue, year and status, for each comment that tells any of them."""
    texts = comments.select("doc_id", text=_about_this_paper(pl.col("comment")))
    clauses = (
        texts.select(
            "doc_id",
            clause=TEXT.str.replace_all(r"([A-Za-z]{4}|[0-9)])\. ", "${1};").str.split(";"),
        )
        .explode("clause")
        .with_row_index("place")
    )
    # A paper that one venue took and another is reviewing counts for the one that took it.
    best = (
        _with_venues(clauses)
        .sort(_is_submitted(CLAUSE), pl.col("listed").is_null(), "place")
        .unique("doc_id", keep="first")
    )
    return (
        texts.join(best, on="doc_id", how="left", validate="1:1")
        .select("doc_id", "venue", "year", status=_status())
        .drop_nulls("status")
    )


def _about_this_paper(comment: pl.Expr) -> pl.Expr:
    words = vocabulary("venues")
    return (
        comment.str.replace_all(r"(?:https?://|www\.)\S+", ";")
        .str.replace_all(r"\s+", " ")
        .str.replace_all(rf"(?i){one_of(words['refusals'])}", "rejected")
        .str.replace_all(rf"(?i)(?-u:\b){one_of(words['asides'])}", "")
    )


def _status() -> pl.Expr:
    """The venue's own clause decides if it gives a verdict, else the whole comment does."""
    has_verdict = (
        _says("accepted", CLAUSE) | _says("presented", CLAUSE) | _says("submitted", CLAUSE)
    )
    said = pl.when(has_verdict).then(CLAUSE).otherwise(TEXT)
    return (
        pl.when(_is_submitted(said))
        .then(pl.lit("submitted"))
        .when(CLAUSE.is_null() & ~_says("accepted", TEXT))
        .then(None)
        .when(_says("workshop", said))
        .then(pl.lit("workshop"))
        .when(_says("findings", CLAUSE) | TEXT.str.contains(r"(?i)[;.] findings(?:$|[.;,])"))
        .then(pl.lit("findings"))
        .otherwise(pl.lit("accepted"))
    )


def _says(subject: str, text: pl.Expr) -> pl.Expr:
    pattern = one_of(vocabulary("venues")[subject])
    return text.str.contains(rf"(?i)(?:^|[^a-z]){pattern}(?:$|[^a-z])")


def _is_submitted(text: pl.Expr) -> pl.Expr:
    return _says("submitted", text) & ~_says("accepted", text)


def _with_venues(clauses: pl.DataFrame) -> pl.DataFrame:
    """The clauses that name a venue, with `venue`, `year`, and its wording if it is `listed`."""
    words = vocabulary("venues")
    wordings = one_of([*words["wordings"].values(), *words["any_case"]])
    # CVPRW is CVPR's workshops, and CVPRF its findings.
    listed = CLAUSE.str.extract(rf"(?i)(?:^|[^a-z])({wordings})(?:-?[wf])?(?:$|[^a-z])")
    shown = pl.coalesce(
        *(
            pl.when(pl.col("listed").str.contains(f"(?i)^(?:{pattern})$")).then(pl.lit(name))
            for name, pattern in words["wordings"].items()
        ),
        pl.col("listed").str.to_lowercase().replace({v.lower(): v for v in words["any_case"]}),
    )
    after = CLAUSE.str.split(pl.col("written")).list.get(1, null_on_oob=True)
    year = pl.coalesce(
        after.str.extract(rf"^(?i:-?[wf])?{YEAR}").cast(pl.Int32) + 2000,
        CLAUSE.str.extract(FULL_YEAR).cast(pl.Int32),
    )
    return (
        clauses.with_columns(listed=listed)
        .with_columns(written=pl.coalesce("listed", _unlisted_venue()))
        .drop_nulls("written")
        .with_columns(venue=pl.coalesce(shown, "written"), year=year)
    )


def _unlisted_venue() -> pl.Expr:
    not_venues = vocabulary("venues")["not_venues"]
    has_cue = pl.any_horizontal(
        _says(subject, CLAUSE) for subject in ("accepted", "presented", "submitted", "events")
    )
    masked = CLAUSE.str.replace_all(rf"(?-u:\b){one_of(not_venues)}(?-u:\b)", "")
    return pl.coalesce(
        pl.when(has_cue).then(masked.str.extract(rf"\b({ACRONYM}){YEAR}")),
        pl.when(CLAUSE.str.len_chars() < LONGEST_BARE_VENUE).then(
            masked.str.extract(rf"^ *({ACRONYM})(?: ?20| ?['’])[1-3][0-9]\b")
        ),
        pl.when(has_cue).then(masked.str.extract(rf"\(({ACRONYM})\)")),
        CLAUSE.str.extract(FULL_NAME).replace(not_venues, None),
    )
