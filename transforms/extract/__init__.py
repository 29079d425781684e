"""Read sentences, acronyms, names, claims, links and a verdict out of each abstract.

What comes out for a paper depends on its own text and the shipped models, never on its batch.
"""

import polars as pl

from ...schema.claims import CLAIMS
from ...schema.names import ACRONYMS, MENTIONS
from ...schema.reading import LINKS, SENTENCES, VERDICTS
from .acronyms import find_acronyms
from .claims import find_claims
from .code_status import find_code_status
from .kind import find_kinds
from .links import distinct_links, find_links
from .names import find_mentions
from .phrases import words_of
from .roles import assign_roles
from .sentences import split_sentences

TABLES = (SENTENCES, ACRONYMS, MENTIONS, CLAIMS, LINKS, VERDICTS)


def extract(documents: pl.DataFrame) -> dict[str, pl.DataFrame]:
    """Each of `TABLES` by name, from documents with doc_id, title, abstract and comment."""
    documents = documents.with_columns(pl.col("title", "abstract", "comment").cast(pl.String))
    sentences = split_sentences(documents)
    words = words_of(sentences)
    sentences = assign_roles(sentences, words)
    acronyms = find_acronyms(documents)
    mentions = find_mentions(documents, sentences, acronyms)
    claims = find_claims(documents, sentences, mentions)
    links = find_links(documents)
    verdicts = find_code_status(documents, sentences, links).join(
        find_kinds(documents, sentences, words), on="doc_id", how="left", maintain_order="left"
    )
    frames = (sentences, acronyms, mentions, claims, distinct_links(links), verdicts)
    return {table.name: table.conform(frame) for table, frame in zip(TABLES, frames, strict=True)}
