"""What both pages are built from: templates, forms, assets and one way to show an error."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from starlette.applications import Starlette
from starlette.datastructures import ImmutableMultiDict
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, PlainTextResponse, RedirectResponse, Response
from starlette.routing import Route

from ...lessons import LessonError
from ...runs import RunError
from .. import markdown

HERE = Path(__file__).parent
TEMPLATES = Environment(
    loader=FileSystemLoader(HERE), autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
)
TEMPLATES.filters.update(inline=markdown.inline, page=markdown.page)


def site(routes: Sequence[Route], script: str) -> Starlette:
    # Worksheets look as they do in the report.
    styles = (HERE.parent / "report.css").read_bytes() + (HERE / "pages.css").read_bytes()
    assets = [
        Route("/pages.css", Response(styles, media_type="text/css")),
        Route("/page.js", Response((HERE / script).read_bytes(), media_type="text/javascript")),
    ]
    handlers = dict.fromkeys((HTTPException, LessonError, RunError, OSError, ClientDisconnect, Exception), _trouble)
    return Starlette(routes=[*routes, *assets], exception_handlers=handlers)


def show(template: str, status: int = 200, **values: Any) -> HTMLResponse:
    return HTMLResponse(TEMPLATES.get_template(f"{template}.html.j2").render(values), status)


def go_to(address: str) -> RedirectResponse:
    """The reply to a form, so that a reload does not send it again."""
    return RedirectResponse(address, 303)


async def read_form(request: Request) -> ImmutableMultiDict[str, str]:
    return ImmutableMultiDict(parse_qsl((await request.body()).decode(errors="replace"), keep_blank_values=True))


def _trouble(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        status, message = error.status_code, "There is no such page." if error.status_code == 404 else error.detail
    elif isinstance(error, OSError):
        status, message = 500, f"A file could not be read or saved ({error.strerror}). Go back and try again."
    elif isinstance(error, LessonError | RunError | ClientDisconnect):
        status, message = 400, str(error)
    else:
        status, message = 500, "lessonlab met a fault of its own. Your work is saved, and the terminal has the details."
    if "text/html" in request.headers.get("accept", ""):
        return show("trouble", status, message=message)
    return PlainTextResponse(message, status)
