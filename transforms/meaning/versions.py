"""Find the papers that are versions of one work, such as a preprint and its rewritten abstract.

Only documents that share a name, a leading author or key phrases are compared. Whether they are
one work rests on the pair alone, so a link does not change as the corpus grows.
"""

import tomllib
from pathlib import Path

import numpy as np
import polars as pl

from .matrices import as_matrix

RULES = tomllib.loads((Path(__file__).parent / "data" / "same_work.toml").read_text("utf-8"))
PAIR = ["doc_id", "earlier_doc_id"]
LEADING_AUTHORS = 2
# A document is compared with this many before it that have the same key.
MOST_PARTNERS = 20
FEWEST_SHARED_PHRASES = 2
PAIRS_PER_BATCH = 20_000


def candidates(wanted: pl.DataFrame, papers: pl.DataFrame, phrases: pl.LazyFrame) -> pl.DataFrame:
    """Pairs of a wanted document and an earlier one.

    `papers` has every document's title, authors and introduces, and `phrases` its key phrases.
    """
    leading = pl.col("authors").list.head(LEADING_AUTHORS)
    pairs = [
        _sharing(wanted, _names(papers).lazy()),
        _sharing(wanted, _people(papers.with_columns(leading)).lazy()),
    ]
    anonymous = papers.filter(pl.col("authors").list.len().fill_null(0) == 0)["doc_id"].implode()
    if anonymous.list.len().item():
        keys = phrases.select("doc_id", key="phrase_id")
        theirs = keys.filter(pl.col("doc_id").is_in(anonymous))
        pairs.append(
            _sharing(wanted, keys.join(theirs, on="key", how="semi"))
            .filter(pl.any_horizontal(pl.col(PAIR).is_in(anonymous)))
            .filter(pl.len().over(PAIR) >= FEWEST_SHARED_PHRASES)
        )
    return pl.concat(pairs).unique().sort(PAIR)


def close_pairs(pairs: pl.DataFrame, vectors: pl.DataFrame) -> pl.DataFrame:
    """The pairs that some rule may link, with their `cosine`."""
    rows = vectors.select("doc_id").with_row_index("row")
    placed = _with_both(pairs, rows, "row")
    if placed.is_empty():
        return pairs.clear().with_columns(cosine=pl.lit(0.0))
    matrix = as_matrix(vectors["vector"])
    cosines = [
        np.einsum("ij,ij->i", matrix[some["row"]], matrix[some["earlier_row"]])
        for some in placed.iter_slices(PAIRS_PER_BATCH)
    ]
    scored = placed.select(*PAIR, cosine=pl.Series(np.concatenate(cosines), dtype=pl.Float64))
    return scored.filter(pl.col("cosine") >= min(rule["cosine"] for rule in RULES.values()))


def evidence(pairs: pl.DataFrame, papers: pl.DataFrame, postings: pl.DataFrame) -> pl.DataFrame:
    """Add what each pair shares: a `name`, and how much of its names, authors, words and titles."""
    terms = postings.select("doc_id", key="term_id")
    names = _names(papers)
    shared_names = (
        pairs.join(names, on="doc_id")
        .join(names.select("key", earlier_doc_id="doc_id"), on=["earlier_doc_id", "key"])
        .group_by(PAIR)
        .agg(pl.col("name").min())
    )
    compared = {
        "names": names,
        "authors": _people(papers),
        "words": terms,
        "titles": _in_titles(papers, r"[\pL\pN]{4,}"),
        "years": _in_titles(papers, r"20[0-4]\d"),
    }
    for column, keys in compared.items():
        pairs = pairs.join(_overlap(pairs, keys, column), on=PAIR, how="left")
    return pairs.join(shared_names, on=PAIR, how="left").sort(PAIR)


