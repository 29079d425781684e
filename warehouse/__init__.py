"""Publishing the DuckDB file, and safe read access to it."""
