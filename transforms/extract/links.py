"""Find the web addresses in abstracts and comments, and say what each leads to."""

import polars as pl

from .spans import find_spans, text_before
from .wordlists import any_of

PLACES = ("abstract", "comment")
MAX_LENGTH = 2_000

# Text that was once wrapped has spaces in odd places: "https: //github. com/ owner/name".
SCHEME = r"https?: ?// ?(?:(?:[a-z0-9-]+\. ?)?github\. ?(?:com(?:/ [\w.-]+/)?|io))?"
REST = r"""(?:[^\s<>{}\[\]()"“”‘’`\\|^，。；、（）]|\([\w.-]+\))*"""
HAS_HOST = r"^https?://(?:[\pL\d][\pL\d_-]*\.)+[\pL\d]{2,}(?:[/:?#]|$)"
TRIMS = [
    (r"[,;.]https?:.*$", ""),
    (r"\.(?:We|The|Our|This|In|Code|Keywords)$", ""),
    (r"""[.,;:!?'*…—–]+$""", ""),
    (r"^((?:[^(]*/)?[^(_]*)\([^()]*[^()\d][^()]*\)$", "$1"),
]


def find_links(documents: pl.DataFrame) -> pl.DataFrame:
    """Every occurrence of a link: doc_id, url, kind, found_in, char_start, char_end."""
    texts = pl.concat(
        documents.select(paper="doc_id", found_in=pl.lit(place), source=pl.col(place).cast(str))
        for place in PLACES
    ).filter(pl.col("source").str.contains(r"(?i)http|www\.|\.[a-z]+/|\.io"))
    # Both places at once, since compiling the patterns takes longer than running them.
    return _links_in(texts.with_row_index("doc_id"))


def distinct_links(links: pl.DataFrame) -> pl.DataFrame:
    """Each paper's first use of an address. Offsets count in the abstract only."""
    in_abstract = pl.col("found_in") == "abstract"
    address = pl.col("url").str.replace(r"^https?://(?:www\.)?", "").str.strip_chars_end("/")
    return (
        links.filter(pl.struct("doc_id", address).is_first_distinct())
        .with_columns(pl.when(in_abstract).then(pl.col("char_start", "char_end")))
        .sort("doc_id", maintain_order=True)
    )


def _links_in(texts: pl.DataFrame) -> pl.DataFrame:
    """Each `source` is a document of its own here, and `paper` is the doc_id of its paper."""
    pattern = rf"(?i)(?:{SCHEME}|{any_of('links', 'bare_hosts')}){REST}"
    written = pl.col("text")
    for trailing, kept in TRIMS:
        written = written.str.replace(trailing, kept)
    url = pl.col("text").str.replace_all(" ", "").str.replace(r"(?i)^(?:https?://)+(http)", "$1")
    scheme = url.str.extract(r"(?i)^(https?)://").str.to_lowercase().fill_null("https")
    since_last_link = pl.col("char_start") - pl.col("char_end").shift(fill_value=0).over("doc_id")
    return (
        find_spans(texts, pattern, "source")
        .with_columns(text=written)
        .with_columns(
            url=scheme + "://" + url.str.replace(r"(?i)^https?://", ""),
            char_end=pl.col("char_start") + pl.col("text").str.len_chars().cast(pl.Int32),
        )
        .filter(pl.col("url").str.contains(HAS_HOST), pl.col("url").str.len_chars() <= MAX_LENGTH)
        .join(texts, on="doc_id", maintain_order="left")
        .with_columns(
            cue=text_before(pl.col("char_start"), 160, "source")
            .str.tail(since_last_link)
            .str.replace(r"^.*[.!?;] (\p{Lu})", "$1")
        )
        .select("url", "char_start", "char_end", "found_in", doc_id="paper", kind=_kind())
    )


def _kind() -> pl.Expr:
    def host(kind: str) -> pl.Expr:
        return pl.col("url").str.contains(f"(?i){any_of('links', f'{kind}_hosts')}")

    def says(kind: str, column: str = "cue") -> pl.Expr:
        return pl.col(column).str.contains(rf"(?i-u)\b{any_of('links', f'{kind}_words')}(?:\b| |$)")

    # On a general host, "a model of street data (URL)" offers nothing; "data is at URL" does.
    is_offer = pl.col("cue").str.contains(
        r"(?i)availab|releas|access|found|download|provided|hosted|shared|\bat:? ?$|: ?$"
    )
    names_code = pl.col("cue").str.contains(r"(?i)\b(?:code|implementation|software)")
    is_list = says("reading_list") | says("reading_list", "url")
    rules = [
        (host("anonymous"), "anonymous"),
        (host("other"), "other"),
        (host("code") & names_code, "code"),
        (host("code") & is_list, "other"),
        (host("code") & says("code"), "code"),
        (host("code") & says("data") & is_offer, "data"),
        (host("code") & says("project") & ~says("model") & is_offer, "project"),
        (host("code"), "code"),
        (host("data") & ~names_code, "data"),
        (host("model") & ~host("project") & ~host("data"), "model"),
        (says("project") & (host("project") | ~names_code), "project"),
        (says("code") & is_offer, "code"),
        (says("data") & is_offer, "data"),
        (says("model") & is_offer, "model"),
        (host("project"), "project"),
    ]
    return pl.coalesce(*(pl.when(test).then(pl.lit(kind)) for test, kind in rules), pl.lit("other"))
