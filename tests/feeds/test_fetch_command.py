from datetime import UTC, date, datetime

import pytest
from typer.testing import CliRunner

from paperhouse import PaperhouseError
from paperhouse.cli.app import app
from paperhouse.home.layout import Home
from paperhouse.orchestration.assets import FETCH_TAG
from paperhouse.orchestration.definitions import build_definitions
from paperhouse.orchestration.status import read_status

PAPERS_BY_FEED = "select feed, papers from feeds order by feed"


def fetch(home, *arguments):
    return CliRunner().invoke(app, ["fetch", *arguments, "--home", str(home)])


@pytest.mark.parametrize("service", ["arxiv", "openalex", "openreview"])
def test_one_command_fetches_and_loads(server, home, select, service):
    server.publish(12, days_ago=2)
    done = fetch(home, service, "tides", "--base-url", server.url)
    assert done.exit_code == 0, done.output
    assert select(PAPERS_BY_FEED) == [(service, 12)]
    paper = server.papers[0]
    assert select(f"select abstract from papers where title = '{paper.title}'") == [
        (paper.abstract,)
    ]
    assert "Nothing new" in fetch(home, service, "tides", "--base-url", server.url).output


@pytest.mark.slow
def test_a_category_loads_with_every_field_and_follows_revisions(server, home, select):
    server.publish(3, days_ago=2)
    paper = server.papers[0]
    paper.at = datetime(2024, 1, 2, 9, tzinfo=UTC)
    paper.revise()
    assert fetch(home, "arxiv", "cat:cs.CL").exit_code == 0
    fields = "title, abstract, authors, categories, comment, doi, arxiv_id, published_on"
    query = f"select {fields} from papers where title like '%harbour 1'"
    authors = ["Osk Verlund", "Ina Müller", "T. van der Dyne"]
    about = (authors, ["cs.CL", "cs.AI"], "9 pages", "10.5555/tide.1", "2401.00001")
    assert select(query) == [(paper.title, paper.abstract, *about, date(2024, 1, 2))]

    paper.subject = "Currents"
    paper.revise()
    assert fetch(home, "arxiv", "cat:cs.CL").exit_code == 0
    assert select(query) == [(paper.title, paper.abstract, *about, date(2024, 1, 2))]
    assert select("select version from records where version > 1 order by version") == [(2,), (3,)]


@pytest.mark.slow
def test_a_submission_gains_its_scores_and_decision(server, home, select):
    server.publish(3, days_ago=2)
    assert fetch(home, "openreview", "tides/-/Submission").exit_code == 0
    server.papers[0].replies = [{"rating": 6}, {"rating": 8}, {"decision": "Accept (Poster)"}]
    assert "1 changed paper" in fetch(home, "openreview", "tides/-/Submission").output
    reviewed = "select title, review_scores from papers where decision ilike '%poster%'"
    assert select(reviewed) == [("Tides of harbour 1", [6, 8])]


@pytest.mark.slow
def test_a_scheduled_run_loads_the_feeds_that_are_up(server, home, select):
    home.mkdir()
    (home / "paperhouse.toml").write_text(f"""
        feeds.down = {{service = "arxiv", query = "cat:cs.CL", base_url = "{server.url}"}}
        feeds.up = {{service = "openalex", query = "tides", base_url = "{server.url}"}}
    """)
    server.publish(4, days_ago=2)
    server.faults = dict.fromkeys(range(1, 7), (503, ""))
    job = build_definitions(home).resolve_job_def("refresh_paperhouse")
    assert job.execute_in_process(tags={FETCH_TAG: "true"}).success
    assert select(PAPERS_BY_FEED) == [("down", 0), ("up", 4)]
    assert [problem.kind for problem in read_status(Home(home)).open] == ["fetch"]

    assert fetch(home, "--no-load").exit_code == 0
    status = read_status(Home(home))
    assert (status.open, status.pending) == ([], ["new files are waiting"])


def test_a_failed_fetch_fails_the_command(server, home):
    done = fetch(home, "openreview", "No/Such/Venue", "--base-url", server.url)
    assert isinstance(done.exception, PaperhouseError)
    assert "no papers under" in " ".join(done.output.split())


@pytest.mark.parametrize("arguments", [[], ["arxiv"], ["scopus", "tides"]])
def test_wrong_usage_asks_nobody(server, home, arguments):
    assert fetch(home, *arguments).exit_code == 2
    assert server.requests == []
