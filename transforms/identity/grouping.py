"""Group records by the ids that they share, then by their text."""

from collections import defaultdict

import polars as pl

from ..components import components

ID_COLUMNS = ("arxiv_id", "doi", "openreview_id")
KEY_COLUMNS = (*ID_COLUMNS, "text_key")
# A text that more papers have, with ids that disagree, joins no further ones.
MOST_PAPERS_OF_A_TEXT = 20


def group(keys: pl.DataFrame) -> pl.Series:
    """A number for each record, equal for the records of one paper."""
    keys = keys.with_row_index("row")
    nodes = keys.with_columns(node=_group_by_ids(keys))
    joined = _join_by_text(nodes)
    return nodes["node"].replace(joined).alias("group")


def _group_by_ids(keys: pl.DataFrame) -> pl.Series:
    # Records without any id cannot disagree, so their text serves as their id.
    has_no_id = pl.all_horizontal(pl.col(ID_COLUMNS).is_null())
    keys = keys.with_columns(pl.when(has_no_id).then("text_key"))
    edges = pl.concat(
        keys.drop_nulls(name).select("row", first=pl.col("row").min().over(name))
        for name in KEY_COLUMNS
    )
    labels = components(len(keys), edges["row"].to_numpy(), edges["first"].to_numpy())
    return pl.Series(labels, dtype=pl.Int32)


def _join_by_text(nodes: pl.DataFrame) -> dict[int, int]:
    """Join the groups that share a text where no id disagrees, and return where each one went."""
    meetings = (
        nodes.drop_nulls("text_key")
        .unique(["text_key", "node"], keep="first", maintain_order=True)
        .filter(pl.col("text_key").is_duplicated())
    )
    # Groups that shared an id are already one, so two that both have a kind of id disagree in it.
    kinds = sum(
        (
            pl.col(name).is_not_null().any().cast(pl.Int8) * 2**bit
            for bit, name in enumerate(ID_COLUMNS)
        ),
        start=pl.lit(0),
    )
    involved = nodes.join(meetings, on="node", how="semi")
    id_kinds: dict[int, int] = dict(involved.group_by("node").agg(kinds.alias("kinds")).iter_rows())
    parent: dict[int, int] = {}

    def root(node: int) -> int:
        while node in parent:
            node = parent[node]
        return node

    holders: dict[int, list[int]] = defaultdict(list)
    for text_key, node in meetings.select("text_key", "node").iter_rows():
        ours, earlier = root(node), holders[text_key]
        if len(earlier) > MOST_PAPERS_OF_A_TEXT:
            continue
        matches = {theirs for theirs in map(root, earlier) if not id_kinds[theirs] & id_kinds[ours]}
        if not matches:
            earlier.append(node)
        elif len(matches) == 1 and (theirs := matches.pop()) != ours:
            parent[ours] = theirs
            id_kinds[theirs] |= id_kinds[ours]
    return {node: root(node) for node in parent}
