"""Papers in Markdown, and that as a page of HTML."""

import html
import re
from pathlib import Path
from urllib.parse import quote

from .cell_values import Row

MARKUP = re.compile(r"[\\`*_\[\]<>|~$&#]")
PAGE = Path(__file__).parent / "page.html"
DERIVED = "†"
DERIVED_NOTE = f"{DERIVED} The source gives no title, so this one is derived."


def text(words: str) -> str:
    """A paper's words must not become mark-up."""
    return MARKUP.sub(r"\\\g<0>", " ".join(words.split()))


def shortened(words: str, most: int) -> str:
    kept = words.split()
    return text(" ".join(kept[:most]).rstrip(",;:") + " …" if len(kept) > most + 3 else words)


def link(label: str, address: str) -> str:
    return f"[{label}]({quote(address, safe=':/?#@!&=+,;%')})"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def title(paper: Row, emphasis: str = "") -> str:
    """Its name, linked to its page if it has one, and marked if it is derived."""
    address = (
        (paper["arxiv_id"] and f"https://arxiv.org/abs/{paper['arxiv_id']}")
        or (paper["doi"] and f"https://doi.org/{paper['doi']}")
        or paper["url"]
    )
    name = shortened(paper["name"] or paper["paper_id"], 30)
    mark = "" if paper["name_source"] == "title" else f" {DERIVED}"
    return f"{emphasis}{link(name, address) if address else name}{emphasis}{mark}"


def entry(paper: Row, *details: str | None, has_venue: bool = True) -> str:
    """A paper as an item of a list, with a line for each detail that is known."""
    venue = " ".join(
        str(part) for part in (paper["venue"], paper["year"], paper["standing"]) if part
    )
    about = [text(venue)] if has_venue and paper["venue"] else [text(paper["standing"] or "")]
    about.append(f"`{paper['paper_id']}`")
    heading = f"- {title(paper, '**')} ({', '.join(filter(None, about))})"
    return "\n  - ".join([heading, *filter(None, details)])


def document(blocks: list[str]) -> str:
    return "\n\n".join(blocks + [DERIVED_NOTE] * any(DERIVED in block for block in blocks))


def as_html(markdown: str) -> str:
    from markdown_it import MarkdownIt

    return str(MarkdownIt("commonmark", {"html": False}).render(markdown))


def as_page(markdown: str) -> str:
    """A page that stands alone, named after the first heading."""
    heading = re.sub(r"\\(.)", r"\1", markdown.partition("\n")[0].removeprefix("# "))
    before, between, after = re.split(r"\$title|\$body", PAGE.read_text(encoding="utf-8"))
    return f"{before}{html.escape(heading)}{between}{as_html(markdown)}{after}"
