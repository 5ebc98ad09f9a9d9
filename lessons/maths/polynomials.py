"""Build sympy polynomials from expression trees. sympy never sees text, and loads with the first variable."""

from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from typing import Any

from .expressions import MAX_BITS, MAX_DEGREE, Node, Unreadable, bits, evaluate

MAX_PRODUCTS = 400

Polynomial = dict[tuple[str, ...], Fraction]  # the terms as they are read and printed: 3x²y is {("x", "x", "y"): 3}
# sympy's sparse PolyRing and PolyElement, which are untyped and far faster than its Expr.
Ring = Any
Element = Any


@lru_cache(maxsize=256)
def ring_of(names: frozenset[str]) -> Ring:
    from sympy import QQ, Symbol, ring

    return ring([Symbol(name) for name in sorted(names or "x")], QQ)[0]


def ratio(node: Node, ring: Ring, known: Mapping[str, Fraction]) -> tuple[Element, Element]:
    """The numerator and the denominator, uncancelled, with known variables replaced."""
    if node.op == "variable" and node.text not in known:
        return next(x for x, symbol in zip(ring.gens, ring.symbols, strict=True) if symbol.name == node.text), ring.one
    if node.op in ("√", "∛", "|") or node.variables <= known.keys():
        return ring.ground_new(ring.domain(*evaluate(node, known).as_integer_ratio())), ring.one
    (a, b), (c, d) = ratio(node.args[0], ring, known), (ring.one, ring.one)
    if node.op == "^":
        power = evaluate(node.args[1], known)
        if power.denominator > 1 or abs(power) > MAX_DEGREE:
            raise Unreadable("the power of a variable must be a small whole number")
        for _ in range(abs(power.numerator)):
            c, d = _times(c, a), _times(d, b)
        return _over(c, d) if power > 0 else _over(d, c)
    if len(node.args) == 1:
        return -a if node.op == "negate" else a, b
    c, d = ratio(node.args[1], ring, known)
    if node.op == "×":
        return _times(a, c), _times(b, d)
    if node.op in ("÷", "fraction"):
        return _over(_times(a, d), _times(b, c))
    return _times(a, d) + _times(-c if node.op == "-" else c, b), _times(b, d)


def terms(element: Element) -> Polynomial:
    names = [symbol.name for symbol in element.ring.symbols]
    return {
        tuple(name for name, power in zip(names, powers, strict=True) for _ in range(power)): fraction(coefficient)
        for powers, coefficient in element.items()
    }


def fraction(rational: Any) -> Fraction:
    return Fraction(int(rational.numerator), int(rational.denominator))


def degree(element: Element) -> int:
    return max(map(sum, element), default=0)


def expand(node: Node) -> Polynomial:
    top, bottom = ratio(node, ring_of(node.variables), {})
    if not bottom.is_one:
        raise Unreadable("it divides by a variable")
    return terms(top)


def difference(left: Node, right: Node) -> Polynomial:
    """A polynomial that is zero where the two sides are equal."""
    return terms(ratio(Node("-", (left, right)), ring_of(left.variables | right.variables), {})[0])


def add(a: Polynomial, b: Polynomial, factor: Fraction | int = 1) -> Polynomial:
    return {term: total for term in a | b if (total := a.get(term, 0) + factor * b.get(term, Fraction(0)))}


def multiple(a: Polynomial, b: Polynomial) -> Fraction | None:
    """The number k with a = k·b, if there is one."""
    factors = {a[term] / b[term] for term in a} if a.keys() == b.keys() else set()
    return factors.pop() if len(factors) == 1 else None


def _times(a: Element, b: Element) -> Element:
    if b.is_one:
        return a
    small = len(a) * len(b) <= MAX_PRODUCTS and degree(a) + degree(b) <= MAX_DEGREE
    if not small or any(bits(c) > MAX_BITS for c in (*a.values(), *b.values())):
        raise Unreadable("too large")
    return a * b


def _over(top: Element, bottom: Element) -> tuple[Element, Element]:
    if not bottom:
        raise ZeroDivisionError
    return (top.quo_ground(bottom.LC), top.ring.one) if bottom.is_ground else (top, bottom)
