"""What a first reading made of the things round each thing."""

import numpy as np
import polars as pl

from ..linear import Scores
from .candidates import Candidates
from .evidence import CLASSES


def find_overlaps(candidates: Candidates) -> pl.DataFrame:
    """Each `span` and `thing` with every `rival` thing that claims some of the same tokens."""
    spans = candidates.spans.select("thing", "first", "last", span=pl.int_range(pl.len()))
    # Spans are in order, so those that begin inside one follow it directly.
    reach = np.searchsorted(spans["first"].to_numpy(), spans["last"].to_numpy(), side="right")
    pairs = spans.select("span", other=pl.int_ranges(pl.col("span") + 1, pl.Series(reach)))
    one, other = pairs.explode("other").drop_nulls().to_numpy().T
    own, rival = np.concatenate([one, other]), np.concatenate([other, one])
    thing, length = spans["thing"].to_numpy(), (spans["last"] - spans["first"]).to_numpy()
    return pl.DataFrame(
        {
            "span": own,
            "thing": thing[own],
            "rival_span": rival,
            "rival": thing[rival],
            "is_longer": length[rival] > length[own],
        }
    ).filter(pl.col("thing") != pl.col("rival"))


def describe_peers(candidates: Candidates, chances: Scores) -> pl.DataFrame:
    """A row per thing. `chances` has a row per thing and a column for each of `CLASSES`."""
    return pl.DataFrame(
        _company(candidates, chances, "series")
        | _company(candidates, chances, "sentence")
        | _company(candidates, chances, "paper")
        | _rivals(candidates, chances)
    ).hstack(_headline(candidates, chances))


def _company(candidates: Candidates, chances: Scores, unit: str) -> dict[str, Scores]:
    """How much of each class the other things in the same enumeration, sentence or paper hold."""
    members = candidates.spans.select(unit, "thing").unique(maintain_order=True)
    group, thing = members.to_numpy().T
    groups = np.bincount(thing)
    features = {}
    for column, name in enumerate(CLASSES):
        own = chances[thing, column]
        others = (np.bincount(group, own)[group] - own).clip(0)
        features[f"{unit}_{name}"] = np.log1p(np.bincount(thing, others) / groups)
    return features


def _rivals(candidates: Candidates, chances: Scores) -> dict[str, Scores]:
    """How likely a longer or a shorter reading of the same words is."""
    overlaps = find_overlaps(candidates)
    thing = candidates.spans["thing"].to_numpy()
    features = {}
    for name, side in (("longer", pl.col("is_longer")), ("shorter", ~pl.col("is_longer"))):
        span, rival = overlaps.filter(side)["span", "rival"].to_numpy().T
        strongest = np.zeros(len(thing))
        np.maximum.at(strongest, span, 1 - chances[rival, 0])
        weakest = np.ones(len(chances))
        np.minimum.at(weakest, thing, strongest)
        features[f"{name}_rival"] = np.bincount(thing, strongest) / np.bincount(thing)
        features[f"{name}_rival_everywhere"] = weakest
    return features


def _headline(candidates: Candidates, chances: Scores) -> pl.DataFrame:
    """How a thing stands to the paper's likeliest new method and new data set."""
    things = candidates.things.sort("first_span").select("thing", "paper", "key", "uses")
    features: dict[str, pl.Expr] = {}
    for name in ("new_method", "new_dataset"):
        chance, key = pl.col(name), pl.col("key")
        things = things.with_columns(pl.Series(name, chances[things["thing"], CLASSES.index(name)]))
        best = key.get(chance.arg_max()).over("paper")
        rival = pl.when(key != best).then(chance.max().over("paper")).otherwise(0)
        features |= {
            f"earlier_{name}": chance.cum_max().shift(fill_value=0).over("paper"),
            f"later_{name}": chance.cum_max(reverse=True).shift(-1, fill_value=0).over("paper"),
            f"stronger_{name}": rival,
            f"extends_{name}": rival * key.str.contains(best, literal=True),
            f"inside_{name}": rival * best.str.contains(key, literal=True),
            f"begins_like_{name}": rival * (key.str.head(3) == best.str.head(3)),
        }
    return things.select("thing", **features).sort("thing").drop("thing")
