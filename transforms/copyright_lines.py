"""Take off the copyright line that a publisher or a database puts before or after an abstract."""

import polars as pl

# A file that was decoded wrongly on its way has U+FFFD for the sign.
HINT = r"©|Ⓒ|\ufffd|\([Cc]\)|[Cc]opyright|COPYRIGHT|[Rr]ights [Rr]eserved|Published by"
MOST_CHARACTERS = 500

YEAR = r"(?:19|20)[0-9]{2}"
# "(c)" alone may number a list, and "Copyright" begin a sentence on the subject.
NOTICE = (
    rf"(?:(?:Crown )?(?i:copyright):? ?(?:©|\ufffd|\([Cc]\)|{YEAR}|(?:of|by) (?:the )?[A-Z])|©|Ⓒ"
    rf"|(?:\([Cc]\)|\ufffd) ?(?:{YEAR}|The Author|(?:[A-Z][^ ]* )+{YEAR}))"
)
SEQUEL = (
    r"(?:This article is protected by copyright|All [Rr]ights [Rr]eserved|Published by [A-Z]"
    r"|Licensee |This is an [Oo]pen.[Aa]ccess article)"
)
TAIL = (
    rf"""(?:([.!?。\])”"]) ?\(?(?:{NOTICE}|{SEQUEL})| ?(?:Copyright )?© ?{YEAR}).*$"""
    r"|([.!?]) ?\([^()]*(?:\([Cc]\)[^()]*)?(?i:all rights reserved)\.?\)\.?$"
)
# An initial's full stop ends no line, and Scopus runs some lines into the abstract without any.
END = rf"(?:(?:[^A-Z]|[A-Z]\.?[A-Z])\. ?|(?:Ltd|Inc) ?|{YEAR}|Authors?)"
HEAD = rf"^{NOTICE}.*?{END}(?:(?:{SEQUEL}|The Author)(?:\. ?|.*?{END}))*([A-Z])"


def without_copyright_lines(abstracts: pl.Series) -> pl.Series:
    bodies = abstracts.str.replace(HEAD, "$1").str.replace(TAIL, "$1$2")
    is_a_line = abstracts.str.len_chars() - bodies.str.len_chars() <= MOST_CHARACTERS
    return bodies.zip_with(is_a_line, abstracts)
