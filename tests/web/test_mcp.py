"""`paperhouse mcp`, driven by the SDK's own client."""

import sys
from contextlib import contextmanager

import pytest
from anyio.from_thread import start_blocking_portal
from mcp import Client, StdioServerParameters

from paperhouse.home.layout import Home
from paperhouse.web.assistant import create_server


@contextmanager
def connected(server):
    """A function that calls a tool, or without a name lists them."""
    with (
        start_blocking_portal() as portal,
        portal.wrap_async_context_manager(Client(server, read_timeout_seconds=120)) as client,
    ):
        yield (
            lambda name=None, /, **arguments: (
                portal.call(client.call_tool, name, arguments)
                if name
                else portal.call(client.list_tools)
            )
        )


@pytest.fixture(scope="module")
def call(example_home):
    arguments = ["-m", "paperhouse.cli", "mcp", "--home", str(example_home)]
    with connected(StdioServerParameters(command=sys.executable, args=arguments)) as call:
        yield call


def test_every_tool_is_described_typed_and_read_only(call):
    tools = call().tools
    assert {"search_papers", "read_paper", "run_sql"} <= {tool.name for tool in tools}
    assert all(tool.description and tool.output_schema for tool in tools)
    assert all(tool.annotations.read_only_hint for tool in tools)


def test_an_assistant_finds_a_paper_and_reads_its_evidence(call):
    best = call("search_papers", q="StepLadder").structured_content["items"][0]
    paper = call("read_paper", paper=best["paper_id"]).structured_content
    [claim] = [each for each in paper["claims"] if each["value"] == 91.4]
    assert ("91.4%" in claim["evidence"], paper["title"]) == (True, best["title"])
    assert call("find_entities", q="wordsums").structured_content["items"][0]["name"] == "WordSums"


def test_an_assistant_finds_the_best_method_for_a_task(call):
    def answer(tool, **arguments):
        return call(tool, **arguments).structured_content

    task = answer("find_tasks", q="semantic segmentation")["items"][0]
    boards = answer("find_leaderboards", task=task["task_id"])["items"]
    assert answer("read_task", task=task["name"])["boards"][0] == boards[0]
    first = answer("get_leaderboard", board_id=boards[0]["board_id"])["items"][0]
    assert (first["place"], f"{first['value']:g}" in first["evidence"]) == (1, True)
    assert answer("get_leaderboard", board_id=boards[0]["dataset"])["items"][0] == first
    beaten = answer("get_comparisons", method="QuayNet", side="loser")["items"]
    assert "PRISM" in [each["winner"] for each in beaten]
    assert "PRISM" in [
        each["method"] for each in answer("rank_methods", dataset="HarborSeg")["items"]
    ]
    assert answer("search_papers", method="QuayNet", task=task["name"])["total"] > 0


def test_thousands_of_authors_do_not_flood_an_assistant(troubled_home):
    with connected(create_server(Home(troubled_home))) as call:
        [paper] = call("search_papers", author="Member 7 Øresund").structured_content["items"]
    assert paper["authors"][11:] == ["Member 11 Øresund", "and 3,291 others"]


def test_sql_is_described_typed_and_cut_short(call):
    [view] = call("describe_warehouse", names=["claims"]).structured_content["result"]
    assert "evidence" in [column["name"] for column in view["columns"]]
    query = "select range, 1.5, [date '2026-01-02'], 'nan'::double, null from range(5000)"
    answer = call("run_sql", query=query, most_rows=9_999).structured_content
    assert (len(answer["rows"]), answer["is_cut_short"]) == (1_000, True)
    assert answer["rows"][7] == [7, 1.5, ["2026-01-02"], None, None]
    wide = call("run_sql", query="select repeat('a', 1996) from range(99)").structured_content
    assert (len(wide["rows"]), wide["is_cut_short"]) == (30, True)


@pytest.mark.parametrize(
    ("tool", "arguments", "cause"),
    [
        ("run_sql", {"query": "delete from core.papers"}, "only reads"),
        ("run_sql", {"query": f"from read_text('{__file__}')"}, "Permission"),
        ("read_paper", {"paper": "none"}, "No paper has"),
        ("search_papers", {"period": "soon"}, "is no period"),
        ("find_leaderboards", {"dataset": "Harbor"}, "Similar: HarborSeg"),
        ("search_papers", {"query": "tides"}, "has no `query`. It takes: q, venue"),
        ("search_papers", {"page": 0}, "page: Input should be greater"),
        ("describe_warehouse", {"names": ["paper"]}, "no view or macro paper"),
    ],
)
def test_a_refusal_tells_the_assistant_why(call, tool, arguments, cause):
    answer = call(tool, **arguments)
    assert (answer.is_error, cause in answer.content[0].text) == (True, True)


def test_an_empty_home_is_explained_and_left_alone(home):
    with connected(create_server(Home(home))) as call:
        assert "There is no warehouse" in call("search_papers", q="tides").content[0].text
    assert not home.exists()
