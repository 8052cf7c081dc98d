"""Serves the players' page from a thread of its own, so that no phone can hold up the GM."""

import asyncio
import hmac
import html
from contextlib import suppress
from pathlib import Path
from threading import Thread

from aiohttp import web

from app.players import address
from app.players.address import qr_svg
from core.players.view import PlayersView

_PAGE = Path(__file__).with_name("page")
_TYPES = {".css": "text/css", ".js": "text/javascript"}
_ASSETS = {path.name: path for path in _PAGE.iterdir() if path.suffix in _TYPES}
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src data:; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'"
    ),
    "Cache-Control": "no-store",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}
_PULSE_SECONDS = 5
"""How often the view is repeated. A page that misses a few repeats reconnects."""
_STREAM_SECONDS = 60
"""How long a stream lasts. A live page renews it sooner, so this ends only abandoned streams."""
_FAREWELL_SECONDS = 0.2
_UNKNOWN_ADDRESS = "No fight is shared at this address. Ask the GM for the new one."


class PlayersServer:
    def __init__(
        self, view: PlayersView, *, port: int | None, host: str = "", usual_port: int = 0
    ) -> None:
        """A `host` opens the page to the room, at that address. `usual_port` is tried first."""
        self.lan = bool(host)
        self.host = host or address.LOOPBACK
        self.has_met_a_phone = False
        self._socket = address.listen(port, lan=self.lan, usual=usual_port)
        self.port = int(self._socket.getsockname()[1])
        self._token = address.table_token(self.port)
        self.address = f"http://{self.host}:{self.port}/{self._token}/"
        self.local_address = f"http://{address.LOOPBACK}:{self.port}/{self._token}/"
        self._json = view.model_dump_json()
        self._pages: set[asyncio.Event] = set()  # each is set when its page has news
        self._is_for_good = False
        self._stopping = asyncio.Event()
        # Windows' usual loop stops listening if one phone gives up while it is connecting.
        self._loop = asyncio.SelectorEventLoop()
        self._thread = Thread(target=self._run, name="players' page", daemon=True)
        self._thread.start()

    @property
    def pages(self) -> int:
        return len(self._pages)

    def publish(self, view: PlayersView) -> None:
        self._loop.call_soon_threadsafe(self._announce, view.model_dump_json())

    def stop(self, *, for_good: bool = False) -> None:
        """Unless `for_good`, the open pages expect the server to come back."""
        self._is_for_good = for_good
        self._loop.call_soon_threadsafe(self._stopping.set)
        self._thread.join(timeout=2)

    def _run(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._serve())

    async def _serve(self) -> None:
        app = web.Application()
        app.router.add_get("/{token}{asset:(/.*)?}", self._handle)
        runner = web.AppRunner(
            app, access_log=None, handler_cancellation=True, shutdown_timeout=_FAREWELL_SECONDS
        )
        await runner.setup()
        await web.SockSite(runner, self._socket).start()
        await self._stopping.wait()
        self._wake_pages()
        await runner.cleanup()

    def _announce(self, json: str) -> None:
        # Silence when nothing visible changed: even a message would betray a hidden step.
        if json != self._json:
            self._json = json
            self._wake_pages()

    def _wake_pages(self) -> None:
        for news in self._pages:
            news.set()

    async def _handle(self, request: web.Request) -> web.StreamResponse:
        offered = request.match_info["token"].encode(errors="replace")
        if not hmac.compare_digest(offered, self._token.encode()):
            raise web.HTTPNotFound(text=_UNKNOWN_ADDRESS)
        if request.remote not in (address.LOOPBACK, self.host):
            self.has_met_a_phone = True
        if not request.match_info["asset"]:
            raise web.HTTPFound(f"/{self._token}/")
        asset = request.match_info["asset"][1:]
        if asset == "live":
            return await self._push(request)
        if asset in _ASSETS:
            text, kind = _ASSETS[asset].read_text("utf-8"), _TYPES[_ASSETS[asset].suffix]
        elif asset == "join":
            text, kind = self._join_page(), "text/html"
        elif not asset:
            inert = self._json.replace("<", "\\u003c")  # so that no name can close the script tag
            text = (_PAGE / "page.html").read_text("utf-8").replace("__VIEW__", inert)
            kind = "text/html"
        else:
            raise web.HTTPNotFound
        return web.Response(text=text, content_type=kind, headers=_HEADERS)

    def _join_page(self) -> str:
        """The QR code, large."""
        page = (_PAGE / "join.html").read_text("utf-8").replace("__CODE__", qr_svg(self.address))
        return page.replace("__ADDRESS__", html.escape(self.address))

    async def _push(self, request: web.Request) -> web.StreamResponse:
        """An event stream, since Safari may refuse a WebSocket to an address in the room."""
        stream = web.StreamResponse(headers={**_HEADERS, "Content-Type": "text/event-stream"})
        news = asyncio.Event()
        self._pages.add(news)
        try:
            with suppress(ConnectionError, TimeoutError):
                async with asyncio.timeout(_STREAM_SECONDS):
                    await stream.prepare(request)
                    await self._keep_current(stream, news)
        finally:
            self._pages.remove(news)
        return stream

    async def _keep_current(self, stream: web.StreamResponse, news: asyncio.Event) -> None:
        """Sends only the latest view, so that a stalled phone has no queue behind it."""
        while not self._stopping.is_set():
            news.clear()
            await stream.write(f"data: {self._json}\n\n".encode())
            with suppress(TimeoutError):
                async with asyncio.timeout(_PULSE_SECONDS):
                    await news.wait()
        if self._is_for_good:
            await stream.write(b"event: stopped\ndata: stopped\n\n")
