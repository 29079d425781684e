"""A table is found and laid out by its geometry, whatever the publisher's style."""

import pytest

from .printing import FILLER, STYLES, Sheet, cells, picked

SPANNED = """
Method | CIFAR-10 | < | SVHN | <
^ | Acc. | F1 | Acc. | F1
MossNet [12] | 90.1 | 89.0 | 80.2 | 79.3
FernNet | 93.4 | 92.5 | 84.6 | 83.7
"""
SPANNED_CELLS = [
    (method, dataset, metric, value)
    for method, values in (
        ("MossNet", (90.1, 89, 80.2, 79.3)),
        ("FernNet", (93.4, 92.5, 84.6, 83.7)),
    )
    for (dataset, metric), value in zip(
        [(d, m) for d in ("CIFAR-10", "SVHN") for m in ("Acc.", "F1")], values, strict=True
    )
]
SMALL = "Method | {0}\nMossNet | {1}.1\nFernNet | {1}.2"


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("is_below", [False, True])
@pytest.mark.parametrize("align", ["LEFT", "CENTER", "RIGHT"])
def test_rules_alignment_and_the_captions_side_make_no_difference(style, is_below, align):
    sheet = Sheet().text().text("<b>4.2 Main results</b>")
    if not is_below:
        sheet.text("Table 3: Results of the methods.", align=1, gap=6)
    sheet.table(SPANNED, style, header=2, align=align)
    if is_below:
        sheet.text("Table 3: Results of the methods.", align=1)
    assert cells(sheet.text("<b>4.3 More results</b>").text().read()) == SPANNED_CELLS


@pytest.mark.parametrize(
    ("caption", "label", "number"),
    [
        ("TABLE IV<br/>ACCURACY ON MNIST", "IV", 4),
        ("TABLE IX. Accuracy on MNIST", "IX", 9),
        ("<b>Table 2</b><br/>Accuracy on MNIST.", "2", 2),
        ("<b>Table 2</b> Accuracy on MNIST", "2", 2),
        ("Table 12 | Accuracy on MNIST", "12", 12),
        ("Tab. 5 – Accuracy on MNIST", "5", 5),
        ("Table B.1: Accuracy on MNIST", "B.1", None),
    ],
)
def test_captions_of_other_publishers(caption, label, number):
    rows = Sheet().text().text(caption, 1, gap=5).table(SMALL.format("Test", 91)).text().read()
    assert set(picked(rows, "table_label", "table_number", "dataset")) == {(label, number, "MNIST")}
    assert [(row["metric"].lower(), row["value"]) for row in rows] == [
        ("accuracy", 91.1),
        ("accuracy", 91.2),
    ]


def test_a_sentence_that_refers_to_a_table_is_no_caption():
    sheet = Sheet().text(f"{FILLER} as is shown in<br/>Table 1. The rest follows from this.")
    assert sheet.table(SMALL.format("Accuracy", 91)).read() == []


@pytest.mark.parametrize("style", STYLES)
def test_tables_side_by_side_and_beside_a_column_of_text_stay_apart(style):
    sheet = Sheet(50, 245).text("Table 1: Results.", 1, 5).table(SMALL.format("PSNR", 31), style)
    sheet.text("Table 2: More results.", 1, 5).table(SMALL.format("WER", 12), style).text()
    sheet.at(315, 730, 245).text("Table 3: Others.", 1, 5).table(SMALL.format("BLEU", 44), style)
    rows = sheet.text(f"We reach 55.5 and 66.6 in all. {FILLER * 3}").read()
    assert picked(rows, "table_number", "metric", "value") == [
        *((1, "PSNR", 31.1), (1, "PSNR", 31.2), (2, "WER", 12.1), (2, "WER", 12.2)),
        *((3, "BLEU", 44.1), (3, "BLEU", 44.2)),
    ]


def test_a_caption_between_two_tables_takes_the_one_that_has_no_other():
    sheet = Sheet().text().table(SMALL.format("PSNR", 31)).text("Table 1: Results.", 1, gap=4)
    rows = sheet.table(SMALL.format("WER", 12)).text("Table 2: More results.", 1).text().read()
    assert set(picked(rows, "table_number", "metric")) == {(1, "PSNR"), (2, "WER")}


def test_a_table_that_is_printed_sideways():
    sheet = Sheet().text()
    sheet.canvas.rotate(90)
    sheet.at(100, -100, 400).text("Table 3: Results.", 1, 5).table(SPANNED, header=2)
    assert cells(sheet.read()) == SPANNED_CELLS


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("place", ["TOP", "MIDDLE"])
def test_a_label_spans_its_rows(style, place):
    table = """
    Dataset | Method | Top-1\\accuracy (%) | Inference\\time (ms)
    MNIST | MossNet | 91.1 | 3.5
    ^ | FernNet | 92.2 | 4.5
    Street\\Signs | MossNet | 71.1 | 5.5
    ^ | ReedNet | 72.2 | 6.5
    ^ | FernNet | 73.3 | 7.5
    """
    sheet = Sheet().text("Table 1: Results.", 1, 5)
    rows = sheet.table(table, style, more=[("VALIGN", (0, 1), (0, -1), place)]).text().read()
    assert cells(rows[::2]) == [
        ("MossNet", "MNIST", "Top-1 accuracy", 91.1),
        ("FernNet", "MNIST", "Top-1 accuracy", 92.2),
        ("MossNet", "Street Signs", "Top-1 accuracy", 71.1),
        ("ReedNet", "Street Signs", "Top-1 accuracy", 72.2),
        ("FernNet", "Street Signs", "Top-1 accuracy", 73.3),
    ]
    assert set(picked(rows[1::2], "metric", "is_cost")) == {("Inference time", True)}


