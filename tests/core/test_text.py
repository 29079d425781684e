import textwrap

import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from paperhouse.transforms.records import letters_and_digits
from paperhouse.transforms.text import clean


def cleaned(text):
    return clean(pl.Series([text], dtype=pl.String))[0]


@pytest.mark.parametrize(
    ("raw", "seen"),
    [
        (
            "**Re**liable and _implicit_ _rules_ in *one* `pass`",
            "Reliable and implicit rules in one pass",
        ),
        (r"\emph{x} and {\bf y} and \textbf{\underline{R}e}", "x and y and Re"),
        (r"15.2\% of 1{,}500, or $1{,}500$", "15.2% of 1,500, or 1,500"),
        (r"$1.23\times$ and \(10\)-fold and $\sim$10\%", "1.23× and 10-fold and ~10%"),
        (
            r"ParetoM$^3$, $F_1$, $10^{-3}$, $360^\circ$, $\alpha$-mix",
            "ParetoM³, F₁, 10⁻³, 360°, α-mix",
        ),
        (r"Kurdyka-{\L}ojasiewicz", "Kurdyka-Łojasiewicz"),
        (r"Schr\"{o}dinger, Poincar\'e, Fran\c{c}ois", "Schrödinger, Poincaré, François"),
        (r"``quoted'' 3--5 a---b Fig.~3 \cite{key}.", "“quoted” 3–5 a—b Fig. 3."),
        (r"\url{https://example.org/a\_b}.", "https://example.org/a_b."),
        (r"\href{https://example.org/a}{here}", "here (https://example.org/a)"),
        ("[code](https://example.org/_a_)", "code (https://example.org/_a_)"),
        ("<jats:title>Abstract</jats:title><jats:p>CO<sub>2</sub> &amp;lt; 5</jats:p>", "CO₂ < 5"),
        ("<p>One.</p><p>Two <i>words</i>.</p>", "One. Two words."),
        ("state-of-\nthe-art pre-\nand post-training", "state-of-the-art pre- and post-training"),
        ("e\ufb03cient\u00a0 and\tsoft\u00adly", "efficient and softly"),
    ],
)
def test_markup_is_resolved(raw, seen):
    assert cleaned(raw) == seen


@pytest.mark.parametrize(
    "text",
    [
        r"a rate of $O(1/\sqrt{T})$ on $\mathbb{R}^d$ with $p<0.05$ and $\{0,1\}^n$",
        "it costs $5 and $10, or $5-$10 a day",
        "see https://example.org/a_b_c/_d_/~e--f",
        "A* and D* search with top_k and 2*3*4 steps",
        "a <think> token when a<b and c>d",
        r"the set {0, 1} and our \method{} at ~5%",
    ],
)
def test_what_is_not_markup_stays(text):
    assert cleaned(text) == text


@pytest.mark.parametrize(
    "text", [None, "", " \n", "NA", "n/a", "[No abstract available]", "<p></p>"]
)
def test_placeholders_are_null(text):
    assert cleaned(text) is None


def test_wrapping_changes_nothing():
    text = r"A well-known \textbf{long-running fact} holds for $x + y$ in **most of the** cases."
    wrapped = pl.Series([textwrap.fill(text, width) for width in range(22, 60)])
    assert set(clean(wrapped)) == {cleaned(text)}


PIECES = [
    *"ab1 \n$\\{}*_^`<>&;[]()~-",
    r"\textbf",
    r"\times",
    r"\in",
    r"\int",
    "http://a.b/",
    "&amp;",
    "é",
]


@settings(max_examples=60, derandomize=True, deadline=None)
@given(
    st.lists(st.lists(st.sampled_from(PIECES), max_size=25).map("".join), min_size=1, max_size=6)
)
def test_a_text_is_cleaned_alike_in_any_company(texts):
    assert clean(pl.Series(texts)).to_list() == [cleaned(text) for text in texts]


def test_a_text_has_one_key_whether_or_not_it_is_ascii():
    texts = ["Fine-tuning_2 (ViT).\n", "ﬁne–tuning² “ViT”", "", "…", None]

    assert letters_and_digits(pl.Series(texts)).to_list() == [*["finetuning2vit"] * 2, "", "", None]
