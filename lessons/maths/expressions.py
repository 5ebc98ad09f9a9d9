"""Expression trees and their exact values, as ratios of polynomials over the rationals."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import NamedTuple

from .units import Unit

MAX_EXPONENT = 400
MAX_BITS = 4000
MAX_DEGREE = 12
MAX_PRODUCTS = 400
PI = Fraction("3.141592653589793238462643383279502884")

Polynomial = dict[tuple[str, ...], Fraction]  # 3x²y is {("x", "x", "y"): 3}
Ratio = tuple[Polynomial, Polynomial]
UNITY: Polynomial = {(): Fraction(1)}


class Unreadable(ValueError):
    """The expression is malformed, past a limit, or not a ratio of polynomials."""


class Node(NamedTuple):
    """An operation on `args`, or a leaf: a `number`, `clock`, `percent`, `variable` or `pi`."""

    op: str
    args: tuple["Node", ...] = ()
    value: Fraction = Fraction(0)
    text: str = ""
    unit: Unit | None = None
    label: str = ""

    def walk(self) -> Iterator["Node"]:
        yield self
        for arg in self.args:
            yield from arg.walk()

    @property
    def variables(self) -> frozenset[str]:
        return frozenset(node.text for node in self.walk() if node.op == "variable")

    @property
    def numbers(self) -> list["Node"]:
        return [node for node in self.walk() if node.op in ("number", "clock", "percent")]

    @property
    def literal(self) -> bool:
        """Whether this is one written value, such as -3, 3/4 or 2 h 15 min, with nothing to work out."""
        if self.op in ("negate", "bracket", "fraction", "compound"):
            return all(arg.literal for arg in self.args)
        return self.op in ("number", "clock", "percent")


def add(a: Polynomial, b: Polynomial, factor: Fraction | int = 1) -> Polynomial:
    total = dict(a)
    for term, coefficient in b.items():
        total[term] = total.get(term, 0) + factor * coefficient
    return {term: coefficient for term, coefficient in total.items() if coefficient}


def multiply(a: Polynomial, b: Polynomial) -> Polynomial:
    if a is UNITY or b is UNITY:
        return b if a is UNITY else a
    if len(a) * len(b) > MAX_PRODUCTS:
        raise Unreadable("too many terms")
    product: Polynomial = {}
    for left, p in a.items():
        for right, q in b.items():
            term = tuple(sorted(left + right))
            product[term] = product.get(term, 0) + p * q
            if len(term) > MAX_DEGREE or _bits(product[term]) > MAX_BITS:
                raise Unreadable("too large")
    return {term: coefficient for term, coefficient in product.items() if coefficient}


def constant(value: Fraction) -> Polynomial:
    return {(): value} if value else {}


def root(value: Fraction, degree: int = 2) -> Fraction:
    """The real root: exact when it is rational, else good to 40 places."""
    if value < 0:
        if degree % 2 == 0:
            raise Unreadable("no real root")
        return -root(-value, degree)
    scale = 10**40 * value.denominator
    target = int(value * scale**degree)
    guess = 1 << -(-target.bit_length() // degree)
    while guess**degree > target:
        guess = ((degree - 1) * guess + target // guess ** (degree - 1)) // degree
    return Fraction(guess, scale)


def expand(node: Node, known: Mapping[str, Polynomial]) -> Ratio:
    """The expression multiplied out, with known variables replaced. Units are ignored."""
    if node.op == "variable":
        return known.get(node.text, {(node.text,): Fraction(1)}), UNITY
    if not node.args:
        return constant(node.value), UNITY
    (a, b), *rest = (expand(arg, known) for arg in node.args)
    c, d = rest[0] if rest else (UNITY, UNITY)
    match node.op:
        case "+" | "compound" | "-":
            return add(multiply(a, d), multiply(c, b), -1 if node.op == "-" else 1), multiply(b, d)
        case "×":
            return multiply(a, c), multiply(b, d)
        case "÷" | "fraction":
            return _divide(multiply(a, d), multiply(b, c))
        case "negate":
            return add({}, a, -1), b
        case "^":
            return _power((a, b), _number((c, d)))
        case "√" | "∛":
            return constant(root(_number((a, b)), 2 if node.op == "√" else 3)), UNITY
        case "|":
            return constant(abs(_number((a, b)))), UNITY
    return a, b


def evaluate(node: Node, known: Mapping[str, Polynomial] | None = None) -> Fraction:
    return _number(expand(node, known or {}))


def difference(left: Node, right: Node, known: Mapping[str, Polynomial] | None = None) -> Polynomial:
    """A polynomial that is zero where the two sides are equal."""
    return expand(Node("-", (left, right)), known or {})[0]


def multiple(a: Polynomial, b: Polynomial) -> Fraction | None:
    """The number k with a = k·b, if there is one."""
    if not a or a.keys() != b.keys():
        return None
    factors = {a[term] / b[term] for term in a}
    return factors.pop() if len(factors) == 1 else None


def show(value: Fraction, decimals: bool = False) -> str:
    """A number as a person would write it: a fraction, or a decimal if asked for and one is exact."""
    if value.denominator == 1 or not decimals or 10**12 % value.denominator:
        return str(value)
    whole, rest = divmod(int(abs(value) * 10**12), 10**12)
    return f"{'-' * (value < 0)}{whole}.{rest:012}".rstrip("0")


def _bits(value: Fraction) -> int:
    return max(value.numerator.bit_length(), value.denominator.bit_length())


def _number(ratio: Ratio) -> Fraction:
    if any(term for part in ratio for term in part):
        raise Unreadable("not a number")
    return ratio[0].get((), Fraction(0)) / ratio[1][()]


def _divide(top: Polynomial, bottom: Polynomial) -> Ratio:
    if not bottom:
        raise ZeroDivisionError
    return (top, bottom) if any(bottom) else (multiply(top, {(): 1 / bottom[()]}), UNITY)


def _power(base: Ratio, exponent: Fraction) -> Ratio:
    if abs(exponent.numerator) > MAX_EXPONENT or exponent.denominator > MAX_DEGREE:
        raise Unreadable("exponent too large")
    if exponent.denominator > 1:
        base = constant(root(_number(base), exponent.denominator)), UNITY
    top = bottom = UNITY
    for _ in range(abs(exponent.numerator)):
        top, bottom = multiply(top, base[0]), multiply(bottom, base[1])
    return _divide(top, bottom) if exponent > 0 else _divide(bottom, top)
