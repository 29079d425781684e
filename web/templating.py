"""The Jinja environment, and the files that pages load."""

import json
import re
import shlex
from functools import cache, partial
from importlib.metadata import distribution
from pathlib import Path

import jinja2
from markupsafe import Markup, escape

from ..transforms.plurals import count
from .excerpts import QueryWords
from .formulas import typeset
from .health import page_of
from .wording import FILTERS, is_past, is_web_address

STATIC = Path(__file__).parent / "static"
PLOTLY = Path(str(distribution("plotly").locate_file("plotly/package_data/plotly.min.js")))
STYLE_SHEETS = ("theme.css", "layout.css", "parts.css", "quality.css", "papers.css")


def with_code(text: str) -> Markup:
    """Our messages mark commands and names with backticks."""
    return Markup(re.sub(r"`([^`]+)`", r"<code>\1</code>", str(escape(text))))


@cache
def map_style_ids() -> list[str]:
    """Plotly's bundle adds a style sheet for maps, unless the page has an element with its id.

    We draw no maps, and our Content-Security-Policy would refuse the sheet with an error.
    """
    return re.findall(r'getElementById\("([0-9a-f]{64})"\)', PLOTLY.read_text("utf-8"))


templates = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).parent / "templates"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
templates.filters |= {function.__name__: function for function in (*FILTERS, with_code, typeset)}
templates.filters["counted"] = count
templates.filters["shell_word"] = lambda path: shlex.quote(str(path))
templates.tests |= {"web_address": is_web_address, "past": is_past}
templates.globals |= {"style_sheets": STYLE_SHEETS, "map_style_ids": map_style_ids}
templates.globals["page_of"] = page_of
templates.globals["no_words"] = QueryWords()
templates.policies["json.dumps_function"] = partial(json.dumps, default=str)


def load_templates() -> None:
    """Compiling them takes longer than filling them in."""
    map_style_ids()
    typeset("$x^2$")
    for name in templates.list_templates():
        templates.get_template(name)
