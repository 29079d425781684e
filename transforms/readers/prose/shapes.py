"""What a line of prose looks like: a title, a list of names, a link, the rest of an abstract."""

import re

from ..identifiers import DOI_PREFIX, SICI_PART
from ..vocabulary import data_file

LONGEST_TITLE = 300
SENTENCE_END = re.compile(r"[.!?。！？][\"'”’)\]*_]*$")
SENTENCE_BREAK = re.compile(r"[a-z\d)]{2}(?<!\bvs)(?<!\bal)\. +[A-Z]|。.")
CUT_OFF = re.compile(r"(?:(?:^| )(?:an?|the|of|and|that)|,)\Z")
MARKDOWN_LINK = re.compile(r"\[((?:[^\[\]]|\[[^\[\]]*\]){0,400})\]\((\S{1,500}?)\)(?!\))")
ADDRESS = re.compile(
    rf"https?://(?:[^\s<>]|{SICI_PART})+|(?i:arxiv: ?)\S+|(?:(?i:doi): ?)?{DOI_PREFIX}/\S+"
)
PAPER_PAGE = re.compile(r"(?i)arxiv|doi\.org|openreview|^10\.|^doi")
BARE_ARXIV_ID = re.compile(r"\[?(?:(?i:arxiv): ?)?(\d{4}\.\d{4,5}(?:v\d+)?)\]?(?:[ \t:|–—-]+|$)")
NAME = re.compile(r"(?:(?:[^\W\d_a-z][\w.'’{}\\\"-]*|[a-z]{2,3}) ){1,4}[^\W\d_a-z][\w.'’{}\\\"-]*")
NO_ABSTRACT = re.compile(
    r"(?i)\W*(?:n/?a|none|tb[ad]|no abstract.{0,30}|abstract (?:not |un)\w+)\W*"
)
ABOUT_FILE = re.compile(
    r"(?i)\W*(?:(?:the )?end(?: of [\w ]{1,20})?\W*$|page \d+(?: of \d+|/\d+)?\W*$|total\W+\d"
    r"|\d+ (?:abstracts|papers|records|results)(?: in total| found| listed)?\W*$"
    r"|(?:generated|exported|downloaded|scraped|retrieved|last updated)\b.*\d\d"
    r"|(?:this (?:file|list|document|dump)|below|here|the following)\b.*\b(?:abstracts|papers)\b)"
)


def ends_sentence(text: str) -> bool:
    return SENTENCE_END.search(text[-8:]) is not None


def is_title_case(text: str, share: float = 0.85) -> bool:
    small = data_file("words")["function_words"]
    words = [w for w in text.split() if w[0].isalpha() and len(w) > 3 and w not in small]
    return len(words) >= 2 and sum(not word.islower() for word in words) >= share * len(words)


def is_title(text: str) -> bool:
    """Short, and no run of sentences."""
    if len(text) > LONGEST_TITLE or NO_ABSTRACT.fullmatch(text):
        return False
    is_cut_off = CUT_OFF.search(text[-6:])
    if (is_cut_off or is_self_referring(text)) and not is_title_case(text):
        return False
    if text.rstrip("\"”')*_").endswith((".", "。", "…")):
        return len(text) < 200 and is_title_case(text)
    if re.search(r"https?://\S+$", text) and re.search(r"\b(?:is|are|at)\b", text):
        return False
    return not SENTENCE_BREAK.search(text) or is_title_case(text) or len(text) < 90


def is_self_referring(text: str) -> bool:
    """As an abstract does, and a title does not."""
    return bool(
        re.search(r"(?:^|[.,] )(?:We|we) [a-z]|(?i:\bthis (?:paper|work|study|article))", text)
    )


def is_short_sentence(text: str) -> bool:
    return len(text) < 200 and not SENTENCE_BREAK.search(text) and not NO_ABSTRACT.fullmatch(text)


def is_whole_statement(text: str) -> bool:
    """A sentence that could be an abstract, unlike an affiliation, a citation or a note."""
    is_cited = re.search(r"\b(?:19|20)\d\d\b|\b(?:pp|pages|vol)\b|@|^\w+:", text)
    is_plain = len(text) > 60 and not is_cited and not is_title_case(text, share=0.5)
    return ends_sentence(text) and (is_self_referring(text) or is_plain)


