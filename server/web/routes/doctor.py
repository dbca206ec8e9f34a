"""The page for when a phone cannot join, or something else does not work."""

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse

from server.diagnosis import bug_report, diagnose, firewall_steps
from server.web.pages import page
from server.web.requests import App

router = APIRouter()


@router.get("/doctor")
def doctor(request: Request, app: App) -> HTMLResponse:
    findings = diagnose(app.folder, app.ports or [request.url.port or 80], bool(app.addresses))
    return page(request, "doctor.html", findings=findings, steps=firewall_steps(), report=bug_report(findings))
