"""Read sentences, names, claims and links out of abstracts."""
