"""`paperhouse.toml`, the user's settings."""

import tomllib
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from .errors import PaperhouseError
from .home import Home


class Section(BaseModel):
    """A misspelt key is an error, never a setting that silently does nothing."""

    model_config = ConfigDict(extra="forbid", frozen=True)


class CheckSetting(Section):
    severity: Literal["error", "warning", "off"] | None = None
    threshold: float | None = None


class InboxSettings(Section):
    watch: list[str] = []
    settle_seconds: float = Field(default=10, ge=0)


class Settings(Section):
    memory_limit: str = Field(default="1GB", pattern=r"(?i)^\d+(\.\d+)?\s*[KMGT]i?B$")
    cluster: str | None = None
    checks: dict[str, CheckSetting] = {}
    inbox: InboxSettings = InboxSettings()


def load_settings(home: Home) -> Settings:
    path = home.settings_file
    try:
        return Settings.model_validate(tomllib.loads(path.read_text(encoding="utf-8-sig")))
    except (FileNotFoundError, NotADirectoryError):
        return Settings()
    except (tomllib.TOMLDecodeError, UnicodeDecodeError) as error:
        raise PaperhouseError(f"{path} is not valid TOML: {error}.") from error
    except ValidationError as error:
        faults = (
            f"{'.'.join(map(str, fault['loc']))}: "
            + ("no such setting" if fault["type"] == "extra_forbidden" else fault["msg"])
            for fault in error.errors()
        )
        raise PaperhouseError(f"{path}: {'; '.join(faults)}.") from error
