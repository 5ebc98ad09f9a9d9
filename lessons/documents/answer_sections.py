"""Tell a section of answers from one that only sounds like it, and find where it ends."""

import re

from .. import wording
from ..outline import is_credit
from ..units import Unit, split_marker

_NAMED_KEY = re.compile(
    r"(?:[^.?!]{0,60} )?(?:answer (?:key|sheet)|mark(?:ing)? (?:scheme|guide))(?: ?[:(–—-][^.?!]*| for [^.?!]*)?"
    r"|(?:suggested |sample |model )?(?:answers|solutions)(?:(?: ?[:(–—-]| to| for| and) [^.?!]{0,60})?"
    r"|[^.?!]{1,50} answers",
    re.I,
)


def opens_key(text: str) -> bool:
    text = wording.plain(text)
    return wording.opens_answers(text) or bool(_NAMED_KEY.fullmatch(text.rstrip(":")) and not wording.commands(text))


def _label(unit: Unit) -> str:
    marker = split_marker(unit.text)[0] if unit.kind == "heading" else unit.marker
    return marker.label if marker and marker.style in ("number", "named") else ""


def section(before: list[Unit], opener: Unit, after: list[Unit]) -> list[Unit]:
    """It ends at a heading that the worksheet did not have, or where the worksheet's own numbering goes on."""
    headings = {wording.plain(unit.text).lower()[:6] for unit in before if unit.kind != "table"}
    labels = list(filter(None, map(_label, before)))
    following = str(int(labels[-1]) + 1) if labels and labels[-1].isdigit() else "1"
    restarted = False
    for index, unit in enumerate(after):
        mirrors = wording.plain(unit.text).lower()[:6] in headings and not wording.instructs(unit.text)
        if unit.kind == "heading" and unit.level <= (opener.level or 6) and not _label(unit):
            fresh = next(filter(None, map(_label, after[index:])), "")
            if not mirrors or fresh == following or (opener.level and not _repeats(unit, before)):
                return after[:index]
        latest = next(filter(None, map(_label, reversed(after[:index]))), "") if _label(unit) == following else ""
        goes_on = _label(unit) == following and (labels or not opener.level) and (latest or not restarted)
        if goes_on and not (restarted and before and unit.indent > before[-1].indent) or is_credit(unit.text):
            return after[:index]
        restarted |= bool(_label(unit))
    return after


def _repeats(heading: Unit, before: list[Unit]) -> bool:
    """ "Part A" in a key repeats "Part A: Fractions"."""
    name = wording.plain(heading.text).lower().partition(":")[0]
    return any(wording.plain(unit.text).lower().partition(":")[0] == name for unit in before)


def holds_answers(opener: Unit, body: list[Unit], before: list[Unit]) -> bool:
    """Not a map's key, a column of blanks, a chemistry topic or the solutions of a worked example."""
    name = wording.plain(opener.text.partition("\n")[0]).lower()
    said = [unit.text for unit in body if unit.text.strip(" _")] + opener.text.split("\n")[1:] * (not opener.level)
    labels = set(map(_label, before)) - {""}
    if not said or all(re.search(r"(?:\?|___[\w ]{0,12})\W*$", text) for text in said if not wording.instructs(text)):
        return False
    if "answer key" in name and wording.opens_answers(name):
        return True
    if any(_label(unit) in labels for unit in body):
        entries = [unit.text for unit in body if unit.marker]
        tasks = sum(wording.asks(text) or wording.commands(text) for text in entries)
        known = {unit.text[:20] for unit in before}
        return "answer" in name and wording.opens_answers(name) or 2 * tasks <= len(entries) or entries[0][:20] in known
    context = next((unit for unit in reversed(before) if _label(unit) or wording.opens_example(unit.text)), None)
    if (context and not _label(context)) or (not opener.level and opener.indent):  # Under an example or a problem.
        return False
    if any(unit.kind == "table" and re.search(r"(?m)^\|? *\**1[.)]?\** *\|", unit.text) for unit in body):
        return bool(labels)
    asked = any(wording.asks(unit.text) or unit.marker for unit in before)
    worked = opener.level and "solutions" in name and not any("?" in text for text in said) and "=" in "".join(said)
    return wording.opens_answers(name) and asked and bool("answer" in name or worked)
