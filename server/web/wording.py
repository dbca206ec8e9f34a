"""Where a message becomes words: every page and reply passes its messages through here."""

from starlette.requests import Request

from core.messages import ENGLISH, Language


def language_of(request: Request) -> Language:
    """The app's language, which is English unless `app.state.language` is set."""
    language: Language = getattr(request.app.state, "language", ENGLISH)
    return language


def worded(request: Request, text: str) -> str:
    language = language_of(request)
    return str(text) if language is ENGLISH else language.word(text)  # A message already reads as English.
