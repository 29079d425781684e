"""The checks that follow from a table's declaration."""

from collections.abc import Iterator
from functools import partial

from ..schema.declare import Column, Table
from .check import WHOLE_VALUE, Check

# The columns whose bad values are short enough to stand in a reason.
QUOTED = ("year", "doi", "arxiv_id", "openreview_id", "url")


def structural_checks(table: Table) -> Iterator[Check]:
    for column in table.columns:
        yield from _column_checks(table, column)
    fixed = partial(Check, table=table.name, is_adjustable=False)
    for columns in table.unique_keys:
        key, is_compound = " and ".join(columns), len(columns) > 1
        yield fixed(
            name=f"{table.name}_{'key' if columns is table.key else key}_unique",
            expects=f"No two rows have the same {key}.",
            fault=f"Another row has the same {key}.",
            expectation="ExpectCompoundColumnsToBeUnique"
            if is_compound
            else "ExpectColumnValuesToBeUnique",
            arguments={"column_list": list(columns)} if is_compound else {"column": key},
        )
    if "char_end" in table.schema:
        yield fixed(
            name=f"{table.name}_span_ordered",
            expects="The evidence ends after it starts.",
            fault="The evidence does not end after it starts.",
            expectation="ExpectColumnPairValuesAToBeGreaterThanB",
            arguments={"column_A": "char_end", "column_B": "char_start"},
        )


def _column_checks(table: Table, column: Column) -> Iterator[Check]:
    name = column.name
    subject = "files" if table.name == "readings" and name not in table.key else table.name
    stem = f"{subject}_{name}"
    check = partial(Check, table=table.name, quotes=WHOLE_VALUE if name in QUOTED else None)
    if column.required:
        yield check(
            name=f"{stem}_present",
            expects=f"{name} is present.",
            fault=f"{name} is missing.",
            expectation="ExpectColumnValuesToNotBeNull",
            arguments={"column": name},
            is_adjustable=False,
        )
    if column.pattern:
        yield check(
            name=f"{stem}_well_formed",
            expects=f"{name} is well formed.",
            fault=f"{name} is not well formed.",
            expectation="ExpectColumnValuesToMatchRegex",
            arguments={"column": name, "regex": column.pattern},
        )
    if column.values:
        yield check(
            name=f"{stem}_known",
            expects=f"{name} is one of {', '.join(column.values)}.",
            fault=f"{name} is not one of {', '.join(column.values)}.",
            expectation="ExpectColumnValuesToBeInSet",
            arguments={"column": name, "value_set": list(column.values)},
            is_adjustable=False,
        )
    if column.between:
        low, high = column.between
        span = f"between {low} and {high}"
        if low is None or high is None:
            span = f"at least {low}" if high is None else f"at most {high}"
        yield check(
            name=f"{stem}_in_range",
            expects=f"{name} is {span}.",
            fault=f"{name} is not {span}.",
            expectation="ExpectColumnValuesToBeBetween",
            arguments={"column": name, "min_value": low, "max_value": high},
        )
    if column.max_length:
        yield check(
            name=f"{stem}_max_length",
            expects=f"{name} has at most {{threshold}} characters.",
            fault=f"{name} has more than {{threshold}} characters.",
            expectation="ExpectColumnValueLengthsToBeBetween",
            arguments={"column": name, "max_value": column.max_length},
            threshold_argument="max_value",
        )
