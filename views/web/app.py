"""The teacher's page: drop a file, check the test, watch, choose the changes, and download."""

from itertools import zip_longest
from time import monotonic
from typing import Any
from urllib.parse import quote

from pydantic import ValidationError
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import ImmutableMultiDict
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from ...lessons import SUFFIXES, LessonError, whole_problems
from ...lessons.documents import MAX_FILE_BYTES
from ...lessons.files import with_lf
from ...optimize.chosen import Chosen
from ...optimize.desk import Desk, Turn
from ...optimize.jobs import Choices, Job, Question
from ..progress import time_left
from ..report import render_report
from .site import go_to, read_form, show, site

DOING = {
    "": "Getting ready",
    "skills": "Finding the skills that it practises",
    "post-test": "Writing test questions",
    "answers": "Checking their answers",
    "solutions": "Working your problems",
    "rewordings": "Checking that the simulated class can be trusted",
    "controls": "Checking that the simulated class can be trusted",
    "rewriting": "Writing changes",
    "search": "Trying changes on the simulated class",
    "confirm": "Confirming the best changes",
}
MEDIA = {"pdf": "application/pdf", "docx": "application/vnd.openxmlformats-officedocument.wordprocessingml.document"}
DOWNLOADS = [f"{part}.{kind}" for part in ("worksheet", "key") for kind in MEDIA]
REPORT_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'none'"


def teacher_page(desk: Desk) -> Starlette:
    """Serve it while the desk is open."""
    shelf = desk.shelf

    def home(request: Request) -> Response:
        jobs, unreadable = shelf.jobs()
        values = {"hosted": desk.hosted, "suffixes": SUFFIXES, "limit": MAX_FILE_BYTES}
        return show("app_home", jobs=jobs, unreadable=unreadable, **values)

    async def upload(request: Request) -> Response:
        job = await run_in_threadpool(shelf.add, request.query_params.get("name", ""), await request.body())
        return Response(status_code=201, headers={"Location": f"/w/{job.id}"})

    def step(request: Request, error: str | None = None) -> Response:
        job = shelf.job(request.path_params["id"])
        values: dict[str, Any] = {"job": job, "error": error, "status": 400 if error else 200}
        if job.stage in ("drafting", "running"):
            return show("app_working", **values, **_progress(desk.turns.get(job.id)))
        if job.stage == "test":
            return show("app_test", **values)
        lesson = shelf.lesson(job)
        if job.stage == "choices":
            return show("app_choices", lesson=lesson, problems=len(whole_problems(lesson.worksheet)), **values)
        return show("app_done", lesson=lesson, chosen=Chosen(shelf.run(job), job.accepted), **values)

    async def act(request: Request) -> Response:
        form, job = await read_form(request), shelf.job(request.path_params["id"])
        if form.get("stage") != job.stage:  # The form is from a tab that has fallen behind.
            return go_to(f"/w/{job.id}")
        try:
            desk.act(job.id, job.stage, form.get("do", "save"), **_edits(job, form))
        except LessonError as error:
            if "do" not in form:
                raise
            return step(request, str(error))
        return go_to(f"/w/{job.id}/{form['download']}" if form.get("download") in DOWNLOADS else f"/w/{job.id}")

    def remove(request: Request) -> Response:
        desk.remove(request.path_params["id"])
        return go_to("/")

    def report(request: Request) -> Response:
        run = shelf.run(shelf.job(request.path_params["id"]))
        page = render_report(run.result(), run.plan().lesson, run.effort())
        return HTMLResponse(page, headers={"Content-Security-Policy": REPORT_POLICY})

    def download(request: Request) -> Response:
        if request.path_params["file"] not in DOWNLOADS:
            raise HTTPException(404)
        job, (part, kind) = shelf.job(request.path_params["id"]), request.path_params["file"].split(".")
        name, content = Chosen(shelf.run(job), job.accepted).file(part, kind)
        return Response(
            content, 200, {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(name)}"}, MEDIA[kind]
        )

    routes = [
        Route("/", home),
        Route("/upload", upload, methods=["PUT"]),
        Route("/w/{id}", step),
        Route("/w/{id}", act, methods=["POST"]),
        Route("/w/{id}/remove", remove, methods=["POST"]),
        Route("/w/{id}/report", report),
        Route("/w/{id}/{file}", download),
    ]
    app = site(routes, "app.js")
    app.state.max_upload = MAX_FILE_BYTES
    return app


def _progress(turn: Turn | None) -> dict[str, Any]:
    if not turn or turn.began is None:
        return {"doing": "Waiting for another worksheet to finish", "share": 0, "left": "It starts by itself"}
    left = time_left(monotonic() - turn.began, turn.done, turn.total)
    return {"doing": DOING.get(turn.phase, "Working"), "share": turn.done / turn.total, "left": left.capitalize()}


def _edits(job: Job, form: ImmutableMultiDict[str, str]) -> dict[str, Any]:
    """The fields of the job that this stage's form sets."""
    if job.stage == "choices":
        try:
            return {"choices": Choices.model_validate({name: form[name] for name in form if form[name]})}
        except ValidationError:
            raise LessonError("Give a page limit from 1 to 1000, and an instruction under 500 letters.") from None
    if job.stage == "test":
        return {"questions": _questions(job, form), "reviewed": "reviewed" in form}
    if job.stage == "done":
        numbers = (name.removeprefix("change-") for name in form if form[name] == "accept")
        return {"accepted": [int(number[:9]) for number in numbers if number.isdecimal()]}
    return {}


def _questions(job: Job, form: ImmutableMultiDict[str, str]) -> list[Question]:
    """Rows keep their places, so the n-th is still the n-th drafted question. Those that the form lacks are kept."""
    questions = []
    rows = zip(form.getlist("question"), form.getlist("answer"), strict=False)
    for number, (old, row) in enumerate(zip_longest(job.questions, rows), 1):
        if row:
            question, answer = (with_lf(text).strip() for text in row)
            typed = {"question": question, "answer": answer, "omit": str(number) in form.getlist("omit")}
            old = old.model_copy(update=typed) if old else Question(**typed)
        questions.append(old)
    while questions and not (questions[-1].question or questions[-1].answer or questions[-1].drafted):
        questions.pop()
    return questions
