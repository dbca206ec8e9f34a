"""The pages of "Teach it your box": an overview, and one for each component."""

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse

from core.messages import msg
from server.errors import NotFound
from server.games import COMPANIONS
from server.teaching import teaching_of
from server.web.pages import page
from server.web.requests import App

router = APIRouter()


@router.get("/teach/{kind}")
def teach(request: Request, app: App, kind: str, at: str = "", after: str = "") -> HTMLResponse:
    """`after` names the page that was just saved, since its answers decide which one comes next."""
    rules = app.games.rules(kind)
    edition = app.editions.get(rules)
    if not (teaching := teaching_of(COMPANIONS[kind], edition)):
        raise NotFound(msg("{game} needs nothing from your box. Start a game from Home.", game=rules.title))
    variables = {"kind": kind, "rules": rules, "edition": edition, "teaching": teaching}
    saved = teaching.find(after)
    if not (component := teaching.after(saved) if saved else teaching.find(at)):
        return page(request, "teach/overview.html", **variables)
    by_key = {field.key: field for field in rules.fields(edition)}
    fields = [by_key[key] for key in component.keys]
    return page(request, "teach/page.html", component=component, fields=fields, context=component.context, **variables)
