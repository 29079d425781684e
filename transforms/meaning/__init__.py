"""Vectors that stand for what papers are about, and what is worked out from them."""
