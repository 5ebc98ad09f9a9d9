"""Check the maths of a worksheet, one problem at a time."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from . import cues
from .answers import numbers
from .arithmetic import NoClaim, fault
from .equations import Equation
from .expressions import Node, Unreadable, evaluate
from .layout import MAX_TEXT, Sentence, problems
from .parser import Chain, Side, chains
from .tokens import NUMBER
from .working import GIVEN, VERIFIED, Step, Verdict, Working

MAX_SENTENCE = 2000
MAX_RELATIONS = 50
_RELATION = re.compile("[=≈≠<>≤≥]")
_COORDINATE = rf"-?(?:{NUMBER})(?:/\d+)?"
_POINT = re.compile(rf"(?:\(([a-z](?:, ?[a-z])+)\) ?= ?)?\( ?({_COORDINATE}(?:, ?{_COORDINATE}){{1,11}}) ?\)")
_VALUE = re.compile(r"(?<![\w+×÷/^-])(?<![-+×÷/] )[A-Za-z] ?[=≈<>≤≥] ?[-$]?[\d.,/]+(?! ?[-+×÷\w(]\S* ?[-+=])")
_INSTRUCTION = re.compile(
    r"(?:what is|calculate|compute|evaluate|find|work out|add|subtract|multiply(?: out)?|divide|solve(?: for \w)?"
    r"|(?:expand and )?simplify|expand|factor(?:i[sz]e)?|)\W*",
    re.I,
)


@dataclass(frozen=True)
class Finding:
    line: int
    claim: str
    reason: str


@dataclass(frozen=True)
class Findings:
    errors: list[Finding]
    unverified: list[Finding]
    beyond: list[Finding]
    verified: int


def check(text: str) -> Findings:
    """Check every claim in a Markdown worksheet or worked solution. Lines count from 1."""
    found: dict[str, list[Finding]] = {"errors": [], "unverified": [], "beyond": [], "verified": [], "given": []}
    for problem in problems(text):
        sentences = problem.context + problem.sentences
        # Without their line numbers, problems that drafts share are checked once.
        for index, claim, verdict in _judge(tuple(sentence._replace(line=0) for sentence in sentences)):
            if index >= len(problem.context):
                found[verdict.kind].append(Finding(sentences[index].line, claim, verdict.reason))
    if len(text) > MAX_TEXT:
        reason = f"only the first {MAX_TEXT:,} characters are checked; split the file"
        found["unverified"].append(Finding(text.count("\n", 0, MAX_TEXT) + 1, "the rest of the text", reason))
    errors, unverified, beyond = (list(dict.fromkeys(found[kind])) for kind in ("errors", "unverified", "beyond"))
    return Findings(errors, unverified, beyond, len(found["verified"]))


@lru_cache(maxsize=1024)
def _judge(sentences: tuple[Sentence, ...]) -> tuple[tuple[int, str, Verdict], ...]:
    return tuple(Reader(sentences).read())


class Reader:
    """Reads the sentences of one problem in order, carrying what each needs from those before."""

    def __init__(self, sentences: tuple[Sentence, ...]) -> None:
        self.sentences = sentences
        self.working = Working()
        self.index = 0
        self.lead = ""  # the words that introduce maths standing on its own line
        self.last: Chain | None = None  # what a line starting with "=" continues
        self.asked: str | None = None  # what a bare answer is the value of; None until a number appears
        self.calculated = False
        self.beyond = False
        texts = [sentence.text[:MAX_SENTENCE] for sentence in sentences]
        self.last_value = max((i for i, text in enumerate(texts) if _VALUE.search(text)), default=-1)
        self.working.solving = any(re.search("solv|solution", text, re.I) for text in texts)
        self.on_show = _on_show(texts)

    def read(self) -> Iterator[tuple[int, str, Verdict]]:
        for index, (_, text, quoted) in enumerate(self.sentences):
            self.index = index
            if len(text) > MAX_SENTENCE or len(_RELATION.findall(text)) > MAX_RELATIONS:
                if _RELATION.search(text):
                    yield self.index, text[:80] + "…", Verdict("unverified", "it is too long to check")
                continue
            for claim, verdict in self._sentence(text, quoted or self.index in self.on_show):
                if verdict.kind == "unverified" and self.beyond:
                    verdict = verdict._replace(kind="beyond")
                yield self.index, claim, verdict

    def _sentence(self, text: str, quoted: bool) -> Iterator[tuple[str, Verdict]]:
        other = cues.OTHER_ARITHMETIC.search(text)
        beyond = bool(other or cues.BEYOND.search(text))
        if beyond:
            self.beyond = True
            yield text, Verdict("beyond", "this kind of maths is outside the checker")
        self.working.testing |= bool(cues.TESTING.search(text))
        if self.working.finished and re.search(r"\b[Ll]et [a-z]\b", text):
            self.working.restart()
        found = chains(self._name_values(text)) if re.search(r"[\d=<>≤≥]", text) and not other else ()
        if found or "?" in text:
            self.asked = _asked(found) if self.asked is None else ""
        question = bool(re.search(r"[\w)%]\?\W*$", text))
        for chain in found:
            if chain.relations:
                yield from self._chain(chain, quoted, question, beyond)
            self.last = chain if not re.search(r"[a-z]{3,} [a-z]{3,}", chain.after) else None
        if not any(chain.relations for chain in found):
            if not quoted and not question and not beyond:
                yield from self._conclusion(text)
            if re.search("[A-Za-z]{3}", text):
                self.lead, self.last = text, self.last if found else None
        elif text.endswith(":"):
            self.lead = text
        elif re.search("[A-Za-z]{3}", text) or not cues.DERIVED.search(self.lead) or not self.working.givens:
            self.lead = self.lead if cues.ANSWER.search(self.lead) else ""

    def _name_values(self, text: str) -> str:
        """Say what a bare answer is the value of: `(3, 2)` becomes `x = 3, y = 2`, and `42` becomes `6 × 7 = 42`."""
        start = r"[\d(]|[a-z]\b" if cues.REWRITTEN.match(self.asked or "") else r"\d"
        answer = re.fullmatch(rf"(?:(?:the )?answer(?::| is) *)?([-$]?(?:{start})[^=:,]*)", text, re.I)
        if self.asked and answer and cues.ANSWER.search(self.lead + text):
            return f"{self.asked} = {answer[1]}"
        if not _POINT.search(text):
            return text
        here = (name for chain in chains(text) for side in chain.sides if side.node for name in side.node.variables)
        names = sorted(self.working.variables or set(here))
        stated = cues.ANSWER.search(f"{self.lead}\n{text}") or re.search(
            r"\) is (?:the|a) solution|solution .* is \(", text
        )
        if not set(names) <= set("xyz"):
            order = " ".join(step.text for step in self.working.givens)
            names.sort(key=order.find)

        def name(point: re.Match[str]) -> str:
            letters = re.findall("[a-z]", point[1]) if point[1] else names if stated else []
            values = point[2].split(", " if ", " in point[2] else ",")
            return ", ".join(map("{} = {}".format, letters, values)) if len(letters) == len(values) else point[0]

        return _POINT.sub(name, text)

    def _chain(self, chain: Chain, quoted: bool, question: bool, beyond: bool) -> Iterator[tuple[str, Verdict]]:
        bare = not re.search("[A-Za-z]{3}", re.sub(r"\band\b", "", chain.before))
        quoted = quoted and not cues.CORRECTED.search(chain.before)
        continued = not chain.sides[0].text and self.last is not None and _continues(chain, self.last)
        sides = list(chain.sides)
        if continued and self.last:
            sides[0] = self.last.sides[-1]
        wrong = _shown_wrong((self.lead if bare and self.lead.endswith(":") else "") + chain.before, chain.after)
        following = self.sentences[self.index + 1].text if self.index + 1 < len(self.sentences) else ""
        wrong |= bool(re.match(r"(?:This|That|It|But)\b", following) and cues.CALLED_WRONG.match(following))
        lead = chain.lead if re.search("[A-Za-z]{3}|→", chain.lead.replace("and", "")) else chain.before
        lead = f"{self.lead}\n{chain.lead}" if bare else lead
        if cues.JOINER.fullmatch(chain.lead) and not bare:
            lead = f"{chain.before}\n{chain.lead}"
        if aside := re.match(r" *\(([a-z][^()=]*)\)", chain.after, re.I):
            lead = f"{aside[1]} {lead}"
        if (reason := re.match(r",? (?:by|using) [a-z ]+\W*$", chain.after)) and cues.REWRITTEN.search(reason[0]):
            lead = f"simplify {lead}"
        for side in sides:
            if side.broken and not (quoted or wrong or question or beyond) and all(s.text for s in sides):
                yield chain.text, Verdict("unverified", f"could not read {side.text[:80]}")
        for left, relation, right in _links(sides, chain.relations):
            algebra = bool(left.variables or right.variables)
            if relation == "≟" or wrong or (algebra and beyond) or (not algebra and (quoted or question)):
                continue
            try:
                if algebra:
                    words = f"simplify {lead}" if continued and left.variables and right.variables else lead
                    words = f"given {words}" if question else words
                    line, answered = self.sentences[self.index].line, self.last_value >= self.index
                    step = Step(Equation(left, right), relation, line, chain.text, words, self.index, answered)
                    verdict = self.working.judge(step)
                else:
                    verdict = self._arithmetic(left, relation, right, chain)
            except ZeroDivisionError:
                verdict = Verdict("errors", "it divides by zero")
            except Unreadable as error:
                verdict = Verdict("unverified", f"could not work it out: {error}")
            if not quoted:
                yield chain.text, verdict

    def _arithmetic(self, left: Node, relation: str, right: Node, chain: Chain) -> Verdict:
        # "Day 3 = 12" and "row 2 = 4 × 5" name a thing by its number.
        if left.op == "number" and not left.unit and left is chain.sides[0].node and relation == "=":
            word = re.search(r"([A-Za-z#]+) ?$", chain.before)
            if word and not re.fullmatch(r"(?i:so|and|then|get|gives|since|because|that|thus|as|but|is)", word[1]):
                return VERIFIED if evaluate(left) == evaluate(right) else GIVEN
        try:
            reason = fault(left, relation, right, chain.before, chain.after)
        except NoClaim:
            return GIVEN
        self.calculated |= not left.literal
        if right.op == "clock" and not left.literal and re.search(r":[6-9]\d\D*$", chain.text + chain.after):
            regrouped = any(re.search(r"\d:[0-5]\d", s.text) for s in self.sentences[self.index + 1 : self.index + 4])
            reason = reason or (None if regrouped or left.op not in "+-" else "an hour has only 60 minutes")
        # Solving a system without solutions rightly ends in something like 0 = 4.
        if reason and left.literal and right.literal and self.working.givens and not self.working.solutions:
            return VERIFIED
        return Verdict("errors", reason) if reason else VERIFIED

    def _conclusion(self, text: str) -> Iterator[tuple[str, Verdict]]:
        """Check an answer given in words against the working above it."""
        solutions = list(self.working.solutions) if self.working.givens else []
        values = [v for s in solutions for name in self.working.variables if (v := s.known.get(name)) is not None]
        if values and self.working.started and cues.NOT_UNIQUE.match(text):
            yield text, Verdict("errors", "the equations have a solution, and only finitely many")
        opening = cues.ANSWER.search(text) or (values and re.match(r"(?:So|Thus|Therefore|Hence)\b", text))
        if not opening or not (values or self.calculated) or re.search(r"\d:\d|^Solution|[_□]", text):
            return
        above = self.sentences[max(0, self.index - 30) : self.index]
        seen = {*values, *(abs(value) for sentence in above for value in numbers(sentence.text))}
        # "The length is w + 4" makes 9 an answer once w is 5.
        sides = (
            side.node for sentence in above for chain in chains(sentence.text[:MAX_SENTENCE]) for side in chain.sides
        )
        for node in (node for side in sides if side and values for node in side.walk() if node.variables):
            with suppress(Unreadable, ZeroDivisionError):
                seen.add(evaluate(node, solutions[0].known))
        for value in numbers(text):
            if not any(_restates(abs(value), abs(other)) for other in seen):
                yield text, Verdict("unverified", "the working above does not reach this answer")
                return


def _asked(found: tuple[Chain, ...]) -> str:
    """The calculation or the unknown that a sentence asks for, if it says nothing else."""
    if len(found) != 1 or not _INSTRUCTION.fullmatch(found[0].before) or found[0].after.strip(" .?"):
        return ""
    first, *rest = found[0].sides
    if not first.node or first.node.literal:
        return ""
    if len(rest) == 1 and rest[0].node and found[0].relations == ("=",):
        names = first.node.variables | rest[0].node.variables
        return min(names) if len(names) == 1 else ""
    if first.node.variables and not rest and cues.REWRITTEN.search(found[0].before):
        return f"Simplify: {first.text}"
    return "" if first.node.variables or any(side.text.strip("_□?") for side in rest) else first.text


def _continues(chain: Chain, last: Chain) -> bool:
    """Whether a line goes on from the last: it opens with "=", or "Area = 20" follows "Area = 4 × 5"."""
    pending, result = last.sides[-1].node, chain.sides[-1].node
    restated = chain.before == last.before and pending and result and not pending.literal and result.literal
    return not chain.lead.strip(" ;") or bool(restated and pending and not pending.variables)


def _restates(value: Fraction, earlier: Fraction) -> bool:
    """Whether the value is an earlier one, perhaps rounded or turned into a percentage."""
    step = next((Fraction(1, 10**places) for places in range(7) if 10**places % value.denominator == 0), 0)
    return value in (earlier, earlier * 100) or abs(value - earlier) < step


def _links(sides: list[Side], relations: tuple[str, ...]) -> Iterator[tuple[Node, str, Node]]:
    """The pairs of sides that a chain compares."""
    nodes = [side.node for side in sides]
    subject = nodes[0] if nodes[0] and nodes[0].op == "variable" and set(relations) <= set("=≈") else None
    for i, relation in enumerate(relations):
        left, right = nodes[i], nodes[i + 1]
        if right and subject and (not left or left.variables) and (left or not sides[i].text.count("_")):
            if i + 2 < len(nodes) and not right.variables and (end := nodes[-1]) and end.numbers:
                right = _with_unit(right, end)
            yield subject, relation, right
        elif left and right:
            yield left, relation, right
    # In "2 hours = 2 × 60 = 120 minutes" the conversion is between the two ends.
    first, last = nodes[0], nodes[-1]
    converts = first and last and first.op == last.op == "number" and None not in (first.unit, last.unit)
    if first and last and converts and first.unit != last.unit and len(nodes) > 2 and set(relations) == {"="}:
        yield first, "=", last


def _with_unit(node: Node, result: Node) -> Node:
    """A calculation carrying the unit that its result is given in."""
    unit = result.numbers[0].unit
    if not unit or any(number.unit for number in node.numbers):
        return node
    return Node("×", (node, Node("number", value=Fraction(1), text="1", unit=unit)))


def _shown_wrong(before: str, after: str) -> bool:
    cue = [match.end() for match in cues.SHOWN_WRONG.finditer(before)]
    corrected = cue and (cues.CORRECTED.search(before, cue[-1]) or re.search(r"\bbut\b|; ", before[cue[-1] :]))
    return bool((cue and not corrected) or cues.CALLED_WRONG.match(after))


def _on_show(texts: list[str]) -> range:
    """The sentences of a find-the-error or true-or-false task, up to its correction."""
    for i, text in enumerate(texts):
        if cues.TO_JUDGE.search(text):
            # A question tacked on to a worked example does not turn the example into a puzzle.
            start = i if any(re.match(r"(?:worked|solution)\b", t, re.I) for t in texts[:i]) else 0
            return range(
                start, next((k for k in range(i + 1, len(texts)) if cues.CORRECTED.search(texts[k])), len(texts))
            )
    return range(0)
