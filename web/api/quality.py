"""What `paperhouse status` says, and the state of each check."""

from dataclasses import asdict
from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import BaseModel, Field

from ...alerts.problems import Problem
from ...orchestration.status import FeedStatus, read_status
from ..health import read_repairs
from ..visit import CurrentVisit
from .paging import Data, Page, Paging

router = APIRouter(tags=["quality"])


class LastRun(BaseModel):
    run_id: str
    status: str
    started_at: str
    finished_at: str | None
    message: str | None


class Status(BaseModel):
    is_healthy: bool = Field(description="No problem is open and unacknowledged.")
    papers: int | None = Field(description="Null without a readable warehouse.")
    is_running: bool
    last_run: LastRun | None
    pending: list[str] = Field(description="Why a run has work to do.")
    feeds: list[FeedStatus]
    open: list[Problem]
    acknowledged: list[Problem]
    cautions: list[Problem] = Field(description="Worth a look, such as a silent feed.")
    ended: list[Problem] = Field(description="Past incidents that nobody has acknowledged.")
    not_applied: list[str] = Field(description="Your views and corrections that failed.")


class Check(BaseModel):
    check_name: str
    table_name: str
    severity: str
    description: str | None
    is_yours: bool
    state: str = Field(description="`failing`, `passing` or `idle`.")
    failing_rows: int
    pass_rate: float | None


@router.get("/status")
def get_status(visit: CurrentVisit) -> Status:
    """How the home is doing. It answers with 200 even if the warehouse cannot be read."""
    status = read_status(visit.home)
    return Status.model_validate(asdict(status) | {"is_healthy": status.is_healthy})


@router.get("/checks")
def list_checks(data: Data, paging: Annotated[Paging, Query()]) -> Page[Check]:
    """Each check in force, those that need attention first."""
    return Page[Check].sliced(paging, data.remembered("checks", repaired=tuple(read_repairs(data))))
