"""Finish a solution from its set-up, in the steps a teacher would print."""

import math
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations

from .checker import Reader
from .equations import solve
from .expressions import Node, Unreadable, evaluate, show
from .layout import problems
from .polynomials import Polynomial, add, difference, expand
from .working import Step


@dataclass(frozen=True)
class Solved:
    equations: list[str]
    last_line: int
    steps: list[str]
    values: dict[str, str]


def finish(text: str) -> Solved | None:
    """Solve the first linear equation or 2×2 system that the text sets up; None if it has no unique solution."""
    for problem in problems(text):
        reader = Reader(tuple(problem.sentences))
        for _ in reader.read():
            pass
        for givens in reader.working.history:
            if system := _system(givens):
                return _Writer(system).solved()
    return None


def _system(givens: list[Step]) -> list[Step] | None:
    linear = [step for step in givens if _is_linear(step)]
    for size in (2, 1):
        for system in sorted(combinations(linear, size), key=lambda steps: steps[-1].sentence):
            names = {name for step in system for name in step.equation.variables}
            linked = any(len(step.equation.variables) == size and not step.assigns for step in system)
            if len(names) != size or not linked:
                continue
            if size == 1 and any(names < step.equation.variables for step in linear):
                continue
            solutions = solve(tuple(step.equation for step in system))
            if not solutions:
                return None
            if names <= solutions[0].known.keys():
                return list(system)
    return None


def _is_linear(step: Step) -> bool:
    try:
        sides = [expand(side) for side in step.equation]
    except (Unreadable, ZeroDivisionError):
        return False
    simple = all(node.op not in ("pi", "√", "∛", "clock", "compound") for side in step.equation for node in side.walk())
    return simple and all(len(term) < 2 for side in sides for term in side)


def _put(node: Node, name: str, value: Node) -> Node:
    found = node.op == "variable" and node.text == name
    return value if found else node._replace(args=tuple(_put(arg, name, value) for arg in node.args))


def _terms(equation: str) -> list[str]:
    return sorted(equation.replace(" - ", " + -").split())


