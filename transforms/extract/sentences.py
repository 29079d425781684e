"""Split abstracts into sentences: cut at every possible end, then mend the wrong cuts."""

import polars as pl

from .wordlists import any_of

CUT = "\x1f"
CLOSERS = r"""["'”’)\]]*"""
POSSIBLE_ENDS = [
    (rf"([.!?]{CLOSERS} |[。！？]+[”」』）]*)", f"${{1}}{CUT}"),
    # A lost space, as in "shifts.Moreover".
    (r"([\pL\d%)\]]{2}[.!?])(\p{Lu}(?:\p{Ll}+[ ,:]| \p{Ll}))", f"${{1}}{CUT}${{2}}"),
]


def split_sentences(documents: pl.DataFrame) -> pl.DataFrame:
    """One row per sentence: doc_id, position (from 1), text, char_start, char_end."""
    marked = pl.col("abstract").cast(pl.String).str.replace_all(CUT, " ", literal=True)
    for pattern, replacement in POSSIBLE_ENDS:
        marked = marked.str.replace_all(pattern, replacement)
    pieces = (
        documents.select("doc_id", text=marked.str.split(CUT))
        .explode("text")
        .filter(pl.col("text") != "")
        .with_columns(
            char_end=pl.col("text").str.len_chars().cum_sum().over("doc_id"),
            tail=pl.col("text").str.tail(24),
            following=pl.col("text").str.head(24).shift(-1),
            is_last=pl.col("doc_id").ne_missing(pl.col("doc_id").shift(-1)),
        )
    )
    ends = pl.col("is_last") | _ends_sentence(pl.col("tail"), pl.col("following"))
    pieces = pieces.with_columns(ends=ends)
    text = pl.col("text")
    # Joining all pieces at once and cutting again is several times faster than grouping them.
    joined = pieces.select(
        pl.when("ends").then(text + CUT).otherwise(text).str.join("")
    ).to_series()
    trailing_space = text.str.len_chars() - text.str.strip_chars_end().str.len_chars()
    return (
        pieces.filter("ends")
        .select("doc_id", "char_end", text=joined.str.split(CUT).explode().head(-1))
        .with_columns(text.str.strip_chars(), char_end=pl.col("char_end") - trailing_space)
        .filter(text != "")
        .select(
            "doc_id",
            position=pl.int_range(1, pl.len() + 1, dtype=pl.Int32).over("doc_id"),
            text=text,
            char_start=(pl.col("char_end") - text.str.len_chars()).cast(pl.Int32),
            char_end=pl.col("char_end").cast(pl.Int32),
        )
    )


def _ends_sentence(tail: pl.Expr, following: pl.Expr) -> pl.Expr:
    def ends_with(name: str) -> pl.Expr:
        return tail.str.contains(rf"(?:^|[ (\[~/—]){any_of('sentences', name)}\. $")

    has_opener = following.str.contains(rf"^{any_of('sentences', 'openers')}[ ,:]")
    is_list_number = tail.str.contains(r"(?:^|[:;] |[;,] and )(?:\d{1,2}|[a-z]|[ivx]+)\. $")
    is_label = tail.str.contains(rf"(?i:{any_of('sentences', 'labelled_nouns')}) \p{{Lu}}\. $")
    is_initial = tail.str.contains(r"(?:^|[ (\[])\p{Lu}\. $") & ~is_label
    return (
        pl.when(tail.str.contains(r"[。！？][”」』）]*$"))
        .then(True)
        .when(~tail.str.ends_with(" "))
        .then(has_opener | tail.str.contains(r" \p{Ll}{6,}\.$"))
        .when(ends_with("never_final") | is_list_number | following.str.contains(r"^[.,;:)\]]"))
        .then(False)
        .when(ends_with("seldom_final") | is_initial)
        .then(has_opener)
        .when(ends_with("before_numbers") & following.str.contains(r"^(?:[\d(\[]|\p{Lu}\d)"))
        .then(False)
        # A name such as "mBERT" may open a sentence; a plain word only after a long word.
        .when(following.str.contains(r"^\(?\p{Ll}{2,}(?:[ ,.]|$)|^a "))
        .then(tail.str.contains(r"\p{Ll}{6}\. $"))
        .otherwise(True)
    )
