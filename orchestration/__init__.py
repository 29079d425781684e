"""The Dagster job that wires the steps together, and what starts it."""
