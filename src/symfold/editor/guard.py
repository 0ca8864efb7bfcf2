"""Lets through only the requests of the editor's own page."""

import secrets

from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send

_HTTP_PORT = 80


class OwnPageOnly:
    """Middleware for three checks, each against a different stranger.

    The secret keeps out other users of this machine. The Host keeps out a site that points its own
    name at 127.0.0.1. The Origin keeps out any other site's scripts and forms.
    """

    def __init__(self, app: ASGIApp, port: int, secret: str) -> None:
        self._app = app
        self._secret = secret.encode()
        suffix = "" if port == _HTTP_PORT else f":{port}"
        self._hosts = {f"127.0.0.1{suffix}", f"localhost{suffix}"}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if self._is_own(scope):
            await self._app(scope, receive, send)
            return
        refusal = "Refused. Open the address that `symfold board edit` printed.\n"
        await PlainTextResponse(refusal, 403)(scope, receive, send)

    def _is_own(self, scope: Scope) -> bool:
        headers = Headers(scope=scope)
        host = headers.get("host")
        first_segment = scope["raw_path"].removeprefix(b"/").partition(b"/")[0]
        return (
            host in self._hosts
            and headers.get("origin") in (None, f"http://{host}")
            and secrets.compare_digest(first_segment, self._secret)
        )
