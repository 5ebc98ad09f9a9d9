"""Expression trees and their exact values. Plain arithmetic needs nothing more, so it never loads sympy."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from operator import add, mul, neg, pos, sub, truediv
from typing import NamedTuple

from .units import Unit

MAX_EXPONENT = 400
MAX_BITS = 4000
MAX_DEGREE = 12
PI = Fraction("3.141592653589793238462643383279502884")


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


def evaluate(node: Node, known: Mapping[str, Fraction] | None = None) -> Fraction:
    """The value of the expression, given those of its variables. Units are ignored."""
    if node.op == "variable":
        if not known or node.text not in known:
            raise Unreadable("not a number")
        return known[node.text]
    value = _OPERATIONS[node.op](*(evaluate(arg, known) for arg in node.args)) if node.args else node.value
    if bits(value) > MAX_BITS:
        raise Unreadable("too large")
    return value


def show(value: Fraction, decimals: bool = False) -> str:
    """A number as a person would write it: a fraction, or a decimal if asked for and one is exact."""
    if value.denominator == 1 or not decimals or 10**12 % value.denominator:
        return str(value)
    whole, rest = divmod(int(abs(value) * 10**12), 10**12)
    return f"{'-' * (value < 0)}{whole}.{rest:012}".rstrip("0")


def bits(value: Fraction) -> int:
    return max(value.numerator.bit_length(), value.denominator.bit_length())


def _power(base: Fraction, exponent: Fraction) -> Fraction:
    if abs(exponent.numerator) > MAX_EXPONENT or exponent.denominator > MAX_DEGREE:
        raise Unreadable("exponent too large")
    return (root(base, exponent.denominator) if exponent.denominator > 1 else base) ** exponent.numerator


_OPERATIONS = {"+": add, "compound": add, "-": sub, "×": mul, "÷": truediv, "fraction": truediv, "^": _power}
_OPERATIONS |= {"negate": neg, "bracket": pos, "|": abs, "√": root, "∛": lambda value: root(value, 3)}
