"""A stream's address, as people type it."""

import re
from urllib.parse import quote, unquote_to_bytes

# A colon that is followed by digits and a slash begins a port, and any @ after that belongs to the path.
_CREDENTIALS = re.compile(r"(?P<user>[^:/\[]*):(?!\d+/)(?P<password>.*)@")
# A password may hold any sign, so the query is told by its "name=".
_QUERY = re.compile(r"\?\w+=")


def is_url(source: str) -> bool:
    return re.match(r"[A-Za-z][A-Za-z0-9+.-]+://", source) is not None


def well_formed(url: str) -> str:
    """With the signs in its user and password escaped, unless they already are."""
    scheme, _, rest = url.partition("://")
    if found := _CREDENTIALS.match(_QUERY.split(rest)[0]):
        user, password = (quote(unquote_to_bytes(part), safe="") for part in found.groups())
        rest = f"{user}:{password}@{rest[found.end() :]}"
    return f"{scheme.lower()}://{rest}"


def without_secrets(url: str) -> str:
    """The address with no user, password or query: cameras take their passwords in either place."""
    scheme, _, rest = url.partition("://")
    rest = _QUERY.split(rest)[0].rpartition("@")[2].partition("?")[0]
    return f"{scheme}://" + re.sub(r"/[^/]*=.*", "/", rest)
