"""Pure functions from bytes to rows."""
