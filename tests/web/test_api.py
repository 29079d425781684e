"""The JSON API and the Atom feeds say what the warehouse's views say."""

import shutil
from xml.etree import ElementTree

import pytest

import paperhouse

from .conftest import serving

ATOM = {"": "http://www.w3.org/2005/Atom"}


@pytest.fixture(scope="module")
def api(example_home):
    with serving(example_home) as client:
        yield client


@pytest.fixture
def home(example_home):
    return example_home


def all_items(api, path, **filters):
    items, page = [], 1
    while page:
        answer = api.get(path, params=filters | {"page": page, "size": 25}).json()
        items, page = items + answer["items"], answer["next_page"]
    assert len(items) == answer["total"] > 0
    beyond = api.get(path, params=filters | {"page": 999}).json()
    assert (beyond["items"], beyond["total"]) == ([], len(items))
    return items


@pytest.mark.parametrize(
    ("path", "key", "view"),
    [
        ("papers", "paper_id", "papers"),
        ("entities", "entity_id", "entities"),
        ("checks", "check_name", "checks"),
        ("tasks", "task_id", "tasks where is_shipped and papers_with_subtasks > 0"),
        ("leaderboards", "board_id", "leaderboard"),
    ],
)
def test_the_pages_of_a_list_add_up_to_its_view(api, select, path, key, view):
    listed = sorted((item[key],) for item in all_items(api, f"/api/{path}"))
    assert listed == sorted(select(f"select distinct {key} from {view}"))


def test_a_search_leads_to_a_paper_its_evidence_and_its_entities(api, select):
    best = api.get("/api/papers", params={"q": "StepLadder"}).json()["items"][0]
    paper = api.get("/api/papers/arXiv:2601.90000").json()
    assert (paper["paper_id"], paper["title"]) == (best["paper_id"], best["title"])
    assert [(each["value"], each["evidence"]) for each in paper["claims"]] == select(
        f"select value, evidence from claims where paper_id = '{best['paper_id']}'"
        " order by char_start"
    )
    mention = paper["mentions"][0]
    assert paper["abstract"][mention["char_start"] : mention["char_end"]] == mention["name"]
    entity = api.get("/api/entities/stepladder").json()
    assert (entity["name"], entity["introduced_by"]) == ("StepLadder", best["paper_id"])


def test_a_task_leads_to_its_papers_and_boards(api, select):
    task = api.get("/api/tasks/Semantic-Segmentation").json()
    assert task["broader"][-1]["task_id"] == task["parent_id"]
    assert "HarborSeg" in [each["name"] for each in task["datasets"]]
    papers = all_items(api, "/api/papers", task=task["name"])
    assert len(papers) == task["papers_with_subtasks"]
    own = api.get(f"/api/papers/{papers[-1]['paper_id']}").json()["tasks"]
    assert task["task_id"] in [each["task_id"] for each in own if each["evidence"]]

    [board] = all_items(api, "/api/leaderboards", task=task["name"], dataset="harbor-seg", q="miou")
    assert board in task["boards"]
    scores = all_items(api, f"/api/leaderboards/{board['board_id']}")
    assert board["best"].items() <= scores[0].items()
    listed = [(it["place"], it["value"], it["evidence"], it["paper"]["paper_id"]) for it in scores]
    assert sorted(listed) == select(
        "select place, value, evidence, paper_id from leaderboard"
        f" where board_id = '{board['board_id']}' order by all"
    )


def test_comparisons_are_those_of_the_view_and_lead_to_a_ranking(api, select):
    def pairs(**filters):
        wins = all_items(api, "/api/comparisons", method="quaynet", **filters)
        return sorted((each["winner"], each["loser"], each["evidence"]) for each in wins)

    view = "select winner, loser, evidence from comparisons where {} order by all"
    assert pairs() == select(view.format("'QuayNet' in (winner, loser)"))
    assert pairs(side="loser") == select(view.format("loser = 'QuayNet'")) != pairs()
    assert {each[:2] for each in pairs(rival="prism", dataset="HarborSeg")} == {
        ("PRISM", "QuayNet")
    }
    ranked = all_items(api, "/api/rankings", dataset="HarborSeg")
    assert [(each["method"], each["wins"]) for each in ranked] == select(
        "select method, wins from method_ranking('HarborSeg')"
    )


