"""The Dagster assets that installed packages offer under the entry point `paperhouse.assets`."""

import inspect
import re
from dataclasses import dataclass, field
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path
from typing import TYPE_CHECKING

from ..home.digests import digest, digest_files
from ..schema import all_tables
from ..warehouse.catalog import definitions
from .recipes import ASSET_TABLES, RECIPES, Recipe

if TYPE_CHECKING:
    import dagster as dg

ENTRY_POINT_GROUP = "paperhouse.assets"


@dataclass(frozen=True)
class Extension:
    name: str
    asset: "dg.AssetsDefinition"
    # Our table for each of its arguments.
    inputs: dict[str, str]
    # A digest of its source file, which stands in for a `code_version` that it lacks.
    source: str

    @property
    def description(self) -> str:
        return self.asset.get_asset_spec().description or "The rows of an installed asset."

    @property
    def recipe(self) -> Recipe:
        code_version = self.asset.get_asset_spec().code_version or self.source
        return Recipe(digest(code_version, self.inputs), [self.name])


@dataclass
class Extensions:
    offered: dict[str, Extension] = field(default_factory=dict)
    # Why an entry point could not be used, by its name.
    faults: dict[str, str] = field(default_factory=dict)

    @property
    def fingerprint(self) -> str:
        versions = [(each.recipe, each.source) for each in self.offered.values()]
        return digest(versions, self.faults)


@cache
def installed_extensions() -> Extensions:
    found = Extensions()
    for entry in sorted(entry_points(group=ENTRY_POINT_GROUP), key=lambda each: each.name):
        try:
            extension = _load(entry)
            if extension.name in found.offered:
                raise ValueError(f"Another installed asset is called {extension.name}.")
            found.offered[extension.name] = extension
        except (Exception, SystemExit) as error:
            found.faults[entry.name] = f"{entry.value} could not be loaded. {describe(error)}"
    return found


def describe(error: BaseException) -> str:
    return f"{type(error).__name__}: {error}".split("\n\n")[0]


def _load(entry: EntryPoint) -> Extension:
    import dagster as dg

    asset = entry.load()
    if not isinstance(asset, dg.AssetsDefinition) or len(asset.keys) != 1:
        raise TypeError("An entry point must name one function under `@dagster.asset`.")
    name = asset.key.path[-1]
    if not re.fullmatch("[a-z][a-z0-9_]*", name):
        raise ValueError(f"{name} must be named in lower-case letters, digits and underscores.")
    if name in {*all_tables(), *RECIPES, "ledger", "warehouse", *(d.name for d in definitions())}:
        raise ValueError(f"paperhouse has its own {name}. Choose another name.")
    inputs = {argument: key.path[-1] for argument, key in asset.keys_by_input_name.items()}
    if unknown := set(inputs.values()) - set(ASSET_TABLES):
        raise ValueError(f"There is no table {min(unknown)}. There are: {', '.join(ASSET_TABLES)}.")
    function = inspect.unwrap(getattr(asset.op.compute_fn, "decorated_fn"))  # noqa: B009
    return Extension(name, asset, inputs, digest_files(Path(inspect.getfile(function))))
