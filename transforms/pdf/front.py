"""A paper's front matter: its title, authors, abstract, keywords and the ids printed with them."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from . import parts
from .abstracts import find_abstract, is_paragraph
from .addresses import text_with_addresses
from .blocks import Block, are_alike, body_size
from .bylines import names_in, read_authors
from .characters import readable
from .geometry import Page
from .margins import text_lines
from .spans import Span

LONGEST_TITLE = 400
# Only a title is set in so many points.
LARGE = 13
# What speaks for a block being the title, or against it, as a factor on its font's size.
BEFORE_NAMES, IN_METADATA, IS_BOLD, IS_SHORT, IS_BANNER = 1.4, 1.5, 1.1, 0.75, 0.6
ARXIV_STAMP = re.compile(
    r"(?m)(?:^\s*arXiv:\s?(\S+\d)\s*$|arXiv:(\S+v\d+) +(?:\[[\w.-]+\]|\d+ \w{3} \d))"
)
DOI = re.compile(r"(?i)(?:doi\b[\W]{0,3}(?:org/)?|identifier:? |^)(10\.\d{4,9}/\S+)")
KEYWORD_SIGNS = re.compile(r"[,;·•|]| [–—]\s")
CLASSIFICATION = re.compile(r"\s(?:\d{4} )?(?:JEL|MSC|PACS|AMS)\d*\b[\w ]*:")
FINAL_MARK = re.compile(r"(?<=[^\W\d]{2}\.) ?[\d∗*†]$")
FOOTNOTE_SIGNS = "∗*†‡§⋆ "


@dataclass(frozen=True)
class Front:
    title: list[Block]
    abstract: list[Block]

    @property
    def abstract_size(self) -> float:
        return body_size(self.abstract)


def find_front(blocks: Sequence[Block], declared_title: str = "") -> Front:
    """The title is on the page of the first of these blocks, and the abstract follows it."""
    on_page = [each for each in blocks if each.page == blocks[0].page]
    # A notice of copyright may stand above the title, and a long title may read like a paragraph.
    largest = 1.15 * body_size(on_page)
    lowest = next((each.box.baseline for each in on_page if each.box.size > largest), 0)
    heading = next((each for each in on_page if parts.ABSTRACT.fullmatch(each.text)), None)
    paragraphs = (each for each in on_page if is_paragraph(each) and not each.box.size > largest)
    limit = heading or next((each for each in paragraphs if each.box.baseline > lowest), None)
    above = [each for each in on_page if limit is None or each.box.baseline < limit.box.baseline]
    title = _find_title(sorted(above, key=lambda each: each.box.baseline), declared_title)
    bottom = title[-1].lines[-1].baseline if title else 0
    rest = [each for each in blocks if each.page > blocks[0].page or each.box.baseline > bottom]
    return Front(title, find_abstract(_without_margin(rest, title)) or find_abstract(rest))


def _without_margin(blocks: Sequence[Block], title: Sequence[Block]) -> list[Block]:
    """Some journals print the article's history in small type, left of the title."""
    if not title:
        return list(blocks)
    on_page = [each for each in blocks if each.page == title[0].page]
    edge = min(each.box.left for each in title)
    left = [each for each in on_page if each.box.right < edge]
    others = [each for each in on_page if each.box.right >= edge]
    is_margin = body_size(left) < 0.85 * body_size(others)
    return others + list(blocks[len(on_page) :]) if is_margin else list(blocks)


def read_front(page: Page, front: Front, blocks: Sequence[Block]) -> dict[str, object]:
    """A record's fields. `page` is the one with the title."""
    texts = map(text_with_addresses, front.abstract)
    abstract = "\n".join([parts.without_label(next(texts, "")), *texts]).strip()
    stamp = ARXIV_STAMP.search(page.text)
    return {
        "title": _without_marks(page, front.title),
        "authors": _authors(page, front),
        "abstract": FINAL_MARK.sub("", abstract),
        "keywords": _keywords(blocks),
        "arxiv_id": stamp and (stamp[1] or stamp[2]),
        "doi": _doi(page, front, blocks),
    }


def _find_title(blocks: Sequence[Block], declared: str) -> list[Block]:
    """The largest type, unless names follow a slightly smaller one, as under a journal's name."""

    def weight(candidate: tuple[list[Block], list[Block]]) -> float:
        group, following = candidate
        text = " ".join(block.text for block in group)
        factors = (
            (BEFORE_NAMES, following and names_in(following[0].lines[0].text)),
            (IN_METADATA, len(declared) > 15 and _letters(declared) == _letters(text)),
            (IS_BOLD, group[0].box.is_bold),
            (IS_SHORT, len(text.split()) < 3),
            (IS_BANNER, parts.BANNER.match(text)),
        )
        size = max(line.size for line in group[0].lines)
        return size * math.prod(factor for factor, holds in factors if holds)

    candidates = [
        (group, following)
        for group, following in pairwise([*_by_font(blocks), []])
        if 3 < sum(len(_letters(block.text)) for block in group) < LONGEST_TITLE
    ]
    return max(candidates, key=weight)[0] if candidates else []


