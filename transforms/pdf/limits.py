"""How much one PDF may ask of us. A paper of twenty pages takes a fifth of a second."""

MEGABYTES = 200
PAGES = 2_000
# Counted in CPU time, so that a busy machine reads the same files as an idle one.
SECONDS = 60
MEMORY_MEGABYTES = 2_048
