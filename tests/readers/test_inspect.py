from typer.testing import CliRunner

from paperhouse.cli.app import app


def test_inspect_shows_the_reading_and_loads_nothing(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.txt").write_text("Title;Gist;Room\nTides;*Slow*.;4\nA;B;C;D\n", "utf-16")
    result = CliRunner().invoke(app, ["inspect", "a.txt", "--map", "abstract=Gist"])
    shown = " ".join(result.output.split())
    assert result.exit_code == 0
    assert "Format csv Encoding utf-16 Records 2: 1 with an abstract, 1 unreadable" in shown
    assert "abstract <- Gist extra <- Room" in shown
    assert "Record 1, line 2 title Tides abstract Slow." in shown
    assert "Record 2, line 3: the row has 4 cells" in shown
    assert [path.name for path in tmp_path.iterdir()] == ["a.txt"]


def test_inspect_names_the_file_and_the_cause(tmp_path):
    result = CliRunner().invoke(app, ["inspect", "-"], input=b"%PDF-1.7")
    assert (result.exit_code, "it is a PDF" in result.output) == (1, True)
    result = CliRunner().invoke(app, ["inspect", str(tmp_path / "absent.csv")])
    assert (result.exit_code, "absent.csv: No such file" in result.output) == (1, True)
