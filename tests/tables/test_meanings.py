"""What a table's labels and caption say of each number."""

import pytest

from paperhouse.transforms.corrections.cells import correct_cells, naming_cell
from paperhouse.transforms.corrections.correction import Correction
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
        ("0,915.4", []),
        ("0,100,200", []),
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


def test_a_cell_is_corrected_by_its_own_evidence_however_that_is_spaced():
    row = {"value": 91.2, "evidence": "Table 1, page 2: Keel | Top-1\u2009Acc. | 91.2"}
    line = Correction(action="remove", what="cell", paper="p1", **naming_cell(row, [row], ""))
    assert correct_cells([row], "", line) == []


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
        ("A frond encoder (FrE) is proposed here.", {"fre"}),
        ("A moss encoder (MoE2) is proposed by Reed.", set()),
        ("We term the resulting network as Frond-Net.", {"frondnet"}),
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


@pytest.mark.parametrize(
    ("caption", "metrics"),
    [
        ("Top-1 test accuracy (%).", ["Top-1 accuracy"] * 3),
        ("Equal error rate (EER).", ["Equal error rate"] * 3),
        ("We report F1 for MRPC and accuracy for other tasks.", ["F1", "accuracy", "accuracy"]),
        ("Accuracy/F1 for MRPC, MCC for CoLA, accuracy for the rest.", [None, "MCC", "accuracy"]),
    ],
)
def test_a_caption_gives_each_data_set_its_metric(caption, metrics):
    table = "Method | MRPC | CoLA | RTE\nMossNet | 70.1 | 50.1 | 60.1\nFernNet | 75.2 | 55.2 | 65.2"
    assert [row["metric"] for row in read(caption, table)[3:]] == metrics


def test_a_plug_in_competes_under_each_model_that_it_is_added_to():
    table = """
    Model | GSM8K | HellaS.
    Moss-Math-7B | 40.1 | 50.1
    + ReedNet | 41.1 | 51.1
    + FernNet | 42.2 | 52.2
    Sedge-8B | 43.1 | 53.1
    + FernNet | 44.2 | 54.2
    """
    rows = read("Results.", table)[1::2]
    assert picked(rows, "method_name", "setting", "whose") == [
        ("Moss-Math-7B", "Moss-Math-7B", "rival"),
        *(("ReedNet", "Moss-Math-7B", "rival"), ("FernNet", "Moss-Math-7B", "own")),
        *(("Sedge-8B", "Sedge-8B", "rival"), ("FernNet", "Sedge-8B", "own")),
    ]
    # Everybody knows these benchmarks' metric.
    assert set(picked(rows, "dataset_name", "better", "needs_review", "is_ablation")) == {
        ("HellaSwag", "higher", False, False)
    }


@pytest.mark.parametrize(
    ("caption", "header", "names"),
    [
        ("Accuracy on PACS.", "Art | Photo | Avg.", ["PACS"] * 3),
        ("Accuracy on GLUE.", "RTE | MRPC | Avg.", ["RTE", "MRPC", "GLUE"]),
        ("Accuracy of MNIST models.", "MNIST | SVHN | Avg.", ["MNIST", "SVHN", None]),
        (
            "BLEU on the WMT14 test sets.",
            "En-De | De-En | Avg.",
            ["WMT14 En-De", "WMT14 De-En", "WMT14"],
        ),
    ],
)
def test_the_benchmark_that_a_column_is_ranked_under(caption, header, names):
    table = f"Method | {header}\nMossNet | 70.1 | 50.1 | 60.1\nFernNet | 75.2 | 55.2 | 65.2"
    assert [row["dataset_name"] for row in read(caption, table)[3:]] == names


def test_rows_under_a_header_of_methods_are_data_sets_whatever_their_names():
    table = "Task | MossNet | FernNet\nEnergy | 1.5 | 1.2\nYacht | 2.5 | 2.2\nKin8nm | 3.5 | 3.2"
    assert cells(read("RMSE on the UCI regression tasks.", table)[1::2]) == [
        ("FernNet", name, "RMSE", value)
        for name, value in (("Energy", 1.2), ("Yacht", 2.2), ("Kin8nm", 3.2))
    ]


@pytest.mark.parametrize(
    ("first", "second", "is_one_contest"),
    [("ConvNets", "Transformers", True), ("Zero-shot", "Fine-tuned", False)],
)
def test_headings_part_the_rivals_only_if_they_are_set_ups(first, second, is_one_contest):
    table = f"Method | F1\n{first} | <\nMossNet | 70.1\n{second} | <\nFernNet | 75.2"
    rival, own = read("Results on SQuAD.", table)
    assert (rival["contest"] == own["contest"]) == is_one_contest


def test_rows_that_differ_in_a_notes_mark_are_both_sure():
    table = "Method | P | R | F1\nFernNet | 70.1 | 71.1 | 72.1\nFernNet† | 75.2 | 76.2 | 77.2"
    assert picked(read("Results on SQuAD.", table), "method", "metric", "doubt") == 2 * [
        ("FernNet", metric, None) for metric in ("precision", "recall", "F1")
    ]


@pytest.mark.parametrize("parts", [("Defect", "Dent", "Crack"), ("Class", "1", "2")])
def test_the_mean_is_a_benchmarks_score_and_its_classes_are_not(parts):
    table = "{} | MossNet | Ours\n{} | 90.1 | 99.2\n{} | 80.1 | 81.2\nMean | 85.1 | 90.2"
    rows = read("AUROC on MVTec AD.", table.format(*parts))[1::2]
    assert picked(rows, "dataset_name", "needs_review") == [
        *(("MVTec AD", True), ("MVTec AD", True), ("MVTec AD", False))
    ]


def test_a_header_may_join_a_data_set_to_its_metric():
    header = "Method | PIQA acc | Spor. ppl | Avg Acc"
    table = f"{header}\nMossNet | 70.1 | 9.1 | 65.1\nFernNet | 75.2 | 8.2 | 68.2"
    assert picked(read("Results.", table)[3:], "dataset", "metric") == [
        *(("PIQA", "acc"), ("Spor", "ppl"), ("Average", "Acc"))
    ]
