"""The user's own suites, and Data Docs."""

import json
import re
import shutil
import subprocess
import sys
from datetime import UTC, date, datetime

import great_expectations.expectations as gxe
import polars as pl
import pytest
from great_expectations import ExpectationSuite
from great_expectations.expectations.row_conditions import Column
from typer.testing import CliRunner

import paperhouse
from paperhouse.cli.app import app
from paperhouse.expectations import user_suites
from paperhouse.expectations.data_docs import write_data_docs
from paperhouse.expectations.user_suites import BrokenSuiteError, read_user_checks
from paperhouse.expectations.validation import judge
from paperhouse.orchestration.table_checks import run_table_checks
from paperhouse.schema import all_tables


def expect(kind, column=None, severity="critical", **arguments):
    arguments |= {"column": column} if column else {}
    return {"type": f"expect_{kind}", "kwargs": arguments, "severity": severity}


def write_suite(home, table, *expectations):
    (folder := home / "expectations").mkdir(parents=True, exist_ok=True)
    (folder / f"{table}.json").write_text(
        json.dumps({"name": "mine", "expectations": expectations})
    )
    return folder


ROWS = pl.DataFrame(
    {
        "title": ["Tides", "Gulls", None, "Gulls"],
        "year": [2020, None, 1999, 2021],
        "version": [1, 2, 3, 2],
        "authors": [["Ida Ash"], None, ["Ida Ash", "Ben Birch"], ["Cy Cedar"]],
        "published_on": [date(2020, 1, 1), None, date(1999, 1, 1), date(2021, 1, 1)],
    }
)
PAIR = {"column_A": "year", "column_B": "version"}
# An expectation that ROWS fail, and the rows that fail it if each can be judged alone.
FAILING = [
    (expect("column_values_to_not_be_null", "year"), [1]),
    (expect("column_values_to_be_between", "year", min_value=2000), [2]),
    (expect("column_values_to_be_between", "published_on", min_value="2000-01-01"), [2]),
    (expect("column_values_to_be_in_set", "year", value_set=[2020, 2021]), [2]),
    (expect("column_values_to_match_regex", "year", regex=r"^20\d\d$"), [2]),
    (expect("column_values_to_match_regex", "title", regex="^(?!Gull)"), [1, 3]),
    (expect("column_values_to_match_like_pattern", "title", like_pattern="T_d%"), [1, 3]),
    (
        expect("column_values_to_not_match_like_pattern_list", "title", like_pattern_list=["T%"]),
        [0],
    ),
    (expect("column_value_lengths_to_be_between", "title", max_value=4), [0, 1, 3]),
    (expect("column_values_to_not_be_null", "authors"), [1]),
    (
        expect("column_pair_values_to_be_equal", **PAIR, ignore_row_if="either_value_is_missing"),
        [0, 2, 3],
    ),
    (expect("column_values_to_not_be_null", "year", mostly=0.9), None),
    (expect("column_values_to_be_unique", "title"), None),
    (expect("column_values_to_be_increasing", "year"), None),
    (expect("column_values_to_be_of_type", "year", type_="str"), None),
    (expect("compound_columns_to_be_unique", column_list=["title", "version"]), None),
    (expect("column_value_z_scores_to_be_less_than", "year", threshold=1, double_sided=True), None),
    (expect("column_mean_to_be_between", "year", min_value=2020), None),
    (expect("column_stdev_to_be_between", "year", max_value=1), None),
    (expect("column_median_to_be_between", "year", max_value=2019), None),
    (expect("column_max_to_be_between", "published_on", max_value="2020-06-01"), None),
    (expect("column_distinct_values_to_be_in_set", "title", value_set=["Tides"]), None),
    (expect("table_row_count_to_be_between", min_value=5), None),
]


