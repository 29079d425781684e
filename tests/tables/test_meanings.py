"""What a table's labels and caption say of each number."""

import pytest

from paperhouse.transforms.pdf.tables.context import read_context
from paperhouse.transforms.pdf.tables.labels import read_label
from paperhouse.transforms.pdf.tables.numbers import read_measures

from .printing import Sheet, cells, picked


def read(caption, table, **style):
    return Sheet().text(f"Table 1: {caption}", 1, 5).table(table, **style).text().read()


@pytest.mark.parametrize(
    ("printed", "values"),
    [
        ("31.2 ± 0.4†", [31.2]),
        ("31.2/0.91", [31.2, 0.91]),
        ("– / 0.91", [None, 0.91]),
        ("85.1% (+2.3)", [85.1]),
        ("85.1↑2.3", [85.1]),
        ("0.84 [0.81, 0.87]", [0.84]),
        ("−1,234.5", [-1234.5]),
        ("91,5", [91.5]),
        ("0,915", [0.915]),
        (".915∗∗", [0.915]),
        ("1.5 × 10−³", [0.0015]),
        ("2e-3", [0.002]),
        ("7B", []),
        ("224x224", []),
        ("3-5", []),
        ("N/A", []),
    ],
)
def test_the_numbers_in_a_cell(printed, values):
    assert [measure and measure.value for measure in read_measures(printed)] == values


@pytest.mark.parametrize(
    "printed",
    [
        "MossNet[12]",
        "MossNet† [3, 14]",
        "MossNet (Reed et al., 2021)",
        "MossNet [Reed and Sedge, 2021a]",
        "MossNet Reed et al. (2021)",
        "MossNet (CVPR'21)",
        "MossNet* (Ours)",
        "MossNet (proposed)",
    ],
)
def test_a_name_loses_its_marks(printed):
    assert read_label(printed, read_context("", "")).text == "MossNet"


@pytest.mark.parametrize(
    ("text", "own"),
    [
        ("We propose FernNet, a model that extends MossNet.", {"fernnet"}),
        ("We present a Frond Encoder for Leaves (FEL) that is fast.", {"fel"}),
        ("We build a simple network, referred to as Frond Encoder (FrE).", {"fre"}),
        ("The proposed frond kernel (FRK) is the best.", {"frk"}),
        ("We propose a faster way to train with moss networks (MossNet).", set()),
        ("Reed introduced a method called MossNet. We study it.", set()),
        ("We present LoRA, as others have before us.", set()),
    ],
)
def test_the_names_that_a_paper_calls_its_own(text, own):
    assert read_context("On fronds", text).own == own


def test_methods_as_columns():
    table = "Dataset | MossNet | ReedNet | Ours\nFronds | 1.5 | 1.4 | 1.2\nAvg. | 2.5 | 2.4 | 2.2"
    rows = read("Test RMSE.", table)
    assert cells(rows[2:4]) == [
        ("Ours", "Fronds", "RMSE", 1.2),
        ("MossNet", "Average", "RMSE", 2.5),
    ]
    assert [row["whose"] for row in rows] == ["rival", "rival", "own"] * 2
    assert set(picked(rows, "better", "needs_review")) == {("lower", False)}


@pytest.mark.parametrize(
    ("caption", "header"),
    [("Results.", "Set5\\PSNR/SSIM"), ("Results (PSNR/SSIM).", "Set5"), ("PSNR and SSIM.", "Set5")],
)
def test_a_pair_is_two_metrics(caption, header):
    rows = read(caption, f"Method | {header}\nMossNet | 30.1/0.89\nFernNet | 31.2 / 0.91")
    assert cells(rows[2:]) == [("FernNet", "Set5", "PSNR", 31.2), ("FernNet", "Set5", "SSIM", 0.91)]


def test_sizes_and_differences_are_no_results_and_a_backbone_is_a_setting():
    table = """
    Method | Backbone | #Params (M) | Epochs | mAP | Gain
    MossNet | ResNet-50 | 41.25 | 12 | 40.1 | 0.0
    FernNet | ResNet-101 | 60.75 | 36 | 43.2 | +3.1
    """
    rows = read("Detection on COCO.", table)
    assert cells(rows) == [("MossNet", "COCO", "mAP", 40.1), ("FernNet", "COCO", "mAP", 43.2)]
    assert rows[1]["setting"] == "ResNet-101, Epochs 36"
    assert rows[0]["contest"] == rows[1]["contest"]


def test_a_table_that_describes_the_data_has_no_results():
    table = "Dataset | Train | Avg. length\nMNIST | 60,000 | 12.5\nSVHN | 73,257 | 14.5"
    assert read("Statistics of the data sets.", table) == []


def test_ablations_are_told_by_their_row_or_their_caption():
    table = (
        "Method | F1\nMossNet | 70.1\nFernNet | 75.2\nFernNet w/o fronds | 73.3\n– spores | 72.4"
    )
    assert [row["is_ablation"] for row in read("On SQuAD.", table)] == [False, False, True, True]
    assert all(row["is_ablation"] for row in read("Effect of fronds on SQuAD.", table))


@pytest.mark.parametrize(
    ("best", "better"),
    [("1.1 | 2.1", None), ("**1.1 | **2.1", "lower"), ("**9.1 | **9.2", "higher")],
)
def test_bold_type_tells_the_direction_of_an_unknown_metric(best, better):
    table = f"Method | Wilt score | <\n^ | MNIST | SVHN\nMossNet | 5.5 | 6.5\nFernNet | {best}"
    own = read("Results.", table, header=2)[-1]
    assert own["better"] == better
    assert own["needs_review"] == (better is None)


@pytest.mark.parametrize(
    ("caption", "table", "doubt"),
    [
        ("Accuracy.", "Method | Fronds\nMossNet | 70.1\nFernNet | 75.2", "the data set is a guess"),
        ("IoU on Cityscapes.", "Method | Road\nMossNet | 70.1\nFernNet | 75.2", "only a part"),
        ("Gain in F1.", "Method | MNIST\nMossNet | 0.1\nFernNet | 5.2", "speaks of differences"),
        ("Accuracy.", "Method | MNIST\nFernNet | 70.1\nFernNet | 75.2", "the same labels"),
    ],
)
def test_a_doubtful_cell_of_the_papers_own_waits_for_a_review(caption, table, doubt):
    rows = read(caption, table)
    assert doubt in rows[1]["doubt"]
    assert [row["needs_review"] for row in rows] == [row["whose"] == "own" for row in rows]
