"""What the names, metrics and comments of all papers resolve to."""

import polars as pl

from .declare import Column, Table
from .fields import CHAR_START, DOC_ID

ENTITY_ID = Column(
    "entity_id", pl.String, "Id of a method or data set.", True, references="entities.entity_id"
)
NAME_GROUP = Column(
    "name_group", pl.UInt64, "Key of the names that are resolved together.", is_published=False
)
TYPE = Column("type", pl.String, "`method` or `dataset`.", True, values=["method", "dataset"])

NAMES = Table(
    "names",
    "One row per document and name in its mentions or claims, with all that its meaning rests on.",
    key=["doc_id", "type", "name"],
    is_published=False,
    columns=[
        DOC_ID,
        Column("type", pl.String, "`method` or `dataset`."),
        Column("name", pl.String, "The name as the abstract writes it."),
        Column("long_form", pl.String, "What the name stands for, where the abstract says."),
        Column("role", pl.String, "Its role as a mention; null if only a claim has the name."),
        Column("is_corrected", pl.Boolean, "Whether a correction of yours made the mention."),
        Column("is_in_title", pl.Boolean, "Whether the paper's title opens with it."),
        Column("paper_id", pl.String, "Stable id of the paper."),
        Column("published_from", pl.Date, "The earliest day on which the paper can have appeared."),
        Column("published_by", pl.Date, "The latest such day."),
        Column("authors", pl.List(pl.String), "The first authors, if the paper coins the name."),
        Column("short_form", pl.String, "Its acronym, if the glossary has it."),
        Column("category", pl.String, "Its category, if the glossary or the abstract gives one."),
        Column("stem", pl.UInt64, "Hash of what all spellings of the name share."),
        Column("tied_stems", pl.List(pl.UInt64), "The stems of its long form and its families."),
    ],
)

ENTITIES = Table(
    "entities",
    "One row per method or data set.",
    key=["entity_id"],
    columns=[
        ENTITY_ID,
        Column("name", pl.String, "Its most common spelling.", required=True),
        TYPE,
        Column("papers", pl.Int32, "Papers whose abstract names it.", True, between=(1, None)),
        Column(
            "introduced_by",
            pl.String,
            "The paper that coined it, if that one is loaded.",
            references="papers.paper_id",
        ),
        Column("long_form", pl.String, "What the name stands for, where an abstract says."),
        Column("family_id", pl.String, "Id that its editions and sizes share.", required=True),
        Column("family", pl.String, "Its name without edition and size.", required=True),
        Column(
            "category",
            pl.String,
            "For a method: a trained `model` (GPT-4o), a general `technique` (RAG), or any other"
            " `method` (GRPO). Null for a data set.",
            values=["model", "technique", "method"],
        ),
        Column("namesake_key", pl.String, "What it shares with other things of the same name."),
        NAME_GROUP,
    ],
)

MEANINGS = Table(
    "meanings",
    "One row per document and name in its mentions or claims.",
    key=["doc_id", "type", "name"],
    columns=[
        DOC_ID,
        TYPE,
        Column("name", pl.String, "The name as the abstract writes it.", required=True),
        Column("role", pl.String, "Its role as a mention; null if only a claim has the name."),
        ENTITY_ID,
        Column("entity_type", pl.String, "The type of the entity.", is_published=False),
        Column("key", pl.String, "The name without its spelling.", is_published=False),
        Column("bare_id", pl.String, "Its id if it collides with nothing.", is_published=False),
        Column(
            "origin", pl.String, "The first paper to coin it, if this does.", is_published=False
        ),
        NAME_GROUP,
    ],
)

CUES = Table(
    "cues",
    "One row per document, name, and relation to it that the abstract's wording gives.",
    key=["doc_id", "name", "relation"],
    columns=[
        DOC_ID,
        Column("name", pl.String, "The name as the abstract writes it.", required=True),
        Column(
            "relation",
            pl.String,
            "`variant`, `builds_on` or `compared_with`.",
            required=True,
            values=["variant", "builds_on", "compared_with"],
        ),
        Column("position", pl.Int32, "The first sentence that says so.", required=True),
    ],
)

NAMED_AFTER = Table(
    "named_after",
    "One row per introduced name and existing name inside it, as GRPO is in Flow-GRPO.",
    key=["doc_id", "entity_id", "parent_id"],
    columns=[
        DOC_ID,
        ENTITY_ID,
        Column(
            "parent_id",
            pl.String,
            "Id of the existing method or data set.",
            required=True,
            references="entities.entity_id",
        ),
    ],
)

QUOTED_CLAIMS = Table(
    "quoted_claims",
    "One row per claim about something other than the paper's own work.",
    key=["doc_id", "char_start"],
    columns=[DOC_ID, CHAR_START],
)

CARDS = Table(
    "cards",
    "One row per document, with what its card picks out. The offsets slice its abstract.",
    key=["doc_id"],
    columns=[
        DOC_ID,
        Column("files", pl.List(pl.String), "Names of the files that it came from, oldest first."),
        Column("introduces", pl.List(pl.String), "The methods and data sets that it introduces."),
        Column("datasets", pl.List(pl.String), "The existing data sets that it names."),
        Column("method", pl.String, "The first method that it introduces."),
        Column("dataset", pl.String, "The first data set that it introduces."),
        Column("contribution_start", pl.Int32, "Where the sentence on its contribution starts."),
        Column("contribution_end", pl.Int32, "Where that sentence ends, excluded."),
        Column("best_claim", pl.String, "Its most fully stated result, in short."),
        Column("evidence_start", pl.Int32, "Where the sentence with that result starts."),
        Column("evidence_end", pl.Int32, "Where that sentence ends, excluded."),
    ],
)

STATED_VENUES = Table(
    "stated_venues",
    "One row per document whose comment names a venue or a stage of review.",
    key=["doc_id"],
    columns=[
        DOC_ID,
        Column("venue", pl.String, "The conference or journal that the comment names."),
        Column("year", pl.Int32, "The year that the comment gives the venue."),
        Column(
            "status",
            pl.String,
            "`accepted`, `findings`, `workshop` or `submitted`.",
            required=True,
            values=["accepted", "findings", "workshop", "submitted"],
        ),
    ],
)
