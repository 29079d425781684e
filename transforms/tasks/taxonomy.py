"""The shipped tasks, with their parents and wordings, from `data/taxonomy.outline`."""

from functools import cache
from pathlib import Path

import polars as pl

from ...schema.tasks import TAXONOMY
from ..lexicon.terms import postings
from ..lexicon.words import Words
from ..wordlists import read_wordlists

DATA = Path(__file__).parent / "data"
INDENT = 2
ONLY_WORDS = bytes(byte if chr(byte).isalnum() else ord(" ") for byte in range(256)).lower()


def task_id(name: pl.Expr) -> pl.Expr:
    slug = name.str.to_lowercase().str.replace_all(r"[^\pL\d]+", "-").str.strip_chars("-")
    return "task:" + slug


def searchable(text: pl.Expr) -> pl.Expr:
    """In lower case between two spaces, with a space for all but A to Z and the digits.

    So a byte stands for each code point, and a wording cannot run on over punctuation.
    """
    return " " + in_ascii(text).str.replace_all("[^a-z0-9 ]", " ") + " "


def in_ascii(text: pl.Expr) -> pl.Expr:
    """In lower case, with `?` for each character beyond ASCII."""
    plain = text.cast(pl.String).fill_null("").str.replace_all(r"[^\x00-\x7f]", "?")
    return plain.str.to_lowercase()


@cache
def taxonomy() -> pl.DataFrame:
    """task_id, name, parent_id, field, wordings, and `ancestors`, the ids above it."""
    rows, field, path = [], "", list[str]()
    for line in (DATA / "taxonomy.outline").read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            field = line.strip("[]")
        elif line and not line.startswith("#"):
            name, _, others = line.strip().partition(": ")
            above = path[: (len(line) - len(line.lstrip())) // INDENT]
            rows.append((name, field, [name, *filter(None, others.split(", "))], above))
            path = [*above, name]
    schema = {name: TAXONOMY.schema[name] for name in ("name", "field", "wordings", "ancestors")}
    return (
        pl.DataFrame(rows, schema, orient="row")
        .with_columns(pl.col("ancestors").list.eval(task_id(pl.element())))
        .with_columns(task_id=task_id(pl.col("name")), parent_id=pl.col("ancestors").list.last())
    )


@cache
def spellings() -> pl.DataFrame:
    """Each `spelling` to search for, with its `wording`, task_id and whether that `is_name`."""
    wording = searchable(pl.col("wording"))
    singular = wording.str.replace(r"([^siu])s $", "$1 ")
    forms = [wording, singular, singular.str.replace(" $", "s ")]
    variants = read_wordlists(DATA, "tasks")["variants"].values()
    forms += [form.str.replace_many(each) for each in variants for form in forms]
    return (
        taxonomy()
        .select("task_id", "name", wording="wordings")
        .explode("wording")
        .with_columns(spelling=pl.concat_list(forms))
        .explode("spelling")
        .select("spelling", "wording", "task_id", is_name=pl.col("wording") == pl.col("name"))
        .sort("is_name", descending=True, maintain_order=True)
        .unique("spelling", keep="first", maintain_order=True)
    )


@cache
def name_terms() -> pl.DataFrame:
    """task_id, and the term_id of each word of its name."""
    names = taxonomy().select(
        "task_id",
        doc_id=pl.int_range(pl.len(), dtype=pl.Int32),
        title=None,
        abstract=pl.col("name").str.replace_all("-", " "),
    )
    return postings(Words.of(names)).join(names, on="doc_id").select("task_id", "term_id")


def named_tasks(names: pl.Series) -> pl.DataFrame:
    """Each distinct `name` that is a wording of a task, with its task_id and `is_name`."""
    spelling = searchable(pl.col("name").str.strip_chars())
    written = names.unique().to_frame("name").with_columns(spelling=spelling)
    return written.join(spellings(), on="spelling").select("name", "task_id", "is_name")
