"""Even out the few habits of particular producers that a table of aliases cannot express."""

import re
from typing import Any

from .values import as_items, as_text
from .vocabulary import key_of, keys_in

Fields = dict[str, Any]


def flatten(record: Fields) -> Fields:
    """A tree's record with its wrappers opened, so that its fields stand side by side."""
    fields = _unwrapped(record)
    for adapt in (_arxiv_snapshot, _openreview, _acl_anthology, _doi_registries):
        adapt(fields)
    return fields


def _unwrapped(record: Fields) -> Fields:
    fields: Fields = {}
    inner: Fields = {}
    for name, value in record.items():
        if not isinstance(value, dict):
            fields[name] = value
        elif "value" in value and value.keys() <= {"value", "readers"}:
            fields[name] = value["value"]
        elif key_of(name) in keys_in("trees", "wrappers"):
            for inner_name, inner_value in _unwrapped(value).items():
                is_taken = (record.get(inner_name) and inner_name != name) or inner_name in inner
                inner[f"{name}/{inner_name}" if is_taken else inner_name] = inner_value
        else:
            fields[name] = value
    return fields | inner


def _arxiv_snapshot(fields: Fields) -> None:
    """Names come as [family, given, suffix], and the dates in a list of versions."""
    names = fields.get("authors_parsed")
    if isinstance(names, list) and all(isinstance(name, list) for name in names):
        fields["authors_parsed"] = [" ".join(as_items(name[1::-1] + name[2:3])) for name in names]
    versions = fields.get("versions")
    if isinstance(versions, list) and versions and all(isinstance(v, dict) for v in versions):
        fields.setdefault("first_version_date", versions[0].get("created"))
        fields.setdefault("latest_version", versions[-1].get("version"))


def _openreview(fields: Fields) -> None:
    """A note's `version` is the API's, and its reviews and decision are replies to it."""
    if "forum" not in fields:
        return
    if "version" in fields:
        fields["api_version"] = fields.pop("version")
    details = fields.get("details")
    holder = fields | details if isinstance(details, dict) else fields
    replies = holder.get("replies") or holder.get("directReplies") or holder.get("notes")
    if isinstance(replies, list):
        contents = [_unwrapped(reply) for reply in replies if isinstance(reply, dict)]
        ratings = [reply.get("rating", reply.get("recommendation")) for reply in contents]
        if scores := [score for score in as_items(ratings) if score[0].isdigit()]:
            fields.setdefault("review_scores", scores)
        if decision := as_text([reply.get("decision") for reply in contents]):
            fields.setdefault("decision", decision)
    # Once the decisions are out, a paper that was turned down moves to a venue id that says so.
    if fate := re.search(r"/(\w*(?:Rejected|Withdrawn))_Submission$", str(fields.get("venueid"))):
        fields["decision"] = fields.get("decision") or fate[1].replace("_", " ")
    # "ICLR 2025 Poster" and "Submitted to ICLR 2025" hold the venue, its year and the outcome.
    venue = as_text(fields.get("venue")) or ""
    if match := re.fullmatch(r"(Submitted to )?(\S+) (20\d\d)(?: Conference)?(?: (.+))?", venue):
        fields |= {"venue": match[2], "year": match[3], "venue_as_given": venue}
        if match[4] and not re.search("(?i)workshop|track", match[4]):
            fields.setdefault("decision", match[4])
        elif match[4]:
            fields["venue"] = f"{match[2]} {match[4]}"
        elif match[1]:
            fields.setdefault("decision", "Submitted")


def _acl_anthology(fields: Fields) -> None:
    """The Anthology's `url` is only the paper's id on its site."""
    page = as_text(fields.get("url"))
    if "bibkey" in fields and page and "/" not in page:
        fields["url"] = f"https://aclanthology.org/{page}"


def _doi_registries(fields: Fields) -> None:
    """Crossref's and DataCite's `created` is the DOI's date. DataCite types its texts."""
    if "created" in fields and (isinstance(fields["created"], dict) or "publicationYear" in fields):
        fields["doi_created"] = fields.pop("created")
    if subtitles := _of_type(fields.get("titles"), "titleType", "Subtitle"):
        fields.setdefault("subtitle", subtitles)
        fields["titles"] = [title for title in fields["titles"] if title not in subtitles]
    abstracts = _of_type(fields.get("descriptions"), "descriptionType", "Abstract")
    if abstracts and len(fields["descriptions"]) > 1:
        fields.setdefault("abstract", abstracts[0])


def _of_type(items: Any, key: str, kind: str) -> list[Fields]:
    listed = items if isinstance(items, list) else []
    return [item for item in listed if isinstance(item, dict) and item.get(key) == kind]
