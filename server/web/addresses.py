"""The names and addresses by which this machine is reached."""

import socket
from contextlib import suppress

import ifaddr

_EVERY_ADDRESS = ("0.0.0.0", "::")
_HOME_DOMAINS = ("", ".local", ".lan", ".home", ".home.arpa", ".fritz.box")


def machine_names() -> list[str]:
    machine = socket.gethostname().lower()
    return ["localhost", machine, *(machine.split(".")[0] + domain for domain in _HOME_DOMAINS)]


def own_address(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return url("localhost" if host in (*_EVERY_ADDRESS, "127.0.0.1") else host, port)


def network_hosts(listener: socket.socket) -> list[str]:
    """The default route's address comes first, since the others are often virtual adapters."""
    hosts = [listener.getsockname()[0]]
    if hosts[0] in _EVERY_ADDRESS:
        hosts = [*_default_route(), *_adapters()]
    return [each for each in dict.fromkeys(hosts) if not each.startswith(("127.", "::1", "169.254."))]


def network_addresses(listener: socket.socket) -> list[str]:
    return [url(host, listener.getsockname()[1]) for host in network_hosts(listener)]


def url(host: str, port: int, scheme: str = "http") -> str:
    return f"{scheme}://[{host}]:{port}" if ":" in host else f"{scheme}://{host}:{port}"


def _default_route() -> list[str]:
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        # Connecting a datagram socket only looks up the route: nothing is sent. The address is one kept for examples.
        probe.connect(("192.0.2.1", 9))
        return [probe.getsockname()[0]]
    return []


def _adapters() -> list[str]:
    return [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)]
