"""Write GX's Data Docs: a static site of the suites and their latest results."""

import shutil
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import UTC
from html import escape
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import great_expectations as gx
from great_expectations.core import ExpectationSuiteValidationResult, ExpectationValidationResult
from great_expectations.core.run_identifier import RunIdentifier
from great_expectations.data_context.types.resource_identifiers import (
    ExpectationSuiteIdentifier,
    ValidationResultIdentifier,
)

from .check import Check
from .user_suites import UserCheck
from .validator import expectations_of, quiet_context, suite_of

# A row of `check_results`, with its run's `started_at`.
Result = Mapping[str, Any]


def write_data_docs(checks: Sequence[Check], results: Mapping[str, Result], folder: Path) -> None:
    suites: dict[str, list[Check]] = {}
    for check in checks:
        name = f"user_{check.table}" if isinstance(check, UserCheck) else check.table
        # GX takes a description for HTML.
        suites.setdefault(name, []).append(replace(check, expects=escape(check.expects)))
    # GX deletes what it does not know in a site's folder, so it gets one of its own.
    with TemporaryDirectory() as site:
        context = quiet_context()
        context.add_data_docs_site("paperhouse", _site_in(site))
        for name, suite in suites.items():
            context.suites.add(suite_of(suite, name))
            if judged := [(each, results[each.name]) for each in suite if each.name in results]:
                context.validation_results_store.set(*_validation(name, judged))
        context.build_data_docs()
        shutil.copytree(site, folder, dirs_exist_ok=True, copy_function=shutil.copyfile)


def _site_in(folder: str) -> Any:
    return {
        "class_name": "SiteBuilder",
        "show_how_to_buttons": False,
        "store_backend": {"class_name": "TupleFilesystemStoreBackend", "base_directory": folder},
        "site_index_builder": {"class_name": "DefaultSiteIndexBuilder"},
    }


def _validation(
    suite: str, judged: Sequence[tuple[Check, Result]]
) -> tuple[ValidationResultIdentifier, ExpectationSuiteValidationResult]:
    """The history keeps one result for a check, so its first expectation stands for it."""
    results = [
        ExpectationValidationResult(
            success=result["passed"],
            expectation_config=next(expectations_of(replace(check, unread=None))).configuration,
            result=_counts(result),
        )
        for check, result in judged
    ]
    latest = max((result for _, result in judged), key=lambda result: result["started_at"])
    run = RunIdentifier(latest["run_id"], latest["started_at"].replace(tzinfo=UTC))
    passed, table = sum(bool(each.success) for each in results), judged[0][0].table
    validation = ExpectationSuiteValidationResult(
        success=passed == len(results),
        results=results,
        suite_name=suite,
        statistics={
            "evaluated_expectations": len(results),
            "successful_expectations": passed,
            "unsuccessful_expectations": len(results) - passed,
            "success_percent": 100 * passed / len(results),
        },
        meta={
            "great_expectations_version": gx.__version__,
            "expectation_suite_name": suite,
            "run_id": run,
            "active_batch_definition": {"data_asset_name": table},
        },
    )
    return ValidationResultIdentifier(ExpectationSuiteIdentifier(suite), run, table), validation


def _counts(result: Result) -> dict[str, Any]:
    if result["observed"] is not None:
        return {"observed_value": escape(result["observed"], quote=False)}
    checked, failed = result["rows_checked"], result["rows_failed"]
    return {
        "element_count": checked,
        "unexpected_count": failed,
        "unexpected_percent": 100 * failed / checked,
        "observed_value": f"{failed:,} of {checked:,} rows fail",
    }
