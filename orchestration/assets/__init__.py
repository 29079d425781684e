"""The assets: one step for each recipe, and the warehouse."""

import dagster as dg

from ..resources import PaperhouseHome
from . import entities, extraction, intake, monitoring, papers, search, topics, warehouse
from .intake import FETCH_TAG

__all__ = ["ASSETS", "FETCH_TAG", "PaperhouseHome"]

ASSETS = [
    value
    for module in (intake, papers, extraction, entities, search, topics, monitoring, warehouse)
    for value in vars(module).values()
    if isinstance(value, dg.AssetsDefinition)
]
