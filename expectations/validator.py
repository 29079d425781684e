"""Run checks on an Arrow table with Great Expectations."""

from collections.abc import Iterator, Sequence
from typing import Any

import great_expectations as gx
import pandas as pd
import pyarrow as pa
from great_expectations.data_context.types.base import (
    DataContextConfig,
    InMemoryStoreBackendDefaults,
    ProgressBarsConfig,
)
from great_expectations.execution_engine import pandas_execution_engine
from great_expectations.expectations.expectation import Expectation

from . import custom
from .check import Check

# GX fingerprints every batch under this size, which takes longer than checking it.
pandas_execution_engine.HASH_THRESHOLD = 0


class Validator:
    def __init__(self) -> None:
        config = DataContextConfig(
            analytics_enabled=False,
            progress_bars=ProgressBarsConfig(globally=False),
            # By default each context leaves a temporary folder behind, for its Data Docs.
            store_backend_defaults=InMemoryStoreBackendDefaults(init_temp_docs_sites=False),
        )
        context = gx.get_context(config, mode="ephemeral")
        asset = context.data_sources.add_pandas("paperhouse").add_dataframe_asset("rows")
        self._batches = asset.add_batch_definition_whole_dataframe("batch")

    def failing_rows(self, table: pa.Table, checks: Sequence[Check]) -> dict[str, list[int]]:
        """The positions of all the rows that fail, by check name."""
        rows = table.to_pandas(types_mapper=pd.ArrowDtype)
        batch = self._batches.get_batch({"dataframe": rows})
        failing: dict[str, set[int]] = {check.name: set() for check in checks}
        # Listing the failing rows costs GX twice as much as a verdict, and errors are rare.
        errors = [check for check in checks if check.severity == "error"]
        failed = {_name(each) for each in _run(batch, errors, "BOOLEAN_ONLY") if not each.success}
        doubted = [each for each in checks if each.severity != "error" or each.name in failed]
        for result in _run(batch, doubted, "COMPLETE"):
            if "unexpected_count" not in result.result:
                cause = result.exception_info
                raise RuntimeError(f"The check {_name(result)} could not run: {cause}")
            failing[_name(result)].update(result.result.get("unexpected_index_list") or ())
        return {name: sorted(rows) for name, rows in failing.items()}


def _run(batch: Any, checks: Sequence[Check], detail: str) -> list[Any]:
    return batch.validate(suite_of(checks), result_format=detail).results if checks else []


def _name(result: Any) -> str:
    return str(result.expectation_config.meta["check"])


def suite_of(checks: Sequence[Check]) -> gx.ExpectationSuite:
    """The checks of one table, as the suite of its name."""
    expectations = [each for check in checks for each in expectations_of(check)]
    return gx.ExpectationSuite(name=checks[0].table, expectations=expectations)


def expectations_of(check: Check) -> Iterator[Expectation]:
    kind = getattr(custom, check.expectation, None) or getattr(gx.expectations, check.expectation)
    labels: dict[str, Any] = {
        "description": check.description,
        "severity": "critical" if check.severity == "error" else "warning",
        "meta": {"check": check.name},
    }
    for column in [{"column": name} for name in check.each_of] or [{}]:
        yield kind(**check.arguments, **column, **labels)
    if check.unread:
        yield gx.expectations.ExpectColumnValuesToBeNull(column=check.unread, **labels)
