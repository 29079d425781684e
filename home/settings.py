"""`paperhouse.toml`, the user's settings."""

import re
import tomllib
from contextlib import suppress
from datetime import UTC, date, datetime, time
from typing import Annotated, Literal
from zoneinfo import ZoneInfo

from cronsim import CronSim, CronSimError
from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    ValidationError,
    field_validator,
    model_validator,
)

from .errors import PaperhouseError
from .layout import Home

Weekday = Literal["mon", "tue", "wed", "thu", "fri", "sat", "sun"]
Service = Literal["arxiv", "openreview", "openalex"]


class Section(BaseModel):
    """A misspelt key is an error, never a setting that silently does nothing."""

    model_config = ConfigDict(extra="forbid", frozen=True)


class CheckSetting(Section):
    severity: Literal["error", "warning", "off"] | None = None
    threshold: float | None = None


class GuardSettings(Section):
    """A file is held if it would give this many known papers, and this share, unrelated text."""

    min_papers: int = Field(default=5, ge=1)
    min_share: float = Field(default=0.005, ge=0, le=1)
    # Two texts are unrelated if the shorter has less than this share of its words in the other.
    min_overlap: float = Field(default=0.25, ge=0, le=1)


class InboxSettings(Section):
    watch: list[str] = []
    settle_seconds: float = Field(default=10, ge=0)


class TopicSettings(Section):
    """A saved topic has a name, and one query or a list of which any may match."""

    searches: dict[str, list[str]] = {}

    @field_validator("searches", mode="before")
    @classmethod
    def _as_lists(cls, searches: object) -> object:
        if not isinstance(searches, dict):
            return searches
        return {name: [each] if isinstance(each, str) else each for name, each in searches.items()}

    @field_validator("searches")
    @classmethod
    def _have_words(cls, searches: dict[str, list[str]]) -> dict[str, list[str]]:
        for name, queries in searches.items():
            if not queries or not all(any(map(str.isalnum, query)) for query in queries):
                raise ValueError(f"the search {name!r} has no words")
            if any(query.count('"') % 2 for query in queries):
                raise ValueError(f"the search {name!r} has a quotation mark that is not closed")
        return searches


class VectorSettings(Section):
    """An `encoder` is a model's name on the hub, or a folder, which may be relative to the home."""

    encoder: str | None = Field(default=None, pattern=r"\S")


class ScheduleSettings(Section):
    """The time zone is also that of the feeds' `due_by`."""

    cron: str | None = None
    timezone: str = "UTC"

    @field_validator("cron")
    @classmethod
    def _is_cron(cls, cron: str) -> str:
        try:
            CronSim(cron, datetime.now(UTC))
        except CronSimError as error:
            raise ValueError(f"{error}; an example is '0 7 * * 1-5'") from None
        if len(cron.split()) != 5:
            raise ValueError("it needs five fields, as in '0 7 * * 1-5'")
        return " ".join(cron.split())

    @field_validator("timezone")
    @classmethod
    def _is_zone(cls, name: str) -> str:
        try:
            ZoneInfo(name)
        except (KeyError, ValueError, OSError):
            raise ValueError(f"{name!r} is not a time zone such as 'Europe/Paris'") from None
        return name


class AlertSettings(Section):
    """A webhook of the form `$NAME` is read from that environment variable.

    Without a `format`, the webhook's address tells it.
    """

    webhook: str | None = Field(default=None, pattern=r"^(https?://\S+|\$\w+)$")
    format: Literal["slack", "discord", "teams"] | None = None
    min_severity: Literal["info", "warning", "error"] = "warning"


class FeedSettings(Section):
    """A declared feed is watched by the clock. With a `service`, it is fetched too."""

    due_on: list[Weekday] | None = None
    due_by: time = time.max
    service: Service | None = None
    query: str | None = Field(default=None, pattern=r"\S")
    since: date | None = None
    limit: int | None = Field(default=None, ge=1)
    look_back_days: int | None = Field(default=None, ge=0, le=3650)
    base_url: str | None = Field(default=None, pattern=r"^https?://\S+$")

    @field_validator("due_by")
    @classmethod
    def _has_no_zone(cls, due_by: time) -> time:
        if due_by.tzinfo:
            raise ValueError("give its time zone as schedule.timezone")
        return due_by

    @model_validator(mode="after")
    def _is_whole(self) -> "FeedSettings":
        if bool(self.service) != bool(self.query):
            raise ValueError("a fetched feed needs both `service` and `query`")
        return self


class WebSettings(Section):
    """`allowed_hosts` are the names under which a proxy or tunnel offers the web UI."""

    allowed_hosts: list[Annotated[str, Field(pattern=r"^[\w.-]+(:\d+)?$")]] = []
    https_only: bool = False
    console_seconds: float = Field(default=10, ge=0.01, le=3600)
    console_rows: int = Field(default=1_000, ge=1)
    download_rows: int = Field(default=200_000, ge=1)


def _size(text: str) -> str:
    if not re.fullmatch(r"(?i)\d+(\.\d+)?\s*[KMGT]i?B", text):
        raise ValueError(f"{text!r} is no size such as 500MB or 4GB")
    return text


class Settings(Section):
    memory_limit: Annotated[str, AfterValidator(_size)] = "1GB"
    cluster: str | None = None
    dagster_runs_kept: int = Field(default=20, ge=1)
    checks: dict[str, CheckSetting] = {}
    guard: GuardSettings = GuardSettings()
    inbox: InboxSettings = InboxSettings()
    schedule: ScheduleSettings = ScheduleSettings()
    alerts: AlertSettings = AlertSettings()
    feeds: dict[str, FeedSettings] = {}
    topics: TopicSettings = TopicSettings()
    vectors: VectorSettings = VectorSettings()
    web: WebSettings = WebSettings()


class SettingsError(PaperhouseError):
    """`alerts` is that section if the fault lies elsewhere, so that the fault can be alerted."""

    alerts = AlertSettings()


def load_settings(home: Home) -> Settings:
    path = home.settings_file
    try:
        document = tomllib.loads(path.read_text(encoding="utf-8-sig"))
        return Settings.model_validate(document)
    except (FileNotFoundError, NotADirectoryError):
        return Settings()
    except OSError as error:
        raise SettingsError(f"{path} cannot be read: {error.strerror}.") from error
    except (tomllib.TOMLDecodeError, UnicodeDecodeError) as error:
        raise SettingsError(f"{path} is not valid TOML: {error}.") from error
    except ValidationError as error:
        faults = (
            f"{'.'.join(map(str, fault['loc']))}: "
            + ("no such setting" if fault["type"] == "extra_forbidden" else fault["msg"])
            for fault in error.errors()
        )
        refusal = SettingsError(f"{path}: {'; '.join(faults)}.")
        with suppress(ValidationError):
            refusal.alerts = AlertSettings.model_validate(document.get("alerts", {}))
        # Pydantic's own error quotes the values, and a webhook's address is a secret.
        raise refusal from None
