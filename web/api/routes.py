"""All routes under `/api/`."""

from fastapi import APIRouter, Depends, Request
from fastapi.responses import RedirectResponse
from fastapi.security import HTTPBearer
from pydantic import BaseModel

from . import atom, boards, comparisons, entities, papers, quality, tasks

PREFIX = "/api"
DESCRIPTION = (
    "Read-only. Extracted rows can be wrong, so each has its evidence. If the server has a"
    " password, send it as a bearer token."
)


class Refusal(BaseModel):
    detail: str


router = APIRouter(
    prefix=PREFIX,
    # This only tells clients of the token: the login guards all routes alike.
    dependencies=[Depends(HTTPBearer(auto_error=False))],
    responses={
        "4XX": {"model": Refusal, "description": "What is wrong with the request."},
        503: {"model": Refusal, "description": "There is no readable warehouse."},
    },
    generate_unique_id_function=lambda route: route.name,
)
for part in (papers, entities, tasks, boards, comparisons, quality, atom):
    router.include_router(part.router)


@router.get("", include_in_schema=False)
def contents() -> RedirectResponse:
    return RedirectResponse(f"{PREFIX}/openapi.json")


def is_for_api(request: Request) -> bool:
    return f"{request.scope['path']}/".startswith(f"{PREFIX}/")
