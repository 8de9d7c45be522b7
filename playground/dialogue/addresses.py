"""Whether others can reach the address under which a visitor has the app."""

import ipaddress
from urllib.parse import urlsplit


def only_on_this_computer(address: str) -> bool:
    host = urlsplit(address).hostname or "localhost"
    try:
        number = ipaddress.ip_address(host)
    except ValueError:
        return host.split(".")[-1] == "localhost"
    return number.is_loopback or number.is_unspecified
