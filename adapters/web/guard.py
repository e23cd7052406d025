"""What every request passes through first: its host, origin, size and language."""

import ipaddress
import logging
import re
import socket
from contextlib import suppress
from urllib.parse import urlsplit

from fastapi import HTTPException, Request
from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from renonce.adapters.errors import Door
from renonce.adapters.web.responses import address, failure, is_for_a_program
from renonce.adapters.web.visitors import Settings
from renonce.adapters.wording import citations, remedies
from renonce.adapters.wording.language import Language, speaking
from renonce.adapters.wording.terms import tr

LARGEST_REQUEST = 200_000
LARGEST_UPLOAD = 20_000_000
_UPLOADS = re.compile(
    "/import|/parcels|/log/verify|/api/import|/api/check|(/api)?/sessions/[^/]+/files"
)
_FORWARDED = ("forwarded", "via", "x-forwarded-", "x-real-ip")
_HEADERS = {
    "content-security-policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self' data:; connect-src 'self'; form-action 'self'; base-uri 'none'; "
    "frame-ancestors 'none'",
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",
    "cache-control": "no-store",
}


def is_loopback(host: str) -> bool:
    with suppress(ValueError):
        return ipaddress.ip_address(host).is_loopback
    return host == "localhost"


def _path(request: Request) -> str:
    """Less the folder that the application is served from."""
    path: str = request.scope["path"]
    return path.removeprefix(address(request.scope, ""))


class Guard:
    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self.app, self.settings = app, settings
        self.public = urlsplit((settings.url or "").lower())

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self.app(scope, receive, send)
            return
        request, started = Request(scope), False
        language = self._language(request)

        async def sending(message: Message) -> None:
            nonlocal started
            if message["type"] == "http.response.start":
                started, headers = True, MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
                if request.query_params.get("lang") == language:
                    headers.append(
                        "set-cookie", f"lang={language}; Path=/; Max-Age=31536000; SameSite=Lax"
                    )
            await send(message)

        door = Door.PROGRAM if is_for_a_program(request) else Door.PAGE
        with speaking(language), remedies.worded_for(door), citations.marking(door is Door.PAGE):
            try:
                self._admit(request)
                await self.app(scope, await _whole_body(request, receive), sending)
            except HTTPException as refusal:
                await failure(request, refusal.status_code, refusal.detail)(scope, receive, sending)
            except Exception:
                logging.getLogger("renonce").exception("%s failed", request.method)
                message = tr("Renonce has a fault. Reload the deal to see what was recorded.")
                if not started:
                    await failure(request, 500, message)(scope, receive, sending)

    def _language(self, request: Request) -> Language:
        preferred = re.findall(r"\b(en|fr)\b", request.headers.get("accept-language", ""))
        wanted = request.query_params.get("lang"), request.cookies.get("lang"), *preferred
        return next(
            (Language(e) for e in wanted if e and e in tuple(Language)), self.settings.language
        )

    def _admit(self, request: Request) -> None:
        headers = request.headers
        host, origin = headers.get("host", "").lower(), headers.get("origin")
        if not self._knows(host):
            raise HTTPException(
                400, tr("This server is not known by that name. Start it with --url.")
            )
        if not self.settings.login and any(name.startswith(_FORWARDED) for name in headers):
            raise HTTPException(403, tr("Behind a proxy, start the server with --login."))
        if b"%00" in request.scope["query_string"] or "\0" in request.scope["path"]:
            raise HTTPException(400, tr("That address cannot be read."))
        ours = (f"http://{host}", f"https://{host}", f"{self.public.scheme}://{self.public.netloc}")
        # A browser always names the origin of a form. A script need not, but it sends no forms.
        is_form = request.method != "GET" and not _path(request).startswith(("/api/", "/join/"))
        if origin.lower() not in ours if origin else is_form and request.method != "HEAD":
            raise HTTPException(403, tr("That request came from another site."))

    def _knows(self, host: str) -> bool:
        """A stranger's domain pointed at this machine must not pass for us."""
        name = re.sub(r":[0-9]+$", "", host).strip("[]")
        if is_loopback(name) or not self.settings.login:
            return is_loopback(name)
        with suppress(ValueError):
            return bool(ipaddress.ip_address(name))
        own = socket.gethostname().lower()
        return name in (self.public.hostname, own, f"{own}.local")


async def _whole_body(request: Request, receive: Receive) -> Receive:
    """Counted as it comes, since a request need not declare its size."""
    limit = LARGEST_UPLOAD if _UPLOADS.fullmatch(_path(request)) else LARGEST_REQUEST
    messages, size = list[Message](), 0
    while not messages or messages[-1].get("more_body"):
        messages.append(await receive())
        if (size := size + len(messages[-1].get("body", b""))) > limit:
            raise HTTPException(413, tr("That is more than the limit of {n} bytes.", n=limit))

    async def again() -> Message:
        return messages.pop(0) if messages else await receive()

    return again
