"""Take off the copyright line that a publisher or a database puts before or after an abstract."""

import polars as pl

SIGN = r"(?:©|Ⓒ|\([Cc]\))"
YEAR = r"(?:19|20)\d\d\b"
HINT = r"©|Ⓒ|\([Cc]\)|(?i:copyright|rights reserved|published by)"
# "(c)" alone may number a list, and "Copyright" begin a sentence on the subject.
NOTICE = (
    rf"(?:(?:Crown )?(?i:copyright):? ?(?:{SIGN}|{YEAR}|(?:of|by) (?:the )?\p{{Lu}})|©|Ⓒ"
    rf"|\([Cc]\) ?(?:{YEAR}|The Author|(?:\p{{Lu}}[\pL.&-]*,? ){{1,6}}{YEAR}))"
)
CLOSING = r"(?:This article is protected by copyright|All [Rr]ights [Rr]eserved|Published by \p{Lu})"
TAIL = (
    rf"(?:([.!?。\])”\"]) ?\(?(?:{NOTICE}|{CLOSING})| ?(?:Copyright )?©).{{0,400}}$"
    r"|([.!?]) ?\([^()]*(?:\([Cc]\)[^()]*)?(?i:all rights reserved)\.?\)\.?$"
)
# A holder's name has full stops of its own, as in "Example Press B.V. and J. Ash.".
HOLDER = r"(?:\b\p{Lu}\.|\b(?:Ltd|Inc|Co)\.,? \p{Ll}|\.[^ ]|[^.]){0,200}?"
SEQUEL = r"(?:(?:All [Rr]ights [Rr]eserved|Published by|Licensee|This is an open.access)[^.]*\. ?)*"
# So its end is in doubt, and it is taken to be the first stop before what reads as a sentence.
SENTENCE = r"(\p{Lu}[\pL\d-]*[:,]|\p{Lu}[\pL\d-]* (?:\S+ )?\p{Ll}|\p{Lu}\S+ \p{Lu})"
HEAD = rf"^{NOTICE}{HOLDER}\. ?{SEQUEL}{SENTENCE}"


def without_copyright_lines(abstracts: pl.Series) -> pl.Series:
    return abstracts.str.replace(HEAD, "$1").str.replace(TAIL, "$1$2")
