"""Which of this machine's addresses the room is given."""

import socket

import ifaddr
import pytest

from app.players import networks as module
from app.players.networks import networks, room_network
from core.errors import Refusal
from tests.support.adapters import be_on, posix, windows

WINDOWS = [
    windows("VirtualBox Host-Only Ethernet Adapter", "Ethernet 3", "192.168.56.1"),
    windows("Hyper-V Virtual Ethernet Adapter", "vEthernet (WSL)", "192.168.32.1"),
    windows("VMware Virtual Ethernet Adapter for VMnet8", "VMware Network Adapter", "192.168.5.1"),
    windows("Tailscale Tunnel", "Tailscale", "100.101.7.9"),
    windows("TAP-Windows Adapter V9", "Local Area Connection", "10.8.0.6"),
    windows("Microsoft Wi-Fi Direct Virtual Adapter", "Local Area Connection* 2", "192.168.137.1"),
    windows("Realtek PCIe GbE Family Controller", "Ethernet", "169.254.12.7"),  # unplugged
    windows("Software Loopback Interface 1", "Loopback Pseudo-Interface 1", "127.0.0.1"),
]
MACOS = [
    posix("lo0", "127.0.0.1", "::1"),
    posix("bridge100", "192.168.64.1"),
    posix("utun4", "100.101.7.9", "fd7a:115c:a1e0::1"),
    posix("vnic0", "10.211.55.2"),
    posix("awdl0", "fe80::1"),
]
LINUX = [
    posix("lo", "127.0.0.1"),
    posix("docker0", "172.17.0.1"),
    posix("virbr0", "192.168.122.1"),
    posix("vboxnet0", "192.168.56.1"),
    posix("tailscale0", "100.101.7.9"),
    posix("ztks575eoa", "192.168.191.20"),
    posix("wg0", "192.168.2.7"),
]


@pytest.mark.parametrize("host", ["192.168.200.23", "10.0.0.42", "172.20.10.2", "100.72.3.4"])
@pytest.mark.parametrize(
    ("others", "real"),
    [
        (WINDOWS, lambda ip: windows("Intel(R) Wi-Fi 6 AX201 160MHz", "Wi-Fi", ip)),
        (WINDOWS, lambda ip: windows("Realtek USB GbE Family Controller", "Ethernet 2", ip)),
        (MACOS, lambda ip: posix("en0", ip, "fe80::2")),
        (MACOS, lambda ip: posix("en7", ip)),
        (LINUX, lambda ip: posix("wlp3s0", ip)),
        (LINUX, lambda ip: posix("enp0s31f6", ip)),
    ],
    ids=[
        f"{system} {link}" for system in ("Windows", "macOS", "Linux") for link in ("air", "wire")
    ],
)
def test_the_real_network_is_chosen_over_every_virtual_one(monkeypatch, others, real, host):
    be_on(monkeypatch, *others, real(host))
    assert room_network().host == host


def test_an_adapter_that_is_down_loses_to_the_one_with_the_default_route(monkeypatch):
    """Windows lists a disconnected adapter with the address that it last had."""
    stale = windows("Intel(R) Wi-Fi 6 AX201 160MHz", "Wi-Fi", "192.168.1.20")
    cable = windows("Realtek USB GbE Family Controller", "Ethernet 2", "192.168.9.42")
    be_on(monkeypatch, *WINDOWS, stale, cable, routed="192.168.9.42")
    assert room_network().host == "192.168.9.42"


def test_a_vpn_that_has_the_default_route_is_still_not_the_room(monkeypatch):
    be_on(monkeypatch, *MACOS, posix("en0", "10.0.0.42"), routed="100.101.7.9")
    assert room_network().host == "10.0.0.42"


def test_the_system_is_asked_for_the_route_and_nothing_is_sent(monkeypatch):
    adapters = [posix("eth0", "10.0.0.42"), posix("eth1", "127.0.0.1")]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    monkeypatch.setattr(module, "_reaches_others", lambda host: True)
    with socket.socket(type=socket.SOCK_DGRAM) as far_away:
        far_away.bind(("127.0.0.1", 0))
        monkeypatch.setattr(module, "_FAR_AWAY", far_away.getsockname())
        assert room_network().name == "eth1"
        far_away.setblocking(False)
        with pytest.raises(BlockingIOError):
            far_away.recv(1)


def test_hyper_v_can_hold_the_real_network_too(monkeypatch):
    external = windows("Hyper-V Virtual Ethernet Adapter #2", "vEthernet (Outer)", "192.168.200.23")
    be_on(monkeypatch, *WINDOWS, external, routed="192.168.200.23")
    assert room_network().host == "192.168.200.23"


def test_the_gm_may_choose_any_other_for_as_long_as_it_is_there(monkeypatch):
    be_on(monkeypatch, *MACOS, posix("en0", "10.0.0.42"))
    assert [one.name for one in networks()] == ["en0", "vnic0", "bridge100", "utun4"]
    assert room_network("100.101.7.9").host == "100.101.7.9"
    assert room_network("10.9.9.9").host == "10.0.0.42"


def test_with_no_network_the_room_is_refused(monkeypatch):
    be_on(monkeypatch, posix("lo", "127.0.0.1"), posix("eth0", "169.254.3.3", "fe80::1"))
    with pytest.raises(Refusal, match="on no network"):
        room_network()


def test_two_networks_that_give_out_the_same_address_are_told_apart_by_ipv6(monkeypatch):
    prints = []
    for ipv6 in ("2001:db8:1::5", "2001:db8:1::9", "2001:db8:2::5"):
        be_on(monkeypatch, posix("en0", "192.168.1.20", ipv6))
        prints.append(room_network().fingerprint)
    assert prints[0] == prints[1] != prints[2]
