"""Recognise a heading such as "NeurIPS 2026 Papers", which gives a venue and a year."""

import re

from .vocabulary import data_file

YEAR = re.compile(r"(?<!\d)((?:19|20)\d\d)(?!\d)|(?<=[A-Za-z]) ?['’](\d\d)\b")
# A date, an id or a link holds digits that only look like a year.
NOT_IN_HEADINGS = re.compile(r"\d{4}[-.]\d\d|://")
ASIDE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
PUNCTUATION = " \t:;,.–—-|/()[]*_#=~"
LONGEST_HEADING = 160


def venue_heading(text: str) -> dict[str, str] | None:
    """The venue and year that a heading sets, or None if the text is no such heading."""
    if len(text) > LONGEST_HEADING or NOT_IN_HEADINGS.search(text):
        return None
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
    is_list = bool(lowered & {"papers", "abstracts", "proceedings", "submissions"})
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