def _by_font(blocks: Sequence[Block]) -> list[list[Block]]:
    """Widely spaced lines of a title are blocks of their own, and are put together again."""
    groups: list[list[Block]] = []
    for block in blocks:
        if groups and _goes_on(groups[-1][-1], block):
            groups[-1].append(block)
        else:
            groups.append([block])
    return groups


def _goes_on(last: Block, block: Block) -> bool:
    is_near = 0 < block.box.baseline - last.lines[-1].baseline < 2.1 * last.box.size
    names = names_in(block.lines[0].text)
    is_as_bold = block.box.is_bold == last.box.is_bold or (last.box.size > LARGE and not names)
    smaller, larger = sorted((block.box.size, last.box.size))
    # A line of small capitals may have no large one.
    is_in_capitals = last.text.isupper() and block.text.isupper() and smaller > 0.79 * larger > 11
    is_alike = (are_alike(smaller, larger) or is_in_capitals) and is_as_bold
    is_byline = len(names) > 1 and "," in block.text
    return is_near and is_alike and not is_byline and not parts.ABSTRACT.match(block.text)


def _letters(text: str) -> str:
    return re.sub(r"[\W\d_]", "", text).casefold()


def _without_marks(page: Page, title: Sequence[Block]) -> str:
    """A raised sign at a title's end points to a footnote."""
    lines = [line for block in title for line in block.lines]
    if lines:
        last, raised = lines[-1], set(page.raised(lines[-1]))
        end = last.end
        while end - 1 in raised:
            end -= 1
        lines[-1] = replace(last, text=last.text.removesuffix(readable(page.text[end : last.end])))
    text = "\n".join(line.text for line in lines).strip(FOOTNOTE_SIGNS)
    return _from_small_capitals(page, lines, text) if text.isupper() else text


def _from_small_capitals(page: Page, lines: Sequence[Span], text: str) -> str:
    """The smaller of two sizes of capitals stands for lower case."""
    places = (at for line in lines for at in range(line.start, line.end))
    sizes = [page.size(at) for at in places if page.text[at].isupper()]
    capitals = [at for at, letter in enumerate(text) if letter.isupper()]
    smaller = {at for at, size in zip(capitals, sizes, strict=False) if size < 0.9 * max(sizes)}
    if len(smaller) < len(capitals) / 3:
        return text
    return "".join(each.lower() if at in smaller else each for at, each in enumerate(text))


def _authors(page: Page, front: Front) -> list[str]:
    if not front.title:
        return []
    top = front.title[-1].lines[-1].bottom
    start = front.abstract[0] if front.abstract else None
    bottom = start.box.top if start and start.page == page.number else page.height
    lines = [each for each in text_lines(page.lines) if each.baseline > front.title[0].box.top]
    openings = (each.top for each in lines if parts.OPENING_SECTION.match(each.text))
    bottom = min([bottom, *(each for each in openings if each > top)])
    edge = min(each.box.left for each in front.title + front.abstract)
    under = [each for each in lines if top < each.baseline < bottom and each.right > edge]
    # A margin may name the editors and reviewers, or else the authors.
    end = front.abstract[-1].lines[-1].bottom if front.abstract else 0
    beside = [each for each in lines if each.right <= edge and each.baseline < end]
    return read_authors(page, under) or read_authors(page, beside)


def _keywords(blocks: Sequence[Block]) -> list[str]:
    for block, following in zip(blocks, [*blocks[1:], None], strict=True):
        if label := parts.KEYWORDS.match(block.text):
            listed = block.text[label.end() :] or (following.text if following else "")
            listed = re.sub(r"(?<=[a-z])-\n(?=[a-z])", "", listed)
            listed = CLASSIFICATION.split(listed)[0].rstrip(".")
            signs = KEYWORD_SIGNS.search(listed)
            # A list without signs has a keyword on each line.
            return [
                " ".join(each.split())
                for each in (KEYWORD_SIGNS.split(listed) if signs else listed.split("\n"))
                if each.strip()
            ]
    return []


def _doi(page: Page, front: Front, blocks: Sequence[Block]) -> str | None:
    """Not one that the abstract, the body or a footnote cites."""
    size = body_size(blocks)
    for block in blocks:
        if block.page != page.number or parts.SKIPPED_SECTION.match(block.text):
            break
        is_imprint = parts.IMPRINT.match(block.text) or parts.AFTER_ABSTRACT.match(block.text)
        is_body = block in front.abstract or (
            is_paragraph(block) and are_alike(block.box.size, size)
        )
        if is_imprint or not (is_body or re.match(r"[\d*∗†‡] ?(?:[A-Z]|http)", block.text)):
            found = (each.rstrip(".,;") for each in DOI.findall(text_with_addresses(block)))
            if doi := next((each for each in found if not parts.FOREIGN_DOI.search(each)), None):
                return str(doi)
    return None
