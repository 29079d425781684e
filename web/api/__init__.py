"""The read-only JSON API. Its routes are plain functions of a publish, which MCP calls too."""
