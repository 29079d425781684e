"""Print invented tables as publishers do, and read them back."""

from io import BytesIO

import pypdfium2 as pdfium
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Paragraph, Table

from paperhouse.transforms.pdf.geometry import Page
from paperhouse.transforms.pdf.tables.context import read_context
from paperhouse.transforms.pdf.tables.finding import find_panels
from paperhouse.transforms.pdf.tables.reading import read_paper

FILLER = (
    "We train each of the models for the same number of steps and report the mean of three runs, "
    "so that no method gains from a longer schedule or from a lucky seed in any of the trials. "
)
STYLES = {
    "booktabs": lambda header: [
        ("LINEABOVE", (0, 0), (-1, 0), 0.8, "black"),
        ("LINEBELOW", (0, header - 1), (-1, header - 1), 0.4, "black"),
        ("LINEBELOW", (0, -1), (-1, -1), 0.8, "black"),
    ],
    "grid": lambda header: [("GRID", (0, 0), (-1, -1), 0.4, "black")],
    "one rule": lambda header: [("LINEBELOW", (0, header - 1), (-1, header - 1), 0.4, "black")],
    "no rules": lambda header: [],
}


class Sheet:
    """Things are put one under the other, from `x` and `y` on."""

    def __init__(self, x=60, width=490):
        self.file = BytesIO()
        self.canvas = Canvas(self.file, pagesize=(612, 792), invariant=True)
        self.at(x, 730, width)

    def at(self, x, y, width):
        self.x, self.y, self.width = x, y, width
        return self

    def text(self, words=FILLER * 2, align=4, gap=12, size=10):
        style = ParagraphStyle("", fontName="Times-Roman", fontSize=size, leading=1.2 * size)
        style.alignment = align
        return self._put(Paragraph(words, style), gap)

    def table(self, lines, style="booktabs", header=1, align="CENTER", more=(), pad=6):
        """Cells are parted by `|`. A `<` joins the cell to its left, and a `^` the one above."""
        rows = [[cell.strip() for cell in line.split("|")] for line in lines.strip().split("\n")]
        commands = [
            ("FONT", (0, 0), (-1, -1), "Times-Roman", 9, 10),
            ("ALIGN", (1, 0), (-1, -1), align),
            ("VALIGN", (0, 0), (-1, -1), "MIDDLE"),
            *((f"{side}PADDING", (0, 0), (-1, -1), 1) for side in ("TOP", "BOTTOM")),
            *((f"{side}PADDING", (0, 0), (-1, -1), pad) for side in ("LEFT", "RIGHT")),
            *STYLES[style](header),
            *more,
        ]
        for y, row in enumerate(rows):
            for x, cell in enumerate(row):
                right = x + _run(row[x + 1 :], "<")
                low = y + _run([each[x] for each in rows[y + 1 :]], "^")
                if cell not in ("<", "^") and (right, low) != (x, y):
                    commands.append(("SPAN", (x, y), (right, low)))
                if cell.startswith("**"):
                    commands.append(("FONT", (x, y), (x, y), "Times-Bold", 9, 10))
        cells = [[_printed(cell) for cell in row] for row in rows]
        return self._put(Table(cells, style=commands), 12)

    def _put(self, flowable, gap):
        width, height = flowable.wrapOn(self.canvas, self.width, 800)
        flowable.drawOn(self.canvas, self.x + (self.width - width) / 2, self.y - height)
        self.y -= height + gap
        return self

    def saved(self):
        self.canvas.save()
        return self.file.getvalue()

    def read(self, title="FernNet: Learning from Fronds"):
        document = pdfium.PdfDocument(self.saved())
        pages = [Page(document, number + 1) for number in range(len(document))]
        panels = [panel for page in pages for panel in find_panels(page)]
        context = read_context(title, " ".join(page.text for page in pages))
        return list(read_paper((each | {"panel": n} for n, each in enumerate(panels)), context))


def _run(cells, mark):
    return next((n for n, cell in enumerate(cells) if cell != mark), len(cells))


def _printed(cell):
    if "<sup>" in cell or "<sub>" in cell:
        return Paragraph(cell, ParagraphStyle("", fontName="Times-Roman", fontSize=9, leading=10))
    return "" if cell in ("<", "^") else cell.removeprefix("**").replace("\\", "\n")


def picked(rows, *names):
    return [tuple(row[name] for name in names) for row in rows]


def cells(rows):
    return picked(rows, "method", "dataset", "metric", "value")
