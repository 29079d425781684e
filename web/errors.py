"""A helpful page for whatever goes wrong, or the same message as JSON."""

import logging
from contextlib import suppress

import duckdb
from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException

from ..home.errors import PaperhouseError, describe_fault
from ..orchestration.status import read_status
from .api.routes import is_for_api
from .queries.periods import PeriodError
from .snapshots import OUTDATED
from .visit import Visit

HEADINGS = {
    400: "That request cannot be answered",
    404: "Not found",
    405: "That request cannot be answered",
    500: "Something went wrong",
    503: "The warehouse cannot be read",
}
STOCK_MESSAGES = {
    "extra_forbidden": "there is no such parameter",
    "Not Found": "There is no page at this address.",
    "Method Not Allowed": "This address cannot be used in that way.",
}


def add_error_pages(app: FastAPI) -> None:
    @app.exception_handler(HTTPException)
    def refused(request: Request, error: HTTPException) -> Response:
        return _page(request, error.status_code, STOCK_MESSAGES.get(error.detail, error.detail))

    @app.exception_handler(RequestValidationError)
    def bad_parameter(request: Request, error: RequestValidationError) -> Response:
        faults = (
            f"`{fault['loc'][-1]}`: "
            f"{STOCK_MESSAGES.get(fault['type'], fault['msg'].removeprefix('Value error, '))}."
            for fault in error.errors()
        )
        return _page(request, 400, " ".join(faults))

    @app.exception_handler(PeriodError)
    def bad_period(request: Request, error: PeriodError) -> Response:
        return _page(request, 400, str(error))

    @app.exception_handler(PaperhouseError)
    def unreadable(request: Request, error: PaperhouseError) -> Response:
        visit = Visit(request)
        if not visit.stamp and not is_for_api(request):
            # Even the status fails on a home of a later release, and `error` then says so.
            with suppress(PaperhouseError):
                problems = read_status(visit.home).open
                return visit.render(
                    "welcome", problems=[p for p in problems if p.kind != "warehouse"]
                )
        return _page(request, 503, str(error))

    @app.exception_handler(duckdb.CatalogException)
    @app.exception_handler(duckdb.BinderException)
    def outdated(request: Request, error: duckdb.Error) -> Response:
        logging.getLogger(__name__).warning("%s: %s", request.url.path, error)
        return _page(request, 503, OUTDATED)

    @app.exception_handler(OSError)
    @app.exception_handler(duckdb.Error)
    def failed(request: Request, error: Exception) -> Response:
        logging.getLogger(__name__).error("%s failed", request.url.path, exc_info=error)
        is_of_system = isinstance(error, OSError)
        message = describe_fault(error, Visit(request).home) if is_of_system else str(error)
        return _page(request, 500, message)


def _page(request: Request, status_code: int, message: str) -> Response:
    if is_for_api(request):
        return JSONResponse({"detail": message}, status_code)
    heading = HEADINGS.get(status_code, HEADINGS[400])
    return Visit(request).render("error", status_code, heading=heading, message=message)
