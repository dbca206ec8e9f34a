"""The names and addresses by which this machine is reached."""

import socket
import subprocess
import sys
from contextlib import suppress
from functools import cache

import ifaddr

_EVERY_ADDRESS = ("0.0.0.0", "::")
_HOME_DOMAINS = ("", ".local", ".lan", ".home", ".home.arpa", ".fritz.box")


def machine_names() -> list[str]:
    machine = socket.gethostname().lower()
    return ["localhost", machine, _local_name(), *(machine.split(".")[0] + domain for domain in _HOME_DOMAINS)]


def lasting_address(listener: socket.socket) -> str | None:
    is_on_every_address = listener.getsockname()[0] in _EVERY_ADDRESS
    return url(_local_name(), listener.getsockname()[1]) if is_on_every_address and _local_name().isascii() else None


@cache
def _local_name() -> str:
    """The name that this computer answers to by multicast DNS. A Mac's may differ from its host name."""
    name = ""
    if sys.platform == "darwin":
        name = subprocess.run(["/usr/sbin/scutil", "--get", "LocalHostName"], capture_output=True, text=True).stdout
    return (name.strip() or socket.gethostname().split(".")[0]).lower() + ".local"


def own_address(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return url("localhost" if host in (*_EVERY_ADDRESS, "127.0.0.1") else host, port)


def network_hosts(listener: socket.socket) -> list[str]:
    host = listener.getsockname()[0]
    return all_network_hosts() if host in _EVERY_ADDRESS else _reachable([host])


def all_network_hosts() -> list[str]:
    """The default route's address comes first, since the others are often virtual adapters."""
    return _reachable([*_default_route(), *_adapters()])


def _reachable(hosts: list[str]) -> list[str]:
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
