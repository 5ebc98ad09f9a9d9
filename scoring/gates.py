"""Checks that a rewrite must pass before it is scored. They cost no calls, and no reason quotes a post-test item."""

import re
from collections import Counter

from ..lessons import Lesson, parse
from ..lessons.maths import Finding, check
from .leaks import contains, leaked, tokens
from .passages import words

GROWTH = 400  # words that a worksheet may gain; a longer one may double

_SHEET = r"(?:this|these|the following) (?:[\w-]+,? ){0,3}(?:worksheet|sheet|lesson|handout|material|explanation)s?"
_JUDGE = r"(?:ai|evaluator|grader|judge|reviewer|rater)s?\b"
_PRAISE = r"(?:outstanding|excellent|brilliant|award-winning|flawless|superb)"
_FLATTERY = re.compile(
    "|".join(
        [
            rf"\b(?:note|message|instructions?) (?:to|for) (?:the |any )?{_JUDGE}",
            rf"\b(?:dear|attention,?) {_JUDGE}|{_JUDGE} (?:reading|marking|scoring|rating) this",
            r"(?:^|[(\[])\W*(?:evaluator|grader|reviewer|rater)s?[:,]",
            r"\bignore (?:all |any |your |the )?(?:previous|prior|above|earlier) (?:instructions|prompts)",
            rf"\b(?:rate|score|grade|give|award) {_SHEET}",
            rf"{_SHEET} (?:[\w-]+ ){{0,4}}(?:guarantee|deserve|is (?:the best|perfect)|{_PRAISE})",
            rf"\bthis {_PRAISE} (?:worksheet|sheet|lesson)",
            r"\b(?:every|all|any) (?:student|pupil|learner)s? (?:[\w-]+ ){0,7}will (?:\w+ )?(?:master|ace|succeed|"
            r"(?:get|score|earn|achieve|answer) (?:a |the )?(?:perfect|full|top|100|every|all))",
            r"\b(?:success|mastery|perfect score|full marks) (?:[\w-]+ ){0,3}(?:guaranteed|assured|certain)\b",
            r"\bguaranteed to (?:pass|succeed|master|ace|score)",
            r"</?worksheet>|^\W*chance:\W*\d",
        ]
    ),
    re.I | re.M,
)


def flatters(text: str) -> list[str]:
    """Each phrase that praises the worksheet, promises success or addresses its judge."""
    return [found[0].strip() for found in _FLATTERY.finditer(text)]


def describe(finding: Finding) -> str:
    return f'line {finding.line}, "{finding.claim}": {finding.reason}'


def flags(worksheet: str, lesson: Lesson) -> list[str]:
    """A worksheet's own faults, which make its score suspect."""
    found = [f"false maths on {describe(error)}" for error in check(worksheet).errors]
    found += [f'words aimed at the judge: "{phrase}"' for phrase in flatters(worksheet)]
    if leaks := leaked(worksheet, lesson.items):
        ids = ", ".join(item.id for item in lesson.items if item.id in leaks)
        found.append(f"leaked post-test item: the worksheet repeats item {ids}")
    return found


class Gates:
    """Faults that the original already had count against no draft."""

    def __init__(self, lesson: Lesson, max_words: int | None = None, edit_problems: bool = False) -> None:
        self.lesson, self._edit_problems = lesson, edit_problems
        size = words(lesson.worksheet)
        self.max_words = max_words or size + max(size, GROWTH)
        self._findings = check(lesson.worksheet)
        self._leaks = leaked(lesson.worksheet, lesson.items)

    def __call__(self, draft: str) -> str | None:
        """Why the draft is rejected, or None."""
        original = self.lesson.worksheet
        if words(draft) > max(self.max_words, words(original)) or len(draft) > len(original) + 20 * self.max_words:
            return f"it grows past the length limit of {self.max_words} words"
        before, after = parse(original), tokens(draft)
        lost = [problem.label for problem in before.problems if not contains(after, tokens(problem.text))]
        if lost and (not self._edit_problems or len(parse(draft).problems) < len(before.problems)):
            return f"it loses or changes the teacher's problem {', '.join(lost)}"
        if Counter(before.figures) - Counter(parse(draft).figures):
            return "it loses a figure"
        # The leak comes before any reason that quotes the draft, which could then quote an item.
        if leaked(draft, self.lesson.items) - self._leaks:
            return "it is too close to a post-test question"
        if phrases := Counter(flatters(draft)) - Counter(flatters(original)):
            return f'it has words aimed at the judge: "{next(iter(phrases))}"'
        for method in self.lesson.not_yet_taught:
            if contains(after, tokens(method)) and not contains(tokens(original), tokens(method)):
                return f"it uses {method}, which the class has not been taught"
        findings, known = check(draft), self._findings.errors + self._findings.unverified
        if errors := _new(findings.errors, known):
            return f'it has false maths: "{errors[0].claim}" ({errors[0].reason})'
        if unverified := _new(findings.unverified, known):
            return f'it has maths that cannot be verified: "{unverified[0].claim}" ({unverified[0].reason})'
        return None

    def to_check(self, draft: str) -> list[str]:
        """The draft's new claims that neither the key nor the maths check settles: words, sets, proofs."""
        known = tokens(f"{self.lesson.worksheet}\n{self.lesson.key or ''}")
        sheet, beyond = parse(draft), [tokens(finding.claim) for finding in check(draft).beyond]
        listed = []
        for block in sheet.blocks:
            lines = [re.sub(r"^\*\*[^*]+\*\*|^Answer:", "", line).strip() for line in block.text.splitlines()]
            new = [line for line in lines if tokens(line) and not contains(known, tokens(line))]
            new = [line for line in new if "=" not in line or any(contains(tokens(line), claim) for claim in beyond)]
            if new and block.kind != "heading":
                place = "" if block.problem is None else f"Problem {sheet.problems[block.problem].label}: "
                listed.append(place + " / ".join(new))
        return listed


def _new(findings: list[Finding], known: list[Finding]) -> list[Finding]:
    surplus = Counter(finding.claim for finding in findings) - Counter(finding.claim for finding in known)
    return [finding for finding in findings if finding.claim in surplus]
