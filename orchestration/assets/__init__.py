"""The assets: one step for each recipe, and the warehouse."""

import dagster as dg

from . import entities, extraction, intake, monitoring, papers, search, topics, warehouse

ASSETS = [
    value
    for module in (intake, papers, extraction, entities, search, topics, monitoring, warehouse)
    for value in vars(module).values()
    if isinstance(value, dg.AssetsDefinition)
]
