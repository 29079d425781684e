"""The SQL console reads the warehouse, and does nothing else."""

import pytest

from paperhouse.home.layout import Home
from paperhouse.reports.cookbook import recipes
from paperhouse.web.sandbox import CONFINED, QueryError, confined_result

from .reading import csv_rows


@pytest.fixture
def ask(example_home):
    def rows(query, seconds=60):
        with confined_result(Home.locate(example_home), query, seconds, 100) as result:
            return result.fetchall()

    return rows


@pytest.mark.parametrize(
    ("query", "rows"),
    [
        ("select 'é;' as a, 2 as a; -- why; not", [("é;", 2)]),
        ("select 1 -- no line break follows", [(1,)]),
        ("from range(3) order by range desc", [(2,), (1,), (0,)]),
        ("pivot (select 'a' as k, 1 as v) on k using sum(v)", [(1,)]),
    ],
)
def test_a_query_is_run_as_written(ask, query, rows):
    assert ask(query) == rows


def test_every_recipe_runs(ask):
    assert sum(bool(ask(recipe.sql)) for recipe in recipes()) > 5


@pytest.mark.parametrize(
    "query",
    [
        "delete from core.papers",
        "create temp table mine as select 1",
        "copy (select 1) to '{folder}/out.csv'",
        "copy (pivot papers on kind using count(*)) to '{folder}/out.csv'",
        "attach '{folder}/out.duckdb'",
        "set enable_external_access = true",
        "explain analyze set threads = 1",
        "select 1; select 2",
        "select 1) union all (select 2",
        "-- nothing",
        "from read_text('{folder}/private.csv')",
        "from '{folder}/private.csv'",
        "from glob('{folder}/*')",
        "from query('from read_text(''{folder}/private.csv'')')",
        "from enable_logging(storage := 'file', storage_path := '{folder}/out')",
        "from statements",
    ],
)
def test_it_cannot_write_read_files_or_change_settings(ask, tmp_path, query):
    (tmp_path / "private.csv").write_text("a\n1\n")
    with pytest.raises(QueryError):
        ask(query.format(folder=tmp_path))
    assert [path.name for path in tmp_path.iterdir()] == ["private.csv"]


@pytest.mark.parametrize(
    "query",
    [
        "select sum(range) from range(1e15::bigint)",
        "from range(1e15::bigint) where hash(range) < 9",
    ],
)
def test_a_query_is_stopped_at_the_time_limit(ask, query):
    with pytest.raises(QueryError, match=r"limit of 0\.1 s"):
        ask(query, seconds=0.1)


def test_the_row_limits_are_settings_and_never_silent(serve, own_home):
    (own_home / "paperhouse.toml").write_text("[web]\nconsole_rows = 2\ndownload_rows = 3")
    client = serve(own_home)
    assert "The first 2 rows" in client.get("/sql", params={"q": "from range(3)"}).text
    rows = csv_rows(client.get("/sql.csv", params={"q": "from range(3)"}))
    assert rows == [{"range": each} for each in "012"]
    too_long = client.get("/sql.csv", params={"q": "from range(4)"})
    assert too_long.status_code == 400
    assert "more than 3 rows" in too_long.text


def test_a_mistake_is_explained_and_the_query_kept(site):
    response = site.get("/sql", params={"q": "select titel from papers where 1 < 2"})
    assert response.status_code == 400
    assert "titel from papers where 1 &lt; 2</textarea>" in response.text
    assert "Binder Error" in response.text


@pytest.mark.parametrize(
    ("query", "quoted"),
    [
        ("select titel from papers", "LINE 1: select titel from papers\n               ^"),
        ("select 1,\n\n  titel from papers", "LINE 3:   titel from papers\n          ^"),
        ("selec 1", "LINE 1: selec 1"),
    ],
)
def test_an_error_quotes_only_what_was_typed(ask, query, quoted):
    with pytest.raises(QueryError) as caught:
        ask(query)
    assert quoted in str(caught.value)


def test_running_out_of_memory_points_to_the_command_line(ask, monkeypatch):
    monkeypatch.setitem(CONFINED, "memory_limit", "20MB")
    with pytest.raises(QueryError, match=r"^The query needs more .* `paperhouse sql` may[^`]*$"):
        ask("select list(range) from range(50000000)")


def test_a_query_too_long_for_an_address_runs_and_downloads(site):
    ids = ", ".join(f"'p{number:012}'" for number in range(4_000))
    form = {"q": f"select count(*) + 1 as found from unnest([{ids}])"}
    assert ">4001<" in site.post("/sql", data=form).text
    assert site.post("/sql.csv", data=form).text.split()[1] == "4001"
    assert site.post("/sql", data={"q": "select 1"}).url.query == b"q=select+1"


def test_values_of_any_type_stay_text(site):
    query = "select '<b>' as \"<i>\", '=1', 'infinity'::date, now(), 'a'::blob, {a: [null]}, null"
    page = site.get("/sql", params={"q": query})
    assert page.status_code == 200
    assert "<b>" not in page.text and "<i>" not in page.text
    assert "<b>,'=1," in site.get("/sql.csv", params={"q": query}).text
