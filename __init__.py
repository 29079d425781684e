"""Dumps of paper abstracts in, a checked DuckDB warehouse out."""

import os

# Set before any of these libraries is imported, and inherited by every process that we start.
os.environ["GX_ANALYTICS_ENABLED"] = "false"
os.environ["DAGSTER_DISABLE_TELEMETRY"] = "1"
