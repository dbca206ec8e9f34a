"""The switch by which a device chooses its language."""

from fastapi import Response
from pydantic import Field

from core.commands import Strict
from core.messages import msg
from server.errors import Refusal
from server.languages import language_names
from server.web.replies import Done
from server.web.routing import api_router
from server.web.wording import LANGUAGE_COOKIE

# Browsers keep no cookie for longer. Safari would drop one that a script had set after a week.
_KEPT_SECONDS = 400 * 24 * 3600

router = api_router("/api")


class LanguageChoice(Strict):
    language: str = Field(max_length=20, description="A code such as `es`. Empty follows `Accept-Language` again.")


@router.post("/language")
def choose_language(body: LanguageChoice, response: Response) -> Done:
    """Sets a cookie, which then outranks this device's `Accept-Language` in pages and replies."""
    if not body.language:
        response.delete_cookie(LANGUAGE_COOKIE)
    elif body.language in language_names():
        response.set_cookie(LANGUAGE_COOKIE, body.language, max_age=_KEPT_SECONDS, httponly=True)
    else:
        raise Refusal(msg("Swampside does not speak that language. Choose {codes:or}.", codes=language_names()))
    return Done()
