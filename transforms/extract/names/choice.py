"""Turn each candidate's chances into mentions: one reading of each stretch of text."""

import polars as pl

from ...schema.names import MENTIONS
from ..linear import Scores
from .candidates import Candidates
from .evidence import CLASSES
from .peers import find_overlaps

# Below ACCEPT the extractor abstains, and below PLAUSIBLE it says nothing.
ACCEPT, PLAUSIBLE = 0.4, 0.2


def choose_mentions(candidates: Candidates, chances: Scores) -> pl.DataFrame:
    things = candidates.things.select("thing", "doc_id", "long_form").hstack(_verdicts(chances))
    confidence = things["confidence"].to_numpy()
    overlaps = find_overlaps(candidates)
    own, rival = overlaps["thing", "rival"].to_numpy().T
    is_beaten = (confidence[rival] > confidence[own]) | (
        (confidence[rival] == confidence[own]) & (rival > own)
    )
    places = (
        candidates.spans.with_columns(span=pl.int_range(pl.len()))
        .join(overlaps.filter(is_beaten), on="span", how="anti")
        .sort("is_long_form", pl.col("name").str.ends_with("s"), "span")
        .unique("thing", keep="first")
        .select("thing", "name", "char_start", "char_end")
    )
    mentions = (
        things.filter(pl.col("confidence") >= PLAUSIBLE)
        .join(places, on="thing")
        .with_columns(needs_review=pl.col("confidence") < ACCEPT)
    )
    return MENTIONS.conform(mentions.sort("doc_id", "char_start"))


def _verdicts(chances: Scores) -> pl.DataFrame:
    new_method, new_dataset, dataset, method, component = map(pl.col, CLASSES[1:])
    introduced = new_method + new_dataset
    best = pl.max_horizontal(introduced, dataset, method, component)
    role = (
        pl.when(best == introduced)
        .then(pl.lit("introduced"))
        .when(best == component)
        .then(pl.lit("component"))
        .otherwise(pl.lit("existing"))
    )
    is_dataset = (
        pl.when(best == introduced).then(new_dataset > new_method).otherwise(best == dataset)
    )
    return pl.DataFrame(chances, schema=list(CLASSES), orient="row").select(
        role=role,
        type=pl.when(is_dataset).then(pl.lit("dataset")).otherwise(pl.lit("method")),
        confidence=best.round(3),
    )
