"""The topics' history in `state/`, from which a rebuild gives every paper the same topic again.

Each refit that the user asks for opens an epoch. Within one, a fit only ever adds topics, and a
paper keeps the topic that it was first given.
"""

from dataclasses import asdict, dataclass
from datetime import UTC, datetime

import polars as pl

from ..transforms.lexicon.clustering import Weights
from .durable import append_to_log, read_log
from .layout import Home

REFITS = "topic-refits.jsonl"
FITS = "topic-fits.jsonl"
PLACEMENTS = "topic-placements.jsonl"
PLACEMENT = pl.Schema({"paper_id": pl.String, "topic_id": pl.String, "closeness": pl.Float64})


@dataclass(frozen=True)
class Topic:
    number: int
    key_phrases: list[str]
    fitted_on_papers: int
    centre: Weights

    @property
    def topic_id(self) -> str:
        return f"t{self.number}"


@dataclass(frozen=True)
class Fit:
    epoch: int
    papers: int
    # Numbers are never used twice, so an id from before a refit cannot name another topic.
    last_number: int
    idf: Weights
    topics: list[Topic]


def request_refit(home: Home) -> None:
    append_to_log(home.state / REFITS, [{"asked_at": datetime.now(UTC)}])


def current_epoch(home: Home) -> int:
    return len(read_log(home.state / REFITS))


def current_fit(home: Home) -> Fit:
    """The latest fit of this epoch; one with no topics if there is none yet."""
    epoch = current_epoch(home)
    fits = read_log(home.state / FITS)
    if not fits or fits[-1]["epoch"] != epoch:
        return Fit(epoch, 0, fits[-1]["last_number"] if fits else 0, {}, [])
    fit = fits[-1]
    topics = [Topic(**each | {"centre": _weights(each["centre"])}) for each in fit["topics"]]
    return Fit(epoch, fit["papers"], fit["last_number"], _weights(fit["idf"]), topics)


def record_fit(home: Home, fit: Fit) -> None:
    append_to_log(home.state / FITS, [asdict(fit)])


def placements(home: Home, epoch: int) -> pl.DataFrame:
    entries = [each for each in read_log(home.state / PLACEMENTS) if each["epoch"] == epoch]
    frames = (pl.DataFrame(entry["papers"], PLACEMENT) for entry in entries)
    return pl.concat([pl.DataFrame(schema=PLACEMENT), *frames])


def record_placements(home: Home, epoch: int, placed: pl.DataFrame) -> None:
    papers = placed.select(PLACEMENT.names()).to_dict(as_series=False)
    append_to_log(home.state / PLACEMENTS, [{"epoch": epoch, "papers": papers}])


def _weights(stored: dict[str, float]) -> Weights:
    return {int(term_id): weight for term_id, weight in stored.items()}
