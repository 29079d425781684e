"""What is read out of each paper's text, and what the user's corrections make of it."""

from functools import partial

import polars as pl

from ...home.corrections_file import read_corrections
from ...home.lake import LEDGER
from ...home.stored import Stored
from ...transforms.corrections.applying import Corrections, correct_extraction, find_documents
from ...transforms.extract import read_claims, read_mentions, read_sentences
from ...transforms.techniques.finding import stamp_documents
from ...transforms.techniques.learning import learn_techniques
from ..shards import Rows
from ..step import Step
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
    step.replace(partial(_learn, acronyms))


def _learn(acronyms: Stored) -> Rows:
    return {"techniques": learn_techniques(acronyms.read())}


@table_asset
def mentions(
    step: Step, papers: Stored, sentences: Stored, acronyms: Stored, techniques: Stored
) -> None:
    """Find the methods and data sets in each abstract that is new, or names a new technique."""
    wanted = documents(papers, sentences).collect()
    known = pl.DataFrame(schema={**wanted.schema, "techniques": pl.UInt64})
    if step.last_saw("techniques") == techniques.files.changed:
        known = step.own(LEDGER.name).read().join(wanted, on=wanted.columns, how="semi")
    new = wanted.lazy().join(known.lazy(), on="doc_id", how="anti")
    stamps = stamp_documents(papers.scan().join(new, on="doc_id", how="semi"), techniques.read())
    step.transform(
        pl.concat([known.lazy(), new.join(stamps, on="doc_id", how="left")]),
        read_mentions,
        papers=papers.select(*TEXT),
        sentences=sentences,
        acronyms=acronyms,
        techniques=techniques,
    )


@table_asset
def claims(step: Step, papers: Stored, sentences: Stored, mentions: Stored) -> None:
    """Find the numbers in each new abstract that report a measured result."""
    wanted, texts = documents(papers, mentions), papers.select(*TEXT)
    step.transform(wanted, read_claims, papers=texts, sentences=sentences, mentions=mentions)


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
