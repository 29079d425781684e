"""`paperhouse search`."""

import shutil
import sys
import textwrap
from typing import Annotated, Any

import typer

from ..home.errors import PaperhouseError
from ..home.layout import Home
from .options import HomeOption, RowFormat, RowFormatOption

TopicOption = Annotated[
    str | None, typer.Option("--topic", help="Only this topic, by its id or words of its name.")
]


def search(
    words: Annotated[
        list[str], typer.Argument(help="Words, or a whole abstract; - reads standard input.")
    ],
    venue: Annotated[str | None, typer.Option(help="Only papers of this venue.")] = None,
    year: Annotated[int | None, typer.Option(help="Only papers of this year.")] = None,
    topic: TopicOption = None,
    with_code: Annotated[
        bool, typer.Option("--with-code", help="Only papers that say their code is available.")
    ] = False,
    full_text: Annotated[
        bool, typer.Option("--full-text", help="Search PDFs too, and show passage and page.")
    ] = False,
    limit: Annotated[int, typer.Option(min=1, max=10**9, help="How many papers to list.")] = 10,
    home: HomeOption = None,
    row_format: RowFormatOption = RowFormat.TABLE,
) -> None:
    """Find papers by meaning and words, the best match first.

    An exact name or id comes first. A paper must have each phrase in double quotes.

    \b
      paperhouse search reward hacking --with-code
      paperhouse search making big models small enough for phones
      paperhouse search '"speculative decoding" on phones'
      paperhouse search --full-text cosine schedule
      paperhouse search - < my-abstract.txt
    """
    from ..reports.lookups import find_topic
    from ..warehouse.access import open_published
    from ..warehouse.encoded_queries import encode_query
    from ..warehouse.statements import statement
    from .rows import print_rows, printable

    query = sys.stdin.read() if words == ["-"] else " ".join(words)
    if not query.strip():
        raise typer.BadParameter("There is nothing to search for.")
    with open_published(located := Home.locate(home)) as db:
        try:
            encoded = encode_query(db, located, query)
        except PaperhouseError as error:
            typer.echo(f"{error} Searching with the word vectors instead.", err=True)
            encoded = None
        parameters = {
            "encoded": encoded,
            "query": query,
            "venue": venue,
            "year": year,
            "topic_id": find_topic(db, topic) if topic else None,
            "with_code": with_code,
            "full_text": full_text,
            "most": limit,
        }
        found = db.sql(statement("fronts/search"), params=parameters).to_arrow_table()
        if not full_text:
            found = found.drop_columns(["page", "passage"])
        if not len(found) and row_format == RowFormat.TABLE:
            print("No paper matches.")
        elif row_format == RowFormat.TABLE and sys.stdout.isatty():
            width = shutil.get_terminal_size().columns
            print(printable("\n\n".join(_entry(match, width) for match in found.to_pylist())))
        else:
            db.register("found", found)
            print_rows(db.execute("from found"), row_format)


def _entry(match: dict[str, Any], width: int) -> str:
    """A terminal is too narrow for a table with titles and passages."""
    edition = " ".join(str(match[each]) for each in ("venue", "year", "outcome") if match[each])
    facts = [
        match["paper_id"],
        f"score {match['score']:.2f}",
        edition,
        match["name_source"] != "title" and "derived title",
        match["code_url"],
    ]
    details = [", ".join(filter(None, facts))]
    if match.get("passage"):
        details.append(f"Page {match['page']}: {match['passage']}")
    wrapper = textwrap.TextWrapper(max(width - 2, 20), break_on_hyphens=False)
    indented = (f"  {line}" for each in details for line in wrapper.wrap(each))
    return "\n".join([*wrapper.wrap(match["name"] or ""), *indented])
