"""Learn from the unlabelled corpus, where titles and well-known names stand in for labels."""

from dataclasses import dataclass

import numpy as np
import polars as pl
from scipy import sparse

from paperhouse.transforms.extract.acronyms import find_acronyms
from paperhouse.transforms.extract.linear import softmax
from paperhouse.transforms.extract.names.candidates import Candidates, find_candidates
from paperhouse.transforms.extract.names.evidence import CLASSES, describe_form
from paperhouse.transforms.extract.names.lists import is_listed, name_key
from paperhouse.transforms.extract.names.wording import read_wording
from paperhouse.transforms.extract.sentences import split_sentences
from paperhouse.transforms.tasks.taxonomy import taxonomy

from ..data import shards
from .fitting import fit_softmax

EXAMPLES_PER_NAME = 25
# A feature must occur with this many different names, so that no name is learnt by heart.
NAMES_PER_FEATURE = 6
# The name lists cover the corpus down to about this many papers: an unlisted name is no name.
REVIEWED_FROM = 8
# An unlisted spelling or long form in this many papers is not even weighed.
COMMON_FROM, COMMON_LONG_FORM_FROM = 40, 12


@dataclass(frozen=True)
class Sightings:
    """Every candidate of the corpus, and a row of hashed features for each."""

    names: pl.DataFrame
    wording: sparse.csr_array


def read_candidates(
    documents: pl.DataFrame, vocabulary: pl.DataFrame, common: list[str]
) -> Candidates:
    sentences, acronyms = split_sentences(documents), find_acronyms(documents)
    terms = pl.DataFrame({"name": common}, {"name": pl.String})
    keyed = terms.with_columns(key=name_key(pl.col("name")))
    return find_candidates(documents, sentences, acronyms, vocabulary, keyed)


def wording_matrix(candidates: Candidates) -> sparse.csr_array:
    """A row per name, whose product with the weights is what `Wording.scores` pools."""
    wording = read_wording(candidates)
    return wording.pooling @ wording.of_spans + wording.of_names


def sight(corpus: pl.DataFrame, vocabulary: pl.DataFrame) -> Sightings:
    names, wording = [], []
    for shard in shards(corpus):
        candidates = read_candidates(shard, vocabulary, common=[])
        names.append(
            candidates.names.with_columns(alone=describe_form(candidates)["is_ever_alone"])
        )
        wording.append(wording_matrix(candidates))
    known = pl.concat(names).join(
        corpus["doc_id", "id", "title"], on="doc_id", maintain_order="left"
    )
    return Sightings(known, sparse.vstack(wording, format="csr"))


def guess_labels(names: pl.DataFrame) -> pl.Series:
    """The class of each name where a title or a list tells it, else null."""
    key, name, alone = pl.col("key"), pl.col("name"), pl.col("alone") > 0
    papers, is_title = pl.len().over("key"), pl.col("is_title")
    family = name_key(name.str.extract(r"^(\pL{3,}?)[- ]?[vV]?\d"))
    relative = name_key(name.str.extract(r"^(\pL{2,})"))
    about_data = pl.col("title").str.contains(r"(?i)bench|data ?set|corpus|evaluating")
    is_part = pl.col("long_form").is_not_null() | name.str.contains(r"^\S+ \S+ \S")
    is_own = (pl.col("is_in_title") | pl.col("is_linked")) & (key.str.len_chars() > 2)
    is_coined = name.str.contains(r"^\S+\p{Lu}\S*$") & (papers <= 3)
    is_coined_in_title = is_own & is_coined & ~is_title.any().over("doc_id")
    rules = [
        ("new_dataset", is_title & about_data & (papers < 200)),
        ("new_method", is_title & (papers < 200)),
        (None, ~alone),
        ("dataset", is_listed(key, "datasets") | is_listed(family, "datasets")),
        ("method", is_listed(key, "methods") | is_listed(family, "methods")),
        (None, is_listed(relative, "datasets", "methods")),
        ("none", (papers >= REVIEWED_FROM) & (is_title.sum().over("key") < 0.02 * papers)),
        ("new_dataset", is_coined_in_title & name.str.contains(r"(?i)bench|eval|qa|set$|\d[km]$")),
        ("new_method", is_coined_in_title & ~about_data),
        (None, pl.col("is_in_title")),
        ("component", is_title.any().over("doc_id") & (papers <= 2) & is_part),
    ]
    label = pl.when(False).then(None)
    for outcome, test in rules:
        label = label.when(test).then(pl.lit(outcome, pl.String))
    return names.select(label).to_series()


