"""Turn the glyphs that PDFium reports into the letters that a reader sees."""

import re
from collections.abc import Callable
from unicodedata import normalize

# What PDFium puts for a hyphen at a line's end, in a page's text and for a single character.
LINE_END_HYPHENS = "\ufffe\x02"
# TeX's older fonts draw an accent as a glyph of its own, before its letter.
ACCENTS = dict(
    zip(
        "´¨ˆ˜¯˘˙˚˝ˇ¸˛`",
        "\u0301\u0308\u0302\u0303\u0304\u0306\u0307\u030a\u030b\u030c\u0327\u0328\u0300",
        strict=True,
    )
)
ACCENTED = re.compile(r"((?<=\w)`|[´¨ˆ˜¯˘˙˚˝ˇ¸˛])([A-Za-zı])")
TRAILING_CEDILLA = re.compile("(?<=[cCsS])¸(?![cCsS])")
# PDFium may report such an accent some words away from its letter, between spaces of its making.
STRAY_ACCENTS = re.compile(r" ?[´¨ˆ˜˘˚˝ˇ¸˛`](?: ?[´¨ˆ˜˘˚˝ˇ¸˛`])* ?")
FARTHEST_LETTER = 120
# A font without a map to Unicode gives its ligatures by their places in TeX's two encodings.
UNMAPPED_LIGATURES = {
    **dict(zip("\x0b\x0c\x0e\x0f", ("ff", "fi", "ffi", "ffl"), strict=True)),
    **dict(zip("\x1b\x1c\x1d\x1e\x1f", ("ff", "fi", "fl", "ffi", "ffl"), strict=True)),
}
UNMAPPED = re.compile(r"(?<=[a-z]{2})[\x0b-\x1f]|[\x0b-\x1f](?=[a-z]{2})")
LIGATURE = re.compile("[ﬀ-ﬆ]")
NO_LETTER = re.compile(r"[\x00-\x1f\x7f-\x9f\ue000-\uf8ff\ufffd-\uffff]")


def with_accents_placed(text: str, sides: Callable[[int], tuple[float, float]]) -> str:
    """Put each stray accent on the letter under it. Every character keeps its place."""
    strays = [each for each in STRAY_ACCENTS.finditer(text) if " " in each[0]]
    if not strays:
        return text
    letters = list(text)
    for stray in strays:
        start, end = stray.span()
        first = max(text.rfind("\n", 0, start), start - FARTHEST_LETTER, 0)
        near = [at for at in (end, *range(start - 1, first - 1, -1)) if text[at : at + 1].isalpha()]
        hosts = {}
        for at in (at for at in range(start, end) if text[at] != " "):
            middle = sum(sides(at)) / 2
            host = next((each for each in near if _is_between(middle, *sides(each))), at)
            hosts[host] = normalize("NFC", text[host].replace("ı", "i") + ACCENTS[text[at]])
        if all(len(each) == 1 and each.isalpha() for each in hosts.values()):
            left, right = sides(end) if end in near else (0, 0)
            is_in_word = start - 1 in near and abs(left - sides(start - 1)[1]) < 0.2 * (
                right - left
            )
            letters[start:end] = ("\ufffd" if is_in_word else " ") * (end - start)
            for host, letter in hosts.items():
                letters[host] = letter
    return "".join(letters)


def _is_between(x: float, left: float, right: float) -> bool:
    return left < x < right


def readable(glyphs: str) -> str:
    if glyphs.isascii() and glyphs.isprintable() and "`" not in glyphs:
        return glyphs
    if glyphs.endswith((*LINE_END_HYPHENS, "\xad")):
        glyphs = glyphs[:-1] + "-"
    # A letter beyond the first 65,536, such as a mathematical one, comes in two halves.
    text = glyphs.encode("utf-16", "surrogatepass").decode("utf-16", "ignore")
    text = UNMAPPED.sub(lambda code: UNMAPPED_LIGATURES.get(code[0], ""), text)
    text = LIGATURE.sub(lambda ligature: normalize("NFKC", ligature[0]), text)
    text = TRAILING_CEDILLA.sub(ACCENTS["¸"], text)
    text = ACCENTED.sub(lambda pair: pair[2].replace("ı", "i") + ACCENTS[pair[1]], text)
    return normalize("NFC", NO_LETTER.sub("", text.replace("\t", " ").replace("\xa0", " ")))
