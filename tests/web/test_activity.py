"""What every page says of the runs that the UI starts."""

import sys
import time

import pytest

from paperhouse.home.history import Run, log_run
from paperhouse.home.layout import Home
from paperhouse.web import runner

from .reading import words


@pytest.fixture(autouse=True)
def no_gathering(monkeypatch):
    monkeypatch.setattr(runner, "GATHERING_SECONDS", 0)


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("sys.exit(3)", None),
        ("sys.exit('Waiting.\\nError: IO Error: no room.')", "IO Error: no room."),
        ("1 / 0", "ZeroDivisionError: division by zero"),
        ("os.kill(os.getpid(), 9)", "Its process was stopped before it could finish."),
    ],
)
def test_a_failure_has_its_cause(script, cause):
    runs = runner.Runner([sys.executable, "-c", f"import os, sys; {script}"])
    runs.request()
    while runs.is_busy:
        time.sleep(0.01)
    assert (runs.failure and runs.failure.message) == cause


def test_saved_turns_into_the_failure_until_a_run_succeeds(serve, home, drop, select):
    home.mkdir()
    (home / "paperhouse.toml").write_text('memory_limt = "1GB"')
    client = serve(home)
    assert "Saved. A run is publishing it." in words(client.post("/runs"))
    while "Saved" in (notice := words(client.get("/activity"))):
        time.sleep(0.1)
    for text in (notice, words(client.get("/papers")), words(client.get("/nowhere"))):
        assert "your change is not published" in text and "memory_limt: no such setting" in text
    assert select("select status from runs") == [("failed",)]

    log_run(Home(home), Run("later", "succeeded"))
    assert "not published" not in words(client.get("/activity"))
