"""Labelled papers as examples for each choice."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from paperhouse.schema.names import TECHNIQUES
from paperhouse.transforms.extract import read_mentions
from paperhouse.transforms.extract.acronyms import find_acronyms
from paperhouse.transforms.extract.claims.candidates import NumberCandidates, Slot, read_numbers
from paperhouse.transforms.extract.claims.model import ChoiceSet
from paperhouse.transforms.extract.sentences import split_sentences

from ..data import Labelled, as_documents, corpus, labelled, read_jsonl
from ..scoring import scorer

# Corpus papers, model-labelled by the codebook. A claim also has its `method`, and `nth` says
# which of the abstract's numbers with that value it is, from 0.
EXTRA_LABELS = Path(__file__).parent / "labels.jsonl"
# More of them, model-labelled only in the sentences that the extractor was least sure of, and
# without methods. They teach a claim's kind and slots, and not whether a number is a claim.
SLOT_LABELS = Path(__file__).parent / "slot_labels.jsonl"


@dataclass(frozen=True)
class Examples:
    """`is_right` has an element per option; `paper` and `is_known` one per number."""

    choice: ChoiceSet
    is_right: np.ndarray
    is_known: np.ndarray
    paper: np.ndarray


def training_papers() -> Labelled:
    """`train`, followed by the extra papers."""
    train, extra = labelled("train"), read_jsonl(EXTRA_LABELS)
    extra += [paper | {"is_partial": True} for paper in read_jsonl(SLOT_LABELS)]
    abstracts = dict(corpus().select("id", "abstract").iter_rows())

    cleaned = [*train.documents["abstract"], *(abstracts[paper["id"]] for paper in extra)]
    return Labelled(
        as_documents([""] * len(cleaned)).with_columns(abstract=pl.Series(cleaned)),
        train.gold + extra,
    )


def read(documents: pl.DataFrame) -> NumberCandidates:
    """Read with the names that the extractor finds, as it will on unseen papers."""
    sentences = split_sentences(documents)
    names = read_mentions(documents, sentences, find_acronyms(documents), TECHNIQUES.empty())
    return read_numbers(sentences, names["mentions"])


def make_examples(candidates: NumberCandidates, gold: list[dict[str, Any]]) -> dict[str, Examples]:
    numbers = candidates.numbers()
    paper = numbers["doc_id"].to_numpy()
    verdict, claims = _align(numbers, gold)
    is_claim = verdict == "claim"
    is_gain = np.array([claim["kind"] == "gain" for claim in claims])
    claimed, of_claim = candidates.keep(is_claim), paper[is_claim]
    is_whole = np.array(["is_partial" not in each for each in gold])[paper]
    examples = {
        name: Examples(
            candidates.question(name), is_claim, is_whole & (is_claim | (verdict == other)), paper
        )
        for name, other in (("is_result", "no"), ("is_own", "optional"))
    }
    examples["is_gain"] = Examples(
        claimed.question("is_gain"), is_gain, is_claim[is_claim], of_claim
    )
    for name, slot in claimed.slots(is_gain).items():
        is_right, is_known = _right_answers(slot, claims, [gold[row] for row in of_claim])
        examples[name] = Examples(slot.choice, is_right, is_known, of_claim)
    return examples


def _align(numbers: pl.DataFrame, gold: list[dict[str, Any]]) -> tuple[np.ndarray, list[dict]]:
    """Each number's verdict, and the labels of those that are claims.

    Labels give no offsets, so equal numbers stay `unknown` unless as many are labelled as stand.
    """
    verdict, claims = np.full(len(numbers), "no", dtype=object), {}
    units = numbers["unit"].to_list()
    equals = numbers.with_row_index().group_by("doc_id", "value").agg("index")
    for doc_id, value, rows in equals.iter_rows():
        if value in gold[doc_id].get("optional_values", []):
            verdict[rows] = "optional"
        wanted = [claim for claim in gold[doc_id].get("claims", []) if claim["value"] == value]
        for unit in {claim["unit"] for claim in wanted}:
            labels = [claim for claim in wanted if claim["unit"] == unit]
            places = [row for row in rows if units[row] == unit]
            if "nth" in labels[0]:
                claims |= {rows[c["nth"]]: c for c in labels if c["nth"] < len(rows)}
            elif len(places) == len(labels):
                claims |= dict(zip(places, labels, strict=True))
            else:
                verdict[places or rows] = "unknown"
    verdict[list(claims)] = "claim"
    return verdict, [claims[row] for row in sorted(claims)]


def _right_answers(slot: Slot, claims: list[dict], papers: list[dict]) -> tuple[np.ndarray, ...]:
    """Of the options that the scorer accepts, those nearest in length to the label."""
    name, number, key = slot.choice.name, slot.choice.number, scorer().key
    misfit = np.full(len(number), np.inf)
    for option, (row, answer) in enumerate(zip(number, slot.answers["answer"], strict=True)):
        label = claims[row].get(name)
        if label and scorer().same_slot(papers[row], label, answer):
            misfit[option] = abs(len(key(label)) - len(key(answer)))
    least = np.full(len(claims), np.inf)
    np.minimum.at(least, number, misfit)
    is_empty = np.array([not claim.get(name) for claim in claims])
    # `train` does not label methods.
    has_method = [
        "nth" in claim and "is_partial" not in paper
        for claim, paper in zip(claims, papers, strict=True)
    ]
    is_labelled = np.array(has_method) | (name != "method")
    is_right = np.isfinite(misfit) & (misfit == least[number])
    return is_right, is_labelled & (is_empty | np.isfinite(least))
