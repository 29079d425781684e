"""LaTeX. Styling and decorated words or numbers are resolved; a real formula stays as written."""

import logging
from functools import cache

import polars as pl
from pylatexenc.latex2text import LatexNodes2Text

from .rewriting import rewrite, rewrite_spans, shield, stand_in, substitute, where
from .scripts import lowered, raised

STYLE = (
    r"\\(?:text(?:bf|it|tt|sc|rm|sf|sl|up|md|normal)?|emph|underline|uline|ul|mbox|hbox|textnormal"
    r"|math(?:bf|rm|it|sf|tt)|bm|boldsymbol|pmb|operatorname|ensuremath|num|hl|enquote)\s*"
)
SWITCH = r"\\(?:bf|it|em|rm|sc|tt|sf|sl|bfseries|itshape|scshape|small|large|boldmath)\b\s*"
GROUP = r"\{((?:[^{}]|\{[^{}]*\})*)\}"
SYMBOL = (
    r"\\unicode\{x[0-9A-Fa-f]{2,3}\}|\\unicode\{x[0-9A-Ca-c][0-9A-Fa-f]{3}\}|"
    r"""\\['"`^~=.](?:\{\\?[A-Za-z]\}|\\i\b|[A-Za-z])"""
    r"|\\[cvuHkr](?:\{\\?[A-Za-z]\}| [a-z]\B)|\\[A-Za-z]+"
)

# Between dollars stands either one unspaced run, or text that shows itself as maths by how it
# starts or by a command. "$5 and $10" and "$5-$10" are neither, and stay prices.
MATH = (
    r"\$\$[^$]+\$\$|\\\(.+?\\\)|\\\[.+?\\\]"
    r"|\$[^\s$]*[^\s$/(–,-]\$|\$[+-]+\$|\$[^\s\d$](?:[^$]*[^\s$])?\$"
    r"|\$[^$]{0,12}(?:\\[A-Za-z%]|[\^_=<>])[^$]{0,200}\$|\$\d[\d.,\s+*/-]*\w\$"
)
# What is left of a formula that more than decorates a word or a number.
FORMULA = r"[\\^_{}]|\pL[(\[|]|[\pL)\]]\s*[=<>≤≥≈≠∈⊂⊆→+/×·]\s*[\w(\[-]|\d\s*[=<>≤≥+/]\s*\pL"

NAMED_SIGNS = {
    "textbackslash": "\\",
    "textasciicircum": "^",
    "textasciitilde": "~",
    "textbraceleft": "{",
    "textbraceright": "}",
}
URLS = [
    (rf"\\(?:href|hyperlink)\s*\{{([^{{}}]*)\}}\s*{GROUP}", "[$2]($1)"),
    (r"\[((?:[^\[\]]|\[[^\[\]]*\])*)\]\(((?:www\.|github\.com/)[^\s()]+)\)", "[$1](https://$2)"),
    (r"\\(?:url|path|href)\s*\{([^{}]*)\}", "$1"),
]
# Three passes undo three levels of nesting.
STYLES = [
    (r"\\(?:textcolor|colorbox)\s*(?:\[[^\]]*\])?\{[^{}]*\}", r"\text"),
    (r"\\color\s*\{[^{}]*\}", r"\rm "),
    *[(STYLE + GROUP, "$1"), (rf"\{{\s*{SWITCH}((?:[^{{}}]|\{{[^{{}}]*\}})*)\}}", "$1")] * 3,
    (SWITCH, ""),
    (r"\\(?:xspace|noindent|protect|!|/|@)", ""),
    (r"\\(?:[,;: ]|\\|q?quad\b|newline\b|par\b)", " "),
    (r"\{([,.%+=-])\}", "$1"),
    (r"\\([%&])", "$1"),
    (r"\{\\deg\}|\\degree\b", "°"),
]
IN_MATH = [
    (r"\\mathcal\s*\{([A-NP-Z])\}", "$1"),
    (r"\^\s*(?:\\circ\b|\{\\circ\})", "°"),
    (r"\^\{?(st|nd|rd|th)\}?$", "$1"),
    (r"\\ast\b|\\star\b", "*"),
    (r"\\sim\b\s*", "~"),
]
IN_TEXT = [
    (r"[~\s]*\\(?:cite[a-z]*|label)\*?(?:\[[^\]]*\])*\{[^{}]*\}", ""),
    (rf"\s*\\footnote\s*{GROUP}", " ($1)"),
    (r"\\textsuperscript\s*\{(\d+)\}", "^{$1}"),
    (r"\\textsubscript\s*\{(\d+)\}", "_{$1}"),
    (r"\\text(?:super|sub)script\s*\{([^{}]*)\}", "$1"),
    (r"\\SI\{([^{}]*)\}\{([^{}]*)\}", "$1 $2"),
    (r"\\(?:begin|end)\{(?:abstract|itemize|enumerate)\}|\\item\b", " "),
    (r"\\-", ""),
    (r"\\(i)(e)\b\.?|\\(e)(g)\b\.?", "$1$3.$2$4."),
    (r"\\etal\b\.?", "et al."),
]
TYPOGRAPHY = [
    (r"``([^`]*?)(?:''|\")", "“$1”"),
    (r"(^|\s)`([^`']{1,80})'", "$1‘$2’"),
    (r"([^-])---([^-])", "$1—$2"),
    (r"([\w%×)])--([\w(])", "$1–$2"),
    (" -- ", " – "),
    (r"([\pL.,])~([\pL(\[])", "$1 $2"),
    (r"(\pL\.)~(\d)", "$1 $2"),
]
# Braces that only group or protect. A set such as {0, 1}, or a command's argument, stays.
BRACES = [(r"(^|[^\w\\}]|\b\w+)\{([^{},\\]*)\}", "$1$2")] * 2


