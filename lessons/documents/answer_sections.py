"""Tell a section of answers from one that only sounds like it, and find where it ends."""

import re

from .. import wording
from ..outline import is_credit
from ..units import Unit, split_marker

_WORDS = r"(?:[^.?!]|\.(?=\d))"
_FOR_TEACHERS = (
    r"answer (?:key|section)|mark(?:ing)? (?:scheme|guide)|teacher(?:['’]?s)? (?:copy|version|edition|notes)"
)
_MENTIONED = r"\b(?:the|your|an?) (?:answer|mark|teacher|key)"  # "Use the answer key", unlike "Add and Subtract KEY".
_NAMED_KEY = re.compile(
    rf"(?:{_WORDS}{{0,60}}[ (\[])?(?:{_FOR_TEACHERS}|answer sheet|student responses?|(?-i:KEY|SOLUTIONS))"
    rf"(?:[)\]]| ?[:(–—-]{_WORDS}*| for {_WORDS}*)?"
    rf"|(?:suggested |sample |model )?(?:answers|solutions)(?:(?: ?[:(–—-]| to| for| and) {_WORDS}{{0,60}})?"
    rf"|{_WORDS}{{1,50}}(?<!short)(?<!long)(?<!written) \(?answers\)?",
    re.I,
)


def opens_key(text: str) -> bool:
    text = wording.plain(text[:300])
    if wording.opens_answers(text):
        return True
    titled = re.search(f"{_FOR_TEACHERS}|(?-i:KEY)", text, re.I) and not re.search(_MENTIONED, text, re.I)
    return bool(_NAMED_KEY.fullmatch(text.rstrip(":"))) and bool(titled or not wording.commands(text))


def title_of(unit: Unit) -> str:
    """Its first line, which plain text may set between rows of signs."""
    return wording.plain(unit.text.lstrip("=~\n").partition("\n")[0]).strip("=-~ ")


def _label(unit: Unit) -> str:
    marker = split_marker(unit.text)[0] if unit.kind == "heading" else unit.marker
    return marker.label if marker and marker.style in ("number", "named") else ""


def _sets_task(unit: Unit) -> bool:
    """Unlike "Subtract 3 to get x = 2", which is a solution."""
    return wording.asks(unit.text) or (
        wording.commands(unit.text) and not re.search(r"=.*=|(?:get|so|:) .*=", unit.text)
    )


def section(before: list[Unit], opener: Unit, after: list[Unit]) -> list[Unit]:
    """It ends at a heading that the worksheet did not have, or where the worksheet's own numbering goes on."""
    headings = {wording.plain(unit.text).lower()[:6] for unit in before if unit.kind != "table"}
    labels = list(filter(None, map(_label, before)))
    following = str(int(labels[-1]) + 1) if labels and labels[-1].isdigit() else "1"
    unanswered, sure = set(labels), bool(labels) and "answer" in opener.text.lower()
    restarted = False
    for index, unit in enumerate(after):
        if is_credit(unit.text):
            return after[:index]
        if unit.kind == "heading" and unit.level <= (opener.level or 6) and not _label(unit):
            entry = next((other for other in after[index : index + 20] if _label(other)), unit)
            known = not restarted or any(wording.plain(unit.text) in other.text for other in before)
            answers_go_on = known and _label(entry) in unanswered and not _sets_task(entry)
            mirrors = wording.plain(unit.text).lower()[:6] in headings and not wording.instructs(unit.text)
            mirrors = mirrors and _label(entry) != following and (not opener.level or _repeats(unit, before))
            if not (answers_go_on or mirrors):
                return after[:index]
        if _label(unit) == following and (labels or not opener.level):
            led = index > 0 and not after[index - 1].marker and wording.commands(after[index - 1].text)
            nested = restarted and before and unit.indent > before[-1].indent
            if not nested and (led or not sure or _sets_task(unit)):  # Word often numbers a key on from the problems.
                return after[: index - led]
        restarted |= bool(_label(unit))
        unanswered.discard(_label(unit))
    return after


def _repeats(heading: Unit, before: list[Unit]) -> bool:
    """ "Part A" in a key repeats "Part A: Fractions"."""
    name = wording.plain(heading.text).lower().partition(":")[0]
    return any(wording.plain(unit.text).lower().partition(":")[0] == name for unit in before)


def holds_answers(opener: Unit, body: list[Unit], before: list[Unit]) -> bool:
    """Not a map's key, a column of blanks, a chemistry topic or the solutions of a worked example."""
    name = title_of(opener).lower()
    said = [unit.text for unit in body if unit.text.strip(" _")] + opener.text.split("\n")[1:] * (not opener.level)
    labels = set(map(_label, before)) - {""}
    if not said or all(re.search(r"(?:\?|___[\w ]{0,12})\W*$", text) for text in said if not wording.instructs(text)):
        return False
    entries = list(filter(_label, body))
    if not labels and 2 * sum(map(_sets_task, entries)) > len(entries):  # It names a teacher's copy.
        return False
    repeats = [unit for unit in entries if _label(unit) in labels]
    if re.search(_FOR_TEACHERS, name) and (
        repeats or wording.opens_answers(name) or opener.level or opener.text[0] == "*"
    ):
        return True
    if repeats:
        copied = any(repeats[0].text.startswith(u.text.partition("_")[0][:20] or "_") for u in before if _label(u))
        sure = "answer" in name and wording.opens_answers(name)
        return sure or copied or 2 * sum(map(_sets_task, repeats)) <= len(repeats)
    context = next((unit for unit in reversed(before) if _label(unit) or wording.opens_example(unit.text)), None)
    if (context and not _label(context)) or (not opener.level and opener.indent):  # Under an example or a problem.
        return False
    if any(unit.kind == "table" and re.search(r"(?m)^\|? *\**1[.)]?\** *\|", unit.text) for unit in body):
        return bool(labels) or "answer" in name
    asked = any(wording.asks(unit.text) or unit.marker or unit.kind == "table" for unit in before)
    worked = opener.level and "solutions" in name and not any("?" in text for text in said) and "=" in "".join(said)
    return wording.opens_answers(name) and asked and bool("answer" in name or worked)
