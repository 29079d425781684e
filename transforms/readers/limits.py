"""How much a file may ask of us. Each limit lies well above what real exports need."""

MB = 2**20

RECORD_SIZE = 16 * MB
NESTING_DEPTH = 100
# As many as a spreadsheet has.
COLUMNS = 16_384
# A sheet costs memory for its empty cells too. A larger one must be reasonably full.
SHEET_CELLS, SHEET_CELLS_PER_VALUE = 2_000_000, 20
# JSON and XML documents, BibTeX and workbooks are held in memory whole; the rest streams.
DOCUMENT_SIZE = 1024 * MB
# A web page or a Word file is held as a tree, which takes forty times its size.
MARKUP_SIZE = 32 * MB
UNPACKED_SIZE = 64 * 1024 * MB
# Text packs about 4 to 1, and repetitive XML 30 to 1. Small files are let off.
PACKING_RATIO = 200
RATIO_APPLIES_FROM = 64 * MB
ARCHIVE_DEPTH = 3
ARCHIVE_MEMBERS = 500_000

BATCH_ROWS = 5_000
BATCH_SIZE = 16 * MB
# How much of a rejected record the quarantine shows.
EXCERPT_SIZE = 10_000
