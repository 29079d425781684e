"""Write the invented paper in examples/pdfs/: `python tests/pdfs/example.py`."""

from pathlib import Path

from reportlab.lib.styles import ParagraphStyle
from reportlab.platypus import Paragraph, SimpleDocTemplate, Table

TARGET = Path(__file__).parents[2] / "examples" / "pdfs" / "2026-05-18.pdf"
TEXT = ParagraphStyle("text", fontName="Times-Roman", fontSize=10, alignment=4, spaceAfter=7)
NAMES = ParagraphStyle("names", TEXT, fontName="Times-Bold", alignment=1, spaceAfter=0)
PLACE = ParagraphStyle("place", TEXT, alignment=1, spaceAfter=16)
TITLE = ParagraphStyle("title", NAMES, fontSize=17, leading=20, spaceAfter=16)
HEADING = ParagraphStyle("heading", TEXT, fontName="Times-Bold", fontSize=12, spaceBefore=14)
RESULTS = [
    ["", "HarborSeg", "StreetParts", "FogBank"],
    ["Method", "mIoU", "mIoU", "mIoU"],
    ["TinyQuay [1]", "70.3 ± 0.4", "65.1 ± 0.3", "52.6 ± 0.6"],
    ["DriftNet [2]", "72.8 ± 0.2", "66.7 ± 0.5", "55.0 ± 0.4"],
    ["PocketSeg (ours)", "74.9 ± 0.3", "69.2 ± 0.2", "58.4 ± 0.5"],
]
RULES = [
    ("FONT", (0, 0), (-1, -1), "Times-Roman", 9),
    ("FONT", (0, -1), (-1, -1), "Times-Bold", 9),
    ("ALIGN", (1, 0), (-1, -1), "CENTER"),
    *(("LINEABOVE", (0, row), (-1, row), 0.6, "black") for row in (0, 2)),
    ("LINEBELOW", (0, -1), (-1, -1), 0.6, "black"),
]
BEFORE = [
    (TITLE, "PocketSeg: Segmentation on a Buoy's Power Budget"),
    (NAMES, "Fay Mock and Dov Instance"),
    (PLACE, "Example University. This paper, its authors and its figures are invented."),
    (HEADING, "Abstract"),
    (
        TEXT,
        "Semantic segmentation on solar-powered buoys has one watt to spend. We propose PocketSeg,"
        " which distils QuayNet into a network of 0.4M parameters. PocketSeg achieves 74.9% mIoU"
        " on HarborSeg and 69.2% mIoU on StreetParts, and uses a twelfth of QuayNet's energy.",
    ),
    (HEADING, "1 Introduction"),
    (
        TEXT,
        "A buoy that watches a harbour's mouth must tell boats from waves all winter, on what a"
        " small panel collects. We train the student with a cosine schedule, and prune its channels"
        " until it fits. Our code is available at https://github.com/example-lab/pocketseg.",
    ),
    (HEADING, "2 Results"),
    (TEXT, "PocketSeg beats both networks of its size on every data set, and most clearly in fog."),
    (TEXT, "Table 1: Semantic segmentation with networks of under one million parameters."),
]
AFTER = [
    (HEADING, "References"),
    (TEXT, "[1] A. Example. TinyQuay. ExampleConf, 2025."),
    (TEXT, "[2] B. Sample. DriftNet. ExampleConf, 2025."),
]

if __name__ == "__main__":
    before, after = ([Paragraph(text, style) for style, text in part] for part in (BEFORE, AFTER))
    document = SimpleDocTemplate(str(TARGET), leftMargin=100, rightMargin=100, invariant=True)
    document.build([*before, Table(RESULTS, style=RULES), *after])
