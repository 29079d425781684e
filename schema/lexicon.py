"""The search index, key phrases, near-duplicates and topics."""

import polars as pl

from .declare import Column, Table
from .fields import DOC_ID

TERM_ID = Column("term_id", pl.Int64, "The first 60 bits of the MD5 of a stemmed word.")
PHRASE_ID = Column(
    "phrase_id", pl.UInt32, "Hash of a phrase's letters, with its words in the singular."
)
TOPIC_ID = Column(
    "topic_id",
    pl.String,
    "Id of a topic: `t` and a number, or `saved:` and a name.",
    True,
    references="topics.topic_id",
)

# The long tables declare no key: auditing one would read millions of rows in every run.
POSTINGS = Table(
    "postings",
    "One row per document and term in it.",
    columns=[
        TERM_ID,
        DOC_ID,
        Column("frequency", pl.UInt8, "Times the term occurs; one in the title counts twice."),
    ],
)

KEY_PHRASES = Table(
    "key_phrases",
    "One row per document and key phrase.",
    columns=[
        DOC_ID,
        Column("rank", pl.Int16, "Place among the paper's key phrases, the best being 1."),
        Column("phrase", pl.String, "The phrase in lower case, its last word in the singular."),
        PHRASE_ID,
    ],
)

STAND_IN_TITLES = Table(
    "stand_in_titles",
    "One row per document without a title.",
    key=["doc_id"],
    columns=[DOC_ID, Column("phrase", pl.String, "A few telling words of its abstract.")],
)

PHRASE_USES = Table(
    "phrase_uses",
    "One row per document and phrase in it, whether or not that is one of its key phrases.",
    columns=[PHRASE_ID, DOC_ID],
)

BUCKETS = Table(
    "buckets",
    "One row per document and MinHash band. Near-duplicates share a bucket.",
    columns=[DOC_ID, Column("bucket", pl.UInt32, "Hash of one band, or of the title.")],
)

DOCUMENT_LENGTHS = Table(
    "document_lengths",
    "One row per document that has a term.",
    key=["doc_id"],
    columns=[DOC_ID, Column("term_count", pl.Int32, "The sum of its terms' frequencies.", True)],
)

STOP_WORDS = Table(
    "stop_words",
    "One row per word that is not indexed.",
    key=["word"],
    columns=[Column("word", pl.String, "The word, in lower case.", required=True)],
)

ENDINGS = Table(
    "endings",
    "One row per rule of the stemmer, so that SQL stems a query as the indexer does.",
    key=["ending"],
    columns=[
        Column("ending", pl.String, "How a word ends.", required=True),
        Column("replacement", pl.String, "What the stem has in its place.", required=True),
        Column("shortest_stem", pl.Int32, "Characters that must come before it.", required=True),
    ],
)

DUPLICATES = Table(
    "duplicates",
    "One row per pair of documents with near-identical abstracts.",
    key=["doc_id", "earlier_doc_id"],
    columns=[
        DOC_ID,
        Column("earlier_doc_id", pl.Int32, "The other document, which may be gone.", True),
        Column(
            "similarity",
            pl.Float64,
            "Jaccard similarity of the two abstracts' word trigrams.",
            required=True,
            between=(0, 1),
        ),
        Column("has_same_title", pl.Boolean, "The titles have the same words.", required=True),
    ],
)

TOPICS = Table(
    "topics",
    "One row per topic.",
    key=["topic_id"],
    columns=[
        TOPIC_ID,
        Column(
            "kind",
            pl.String,
            "`found` in the corpus, or `saved` as a search in the settings.",
            required=True,
            values=["found", "saved"],
        ),
        Column("name", pl.String, "Its first key phrases, or its name in the settings.", True),
        Column(
            "key_phrases", pl.List(pl.String), "What sets it apart; or a saved topic's queries."
        ),
        Column("fitted_on_papers", pl.Int32, "Papers that the corpus had when it was found."),
    ],
)

FOUND_TOPIC_MEMBERS = Table(
    "found_topic_members",
    "One row per document with an abstract.",
    key=["doc_id"],
    columns=[
        DOC_ID,
        TOPIC_ID,
        Column("closeness", pl.Float64, "Cosine of the paper and its topic's centre, 0 to 1."),
    ],
)

SAVED_TOPIC_MEMBERS = Table(
    "saved_topic_members",
    "One row per document and saved search that it matches.",
    key=["doc_id", "topic_id"],
    columns=[DOC_ID, TOPIC_ID],
)
