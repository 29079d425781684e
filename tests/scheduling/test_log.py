import io

from paperhouse.orchestration import scheduler


def test_dagsters_log_is_rotated_while_it_is_written(home, monkeypatch):
    monkeypatch.setattr(scheduler, "LARGEST_LOG_BYTES", 100)
    scheduler.copy_to_log(io.BytesIO(b"".join(b"%d%% \xff\n" % n for n in range(200))), home)
    log, older = sorted(home.log.parent.glob("dagster.log*"))
    assert log.read_text("utf-8").endswith("199% \ufffd\n")
    assert older.stat().st_size < 110
