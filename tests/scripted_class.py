"""A scripted hosted model that plays every agent. Each role can be replaced by a function of the last message."""

import random
import re
import zlib

from scripted_server import last_message

ROLES = {
    "judge": "You predict how a student",
    "critic": "You advise a teacher",
    "solver": "You write worked examples",
    "note": "one worksheet problem",
    "rewrite": "You edit worksheets",
    "reword": "You paraphrase text",
    "examiner": "You write short test questions",
    "student": "You play one student",
    "grader": "mean the same as the right answer",
    "skills": "You plan lessons",
    "question": "discover for themselves",
    "published": "You write worksheets for these students",
    "participant": "The person: ",
}


def sheet_in(message):
    return (re.findall(r"<worksheet>\n(.*?)</worksheet>", message, re.S) or [""])[-1]


def chance(points):
    return f"Some reasons.\nChance: {max(0, min(100, round(points)))}"


def sound_judge(message):
    """Likes worked examples, and has a quirk for each prompt."""
    quirk = random.Random(zlib.crc32(message.encode())).gauss(0, 3)
    return chance(30 + 10 * sheet_in(message).count("Worked example") + quirk)


def _examiner(message):
    n = zlib.crc32(message.encode()) % 900 + 100
    return f"Question: What is {n} + 1?\nSolution: {n} + 1 = {n + 1}\nAnswer: {n + 1}"


DEFAULTS = {
    "judge": sound_judge,
    "critic": lambda message: "Why: They need a model to follow.\nChange: A",
    "solver": lambda message: "I would guess.",
    "note": lambda message: "Look for an unknown that you can remove.",
    "rewrite": lambda message: f"<worksheet>\n{sheet_in(message)}\nMake up a problem of your own.\n</worksheet>",
    "reword": lambda message: message.removeprefix("Paraphrase: ").replace("Solve", "Work out"),
    "examiner": _examiner,
    "student": lambda message: "Working: I guessed.\nAnswer: 18",
    "grader": lambda message: "No",
    "skills": lambda message: (
        "solving | Solve two equations. | 1-4\nmodelling | Write equations for a story. | 5, 6, 7, 8"
    ),
    "question": lambda message: "What stays the same in both equations?",
    "published": lambda message: f"<worksheet>\n{sheet_in(message)}\nWorked example.\n</worksheet>",
    "participant": lambda message: f"Answer: {1 + zlib.crc32(message.encode()) % 7}",
}


def role_of(body):
    return next(role for role, cue in ROLES.items() if cue in body["messages"][0]["content"])


def script(**roles):
    return lambda body: (DEFAULTS | roles)[role_of(body)](last_message(body))
