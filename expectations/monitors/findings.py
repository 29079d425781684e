"""What the monitors report: incidents, and each figure with the range that was expected."""

from dataclasses import dataclass
from datetime import date
from typing import NamedTuple


@dataclass
class Incident:
    monitor: str
    severity: str
    first_day: date
    last_day: date
    message: str = ""
    is_open: bool = True


class Observation(NamedTuple):
    day: date
    figure: str
    value: float
    expected_low: float | None = None
    expected_high: float | None = None


class Streaks:
    """Bad days with no good day between them are one incident."""

    def __init__(self, monitor: str) -> None:
        self._monitor = monitor
        self._opening = ""
        self.incidents: list[Incident] = []
        self.length = 0

    def extend(self, day: date, severity: str) -> Incident:
        if not self.length:
            self.incidents.append(Incident(self._monitor, severity, day, day))
        self.length += 1
        self.incidents[-1].last_day = day
        return self.incidents[-1]

    def tell(self, opening: str, sequel: str) -> None:
        """Word the open incident by its first day's `opening` and its latest day's `sequel`."""
        if self.length == 1:
            self._opening = opening
        ending = f", and {sequel}" if self.length > 1 else ""
        self.incidents[-1].message = f"{self._opening}{ending}."

    def end(self) -> None:
        if self.length:
            self.incidents[-1].is_open = False
        self.length = 0


def spell(day: date) -> str:
    return f"{day:%A} {day}"
