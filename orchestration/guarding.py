"""The guard on overwrites: hold a new file that would spoil many known papers."""

import polars as pl

from ..home.holds import record_hold
from ..home.layout import Home
from ..home.settings import GuardSettings
from ..home.stored import Stored
from ..transforms import overwrites
from ..transforms.identity.grouping import ID_COLUMNS
from ..transforms.identity.keys import PLACE
from ..transforms.overwrites import EARLIER_PLACE


def hold_overwriting_files(
    home: Home, files: pl.DataFrame, records: Stored, first_entry: int, guard: GuardSettings
) -> bool:
    """Judge the files that were read from this journal entry on. Return whether any is now held."""
    # A file that is read again in its old place replaces its own records, which is no overwrite.
    new = files.filter(pl.col("arrival") >= first_entry, ~pl.col("may_overwrite"))["arrival"]
    # A PDF's record overwrites no other.
    loaded = (
        records.scan()
        .filter(pl.col("is_from_pdf").is_null(), status="loaded")
        .select(overwrites.RANKED_COLUMNS)
    )
    ids = loaded.filter(pl.col("arrival").is_in(new.implode())).collect()
    has_a_new_id = pl.any_horizontal(
        pl.col(name).is_in(ids[name].drop_nulls().implode()) for name in ID_COLUMNS
    )
    known = loaded.filter(has_a_new_id).join(
        files.lazy().select("arrival", "arrived_on"), "arrival"
    )
    remaining, has_held = known.collect(), False
    # One at a time, since an honest file seems to overwrite a bad one that came before it.
    while not (unrelated := _first_offence(remaining, new, records, guard)).is_empty():
        arrival, has_held = unrelated["arrival"][0], True
        reading = files.filter(arrival=arrival)["reading"].item()
        texts = unrelated.select("position", "before", "after")
        record_hold(home, reading, overwrites.describe_overwrites(unrelated), texts)
        remaining = remaining.filter(pl.col("arrival") != arrival)
    return has_held


def _first_offence(
    known: pl.DataFrame, new: pl.Series, records: Stored, guard: GuardSettings
) -> pl.DataFrame:
    def are_many(is_counted: pl.Expr) -> pl.Expr:
        least = (guard.min_share * pl.col("met")).clip(guard.min_papers)
        return is_counted & (is_counted.sum().over("arrival") >= least)

    pairs = overwrites.find_replacements(known).filter(pl.col("arrival").is_in(new.implode()))
    pairs = pairs.with_columns(met=pl.len().over("arrival")).filter(are_many(pl.col("is_revised")))
    earlier = pairs.select(EARLIER_PLACE).rename(dict(zip(EARLIER_PLACE, PLACE, strict=True)))
    places = pl.concat([pairs.select(PLACE), earlier])
    texts = records.select(*PLACE, "title", "abstract").lookup(places)
    unrelated = overwrites.keep_unrelated(pairs, texts, guard.min_overlap)
    offences = unrelated.join(pairs, on=PLACE).filter(are_many(pl.col("after").is_not_null()))
    return offences.filter(pl.col("arrival") == pl.col("arrival").min()).sort(PLACE)
