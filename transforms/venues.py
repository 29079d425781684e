"""Read a venue, its year and the paper's status out of a comment such as arXiv's."""

import polars as pl

from .entities.vocabulary import any_of, vocabulary

# A year as it follows a venue: CVPR 2025, CVPR2025, CVPR'25, CVPR-25.
YEAR = r"[ '’‘`_-]*(?:20)?([1-3]\d)\b"
FULL_YEAR = r"\b(20[0-3]\d)\b"
# An unlisted venue has two capitals, and a year after it or brackets round it.
ACRONYM = r"\p{Lu}[\pL-]*\p{Lu}\pL*"
# An unlisted journal is the capitalised words after "accepted by" or "submitted to".
JOURNAL = (
    r"(?i:accepted|published|submitted|appear|review)(?: for publication)?"
    r" (?:at|by|in|to) (?:the )?"
    r"(\p{Lu}\pL+(?: (?:(?:on|of|and|in|for|&) )?\p{Lu}\pL+)*) ?(?:$|[.,;(]|20\d\d)"
)


def read_venues(comments: pl.DataFrame) -> pl.DataFrame:
    """doc_id, venue, year and status, for each comment that tells any of them."""
    text = pl.col("text")
    clauses = (
        comments.select("doc_id", text=_about_this_paper(pl.col("comment")))
        .with_columns(clause=text.str.replace_all(r"(\pL{4}|\d|\))\. ", "$1;").str.split(";"))
        .explode("clause")
        .with_row_index("place")
    )
    named = _with_venues(clauses).drop_nulls("venue")
    clause = pl.col("clause")
    # A paper that one venue took and another is reviewing counts for the one that took it.
    best = named.sort(_is_submitted(clause), ~pl.col("is_listed"), "place").unique(
        "doc_id", keep="first"
    )
    is_submitted = _is_submitted(clause) | (~_says("accepted", clause) & _is_submitted(text))
    status = (
        pl.when(is_submitted.fill_null(_is_submitted(text)))
        .then(pl.lit("submitted"))
        .when(
            _says(
                "workshop",
                pl.coalesce(pl.when(_says("accepted", text) | clause.is_not_null()).then(text)),
            )
        )
        .then(pl.lit("workshop"))
        .when(_says("findings", clause))
        .then(pl.lit("findings"))
        .when(clause.is_not_null() | text.str.contains(r"(?i)\baccepted\b"))
        .then(pl.lit("accepted"))
    )
    return (
        clauses.select("doc_id", "text")
        .unique("doc_id")
        .join(best.drop("text"), on="doc_id", how="left", validate="1:1")
        .select("doc_id", "venue", "year", status=status)
        .drop_nulls("status")
    )


def _about_this_paper(comment: pl.Expr) -> pl.Expr:
    other_work = any_of(vocabulary("venues")["other_work"])
    return (
        comment.str.replace_all(r"(?:https?://|www\.)\S+", ";")
        .str.replace_all(r"\s+", " ")
        .str.replace_all(rf"(?i)\b{other_work}\b[^.;]*", "")
    )


def _says(subject: str, text: pl.Expr) -> pl.Expr:
    pattern = any_of(vocabulary("venues")[subject])
    return text.str.contains(rf"(?i)(?:^|[^a-z]){pattern}(?:$|[^a-z])")


def _is_submitted(text: pl.Expr) -> pl.Expr:
    """ "Accepted" overrules "submitted", unless it is denied."""
    is_accepted = text.str.contains(r"(?i)\b(?:accepted|published|to appear|camera.?ready)\b")
    is_denied = text.str.contains(r"(?i)\b(?:not|if|once|be) (?:yet |been )*accepted")
    return _says("submitted", text) & (~is_accepted | is_denied)


def _with_venues(clauses: pl.DataFrame) -> pl.DataFrame:
    words = vocabulary("venues")
    wordings = any_of([*words["wordings"].values(), *words["any_case"]])
    clause = pl.col("clause")
    # CVPRW is CVPR's workshops, and CVPRF its findings.
    listed = clause.str.extract(rf"(?i)(?:^|[^a-z])({wordings})(?:-?[wf])?(?:$|[^a-z])")
    has_cue = _says("accepted", clause) | _says("submitted", clause) | _says("workshop", clause)
    masked = clause.str.replace_all(rf"\b{any_of(words['not_venues'])}\b", "")
    unlisted = pl.coalesce(
        pl.when(has_cue | (clause.str.len_chars() < 20)).then(
            masked.str.extract(rf"\b({ACRONYM}){YEAR}")
        ),
        pl.when(has_cue).then(masked.str.extract(rf"\(({ACRONYM})\)")),
        clause.str.extract(JOURNAL).replace(words["not_venues"], None),
    )
    found = (
        clauses.with_columns(listed=listed)
        .with_columns(written=pl.coalesce("listed", unlisted))
        .drop_nulls("written")
    )
    after = clause.str.split(pl.col("written")).list.get(1)
    year = pl.coalesce(
        after.str.extract(rf"^(?i:-?[wf])?{YEAR}").cast(pl.Int32) + 2000,
        clause.str.extract(FULL_YEAR).cast(pl.Int32),
    )
    shown = pl.coalesce(
        *(
            pl.when(pl.col("listed").str.contains(f"(?i)^(?:{pattern})$")).then(pl.lit(name))
            for name, pattern in words["wordings"].items()
        ),
        pl.col("listed")
        .str.to_lowercase()
        .replace({name.lower(): name for name in words["any_case"]}),
        "written",
    )
    return found.with_columns(venue=shown, year=year, is_listed=pl.col("listed").is_not_null())
