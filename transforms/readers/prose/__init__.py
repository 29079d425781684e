"""Text and Markdown: lines become pieces, what repeats gives the layout, and both give records."""

from .assembly import read_prose
from .listings import LISTINGS, listing_format

__all__ = ["LISTINGS", "listing_format", "read_prose"]
