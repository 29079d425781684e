import io

import pytest

from paperhouse.orchestration import scheduler


def test_dagsters_log_is_rotated_while_it_is_written(home, monkeypatch):
    monkeypatch.setattr(scheduler, "LARGEST_LOG_BYTES", 100)
    output = io.BytesIO(b"".join(b"%d%% \xff\n" % n for n in range(200)))
    scheduler.copy_to_log(output, scheduler.open_log(home))
    log, older = sorted(home.log.parent.glob("dagster.log*"))
    assert log.read_text("utf-8").endswith("199% \ufffd\n")
    assert older.stat().st_size < 110


def test_a_log_that_cannot_be_opened_stops_the_start(home):
    (home.log.parent / "dagster.log").mkdir(parents=True)
    with pytest.raises(OSError, match=r"dagster\.log"), scheduler.scheduling(home, 0):
        pass
