import io
import os
import signal
import subprocess
import sys
import threading

import psutil
import pytest
from PIL import Image
from reportlab.lib.pdfencrypt import StandardEncryption
from reportlab.pdfgen.canvas import Canvas

from paperhouse.transforms.options import RefusedFileError
from paperhouse.transforms.pdf import limits, worker


def drawn(draw, pages=1):
    canvas = Canvas(out := io.BytesIO())
    for _ in range(pages):
        draw(canvas)
        canvas.showPage()
    canvas.save()
    return out.getvalue()


def scan(canvas):
    canvas.drawInlineImage(Image.new("L", (60, 80), 200), 0, 0, 595, 842)
    canvas.drawString(50, 20, "Scanned by the library")


def endless(canvas):
    """Each form draws the one before it ten times."""
    for level in range(9):
        canvas.beginForm(f"f{level}")
        canvas.drawString(50, 50, "tide")
        for _ in range(10 if level else 0):
            canvas.doForm(f"f{level - 1}")
        canvas.endForm()
    canvas.doForm("f8")


def test_each_refusal_names_its_cause(typeset, new_sheet, records, paper):
    sheet = new_sheet()
    sheet.flow(paper.abstract)
    causes = {
        "scanned": drawn(scan),
        "without running text": drawn(lambda canvas: canvas.rect(10, 10, 50, 50)),
        "encrypted": sheet.pdf(encrypt="secret"),
        "damaged or cut off": typeset()[:2000],
        "2,001 pages": drawn(lambda _: None, limits.PAGES + 1),
    }
    for cause, content in causes.items():
        with pytest.raises(RefusedFileError, match=cause):
            records(content)
    # A password that only forbids printing does not forbid reading, nor does a server's blank line.
    unprintable = sheet.pdf(encrypt=StandardEncryption("", "owner", canPrint=0))
    assert records(unprintable)["abstract"][0] == paper.abstract
    assert records(b"\r\n" + typeset())["title"][0] == paper.title


def test_too_large_a_pdf_is_refused(typeset, records, monkeypatch):
    monkeypatch.setattr(limits, "MEGABYTES", 1)
    with pytest.raises(RefusedFileError, match="more than 1 MB"):
        records(typeset() + bytes(2**20))


def test_a_pdf_that_hangs_the_parser_costs_only_itself(
    typeset, records, full_text, paper, monkeypatch
):
    with monkeypatch.context() as patch:
        patch.setattr(limits, "SECONDS", 0.3)
        with pytest.raises(RefusedFileError, match=r"takes over 0\.3 s"):
            records(drawn(endless))
        assert "takes over" in full_text(drawn(endless))["full_texts"]["problem"][0]
    assert records(typeset())["title"][0] == paper.title


def test_a_pdf_that_kills_the_parser_costs_only_itself(typeset, records, paper):
    worker.stop_idle_workers()
    records(typeset())
    (child,) = (each for each in psutil.Process().children() if worker.__name__ in each.cmdline())
    threading.Timer(0.5, os.kill, [child.pid, signal.SIGSEGV]).start()
    with pytest.raises(RefusedFileError, match="kills the parser"):
        records(drawn(endless))
    assert records(typeset())["title"][0] == paper.title


def test_other_files_load_no_library_for_documents():
    script = (
        "import io, sys; from paperhouse.transforms import full_text, readers;"
        "list(readers.read(io.BytesIO(b'title,abstract\\nTides,They turn.')).batches);"
        "print([m for m in sys.modules if m.endswith(('pdfium2', 'bs4', 'pdf.worker'))])"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "[]\n"
