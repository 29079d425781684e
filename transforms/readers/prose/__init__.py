"""Text and Markdown: lines become pieces, what repeats gives the layout, and both give records."""

from .assembly import read_prose
from .listings import LISTINGS, listing_format
from .unfolding import has_tab_labels

__all__ = ["LISTINGS", "has_tab_labels", "listing_format", "read_prose"]
