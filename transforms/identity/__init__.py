"""Decide which records are one paper.

The answer is a function of the loaded records in journal order, and of nothing else. So the same
files give the same papers in one run, in many, or in a rebuild.
"""