class _Writer:
    def __init__(self, system: list[Step]) -> None:
        self.system = system
        written = [number for step in system for side in step.equation for number in side.numbers]
        self.decimals = any("." in number.text or number.op == "percent" for number in written)
        self.solution = solve(tuple(step.equation for step in system))[0]
        self.names = sorted(self.solution.known)
        self.values = {name: self.number(self.solution.known[name]) for name in self.names}
        self.steps: list[str] = []

    def solved(self) -> Solved:
        if len(self.system) == 1:
            self.isolate(*self.expanded(0), self.equation(0))
        elif not self.substitute():
            self.eliminate()
        checks = [self.check(step) for step in self.system]
        self.steps.append(f"Check: {' and '.join(checks)}.")
        equations = [self.equation(i) for i in range(len(self.system))]
        return Solved(equations, max(step.line for step in self.system), self.steps, self.values)

    def say(self, action: str, equation: str) -> str:
        self.steps.append(f"{action}: {equation}.")
        return equation

    def isolate(self, left: Polynomial, right: Polynomial, shown: str) -> None:
        """Solve one equation in one unknown, last printed as `shown`."""
        (term,) = (term for term in add(left, right, -1) if term)
        if any("/" in self.number(side.get(term, Fraction(0))) for side in (left, right)):
            common = math.lcm(*(c.denominator for c in (*left.values(), *right.values())))
            left, right = add({}, left, common), add({}, right, common)
            self.say(f"Multiply both sides by {common}", self.sides(left, right))
        elif _terms(shown) != _terms(self.sides(left, right)):
            self.say("Simplify", self.sides(left, right))
        if term not in left or (term in right and right[term] > left[term]):
            left, right = right, left
            self.say("Swap the sides to isolate " + term[0], self.sides(left, right))
        for key, source in ((term, right), ((), left)):
            if amount := source.get(key):
                left, right = add(left, {key: amount}, -1), add(right, {key: amount}, -1)
                size = self.polynomial({key: abs(amount)})
                action = f"Subtract {size} from both sides" if amount > 0 else f"Add {size} to both sides"
                self.say(action, self.sides(left, right))
        if (factor := left[term]) != 1:
            self.say(f"Divide both sides by {self.number(factor)}", f"{term[0]} = {self.values[term[0]]}")

    def substitute(self) -> bool:
        options = [
            (bool(other.variables), i, lone.text, other)
            for i, step in enumerate(self.system)
            for lone, other in (step.equation, step.equation[::-1])
            if lone.op == "variable" and lone.text not in other.variables
        ]
        if not options or any(len(s.equation.variables) == 1 and not s.assigns for s in self.system):
            return False
        _, i, name, expression = min(options, key=lambda option: option[:2])
        self.put(name, self.write(expression), expression, 1 - i)
        if expression.variables:
            self.back(next(iter(expression.variables)), i)
        return True

    def put(self, name: str, text: str, value: Node, i: int) -> None:
        left, right = self.system[i].equation
        action = f"Substitute {text} for {name} in the {('first', 'second')[i]} equation"
        shown = f"{self.write(left, {name: text})} = {self.write(right, {name: text})}"
        if left.op == "variable" and left.text != name and right.variables == {name} and not value.variables:
            result = self.values[left.text]
            self.say(action, shown if shown.endswith(f"= {result}") else f"{shown} = {result}")
        else:
            self.isolate(expand(_put(left, name, value)), expand(_put(right, name, value)), self.say(action, shown))

    def back(self, name: str, i: int) -> None:
        self.put(name, self.values[name], Node("number", value=self.solution.known[name]), i)

    def eliminate(self) -> None:
        rows = [difference(*step.equation) for step in self.system]
        for i, row in enumerate(rows):
            if len(terms := [term for term in row if term]) == 1:
                shown = self.say(f"Start by solving the {('first', 'second')[i]} equation", self.equation(i))
                self.isolate(*self.expanded(i), shown)
                self.back(terms[0][0], 1 - i)
                return
        for i, step in enumerate(self.system):
            if step.equation.right.variables or () in expand(step.equation.left):
                self.say(f"Rearrange the {('first', 'second')[i]} equation", self.standard(rows[i]))
        plans = {name: self.multipliers(rows[0][name,], rows[1][name,]) for name in self.names}
        effort = {n: (sum(k != 1 for k in plan), sum(plan), rows[0][n,] * rows[1][n,] > 0) for n, plan in plans.items()}
        gone, kept = sorted(self.names, key=effort.__getitem__)
        for i, factor in enumerate(plans[gone]):
            rows[i] = add({}, rows[i], factor)
            if factor != 1:
                action = f"Multiply the {('first', 'second')[i]} equation by {self.number(factor)}"
                self.say(action, self.standard(rows[i]))
        if rows[0][gone,] != rows[1][gone,]:
            action, row = "Add the two equations", add(rows[0], rows[1])
        elif rows[0][kept,] > rows[1][kept,]:
            action, row = "Subtract the second equation from the first", add(rows[0], rows[1], -1)
        else:
            action, row = "Subtract the first equation from the second", add(rows[1], rows[0], -1)
        shown = self.say(f"{action} to eliminate {gone}", self.standard(row))
        self.isolate({(kept,): row[kept,]}, add({(kept,): row[kept,]}, row, -1), shown)
        sizes = [abs(difference(*step.equation)[gone,]) for step in self.system]
        self.back(kept, min((0, 1), key=lambda i: (sizes[i] != 1, sizes[i])))

    def multipliers(self, a: Fraction, b: Fraction) -> tuple[Fraction, Fraction]:
        """What to multiply two equations by so that coefficients a and b have the same size."""
        a, b = abs(a), abs(b)
        if 1 in (a, b) and self.decimals:
            return (b, Fraction(1)) if a == 1 else (Fraction(1), a)
        p, q = a.numerator * b.denominator, b.numerator * a.denominator
        return Fraction(q // math.gcd(p, q)), Fraction(p // math.gcd(p, q))

    def check(self, step: Step) -> str:
        sides = [self.write(side, self.values) for side in step.equation]
        value = self.number(evaluate(step.equation.left, self.solution.known))
        if any(side.literal or side.op == "variable" for side in step.equation):
            return " = ".join(sides[::-1] if sides[0] == value else sides)
        return " = ".join([*sides, value])

    def expanded(self, i: int) -> tuple[Polynomial, Polynomial]:
        left, right = self.system[i].equation
        return expand(left), expand(right)

    def equation(self, i: int) -> str:
        return " = ".join(map(self.write, self.system[i].equation))

    def standard(self, row: Polynomial) -> str:
        left = {term: c for term, c in row.items() if term}
        return self.sides(left, add(left, row, -1))

    def sides(self, left: Polynomial, right: Polynomial) -> str:
        return f"{self.polynomial(left)} = {self.polynomial(right)}"

    def number(self, value: Fraction) -> str:
        return show(value, self.decimals)

    def polynomial(self, polynomial: Polynomial) -> str:
        text = ""
        terms = sorted(polynomial.items(), key=lambda item: (not item[0], item[0]))
        if len(terms) == 2 and terms[0][1] < 0 < polynomial.get((), 0):
            terms.reverse()  # 15 - 2y, not -2y + 15
        for term, coefficient in terms:
            size = self.number(abs(coefficient))
            if term:
                size = ("" if size == "1" else f"({size})" if "/" in size else size) + term[0]
            text += (" - " if coefficient < 0 else " + ") + size if text else "-" * (coefficient < 0) + size
        return text or "0"

    def write(self, node: Node, put: dict[str, str] | None = None, place: str = "alone") -> str:
        """The expression as text, with `put` in place of its variables, bracketed as its `place` needs."""
        if node.op == "variable":
            text = (put or {}).get(node.text, node.text)
            simple = text.replace(".", "").isalnum() and (place != "factor" or text == node.text)
            return text if place == "alone" or simple else f"({text})"
        if not node.args:
            return node.text if node.op == "number" and "/" not in node.text else self.operand(node.value, place)
        if node.op in ("bracket", "negate", "|"):
            inner = self.write(node.args[0], put, "factor" if node.op == "negate" else "alone")
            return {"bracket": f"({inner})", "negate": f"-{inner}", "|": f"|{inner}|"}[node.op]
        first, second = node.args
        if node.op == "×" and second.op in ("variable", "bracket") and not first.variables:
            left = self.write(first, put, "operand")
            return (f"({left})" if first.op in ("fraction", "÷") else left) + self.write(second, put, "factor")
        symbol = {"fraction": "/", "^": "^"}.get(node.op, f" {node.op} ")
        left = self.write(first, put, "alone" if node.op in ("+", "-") and not self.is_sum(first, put) else "operand")
        return left + symbol + self.write(second, put, "operand")

    def operand(self, value: Fraction, place: str) -> str:
        text = self.number(value)
        return f"({text})" if "/" in text and place != "alone" else text

    @staticmethod
    def is_sum(node: Node, put: dict[str, str] | None) -> bool:
        return node.op == "variable" and " " in (put or {}).get(node.text, "")