@pytest.mark.parametrize(("expectation", "rows"), FAILING, ids=[e["type"] for e, _ in FAILING])
def test_only_what_judges_a_row_alone_runs_on_batches(expectation, rows, home):
    (check,) = read_user_checks(write_suite(home, "records", expectation))
    verdict = judge(ROWS, [check])[check.name]
    assert not verdict.success
    assert (None if check.needs_whole_table else verdict.rows) == rows
    if rows:
        assert judge(ROWS.clear(2), [check])[check.name].is_of_rows


def test_a_suite_that_gx_wrote_is_read_with_its_conditions_and_severities(home):
    recent = gxe.ExpectColumnValuesToBeBetween(
        column="version", max_value=1, row_condition=Column("year") > 2000, severity="info"
    )
    suite = ExpectationSuite("mine", [recent, gxe.ExpectColumnValuesToNotBeNull(column="title")])
    folder = write_suite(home, "records")
    (folder / "records.json").write_text(json.dumps(suite.to_json_dict()), encoding="utf-8-sig")
    first, second = read_user_checks(folder)
    assert (first.severity, second.severity) == ("warning", "error")
    assert judge(ROWS.select(first.columns), [first])[first.name].rows == [3]


def test_the_columns_that_views_add_are_known(workbench):
    added = {
        name
        for table in user_suites.ROW_BY_ROW_TABLES
        for name in workbench.draft.db.table(table).columns
        if name not in all_tables()[table].schema
    }
    assert added - {"file_name"} <= user_suites.LATER_COLUMNS


def query(sql):
    arguments = {"unexpected_rows_query": sql}
    return {"type": "unexpected_rows_expectation", "kwargs": arguments, "severity": "warning"}


@pytest.mark.parametrize(
    ("table", "content", "cause"),
    [
        ("papers", "{", "not readable JSON: .* line 1"),
        ("papers", "[]", "must hold a suite"),
        ("papers", {"kwargs": {}}, "expectations.0.type: Field required"),
        ("papers", expect("column_to_exist", "year", severity="fatal"), "severity"),
        ("papers", expect("miracles"), "expect_miracles.* not found"),
        ("papers", expect("column_values_to_be_between", "year", least=1), "least"),
        ("papers", expect("column_values_to_be_null", "yaer"), "Did you mean year"),
        ("paper", expect("column_values_to_be_null", "year"), "Did you mean papers"),
        ("papers", query("delete from core.papers"), "must be one query"),
        ("papers", query("select yaer from {batch}"), "yaer"),
    ],
)
def test_a_broken_suite_is_named_with_its_cause(table, content, cause, home, workbench):
    folder = write_suite(home, table, content)
    if isinstance(content, str):
        (folder / f"{table}.json").write_text(content)
    with pytest.raises(BrokenSuiteError, match=f"^expectations/{table}.json.*{cause}"):
        run_table_checks(workbench.draft, read_user_checks(folder), [])


def test_an_expectation_that_cannot_run_is_no_verdict(home):
    folder = write_suite(
        home, "records", expect("column_values_to_match_regex", "title", regex="(")
    )
    with pytest.raises(BrokenSuiteError, match=r"records.json.*could not run.*missing \)"):
        judge(ROWS, read_user_checks(folder))


@pytest.fixture(scope="module")
def checked_home(example_home, tmp_path_factory):
    """The suites come after the files, and so apply to what is loaded."""
    home = shutil.copytree(example_home, tmp_path_factory.mktemp("checked") / "home")
    write_suite(
        home,
        "records",
        expect("column_values_to_not_match_regex", "file_name", regex=r"\.bib$"),
        expect("column_values_to_be_unique", "arxiv_id", "warning"),
    )
    marked = {"description": "Has <script>alert(1)</script> for $5."}
    write_suite(
        home,
        "papers",
        expect("column_value_lengths_to_be_between", "abstract", "info", max_value=300) | marked,
        expect("column_values_to_not_be_null", "title", mostly=0.5),
        expect("table_row_count_to_be_between", None, "warning", min_value=1000),
        expect("table_columns_to_match_set", column_set=["abstract", "kind"], exact_match=False),
        query("select paper_id from {batch} where title is null"),
    )
    write_suite(home, "claims", expect("column_values_to_be_in_set", "kind", value_set=["score"]))
    paperhouse.run(home=home)
    return home