def test_a_paper_with_a_pdf_has_its_own_table_results_and_its_passages(api, select):
    [(paper_id,)] = select("select distinct paper_id from table_results")
    results = api.get(f"/api/papers/{paper_id}").json()["table_results"]
    own = select("select value, evidence from table_results where is_own and not is_ablation")
    assert sorted((each["value"], each["evidence"]) for each in results) == sorted(own) != []
    [(text,)] = select("select arg_max(text, length(text)) from passages")
    best = api.get("/api/papers", params={"q": text, "full_text": True}).json()["items"][0]
    assert (best["paper_id"], best["passage"]["text"]) == (paper_id, text)


@pytest.mark.parametrize(
    ("address", "status", "cause"),
    [
        ("papers?size=201", 400, "less than or equal to 200"),
        ("papers?query=tides", 400, "`query`: there is no such parameter"),
        ("papers?period=soon", 400, "is no period"),
        ("papers/10.1/none", 404, "10.1/none"),
        ("entities/none such", 404, "none such"),
        ("papers?task=segmentat", 404, "Similar: image segmentation; semantic segmentation"),
        ("leaderboards?dataset=Harbor", 404, "No data set is called “Harbor”. Similar: HarborSeg"),
        ("papers?dataset=none such", 404, "No data set is called"),
        ("tasks?field=vision", 400, "computer vision;"),
        ("leaderboards/none", 404, "No leaderboard"),
        ("comparisons", 400, "`method`: Field required"),
        ("comparisons?method=HarborSeg", 404, "No method is called"),
        ("rankings", 400, "either a `task` or a `dataset`"),
        ("feeds/searches/none.atom", 404, "No search is saved"),
        ("docs", 404, "no page"),
    ],
)
def test_a_refusal_is_json_that_names_the_cause(api, address, status, cause):
    answer = api.get(f"/api/{address}")
    assert (answer.status_code, cause in answer.json()["detail"]) == (status, True)


def test_an_empty_home_has_a_status_and_no_papers(serve, api, tmp_path, select):
    empty = serve(tmp_path / "empty")
    assert empty.get("/api/papers").status_code == 503
    assert empty.get("/api/status").json()["is_healthy"] is False
    assert [(api.get("/api/status").json()["papers"],)] == select("select count(*) from papers")


def test_openapi_describes_only_reading_routes_with_typed_answers(api):
    paths = api.get("/api/").json()["paths"]
    assert "q" in [each["name"] for each in paths["/api/papers"]["get"]["parameters"]]
    for path, methods in paths.items():
        assert (path[:5], list(methods)) == ("/api/", ["get"])
        [content] = methods["get"]["responses"]["200"]["content"].values()
        assert content["schema"], path


def test_each_feed_is_atom_that_a_reader_can_fetch(serve, example_home, tmp_path, drop, abstract):
    home = shutil.copytree(example_home, tmp_path / "fed")
    (home / "paperhouse.toml").write_text('[topics.searches]\n"Ebb & flow/é" = ["harbour tides"]')
    (home / "corrections.csv").write_text("action,what,paper\nlike,paper,2601.90000\n")
    title = "Harbour tides & Flüte, x < y"
    paperhouse.run([drop("a.jsonl", {"title": title, "abstract": abstract("tides")})], home=home)
    client = serve(home, password="low tide")
    assert client.get("/api/feeds", auth=("me", "low tide")).status_code == 401
    feeds = client.get("/api/feeds", headers={"Authorization": "Bearer low tide"}).json()
    assert [feed["title"] for feed in feeds] == ["For you", "Saved search: Ebb & flow/é"]
    for feed in feeds:
        assert client.get(feed["url"]).headers["WWW-Authenticate"].startswith("Basic")
        answer = client.get(feed["url"], auth=("me", "low tide"))
        assert answer.headers["Content-Type"] == "application/atom+xml"
        root = ElementTree.fromstring(answer.content)
        entries = root.findall("entry", ATOM)
        assert title in [entry.findtext("title", None, ATOM) for entry in entries]
        for element in (root, *entries):
            assert all(element.findtext(name, "", ATOM) for name in ("id", "title", "updated"))
