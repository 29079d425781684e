"""Open a PDF, or say why it cannot be read."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from ..options import RefusedFileError
from . import limits
from .geometry import Page

ENCRYPTED = "it is an encrypted PDF. Open it with its password, and save a copy without one."
DAMAGED = "it is a PDF that is damaged or cut off. Download it again."


@contextmanager
def opened(content: bytes) -> Iterator[pdfium.PdfDocument]:
    try:
        with closing(pdfium.PdfDocument(content)) as document:
            if len(document) > limits.PAGES:
                raise RefusedFileError(
                    f"it is a PDF of {len(document):,} pages, and the limit is {limits.PAGES:,}."
                    " Split it."
                )
            yield document
    except pdfium.PdfiumError as error:
        is_locked = error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY)
        raise RefusedFileError(ENCRYPTED if is_locked else DAMAGED) from None


def pages(document: pdfium.PdfDocument) -> Iterator[Page]:
    """Each page is closed when the next is asked for, so that a long file takes little memory."""
    for number in range(1, len(document) + 1):
        with closing(Page(document, number)) as page:
            yield page


def has_pictures(document: pdfium.PdfDocument) -> bool:
    with closing(document[0]) as page:
        return any(page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))
