"""Who is answered, and who may change anything."""

import pytest


@pytest.mark.parametrize(
    ("host", "status"),
    [
        ("localhost:9000", 200),
        ("[::1]:9000", 200),
        ("papers.example", 403),
        ("localhost.example", 403),
        ("127.0.0.1:80@papers.example", 403),
    ],
)
def test_only_loopback_names_are_answered(site, host, status):
    for path in ("/runs", "/static/page.js"):
        assert site.get(path, headers={"Host": host}).status_code == status


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "https://papers.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
    ],
)
@pytest.mark.parametrize("path", ["/review", "/acknowledgements"])
def test_a_write_from_another_site_is_refused(site, path, headers):
    assert site.post(path, headers=headers).status_code == 403


def test_a_proxys_name_is_a_setting(serve, own_home):
    (own_home / "paperhouse.toml").write_text('[web]\nallowed_hosts = ["Papers.example"]')
    client = serve(own_home)
    assert client.get("/runs", headers={"Host": "papers.example:8443"}).status_code == 200
    assert client.get("/runs", headers={"Host": "other.example"}).status_code == 403
    # The proxy may have rewritten the Host. An empty form gets past the guard, and no further.
    assert client.post("/review", headers={"Origin": "https://papers.example"}).status_code == 400


def test_broken_settings_are_reported_and_allow_no_other_host(serve, own_home):
    (own_home / "paperhouse.toml").write_text('[web]\nallowed_hosts = ["*"]')
    client = serve(own_home)
    assert "web.allowed_hosts.0" in client.get("/").text
    assert client.get("/", headers={"Host": "papers.example"}).status_code == 403


@pytest.mark.parametrize("path", ["/runs", "/nowhere"])
def test_a_page_allows_no_inline_or_foreign_code(site, path):
    policy = site.get(path).headers["Content-Security-Policy"]
    assert policy.startswith("default-src 'none'; script-src 'self';")
    assert "unsafe" not in policy
