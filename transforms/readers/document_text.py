"""Leave out what a document's Markdown holds besides titles, names and abstracts."""

import re
from collections.abc import Iterator, Sequence

from ..pdf import parts

MARKS = "#*_ \n"
SLOT = re.compile(r"(?i)(?:[\w,]+ ){0,4}\d\d?[:.]\d\d(?: ?[ap]m)? ?[-–—] ?\d\d?[:.]\d\d.{0,50}")
CITATION = re.compile(r"(?s)(?!#|\*\*)(?=.*\b(?:19|20)\d\d\b)(?:\[?\d+[\].)] .*|.{20,400})")


def abstracts_only(text: str) -> str:
    paragraphs = _before_the_body(re.split(r"(?<=\n\n)(?=[^\n])", text))
    kept = (each for each in _without_references(paragraphs) if not _is_slot(each))
    return "".join(kept)


def _before_the_body(paragraphs: Sequence[str]) -> Sequence[str]:
    """A manuscript has one abstract, and one introduction after it."""
    plain = [each.strip(MARKS).replace("*", "") for each in paragraphs]
    abstracts = [at for at, each in enumerate(plain) if parts.ABSTRACT.match(each)]
    openings = [
        at
        for at, each in enumerate(plain)
        if parts.OPENING_SECTION.fullmatch(each) and abstracts and at > abstracts[0] + 1
    ]
    titles = {plain[at].casefold() for at in openings}
    is_manuscript = len(abstracts) == 1 and len(titles) == len(openings) > 0
    return paragraphs[: openings[0]] if is_manuscript else paragraphs


def _without_references(paragraphs: Sequence[str]) -> Iterator[str]:
    is_listing = False
    for each in paragraphs:
        is_heading = bool(parts.SKIPPED_SECTION.match(each.strip(MARKS)))
        is_listing = is_heading or (is_listing and bool(CITATION.fullmatch(each)))
        if not is_listing:
            yield each


def _is_slot(paragraph: str) -> bool:
    """A talk's time and room. A longer line may have its title too."""
    return bool(SLOT.fullmatch(paragraph.strip(MARKS))) and len(paragraph.split()) <= 9
