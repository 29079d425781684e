import polars as pl
import pytest

from paperhouse.transforms.extract.acronyms import find_acronyms


def acronyms(*abstracts):
    return find_acronyms(pl.DataFrame({"abstract": abstracts}).with_row_index("doc_id"))


@pytest.mark.parametrize(
    ("abstract", "short_form", "long_form"),
    [
        ("We tune Proximal Policy Optimization (PPO).", "PPO", "Proximal Policy Optimization"),
        ("We ask large language models (LLMs) for advice.", "LLMs", "large language models"),
        ("It uses a mixture of experts (MoE).", "MoE", "mixture of experts"),
        ("Try Reverse Signal Denoising (ReSIDe).", "ReSIDe", "Reverse Signal Denoising"),
        ("We read the electroencephalogram (EEG).", "EEG", "electroencephalogram"),
        ("We want explainable AI (XAI) for farms.", "XAI", "explainable AI"),
        ("Growers use text-to-image (T2I) tools.", "T2I", "text-to-image"),
        ("We use the Écart Moyen Absolu (EMA).", "EMA", "Écart Moyen Absolu"),
        ("We need non-negative factors (NF).", "NF", "non-negative factors"),
        ("We test Video Language Models (Video LMs).", "Video LMs", "Video Language Models"),
        ("We fit a random forest (RF; 200 trees).", "RF", "random forest"),
        ("We build PEAR (Pruning by Early Repair).", "PEAR", "Pruning by Early Repair"),
        (
            "See PLUM, a Pruning Loss Update Method for trees.",
            "PLUM",
            "Pruning Loss Update Method",
        ),
        ("We build FIG: Fruit Image Grader.", "FIG", "Fruit Image Grader"),
        ("We build a Moth Trap Network, termed MTN, for this.", "MTN", "Moth Trap Network"),
        ("Here BU stands for branch unit.", "BU", "branch unit"),
    ],
)
def test_a_short_form_gets_its_whole_long_form(abstract, short_form, long_form):
    assert acronyms(abstract).select("short_form", "long_form").rows() == [(short_form, long_form)]


@pytest.mark.parametrize(
    "abstract",
    [
        "It is good at sums (GSM8K) and code (HumanEval).",
        "We beat a strong baseline (GRPO).",
        "We extend SAM (PearSAM).",
        "It has two stages (S1).",
        "Like CNN, most networks need data.",
        "It is on GitHub (github.com/orchard/hub).",
        "We test GPT-4 Turbo, GPT-4o, and two open models.",
        "It reads more than Tesseract OCR, TrOCR, and a small decoder.",
        "We ask Pearl-2 Instruct (Pearl-2i) for advice.",
        "There is no acronym here.",
    ],
)
def test_a_bracket_or_comma_alone_defines_nothing(abstract):
    assert acronyms(abstract).is_empty()


def test_offsets_count_code_points_and_a_repeated_definition_is_one_row():
    abstract = "🍐 Über-fast leaf area (LA) tools. Leaf area (LA) matters."
    ((start, end),) = acronyms(abstract).select("char_start", "char_end").rows()
    assert (start, abstract[start:end]) == (abstract.index("LA"), "LA")
