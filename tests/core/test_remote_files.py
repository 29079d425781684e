import json
import logging
import os
import socket
import sys
import threading
from base64 import b64encode
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from uuid import uuid4

import boto3
import pytest
from moto.server import ThreadedMotoServer
from typer.testing import CliRunner

import paperhouse
from paperhouse.cli.app import app
from paperhouse.home import remote
from paperhouse.home.addresses import locate
from paperhouse.home.admission import Admission
from paperhouse.home.journal import Journal
from paperhouse.home.layout import Home
from paperhouse.home.lock import writing
from paperhouse.home.sources import named_sources
from paperhouse.transforms.options import ReadOptions

SECRET = "hush/hush"
LINE = json.dumps(
    {"title": "Tides", "abstract": "They turn twice a day in small harbours."}
).encode()


@pytest.fixture(autouse=True)
def only_loopback(monkeypatch, s3_endpoint):
    for name in list(os.environ):
        if name.startswith("AWS_") or name.lower().endswith("_proxy"):
            monkeypatch.delenv(name)
    for name in ("AWS_CONFIG_FILE", "AWS_SHARED_CREDENTIALS_FILE", "BOTO_CONFIG", "NETRC"):
        monkeypatch.setenv(name, os.devnull)
    monkeypatch.setenv("AWS_ENDPOINT_URL", s3_endpoint)
    monkeypatch.setenv("AWS_EC2_METADATA_DISABLED", "true")
    monkeypatch.setenv("AWS_ACCESS_KEY_ID", "dummy")
    monkeypatch.setenv("AWS_SECRET_ACCESS_KEY", SECRET)


@pytest.fixture(scope="module")
def s3_endpoint():
    server = ThreadedMotoServer("127.0.0.1", 0, verbose=False)
    server.start()
    yield "http://{}:{}".format(*server.get_host_and_port())
    server.stop()


@pytest.fixture
def bucket(s3_endpoint):
    s3 = boto3.resource("s3", endpoint_url=s3_endpoint, region_name="us-east-1")
    return s3.create_bucket(Bucket=uuid4().hex)


class Site(BaseHTTPRequestHandler):
    def do_HEAD(self):
        login = "Basic " + b64encode(f"me:{SECRET}".encode()).decode()
        if "private" in self.path and self.headers["Authorization"] != login:
            return self.send_error(401)
        if self.server.is_down:
            return self.send_error(503)
        self.send_response(200)
        if "unsized" not in self.path:
            self.send_header("Content-Length", str(len(LINE) + 9 * ("cut" in self.path)))
            self.send_header("Last-Modified", "Mon, 04 May 2026 12:00:00 GMT")
        self.end_headers()
        if self.command == "GET":
            self.server.downloads.append(self.path)
            self.wfile.write(LINE)
        return None

    def do_GET(self):
        self.do_HEAD()

    def log_message(self, *_):
        pass


@pytest.fixture
def site():
    with ThreadingHTTPServer(("127.0.0.1", 0), Site) as server:
        server.downloads, server.is_down, server.host = [], False, f"127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def admit(home):
    def arrivals(*addresses):
        located = Home.locate(home)
        with writing(located, print):
            sources = named_sources(located, map(locate, addresses), None)
            Admission(located).admit_named(sources, ReadOptions(), ())
        return list(Journal(located).arrivals.values())

    return arrivals


def test_a_run_loads_addresses_once_and_keeps_no_secret(home, bucket, site, select, caplog):
    caplog.set_level(logging.DEBUG)
    caplog.set_level(logging.ERROR, "werkzeug")
    for key in (
        "dumps/2026-05-04.jsonl",
        "dumps/.hidden",
        "dumps/more/b c.jsonl",
        "signed/d.jsonl",
    ):
        bucket.put_object(Key=key, Body=LINE)
    signed = bucket.meta.client.generate_presigned_url(
        "get_object", {"Bucket": bucket.name, "Key": "signed/d.jsonl"}
    )
    caplog.clear()
    addresses = [
        f"s3://dummy:{SECRET}@{bucket.name}/dumps/",
        signed,
        f"http://me:{SECRET}@{site.host}/private/e%20f.jsonl?token={SECRET}",
    ]
    wrong = f"http://me:{SECRET}x@{site.host}/private/g.jsonl?token={SECRET}"
    paperhouse.run([*addresses, wrong], home)
    assert select("select feed, file_name, status from files order by arrival") == [
        ("dumps", "2026-05-04.jsonl", "loaded"),
        ("more", "b c.jsonl", "loaded"),
        ("signed", "d.jsonl", "loaded"),
        ("private", "e f.jsonl", "loaded"),
        ("private", "g.jsonl", "refused"),
    ]
    assert "401 Unauthorized" in select("select message from files where status = 'refused'")[0][0]
    paperhouse.run(addresses, home)
    assert (select("select count(*) from runs"), len(site.downloads)) == ([(1,)], 1)
    written = b"".join(path.read_bytes() for path in home.rglob("*") if path.is_file())
    written += caplog.text.encode()
    assert b"hush" not in written
    assert b"Signature=" not in written


