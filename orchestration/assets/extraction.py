"""What is read out of each paper's text, and what the user's corrections make of it."""

from functools import partial

import polars as pl

from ...home.corrections_file import read_corrections
from ...home.lake import LEDGER
from ...home.stored import WRITTEN, Stored
from ...transforms.corrections.applying import Corrections, correct_extraction, find_documents
from ...transforms.extract import read_claims, read_mentions, read_sentences
from ...transforms.techniques.learning import learn_techniques
from ...transforms.techniques.stamps import is_outdated, search_terms, with_all_terms
from ..shards import Rows
from ..step import DOCUMENTS_PER_SHARD, Step
from .declaring import table_asset

TEXT = ("doc_id", "title", "abstract", "comment")


def documents(papers: Stored, done_by: Stored | None = None) -> pl.LazyFrame:
    """The papers' present texts, or those of them that an earlier asset has done."""
    texts = papers.scan().select("doc_id", "content_hash")
    if done_by is None:
        return texts
    done = done_by.done().select("doc_id", "content_hash", "stamp")
    return done.join(texts, on=["doc_id", "content_hash"], how="semi")


@table_asset
def sentences(step: Step, papers: Stored) -> None:
    """Split each new abstract into sentences with roles, and find its acronyms, links and kind."""
    step.transform(documents(papers), read_sentences, papers=papers.select(*TEXT))


@table_asset
def techniques(step: Step, acronyms: Stored) -> None:
    """Learn from the papers' acronyms which techniques the shipped glossary lacks."""
    step.replace(
        partial(_learn, acronyms.select("doc_id", "short_form", "long_form", "is_applied"))
    )


def _learn(acronyms: Stored) -> Rows:
    return {"techniques": learn_techniques(acronyms.read())}


@table_asset
def mentions(
    step: Step,
    papers: Stored,
    sentences: Stored,
    acronyms: Stored,
    techniques: Stored,
    postings: Stored,
) -> None:
    """Find the methods and data sets in each abstract that is new, or names a new technique."""
    wanted, learnt = documents(papers, sentences).collect(), techniques.read()
    known = pl.DataFrame(schema={**wanted.schema, "techniques": pl.String})
    if since := step.last_saw("techniques"):
        known = step.own(LEDGER.name).read().join(wanted, on=wanted.columns, how="semi")
        if since != techniques.files.changed:
            added = techniques.scan().filter(pl.col(WRITTEN) > since).drop(WRITTEN).collect()
            known = known.filter(~is_outdated(learnt), ~_may_name(added, postings, acronyms))
    # Only reading an abstract tells its techniques. Until then they equal nothing in the ledger.
    new = wanted.join(known, on="doc_id", how="anti").with_columns(techniques=pl.lit("unread"))
    step.transform(
        pl.concat([known, new], how="diagonal").lazy(),
        _read_mentions,
        papers=papers.select("doc_id", "title", "abstract"),
        sentences=sentences.select("doc_id", "char_start"),
        acronyms=acronyms,
        techniques=techniques,
    )


def _read_mentions(**inputs: pl.DataFrame) -> Rows:
    tables = read_mentions(**inputs)
    return {"mentions": tables["mentions"], LEDGER.name: tables["stamps"]}


def _may_name(entries: pl.DataFrame, postings: Stored, acronyms: Stored) -> pl.Expr:
    """The search index rules out nearly every abstract, without reading any."""
    terms = search_terms(entries)
    if terms["term_id"].has_nulls():
        return pl.lit(True)
    found = with_all_terms(terms, postings.lookup(terms.select("term_id")))
    defining = acronyms.select("doc_id").lookup(entries.select("short_form"))["doc_id"]
    return pl.col("doc_id").is_in(pl.concat([found, defining]).implode())


@table_asset
def claims(step: Step, papers: Stored, sentences: Stored, mentions: Stored) -> None:
    """Find the numbers in each new abstract that report a measured result."""
    step.transform(
        documents(papers, mentions),
        read_claims,
        # Few sentences hold a result, so a whole shard fits in memory.
        part=DOCUMENTS_PER_SHARD,
        papers=papers.select("doc_id", "abstract"),
        sentences=sentences.select("doc_id", "position", "char_start", "char_end"),
        mentions=mentions,
    )


@table_asset
def corrected_documents(
    step: Step,
    papers: Stored,
    paper_aliases: Stored,
    mentions: Stored,
    claims: Stored,
    table_cells: Stored,
    paper_tasks: Stored,
) -> None:
    """Apply corrections.csv to the extracted rows of the papers that it names."""
    corrections = Corrections(*read_corrections(step.run.home))
    doc_by_line = find_documents(corrections, papers.scan(), paper_aliases.scan())
    tables = {
        "papers": papers,
        "mentions": mentions,
        "claims": claims,
        "paper_tasks": paper_tasks,
        "table_cells": table_cells,
    }
    rows = correct_extraction(corrections, doc_by_line, lambda name, ids: tables[name].lookup(ids))
    step.replace(partial(dict, rows))
