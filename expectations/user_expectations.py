"""Make GX expectations of the user's checks, and the frames that they expect."""

import re
from typing import Any

import pandas as pd
import pyarrow as pa
from great_expectations.exceptions import GreatExpectationsError
from great_expectations.expectations.expectation import Expectation
from great_expectations.expectations.expectation_configuration import ExpectationConfiguration

from .user_suites import UserCheck


def user_expectation(check: UserCheck, **labels: Any) -> Expectation:
    kind, arguments = check.expectation, dict(check.arguments)
    try:
        expectation = ExpectationConfiguration(kind, arguments, **labels).to_domain_obj()
        if "like_pattern" not in kind:
            return expectation
        # GX has these only for SQL, and their twins with regular expressions for frames too.
        escape = arguments.pop("escape", None)
        if "like_pattern" in arguments:
            arguments["regex"] = _as_regex(arguments.pop("like_pattern"), escape)
        else:
            patterns = arguments.pop("like_pattern_list")
            arguments["regex_list"] = [_as_regex(each, escape) for each in patterns]
        twin = kind.replace("like_pattern", "regex")
        return ExpectationConfiguration(twin, arguments, **labels).to_domain_obj()
    except (GreatExpectationsError, ValueError, TypeError, KeyError) as error:
        raise check.broken(" ".join(str(error).split())) from error


def _as_regex(like_pattern: str, escape: str | None) -> str:
    parts = re.findall(f"{re.escape(escape)}.|." if escape else ".", like_pattern, re.DOTALL)
    wildcards = {"%": ".*", "_": "."}
    return rf"(?s)\A{''.join(wildcards.get(part) or re.escape(part[-1]) for part in parts)}\Z"


def plain_frame(table: pa.Table) -> pd.DataFrame:
    """With the types that GX's built-in expectations were written for, which Arrow's are not."""
    frame: pd.DataFrame = table.to_pandas(integer_object_nulls=True)
    for field in table.schema:
        if pa.types.is_nested(field.type) or frame[field.name].dtype == "str":
            frame[field.name] = pd.Series(table[field.name].to_pylist(), dtype=object)
    return frame
