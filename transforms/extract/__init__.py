"""Read sentences, acronyms, names, claims, links and a verdict out of each abstract.

What comes out for a paper depends on its own text, the shipped models and the home's techniques,
never on its batch.
"""

import polars as pl

from ...schema.names import TECHNIQUES
from ...schema.reading import LINKS, SENTENCES, VERDICTS
from ..techniques.glossary import full_glossary
from ..techniques.matching import find_patterns
from ..techniques.merging import with_techniques
from ..techniques.stamps import stamp_documents
from .acronyms import find_acronyms
from .claims import find_claims
from .claims.candidates import HAS_NUMBER
from .code_status import find_code_status
from .kind import find_kinds
from .links import distinct_links, find_links
from .names import find_mentions
from .phrases import words_of
from .roles import assign_roles
from .sentences import split_sentences

Tables = dict[str, pl.DataFrame]


def extract(documents: pl.DataFrame) -> Tables:
    """Every table by name, from documents with doc_id, title, abstract and comment."""
    documents = documents.with_columns(pl.col("title", "abstract", "comment").cast(pl.String))
    tables = read_sentences(documents)
    read = read_mentions(documents, tables["sentences"], tables["acronyms"], TECHNIQUES.empty())
    tables["mentions"] = read["mentions"]
    return tables | read_claims(documents, tables["sentences"], tables["mentions"])


def read_sentences(papers: pl.DataFrame) -> Tables:
    sentences = split_sentences(papers)
    words = words_of(sentences)
    sentences = assign_roles(sentences, words)
    links = find_links(papers)
    verdicts = find_code_status(papers, sentences, links).join(
        find_kinds(papers, sentences, words), on="doc_id", how="left", maintain_order="left"
    )
    return {
        "sentences": SENTENCES.conform(sentences),
        "acronyms": find_acronyms(papers),
        "links": LINKS.conform(distinct_links(links)),
        "verdicts": VERDICTS.conform(verdicts),
    }


def read_mentions(
    papers: pl.DataFrame, sentences: pl.DataFrame, acronyms: pl.DataFrame, techniques: pl.DataFrame
) -> Tables:
    """`techniques` are what the home has added to the shipped glossary.

    `stamps` tells which of them each paper's rows rest on.
    """
    glossary = full_glossary(techniques)
    matches = find_patterns(papers, glossary["pattern"])
    mentions = find_mentions(papers, sentences, acronyms)
    stamps = stamp_documents(matches, techniques)
    return {
        "mentions": with_techniques(mentions, matches, acronyms, glossary),
        "stamps": papers.select("doc_id").join(stamps, on="doc_id", how="left"),
    }


def read_claims(papers: pl.DataFrame, sentences: pl.DataFrame, mentions: pl.DataFrame) -> Tables:
    papers = papers.filter(pl.col("abstract").str.contains(HAS_NUMBER)).rechunk()
    return {"claims": find_claims(papers, _with_text(sentences, papers), mentions)}


def _with_text(sentences: pl.DataFrame, papers: pl.DataFrame) -> pl.DataFrame:
    text = pl.col("abstract").str.slice("char_start", pl.col("char_end") - pl.col("char_start"))
    return (
        sentences.join(papers.select("doc_id", "abstract"), on="doc_id", maintain_order="left")
        .with_columns(text=text)
        .drop("abstract")
    )
