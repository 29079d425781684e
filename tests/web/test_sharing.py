"""A password, read-only mode, and the addresses that may be bound. Servers bind loopback only."""

import re
from contextlib import ExitStack

import pytest
from fastapi import HTTPException
from fastapi.routing import iter_route_contexts
from filelock import FileLock
from typer.testing import CliRunner

from paperhouse.cli import serve as serve_command
from paperhouse.cli.app import app as cli
from paperhouse.home.digests import digest_files
from paperhouse.home.errors import PaperhouseError
from paperhouse.home.layout import Home
from paperhouse.home.lock import is_being_written, writing
from paperhouse.web.access import Access, grant_access
from paperhouse.web.app import create_app
from paperhouse.web.password import Password
from paperhouse.web.sandbox import QueryError, confined_result

PASSWORD = "Ebbe und Flüte"
BEARER = {"Authorization": f"Bearer {PASSWORD}".encode()}
BROWSER = {"Accept": "text/html"}


@pytest.fixture(scope="module")
def routes(example_home):
    """Each method of each registered route, and a file of each mounted folder."""
    app = create_app(Home(example_home), access=Access(PASSWORD))
    files = {"/static": "/page.js", "/plotly": "/plotly.min.js"}
    found = {
        (method, re.sub(r"{.*?}", "2601.90000", route.path) + files.get(route.path, ""))
        for route in iter_route_contexts(app.routes)
        for method in route.methods or ["GET"]
    }
    assert {("POST", "/review"), ("GET", "/sql"), ("GET", "/static/page.js")} <= found
    assert {("GET", "/pdfs/2601.90000"), ("GET", "/api/openapi.json")} <= found
    return sorted(found)


def test_no_route_answers_without_the_password(serve, example_home, routes):
    client = serve(example_home, password=PASSWORD)
    for method, path in [*routes, ("GET", "/nowhere"), ("GET", "/login/")]:
        if path not in ("/healthz", "/login"):
            assert client.request(method, path).status_code == 401, path
            page = client.request(method, path, headers=BROWSER)
            assert page.status_code == 401 or page.url.path == "/login", path
    login = client.get("/login").text
    for path in ["/healthz", *re.findall(r'(?:href|src)="([^"]+)"', login)]:
        assert client.get(path).status_code == 200


def test_a_login_leads_back_and_ends_with_a_logout_or_a_new_password(serve, example_home):
    client = serve(example_home, password=PASSWORD)
    login = client.get("/sql?q=select+6*7", headers=BROWSER).url
    assert client.post(login, data={"password": "Ebbe"}).status_code == 401
    assert ">42<" in client.post(login, data={"password": PASSWORD}).text
    cookies = dict(client.cookies)
    changed = serve(example_home, password="another")
    changed.cookies = cookies
    assert changed.get("/runs").status_code == 401

    assert client.post("/logout").url.path == "/login"
    assert client.get("/runs").status_code == 401
    client.cookies = cookies
    assert client.get("/runs").status_code == 401
    assert client.get("/runs", headers=BEARER).status_code == 200
    for back in ("//papers.example", "/\\papers.example", "https://papers.example"):
        answer = client.post(
            "/login", params={"back": back}, data={"password": PASSWORD}, follow_redirects=False
        )
        assert re.match(r"/[\w%]", answer.headers["Location"])


def test_wrong_tokens_and_wrong_logins_count_together(serve, example_home, monkeypatch):
    monkeypatch.setattr(Password.__init__, "__defaults__", (lambda: 0,))
    client = serve(example_home, password=PASSWORD)
    for _ in range(4):
        assert client.get("/runs", headers={"Authorization": "Bearer no"}).status_code == 401
    assert client.post("/login", data={"password": "no"}).status_code == 401
    late = client.get("/runs", headers=BEARER)
    assert (late.status_code, late.headers["Retry-After"]) == (429, "2")
    assert "Try again in 2 s" in client.post("/login", data={"password": PASSWORD}).text


def test_the_wait_doubles_for_one_client_alone_and_passes():
    now, waits = 0, []
    password = Password("right", lambda: now)
    while len(waits) < 9:
        with pytest.raises(HTTPException) as refusal:
            password.check(b"wrong", "one")
        password.check(b"right", "other")
        if refusal.value.status_code == 429:
            waits.append(int(refusal.value.headers["Retry-After"]))
            now += waits[-1]
    assert waits == [2, 4, 8, 16, 32, 64, 128, 256, 300]
    password.check(b"right", "one")


