"""Resolvers for the mark-up found in abstracts: HTML, LaTeX and Markdown."""
