"""Read the measured numbers of a paper's tables.

`finding` lays out the tables of one open page, by geometry alone. `reading` says what their labels
mean, once the paper's whole text is known.
"""
