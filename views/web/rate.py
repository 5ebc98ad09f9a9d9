"""The page on which teachers choose between two worksheets. No name, score or draft number is ever sent."""

import re
from urllib.parse import urlencode

from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from ...evals.rating import MAX_ID, Study
from ...lessons import LessonError
from .site import go_to, read_form, show, site

QUESTION = "Which worksheet would help students learn more?"
ID_PARAMETERS = ("prolific_pid", "participant", "participantid", "workerid", "rater", "id")


def rating_page(
    study: Study, consent: str | None = None, question: str | None = None, code: str | None = None
) -> Starlette:
    """`consent` is Markdown. `code` replaces the personal completion codes with one for everybody.

    The handlers are coroutines that never wait while they use the study, so votes are taken one at a time.
    """
    question = question or QUESTION
    # Rendered Markdown links to nothing, but a participant must be able to read where a privacy notice is.
    consent = consent and re.sub(r"\[([^][]*)\]\(([^()]*)\)", r"\1 (\2)", consent)

    def welcome(rater: str, error: str | None = None) -> Response:
        values = {"consent": consent, "question": question, "length": study.length, "max_id": MAX_ID}
        return show("rate_welcome", 400 if error else 200, rater=rater, error=error, **values)

    def admitted(request: Request) -> str:
        rater = request.query_params.get("rater", "")
        if request.query_params.get("pass") != study.admit(rater):
            raise LessonError("This link is incomplete. Start again: any choices that you made are saved.")
        return rater

    def address(rater: str) -> str:
        return f"/compare?{urlencode({'rater': rater, 'pass': study.admit(rater)})}"

    async def front(request: Request) -> Response:
        given = {name.lower(): value for name, value in request.query_params.items()}
        return welcome(next(filter(None, map(given.get, ID_PARAMETERS)), ""))

    async def start(request: Request) -> Response:
        form = await read_form(request)
        rater = " ".join(form.get("rater", "").split())
        if not form.get("agree"):
            return welcome(rater, "Tick the box if you agree to take part.")
        try:
            return go_to(address(rater))
        except LessonError as error:
            return welcome(rater, str(error))

    async def compare(request: Request) -> Response:
        rater = admitted(request)
        if trial := study.trial(rater):
            return show("rate_pair", trial=trial, length=study.length, question=question, action=address(rater))
        return show("rate_done", rater=rater, code=code or study.code(rater))

    async def vote(request: Request) -> Response:
        rater, form = admitted(request), await read_form(request)
        study.vote(rater, form.get("ticket", ""), form.get("choice", ""))
        return go_to(address(rater))

    routes = [Route("/", front), Route("/", start, methods=["POST"])]
    return site([*routes, Route("/compare", compare), Route("/compare", vote, methods=["POST"])], "rate.js")
