"""A small typesetter, and one invented paper in the manner of several publishers."""

import io
import re
import textwrap
from dataclasses import dataclass, replace

import polars as pl
import pytest
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas

from paperhouse.transforms.full_text import read_bodies, tabulate
from paperhouse.transforms.options import ReadOptions
from paperhouse.transforms.readers import read
from paperhouse.transforms.records import normalise

ROMAN, BOLD, ITALIC, SANS = "Times-Roman", "Times-Bold", "Times-Italic", "Helvetica-Bold"
WIDTH, HEIGHT, TOP, BOTTOM = 612, 792, 80, 700
ONE_COLUMN, TWO_COLUMNS = [(108, 504)], [(54, 297), (315, 558)]
SUBJECTS = "tides buoys cranes ferries gulls anchors nets dredgers pilots sails winches ropes"


@dataclass(frozen=True)
class Paper:
    title: str = "TideNet: Forecasting the Tides of Small Harbours from the Wind and Little Else"
    authors: tuple = ("Inés Varga", "Osk van Verlund", "Mei-Lin Q. Sample")
    abstract: str = (
        "Small harbours lack the gauges on which tide forecasts rely. We propose TideNet, a"
        " low-cost model that provides hourly forecasts from the wind alone, and we study when it"
        " fails. TideNet reaches 91.4% accuracy on HarbourBench, and needs a tenth of the data"
        " that earlier models do. Our analysis shows that sheltered basins gain the most."
    )
    code: str = "Our code is available at https://github.com/example-lab/tide_net."
    # Each is long enough to break across columns and pages now and then.
    paragraphs: tuple = tuple(
        f"The {subject} of a harbour matter. "
        + f"We measured how {subject} respond to the wind over several seasons, and compared what"
        " we found with the records that the harbour master keeps by hand. "
        * (4 + number % 3)
        + f"That settles the {subject}."
        for number, subject in enumerate(SUBJECTS.split())
    )


