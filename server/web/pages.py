"""Renders templates, and gives them their few helpers."""

import json
from collections.abc import Mapping
from contextvars import ContextVar
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

import jinja2
from fastapi import Request
from fastapi.responses import HTMLResponse
from jinja2.nodes import EvalContext
from jinja2.runtime import Context
from markupsafe import Markup

import server.games
from core.messages import ENGLISH, msg, msg_as, plural, sentences
from core.words import listed, sentence
from server.games import COMPANIONS
from server.languages import language_names
from server.team_colours import Mark
from server.web.framing import framing
from server.web.guard import is_host
from server.web.wording import language_of

STATIC = Path(__file__).parent / "static"
GAME_FOLDERS = {kind: Path(server.games.__file__).parent / kind for kind in COMPANIONS}
KEPT_IN_QUERY = ("me", "tab")
# Not a template variable, since imported macros do not see those.
_page_language = ContextVar("page_language", default=ENGLISH)


def _command(type: str | Mapping[str, Any], /, **fields: Any) -> Markup:
    whole = {"type": type, **fields} if isinstance(type, str) else {**type, **fields}
    return Markup('data-command="{}" {}').format(json.dumps(whole), _named(whole["type"], whole.get("player")))


def _post(path: str, /, **fields: Any) -> Markup:
    return Markup('data-post="{}" data-body="{}"').format(path, json.dumps(fields))


@jinja2.pass_context
def _view(context: Context, /, **changes: Any) -> Markup:
    return _link({**context["query"], **changes}, changes)


@jinja2.pass_context
def _fresh_view(context: Context, /, **changes: Any) -> Markup:
    return _link({key: value for key, value in context["query"].items() if key in KEPT_IN_QUERY} | changes, changes)


def _link(query: Mapping[str, Any], changes: Mapping[str, Any]) -> Markup:
    address = urlencode({key: value for key, value in query.items() if value is not None})
    return Markup('href="?{}" data-view {}').format(address, _named(urlencode(changes)))


def _named(*parts: object) -> Markup:
    """A tap may wait while the page is drawn again, and then finds its control by this name.

    The name leaves out the rest of the screen's draft, which an earlier tap may have changed meanwhile.
    """
    return Markup('data-control="{}"').format(" ".join(str(part) for part in parts if part is not None))


# Asking for the context stops Jinja from wording a constant once, in the first language that comes.
@jinja2.pass_eval_context
def _word(context: EvalContext, value: Any) -> Any:
    """Applied to everything that a template prints. A message already reads as English."""
    language = _page_language.get()
    if isinstance(value, Mark):
        return value.letters(language)
    return language.word(value) if language is not ENGLISH and isinstance(value, str) else value


templates = jinja2.Environment(
    loader=jinja2.ChoiceLoader([
        jinja2.FileSystemLoader(Path(__file__).parent / "templates"),
        jinja2.PrefixLoader({kind: jinja2.FileSystemLoader(path / "templates") for kind, path in GAME_FOLDERS.items()}),
    ]),
    autoescape=True,
    finalize=_word,
    auto_reload=False,
    trim_blocks=True,
    lstrip_blocks=True,
    undefined=jinja2.StrictUndefined,
)  # fmt: skip
templates.globals.update(
    command=_command,
    post=_post,
    view=_view,
    fresh_view=_fresh_view,
    msg=msg,
    msg_as=msg_as,
    language_names=language_names,
    plural=plural,
    framing=framing,
    companions=COMPANIONS,
    option_pictures={word: symbol for each in COMPANIONS.values() for word, symbol in each.pictures.items()},
    styled_games={kind for kind, path in GAME_FOLDERS.items() if (path / "static/style.css").exists()},
)
templates.filters.update(
    listed=listed,
    sentence=sentence,
    sentences=lambda parts: sentences(*parts),
    twice=lambda value: (value, value),
    worded=_word,
    number=lambda value: msg("{n:,}", n=value),
    signed=lambda value: msg("−{n:,}", n=-value) if value < 0 else msg("+{n:,}", n=value),
    when=lambda time: msg("{time:datetime}", time=time),
)


def render(request: Request, template: str, /, **variables: Any) -> str:
    language = language_of(request)
    common = {
        "language": language.code,
        "query": dict(request.query_params),
        "is_host": is_host(request),
        "is_demo": request.app.state.services.is_demo,
        "kind": None,
    }
    _page_language.set(language)
    return templates.get_template(template).render(common | variables)


def page(request: Request, template: str, /, **variables: Any) -> HTMLResponse:
    return HTMLResponse(render(request, template, **variables))
