"""Follow the algebra of one problem: which equations are given, and whether the rest follow from them."""

import re
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal, NamedTuple

from . import cues
from .arithmetic import ORDERS, describe, measure
from .equations import MAX_EQUATIONS, Equation, Solution, follows, solve
from .expressions import Node, Unreadable, evaluate
from .polynomials import Polynomial, add, difference, multiple


class Verdict(NamedTuple):
    kind: Literal["verified", "given", "errors", "unverified", "beyond"]
    reason: str = ""


VERIFIED, GIVEN = Verdict("verified"), Verdict("given")


class Step(NamedTuple):
    """An equation or inequality with variables, and the words that introduce it."""

    equation: Equation
    relation: str
    line: int
    text: str
    lead: str
    sentence: int
    answered: bool  # a value is stated further on, so this is working and not a list of exercises

    @property
    def assigns(self) -> str | None:
        """The variable, if this has the form `x = 3 + 4`."""
        left, right = self.equation
        return left.text if left.op == "variable" and not right.variables else None


@dataclass
class Working:
    givens: list[Step] = field(default_factory=list)
    values: dict[str, Step] = field(default_factory=dict)  # given directly, as in "when t = 3"
    bounds: list[tuple[Polynomial, bool]] = field(default_factory=list)  # polynomial > 0, and whether strictly
    stated: set[str] = field(default_factory=set)
    started: bool = False
    testing: bool = False
    solving: bool = False
    history: list[list[Step]] = field(default_factory=lambda: [[]])  # the givens of each problem met

    @property
    def variables(self) -> frozenset[str]:
        return frozenset(name for step in self.givens for name in step.equation.variables)

    @property
    def solutions(self) -> tuple[Solution, ...]:
        return solve(tuple(step.equation for step in [*self.values.values(), *self.givens]))

    @property
    def finished(self) -> bool:
        return bool(self.stated) and self.variables <= self.stated | self.values.keys()

    @property
    def _constraints(self) -> int:
        return len(self.givens) + len(self.values.keys() & self.variables)

    def restart(self) -> None:
        self.givens, self.values, self.bounds, self.stated, self.started = [], {}, [], set(), False
        self.history.append([])

    def judge(self, step: Step) -> Verdict:
        left, right = step.equation
        if right.op == "variable" and not left.variables and step.relation in "=≈":
            step = step._replace(equation=Equation(right, left))
        if step.relation in ORDERS:
            return self._inequality(step)
        if follows(step.equation, Solution({})):
            return VERIFIED
        return self._value(step, step.assigns) if step.assigns else self._equation(step)

    def _follows(self, step: Step) -> bool:
        loose = step.relation == "≈" or "round" in step.lead.lower()
        holds = [follows(step.equation, solution, loose) for solution in self.solutions]
        # A step of lower degree may pick some of the roots; a factorisation must keep them all.
        if len(self.variables) == 1 < len(holds) and any(len(t) >= len(holds) for t in difference(*step.equation)):
            return all(holds)
        if any(holds):
            return True
        # An equation that sympy is not asked to solve can still be tested with a proposed value.
        free = self.variables - self.values.keys()
        if len(free) == 1 and step.equation.variables == free and any(s.pending for s in self.solutions):
            return any(not solution.pending for solution in self._with(step))
        return False

    def _with(self, step: Step) -> tuple[Solution, ...]:
        return solve(tuple(s.equation for s in [step, *self.values.values(), *self.givens]))

    def _give(self, step: Step) -> Verdict:
        if len(self.givens) >= MAX_EQUATIONS or len(self.values) >= MAX_EQUATIONS:
            self.restart()
        if step.assigns:
            self.values[step.assigns] = step
        else:
            self.givens.append(step)
        self.history[-1].append(step)
        return GIVEN

    def _posed_with_givens(self, step: Step) -> bool:
        """Whether this is listed beside the problem's first equation, with no word of working between."""
        if not self.givens or self.started or self._constraints >= len(self.variables | step.equation.variables):
            return False
        joined = cues.JOINER.fullmatch(step.lead.rpartition("\n")[2]) and "→" not in step.lead[-4:]
        return bool(joined) and step.sentence == self.givens[-1].sentence

    def _opens_problem(self, step: Step) -> bool:
        if not self.givens or not cues.POSED.search(step.lead) or step.sentence == self.givens[-1].sentence:
            return False
        if self.finished:
            return not re.search(r"check|verif|substitut(?!ion)|plug", step.lead, re.I)
        # The same instruction again, before any working: "Solve A. Solve B."
        first, now = (re.findall(r"solve(?: for)?|consider|graph", s.lead.lower()) for s in (self.givens[0], step))
        complete = len(self.givens) >= len(self.variables)
        return bool(first) and first == now and complete and not self.started and not self._follows(step)

    def _equation(self, step: Step) -> Verdict:
        if self._opens_problem(step):
            self.restart()
        derived = bool(cues.DERIVED.search(step.lead)) and not self._posed_with_givens(step)
        if not self.givens:
            rewritten = cues.REWRITTEN.search(step.lead) and not re.search("solv|equation", step.lead, re.I)
            left, right = step.equation
            alike = right.variables and right.variables <= left.variables
            if rewritten and alike:
                solvable = any(difference(left, right)) or self.solving
                if not (solvable and step.answered):
                    return Verdict("errors", "the two expressions are not equal")
            if not self.solving and left.variables == right.variables and len(difference(left, right)) == 1:
                return Verdict("unverified", "the two expressions are not equal")
        if not self.solutions:
            if self.givens and (derived or self.started or len(self.givens) >= len(self.variables)):
                self.started = True
                return VERIFIED if self._parallel(step) else Verdict("unverified", "the equations have no solution")
            self.values = {}
        if self._follows(step):
            self.started |= derived
            return VERIFIED if self.givens else self._give(step)
        if not self.givens and self._contradicts_values(step):
            return Verdict("errors", f"it is false when {self._source()}")
        if not self.givens or not step.equation.variables <= self.variables:
            if not self._with(step):
                self.values = {}
            return self._give(step)
        open_ended = self._constraints < len(self.variables)
        if not (derived or self.stated) and (open_ended or (_is_formula(step.equation) and self._with(step))):
            return self._give(step)
        if not derived and (self.finished or not (step.answered or self.started or cues.CONCLUDED.search(step.lead))):
            self.restart()
            return self._give(step)
        self.started = True
        if (open_ended or any(s.pending for s in self.solutions)) and self._with(step):
            filled_in = (
                re.search("plug|substitut|formula", step.lead, re.I) and step.equation.variables < self.variables
            )
            if filled_in and len(self.givens) == 1 and _is_formula(self.givens[0].equation):
                return self._give(step)
            return Verdict("unverified", "it does not follow from the equations before it")
        return Verdict("errors", f"it does not follow from {self._source()}")

    def _contradicts_values(self, step: Step) -> bool:
        """Whether one sentence gives values and then wrongly claims this of them: "if x = 3, then 2x = 8"."""
        given = {name for name, value in self.values.items() if value.sentence == step.sentence}
        claimed = re.search(r"then|solution|satisf|solves|\bso\b|gives|get|(?:if|when) .*,\W*$", step.lead, re.I)
        doubted = self.testing or re.search(r"\bnot\b|n't|^given", step.lead)
        return step.equation.variables <= given and bool(claimed) and not doubted

    def _parallel(self, step: Step) -> bool:
        """Whether a step in a system without solutions is at least a combination of its equations."""
        gap = difference(*step.equation)
        slopes = [{t: c for t, c in p.items() if t} for p in (gap, *(difference(*s.equation) for s in self.givens))]
        return not slopes[0] or any(multiple(slopes[0], slope) for slope in slopes[1:])

    def _value(self, step: Step, name: str) -> Verdict:
        literal = step.equation.right.literal
        measured = any(number.unit for number in step.equation.right.numbers)
        words = step.lead.rpartition("\n")[2]
        words = step.lead if cues.JOINER.fullmatch(words) else words
        last = {cue: [m.end() for m in cue.finditer(words)][-1:] for cue in (cues.ASSUMED, cues.CONCLUDED)}
        assumed = last[cues.ASSUMED] > last[cues.CONCLUDED] and not cues.DERIVED.search(words)
        concluded = not assumed and bool(cues.CONCLUDED.search(step.lead))
        if name in self.variables and self._posed_with_givens(step):
            return self._give(step)
        if self._follows(step) or (measured and self._follows_in_base_units(step)):
            if name in self.values:
                return self._give(step) if measured else GIVEN
            self.started = True
            self.stated.add(name)
            return VERIFIED
        if self.testing:
            return GIVEN
        if name not in self.variables:
            if concluded and literal and not measured and not self.givens and name in self.values:
                return Verdict("errors", f"{name} was {self.values[name].text.partition('=')[2].strip()} before")
            if concluded and literal and not measured and name not in self.values and name.islower():
                return Verdict("unverified", f"no equation before it determines {name}")
            return self._give(step)
        formulae = all(_is_formula(s.equation) for s in self.givens) and len(self.givens) < len(self.variables)
        if formulae and (name in self.values or name in self.stated) and not (concluded and literal):
            # The formula is being used again, on new values.
            if name in self.stated:
                self.values = {}
            self.stated = set()
            self.values.pop(name, None)
        if self._with(step):
            if assumed or (formulae and (measured or not literal or not concluded)):
                return self._give(step)
            self.started = True
            return Verdict("unverified", f"the equations before it do not determine {name}")
        if assumed and re.search(r"\b(?:if|when|try|test|suppose)\b", words, re.I):
            return self._give(step) if name in self.values else GIVEN
        self.started = True
        self.stated.add(name)
        values = [value for solution in self.solutions if (value := solution.known.get(name)) is not None]
        if values:
            return Verdict("errors", f"{self._source()} gives {name} = {' or '.join(map(describe, values))}")
        return Verdict("errors", f"it does not satisfy {self._source()}")

    def _follows_in_base_units(self, step: Step) -> bool:
        """Whether the value is right once units are converted, as in d = 60 km/h × 30 min = 30 km."""
        known = []
        for other in self.values.values():
            size = measure(other.equation.right)
            known.append(Equation(other.equation.left, Node("number", value=size.size if size else Fraction(0))))
        size, written = measure(step.equation.right), evaluate(step.equation.right)
        if not size or not size.size:
            return False
        scaled = Node("×", (step.equation.left, Node("number", value=written / size.size)))
        solutions = solve((*known, *(given.equation for given in self.givens)))
        return any(follows(Equation(scaled, step.equation.right), solution) for solution in solutions)

    def _inequality(self, step: Step) -> Verdict:
        left, right = step.equation
        for solution in self.solutions if self.givens else ():
            if step.equation.variables <= solution.known.keys():
                if ORDERS[step.relation](evaluate(left, solution.known), evaluate(right, solution.known)):
                    return VERIFIED
                if len(self.solutions) == 1 and not self.finished and cues.CONCLUDED.search(step.lead):
                    return Verdict("errors", f"it does not follow from {self._source()}")
        gap = add({}, difference(left, right), 1 if step.relation in ">≥" else -1)
        bound = gap, step.relation in "<>"
        if step.relation == "≠" or any(len(term) > 1 for term in gap):
            return GIVEN
        related = [(p, strict) for p, strict in self.bounds if {*p, ()} == {*gap, ()}]
        solved = any(a.op == "variable" and b.literal for a, b in ((left, right), (right, left)))
        if any((multiple(gap, p) or 0) > 0 and strict == bound[1] for p, strict in related):
            self.stated |= step.equation.variables if solved else set()
            return VERIFIED
        derived = cues.DERIVED.search(step.lead) and not re.match(r"\W*solve", step.lead, re.I)
        working = solved or (step.answered and not re.search("[a-z]{2}", step.lead.rpartition("\n")[2]))
        if related and (derived or (working and not cues.ASSUMED.search(step.lead) and not self.stated)):
            return Verdict("errors", "it does not follow from the inequality before it")
        if not solved:
            self.bounds, self.stated = [*self.bounds[-3:], bound], self.stated - step.equation.variables
        return GIVEN

    def _source(self) -> str:
        return " with ".join(step.text for step in [*self.givens, *self.values.values()])


def _is_formula(equation: Equation) -> bool:
    """Whether the equation defines a quantity (P = 2l + 2w) or is a law with no numbers of its own (pV = nRT)."""
    left, right = equation
    try:
        no_constant = () not in difference(left, right) and len(equation.variables) > 2
    except (Unreadable, ZeroDivisionError):
        no_constant = False
    return no_constant or (left.op == "variable" and bool(right.variables) and left.text not in right.variables)
