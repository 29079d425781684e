"""Merge and split papers. `members` has a row per record: group, paper_id, its ids and its file."""

import polars as pl

from .correction import Correction, NoMatchError


def regroup(members: pl.DataFrame, aliases: pl.DataFrame, correction: Correction) -> pl.Series:
    """The records' groups after one merge or split."""
    group = pl.col("group")
    ours = _group_of(correction.paper or "", members, aliases)
    if correction.action == "merge":
        theirs = _group_of(correction.to or "", members, aliases)
        return members["group"].replace(ours, theirs)

    place = pl.format("{}:{}", "file_name", "position")
    leaves = (group == ours) & (
        (pl.col("file_name") == correction.name) | (place == correction.name)
    )
    leaving = len(members.filter(leaves))
    if not 0 < leaving < len(members.filter(group == ours)):
        raise NoMatchError(
            f"{'All' if leaving else 'None'} of the paper's records are from {correction.name}."
        )
    return members.select(pl.when(leaves).then(group.max() + 1).otherwise(group).alias("group"))[
        "group"
    ]


def paper_is(reference: str, aliases: pl.DataFrame) -> pl.Expr:
    """Whether a row's paper goes by this id, retired id, arXiv id or DOI."""
    paper_ids = [reference, *aliases.filter(alias_id=reference)["paper_id"]]
    bare = bare_id(reference)
    return (
        pl.col("paper_id").is_in(paper_ids) | (pl.col("arxiv_id") == bare) | (pl.col("doi") == bare)
    )


def bare_id(reference: str) -> str:
    return reference.lower().removeprefix("arxiv:").removeprefix("doi:")


def only_one(found: pl.Series, reference: str) -> int:
    if found.n_unique() != 1:
        how_many = "no paper" if found.is_empty() else "more than one paper"
        raise NoMatchError(f"There is {how_many} with the id {reference}.")
    return int(found[0])


def _group_of(reference: str, members: pl.DataFrame, aliases: pl.DataFrame) -> int:
    return only_one(members.filter(paper_is(reference, aliases))["group"], reference)