@pytest.mark.parametrize("style", STYLES)
def test_headings_between_rows_and_spreads_under_them(style):
    table = """
    Model | MMLU | GSM8K
    Zero-shot | < | <
    MossNet | 41.1 | 21.1
     | (0.3) | (0.4)
    FernNet | 42.2 | –
    5-shot | < | <
    MossNet | 51.1 | 31.1
    FernNet | 52.2 | 32.2
    """
    rows = Sheet().text("Table 1: Accuracy.", 1, 5).table(table, style).text().read()
    assert picked(rows, "setting", "value") == [
        *(("Zero-shot", value) for value in (41.1, 21.1, 42.2)),
        *(("5-shot", value) for value in (51.1, 31.1, 52.2, 32.2)),
    ]


def test_uneven_groups_numeric_headers_and_narrow_columns():
    table = """
    Method | Params | Year | MNIST | < | < | SVHN | <
    ^ | ^ | ^ | 1 | 5 | 10 | 20 | 50
    MossNet | 11.2M | 2019 | 10.11 | 20.11 | 30.11 | 40.11 | 50.11
    FernNet | 9.8M | 2026 | 10.22 | 20.22 | 30.22 | 40.22 | 50.22
    """
    rows = Sheet().text("Table 1: Accuracy by shots.", 1, 5).table(table, header=2, pad=2).read()
    assert picked(rows[5:], "dataset", "setting", "value") == [
        *(("MNIST", "1", 10.22), ("MNIST", "5", 20.22), ("MNIST", "10", 30.22)),
        *(("SVHN", "20", 40.22), ("SVHN", "50", 50.22)),
    ]


def test_small_digits_do_not_join_a_number_or_a_name():
    table = """
    Method | Accuracy on all the test images
    MossNet<sup>12,13</sup> | 85.2<sup>1</sup>
    FernNet | 86.4<sub>0.3</sub>
    """
    rows = Sheet(200, 240).text("Table 1: Results.", 1, 5).table(table).read()
    assert picked(rows, "method", "value", "spread") == [
        ("MossNet", 85.2, None),
        ("FernNet", 86.4, 0.3),
    ]


def test_a_folded_table_and_a_header_given_anew():
    table = """
    Method | PSNR | Method | PSNR
    MossNet | 30.1 | ReedNet | 31.2
    SedgeNet | 32.3 | FernNet | 33.4
    """
    sheet = Sheet().text("Table 1: Results on Set5.", 1, 5).table(table).text()
    sheet.text("Table 2: Accuracy.", 1, 5)
    sheet.table(
        "Method | MNIST | SVHN\nFernNet | 91.1 | 92.2\nMethod | DTD | CUB\nFernNet | 71.1 | 72.2"
    )
    assert picked(sheet.read(), "method", "dataset", "value") == [
        *(("MossNet", "Set5", 30.1), ("SedgeNet", "Set5", 32.3)),
        *(("ReedNet", "Set5", 31.2), ("FernNet", "Set5", 33.4)),
        *(("FernNet", "MNIST", 91.1), ("FernNet", "SVHN", 92.2)),
        *(("FernNet", "DTD", 71.1), ("FernNet", "CUB", 72.2)),
    ]


@pytest.mark.parametrize("is_below", [False, True])
def test_each_part_of_a_table_takes_its_own_caption(is_below):
    sheet = Sheet().text().text("Table 1: Accuracy.", 1, 5)
    for part, value in (("(a) MNIST", 91), ("(b) SVHN", 81)):
        if not is_below:
            sheet.text(part, 1, 4)
        sheet.table(SMALL.format("Top-1", value)).y += 8
        if is_below:
            sheet.text(part, 1, 6)
    assert picked(sheet.text().read()[1::2], "dataset", "value", "doubt") == [
        ("MNIST", 91.2, None),
        ("SVHN", 81.2, None),
    ]


def test_narrow_cells_wrap_their_labels_spreads_and_intervals():
    table = """
    Data set | Moss | Reed\\Forest | FernNet
    MNIST | 0.81 ±\\0.02 | 0.82 (0.79–\\0.85) | 0.83
    SVHN | 0.71 ±\\0.03 | 0.72 (0.69–\\0.75) | 0.73
    """
    sheet = Sheet().text("Table 1: AUC.", 1, 5)
    rows = sheet.table(table, "grid", more=[("VALIGN", (0, 1), (-1, -1), "TOP")]).read()
    assert picked(rows[3:], "method", "setting", "value", "spread") == [
        ("Moss", None, 0.71, 0.03),
        ("Reed Forest", None, 0.72, None),
        ("FernNet", None, 0.73, None),
    ]


def test_a_row_of_the_data_sets_sizes_is_no_header_and_no_result():
    table = """
    Dataset | Spores | Fronds
    # Samples | 2,039 | 7,831
    MossNet | 70.1 | 71.1
    FernNet | 75.2 | 76.2
    """
    rows = Sheet().text("Table 1: ROC-AUC on two benchmarks.", 1, 5).table(table, header=2).read()
    assert cells(rows[2:]) == [
        ("FernNet", "Spores", "ROC-AUC", 75.2),
        ("FernNet", "Fronds", "ROC-AUC", 76.2),
    ]
