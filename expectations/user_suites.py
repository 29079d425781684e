"""Read the user's own suites, `expectations/TABLE.json`, without importing Great Expectations."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from pydantic import BaseModel, Field, ValidationError

from ..schema import all_tables
from .check import WHOLE_VALUE, Check

# The tables that can set a row aside, and the columns that their views gain only afterwards.
ROW_BY_ROW_TABLES = ("records", "sentences", "links", "acronyms", "mentions", "claims")
LATER_COLUMNS = {
    *("paper_id", "status", "has_boilerplate", "text", "evidence", "is_corrected"),
    *("entity_id", "dataset_id", "baseline_id", "method_id", "extractor_version"),
}
# The expectations whose verdict on a row depends on that row alone.
ROW_BY_ROW = re.compile(
    r"expect_(?:column_value_lengths|column_pair|multicolumn|select_column"
    r"|column_values_to_(?!be_(?:unique|increasing|decreasing|of_type|in_type)|not_be_outliers))"
)
# How to run an expectation is ours to say.
RUN_OPTIONS = ("result_format", "catch_exceptions", "batch_id")


class BrokenSuiteError(ValueError):
    """Its message names the file and the cause."""


@dataclass(frozen=True)
class UserCheck(Check):
    """`expectation` is GX's name for it in JSON. One that needs the whole table runs on a view."""

    needs_whole_table: bool = False
    condition_columns: tuple[str, ...] = ()

    @property
    def columns(self) -> list[str]:
        named = [] if self.expectation.startswith("expect_table") else super().columns
        return list(dict.fromkeys([*named, *self.condition_columns]))

    @property
    def subject(self) -> str:
        return self.table

    @property
    def condition_words(self) -> set[str]:
        """Every column that its row condition reads is among them."""
        return set(re.findall(r"\w+", str(self.arguments.get("row_condition") or "")))

    def broken(self, cause: object) -> BrokenSuiteError:
        return BrokenSuiteError(f"expectations/{self.table}.json: {self.expectation}: {cause}")


class _Arguments(BaseModel, extra="allow"):
    column: str | None = None
    column_A: str | None = None  # noqa: N815
    column_B: str | None = None  # noqa: N815
    column_list: list[str] | None = None


class _Expectation(BaseModel, extra="forbid"):
    type: str = Field(pattern=r"^\w+$")
    kwargs: _Arguments = _Arguments()
    severity: str = Field("critical", pattern=r"(?i)^(?:critical|warning|info)$")
    description: str | None = None
    id: Any = None
    meta: Any = None
    notes: Any = None
    rendered_content: Any = None


class _Suite(BaseModel):
    expectations: list[_Expectation]
    suite_parameters: dict[str, Any] | None = None


def read_user_checks(folder: Path) -> list[UserCheck]:
    checks, seen = [], Counter[str]()
    for path in sorted(folder.glob("[!.]*.json")):
        for check in _checks_in(path):
            seen[check.name] += 1
            suffix = f"_{seen[check.name]}" if seen[check.name] > 1 else ""
            checks.append(_placed(replace(check, name=check.name + suffix)))
    return checks


def _checks_in(path: Path) -> Iterator[UserCheck]:
    try:
        suite = _Suite.model_validate(json.loads(path.read_bytes()))
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"])) or "the file must hold a suite"
        raise BrokenSuiteError(f"expectations/{path.name}: {place}: {first['msg']}.") from error
    except (OSError, ValueError) as error:
        raise BrokenSuiteError(
            f"expectations/{path.name} is not readable JSON: {error}."
        ) from error
    for each in suite.expectations:
        given = each.kwargs.model_dump(exclude=set(RUN_OPTIONS), exclude_none=True)
        arguments = {name: _filled(value, suite) for name, value in given.items()}
        # GX reads these from among the arguments too, and lets them win.
        severity = str(arguments.pop("severity", each.severity)).lower()
        description = arguments.pop("description", each.description)
        yield _check(path.stem, each.type, arguments, severity, description)


def _filled(value: Any, suite: _Suite) -> Any:
    if isinstance(value, dict) and "$PARAMETER" in value:
        return (suite.suite_parameters or {}).get(str(value["$PARAMETER"]), value)
    return value


def _check(
    table: str, kind: str, arguments: dict[str, Any], severity: str, description: str | None
) -> UserCheck:
    named = [arguments[name] for name in ("column", "column_A", "column_B") if name in arguments]
    named += [] if kind.startswith("expect_table") else arguments.get("column_list", [])
    rule = re.sub(r"^expect_(?:column_|table_)?", "", kind)
    terms = ", ".join(
        f"{name} = {json.dumps(value, ensure_ascii=False)[:200]}"
        for name, value in arguments.items()
        if value != named and value not in named
    )
    expects = description or (
        f"{' and '.join(named) or table}: expect {rule.replace('_', ' ')}"
        + (f" ({terms})." if terms else ".")
    )
    return UserCheck(
        name=re.sub(r"\W", "_", "_".join(["user", table, *named, rule])),
        table=table,
        expects=expects,
        fault=f"Fails your check “{expects.removesuffix('.')}”.",
        expectation=kind,
        arguments=arguments,
        severity="error" if severity == "critical" else "warning",
        quotes=WHOLE_VALUE if named else None,
    )


def _placed(check: UserCheck) -> UserCheck:
    """Run it on each batch if that gives the same verdicts as the whole table would."""
    if check.table in ROW_BY_ROW_TABLES and ROW_BY_ROW.match(check.expectation):
        held = {*all_tables()[check.table].schema} - LATER_COLUMNS
        held |= {"file_name"} if check.table == "records" else set()
        is_at_hand = held.issuperset(check.columns) and not check.condition_words & LATER_COLUMNS
        if check.columns and is_at_hand and check.arguments.get("mostly", 1) == 1:
            return replace(check, condition_columns=tuple(sorted(check.condition_words & held)))
    return replace(check, needs_whole_table=True)
