"""The texts to learn from, and all-MiniLM-L6-v2's vectors of them: 20 minutes of CPU, cached."""

import json
from pathlib import Path

import numpy as np
import polars as pl
from huggingface_hub import hf_hub_download

from paperhouse.transforms.lexicon.words import Words
from paperhouse.transforms.meaning.encoder import MODEL_FILES, TOKENIZER_FILE, Encoder

from ..data import CACHE, SHARED, corpus, read_jsonl, shards

TEACHER = "Xenova/all-MiniLM-L6-v2"
# Its vocabulary comes from textbook prose, so it has the words of sciences that the corpus lacks.
MORE_WORDS = "HuggingFaceTB/SmolLM2-135M-Instruct"
FEWEST_PAPERS = 4
SENTENCES = 70_000
ABSTRACTS = 8_000
WORD_BAGS = 50_000
TEXTS_PER_PIECE = 2_000


def lessons() -> tuple[pl.DataFrame, np.ndarray]:
    """Rows of kind, doc_id (in the corpus), title and abstract, and a unit vector for each."""
    folder = CACHE / "teacher"
    folder.mkdir(parents=True, exist_ok=True)
    if not (folder / "texts.parquet").exists():
        _texts().write_parquet(folder / "texts.parquet")
    texts = pl.read_parquet(folder / "texts.parquet")
    files = (hf_hub_download(TEACHER, name) for name in (MODEL_FILES[0], TOKENIZER_FILE))
    encoder = Encoder(*map(Path, files))
    whole = pl.concat_str("title", "abstract", separator=". ", ignore_nulls=True)
    pieces = []
    for number, piece in enumerate(texts.iter_slices(TEXTS_PER_PIECE)):
        path = folder / f"{number}.npy"
        if not path.exists():
            together = 2 if piece["kind"][-1] == "abstract" else 32
            vectors = encoder.encode(piece.select(whole).to_series().to_list(), together)
            np.save(folder / "partial.npy", vectors.astype(np.float16))
            (folder / "partial.npy").replace(path)
        pieces.append(np.load(path))
    vectors = np.concatenate(pieces).astype(np.float32)
    return texts, vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


def _texts() -> pl.DataFrame:
    papers = corpus()
    everyday = everyday_words()
    words = pl.concat([everyday, _corpus_words(papers)]).unique().sort()
    kinds = {
        "word": words.to_frame("abstract"),
        "word bag": _word_bags(everyday).to_frame("abstract"),
        "title": papers.select("doc_id", abstract="title").drop_nulls(),
        "sentence": _sentences(papers),
        "abstract": papers.select("doc_id", "title", "abstract").sample(ABSTRACTS, seed=0),
    }
    labelled = (frame.with_columns(kind=pl.lit(kind)) for kind, frame in kinds.items())
    return pl.concat(labelled, how="diagonal")


def everyday_words() -> pl.Series:
    """The whole words among two tokenizers' pieces."""
    teacher, other = (
        json.loads(Path(hf_hub_download(name, TOKENIZER_FILE)).read_bytes())["model"]["vocab"]
        for name in (TEACHER, MORE_WORDS)
    )
    words = pl.Series([*teacher, *(each[1:] for each in other if each.startswith("Ġ"))])
    return words.filter(words.str.contains("^[a-z]{3,}$")).unique().sort()


def _corpus_words(papers: pl.DataFrame) -> pl.Series:
    uses = []
    for shard in shards(papers):
        words = Words.of(shard)
        found = words.tokens.join(words.vocabulary.filter("is_word"), on="word_id")
        uses.append(found.select("doc_id", "plain").unique()["plain"].value_counts())
    counts = pl.concat(uses).group_by("plain").agg(pl.col("count").sum())
    return counts.filter(pl.col("count") >= FEWEST_PAPERS)["plain"]


def _word_bags(words: pl.Series) -> pl.Series:
    """A few words at random, which show how much each word counts beside others."""
    random = np.random.default_rng(0)
    bags = (random.choice(len(words), random.integers(2, 6)) for _ in range(WORD_BAGS))
    return pl.Series([" ".join(words.gather(bag)) for bag in bags])


def _sentences(papers: pl.DataFrame) -> pl.DataFrame:
    """Mostly opening sentences, which say in the plainest words what a paper is about."""
    sentences = (
        papers.select("doc_id", abstract=pl.col("abstract").str.split(". "))
        .explode("abstract")
        .with_columns(place=pl.int_range(pl.len()).over("doc_id"))
        .filter(pl.col("abstract").str.len_chars().is_between(30, 220))
    )
    early = pl.col("place") < 2
    older = read_jsonl(SHARED / "reference" / "csabstruct" / "train.jsonl.gz")
    parts = [
        sentences.filter(early).sample(SENTENCES * 2 // 3, seed=0).drop("place"),
        sentences.filter(~early).sample(SENTENCES // 3, seed=0).drop("place"),
        pl.DataFrame({"abstract": [each for paper in older for each in paper["sentences"]]}),
    ]
    return pl.concat(parts, how="diagonal")
