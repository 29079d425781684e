"""`paperhouse show`."""

import shutil
import textwrap
from typing import Annotated, Any

import typer

from ..home.layout import Home
from .options import HomeOption

LABEL_WIDTH = 14
WIDEST_LINE = 100


def show(
    paper: Annotated[str, typer.Argument(help="A paper id, a retired id, an arXiv id or a DOI.")],
    home: HomeOption = None,
) -> None:
    """Show a paper's card: what it offers, its results, its code and where it came from.

    \b
      paperhouse show 2601.90000
      paperhouse show https://doi.org/10.5555/example.2026.1
    """
    from ..reports.lookups import find_paper, records
    from ..warehouse.access import open_published
    from .rows import printable

    with open_published(Home.locate(home)) as db:
        paper_id = find_paper(db, paper)
        [card] = records(db, "paper", paper_id=paper_id)
        similar = records(db, "similar", paper_id=paper_id)

    lines = [*_wrap(card["name"] or paper_id), *_wrap(", ".join(card["authors"] or ())), ""]
    for label, value in _facts(card, similar).items():
        entries = [value] if isinstance(value, str) else value or []
        wrapped = (line for entry in entries for line in _wrap(entry, LABEL_WIDTH))
        lines += [f"{'' if n else label:<{LABEL_WIDTH}}{line}" for n, line in enumerate(wrapped)]
    lines += ["", *_wrap(card["abstract"] or "No abstract.")]
    print(printable("\n".join(lines)))


def _facts(
    card: dict[str, Any], similar: list[dict[str, Any]]
) -> dict[str, str | list[str] | None]:
    def listed(name: str) -> str:
        return ", ".join(card[name] or ())

    status = card["venue_status"] and f"({card['venue_status']})"
    code_status = (card["code_status"] or "not_stated").replace("_", " ")
    return {
        "Paper": card["paper_id"],
        "Title": None
        if (source := card["name_source"]) == "title"
        else f"derived from its {source}",
        "arXiv": card["arxiv_id"],
        "DOI": card["doi"],
        "Link": card["url"],
        "Published": " ".join(str(each) for each in (card["venue"], card["year"], status) if each),
        "Kind": card["kind"],
        "Tasks": listed("tasks"),
        "Topics": card["topics"],
        "Contribution": card["contribution"],
        "Introduces": listed("introduces"),
        "Methods": listed("methods"),
        "Data sets": listed("datasets"),
        "Results": card["results"],
        "From tables": card["table_scores"],
        "Code": ", ".join(filter(None, [code_status, card["code_url"]])),
        "Files": listed("files"),
        "First seen": str(card["first_seen"]),
        "Duplicates": listed("duplicates"),
        "Same work": card["versions"],
        "Similar": [f"{each['paper_id']}  {each['name']}" for each in similar],
    }


def _wrap(text: str, indent: int = 0) -> list[str]:
    width = max(min(shutil.get_terminal_size((WIDEST_LINE, 0)).columns, WIDEST_LINE) - indent, 20)
    return textwrap.wrap(text, width, break_long_words=False, break_on_hyphens=False)
