"""Make web addresses whole again, which line ends break and some fonts print without their _."""

import re
from collections.abc import Iterator
from ctypes import byref, c_int, create_string_buffer

import pypdfium2.raw as raw

from .blocks import Block
from .geometry import Page
from .spans import Span

OPEN_ADDRESS = re.compile(r"(?:https?:|www\.|\b(?:github|gitlab|huggingface)\.|\b10\.\d{4})\S*$")
MAY_GO_ON = re.compile(r"\S*(?:[/_=]|\w[.-]\w)|(?:com|org|io|net|html?)\b")
LACKS_REPOSITORY = re.compile(r"(?:\.com|\.co)/(?:[\w.-]+/)?$")
# Of the addresses that hide behind a word such as "here", only these are worth writing out.
WORTH_SHOWING = re.compile(r"github\.|gitlab\.|huggingface\.co|4open\.science|zenodo")
LONGEST_ADDRESS = 500


def with_addresses(page: Page, lines: list[Span]) -> list[Span]:
    """Give each line that can be clicked the address to which it leads."""
    for url, x, y in _hyperlinks(page):
        for line in lines:
            if line.contains(x, y):
                line.urls = (*line.urls, url)
    return lines


def text_with_addresses(block: Block, *, hidden: bool = False) -> str:
    """With `hidden`, a repository that only a click would show is added to its line."""
    text = block.text
    for line, url in ((each, url) for each in block.lines for url in each.urls):
        bare = re.sub(r"^https?://(?:www\.)?|/$", "", url)
        if bare in text:
            continue
        letters = r"\s?".join(re.escape(each) + "?" * (each in "_~-") for each in bare)
        if printed := re.search(rf"(?:https?:\s*/\s*/\s*)?(?:www\.\s*)?{letters}", text):
            text = text.replace(printed[0], url.rstrip("/"))
        elif hidden and WORTH_SHOWING.search(bare) and not WORTH_SHOWING.search(line.text):
            # Before a word that the line's end has cut, or before the full stop.
            end = re.search(r"(?: \S+-|[.,;]*)$", line.text)
            at = end.start() if end else len(line.text)
            text = text.replace(line.text, f"{line.text[:at]} ({url}){line.text[at:]}", 1)
    return _rejoined(text)


def _hyperlinks(page: Page) -> Iterator[tuple[str, float, float]]:
    """The page's clickable web addresses, each with its middle."""
    document = page.pdfium_page.pdf.raw
    position, link, box = c_int(), raw.FPDF_LINK(), raw.FS_RECTF()
    buffer = create_string_buffer(LONGEST_ADDRESS)
    while raw.FPDFLink_Enumerate(page.pdfium_page.raw, byref(position), byref(link)):
        buffer.value = b""
        raw.FPDFAction_GetURIPath(document, raw.FPDFLink_GetAction(link), buffer, len(buffer))
        if buffer.value.startswith(b"http") and raw.FPDFLink_GetAnnotRect(link, box):
            middle = page.point((box.left + box.right) / 2, (box.top + box.bottom) / 2)
            yield buffer.value.decode(errors="ignore"), *middle


def _rejoined(text: str) -> str:
    if "/" not in text:
        return text
    whole, *lines = text.split("\n")
    for line in lines:
        start = OPEN_ADDRESS.search(whole[whole.rfind(" ") + 1 :][-LONGEST_ADDRESS:])
        whole += line if start and _is_cut(start[0], line) else f"\n{line}"
    return whole


def _is_cut(address: str, following: str) -> bool:
    if "\n" in address or following.startswith("http"):
        return False
    if address.endswith(("-", "_", "=", "//", "http:", "https:", "www.")):
        return True
    if address.endswith("."):
        return bool(re.match(r"[a-z]|\d{3}|\S+/", following))
    is_open = address.endswith("/") and (
        LACKS_REPOSITORY.search(address) or MAY_GO_ON.match(following)
    )
    return bool(is_open or re.match(r"[/_]|\.\w", following))
