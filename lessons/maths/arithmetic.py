"""Decide whether a relation between two expressions without variables is true."""

import math
import operator
import re
from fractions import Fraction

from .expressions import Node, Unreadable, evaluate, show
from .tokens import NUMBER
from .units import MONEY, ONE, SECOND, UNITS, Unit

ORDERS = {"<": operator.lt, ">": operator.gt, "≤": operator.le, "≥": operator.ge, "≠": operator.ne}
_ROUNDED = re.compile(r"\b(?:round|nearest|approx|about\b|estimat|roughly)", re.IGNORECASE)
_REMAINDER = re.compile(
    rf"[^\d=]{{0,40}}?(?:(?:remainder(?: of| is|:)?|\b[Rr](?:em)?\.?) *\$?({NUMBER})"
    rf"|\$?({NUMBER})(?: [a-z]+){{0,4}} (?:left|remain|extra))"
)
_NO_REMAINDER = re.compile(r"\b(?:no|zero|without|not|\w+n't)(?: have| leave)?(?: a| any)? remainders?", re.IGNORECASE)
_WHOLE = re.compile(r"remainder|left ?over|^ (?:full|whole|complete)\b")


class NoClaim(Exception):
    """The equals sign pairs two things, as in `3 pens = $6`, and asserts no arithmetic."""


def fault(left: Node, relation: str, right: Node, before: str = "", after: str = "") -> str | None:
    """Why the relation is false, or None if it holds. `before` and `after` are the words around it."""
    if any(number.op == "clock" for number in left.numbers + right.numbers):
        return _clock_fault(left, relation, right)
    a, b = evaluate(left), evaluate(right)
    p, q = measure(left), measure(right)
    comparable = p and q and p.dimension == q.dimension
    measured = comparable and _all_measured(left) and _all_measured(right)
    if relation in ORDERS:
        holds = ORDERS[relation](p.size, q.size) if p and q and measured else ORDERS[relation](a, b)
        return None if holds else f"the left side is {describe(a)} and the right side is {describe(b)}"
    loose = relation == "≈" or bool(_ROUNDED.search(before + after))
    if left.op in ("÷", "fraction") and b.denominator == 1:
        if found := _REMAINDER.match(_NO_REMAINDER.sub("remainder 0;", after)):
            return _remainder_fault(left, b, Fraction((found[1] or found[2]).replace(",", "")))
        if b == math.floor(a) and _WHOLE.search(after):
            return None
    if not measured and (agrees(a, right, b, loose) or (left.literal and agrees(b, left, a, loose and not left.args))):
        return None
    if p and q and (comparable or ONE.dimension in (p.dimension, q.dimension)):
        if _converts(left, p, right, q, loose):
            return None
        if measured and not re.search(r"\b(?:scale|map|model|represents?)\b", before + after, re.IGNORECASE):
            return f"the left side is {describe(p.size * b / q.size if q.size else a)} in the right side's unit"
    # 3/4 × 100 = 75% is loose, but it is how percentages are taught.
    if right.op == "percent" and any(n.value == 100 for n in left.numbers) and agrees(a / 100, right, b, loose):
        return None
    if _pairing(left, right):
        raise NoClaim
    return f"the left side is {describe(a)}" + ("" if right.literal else f" and the right side is {describe(b)}")


def agrees(exact: Fraction, written: Node, value: Fraction, loose: bool = False) -> bool:
    """Whether `written`, whose value is `value`, is `exact` or a fair rounding of it."""
    gap = abs(exact - value)
    if not gap or (exact.denominator > 10**24 and gap <= max(abs(exact), Fraction(1, 10**6)) / 10**24):
        return True
    numbers = written.numbers
    places = max((len(n.text.partition(".")[2]) for n in numbers), default=0)
    endless = 10**12 % exact.denominator != 0
    if len(numbers) != 1 or not written.literal:
        return gap <= abs(exact) * (Fraction(1, 4) if loose else Fraction(endless and places > 1, 200))
    digits = numbers[0].text
    step = Fraction(1, 10 ** (places + 2 * (numbers[0].op == "percent")))
    if not places:
        zeros = len(digits) - len(digits.rstrip("0"))
        estimate = gap < step or (zeros > 0 and gap <= abs(exact) / 4)
        return estimate if loose else endless and numbers[0].op == "percent" and gap <= step / 2
    irrational = exact.denominator > 10**24  # π is often taken as 3.14 or 22/7
    cut_short = (endless or loose) and gap < step and abs(value) < abs(exact)
    return gap <= step / 2 or cut_short or (irrational and gap <= abs(exact) / 1900)


