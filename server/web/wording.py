"""Where a message becomes words: every page and reply passes its messages through here."""

from starlette.requests import HTTPConnection

from core.messages import ENGLISH, Language
from server.languages import language_for

LANGUAGE_COOKIE = "swampside-language"
_LONGEST_HEADER = 300


def language_of(request: HTTPConnection) -> Language:
    """The device's switch, or else its browser's wish. A program sends neither, and gets English."""
    accepted, chosen = request.headers.get("accept-language", ""), request.cookies.get(LANGUAGE_COOKIE, "")
    return language_for(accepted[:_LONGEST_HEADER], chosen[:_LONGEST_HEADER])


def worded(request: HTTPConnection, text: str) -> str:
    language = language_of(request)
    return str(text) if language is ENGLISH else language.word(text)  # A message already reads as English.
