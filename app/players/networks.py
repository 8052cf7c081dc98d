"""The networks that this machine is on, and which of them the room's phones can reach."""

import re
import socket
import sys
import time
from collections.abc import Callable
from ipaddress import ip_address, ip_network
from typing import TYPE_CHECKING, NamedTuple

import ifaddr

from core.errors import Refusal

if TYPE_CHECKING:
    from app.players.server import PlayersServer

# Linux and macOS name an adapter after its driver. Windows describes it in words.
_VIRTUAL = re.compile(
    r"^(docker|br-|veth|virbr|vmnet|vmenet|vnic|vbox|lx[cd]br|incus|podman|cni|bridge\d{3}"
    r"|u?tun|tap|wg|zt|feth|ppp|ipsec|awdl|llw|ham\d)"
    r"|virtual|vmware|hyper-v|wsl|tailscale|zerotier|wireguard|wintun|hamachi|vpn|nordlynx"
    r"|tunnel|loopback|bluetooth",
    re.IGNORECASE,
)
# Tailscale's addresses, and those that VirtualBox gives its host.
_SELDOM_A_ROOM = (ip_network("100.64.0.0/10"), ip_network("192.168.56.0/24"))
# Reserved for examples, so only the default route leads there. Nothing is sent to it.
_FAR_AWAY = ("192.0.2.1", 9)
_SECONDS_BETWEEN_CHECKS = 5.0
_SECONDS_FOR_A_PHONE_TO_COME = 60.0


class Network(NamedTuple):
    host: str  # this machine's address on it
    name: str
    fingerprint: str  # as much as the adapter knows that tells it from another network


def networks() -> list[Network]:
    """The network that is likeliest to be the room's comes first."""
    found = []
    for adapter in ifaddr.get_adapters():
        # Many routers give out the same IPv4 addresses, but each has IPv6 prefixes of its own.
        prefixes = {
            str(ip_network((entry.ip[0], 64), strict=False))
            for entry in adapter.ips
            if isinstance(entry.ip, tuple) and _reaches_others(entry.ip[0])
        }
        for entry in adapter.ips:
            if isinstance(entry.ip, str) and _reaches_others(entry.ip):
                parts = (adapter.name, f"{entry.ip}/{entry.network_prefix}", *sorted(prefixes))
                network = Network(entry.ip, entry.nice_name, " ".join(parts))
                is_virtual = any(map(_VIRTUAL.search, (adapter.nice_name, entry.nice_name)))
                found.append((is_virtual, network))
    # Windows goes on listing an adapter that is down, but sends nothing through it.
    routed = _host_of_the_default_route() if len(found) > 1 else ""
    found.sort(key=lambda pair: _rank(pair[0], pair[1], routed))
    return [network for _, network in found]


def room_network(chosen: str = "") -> Network:
    """The network on which this machine has the chosen address, or else the likeliest."""
    found = networks()
    if not found:
        raise Refusal("this machine is on no network, so the page cannot be opened to the room")
    return next((network for network in found if network.host == chosen), found[0])


def _host_of_the_default_route() -> str:
    """Connecting a UDP socket only asks the system which address it would send from."""
    try:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as asker:
            asker.connect(_FAR_AWAY)
            return str(asker.getsockname()[0])
    except OSError:  # there is no default route
        return ""


def _reaches_others(host: str) -> bool:
    address = ip_address(host)
    return not (address.is_loopback or address.is_link_local or address.is_unspecified)


def _rank(is_virtual: bool, network: Network, routed: str) -> tuple[bool, bool, bool, bool, str]:
    """Reasons to think that a network is not the room's, the weightiest first."""
    host = network.host
    return (
        is_virtual,  # a VPN may have taken the default route
        host != routed,
        any(ip_address(host) in block for block in _SELDOM_A_ROOM),
        host.endswith(".1"),  # a laptop is the router only of a network that it made itself
        host,
    )


class Room:
    """Keeps the page open to one network only, and notices when no phone gets through."""

    def __init__(self, fingerprint: str) -> None:
        self.fingerprint = fingerprint
        self._opened_at = self._checked_at = time.monotonic()
        self._awaits_a_phone = True

    def host(self) -> str:
        """This machine's address on the room's network. Empty while the machine is elsewhere."""
        return next((one.host for one in networks() if one.fingerprint == self.fingerprint), "")

    def tend(self, server: "PlayersServer", serve_to: Callable[[str], None]) -> list[str]:
        """Returns what the GM must be told. `serve_to` replaces the server, given the host."""
        now = time.monotonic()
        if now - self._checked_at < _SECONDS_BETWEEN_CHECKS:
            return []
        self._checked_at = now
        if server.has_met_a_phone:
            self._awaits_a_phone = False

        # A laptop that is carried elsewhere with its lid shut must not share with strangers.
        host = self.host()
        if bool(host) != server.lan:
            serve_to(host)
            self._opened_at = now
            if host:
                return ["The room's network is back, and the players' page is open to it"]
            return ["The network has changed: the players' page is on this laptop only"]

        if host and self._awaits_a_phone and now - self._opened_at >= _SECONDS_FOR_A_PHONE_TO_COME:
            self._awaits_a_phone = False
            return [_firewall_hint()]
        return []


def _firewall_hint() -> str:
    firewall = "Windows Firewall" if sys.platform == "win32" else "this laptop's firewall"
    return f"No phone has come yet. If one cannot open the page, allow Python in {firewall}"
