"""Papers as BibTeX and RIS entries."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate

import duckdb

from ..home.errors import PaperhouseError
from ..warehouse.statements import statement
from .cell_values import column_names, fetch_rows

LATEX_ESCAPES = str.maketrans(
    {sign: f"\\{sign}" for sign in "&%$#_{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
)
# Formulas that no plain text could stand for are still LaTeX in the warehouse.
FORMULA = re.compile(r"(\$[^$%#&]*[\\^_][^$%#&]*(?<! )\$)")
URL_ESCAPES = str.maketrans({"{": "%7B", "}": "%7D", "\\": "%5C"})


@dataclass(frozen=True)
class Citation:
    paper_id: str
    title: str | None
    authors: list[str]
    abstract: str | None
    venue: str | None
    is_conference: bool
    year: int | None
    doi: str | None
    arxiv_id: str | None
    url: str | None
    keywords: list[str]


def citations(result: duckdb.DuckDBPyConnection) -> Iterator[Citation]:
    """The papers in a result's `paper_id` column, each once, in the result's order."""
    columns = column_names(result)
    if "paper_id" not in columns:
        raise PaperhouseError(
            f"BibTeX and RIS need a paper_id column, and these rows have {', '.join(columns)}."
        )
    index = columns.index("paper_id")
    paper_ids = [str(row[index]) for row in fetch_rows(result)]
    result.execute(statement("fronts/citations"), {"paper_ids": " ".join(paper_ids)})
    return (Citation(*row) for row in fetch_rows(result))


def as_bibtex(paper: Citation) -> str:
    kind = "misc" if not paper.venue else "inproceedings" if paper.is_conference else "article"
    separator = "; " if any("," in keyword for keyword in paper.keywords) else ", "
    fields = {
        # The inner braces keep a style from lowering the capitals of names.
        "title": paper.title and f"{{{_latex(paper.title)}}}",
        "author": " and ".join(map(_bibtex_author, paper.authors)),
        "booktitle" if paper.is_conference else "journal": _latex(paper.venue),
        "year": paper.year,
        "doi": (paper.doi or "").translate(URL_ESCAPES),
        "eprint": paper.arxiv_id,
        "archiveprefix": paper.arxiv_id and "arXiv",
        "url": (paper.url or "").translate(URL_ESCAPES),
        "keywords": _latex(separator.join(paper.keywords)),
        "abstract": _latex(paper.abstract),
    }
    lines = "".join(f"  {name} = {{{value}}},\n" for name, value in fields.items() if value)
    return f"@{kind}{{{_key(paper)},\n{lines}}}\n"


def as_ris(paper: Citation) -> str:
    kind = "GEN" if not paper.venue else "CPAPER" if paper.is_conference else "JOUR"
    arxiv_url = paper.arxiv_id and f"https://arxiv.org/abs/{paper.arxiv_id}"
    tagged = [
        ("TY", kind),
        ("ID", paper.paper_id),
        ("TI", paper.title),
        *(("AU", author) for author in paper.authors),
        ("T2", paper.venue),
        ("PY", paper.year),
        ("DO", paper.doi),
        *(("UR", url) for url in dict.fromkeys([arxiv_url, paper.url])),
        *(("KW", keyword) for keyword in paper.keywords),
        ("AB", paper.abstract),
    ]
    lines = "".join(f"{tag}  - {_one_line(str(value))}\n" for tag, value in tagged if value)
    return f"{lines}ER  - \n"


def _key(paper: Citation) -> str:
    """Such as `okafor2026-p1f3…`; the id keeps it unique, and the same in every export."""
    names = re.findall(r"[^\s,]+", paper.authors[0].split(",")[0]) if paper.authors else []
    surname = unicodedata.normalize("NFKD", names[-1].lower()) if names else ""
    return f"{re.sub('[^a-z]', '', surname)}{paper.year or ''}-{paper.paper_id}".lstrip("-")


def _bibtex_author(name: str) -> str:
    is_one_name = not re.search(r"\sand\s", name, re.IGNORECASE) and "," not in name
    return _latex(name) if is_one_name else f"{{{_latex(name)}}}"


def _latex(text: str | None) -> str:
    text = _one_line(text or "")
    if not _has_paired_braces(text):
        # BibTeX counts braces even when they are escaped.
        escaped = text.translate(LATEX_ESCAPES)
        return escaped.replace(r"\{", r"\textbraceleft{}").replace(r"\}", r"\textbraceright{}")
    parts = FORMULA.split(text)
    return "".join(
        part if index % 2 and _has_paired_braces(part) else part.translate(LATEX_ESCAPES)
        for index, part in enumerate(parts)
    )


def _has_paired_braces(text: str) -> bool:
    depths = [0, *accumulate(1 if brace == "{" else -1 for brace in re.findall("[{}]", text))]
    return min(depths) == depths[-1] == 0


def _one_line(text: str) -> str:
    return " ".join(text.split())
