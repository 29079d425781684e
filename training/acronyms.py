"""Score acronyms on SciAI (Veyseh et al., COLING 2020), which is for evaluation only.

The task marks every short form, spelled out or not, and every long form, in tokenised sentences.
"""

import gzip
import json
from collections import defaultdict

import numpy as np
import polars as pl

from paperhouse.transforms.extract.acronyms import find_definitions, find_short_forms

from .data import SHARED

FORMS = ("short", "long")
NO_SPACE_BEFORE, NO_SPACE_AFTER = {*")],.;:-/", "'s"}, set("([-/")

Span = tuple[int, int]


def sciai(split: str) -> list[dict]:
    path = SHARED / "reference" / "sciai" / f"{split}.json.gz"
    return json.loads(gzip.decompress(path.read_bytes()))


def tallies(sentences: list[dict]) -> np.ndarray:
    """Right, spurious and missed spans, as an array of sentences by forms by those three."""
    counts = []
    for sentence, found in zip(sentences, found_spans(sentences), strict=True):
        pairs = ((found[form], gold_spans(sentence["labels"], form)) for form in FORMS)
        counts.append([(len(a & b), len(a - b), len(b - a)) for a, b in pairs])
    return np.array(counts)


def macro_f1(counts: np.ndarray) -> float:
    """The task's measure: the harmonic mean of the forms' mean precision and mean recall."""
    right, spurious, missed = counts.sum(axis=0).T
    precision, recall = (right / (right + spurious)).mean(), (right / (right + missed)).mean()
    return 2 * precision * recall / (precision + recall)


def gold_spans(labels: list[str], form: str) -> set[Span]:
    spans: list[Span] = []
    for place, label in enumerate(labels):
        if label == f"B-{form}":
            spans.append((place, place))
        elif label == f"I-{form}" and spans:
            spans[-1] = (spans[-1][0], place)
    return set(spans)


def found_spans(sentences: list[dict]) -> list[dict[str, set[Span]]]:
    """What the extractor finds in each sentence, as first and last tokens."""
    texts, owners = zip(*(_as_written(sentence["tokens"]) for sentence in sentences), strict=True)
    documents = pl.DataFrame({"abstract": texts}).with_row_index("doc_id")
    definitions = find_definitions(documents)
    long_end = pl.col("long_start") + pl.col("long_form").str.len_chars()
    # The product keeps only what is spelled out. Of the rest, the task marks words of capitals.
    count = pl.col("short_form").str.count_matches
    short_forms = find_short_forms(documents).filter(count("[A-Z]") > count("[a-z]"))
    frames = [
        ("short", short_forms.select("doc_id", "char_start", "char_end")),
        ("short", definitions.select("doc_id", "char_start", "char_end")),
        ("long", definitions.select("doc_id", "long_start", long_end.alias("long_end"))),
    ]
    found = [defaultdict(set) for _ in sentences]
    for form, frame in frames:
        for doc_id, start, end in frame.iter_rows():
            found[doc_id][form].add((owners[doc_id][start], owners[doc_id][end - 1]))
    return found


def _as_written(tokens: list[str]) -> tuple[str, list[int]]:
    """Undo the tokenisation, and say which token each character belongs to."""
    text, owners = "", []
    for place, token in enumerate(tokens):
        is_joined = place == 0 or token in NO_SPACE_BEFORE or tokens[place - 1] in NO_SPACE_AFTER
        piece = token if is_joined else f" {token}"
        text += piece
        owners += [place] * len(piece)
    return text, owners
