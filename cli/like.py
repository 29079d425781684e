"""`paperhouse like`."""

from typing import Annotated

import typer

from ..home.layout import Home
from .options import HomeOption

DONE = {"like": "Liked", "dislike": "Disliked", "unmark": "Unmarked"}


def like(
    papers: Annotated[
        list[str] | None,
        typer.Argument(help="Paper ids, arXiv ids or DOIs. With none, the marks are listed."),
    ] = None,
    dislike: Annotated[bool, typer.Option("--dislike", help="Mark them as unwanted.")] = False,
    undo: Annotated[bool, typer.Option("--undo", help="Take back their marks.")] = False,
    home: HomeOption = None,
) -> None:
    """Mark papers as liked, so that `digest --top` ranks new papers for you.

    \b
      paperhouse like 2601.90000 2602.90021
      paperhouse like --dislike 2603.90050
      paperhouse like --undo 2603.90050
    """
    from ..home.corrections_file import add_correction
    from ..reports.lookups import cards, find_paper
    from ..reports.taste import Marks
    from ..transforms.corrections.correction import Correction
    from ..warehouse.access import open_published
    from .rows import printable

    if (dislike or undo) and not papers:
        raise typer.BadParameter("Name at least one paper.")
    with open_published(located := Home.locate(home)) as db:
        marks = Marks.read(db, located)
        held = dict.fromkeys(marks.liked, "like") | dict.fromkeys(marks.disliked, "dislike")
        action = "unmark" if undo else "dislike" if dislike else "like"
        named = (p if undo and p in marks.unknown else find_paper(db, p) for p in papers or ())
        wanted = dict.fromkeys(named, action)
        shown = cards(db, list(wanted or held))
    held |= dict.fromkeys(marks.unknown, "like")
    if changed := [paper for paper in wanted if held.get(paper, "unmark") != action]:
        lines = ({"action": action, "what": "paper", "paper": paper} for paper in changed)
        add_correction(located, *map(Correction.model_validate, lines))
    for paper, mark in (wanted or {paper: held[paper] for paper in held if paper in shown}).items():
        print(printable(f"{DONE[mark]:<8}  {paper}  {shown.get(paper, {}).get('name', '')}"))
    if not wanted and not shown:
        print("No paper is marked. `paperhouse like PAPER…` marks some.")
