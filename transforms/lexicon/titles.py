"""A few words of its text that can stand in for the title of a paper that has none."""

import re

import polars as pl

PHRASES_IN_A_TITLE = 2
MOST_WORDS = 10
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
    """Two phrases that the text returns to, else the authors' own clause, else its opening words.

    A phrase that occurs only once is too often an accident of grammar.
    """
    chosen: list[str] = []
    used: set[str] = set()
    for phrase in phrases:
        if " " in phrase and used.isdisjoint(phrase.split()):
            pattern = rf"(?i)\b{re.escape(phrase.removesuffix('y'))}(?:ys?|ies|e?s)?\b"
            if len(spellings := re.findall(pattern, abstract)) > 1:
                # Lower case sorts last, and is right wherever the text has it.
                chosen.append(max(spellings))
                used.update(phrase.split())
    clause = OWN_CLAUSE.search(abstract)
    if len(chosen) >= PHRASES_IN_A_TITLE or (chosen and not clause):
        words = " and ".join(chosen[:PHRASES_IN_A_TITLE]).split()
    else:
        words = (clause[1] if clause else abstract)[:200].split()
    title = " ".join(words[:MOST_WORDS] + ["…"] * (len(words) > MOST_WORDS))
    return title[0].upper() + title[1:] if title.partition(" ")[0].islower() else title
