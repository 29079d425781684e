"""Rebuild and evaluate the models that the extractor ships."""
