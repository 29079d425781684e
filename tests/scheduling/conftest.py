import json
import random
import string
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from paperhouse.home.creation import create_home
from paperhouse.home.layout import Home


class Webhook(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.posts += 1
        is_refused = self.server.refusals > 0
        self.server.refusals -= is_refused
        status, *headers = (500,) if is_refused else self.server.answer(body)
        if status < 300:
            self.server.bodies.append(body)
        self.send_response(status)
        for header in headers:
            self.send_header(*header)
        self.end_headers()

    def log_message(self, *_):
        pass


@pytest.fixture
def webhook():
    """A loopback webhook that keeps what it gets, after answering `refusals` posts with 500."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Webhook) as server:
        server.bodies, server.refusals, server.posts = [], 0, 0
        server.answer = lambda body: (200,)
        server.url = f"http://127.0.0.1:{server.server_port}/secret-path"
        server.events = lambda: [
            (alert["event"], alert["kind"]) for body in server.bodies for alert in body["alerts"]
        ]
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def home(tmp_path):
    home = Home(tmp_path / "home")
    create_home(home)
    return home


@pytest.fixture
def drop():
    """Write a file of invented papers, the same ones for the same seed."""

    def write(path, papers=3, seed=None):
        rng = random.Random(seed or path.name)

        def words(count):
            return " ".join("".join(rng.choices(string.ascii_lowercase, k=6)) for _ in range(count))

        records = [
            {
                "title": f"On {words(3)}",
                "abstract": f"We study the {words(4)} of a model and show that it is {words(4)}."
                f" The results of this work are based on the {words(4)} in the data.",
            }
            for _ in range(papers)
        ]
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("".join(json.dumps(record) + "\n" for record in records))
        return path

    return write
