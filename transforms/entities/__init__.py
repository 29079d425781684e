"""Resolve the names in all abstracts to methods and data sets.

The result depends on the set of papers alone, never on their order or their doc_ids.
"""
