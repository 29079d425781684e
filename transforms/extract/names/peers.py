"""What a first reading made of the names round each name."""

import numpy as np
import polars as pl

from ...arrays import Indices, distinct_pairs, highest_so_far, opens_run
from ..linear import Scores
from .candidates import Candidates
from .evidence import CLASSES


def find_overlaps(candidates: Candidates) -> pl.DataFrame:
    """Each `span` and its `name_id` with every `rival` name that claims some of the same tokens."""
    spans = candidates.spans.select("name_id", "first", "last", span=pl.int_range(pl.len()))
    # Spans are in order, so those that begin inside one follow it directly.
    reach = np.searchsorted(spans["first"].to_numpy(), spans["last"].to_numpy(), side="right")
    pairs = spans.select("span", other=pl.int_ranges(pl.col("span") + 1, pl.Series(reach)))
    one, other = pairs.explode("other").drop_nulls().to_numpy().T
    own, rival = np.concatenate([one, other]), np.concatenate([other, one])
    name_id, length = spans["name_id"].to_numpy(), (spans["last"] - spans["first"]).to_numpy()
    return pl.DataFrame(
        {
            "span": own,
            "name_id": name_id[own],
            "rival_span": rival,
            "rival": name_id[rival],
            "is_longer": length[rival] > length[own],
        }
    ).filter(pl.col("name_id") != pl.col("rival"))


def describe_peers(candidates: Candidates, chances: Scores) -> pl.DataFrame:
    """A row per name. `chances` has a row per name and a column for each of `CLASSES`."""
    return pl.DataFrame(
        _company(candidates, chances, "series")
        | _company(candidates, chances, "sentence")
        | _company(candidates, chances, "paper")
        | _rivals(candidates, chances)
    ).hstack(_headline(candidates, chances))


def _company(candidates: Candidates, chances: Scores, unit: str) -> dict[str, Scores]:
    """How much of each class the other names in the same enumeration, sentence or paper hold."""
    group, name_id = distinct_pairs(*candidates.spans[unit, "name_id"].to_numpy().T)
    group = np.cumsum(opens_run(group))
    groups = np.bincount(name_id)
    features = {}
    for column, name in enumerate(CLASSES):
        own = chances[name_id, column]
        others = (np.bincount(group, own)[group] - own).clip(0)
        features[f"{unit}_{name}"] = np.log1p(np.bincount(name_id, others) / groups)
    return features


def _rivals(candidates: Candidates, chances: Scores) -> dict[str, Scores]:
    """How likely a longer or a shorter reading of the same words is."""
    overlaps = find_overlaps(candidates)
    name_id = candidates.spans["name_id"].to_numpy()
    features = {}
    for name, side in (("longer", pl.col("is_longer")), ("shorter", ~pl.col("is_longer"))):
        span, rival = overlaps.filter(side)["span", "rival"].to_numpy().T
        strongest = np.zeros(len(name_id))
        np.maximum.at(strongest, span, 1 - chances[rival, 0])
        weakest = np.ones(len(chances))
        np.minimum.at(weakest, name_id, strongest)
        features[f"{name}_rival"] = np.bincount(name_id, strongest) / np.bincount(name_id)
        features[f"{name}_rival_everywhere"] = weakest
    return features


def _headline(candidates: Candidates, chances: Scores) -> pl.DataFrame:
    """How a name stands to the paper's likeliest new method and new data set."""
    names = candidates.names.sort("first_span").select("name_id", "paper", "key")
    paper, key = names["paper"].to_numpy(), pl.col("key")
    opens_paper = opens_run(paper)
    described = [names.select("name_id")]
    for name in ("new_method", "new_dataset"):
        chance = chances[names["name_id"], CLASSES.index(name)]
        earlier = _highest_before(chance, paper)
        later = _highest_before(chance[::-1], -paper[::-1])[::-1]
        is_likeliest = ((chance > earlier) | opens_paper) & (chance >= later)
        likeliest = np.flatnonzero(is_likeliest)[np.cumsum(opens_paper) - 1]
        best = pl.col("best")
        rival = pl.when(key != best).then("best_chance").otherwise(0)
        features = names.with_columns(
            best=key.gather(likeliest), best_chance=chance[likeliest]
        ).select(
            earlier=earlier,
            later=later,
            stronger=rival,
            extends=rival * key.str.contains(best, literal=True),
            inside=rival * best.str.contains(key, literal=True),
            begins_like=rival * (key.str.head(3) == best.str.head(3)),
        )
        described.append(features.select(pl.all().name.suffix(f"_{name}")))
    return pl.concat(described, how="horizontal").sort("name_id").drop("name_id")


def _highest_before(values: Scores, group: Indices) -> Scores:
    """The highest earlier value of the same group, else 0. The groups are in ascending order."""
    return np.where(opens_run(group), 0, np.roll(highest_so_far(values, group), 1))
