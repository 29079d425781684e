"""Readers: a binary stream in, batches of records out, with the format told from the content."""

from .formats import FORMATS
from .reading import FileRecords, read

__all__ = ["FORMATS", "FileRecords", "read"]
