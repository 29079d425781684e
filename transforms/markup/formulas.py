"""Formulas in JATS and MathML become LaTeX, once, whatever alternatives they come in."""

import re
from html import escape
from xml.etree.ElementTree import Element, ParseError, fromstring

import polars as pl

from .rewriting import rewrite, substitute, where

FORMULA_TAGS = ("inline-formula", "disp-formula", "alternatives", "math", "tex-math")
SPANS = "|".join(rf"<(?:\w+:)?{tag}\b[^<>]*>(?s:.*?)</(?:\w+:)?{tag}>" for tag in FORMULA_TAGS)
# PubMed Central wraps each formula in a LaTeX document of its own.
DOCUMENT = r"(?s)\\documentclass.{0,1000}?\\begin\{document\}\s*(.*?)\s*\\end\{document\}"
# OpenAlex drops the tags round a formula's TeX, and leaves its MathML beside it.
MATHML_AFTER_TEX = r"(?s)(\$\$)\s*<(?:\w+:)?math\b.*?</(?:\w+:)?math>"
LAYOUTS = {
    "msup": "{}^{{{}}}",
    "msub": "{}_{{{}}}",
    "msubsup": "{}_{{{}}}^{{{}}}",
    "munder": "{}_{{{}}}",
    "munderover": "{}_{{{}}}^{{{}}}",
    "mfrac": r"\frac{{{}}}{{{}}}",
    "mroot": r"\sqrt[{1}]{{{0}}}",
}
# Invisible operators, such as the "times" between a and b in ab.
UNSEEN = re.compile("[\u2061-\u2064]")


def resolve_formulas(texts: pl.Series) -> pl.Series:
    """Formulas that an exporter left in a text as mark-up."""

    def resolve(part: pl.Series) -> pl.Series:
        part = rewrite(part, [(MATHML_AFTER_TEX, "$1")])
        return rewrite(substitute(part, SPANS, _from_markup), [(DOCUMENT, "$1")])

    return where(texts, r"math>|formula>|\\documentclass", resolve)


def formula_text(formula: Element) -> str:
    """The author's TeX if there is any, else what the MathML lays out."""
    for element in formula.iter():
        is_tex = element.tag == "tex-math" or "tex" in element.get("encoding", "").lower()
        if is_tex and (tex := re.sub(DOCUMENT, r"\1", element.text or "").strip().strip("$ ")):
            return tex if tex.startswith(("\\(", "\\[")) else f"${tex}$"
    text = UNSEEN.sub("", _laid_out(formula))
    return f"${text}$" if re.search(r"[\\^_]", text) else text


def _laid_out(element: Element) -> str:
    if element.tag.startswith("annotation") or element.tag in ("label", "mphantom"):
        return ""
    parts = [_laid_out(child) for child in element]
    if element.tag == "alternatives":
        return next(filter(None, parts), "")
    layout = LAYOUTS.get(element.tag, "")
    if layout and len(parts) == len(re.findall(r"\{\d?\}", layout)):
        return layout.format(*parts)
    if element.tag == "mfenced":
        return element.get("open", "(") + ",".join(parts) + element.get("close", ")")
    tails = [(child.tail or "").strip() for child in element]
    text = (element.text or "").strip() + "".join(map(str.__add__, parts, tails))
    wrappers = {"msqrt": r"\sqrt{{{}}}", "sup": "^{{{}}}", "sub": "_{{{}}}"}
    return wrappers.get(element.tag, "{}").format(text)


def _from_markup(markup: str) -> str:
    # Cut out of its document, a formula has lost the declarations of its prefixes.
    plain = re.sub(r"""\s(?:xmlns(?::\w+)?|\w+:\w+)=(["']).*?\1""", "", markup)
    plain = re.sub(r"(</?)\w+:", r"\1", plain)
    plain = re.sub(r"&(?!#\w+;|lt;|gt;|amp;)|<(?![/!?\w])", lambda sign: escape(sign[0]), plain)
    try:
        return formula_text(fromstring(plain))
    except (ParseError, RecursionError):
        return markup
