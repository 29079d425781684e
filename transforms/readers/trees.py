"""Find the papers in a tree of objects and lists, wherever its list of them sits."""

import json
import re
from collections.abc import Callable, Iterator
from typing import Any

from .input_file import InputFile, RawRecord
from .producers import Fields, flatten
from .text_blocks import ZEROS
from .values import as_text
from .venues import venue_heading
from .vocabulary import TEXT_FIELDS, key_of, keys_in

SHORTEST_BARE_ABSTRACT = 100
LONGEST_TITLE = 300

Found = list[tuple[Any, Fields | None]]
# A node's line and its text in the file, if they are known.
Locate = Callable[[Any], tuple[int, str] | None]


class PaperFinder:
    """Tells papers from the envelopes around them, and from the references inside them."""

    def __init__(self, source: InputFile) -> None:
        self._vocabulary = source.vocabulary

    def entries(
        self,
        document: Any,
        line: int | None = None,
        text: str = "",
        locate: Locate = lambda _: None,
    ) -> Iterator[RawRecord]:
        found = self._find(document, {})
        if not found and not _is_empty_reply(document, line):
            items = document if isinstance(document, list) and line is None else [document]
            found = [_unrecognised(item) for item in items]
        for node, fields in found:
            origin = locate(node) or (line, text if text and node is document else _as_json(node))
            if fields is None:
                yield RawRecord(*origin, error="it is not a JSON object, so it has no fields")
            else:
                yield RawRecord(*origin, fields)

    def _find(self, node: Any, context: Fields) -> Found:
        if isinstance(node, list):
            return self._find_in_list(node, context)
        if not isinstance(node, dict):
            return []
        if rows := self._transposed(node) or self._keyed_abstracts(node):
            return self._find_in_list(rows, context)
        fields = flatten(node)
        own = self._text_fields(fields)
        inner = self._find_in_object(node, context, own)
        if inner or not own:
            return inner
        given = {self._vocabulary.field_of(name) for name, value in fields.items() if value}
        return [(node, fields | {name: v for name, v in context.items() if name not in given})]

    def _find_in_list(self, items: list[Any], context: Fields) -> Found:
        if _are_titled_pairs(items):
            return [(pair, {"title": pair[0], "abstract": pair[1]} | context) for pair in items]
        results = [self._find(item, context) for item in items]
        if not any(results):
            abstracts = items if _are_abstracts(items) else []
            return [(item, {"abstract": item} | context) for item in abstracts]
        return [
            paper
            for item, found in zip(items, results, strict=True)
            for paper in found or ([] if _is_empty_reply(item, None) else [_unrecognised(item)])
        ]

    def _find_in_object(self, node: Fields, context: Fields, own: set[str]) -> Found:
        context = context | self.context_of(node)
        found: Found = []
        for name, child in node.items():
            if not isinstance(child, dict | list) or key_of(name) in keys_in("trees", "not_papers"):
                continue
            # A titled object is a paper, unless it is a titled list of papers.
            is_listed = key_of(name) in keys_in("trees", "paper_lists")
            if own and (isinstance(child, dict) or "forum" in node or self._is_field(name)):
                continue
            if "abstract" in own and not (is_listed and isinstance(child, list)):
                continue
            papers = self._find(child, context | (venue_heading(name) or {}))
            if own and not is_listed and not self._have_abstracts(papers):
                continue
            if own and not all(isinstance(paper, dict) for paper, _ in papers):
                continue
            if len(papers) == 1 and papers[0][0] is child:
                papers = [self._keyed(node, name, papers[0][1] or {})]
            found += papers
        return found

    def _keyed(self, parent: Fields, name: str, fields: Fields) -> tuple[Any, Fields]:
        """In an object of papers, each one's key is its id."""
        has_id = any(self._vocabulary.field_of(field) == "source_id" for field in fields)
        is_id = not has_id and re.search(r"\d", name)
        return parent[name], fields | {"key": name} if is_id else fields

    def context_of(self, node: Fields) -> Fields:
        """The venue and date that an envelope gives to the papers in it."""
        return {
            field: value
            for name, value in node.items()
            if (field := self._vocabulary.field_of(name)) in ("venue", "year", "month")
            and field
            and isinstance(value, str | int)
        }

    def _transposed(self, node: Fields) -> list[Fields] | None:
        """The rows of a table that pandas wrote by columns, or as `columns` and `data`."""
        names, data = node.get("columns"), node.get("data")
        if isinstance(names, list) and isinstance(data, list):
            rows = [row if isinstance(row, list) else [row] for row in data]
            return [dict(zip(map(str, names), row, strict=False)) for row in rows]
        columns = list(node.values())
        if not all(isinstance(column, dict | list) for column in columns):
            return None
        is_indexed = all(isinstance(c, list) or all(map(str.isdigit, c)) for c in columns)
        if not is_indexed or len({len(column) for column in columns}) != 1:
            return None
        texts = [c for name, c in node.items() if self._vocabulary.field_of(name) in TEXT_FIELDS]
        if not texts or any(isinstance(item, dict) for item in children(texts[0])):
            return None
        cells = zip(*map(children, columns), strict=True)
        return [dict(zip(node, row, strict=True)) for row in cells]

    def _keyed_abstracts(self, node: Fields) -> list[Fields] | None:
        """The rows of an object that has each abstract under its id or its title."""
        if len(node) < 2 or not _are_abstracts(list(node.values())):
            return None
        if any(map(self._vocabulary.field_of, node)):
            return None
        if all(re.search(r"\d", name) and " " not in name for name in node):
            return [{"id": name, "abstract": text} for name, text in node.items()]
        if 2 * sum(name.count(" ") >= 2 for name in node) > len(node):
            return [{"title": name, "abstract": text} for name, text in node.items()]
        return None

    def _text_fields(self, fields: Fields) -> set[str]:
        return {
            field
            for name, value in fields.items()
            if (field := self._vocabulary.field_of(name)) in TEXT_FIELDS
            and field
            and key_of(name) != "displayname"
            and not (key_of(name) == "abstracts" and isinstance(value, list) and len(value) > 1)
            and (value is None or isinstance(value, str) or as_text(value, field))
        }

    def _is_field(self, name: str) -> bool:
        return self._vocabulary.field_of(name) is not None and key_of(name) != "abstracts"

    def _have_abstracts(self, papers: Found) -> bool:
        return any("abstract" in self._text_fields(fields or {}) for _, fields in papers)


