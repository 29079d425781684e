"""The SQL that the warehouse runs and publishes. This package holds no Python."""