def test_only_a_changed_file_arrives_again(admit, bucket, site):
    addresses = f"s3://{bucket.name}/a.jsonl", f"http://{site.host}/unsized.jsonl"
    bucket.put_object(Key="a.jsonl", Body=LINE)
    assert admit(*addresses) == admit(*addresses)
    bucket.put_object(Key="a.jsonl", Body=LINE.replace(b"Tides", b"Winds"))
    assert [each.file_name for each in admit(*addresses)] == ["a.jsonl", "unsized.jsonl", "a.jsonl"]


def test_a_passing_failure_is_settled_by_the_next_success(admit, site):
    address = f"http://{site.host}/a.jsonl"
    assert str(admit(address)[0].arrived_on) == "2026-05-04"
    site.is_down = True
    assert "503" in admit(address)[1].problem
    site.is_down = False
    assert [each.problem for each in admit(address)] == [None]


def test_a_public_bucket_needs_no_credentials(admit, bucket, monkeypatch):
    bucket.put_object(Key="a.jsonl", Body=LINE, ACL="public-read")
    bucket.put_object(Key="b.jsonl", Body=LINE)
    monkeypatch.delenv("AWS_ACCESS_KEY_ID")
    monkeypatch.delenv("AWS_SECRET_ACCESS_KEY")
    public, private = admit(*(f"s3://{bucket.name}/{name}.jsonl" for name in "ab"))
    assert (public.size_bytes, "access is denied" in private.problem) == (len(LINE), True)


def test_each_refusal_names_its_cause(admit, bucket, site, monkeypatch):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        causes = {
            f"s3://{bucket.name}/missing.csv": "no such file",
            f"http://{site.host}/cut.jsonl": "broke off",
            f"https://{site.host}/plain.jsonl": "does not speak TLS",
            f"http://127.0.0.1:{closed.getsockname()[1]}/a.csv": "cannot be reached",
        }
        for arrival, cause in zip(admit(*causes), causes.values(), strict=True):
            assert cause in arrival.problem
    monkeypatch.setattr(remote, "MOST_GIGABYTES", 10 / 2**30)
    site.downloads.clear()
    large = admit(f"http://{site.host}/large.jsonl", f"http://{site.host}/unsized.jsonl")[-2:]
    assert ["limit for a remote file" in each.problem for each in large] == [True, True]
    assert "/large.jsonl" not in site.downloads


def test_an_export_goes_to_a_bucket_and_inspect_reads_it(example_home, bucket):
    def cli(*arguments):
        return CliRunner().invoke(app, [*arguments, "--home", str(example_home)])

    signed = bucket.meta.client.generate_presigned_url(
        "put_object", {"Bucket": bucket.name, "Key": "b.csv"}
    )
    query = "select title, abstract from papers order by title limit 2"
    assert (
        f"to s3://{bucket.name}/a.parquet."
        in cli("export", query, "-o", f"s3://{bucket.name}/a.parquet").output
    )
    assert cli("export", query, "-o", signed).output.endswith("/b.csv.\n")
    assert bucket.Object("b.csv").get()["Body"].read() == cli("export", query).stdout_bytes
    assert "2 with an abstract" in cli("inspect", f"s3://{bucket.name}/a.parquet").output
    assert "no such file or bucket" in str(
        cli("export", query, "-o", "s3://missing/a.csv").exception
    )


def test_what_cannot_be_remote_is_refused_at_once(admit, monkeypatch):
    with pytest.raises(paperhouse.PaperhouseError, match="folder on this machine, not at s3://,"):
        paperhouse.run(home=f"s3://dummy:{SECRET}@bucket/home")
    with pytest.raises(paperhouse.PaperhouseError, match="neither"):
        admit("gopher://127.0.0.1/a.csv")
    monkeypatch.setitem(sys.modules, "s3fs", None)
    with pytest.raises(paperhouse.PaperhouseError, match=r"extra `s3`"):
        admit("s3://bucket/a.csv")


@pytest.mark.parametrize(
    ("given", "shown"),
    [
        ("https://me:p@ss@example.org/a.csv?sig=1#x", "https://example.org/a.csv"),
        ("S3://key:se/cr+et@bucket/a.csv", "s3://bucket/a.csv"),
        ("https://example.org:8443/@me/a.csv", "https://example.org:8443/@me/a.csv"),
        ("https://example.org/a.csv?by=me@example.org", "https://example.org/a.csv"),
    ],
)
def test_an_address_is_shown_without_credentials(given, shown):
    assert str(locate(given)) == shown
