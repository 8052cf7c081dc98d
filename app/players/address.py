"""Where the players' page is: its socket, its token and its QR code."""

import base64
import errno
import hmac
import io
import os
import secrets
import socket
from ipaddress import ip_address
from pathlib import Path

import ifaddr
import segno

from core.errors import Refusal, os_reason
from core.storage.files import data_folder

DEFAULT_PORT = 8420
LOOPBACK = "127.0.0.1"
EVERY_INTERFACE = "0.0.0.0"
_SECRET_BYTES = 32
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "tailscale", "wg")


def listen(port: int | None, *, lan: bool) -> socket.socket:
    """With no port named, any free one will do when the usual one is busy."""
    host = EVERY_INTERFACE if lan else LOOPBACK
    try:
        return socket.create_server((host, DEFAULT_PORT if port is None else port))
    except OSError as error:
        if error.errno != errno.EADDRINUSE:
            raise Refusal(
                f"cannot serve on port {port or DEFAULT_PORT}: {os_reason(error)}"
            ) from None
        if port is None:
            return listen(0, lan=lan)
        raise Refusal(
            f"port {port} is already in use; choose another with --port, or leave it out"
        ) from None


def room_host() -> str:
    """This machine's address on the room's network, as best its interfaces tell."""
    found = [
        (adapter.nice_name.startswith(_VIRTUAL), not entry.ip.startswith("192.168."), entry.ip)
        for adapter in ifaddr.get_adapters()
        for entry in adapter.ips
        if isinstance(entry.ip, str)
        and not (ip_address(entry.ip).is_loopback or ip_address(entry.ip).is_link_local)
    ]
    if not found:
        raise Refusal("this machine is on no network, so the page cannot be opened to the room")
    return min(found)[2]


def _secret() -> bytes:
    path = data_folder() / "page-secret"
    fresh = secrets.token_bytes(_SECRET_BYTES)
    try:
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            with open(path, "xb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
                file.write(fresh)
        kept = path.read_bytes()
    except OSError:
        return fresh
    return kept if len(kept) == _SECRET_BYTES else fresh


def token_for(fight: Path | None, port: int) -> str:
    """The same for the same fight and port, so that open pages survive a restart."""
    place = os.fsencode(f"{os.path.realpath(fight or '')}:{port}")
    return base64.urlsafe_b64encode(hmac.digest(_secret(), place, "sha256"))[:22].decode()


def qr_lines(address: str) -> list[str]:
    """Light modules are drawn as blocks, so it wants light on dark."""
    drawn = io.StringIO()
    segno.make(address, error="L", boost_error=False).terminal(drawn, border=2, compact=True)
    return drawn.getvalue().splitlines()
