"""Patterns for the words by which the parts of a paper announce themselves."""

import re
from pathlib import Path

from ..wordlists import one_of, read_wordlists


def _pattern(template: str) -> re.Pattern[str]:
    """<name> stands for any entry of that list."""
    lists = read_wordlists(Path(__file__).parent / "data", "parts")
    return re.compile(re.sub(r"<(\w+)>", lambda name: one_of(lists[name[1]]), template), re.I)


NUMBERING = r"(?:\d{1,2}|(?-i:[IVX]{1,5}|[A-Z]))(?:\.\d{1,2})*\.?"
# A label stands alone, or before a sign or a capital: "Abstract reasoning is hard" has none.
LABEL_END = r"(?:\s*[.:—–-]+\s*|\s*$|\s+(?=(?-i:[^a-z\s])))"

ABSTRACT = _pattern(rf"(?=(?-i:[A-Z]|a b))<abstract>{LABEL_END}")
KEYWORDS = _pattern(rf"(?=(?-i:[A-Z]))<keywords>{LABEL_END}")
AFTER_ABSTRACT = _pattern("(?=(?-i:[^a-z]))<after_abstract>")
ABSTRACT_PART = _pattern(r"<abstract_parts>(?: and \w+)?(?:\s*[.:—]|\s*$)")
OPENING_SECTION = _pattern(rf"(?:({NUMBERING})\s*\|?\s*)?<opening_sections>\b")
KNOWN_SECTION = _pattern(rf"(?:{NUMBERING} )?(?:<opening_sections>|<other_sections>)[.:]?$")
SKIPPED_SECTION = _pattern(rf"(?:{NUMBERING} )?(?=(?-i:[A-Z]))<skipped_sections>:?$")
NUMBERED = re.compile(rf"(?:Appendix )?({NUMBERING}) +(?=[^\Wa-z_])")
CAPTION = _pattern(r"<captions> ?[A-Z]?\.?[\dIVX]+(?:\.\d+)?(?:\s*[.:|]|\s*$|\s+(?-i:[A-Z]))")
IMPRINT = _pattern("<imprints>")
BANNER = _pattern("<banners>|<imprints>")
BOOK = _pattern("<books>")
NOT_PERSON = _pattern(r"\b<not_people>\b")
TITLE_OF_PERSON = _pattern(r"\b<titles_of_people>")
NAME_PARTICLE = _pattern("<name_particles>")
FOREIGN_DOI = _pattern("<foreign_dois>")
SENTENCE_END = re.compile(r"(?:[!?。]|(?<!\d)\.|\.(?!\d))[\"'”’)\]\d,∗*†]{0,6}$")


def without_label(abstract: str) -> str:
    label = ABSTRACT.match(abstract)
    return abstract[label.end() :] if label else abstract
