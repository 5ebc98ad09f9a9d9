"""Solve equations by exact elimination, and ask what follows from them."""

from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from .arithmetic import agrees
from .expressions import UNITY, Node, Polynomial, Unreadable, add, constant, difference, evaluate, multiple, multiply
from .expressions import root as square_root

MAX_EQUATIONS = 12
_TINY = Fraction(1, 10**24)  # what is left of zero after arithmetic on rounded square roots


class Equation(NamedTuple):
    left: Node
    right: Node

    @property
    def variables(self) -> frozenset[str]:
        return self.left.variables | self.right.variables


class Solution(NamedTuple):
    """Variables in terms of the free ones, and the equations that elimination could not use."""

    known: dict[str, Polynomial]
    pending: tuple[Equation, ...]

    def value(self, name: str) -> Fraction | None:
        polynomial = self.known.get(name)
        return None if polynomial is None or any(polynomial) else polynomial.get((), Fraction(0))


@lru_cache(maxsize=1024)
def solve(equations: tuple[Equation, ...]) -> tuple[Solution, ...]:
    """Every solution: none if the equations contradict each other, two where a quadratic has two roots."""
    return tuple(_eliminate({}, equations))


def follows(equation: Equation, solution: Solution, loose: bool = False) -> bool:
    left, right = equation
    try:
        gap = difference(left, right, solution.known)
        if _vanishes(gap):
            return True
        if any(gap):
            return any(multiple(gap, difference(*other, solution.known)) for other in solution.pending)
        a, b = evaluate(left, solution.known), evaluate(right, solution.known)
    except (Unreadable, ZeroDivisionError):
        return equation in solution.pending
    endless = any(10**12 % c.denominator for name in equation.variables for c in solution.known.get(name, {}).values())
    if right.literal and left.op == "variable":
        return agrees(a, right, b, loose)
    # A rounded value may be carried into later steps.
    rounded = any(len(n.text.partition(".")[2]) > 1 for n in left.numbers + right.numbers)
    return endless and rounded and abs(a - b) <= abs(a) / 200


def _vanishes(polynomial: Polynomial) -> bool:
    return all(abs(c) < _TINY and c.denominator > 10**38 for c in polynomial.values())


def _eliminate(known: dict[str, Polynomial], pending: tuple[Equation, ...]) -> list[Solution]:
    # Each quadratic doubles the solutions, so only the first few unknowns may branch.
    for find in (_isolate, _roots) if len(known) < 3 else (_isolate,):
        for i, equation in enumerate(pending):
            try:
                gap = difference(*equation, known)
                rest = pending[:i] + pending[i + 1 :]
                if _vanishes(gap):
                    return _eliminate(known, rest)
                if not any(gap):
                    return []
                if (options := find(gap)) is not None:
                    # The equation stays, so that a root that divides by zero is dropped.
                    return [s for name, value in options for s in _eliminate(_put(known, name, value), pending)]
            except ZeroDivisionError:
                return []
            except Unreadable:
                continue
    return [Solution(known, pending)]


def _isolate(gap: Polynomial) -> list[tuple[str, Polynomial]] | None:
    for term in sorted(gap):
        if len(term) == 1 and sum(term[0] in other for other in gap) == 1:
            return [(term[0], add({term: Fraction(1)}, gap, -1 / gap[term]))]
    return None


def _roots(gap: Polynomial) -> list[tuple[str, Polynomial]] | None:
    name, *others = sorted({name for term in gap for name in term})
    if others or max(map(len, gap)) != 2:
        return None
    c, b, a = (gap.get((name,) * power, Fraction(0)) for power in range(3))
    if b * b < 4 * a * c:
        return []
    spread = square_root(b * b - 4 * a * c)
    return [(name, constant(x)) for x in sorted({(-b + spread) / (2 * a), (-b - spread) / (2 * a)}, reverse=True)]


def _put(known: dict[str, Polynomial], name: str, value: Polynomial) -> dict[str, Polynomial]:
    updated = {name: value}
    for other, polynomial in known.items():
        updated[other] = {}
        for term, coefficient in polynomial.items():
            product = UNITY
            for factor in term:
                product = multiply(product, value if factor == name else {(factor,): Fraction(1)})
            updated[other] = add(updated[other], product, coefficient)
    return updated
