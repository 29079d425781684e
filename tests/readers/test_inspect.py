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


def test_inspect_and_run_agree(tmp_path, home, select):
    abstract = "We count moths at night with cheap cameras, and the counts are good. " * 2
    rows = ["title,authors,abstract", f'Moths,Łucja Wełnicz,"{abstract}"', "2024,,", "A,B,C,D"]
    data = "\n".join([*rows, f'Tides,Ann ~Lee,"{abstract} Twice."', "Long,," + "Ab. " * 60])
    file = tmp_path / "a.csv"
    file.write_bytes(data.encode("cp1250").replace(b"~", b"\x81"))
    home.mkdir()
    (home / "paperhouse.toml").write_text("[checks.abstract_max_length]\nthreshold = 200\n")
    options = [str(file), "--encoding", "cp1250", "--home", str(home)]

    shown = CliRunner().invoke(app, ["inspect", *options]).output
    CliRunner().invoke(app, ["run", *options])

    assert "A run would load 2 of these records and quarantine 3." in shown
    assert "Łucja Wełnicz" in shown
    assert "Warning text_encoding_intact: 1 " in shown
    assert select("select encoding, records_loaded, records_quarantined from files") == [
        ("windows-1250", 2, 3)
    ]
    assert select("select authors from papers where title = 'Moths'") == [(["Łucja Wełnicz"],)]
    assert select("select line from warnings where check_name = 'text_encoding_intact'") == [(5,)]


def test_an_unknown_encoding_is_a_usage_error(tmp_path):
    result = CliRunner().invoke(app, ["run", "a.csv", "--encoding", "klingon", "--home", tmp_path])
    assert (result.exit_code, list(tmp_path.iterdir())) == (2, [])