class Sheet:
    """Lines are kept until the end, so that they can be drawn in any order."""

    def __init__(self, columns=ONE_COLUMN, leading=1.2):
        self.columns, self.leading, self.pages = columns, leading, [[]]
        self.column, self.y, self.top, self.bottom = 0, TOP, TOP, BOTTOM

    def put(self, text, x, y, font=ROMAN, size=10, centred=False):
        """A ^ raises the digits and signs after it."""
        x -= centred * stringWidth(text.replace("^", ""), font, size) / 2
        for at, part in enumerate(re.split(r"\^([\d*]+(?:,\d)*)", text)):
            part_size, rise = (0.7 * size, 0.36 * size) if at % 2 else (size, 0)
            self.pages[-1].append((y, x, part, font, part_size, rise))
            x += stringWidth(part, font, part_size)

    def flow(self, text, font=ROMAN, size=10, *, box=None, indent=0, centred=False, after=0):
        words = text.split()
        while words:
            if self.y > self.bottom:
                self.next_column()
            left, right = box or self.columns[self.column]
            line = [words.pop(0)]
            while (
                words
                and stringWidth(" ".join([*line, words[0]]), font, size) < right - left - indent
            ):
                line.append(words.pop(0))
            x = (left + right) / 2 if centred else left + indent
            self.put(" ".join(line), x, self.y, font, size, centred)
            self.y, indent = self.y + self.leading * size, 0
        self.y += after

    def next_column(self):
        self.column = (self.column + 1) % len(self.columns)
        if self.column == 0:
            self.pages.append([])
            self.top = TOP
        self.y, self.bottom = self.top, BOTTOM

    def centre(self, text, font=ROMAN, size=10, after=0):
        self.flow(text, font, size, box=(70, 542), centred=True, after=after)
        self.top = self.y

    def grid(self, people, fonts=(ROMAN, ITALIC), sizes=(11, 10)):
        for place, name in enumerate(people):
            x = WIDTH * (place + 1) / (len(people) + 1)
            self.put(name, x, self.y, fonts[0], sizes[0], centred=True)
            for row, line in enumerate(
                ["Ulmbach University", "Port Sample, Examplia", "a@example.org"]
            ):
                self.put(line, x, self.y + 12 * (row + 1), fonts[1], sizes[1], centred=True)
        self.top = self.y = self.y + 75

    def body(self, paper, headings=("1 Introduction", "2 Results"), font=BOLD, size=12):
        for heading, paragraphs in zip(
            headings, (paper.paragraphs[:6], paper.paragraphs[6:]), strict=True
        ):
            self.y += 10
            self.flow(heading, font, size, after=4)
            for paragraph in paragraphs:
                self.flow(paragraph, indent=12)
        self.flow(paper.code, indent=12, after=12)
        self.flow("REFERENCES" if headings[0].isupper() else "References", font, size, after=4)
        self.flow("A. Nobody. On the zygomorphic kelp of the northern coasts. In Proceedings of a"
                  " meeting, 2019. https://github.com/cited/kelp", size=9)  # fmt: skip

    def pdf(self, *, by_rows=False, numbered=False, scaled=False, stamp=None, link=None, **options):
        canvas = Canvas(out := io.BytesIO(), (WIDTH, HEIGHT), invariant=True, **options)
        count = 0
        for number, lines in enumerate(self.pages, start=1):
            if number > 1:
                lines = [
                    (45, 108, "Varga and others, on the tides of harbours.", ITALIC, 9, 0),
                    *lines,
                ]
            seen = set()
            for y, x, text, font, size, rise in sorted(lines) if by_rows else lines:
                if numbered and y >= TOP and y not in seen:
                    count, _ = count + 1, seen.add(y)
                    canvas.setFont("Helvetica", 6)
                    canvas.drawRightString(self.columns[0][0] - 10, HEIGHT - y, str(count))
                writer, scale = canvas.beginText(), size if scaled else 1
                writer.setFont(font, size / scale)
                writer.setTextTransform(scale, 0, 0, scale, x, HEIGHT - y + rise)
                writer.textOut(text)
                canvas.drawText(writer)
            canvas.setFont(ROMAN, 9)
            canvas.drawCentredString(WIDTH / 2, 36, str(number))
            if link and number == 1:
                url, x, y = link
                canvas.linkURL(url, (x, HEIGHT - y - 2, x + 30, HEIGHT - y + 8))
            if stamp and number == 1:
                canvas.rotate(90)
                canvas.setFont(ROMAN, 20)
                canvas.drawString(230, -32, stamp)
            canvas.showPage()
        canvas.save()
        return out.getvalue()


def marked(paper):
    return ", ".join(f"{name}^{at}" for at, name in enumerate(paper.authors, start=1))


def neurips(paper, **options):
    sheet = Sheet()
    sheet.flow(f"{paper.title}^*", BOLD, 17, centred=True, after=20)
    sheet.grid(paper.authors, (BOLD, ROMAN), (10, 10))
    sheet.centre("Abstract", BOLD, 12, after=8)
    sheet.flow(paper.abstract, box=(144, 468), after=8)
    sheet.put("Preprint. Under review at a conference of the field.", 108, 730, size=9)
    sheet.body(paper)
    return sheet.pdf(**options)


def ieee(paper, **options):
    sheet = Sheet(TWO_COLUMNS)
    sheet.put("IEEE TRANSACTIONS ON HARBOURS, VOL. 3, NO. 2, MAY 2026", 54, 40, size=7)
    sheet.centre(paper.title, size=24, after=8)
    sheet.centre(
        "{}, Member, IEEE, {}, and {}, Senior Member, IEEE".format(*paper.authors),
        size=11,
        after=25,
    )
    sheet.flow(f"Abstract—{paper.abstract}", BOLD, 9, indent=10, after=5)
    sheet.flow("Index Terms—tides, wind, forecasting.", BOLD, 9, indent=10)
    sheet.put("Digital Object Identifier 10.5555/THB.2026.12345", 62, 700, size=8)
    sheet.bottom = 680
    sheet.body(paper, ("I. INTRODUCTION", "II. RESULTS"), ROMAN, 10)
    return sheet.pdf(**options)


