"""PDFs, read by their geometry and fonts.

PDFium is not safe in threads, and a bad file can hang or kill it. So whatever opens a PDF runs in
the process that `worker` starts, and imports no Polars, which would take longer than ten papers.
"""
