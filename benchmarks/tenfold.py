"""Generate a corpus ten times the size of a real one, in which every paper's abstract is distinct.

Each copy keeps the real corpus's files and repeats. A generated abstract takes its first sentence
from one real paper, its second from another, and so on, so it has a real one's words and numbers.
"""

import sys
from pathlib import Path

import polars as pl

COPIES = 10
FIELDS = {
    "id": pl.String,
    "title": pl.String,
    "authors": pl.List(pl.String),
    "categories": pl.List(pl.String),
    "comment": pl.String,
    "summary": pl.String,
}


def generate(corpus: Path, folder: Path) -> None:
    """Write `many/`, with ten files for each of the corpus's, and all of it as `one.jsonl`."""
    records = pl.concat(
        pl.read_ndjson(file, schema=FIELDS).with_columns(day=pl.lit(file.stem))
        for file in sorted(corpus.glob("*.jsonl"))
    )
    sentences = (
        records.unique("id", keep="first", maintain_order=True)
        .select("id", sentence=pl.col("summary").str.split(". "))
        .explode("sentence")
        .with_columns(
            pl.col("sentence").str.strip_chars_end("."), place=pl.int_range(pl.len()).over("id")
        )
    )
    (folder / "many").mkdir(parents=True)
    with (folder / "one.jsonl").open("wb") as one:
        for copy in range(COPIES):
            for (day,), drop in _copy_of(records, sentences, copy).group_by(
                "day", maintain_order=True
            ):
                file = folder / "many" / f"{day}-{copy}.jsonl"
                drop.drop("day").write_ndjson(file)
                one.write(file.read_bytes())


def _copy_of(records: pl.DataFrame, sentences: pl.DataFrame, copy: int) -> pl.DataFrame:
    shuffled = pl.concat(
        part.with_columns(pl.col("sentence").shuffle(seed=1000 * copy + place))
        for (place,), part in sentences.group_by("place", maintain_order=True)
    )
    abstracts = (
        shuffled.group_by("id", maintain_order=True)
        .agg(summary=pl.col("sentence").str.join(". ") + ".")
        .with_row_index("number")
    )
    # An invented arXiv id, whose year tells the copy.
    new_id = pl.format(
        "{}{}.{}",
        pl.lit(15 + copy),
        (pl.col("number") % 12 + 1).cast(pl.String).str.zfill(2),
        (pl.col("number") // 12).cast(pl.String).str.zfill(5),
    )
    return (
        records.drop("summary")
        .join(abstracts, on="id", maintain_order="left")
        .with_columns(id=new_id)
        .drop("number")
    )


if __name__ == "__main__":
    generate(Path(sys.argv[1]), Path(sys.argv[2]))