def acm(paper):
    sheet = Sheet(TWO_COLUMNS)
    sheet.centre(paper.title, SANS, 17, after=8)
    sheet.grid(paper.authors, (ROMAN, ROMAN), (12, 10))
    sheet.flow("ABSTRACT", BOLD, 11, after=2)
    sheet.flow(paper.abstract, size=9, after=10)
    sheet.flow("CCS CONCEPTS", BOLD, 11, after=2)
    sheet.flow("Computing methodologies; Applied computing.", size=9)
    sheet.put(
        "Permission to make digital or hard copies of this work is granted without fee.",
        54,
        690,
        size=7,
    )
    sheet.put("https://doi.org/10.5555/3500000.3500001", 54, 698, size=7)
    sheet.bottom = 670
    sheet.body(paper, ("1 INTRODUCTION", "2 RESULTS"), size=11)
    return sheet.pdf()


def acl(paper):
    """Its abstract runs past a footnote into the second column, and a ruler numbers the lines."""
    sheet = Sheet(TWO_COLUMNS)
    sheet.centre(paper.title, BOLD, 15, after=14)
    sheet.centre(marked(paper), BOLD, 12, after=2)
    sheet.centre("^1Ulmbach University ^2Harbour Works, Port Sample", size=12, after=25)
    sheet.flow("Abstract", BOLD, 12, centred=True, after=6)
    sheet.bottom = sheet.y + 40
    sheet.put("^*The data are at https://doi.org/10.5555/data.1, with our thanks.", 60, 700, size=8)
    sheet.flow(paper.abstract)
    sheet.body(paper)
    return sheet.pdf(numbered=True)


def springer(paper):
    sheet = Sheet()
    sheet.flow(paper.title, BOLD, 14, centred=True, after=16)
    sheet.centre("{}^1, {}^1,2, and {}^2".format(*paper.authors), after=10)
    sheet.centre("^1 Ulmbach University, Port Sample, Examplia", size=9)
    sheet.centre("^2 Harbour Works, North Quay, Examplia", size=9, after=22)
    sheet.flow(f"Abstract. {paper.abstract}", size=9, box=(136, 476), after=10)
    sheet.flow("Keywords: tides · wind · forecasting", size=9, box=(136, 476))
    sheet.body(paper)
    return sheet.pdf(scaled=True)


def elsevier(paper):
    sheet = Sheet(TWO_COLUMNS)
    sheet.centre("Contents lists available at ExampleDirect", size=8, after=14)
    sheet.centre("Coastal Pattern Letters", size=14.5, after=8)
    sheet.centre("journal homepage: www.example.org/locate/cpl", size=8, after=30)
    sheet.flow(paper.title, size=13.5, box=(54, 480), after=8)
    sheet.flow(marked(paper), size=10.5, box=(54, 558), after=4)
    sheet.flow("Department of Tides, Ulmbach University, Examplia", ITALIC, 6.5, after=22)
    sheet.put("A R T I C L E   I N F O", 54, sheet.y, size=7)
    for row, line in enumerate(
        ["Article history:", "Received 2 May 2026", "Keywords:", "tides", "wind", "forecasting"]
    ):
        sheet.put(line, 54, sheet.y + 18 + 8 * row, size=6.5)
    sheet.flow("A B S T R A C T", size=7, box=(210, 558), after=10)
    sheet.flow(paper.abstract, size=7.5, box=(210, 558))
    sheet.flow("© 2026 The Publisher. All rights reserved.", size=7.5, box=(410, 558), after=50)
    sheet.top = sheet.y + 10
    sheet.put("https://doi.org/10.5555/j.cpl.2026.101", 54, 725, size=7)
    sheet.body(paper, ("1. Introduction", "2. Results"), size=10)
    return sheet.pdf(scaled=True)


def without_heading(paper, font=BOLD, headings=("Main", "Results")):
    sheet = Sheet(TWO_COLUMNS)
    sheet.flow("Article", SANS, 26, after=4)
    sheet.flow(paper.title, SANS, 22, box=(54, 558), after=10)
    sheet.flow("{}^1, {}^2 & {}^1".format(*paper.authors), box=(54, 558), after=14)
    sheet.flow(paper.abstract, font, 10, box=(90, 522), after=20)
    sheet.top = sheet.y + 10
    sheet.body(paper, headings, SANS, 11)
    return sheet.pdf()