def test_a_critical_check_sets_rows_aside(checked_home, select):
    aside = select("from quarantine select file_name where check_name like 'user_%'", checked_home)
    assert aside == select(
        "from records select file_name where file_name like '%.bib'", checked_home
    )
    assert aside
    assert select("select distinct kind from claims", checked_home) == [("score",)]


def test_a_check_of_a_whole_table_lists_its_rows_and_what_it_measured(checked_home, select):
    def one(sql):
        return select(sql, checked_home)[0][0]

    listed = "select count(*) from {} where check_name like 'user_%{}%'".format
    repeated = (
        "from records where arxiv_id not null qualify count(*) over (partition by arxiv_id) > 1"
    )
    assert one(listed("warnings", "unique")) == len(select(repeated, checked_home)) > 0
    long = one("select count(*) from papers where length(abstract) > 300")
    assert one(listed("extraction_findings", "lengths")) == long > 0
    results = select(
        "select passed, observed from check_results natural join checks"
        " where table_name = 'papers' and check_name like 'user_%' order by check_name",
        checked_home,
    )
    size, untitled = (
        one("select count(*) from papers"),
        one("select count_if(title is null) from papers"),
    )
    assert {
        (False, str(size)),
        (True, f"{untitled} of {size} rows"),
        (False, f"{untitled} of {size} rows"),
    } < set(results)


def test_a_run_with_nothing_new_does_not_import_gx(checked_home):
    script = (
        "import paperhouse, sys;"
        "print(paperhouse.run(home=sys.argv[1]).run, 'great_expectations' in sys.modules)"
    )
    said = subprocess.check_output([sys.executable, "-c", script, checked_home], text=True)
    assert said.split() == ["None", "False"]


def test_a_critical_check_of_a_whole_table_stops_the_publish(checked_home, home, select):
    shutil.copytree(checked_home, home)
    warnings = select("from warnings order by all")
    write_suite(home, "papers", expect("table_row_count_to_be_between", min_value=1000))
    with pytest.raises(paperhouse.PaperhouseError, match=r"expectations/papers.json .* Found: \d+"):
        paperhouse.run(home=home)
    (home / "expectations" / "papers.json").unlink()
    paperhouse.run(home=home)
    assert select("from warnings order by all") == warnings
    assert select("from extraction_findings where table_name = 'papers'") == []


def test_data_docs_show_the_suites_and_their_results(checked_home, tmp_path):
    (mine := tmp_path / "notes.html").write_text("mine")
    result = CliRunner().invoke(app, ["data-docs", "-o", tmp_path, "--home", checked_home])
    assert result.exit_code == 0, result.exception
    index = (tmp_path / "index.html").read_text()
    for name in ("records", "claims", "user_papers"):
        assert (tmp_path / "expectations" / f"{name}.html").is_file()
        assert f"validations/{name}/" in index
    (page,) = (tmp_path / "validations" / "user_papers").rglob("*.html")
    assert re.search(r"\d+ of \d+ rows", page.read_text())
    assert "alert(1)" in page.read_text()
    assert not any("<script>alert" in each.read_text() for each in tmp_path.rglob("*.html"))
    assert mine.read_text() == "mine"


def test_data_docs_show_a_measured_value_as_text(home, tmp_path):
    titles = expect("column_most_common_value_to_be_in_set", "title", value_set=["<b>Tides"])
    (check,) = read_user_checks(write_suite(home, "papers", titles))
    result = {
        "passed": False,
        "observed": "<b>Gulls",
        "run_id": "r",
        "started_at": datetime.now(UTC),
    }
    write_data_docs([check], {check.name: result}, tmp_path)
    (page,) = (tmp_path / "validations").rglob("*.html")
    assert re.findall(r"&lt;b&gt;(Gulls|Tides)", page.read_text()) == ["Tides", "Gulls"]