def find_common(names: pl.DataFrame) -> list[str]:
    """Tasks, and frequent spellings that are no listed name or its kin, nor often a title."""
    name = pl.col("name")
    is_kin = pl.any_horizontal(
        is_listed(name_key(name.str.extract(start, 0)), "datasets", "methods")
        for start in (r"^.*", r"^\pL{2,}", r"^\pL{3,}?[- ]?\d", r"^\S+ \S+")
    ) | is_listed(name_key(name.str.extract(r"^(\pL{3,})[vV]\d")), "datasets", "methods")

    def frequent(spelling: str, fewest: int) -> pl.DataFrame:
        return (
            names.group_by(name=spelling)
            .agg(pl.len(), pl.col("is_title").mean())
            .filter(pl.col("len") >= fewest, pl.col("is_title") < 0.02, ~is_kin.fill_null(False))
            .drop_nulls("name")
        )

    found = pl.concat([frequent("name", COMMON_FROM), frequent("long_form", COMMON_LONG_FORM_FROM)])
    tasks = taxonomy().filter(
        name.str.contains(" "), ~is_listed(name_key(name), "datasets", "methods")
    )
    return pl.concat([found["name"], tasks["name"]]).unique().sort().to_list()


def fit_wording(sightings: Sightings, usable: pl.Series) -> np.ndarray:
    """Weights for every hashed feature, from the `usable` names."""
    examples = (
        sightings.names.with_columns(label=guess_labels(sightings.names))
        .with_row_index("row")
        .filter(usable, pl.col("label").is_not_null())
        .sample(fraction=1, shuffle=True, seed=0)
        .filter(pl.int_range(pl.len()).over("key") < EXAMPLES_PER_NAME)
    )
    features = sightings.wording[examples["row"].to_numpy()]
    keys = examples["key"].rank("dense").to_numpy()
    by_name = sparse.csr_array((np.ones(len(keys)), (keys, np.arange(len(keys))))) @ features
    kept = np.flatnonzero(np.bincount(by_name.indices) >= NAMES_PER_FEATURE)
    targets = examples["label"].to_numpy()[:, None] == np.array(CLASSES)
    weights = np.zeros((features.shape[1], len(CLASSES)), np.float32)
    weights[kept] = fit_softmax(features[:, kept], targets * 1.0, penalty=6.0, iterations=50)
    return weights


def read_corpus(sightings: Sightings, weights: np.ndarray) -> pl.DataFrame:
    """Each name of the corpus with its chances, judged by wording alone."""
    chances = softmax(sightings.wording @ weights)
    return sightings.names.hstack(pl.DataFrame(chances, schema=list(CLASSES), orient="row"))


def count_usage(readings: pl.DataFrame) -> pl.DataFrame:
    """A row per name or long form that several papers use, or that one plainly uses as a name."""
    long_forms = readings.with_columns(key=name_key(pl.col("long_form"))).drop_nulls("key")
    usage = (
        pl.concat([readings, long_forms])
        .group_by("key")
        .agg(pl.col("alone", *CLASSES).mean(), papers=pl.len(), titles=pl.col("is_title").sum())
    )
    is_name = (pl.col("none") + pl.col("component") < 0.4) & (pl.col("alone") > 0)
    return (
        usage.filter((pl.col("papers") > 1) | (pl.col("titles") > 0) | is_name)
        .with_columns((pl.col("alone", *CLASSES) * 20).round() / 20)
        .sort("key")
    )
