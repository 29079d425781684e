"""What is known of each name, as numbers: its form, its place, and its use in other papers."""

import numpy as np
import polars as pl

from ...arrays import Flags, Indices
from ..wordlists import wordlists
from .candidates import Candidates
from .lists import name_key
from .long_forms import CAPITALISED_WORDS
from .tokens import NUMBERS, Shape, ShapedTokens

CLASSES = ("none", "new_method", "new_dataset", "dataset", "method", "component")
USAGE = ("papers", "titles", "alone", "listed_dataset", "listed_method", *CLASSES)


def describe_form(candidates: Candidates) -> pl.DataFrame:
    """A row per name, from its own paper alone."""
    tokens, names = candidates.tokens, candidates.names
    name, long_form = pl.col("name"), pl.col("long_form")
    spelling = names.select(
        uses=pl.col("uses").log(),
        is_used_once=pl.col("uses") == 1,
        is_most_used=pl.col("uses") == pl.col("uses").max().over("paper"),
        length=name.str.len_chars().log() - 2,
        is_short=name.str.len_chars() <= 3,
        words=(pl.col("last") - pl.col("first") + 1).log(),
        is_upper=name == name.str.to_uppercase(),
        is_lower=name == name.str.to_lowercase(),
        is_camel=name.str.contains(r"\p{Ll}\p{Lu}"),
        has_digit=name.str.contains(r"\d"),
        has_hyphen=name.str.contains("-"),
        has_plain_word=name.str.contains(r"(?:^|[ -])\p{Ll}{2,}(?:$|[ -])"),
        has_possessive=name.str.contains(r"['’]s "),
        has_at=name.str.contains("@"),
        has_and=name.str.contains(" and "),
        is_plural=name.str.contains(r"\p{Lu}s$"),
        has_long_form=long_form.is_not_null(),
        has_capital_long_form=long_form.str.contains(CAPITALISED_WORDS).fill_null(False),
        has_method_head=pl.coalesce(long_form, name)
        .str.extract(r"[- ](\w+)$")
        .str.to_lowercase()
        .is_in(wordlists("names")["method_heads"])
        .fill_null(False),
        is_linked="is_linked",
        has_linked_name=pl.col("is_linked").any().over("paper"),
        is_title="is_title",
        is_in_title="is_in_title",
        has_title_name=pl.col("is_title").any().over("paper"),
    )
    first, last = names["first"].to_numpy(), names["last"].to_numpy()
    edges = {}
    for edge, places in (("first", first), ("last", last)):
        word = tokens.pick(places)
        edges[f"{edge}_is_coined"] = word.shape == Shape.COINED
        edges[f"{edge}_is_number"] = word.shape == Shape.NUMBER
        edges[f"{edge}_is_generic"] = word.is_listed_in("generic")
        edges[f"{edge}_plainness"] = np.log1p(word.words["plain_uses"].to_numpy()[word.word]) / 5
    end, after = tokens.pick(last), tokens.pick(last + 1)
    for kind in NUMBERS:
        edges[f"ends_in_{kind}"] = end.where(pl.col("number") == kind)
        edges[f"precedes_{kind}"] = after.where(pl.col("number") == kind)
    is_opener = tokens.pick(first).where(pl.col("is_opener"))
    edges["first_is_opener"] = tokens.opens_sentence[first] & is_opener
    return spelling.with_columns(**edges).hstack(_describe_places(candidates)).cast(pl.Float32)


