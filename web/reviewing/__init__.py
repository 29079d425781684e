"""The work of a curator: items as the corrections leave them, decisions, and the queue."""
