"""Show the formulas that stay LaTeX in the warehouse as a reader would see them in print."""

import re
from functools import lru_cache

from markupsafe import Markup, escape

from ..transforms.markup.latex import GROUP, latex_converter

# Prices have neither a command nor a script between their dollars.
FORMULA = re.compile(r"(\$\$[^$]{1,300}\$\$|\$(?=[^$]{0,300}[\\^_])[^$]{1,300}\$(?!\d))")
SCRIPT = re.compile(rf"(?<!\\)([\^_])\s*(?:{GROUP}|(\\[A-Za-z]+(?:{GROUP})?|[^\s\\]))")
# Noncharacters stand for the tags while the converter, and then the escaping, do their work.
STAND_INS = {"^": "\ufde0\ufde1", "_": "\ufde2\ufde3"}
TAGS = str.maketrans({"\ufde0": "<sup>", "\ufde1": "</sup>", "\ufde2": "<sub>", "\ufde3": "</sub>"})


def typeset(text: str) -> Markup:
    pieces = FORMULA.split(text)
    return Markup().join(_formula(each) if at % 2 else each for at, each in enumerate(pieces))


@lru_cache(1_000)
def _formula(written: str) -> Markup:
    source = re.sub(r"(?<!\\)%", r"\\%", written.translate(dict.fromkeys(TAGS)).strip("$"))
    try:
        text = latex_converter().latex_to_text(_with_stand_ins(source))
    except Exception:
        # Broken LaTeX fails in many ways.
        return escape(written)
    is_whole = all(
        text.count(start) == text.count(end) for start, end in map(tuple, STAND_INS.values())
    )
    # A command that the converter does not know, such as an author's own, leaves nothing.
    if not is_whole or not text.strip():
        return escape(written)
    return Markup(str(escape(text)).translate(TAGS))


def _with_stand_ins(source: str) -> str:
    def wrapped(script: re.Match[str]) -> str:
        signs = STAND_INS[script[1]]
        return f"{signs[0]}{{{_with_stand_ins(script[2] or script[3] or '')}}}{signs[1]}"

    return SCRIPT.sub(wrapped, source)
