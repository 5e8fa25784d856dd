"""Finding this computer's address on the local network, without contacting any host."""

from collections.abc import Iterable
from ipaddress import IPv4Address

import ifaddr

# Containers, virtual machines and VPNs have addresses that a phone on the Wi-Fi cannot reach.
VIRTUAL_ADAPTERS = (
    *("docker", "br-", "veth", "virbr", "vmnet", "vbox", "utun", "tun", "tap", "wg"),
    *("tailscale", "zt", "hyper-v", "virtualbox", "vmware", "vethernet", "lxc", "lxd", "podman"),
    # A Mac's bridges to its virtual machines are numbered from 100.
    "bridge1",
)


def lan_addresses() -> list[str]:
    return likeliest_first(
        (adapter.nice_name, address.ip)
        for adapter in ifaddr.get_adapters()
        for address in adapter.ips
        if isinstance(address.ip, str)
    )


def likeliest_first(interfaces: Iterable[tuple[str, str]]) -> list[str]:
    """Order (adapter name, address) pairs by how likely a phone is to reach them."""
    ranked = []
    for name, text in interfaces:
        address = IPv4Address(text)
        if address.is_loopback or address.is_link_local:
            continue
        virtual = name.lower().startswith(VIRTUAL_ADAPTERS)
        ranked.append((virtual, not address.is_private, not text.startswith("192.168."), text))
    return [text for *_, text in sorted(ranked)]
