"""The commands and the cookbook, on examples/."""

import json
import re
from datetime import date
from pathlib import Path

import polars as pl
import pytest
from typer.testing import CliRunner

import paperhouse
from paperhouse.cli.app import app
from paperhouse.cli.search import search
from paperhouse.reports.cookbook import as_markdown, recipes
from paperhouse.reports.digest import write_digest


@pytest.fixture
def command(example_home):
    def invoke(*arguments, **options):
        arguments = [*map(str, arguments), "--home", str(example_home)]
        return CliRunner().invoke(app, arguments, catch_exceptions=False, **options)

    return invoke


@pytest.mark.parametrize("recipe", recipes(), ids=lambda recipe: recipe.title)
def test_every_recipe_answers(example_home, select, recipe):
    assert recipe.question
    assert select(recipe.sql, example_home)


def test_the_cookbook_page_is_current():
    page = Path(__file__).parents[2] / "docs" / "cookbook.md"
    assert page.read_text(encoding="utf-8") == as_markdown() + "\n", "run `make docs`"


def test_search_ranks_and_filters(command):
    def found(*arguments, **options):
        return json.loads(command("search", *arguments, "--format", "json", **options).stdout)

    assert found("over-confident", "reward", "models")[0]["name"] == "ReAL"
    assert [row["name"] for row in found("-", "--limit", 1, input="fog haze")] == ["MistAdapt"]
    assert {row["venue"] for row in found("reasoning", "--venue", "acl")} == {"ACL"}
    assert 0 < len(found("reasoning", "--with-code")) < len(found("reasoning"))
    assert found("reasoning", "--year", 1999) == []
    assert command("search", "zzzyx").stdout == "No paper matches.\n"
    assert command("search", " ").exit_code == 2


def test_search_on_a_terminal_keeps_ids_whole_and_passages_wide(example_home, capsys, monkeypatch):
    monkeypatch.setattr("sys.stdout.isatty", lambda: True)
    monkeypatch.setenv("COLUMNS", "80")
    search(["PocketSeg"], full_text=True, limit=1, home=example_home)
    title, facts, passage, *rest = capsys.readouterr().out.splitlines()
    assert title == "PocketSeg: Segmentation on a Buoy's Power Budget"
    assert facts.startswith("  padd37ec7f184, score ")
    assert passage.startswith("  Page 1: ")
    assert 60 < max(map(len, [passage, *rest])) <= 80


def test_show_has_the_tasks_and_the_scores_from_tables(command):
    shown = command("show", "2604.90033").stdout
    assert re.search(r"Tasks +.*semantic segmentation", shown)
    assert "From tables   58.4 mIoU on FogBank, page 1\n" in shown


def test_show_prints_a_card(command):
    shown = command("show", "arXiv:2601.90000").stdout
    assert shown.startswith("StepLadder: ")
    for line in ("Published     ACL 2026 (accepted)", "91.4% accuracy on WordSums", "Similar  "):
        assert line in shown
    assert "Code          not stated" in command("show", "10.5555/example.2026.1").stdout
    with pytest.raises(paperhouse.PaperhouseError, match="No paper has the id"):
        command("show", "2601.99999")


def test_digest_lists_what_arrived_since_a_day(command, example_home, select):
    digest = command("digest", "--since", "2026-05").stdout
    [(new,)] = select("select count(*) from papers where first_seen >= '2026-05-01'", example_home)
    assert digest.startswith(f"# New since 2026-05-01\n\n{new} new papers.")
    assert digest.count("\n- **") == new
    assert "StepLadder" not in digest
    assert "No new papers. The newest" in command("digest", "--since", "2099-01-01").stdout
    assert command("digest", "--since", "2026-13-01").exit_code == 2


def test_digest_keeps_to_a_topic_and_a_limit(command, example_home, select):
    [(topic_id, name, papers)] = select(
        "select topic_id, name, papers from topics order by papers desc limit 1", example_home
    )
    digest = command("digest", "--since", "2020", "--topic", name.upper(), "--limit", 2).stdout
    assert (digest.count("\n## "), digest.count("\n- **")) == (1, 2)
    assert f"And {papers - 2} more." in digest
    assert command("digest", "--since", "2020", "--topic", topic_id, "--limit", 2).stdout == digest
    with pytest.raises(paperhouse.PaperhouseError, match="No topic is called"):
        command("digest", "--topic", "zzzyx")


def test_a_papers_words_stay_text_in_a_digest(shelf):
    shelf.paper("We present it.", title="[x](y) <b> *z*", url="https://example.org/a(b)")
    shelf.derive()
    digest = write_digest(shelf.draft.db, date(2026, 1, 1), None, 10)
    assert r"**[\[x\](y) \<b\> \*z\*](https://example.org/a%28b%29)**" in digest


def test_export_takes_the_format_from_the_name(command, example_home, select, tmp_path):
    [(scores,)] = select("select count(*) from leaderboard", example_home)
    command("export", "leaderboard", "-o", tmp_path / "scores.PARQUET")
    assert len(pl.read_parquet(tmp_path / "scores.PARQUET")) == scores > 0
    assert command("export", "select 1 as one").stdout.split() == ["one", "1"]
    assert command("export", "from papers limit 2", "--format", "ris").stdout.count("ER  -") == 2
    assert command("export", "papers", "-o", tmp_path / "papers.doc").exit_code == 2


def test_a_failed_export_loses_nothing(command, example_home, tmp_path):
    older = tmp_path / "papers.bib"
    older.write_text("older")
    for source, message in (("no_such_view", "no_such_view"), ("select 1", "paper_id column")):
        with pytest.raises(paperhouse.PaperhouseError, match=message):
            command("export", source, "-o", older)
    assert [(file, file.read_text()) for file in tmp_path.iterdir()] == [(older, "older")]
    with pytest.raises(paperhouse.PaperhouseError, match="cannot be written"):
        command("export", "papers", "-o", tmp_path / "absent" / "papers.csv")
    warehouse = example_home / "warehouse.duckdb"
    assert command("export", "papers", "-o", warehouse, "--format", "csv").exit_code == 2
