"""A few words of its text that can stand in for the title of a paper that has none."""

import re

import polars as pl

PHRASES_IN_A_TITLE = 2
MOST_WORDS = 10
# A shorter abstract repeats too little to tell its key phrases from accidents of grammar.
LONG_ABSTRACT = 600
# What the authors first say that they do, up to the end of its clause.
OWN_CLAUSE = re.compile(
    r"\b[Ww]e (?:\w+ly )?[a-z]+ (?:that |the following )?(\w[^,;:(]{0,400}?)(?:[,;:]| \(|\.(?: |$))"
)


def stand_in_titles(documents: pl.DataFrame, key_phrases: pl.DataFrame) -> pl.DataFrame:
    """doc_id and phrase, such as "Kelp forests and drone surveys"."""
    untitled = documents.filter(pl.col("title").is_null()).select("doc_id", "abstract").drop_nulls()
    listed = key_phrases.join(untitled, on="doc_id", how="semi").sort("doc_id", "rank")
    phrases = dict(listed.group_by("doc_id").agg("phrase").iter_rows())
    rows = [
        (doc_id, _title(text, phrases.get(doc_id, []))) for doc_id, text in untitled.iter_rows()
    ]
    return pl.DataFrame(rows, ["doc_id", "phrase"], orient="row")


def _title(abstract: str, phrases: list[str]) -> str:
    """The best phrases that have no word in common, else the authors' clause or opening words."""
    chosen: list[str] = []
    for phrase in phrases:
        if " " in phrase and not set(phrase.split()) & set(" ".join(chosen).split()):
            chosen.append(phrase)
    clause = OWN_CLAUSE.search(abstract)
    if chosen and (len(abstract) >= LONG_ABSTRACT or not clause):
        named = " and ".join(_as_written(each, abstract) for each in chosen[:PHRASES_IN_A_TITLE])
    else:
        named = clause[1] if clause else abstract
    words = named[:200].split()
    title = " ".join(words[:MOST_WORDS] + ["…"] * (len(words) > MOST_WORDS))
    return title[0].upper() + title[1:] if title.partition(" ")[0].islower() else title


def _as_written(phrase: str, abstract: str) -> str:
    """With the text's capitals and plural ending; in lower case if the text ever has it so."""
    pattern = rf"(?i)\b{re.escape(phrase.removesuffix('y'))}(?:ys?|ies|e?s)?\b"
    return str(max(re.findall(pattern, abstract), default=phrase))
