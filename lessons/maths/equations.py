"""Solve equations with sympy's Gröbner bases and real roots, and ask what follows from them."""

import math
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from .arithmetic import agrees
from .expressions import MAX_BITS, Node, Unreadable, bits, evaluate
from .polynomials import Element, Ring, degree, fraction, ratio, ring_of, terms

MAX_EQUATIONS = 12
MAX_ROOTS = 4  # a quartic, or two quadratics; also the most unknowns that two quadratics may share
MAX_TERMS = 500


class Equation(NamedTuple):
    left: Node
    right: Node

    @property
    def variables(self) -> frozenset[str]:
        return self.left.variables | self.right.variables

    def gap(self, ring: Ring, known: dict[str, Fraction]) -> Element:
        return ratio(Node("-", self), ring, known)[0]


class Solution(NamedTuple):
    """The values found, polynomials in the other variables that are zero, and the equations left unsolved."""

    known: dict[str, Fraction]
    basis: Sequence[Element] = ()
    pending: Sequence[Equation] = ()


@lru_cache(maxsize=1024)
def solve(equations: tuple[Equation, ...]) -> tuple[Solution, ...]:
    """Every real solution: none if the equations contradict each other, two where a quadratic has two roots."""
    return tuple(_solve(equations, ring_of(frozenset().union(*(e.variables for e in equations))), {}))


def follows(equation: Equation, solution: Solution, loose: bool = False) -> bool:
    (left, right), known = equation, solution.known
    try:
        if not equation.variables <= known.keys():
            ring = ring_of(equation.variables | {x.name for p in solution.basis for x in p.ring.symbols})
            return _vanishes(_reduce(equation.gap(ring, known), [p.set_ring(ring) for p in solution.basis]))
        a, b = evaluate(left, known), evaluate(right, known)
    except (Unreadable, ZeroDivisionError):
        return equation in solution.pending
    if a == b or _tiny(a - b):
        return True
    if right.literal and left.op == "variable":
        return agrees(a, right, b, loose)
    # A rounded value may be carried into later steps.
    endless = any(10**12 % known[name].denominator for name in equation.variables)
    rounded = any(len(n.text.partition(".")[2]) > 1 for n in left.numbers + right.numbers)
    return endless and rounded and abs(a - b) <= abs(a) / 200


def _solve(equations: tuple[Equation, ...], ring: Ring, known: dict[str, Fraction], ways: int = 1) -> list[Solution]:
    basis, pending = [], []
    for equation in equations:
        try:
            gap = equation.gap(ring, known)
            if degree(gap) and sum(bits(c) for p in (gap, *basis) for c in p.values()) > MAX_BITS:
                raise Unreadable("too large")
            basis += [] if _vanishes(gap) else [gap]
        except ZeroDivisionError:
            return []
        except Unreadable:
            pending.append(equation)
    # The cheapest way to a value goes first. Each value is put back into the equations as written, which drops a root
    # that divides by zero.
    for simplify in (list, _eliminate, _intersect):
        try:
            basis = sorted(simplify(basis), key=degree)
        except Unreadable:
            return [Solution(known, basis, equations)]
        for p in basis:
            names = {name for term in terms(p) for name in term}
            if not names:
                return []
            if len(names) == 1 and degree(p) <= min(MAX_ROOTS, 2 * MAX_ROOTS // ways):
                roots = _roots(p)
                return [s for x in roots for s in _solve(equations, ring, known | {min(names): x}, ways * len(roots))]
    return [Solution(known, basis, pending)]


def _eliminate(gaps: list[Element]) -> list[Element]:
    """Solve the linear equations, and substitute into the rest."""
    from sympy.polys.groebnertools import groebner

    linear = groebner([p for p in gaps if p.is_linear], gaps[0].ring) if gaps else []
    return linear + [rest for p in gaps if not p.is_linear and not _vanishes(rest := _reduce(p, linear))]


def _intersect(gaps: list[Element]) -> list[Element]:
    from sympy.polys.groebnertools import groebner

    curves = [p for p in gaps if not p.is_linear]
    names = {name for p in curves for term in terms(p) for name in term}
    if math.prod(map(degree, curves)) > MAX_ROOTS or (len(curves) > 1 and len(names) > MAX_ROOTS):
        raise Unreadable("too large")
    return [p for p in gaps if p.is_linear] + (groebner(curves, curves[0].ring) if curves else [])


def _reduce(p: Element, basis: list[Element]) -> Element:
    if basis and math.comb(p.ring.ngens + degree(p), degree(p)) > MAX_TERMS:
        raise Unreadable("too many terms")
    return p.rem(basis) if basis else p


def _roots(p: Element) -> list[Fraction]:
    """The real roots of a polynomial in one variable, largest first: exact when rational, else good to 50 places."""
    from sympy import Poly, Symbol

    if p.is_linear:
        return [fraction(-p.const() / p.LC)]
    curve = Poly.from_dict({(sum(powers),): c for powers, c in p.items()}, Symbol("x"), domain=p.ring.domain)
    if degree(p) == 2 and _tiny(fraction(curve.discriminant())):
        curve = curve.diff()  # rounding a surd must not split or lose a repeated root
    roots = [fraction(x) for x in curve.ground_roots()]
    for factor in (factor for factor, _ in curve.factor_list()[1] if factor.degree() > 1):
        roots += [round(fraction(x), 50) for x, _ in factor.intervals(eps=Fraction(1, 10**50), fast=True, sqf=True)]
    return sorted(roots, reverse=True)


def _tiny(value: Fraction) -> bool:
    """Whether this is what is left of zero after arithmetic on rounded roots."""
    return value.denominator > 10**38 and abs(value) * 10**24 < 1


def _vanishes(p: Element) -> bool:
    return all(_tiny(fraction(c)) for c in p.values())