def test_no_route_changes_anything_or_offers_to_in_read_only_mode(
    serve, own_home, routes, requested_runs, select
):
    (own_home / "corrections.csv").write_text(
        "action,what,paper,name\nremove,mention,2601.90000,GRPO\nlike,paper,2601.90000,\n"
    )
    before = digest_files(own_home)
    client = serve(own_home, is_read_only=True)
    details = [
        re.search(rf'href="({path}/[^"]+)"', client.get(path).text)[1]
        for path in ("/runs", "/files", "/feeds")
    ]
    [(paper,)] = select("select distinct paper_id from passages")
    details += ["/review?paper=2601.90000", f"/pdfs/{paper}"]
    for method, path in [*routes, *(("GET", each) for each in details)]:
        answer = client.request(method, path)
        assert answer.status_code < (300 if path in details else 500), path
        if method not in ("GET", "HEAD") and not path.startswith(("/log", "/sql")):
            assert (answer.status_code, answer.text) == (403, "This server is read-only."), path
        forms = re.findall(r'<form [^>]*method="post"[^>]*>', answer.text)
        assert [each for each in forms if 'action="/sql' not in each] == [], path
    assert digest_files(own_home) == before
    assert not requested_runs


def test_a_server_that_may_not_write_tells_a_running_run_from_a_dead_one(home, monkeypatch):
    def refuse(*_, **__):
        raise PermissionError

    with writing(Home(home)):
        monkeypatch.setattr(FileLock, "acquire", refuse)
        assert is_being_written(Home(home))
    assert not is_being_written(Home(home))


def test_visitors_queries_take_turns(example_home):
    def query(seconds):
        return confined_result(Home(example_home), "select 7", seconds, 1)

    with ExitStack() as running:
        for _ in range(4):
            running.enter_context(query(60))
        with pytest.raises(QueryError, match="4 other queries"):
            running.enter_context(query(0.01))
    with query(60) as result:
        assert result.fetchall() == [(7,)]


def test_on_the_network_any_name_is_answered_unless_some_are_listed(serve, example_home, tmp_path):
    named = {"Host": "lab-server:8000"}
    client = serve(example_home, password=PASSWORD, is_on_network=True)
    assert client.get("/login", headers=named).status_code == 200
    assert client.post("/login", headers=named | {"Origin": "http://a.example"}).status_code == 403
    (tmp_path / "paperhouse.toml").write_text('[web]\nallowed_hosts = ["a"]\nhttps_only = true')
    client = serve(tmp_path, password=PASSWORD, is_on_network=True)
    assert client.get("/login", headers=named).status_code == 403
    answer = client.post("/login", data={"password": PASSWORD}, follow_redirects=False)
    assert answer.headers["Set-Cookie"].endswith("httponly; samesite=lax; secure")


@pytest.mark.parametrize(
    ("address", "password", "is_read_only", "is_public", "expected"),
    [
        ("127.0.0.1", "", False, False, Access()),
        ("::1", "secret\n", True, False, Access("secret", True)),
        ("0.0.0.0", "secret", False, False, Access("secret", False, True)),
        ("::", "", True, True, Access("", True, True)),
    ],
)
def test_what_may_be_bound(address, password, is_read_only, is_public, expected):
    assert grant_access(address, password, is_read_only, is_public) == expected


@pytest.mark.parametrize(
    ("options", "password", "cause"),
    [
        ("--host 0.0.0.0", "", "Set PAPERHOUSE_PASSWORD"),
        ("--host 0", " ", "Set PAPERHOUSE_PASSWORD"),
        ("--host 192.0.2.1 --read-only", "", "Set PAPERHOUSE_PASSWORD"),
        ("--host 0.0.0.0 --public", "", "needs --read-only"),
        ("--public --read-only", "secret", "Drop one"),
    ],
)
def test_serve_refuses_before_it_binds(home, monkeypatch, options, password, cause):
    monkeypatch.setattr(serve_command, "_listen", lambda *_: pytest.fail("It would have bound."))
    arguments = ["serve", "--home", str(home), *options.split()]
    error = CliRunner().invoke(cli, arguments, env={"PAPERHOUSE_PASSWORD": password}).exception
    assert isinstance(error, PaperhouseError)
    assert cause in str(error)
