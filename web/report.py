"""The overview as one HTML file that loads nothing."""

import base64
import hashlib

from ..home.history import now
from ..home.layout import Home
from .guards import EMPTY_STYLE
from .health import read_health
from .snapshots import Snapshot
from .templating import PLOTLY, STATIC, STYLE_SHEETS, templates


def render_report(home: Home) -> str:
    health = read_health(home, Snapshot(home))
    style = "\n".join((STATIC / name).read_text("utf-8") for name in STYLE_SHEETS)
    scripts = [path.read_text("utf-8") for path in (PLOTLY, STATIC / "charts.js")]
    policy = (
        f"default-src 'none'; script-src {' '.join(map(_hash, scripts))};"
        f" style-src {_hash(style)} {EMPTY_STYLE}; img-src data:; base-uri 'none';"
        " form-action 'none'"
    )
    return templates.get_template("report.html").render(
        health=health, home=home, made_at=now(), style=style, scripts=scripts, policy=policy
    )


def _hash(source: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"
