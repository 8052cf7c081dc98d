"""Where the players' page is: its host, its socket and its token."""

import base64
import errno
import hmac
import io
import os
import secrets
import socket
from pathlib import Path
from typing import cast

import segno

from core.errors import Refusal, os_reason
from core.files.disk import data_folder
from core.lines import Line, Span, Tone

DEFAULT_PORT = 8420
LOOPBACK = "127.0.0.1"
EVERY_INTERFACE = "0.0.0.0"
_SECRET_BYTES = 32
_PORTS_TO_TRY = 10
_LAST_PORT = 65535


def listen(port: int | None, *, lan: bool, usual: int = 0) -> socket.socket:
    """If no port is named, this tries the usual one, then the next few, and then any."""
    host = EVERY_INTERFACE if lan else LOOPBACK
    if port is None:
        first = usual or DEFAULT_PORT
        for near in range(first, min(first + _PORTS_TO_TRY, _LAST_PORT + 1)):
            try:
                return socket.create_server((host, near))
            except OSError:  # it is busy or, on Windows, reserved
                continue
    try:
        return socket.create_server((host, port or 0))
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise Refusal(
                f"port {port} is already in use; choose another with --port, or leave it out"
            ) from None
        raise Refusal(f"cannot serve on port {port or DEFAULT_PORT}: {os_reason(error)}") from None


def _secret_file() -> Path:
    return data_folder() / "page-secret"


def _write_secret() -> None:
    path = _secret_file()
    path.parent.mkdir(parents=True, exist_ok=True)
    with open(path, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        file.write(secrets.token_bytes(_SECRET_BYTES))


def _secret() -> bytes:
    path = _secret_file()
    try:
        if not path.exists() or path.stat().st_size != _SECRET_BYTES:
            _write_secret()
        return path.read_bytes()
    except OSError:  # the page still works, at an address that will not last
        return secrets.token_bytes(_SECRET_BYTES)


def renew_secret() -> None:
    """Ends every address that was ever given out."""
    try:
        _write_secret()
    except OSError as error:
        raise Refusal(f"cannot write {_secret_file()}: {os_reason(error)}") from None


def table_token(port: int) -> str:
    """The token is the same for every fight. It depends on the port, so it opens no other page."""
    digest = hmac.digest(_secret(), f"the table:{port}".encode(), "sha256")
    return base64.urlsafe_b64encode(digest)[:22].decode()


# An address as a QR code.


_LIGHT = cast(Tone, "qr-light")  # white on white


def qr_spans(address: str) -> list[Line]:
    """Light modules are drawn as blocks, so the code needs light ink on a dark ground.

    Terminal.app leaves a gap between lines that no glyph fills, but a background does.
    """
    drawn = io.StringIO()
    segno.make(address, error="L", boost_error=False).terminal(drawn, border=2, compact=True)
    rows = drawn.getvalue().splitlines()
    return [tuple(Span(cell, _LIGHT if cell == "█" else "qr") for cell in row) for row in rows]


def qr_ansi(address: str) -> str:
    inks = {"qr": "\x1b[38;5;231;48;5;16m", _LIGHT: "\x1b[38;5;231;48;5;231m"}
    rows = ("".join(inks[tone] + cell for cell, tone in row) for row in qr_spans(address))
    return "\n".join(f"{row}\x1b[0m" for row in rows)


def qr_svg(address: str) -> str:
    return segno.make(address, error="M").svg_inline(omitsize=True, light="#fff")
