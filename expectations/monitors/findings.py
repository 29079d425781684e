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
        self.incidents: list[Incident] = []
        self.length = 0

    def extend(self, day: date, severity: str) -> Incident:
        if not self.length:
            self.incidents.append(Incident(self._monitor, severity, day, day))
        self.length += 1
        self.incidents[-1].last_day = day
        return self.incidents[-1]

    def end(self) -> None:
        if self.length:
            self.incidents[-1].is_open = False
        self.length = 0


def spell(day: date) -> str:
    return f"{day:%A} {day}"


def count(number: float, noun: str) -> str:
    return f"{number:,.0f} {noun}{'' if round(number) == 1 else 's'}"