def shield_named_signs(texts: pl.Series) -> pl.Series:
    """The signs that LaTeX can only write by name, which stay literal even in a URL."""

    def resolve(command: str) -> str:
        return stand_in(NAMED_SIGNS[command[1:].rstrip("{} ")])

    named = rf"\\(?:{'|'.join(NAMED_SIGNS)})\b(?:\{{\}}| )?"
    return where(texts, named, lambda part: substitute(part, named, resolve))


def resolve_urls(texts: pl.Series) -> pl.Series:
    """Turn LaTeX's links into bare addresses or Markdown links."""
    return where(texts, r"\\(?:href|hyperlink|url|path)", lambda part: rewrite(part, URLS))


def resolve_latex(texts: pl.Series) -> pl.Series:
    texts = where(texts, r"\\[$_#*{}]", _shield_escapes)
    texts = where(texts, MATH, lambda part: rewrite_spans(part, MATH, _resolve_math))
    texts = where(texts, r"[\\{]", _resolve_commands)
    return where(texts, "[`~]|--", lambda part: rewrite(part, TYPOGRAPHY))


def _shield_escapes(texts: pl.Series) -> pl.Series:
    # The backslash stays until we know that the escape is not inside a formula.
    return texts.str.replace_many(
        [f"\\{character}" for character in "$_#*{}"],
        [f"\\{stand_in(character)}" for character in "$_#*{}"],
    )


def _unescape(texts: pl.Series) -> pl.Series:
    return texts.str.replace_all(r"\\([\x{FDD0}-\x{FDDF}])", "$1")


def _resolve_math(spans: pl.Series) -> pl.Series:
    inside = spans.str.replace_all(r"^(?:\$+|\\[(\[])|(?:\$+|\\[)\]])$", "")
    is_styled_text = inside.str.contains(rf"^(?:\s*{STYLE}{GROUP})+\s*$|https?://")
    plain = _unescape(rewrite(inside, [*STYLES, *IN_MATH]))
    plain = _shift_scripts(substitute(plain, SYMBOL, _symbol), r"\{[\d+*-]+\}|[\d+*]")
    plain = rewrite(plain, [*BRACES, (r"\s+([×%])\s*$", "$1"), (r"([α-ωΑ-Ω])\s+", "$1")])
    is_formula = plain.str.contains(FORMULA) & ~(is_styled_text & ~plain.str.contains(r"[\\^{}]"))
    return shield(spans.zip_with(is_formula, plain.str.strip_chars()))


def _resolve_commands(texts: pl.Series) -> pl.Series:
    texts = _unescape(rewrite(texts, [*IN_TEXT, *STYLES]))
    texts = _shift_scripts(substitute(texts, SYMBOL, _symbol), r"\{\d+\}")
    # The argument of a command that we do not know keeps its braces.
    texts = rewrite_spans(texts, rf"\\[A-Za-z]+(?:{GROUP})+", shield)
    return rewrite(texts, BRACES)


def _shift_scripts(texts: pl.Series, argument: str) -> pl.Series:
    def shift(script: str) -> str:
        content = script[1:].strip("{}")
        if script[0] == "^":
            return raised(content)
        return lowered(content) if content.isdigit() else script

    return substitute(texts, rf"[\^_](?:{argument})", shift)


@cache
def _symbol(command: str) -> str:
    """The character that a command or an accent stands for, else the command itself."""
    if command.startswith(r"\unicode{"):
        return chr(int(command[10:-1], 16))
    try:
        text: str = latex_converter().latex_to_text(command)
    except Exception:
        # A command that needs arguments fails in many ways when it is given none.
        return command
    is_character = len(text) == 1 and not text.isspace() and text not in "√\\"
    is_word = text == command[1:] and command.endswith("TeX")
    return text if is_character or is_word else command


@cache
def latex_converter() -> LatexNodes2Text:
    logging.getLogger("pylatexenc").setLevel(logging.ERROR)
    return LatexNodes2Text()
