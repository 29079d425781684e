"""The web UI: server-rendered pages over the latest publish."""