def describe(value: Fraction) -> str:
    if 10**6 % value.denominator == 0 or max(value.denominator, abs(value.numerator)) <= 100:
        return show(value, decimals=True)[:60]
    return f"about {float(value):.6g}" if abs(value) < 10**300 else "far larger"


def measure(node: Node) -> Unit | None:
    """The value in base units with its dimension; None if the units do not combine."""
    if not node.args:
        return Unit(node.value).times(node.unit or ONE)
    first, last = measure(node.args[0]), None
    if len(node.args) > 1:
        last = measure(node.args[1])
    if first and node.op in ("negate", "bracket"):
        return Unit(-first.size if node.op == "negate" else first.size, first.dimension)
    if first and last:
        if node.op in ("+", "-", "compound") and first.dimension == last.dimension:
            return Unit(first.size + (-last.size if node.op == "-" else last.size), first.dimension)
        if node.op in ("×", "÷", "fraction"):
            return first.times(last, 1 if node.op == "×" else -1)
        if node.op == "^" and last.size in (2, 3):
            return first.times(first, int(last.size) - 1)
    return None if any(n.unit for n in node.numbers) else Unit(evaluate(node))


def _all_measured(node: Node) -> bool:
    """Whether every number has a unit, so that no bare conversion factor hides among them."""
    if node.op == "fraction" and node.literal:
        return _all_measured(node.args[0])
    return all(map(_all_measured, node.args)) if node.args else bool(node.unit) and node.op != "clock"


def _converts(left: Node, p: Unit, right: Node, q: Unit, loose: bool) -> bool:
    if p.size == q.size:
        return True
    units = [n.unit for n in left.numbers + right.numbers if n.unit]
    if not units or not q.size or right.op == "compound":
        return False
    value = evaluate(right)
    exact = p.size * value / q.size
    if agrees(exact, right, value, loose):
        return True
    # Between systems (1 mile = 1.6 km) and in the calendar (1 year = 52 weeks) the usual factors are rounded.
    sizes = sorted(unit.size for unit in units)
    rounded = (sizes[-1] / sizes[0]).denominator > 1 and left.literal
    return rounded and abs(exact - value) <= abs(exact) * Fraction(9 if sizes[-1] == UNITS["month"].size else 1, 100)


def _pairing(left: Node, right: Node) -> bool:
    names = [{n.unit or n.label for n in side.numbers} for side in (left, right)]
    if left.literal and left.op != "fraction":
        return names[0] != {""} or (left.op == "percent" and names[1] != {""})
    if left.literal:
        return right.literal and names[0] != {""} and names[0] != names[1]
    unlike = left.op == "+" and len(names[0] - {""}) > 1 and not any(n.op in "×÷" for n in left.walk())
    return unlike and right.literal and MONEY not in names[0] and names[1] <= {"", MONEY}


def _remainder_fault(division: Node, quotient: Fraction, remainder: Fraction) -> str | None:
    whole, rest = divmod(*map(evaluate, division.args))
    if (whole, rest) == (quotient, remainder):
        return None
    return f"the division gives {whole} remainder {describe(Fraction(rest))}"


def _clock_fault(left: Node, relation: str, right: Node) -> str | None:
    if left.literal and right.literal and not any(n.label or n.op != "clock" for n in left.numbers + right.numbers):
        return None if _ratio(left) == _ratio(right) else "the ratios differ"
    if {left.op, right.op} in ({"clock", "÷"}, {"clock", "fraction"}):
        return None if _ratio(left) == _ratio(right) else "the ratios differ"
    p, q = measure(left), measure(right)
    if not (p and q and p.dimension == q.dimension == SECOND.dimension) or relation not in "=≈":
        raise NoClaim
    clocks = [n for n in left.numbers + right.numbers if n.op == "clock"]
    day = 3600 * (24 if all(n.label for n in clocks) else 12)
    if (p.size - q.size) % day == 0:
        return None
    if left.literal and right.literal and left.op != right.op:
        raise NoClaim
    hours, minutes = divmod(int(p.size % day) // 60, 60)
    if right.op != "clock":
        return f"the time between is {hours} h {minutes} min"
    return f"the time is {hours % 12 or 12}:{minutes:02}" + (" a.m.", " p.m.")[hours >= 12] * (day == 86400)


def _ratio(node: Node) -> Fraction:
    if node.op != "clock":
        return evaluate(node)
    top, _, bottom = node.text.partition(":")
    if not bottom.isdigit() or not int(bottom):
        raise Unreadable("neither a ratio nor a time")
    return Fraction(int(top), int(bottom))