def links(pairs: pl.DataFrame) -> pl.DataFrame:
    """The pairs that meet a rule, with the `reason`. `pairs` has the columns of `evidence`."""
    has_name, authors = pl.col("name").is_not_null(), pl.col("authors")
    has_authors = (authors >= 0.5).fill_null(False)
    # A challenge is reported in much the same words each year. And one text under two unrelated
    # titles is a fault of the source, which `duplicates` lists.
    is_mix_up = (pl.col("words") > 0.9) & (pl.col("titles") < 0.15)
    rule = (
        pl.when((authors == 0) | (pl.col("years") == 0) | is_mix_up)
        .then(None)
        .when(has_name & has_authors)
        .then(pl.lit("name_and_authors"))
        .when(has_name)
        .then(pl.lit("name"))
        .when(pl.col("names") == 0)
        .then(pl.lit("other_name"))
        .otherwise(pl.lit("text"))
    )
    is_met = (
        pl.col(measure) >= rule.replace_strict({n: r[measure] for n, r in RULES.items()})
        for measure in ("cosine", "words")
    )
    reason = pl.concat_str(
        pl.format("both introduce {}", "name"),
        pl.when(has_authors).then(pl.lit("shared authors")),
        pl.format("close in meaning (cosine {})", pl.col("cosine").round(2).clip(upper_bound=1)),
        pl.format("{}% of words shared", (100 * pl.col("words")).round().cast(pl.Int32)),
        separator="; ",
        ignore_nulls=True,
    )
    return pairs.filter(is_met).select(*PAIR, reason=reason)


def _names(papers: pl.DataFrame) -> pl.DataFrame:
    """doc_id, name and key: what it introduces, and the one word before its title's colon."""
    heading = pl.col("title").str.extract(r"^(\S*\p{Lu}\S*[\p{Lu}\d]\S*): ")
    listed = papers.select("doc_id", name="introduces").explode("name")
    return (
        pl.concat([listed, papers.select("doc_id", name=heading)])
        .drop_nulls()
        .with_columns(key=_plain(pl.col("name")).str.replace_all(r"[^\pL\pN+]", ""))
        .unique(["doc_id", "key"], keep="first")
    )


def _people(papers: pl.DataFrame) -> pl.DataFrame:
    """doc_id and key: an author's family name and first initial, in either order of writing."""
    given_first = _plain(pl.col("authors")).str.replace(r"^([^,]+),\s*(.+)$", "$2 $1")
    key = given_first.str.strip_chars().str.replace(r"^(\pL).*[\s.]([^\s.]+)\.?$", "$1 $2")
    people = papers.select("doc_id", "authors").explode("authors").drop_nulls()
    return people.select("doc_id", key=key).unique()


def _in_titles(papers: pl.DataFrame, pattern: str) -> pl.DataFrame:
    found = papers.select("doc_id", key=_plain(pl.col("title")).str.extract_all(pattern))
    return found.explode("key").drop_nulls().unique()


def _plain(text: pl.Expr) -> pl.Expr:
    return text.str.normalize("NFKD").str.replace_all(r"\p{M}", "").str.to_lowercase()


def _sharing(wanted: pl.DataFrame, keys: pl.LazyFrame) -> pl.DataFrame:
    """A row for each key that a wanted document shares with one shortly before it."""
    is_wanted = pl.col("doc_id").is_in(wanted["doc_id"].implode())
    ordered = (
        keys.select("doc_id", "key")
        .join(keys.filter(is_wanted), on="key", how="semi")
        .sort("key", "doc_id")
        .select("doc_id", block=pl.col("key").rle_id(), is_wanted=is_wanted)
        .collect()
    )
    return pl.concat(
        ordered.with_columns(earlier_doc_id=pl.col("doc_id").shift(back))
        .filter("is_wanted", pl.col("block") == pl.col("block").shift(back))
        .select(PAIR)
        for back in range(1, MOST_PARTNERS + 1)
    )


def _overlap(pairs: pl.DataFrame, keys: pl.DataFrame, name: str) -> pl.DataFrame:
    """The Dice coefficient of each pair's keys, where both have some."""
    sets = keys.group_by("doc_id").agg("key")
    later, earlier = pl.col("key"), pl.col("earlier_key")
    shared = later.list.set_intersection(earlier).list.len()
    dice = 2 * shared / (later.list.len() + earlier.list.len())
    return _with_both(pairs, sets, "key").select(*PAIR, dice.alias(name))


def _with_both(pairs: pl.DataFrame, documents: pl.DataFrame, column: str) -> pl.DataFrame:
    earlier = documents.select(pl.col("doc_id", column).name.prefix("earlier_"))
    return pairs.select(PAIR).join(documents, on="doc_id").join(earlier, on="earlier_doc_id")
