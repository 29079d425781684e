"""Resolve every name again, and store only the rows that this changes."""

import polars as pl

from ...schema.corrections import USER_ALIASES
from ...schema.declare import Table
from ...schema.entities import CUES, ENTITIES, MEANINGS, METRICS, NAMED_AFTER
from ...transforms.entities.cues import find_cues
from ...transforms.entities.listing import list_entities
from ...transforms.entities.metrics import name_metrics
from ...transforms.entities.resolution import resolve_claimed, resolve_mentions
from ...transforms.entities.spelling import keys_of
from ...transforms.entities.variants import find_named_after
from ..draft import Draft
from .upgrades import clear_if_upgraded

DOCUMENTS_PER_BATCH = 25_000


def update_entities(draft: Draft) -> None:
    clear_if_upgraded(draft, MEANINGS, CUES)
    # Each part in a function of its own, so that its frames are freed before the next begins.
    _update_cues(draft, _store_entities(draft, *_resolve(draft)))
    _store(draft, METRICS, name_metrics(draft.query("derive/metric_wordings")["metric"]))


def _resolve(draft: Draft) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The mentions and the names in claims, each with its entity."""
    mentions = draft.query("derive/names_in_mentions")
    claimed = draft.query("derive/names_in_claims")
    explained = mentions.join(claimed, on="doc_id", how="semi")["long_form"]
    keys = keys_of(
        pl.concat([mentions["name"], claimed["name"], explained]),
        dict(draft.read(USER_ALIASES).iter_rows()),
    )
    authors = draft.query("derive/authors")
    draft.shed_cache()
    resolved = resolve_mentions(mentions, keys, authors)
    return resolved, resolve_claimed(claimed, keys, resolved)


def _store_entities(draft: Draft, resolved: pl.DataFrame, claimed: pl.DataFrame) -> pl.DataFrame:
    """Return the documents in which a name has changed its meaning."""
    changed = _store(draft, MEANINGS, pl.concat(map(MEANINGS.conform, [resolved, claimed])))
    _store(draft, ENTITIES, list_entities(resolved))
    _store(draft, NAMED_AFTER, find_named_after(resolved))
    return changed.select("doc_id").unique()


def _update_cues(draft: Draft, documents: pl.DataFrame) -> None:
    draft.delete(CUES, documents)
    for batch in documents.sort("doc_id").iter_slices(DOCUMENTS_PER_BATCH):
        draft.append(CUES, find_cues(draft.query("derive/sentences_with_names", wanted=batch)))


def _store(draft: Draft, table: Table, rows: pl.DataFrame) -> pl.DataFrame:
    """Return the rows that came or went. Rewriting a whole table would grow the file."""
    wanted, held = table.conform(rows), draft.read(table)
    wanted_hashes, held_hashes = wanted.hash_rows(), held.hash_rows()
    stale = held.filter(~held_hashes.is_in(wanted_hashes.implode()))
    fresh = wanted.filter(~wanted_hashes.is_in(held_hashes.implode()))
    draft.delete(table, stale.select(table.key))
    draft.append(table, fresh.sort(table.key))
    return pl.concat([stale, fresh])
