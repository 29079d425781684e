"""Techniques and well-known methods, which abstracts name in full, by an acronym, or both.

The glossary lists them. Part of it ships, and a home adds what its own papers' acronyms define.
"""
