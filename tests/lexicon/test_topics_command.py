import json

import pytest
from typer.testing import CliRunner

import paperhouse
from paperhouse.cli.app import app

SUBJECTS = ["kelp forests and sea urchins", "lunar craters and lava tubes"]


@pytest.mark.slow
def test_topics_are_listed_and_a_refit_renumbers_them(tmp_path):
    source, home = tmp_path / "papers.jsonl", tmp_path / "home"
    abstracts = [
        f"We survey {subject} at site {site}." for subject in SUBJECTS for site in range(3)
    ]
    source.write_text("\n".join(json.dumps({"abstract": each}) for each in abstracts))
    paperhouse.run(source, home)

    def listed(*options):
        result = CliRunner().invoke(app, ["topics", f"--home={home}", "--format=json", *options])
        assert result.exit_code == 0, result.output
        return [(row["topic_id"], row["papers"]) for row in json.loads(result.stdout)]

    assert listed() == [("t1", 3), ("t2", 3)]
    assert listed("--refit") == [("t3", 3), ("t4", 3)]
