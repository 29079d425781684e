"""Tell a value that was cut off, such as a search engine's snippet, from its paper's full one."""

import polars as pl

ELLIPSIS = r"(?:…|\. ?\. ?\.)"
MARKED = (
    rf"^\W{{0,2}}{ELLIPSIS}|{ELLIPSIS}\W{{0,2}}(?i:(?:read |show )?more)?$|\pL{{2}}\.? … \pL{{2}}"
)
SENTENCE_END = r"""[.!?。！？]["'”’)\]]*$"""
HAS_INITIALS = r"^\p{Lu}{1,3}[. -]| \p{Lu}{1,3}\.?$"


def without_cut_off_values(records: pl.DataFrame) -> pl.DataFrame:
    """Null each value that is cut off, where a record of the same paper has a longer one."""
    cuts = {
        "title": _is_marked("title") | _ends_inside_a_word("title"),
        "abstract": _is_marked("abstract") | _ends_inside_a_sentence("abstract"),
        "venue": _is_marked("venue"),
        "comment": _is_marked("comment"),
    }
    for name, is_cut in cuts.items():
        records = _drop(records, name, pl.col(name), is_cut)
    return _drop(records, "authors", pl.col("authors").list.join(" "), _is_shortened_list())


def _drop(records: pl.DataFrame, name: str, text: pl.Expr, is_cut: pl.Expr) -> pl.DataFrame:
    """`is_cut` sees only the values that are shorter than their paper's `longest`."""
    sized = records.select("paper_id", name, "has_more_authors", size=text.str.len_bytes())
    sized = sized.with_row_index("row").drop_nulls("size")
    longest = sized.sort("size", "row").unique("paper_id", keep="last")
    shorter = sized.join(longest.select("paper_id", longest=name, most="size"), on="paper_id")
    cut = shorter.filter(pl.col("size") < pl.col("most")).filter(is_cut)["row"]
    is_whole = ~pl.int_range(pl.len(), dtype=pl.UInt32).is_in(cut.implode())
    return records.with_columns(pl.when(is_whole).then(name))


def _is_marked(name: str) -> pl.Expr:
    return pl.col(name).str.contains(MARKED)


def _ends_inside_a_word(name: str) -> pl.Expr:
    """A title that only loses its subtitle or a plural may have been revised."""
    rest = pl.col("longest").str.strip_prefix(pl.col(name))
    return pl.col("longest").str.starts_with(pl.col(name)) & rest.str.contains(r"^\pL.{2}")


def _ends_inside_a_sentence(name: str) -> pl.Expr:
    is_part = pl.col("longest").str.starts_with(pl.col(name))
    return is_part & ~pl.col(name).str.contains(SENTENCE_END)


def _is_shortened_list() -> pl.Expr:
    """It ended in "et al." or the like, or it has the same people by their initials."""
    ours, longest = pl.col("authors"), pl.col("longest")
    has_initials = ours.list.eval(pl.element().str.contains(HAS_INITIALS)).list.all()
    names = [each.list.join(" ").str.extract_all(r"\p{Lu}\p{Ll}+") for each in (ours, longest)]
    has_nobody_new = names[0].list.set_difference(names[1]).list.len() == 0
    is_spelt_out = ~longest.list.eval(pl.element().str.contains(HAS_INITIALS)).list.all()
    return pl.col("has_more_authors") | (has_initials & has_nobody_new & is_spelt_out)