def is_names(text: str, alone: bool = False) -> bool:
    """A list of people. One name `alone` looks like a short title, so it needs the benefit."""
    if len(text) > 20_000:
        return False
    text = re.sub(r"\([^()]*\)|[\d*†‡¹²³⁴]+|^[Bb]y |,? et al\.?", "", text.strip("_* "))
    names = [name.strip() for name in re.split(r"[,;·&]| and ", text) if name.strip()]
    small = data_file("words")["function_words"]
    if ":" in text or any(word in small for word in text.split()):
        return False
    if re.fullmatch(r"(?:[^\W\d][\w'’ -]{1,30}, (?:[A-Z]\.[ -]?)+(?>(?:[,;&]| |and)*))+", text):
        return True
    if ";" in text and all(part.count(",") == 1 for part in text.split(";")):
        return True
    is_listed = len(names) > 1 and (alone or bool(re.search("[,;·]", text)))
    is_one = alone and len(names) == 1 and len(names[0].split()) <= 3
    # A long list may hold an odd name or two, or end in half a name at a line's end.
    odd = sum(not NAME.fullmatch(name) for name in names)
    return (is_listed or is_one) and odd <= (len(names) + 1) // 4


def is_links(text: str) -> bool:
    """Nothing but links and ids, with a word or two to name them."""
    if len(text) > 1_000 or "\\href" in text or "\\url" in text:
        return False
    if BARE_ARXIV_ID.fullmatch(text):
        return True
    rest = MARKDOWN_LINK.sub(lambda link: link[1] if len(link[1].split()) > 2 else "", text)
    rest = re.sub(r"\[[^\[\]]{0,30}\]", "", ADDRESS.sub("", rest))
    return bool(ADDRESS.search(text)) and len(re.findall(r"\w+", rest)) <= 1


def section_of(text: str) -> str | None:
    """The part of an abstract that a paragraph opens, as in "Methods:" or "Code:"."""
    words = data_file("words")
    label = re.match(r"[*_ ]*([a-z ]+)[*_]*:", text[:60].casefold())
    is_known = label and label[1] in words["link_labels"] + words["abstract_sections"]
    return label[1] if label and is_known else None


def is_continuation(text: str) -> bool:
    """Whether a paragraph cannot be the start of an abstract."""
    words = data_file("words")
    start = text[:60].lstrip("*_ ").casefold()
    if section := section_of(text):
        return section not in words["opening_sections"]
    if len(text) < 250 and "http" in text and not SENTENCE_BREAK.search(text):
        return True
    return start.startswith(tuple(words["continuations"])) or bool(re.match(r"[-*•] ", text))


def names_collection(text: str) -> bool:
    """Whether a heading speaks of papers in the plural, as no paper's title is likely to."""
    pattern = r"(?i)^(?:\w+ ){0,2}(?:abstracts|papers|reading list)\b|\b(?:abstracts|papers)\W*$"
    return len(text.split()) <= 12 and bool(re.search(pattern, text)) and ":" not in text[:-1]


def is_about_file(text: str) -> bool:
    """A preamble or a footer, such as "Page 1 of 3" or "Exported on 4 March"."""
    return len(text) < 200 and bool(ABOUT_FILE.match(text)) and not is_self_referring(text)


def is_abstract_section(text: str) -> bool:
    return text.strip("*_:. ").casefold() in data_file("words")["abstract_sections"]


def is_wordy(text: str) -> bool:
    """Several words and few symbols, unlike a line of code or of a log."""
    letters = sum(character.isalpha() or character == " " for character in text)
    return len(text.split()) >= 3 and letters > 0.85 * len(text)


def is_broken_off(paragraph: str, following: str) -> bool:
    """Whether a blank line fell in mid-sentence, as at a page break."""
    is_open = re.search(r"[a-z,-]$", paragraph[-1:]) and not paragraph.islower()
    return paragraph.endswith(":") or bool(is_open and re.match(r"[a-z]+[ ,.]", following))