def manuscript(paper):
    """As a word processor makes it: one size, double spacing, and a number on each line."""
    sheet = Sheet(leading=2.2)
    sheet.flow(paper.title, BOLD, after=12)
    sheet.flow(marked(paper), after=12)
    sheet.flow("^1Department of Tides, Ulmbach University, Examplia", after=12)
    sheet.flow("Abstract", BOLD)
    sheet.flow(paper.abstract)
    sheet.body(paper, ("Introduction", "Results"), size=10)
    return sheet.pdf(numbered=True)


def small_capitals(paper):
    sheet = Sheet()
    for line in textwrap.wrap(paper.title, 37):
        x = 108
        for part in re.findall("[a-z]+|[^a-z]+", line):
            size = 13.8 if part.islower() else 17.2
            sheet.put(part.upper(), x, sheet.y, size=size)
            x += stringWidth(part.upper(), ROMAN, size)
        sheet.y += 22
    sheet.y += 12
    sheet.grid(paper.authors, (BOLD, ROMAN), (10, 10))
    sheet.centre("ABSTRACT", size=12, after=8)
    sheet.flow(paper.abstract, box=(144, 468), after=8)
    sheet.body(paper, ("1 INTRODUCTION", "2 RESULTS"), ROMAN)
    return sheet.pdf()


def acm_journal(paper):
    sheet = Sheet()
    sheet.flow(paper.title, SANS, 14, after=8)
    for name in paper.authors:
        sheet.flow(f"{name}, Ulmbach, Examplia")
    sheet.y += 8
    sheet.flow(paper.abstract, size=9, after=10)
    sheet.body(paper, ("Tides", "Our Results"), size=10)
    return sheet.pdf()


def with_margin(paper):
    sheet = Sheet([(200, 558)])
    sheet.flow(paper.title, SANS, 18, after=16)
    for row, line in enumerate(["REVIEWED BY", "Fay Mock,", "Dov Instance"]):
        sheet.put(line, 54, sheet.y - 12 + 9 * row, size=7)
    sheet.flow(marked(paper), size=12, after=2)
    sheet.flow("^1Port Sample, ^2North Quay", size=12, after=20)
    sheet.flow(paper.abstract, after=20)
    sheet.body(paper)
    return sheet.pdf()


LAYOUTS = {
    "neurips": neurips,
    "line numbers": lambda paper: neurips(paper, numbered=True),
    "arxiv": lambda paper: neurips(paper, stamp="arXiv:2605.90001v2  [cs.LG]  4 May 2026"),
    "ieee": ieee,
    "drawn across the columns": lambda paper: ieee(paper, by_rows=True),
    "acm": acm,
    "acl": acl,
    "springer": springer,
    "elsevier": elsevier,
    "no heading": without_heading,
    "no heading, plain": lambda paper: without_heading(paper, ROMAN, ("1 Tides", "2 Results")),
    "manuscript": manuscript,
    "small capitals": small_capitals,
    "acm journal": acm_journal,
    "reviewers in the margin": with_margin,
}


@pytest.fixture(params=LAYOUTS)
def layout(request):
    return request.param


@pytest.fixture(scope="session")
def paper():
    return Paper()


@pytest.fixture(scope="session")
def typeset():
    return lambda layout="neurips", **changes: LAYOUTS[layout](replace(Paper(), **changes))


@pytest.fixture(scope="session")
def new_sheet():
    return lambda columns=1: Sheet(TWO_COLUMNS if columns == 2 else ONE_COLUMN)


@pytest.fixture(scope="session")
def records():
    def of(content, name="", **options):
        reading = read(io.BytesIO(content), ReadOptions(**options), name)
        return normalise(pl.concat(reading.batches))

    return of


@pytest.fixture(scope="session")
def full_text():
    def of(content):
        itself = pl.DataFrame({"pdf_member": [""], "position": [1]})
        return tabulate(list(read_bodies(io.BytesIO(content), "f", itself)))

    return of
