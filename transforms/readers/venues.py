"""Recognise a heading such as "NeurIPS 2026 Papers", which gives a venue and a year."""

import re
from functools import cache

from .vocabulary import data_file

YEAR = re.compile(r"(?<!\d)((?:19|20)\d\d)(?!\d)|(?<=[A-Za-z]) ?['’](\d\d)\b")
# A date, an id or a link holds digits that only look like a year.
NOT_IN_HEADINGS = re.compile(r"\d{4}[-.]\d\d|://")
ASIDE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
PUNCTUATION = " \t:;,.–—-|/()[]*_#=~"
# An emoji, a comment's mark or an HTML tag around a heading.
DECORATION = re.compile(r"</?(?:h[1-6]|b|p|title|strong)>|^[^\w\s(\[\"'“$<]+ ")
LONGEST_HEADING = 160


def venue_heading(text: str) -> dict[str, str] | None:
    """The venue and year that a heading sets, or None if the text is no such heading."""
    if len(text) > LONGEST_HEADING or not (YEAR.search(text) or _has_heading_word(text)):
        return None
    text = DECORATION.sub("", text)
    return _edition(text) or (None if NOT_IN_HEADINGS.search(text) else _loose_heading(text))


def _has_heading_word(text: str) -> bool:
    words = re.findall(r"[^\W_]+", text.casefold())
    return not _heading_words().isdisjoint(words)


@cache
def _heading_words() -> frozenset[str]:
    return frozenset(data_file("words")["venues"] + data_file("words")["list_words"])


def _edition(text: str) -> dict[str, str] | None:
    """A name, its year, then words about the list: "ICML 2025 Papers on Robots, Page 2"."""
    known = data_file("words")
    short_name = re.search(r"\(([^()]+\d)\)$", text)
    if short_name and text.casefold().startswith(tuple(known["series"])):
        return venue_heading(short_name[1])
    year = YEAR.search(text) or re.search(r"()(?<=[A-Z]) ?([12]\d)(?= Papers)", text)
    if year is None or NOT_IN_HEADINGS.search(text[: year.end() + 3]):
        return None
    before = ASIDE.sub(" ", text[: year.start()]).replace("_", " ").split()
    after = re.findall(r"[^\W_]+", text[year.end() :].casefold())
    months = [names[0] for names in known["months"]]
    fillers = [*known["heading_fillers"], *known["heading_joiners"], *months]
    name = [word for word in before if word.strip(PUNCTUATION)]
    bare = [word.strip(PUNCTUATION).casefold() for word in name]
    kept = [n for n, word in enumerate(bare) if word not in fillers]
    if not kept or kept[-1] - kept[0] > 5:
        return None
    name, bare = name[kept[0] : kept[-1] + 1], bare[kept[0] : kept[-1] + 1]
    lists = set(known["list_words"])
    is_list = lists.intersection(after[:5] or re.findall(r"\w+", text.casefold()))
    is_phrase = any(word.islower() and word != "and" for word in name) or lists.intersection(bare)
    is_phrase = is_phrase or set(after[:2]).intersection(known["title_words"])
    is_sentence = text.rstrip().endswith((".", "?")) and len(after) > 1
    is_workshop = "workshop" in after or "workshops" in after
    if not is_list or is_phrase or is_sentence or is_workshop or "(" in "".join(name):
        return None
    return {"venue": " ".join(name).strip(PUNCTUATION), "year": year[1] or f"20{year[2]}"}


def _loose_heading(text: str) -> dict[str, str] | None:
    known = data_file("words")
    year = YEAR.search(text)
    rest = ASIDE.sub(" ", YEAR.sub(" ", text, count=1)).replace("_", " ")
    words = [word for token in rest.split() if (word := token.strip(PUNCTUATION))]
    lowered = {word.casefold() for word in words}
    name = _without_fillers(words, [*known["heading_fillers"], *known["heading_joiners"]])
    if not name and ASIDE.search(text):
        return venue_heading(re.sub(r"[()\[\]]", " ", text))
    if lowered.intersection(known["title_words"]) or not all(
        word[0].isalnum() for word in name[:1]
    ):
        return None
    small = {
        *known["heading_joiners"],
        *known["heading_fillers"],
        *known["event_words"],
        *known["venues"],
        "on",
    }
    if any(word.isalpha() and word.islower() and word not in small for word in name):
        return None
    is_event = bool(lowered.intersection(known["event_words"]))
    is_known = len(name) <= 3 and bool(lowered.intersection(known["venues"]))
    is_list = bool(lowered.intersection(known["list_words"]))
    if year is None:
        is_heading = (is_known and (is_list or len(name) == 1)) or (is_event and is_list)
    else:
        is_acronym = 0 < len(name) <= 2 and sum(map(str.isupper, name[0])) >= 2
        is_short_list = is_list and len(name) <= 4
        is_heading = is_known or is_acronym or is_short_list or not name or is_event
    is_sentence = text.rstrip().endswith((".", "?")) and not (is_list and len(name) <= 2)
    if not is_heading or is_sentence or len(name) > 14:
        return None
    heading = {"venue": " ".join(name)} if name else {}
    return heading | {"year": year[1] or f"20{year[2]}"} if year else heading


def _without_fillers(words: list[str], fillers: list[str]) -> list[str]:
    kept = [
        n for n, word in enumerate(words) if word.casefold() not in fillers and not word.isdigit()
    ]
    return words[kept[0] : kept[-1] + 1] if kept else []