def _describe_places(candidates: Candidates) -> pl.DataFrame:
    tokens, spans = candidates.tokens, candidates.spans
    first, last = spans["first"].to_numpy(), spans["last"].to_numpy()
    paper, sentence = spans["paper"].to_numpy(), spans["sentence"].to_numpy()
    right = spans["right"].to_numpy()
    sentence_start = tokens.sentence_starts[sentence]
    paper_start = np.searchsorted(tokens.paper, paper)
    paper_end = np.searchsorted(tokens.paper, paper, side="right")

    def count_since(words: str, start: Indices) -> Indices:
        return tokens.count_listed(words, start, first)

    is_name_word = (tokens.shape >= Shape.CAPITALISED) & ~tokens.opens_sentence
    has_suffix = tokens.where(pl.col("suffix") != "")
    ends_in_name = tokens.where(~pl.col("is_opener")) & (tokens.shape >= Shape.CAPITALISED)
    follows = (ends_in_name & ~has_suffix)[first - 1]
    places = spans.select("name_id", "in_long_form", "is_long_form").with_columns(
        place=(first - paper_start) / (paper_end - paper_start),
        opens=tokens.opens_sentence[first],
        has_suffix=has_suffix[last],
        follows_name=follows & ~tokens.opens_sentence[first],
        precedes_name=is_name_word[last + 1] & ~has_suffix[last],
        precedes_number=tokens.shape[last + 1] == Shape.NUMBER,
        precedes_generic=tokens.pick(last + 1).is_listed_in("generic"),
        precedes_method_head=tokens.pick(right + 1).is_listed_in("method_heads"),
        is_cited=_is_cited(tokens, right),
        with_earlier_work=count_since("earlier_work", sentence_start) > 0,
        after_authors=count_since("authors", paper_start) > 0,
        with_authors=count_since("authors", sentence_start) > 0,
        earlier_offers=np.minimum(count_since("offering", paper_start), 3) / 2,
        is_offered=count_since("offering", np.maximum(sentence_start, first - 12)) > 0,
        is_named=count_since("naming", np.maximum(sentence_start, first - 3)) > 0,
    )
    at_first_use = ["place", "after_authors", "with_authors", "earlier_offers", "is_offered"]
    is_alone = ~pl.any_horizontal(
        "follows_name", "precedes_name", "precedes_number", "in_long_form"
    )
    return (
        places.group_by("name_id")
        .agg(
            pl.col(at_first_use).first(),
            pl.exclude(at_first_use).mean(),
            last_place=pl.col("place").last(),
            is_ever_alone=is_alone.any(),
            sentences_opened=pl.col("opens").sum().log1p(),
        )
        .sort("name_id")
        .drop("name_id")
    )


def _is_cited(tokens: ShapedTokens, right: Indices) -> Flags:
    """Whether "(Snell et al., 2017)", "of Finn et al." or "[3]" follows."""
    one, two, three = (tokens.pick(right + step) for step in (1, 2, 3))
    is_numbered = one.is_one_of("[") & two.matches(r"^\d")
    is_author = two.matches(r"^\p{Lu}\p{Ll}+$") & three.is_one_of("et", "&")
    return is_numbered | (one.is_one_of("(", "[", "by", "of") & is_author)


def describe_usage(names: pl.DataFrame, usage: pl.DataFrame) -> pl.DataFrame:
    """How the corpus uses each name, its long form, its family ("Qwen") and its last part."""
    name = pl.col("name")
    keys = names.select(
        own="key",
        long=name_key(pl.col("long_form")),
        family=name_key(name.str.extract(r"^(.{2}\pL*?)(?:[- _]|[vV]?\d|\+)")),
        tail=name_key(name.str.extract(r"[- ]([^- ]{3,})$")),
    )
    usage = usage.filter(pl.col("key").is_in(pl.concat(keys.get_columns()).implode()))
    trust = pl.col("papers") / (pl.col("papers") + 1)
    described = []
    for relation in keys.columns:
        found = keys.select(key=relation).join(usage, on="key", how="left", maintain_order="left")
        described.append(
            found.select(pl.col(USAGE).fill_null(0).cast(pl.Float32))
            .with_columns(
                pl.col("alone", *CLASSES) * trust,
                papers=pl.col("papers").log1p() / 3,
                titles=pl.col("titles").log1p(),
                is_known=(pl.col("papers") > 0).cast(pl.Float32),
            )
            .select(pl.all().name.prefix(f"{relation}_"))
        )
    return pl.concat(described, how="horizontal")
