"""The assets: one step for each recipe, those of installed packages, and the warehouse."""

import dagster as dg

from ..resources import PaperhouseHome
from . import (
    boards,
    entities,
    extraction,
    full_text,
    intake,
    meaning,
    monitoring,
    papers,
    result_tables,
    search,
    tasks,
    topics,
    warehouse,
)
from .extending import EXTENSION_ASSETS
from .intake import FETCH_TAG

__all__ = ["ASSETS", "FETCH_TAG", "PaperhouseHome"]

ASSETS = [
    value
    for module in (
        intake,
        papers,
        full_text,
        extraction,
        result_tables,
        entities,
        boards,
        search,
        meaning,
        tasks,
        topics,
        monitoring,
        warehouse,
    )
    for value in vars(module).values()
    if isinstance(value, dg.AssetsDefinition)
] + EXTENSION_ASSETS
