"""Split lists of authors, and spell each name as it is spoken."""

import re

import polars as pl

from ..wordlists import one_of
from .vocabulary import data_file

AND = re.compile(r",? (?:and|AND|&) ")
HAN = "[一-鿿]"
# A semicolon may also end an HTML entity, and a comma part the halves of a Japanese name.
SEPARATOR = re.compile(
    rf"(&#?\w+;|\\;)|[;|·•；，、]|(?<={HAN}{{2}}),(?={HAN}{{2}}| {HAN}{{3}})|(?<={HAN}{{3}}), "
)
HTML_SPACING = re.compile(r"(?i)&nbsp;|</?(?:b|i|u|em|strong|span|a)\b[^<>]*>")
HOLDS_SEVERAL = rf"[;；，、]|{HAN},"
INITIALS = re.compile(r"(?:[^\W\d_a-z]\.?[ -]{0,2}){1,4}")
SUFFIX = r"(?:Jr|Sr|II|III|IV|2nd|3rd|4th)\.?"
PARTICLES = re.compile(r"^(?:[a-z']{1,4} |(?:De|Van|Von|Der|Le|La|Di|Da|Del|El|Al) )+")
ASIDE = re.compile(r" ?\([^()]*\)")
LAST_FIRST = rf"^([^,]+), ?(?:({SUFFIX}), ?)?([^,]+?)(?:(?:, ?| )({SUFFIX}))?$"
GROUP_WORD = f"(?i:{one_of(data_file('words')['group_words'])})"
# One such word alone may be a surname.
GROUP = rf"\w {GROUP_WORD}\b|\b{GROUP_WORD} \w"
GROUP_WITH_SUBJECT = re.compile(rf"(?:[\w.]+ ){{0,4}}{GROUP_WORD} (?:of|for|on) ")
# Braces shield an organisation's name, commas and all, as they do in BibTeX.
KEEP_AS_WRITTEN = rf"^\{{[^{{}}]*\}}$|^[^,]+, ?(?:{SUFFIX}|Inc\.?|Ltd\.?)$|{GROUP}"
NOBODY = rf"(?i)^\W*{one_of(data_file('words')['placeholder_authors'])}\W*$"


def split_authors(text: str) -> list[str]:
    text = HTML_SPACING.sub(" ", text)
    if "\n" in text and not re.search("[,;；，、]| and ", text):
        return text.split("\n")
    text = re.sub(r",?(?: et al\.?| and others| ?…| ?\.\.\.)$", "", " ".join(text.split()))
    for _ in range(2):  # affiliations nest: "A. Name (1) ((1) A University, A Town)"
        text = ASIDE.sub("", text)
    if len(names := split_at_separators(text)) > 1 or _is_one_group(text):
        return names
    return [name for group in AND.split(text) for name in _split_at_commas(group)]


def split_at_separators(text: str) -> list[str]:
    """Split at the marks that no name holds, unlike a comma or "and"."""
    if text.startswith("{") and text.count("{") == 1 and text.endswith("}"):
        return [text]
    names = SEPARATOR.sub(lambda match: match[1] or "\n", " ".join(text.split())).split("\n")
    return [name.strip().removeprefix("and ") for name in names]


def given_names_first(names: pl.Series) -> pl.Series:
    """Make "Osk Verlund" of "Verlund, Osk"."""
    names = names.str.replace_all(r"\s+", " ").str.replace(r" ?\([0-9, ]+\)$", "")
    names = names.str.strip_chars(" ,;*")
    turned = names.str.replace(LAST_FIRST, "$3 $1 $2$4")
    is_kept = names.str.contains(KEEP_AS_WRITTEN) | names.str.contains(NOBODY)
    return names.zip_with(is_kept.fill_null(True), turned)


def _is_one_group(text: str) -> bool:
    """As are "Food and Drug Administration" and "Committee on Tides, Ports and Harbours"."""
    if not re.search(GROUP, text):
        return False
    parts = re.split(f"{AND.pattern}|, ", text)
    has_lone_word = any(" " not in part for part in parts)
    if GROUP_WITH_SUBJECT.match(text):
        return len(parts) == 2 or (len(parts) == 3 and has_lone_word and "." not in text)
    return len(parts) == 2 and has_lone_word


def _split_at_commas(text: str) -> list[str]:
    """Commas part names in "A Ash, B Birch", and a name's halves in "Ash, A., Birch, B."."""
    names: list[str] = []
    for part in filter(None, map(str.strip, text.split(","))):
        last = names[-1] if names else None
        is_open = last is not None and "," not in last
        is_surname = is_open and " " not in PARTICLES.sub("", last or "")
        if (
            (last and re.fullmatch(SUFFIX, part))
            or is_surname
            or (is_open and _is_given_name(part))
        ):
            names[-1] = f"{last}, {part}"
        else:
            names.append(part)
    if len(names) == 2 and " " not in names[1]:
        return [", ".join(names)]
    # PubMed ends its lists with a full stop, which is no part of the last initials.
    return [re.sub(r"(?<= [A-Z]{2})\.$", "", name) for name in names]


def _is_given_name(part: str) -> bool:
    return INITIALS.fullmatch(part) is not None and ("." in part or len(part) <= 2)
