"""With a password, nothing but the login page and `/healthz` answers a stranger."""

import base64
import binascii
import secrets
from collections.abc import Awaitable, Callable
from urllib.parse import quote, urlencode

from fastapi import APIRouter, FastAPI, HTTPException, Request, Response
from fastapi.responses import HTMLResponse, JSONResponse, RedirectResponse
from starlette.middleware.sessions import SessionMiddleware

from ..home.digests import digest
from .api.routes import is_for_api
from .password import Password
from .templating import templates
from .visit import Site
from .wording import own_page

LOGIN_SHEETS = ("theme.css", "layout.css", "parts.css")
OPEN_PATHS = {"/healthz", "/login", *(f"/static/{name}" for name in (*LOGIN_SHEETS, "icon.svg"))}
# Feed readers know no bearer tokens, so these take the password by Basic authentication too.
FEEDS = "/api/feeds/"

router = APIRouter(include_in_schema=False)


def require_login(app: FastAPI, site: Site) -> None:
    app.state.password = Password(site.access.password)
    # Kept here too, so that a copy of the cookie is worth nothing after a logout.
    app.state.logins = set()
    app.include_router(router)
    app.middleware("http")(_admit)
    app.add_middleware(
        SessionMiddleware,
        # A new password takes a restart, and so ends every session. A key made from the password
        # would let guesses be tried as cookies, with no wait.
        secret_key=secrets.token_urlsafe(32),
        # Browsers share cookies between the ports of one host.
        session_cookie=f"paperhouse-{digest(site.home.root, site.access.is_read_only)}",
        https_only=site.settings.https_only,
    )


@router.get("/login")
async def login_page(back: str = "/") -> HTMLResponse:
    return _form(back)


@router.post("/login")
async def log_in(request: Request, back: str = "/") -> Response:
    form = await request.form(max_files=0, max_fields=10)
    try:
        _check(request, str(form.get("password", "")).encode())
    except HTTPException as refusal:
        return _form(back, refusal)
    request.session["login"] = login = secrets.token_urlsafe(16)
    request.app.state.logins.add(login)
    return RedirectResponse(own_page(back), 303)


@router.post("/logout")
async def log_out(request: Request) -> RedirectResponse:
    request.app.state.logins.discard(request.session.pop("login", None))
    return RedirectResponse("/login", 303)


async def _admit(request: Request, answer: Callable[[Request], Awaitable[Response]]) -> Response:
    path = request.scope["path"]
    if path in OPEN_PATHS or request.session.get("login") in request.app.state.logins:
        return await answer(request)
    is_feed = path.startswith(FEEDS)
    refusal = HTTPException(401, "Log in, or send the password as a bearer token.")
    if (attempt := _sent_password(request, is_feed)) is not None:
        try:
            _check(request, attempt)
        except HTTPException as error:
            refusal = error
        else:
            return await answer(request)
    elif "text/html" in request.headers.get("accept", "") and not is_for_api(request):
        back = f"{quote(path)}?{request.url.query}".rstrip("?") if request.method == "GET" else "/"
        return RedirectResponse(f"/login?{urlencode({'back': back})}", 303)
    challenge = 'Basic realm="paperhouse", charset="UTF-8"' if is_feed else "Bearer"
    headers = {"WWW-Authenticate": challenge, **(refusal.headers or {})}
    return JSONResponse({"detail": refusal.detail}, refusal.status_code, headers)


def _sent_password(request: Request, takes_basic: bool) -> bytes | None:
    scheme, _, credentials = request.headers.get("authorization", "").partition(" ")
    # Starlette reads a header's bytes as Latin-1.
    sent = credentials.encode("latin-1")
    if scheme.lower() == "basic" and takes_basic:
        try:
            return base64.b64decode(sent).partition(b":")[2]
        except binascii.Error:
            return b""
    return sent if scheme.lower() == "bearer" else None


def _check(request: Request, attempt: bytes) -> None:
    request.app.state.password.check(attempt, request.client.host if request.client else "")


def _form(back: str, refusal: HTTPException | None = None) -> HTMLResponse:
    page = templates.get_template("login.html").render(
        sheets=LOGIN_SHEETS, back=back, refusal=refusal
    )
    if refusal:
        return HTMLResponse(page, refusal.status_code, refusal.headers)
    return HTMLResponse(page)