def children(node: Any) -> Any:
    return node.values() if isinstance(node, dict) else node


def _unrecognised(item: Any) -> tuple[Any, Fields | None]:
    return item, flatten(item) if isinstance(item, dict) else None


def _are_abstracts(items: list[Any]) -> bool:
    if not items or not all(isinstance(item, str) for item in items):
        return False
    prose = [item for item in items if len(item) >= SHORTEST_BARE_ABSTRACT and item.count(" ") > 9]
    return 2 * len(prose) >= len(items)


def _are_titled_pairs(items: list[Any]) -> bool:
    if not all(isinstance(item, list) and len(item) == 2 for item in items):
        return False
    firsts, seconds = [item[0] for item in items], [item[1] for item in items]
    are_titles = all(isinstance(first, str) and len(first) < LONGEST_TITLE for first in firsts)
    return are_titles and _are_abstracts(seconds)


def _is_empty_reply(node: Any, line: int | None) -> bool:
    if not isinstance(node, dict):
        return node == [] and line is None
    lists = keys_in("trees", "paper_lists")
    if any(isinstance(child, list) and key_of(name) in lists for name, child in node.items()):
        return not any(node[name] for name in node if key_of(name) in lists)
    # Semantic Scholar leaves its list out when there is nothing in it.
    return node.get("total") == 0 or any(
        isinstance(child, dict) and _is_empty_reply(child, line) for child in node.values()
    )


def _as_json(node: Any) -> str:
    text = json.dumps(node, ensure_ascii=False, default=str)
    return text.replace(r"\u0000" * len(ZEROS), ZEROS)
