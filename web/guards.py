"""Keep other web sites out, and changes out of a read-only server."""

from collections.abc import Sequence

from starlette.datastructures import Headers
from starlette.requests import Request

from .access import Access

LOOPBACK_NAMES = ("127.0.0.1", "localhost", "[::1]")
READING_METHODS = ("GET", "HEAD")
# These take a POST and change nothing in the home. A query can be too long for an address.
READING_POSTS = ("/login", "/logout", "/sql", "/sql.csv")
# Plotly adds empty style elements, and fills them through the CSS object model.
EMPTY_STYLE = "'sha256-47DEQpj8HBSa+/TImW+5JCeuQeRkm5NMpJWZG3hSuFU='"
SECURITY_HEADERS = {
    "Content-Security-Policy": (
        f"default-src 'none'; script-src 'self'; style-src 'self' {EMPTY_STYLE}; img-src 'self';"
        " connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    # With `no-referrer`, browsers would send our own forms with the Origin `null`.
    "Referrer-Policy": "same-origin",
}


def reason_to_refuse(request: Request, allowed_hosts: Sequence[str], access: Access) -> str | None:
    method, headers = request.method, request.headers
    allowed = [name.lower() for name in allowed_hosts]
    host = headers.get("host", "").lower()
    is_named = host in allowed or _without_port(host) in (*LOOPBACK_NAMES, *allowed)
    # The check keeps a site that points its name at us from reading. On the network, a password
    # does that, or everything is public.
    if not is_named and (allowed or not access.is_on_network):
        return (
            "This host name is not allowed. To share paperhouse under it, add it to"
            " allowed_hosts under [web] in paperhouse.toml, and start the server again."
        )
    if method not in READING_METHODS and not _is_from_own_page(headers, [host, *allowed]):
        return "Changes are taken only from paperhouse's own pages."
    is_reading = method in READING_METHODS or request.scope["path"] in READING_POSTS
    if access.is_read_only and not is_reading:
        return "This server is read-only."
    return None


def _is_from_own_page(headers: Headers, own_hosts: list[str]) -> bool:
    """The port counts: another program on this machine is another site."""
    origin = headers.get("origin")
    if origin is None:
        return headers.get("sec-fetch-site", "none") in ("none", "same-origin")
    scheme, _, host = origin.lower().partition("://")
    return scheme in ("http", "https") and host in own_hosts


def _without_port(host: str) -> str:
    name, _, port = host.rpartition(":")
    return name if port.isdecimal() else host
