import psutil
import pytest

from paperhouse.expectations import sidecar
from paperhouse.home.addresses import locate
from paperhouse.home.admission import Admission
from paperhouse.home.errors import PaperhouseError
from paperhouse.home.layout import Home
from paperhouse.orchestration.launch import Launcher


def test_gx_loads_while_new_files_are_archived_and_ends_with_a_run_that_fails_early(
    tmp_path, monkeypatch
):
    home, started = Home.locate(tmp_path / "home"), []
    (dump := tmp_path / "dump.txt").write_text("We count the otters of one kelp forest.")

    def admit_named(*_, **__):
        started.extend(each.process.pid for each in sidecar.running)
        raise PaperhouseError("The disk is full.")

    monkeypatch.setattr(Admission, "admit_named", admit_named)
    with pytest.raises(PaperhouseError, match="disk is full"):
        Launcher(home, owns_process=True).run([locate(str(dump))])

    (pid,) = started
    assert not psutil.pid_exists(pid)


def test_one_process_serves_however_often_it_is_asked_for(tmp_path):
    log = tmp_path / "logs" / "paperhouse.log"
    with sidecar.validating_aside(log), sidecar.validating_aside(log):
        (only,) = sidecar.running

    assert only.process.poll() is not None
