"""The web application."""

from fastapi import FastAPI

from ..warehouse.home import Home


def create_app(home: Home, dagster_url: str | None = None) -> FastAPI:
    app = FastAPI(openapi_url=None)
    app.get("/healthz")(lambda: {"status": "ok"})
    return app
