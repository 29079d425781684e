# /// script
# requires-python = ">=3.11"
# dependencies = ["dlt[duckdb,parquet]"]
# ///
"""Run a dlt script with its pipeline set to load through Parquet files: SCRIPT [ARGUMENT ...]."""

import os
import runpy
import sys
from functools import partialmethod

os.environ["RUNTIME__DLTHUB_TELEMETRY"] = "false"

import dlt

dlt.Pipeline.run = partialmethod(dlt.Pipeline.run, loader_file_format="parquet")
del sys.argv[0]
runpy.run_path(sys.argv[0], run_name="__main__")
