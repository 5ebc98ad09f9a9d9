"""Read the numbers in a text, and compare a student's answer with the key's."""

import re
from fractions import Fraction

from .arithmetic import agrees, measure
from .expressions import Node, Unreadable, add, difference, evaluate, multiple
from .markup import plain
from .parser import Chain, chains
from .tokens import MIXED, NUMBER

MAX_ANSWER = 2000
_WRITTEN = re.compile(
    rf"(?P<minus>(?<![\w)%])-)?[$£€]?(?<![\d_])(?:{MIXED.replace('| and ', '')}"
    rf"|(?P<top>{NUMBER})(?:/(?P<bottom>0*[1-9]\d{{0,59}})(?!\.?\d))?)"
)
_FINAL = re.compile(r".*\b(?:answer|solution)(?: is\b|s are\b| ?:)", re.I | re.S)
_SMALL = "zero one two three four five six seven eight nine ten eleven twelve"

Value = tuple[str, Node]  # the variable's name, or ""


def numbers(text: str) -> list[Fraction]:
    """The values written in a text, in order. 25% is 25, and the minus of a subtraction is not a sign."""
    values = []
    for line in text.split("\n"):
        for match in _WRITTEN.finditer(plain(line)):
            if match["top"]:
                value = Fraction(match["top"].replace(",", "")) / int(match["bottom"] or 1)
            else:
                value = int(match[2]) + Fraction(int(match[3]), int(match[4]))
            values.append(-value if match["minus"] else value)
    return values


def same_answer(given: str, expected: str) -> bool | None:
    """Whether a final answer agrees with the key's; None if the key's is not essentially numeric or algebraic."""
    key, answer = (" ; ".join(map(plain, text[-MAX_ANSWER:].split("\n"))) for text in (expected, given))
    wanted = _results(key)
    words = re.findall(r"[A-Za-z]{3,}", key)
    if not wanted or len(words) > 2 + 3 * len(wanted) or re.match(r"(?:yes|no|true|false)\b|.*\{", key, re.I):
        return None
    answer = _FINAL.sub("", answer) if re.search(r"\d", _FINAL.sub("", answer)) else answer
    if not re.search(r"\d", answer):
        for value, word in enumerate(_SMALL.split()):
            answer = re.sub(rf"\b{word}\b", str(value), answer, flags=re.I)
    # A student who explains gives the answer last.
    last = re.split(r"\b(?:so|therefore|thus)\b", answer, flags=re.I)[-1]
    found = _results(last if len(_results(last)) >= len(wanted) else answer)
    try:
        if len(wanted) == 1 and _is_statement(wanted[0]):
            return bool(found) and _same_statement(found[-1], wanted[0])
        return _same_values(_values(found), _values(wanted), ordered=bool(re.search(r"\([^()]*,[^()]*\)", key)))
    except (Unreadable, ZeroDivisionError):
        return False


def _results(text: str) -> list[Chain]:
    text = re.sub(r"\(([a-z]), ?([a-z])\) ?= ?\(([^(),]+),([^(),]+)\)", r"\1 = \3, \2 = \4", text)
    text = re.sub(r"\b([b-z]) is (?=-?\d)", r"\1 = ", text)
    text = re.sub(r"(\(-?\d+),(?=\d+\))|(= ?-?[\d./]+) (?=[a-z] ?=)|(\d) ?[Rr](?= ?\d)", r"\1\2\3, ", text)
    text = re.sub(r"\bnot -?\$?[\d./]+", "", text)
    return [chain for chain in chains(text) if chain.sides[-1].node]


def _is_statement(chain: Chain) -> bool:
    """Whether the answer is an inequality or an equation such as y = 2x + 1, and not a value."""
    left, right = chain.sides[0].node, chain.sides[-1].node
    if len(chain.relations) != 1 or not left or not right:
        return False
    return chain.relations[0] not in "=≈" or bool(left.variables and (left.op != "variable" or right.variables))


def _same_statement(given: Chain, expected: Chain) -> bool:
    forms = []
    for chain in (given, expected):
        left, right = chain.sides[0].node, chain.sides[-1].node
        if len(chain.relations) != 1 or not left or not right:
            return False
        relation = chain.relations[0]
        gap = add({}, difference(left, right), -1 if relation in "<≤" else 1)
        forms.append((gap, {"<": ">", "≤": "≥"}.get(relation, relation)))
    (a, first), (b, second) = forms
    factor = multiple(a, b)
    return first == second and (a == b or (factor is not None and any(a) and (factor > 0 or first == "=")))


def _values(found: list[Chain]) -> list[Value]:
    values = []
    for chain in found:
        first, last = chain.sides[0].node, chain.sides[-1].node
        if first and last and last.op == "variable" and first.literal:
            first, last = last, first
        if last:
            values.append((first.text if first and first.op == "variable" and chain.relations else "", last))
    return values


def _same_values(given: list[Value], expected: list[Value], ordered: bool) -> bool:
    names = {name for name, _ in expected}
    if "" not in names and names <= {name for name, _ in given}:
        given = [value for value in given if value[0] in names]
        if len(names) == len(expected):
            given = list(dict(given).items())
        return _matched(given, expected)
    if len(given) > len(expected):
        named = [value for value in given if value[0]]
        alike = [value for value in given if _label(value[1]) and _label(value[1]) in {_label(n) for _, n in expected}]
        if len(expected) == 1 and all(_same(node, expected[0][1]) for _, node in given):
            return True
        given = named or alike
    if len(given) != len(expected):
        return False
    labels = [sorted(_label(node) for _, node in values) for values in (given, expected)]
    if labels[0] == labels[1] and len(set(labels[0])) == len(expected):
        given, expected = (sorted(values, key=lambda value: _label(value[1])) for values in (given, expected))
    elif len(names) == len(stated := {name for name, _ in given}) == 1 and not ordered and any(names | stated):
        return _matched([("", node) for _, node in given], [("", node) for _, node in expected])
    given, expected = (
        sorted(values, key=lambda value: value[0]) if {name for name, _ in values} <= set("xyz") else values
        for values in (given, expected)
    )
    return all(_same(a, b) for (_, a), (_, b) in zip(given, expected, strict=True))


def _matched(given: list[Value], expected: list[Value]) -> bool:
    """Whether both hold the same values under the same names, in any order."""
    pairs = [(a, b) for a in given for b in expected if a[0] == b[0] and _same(a[1], b[1])]
    return {a for a, _ in pairs} == set(given) and {b for _, b in pairs} == set(expected)


def _label(node: Node) -> str:
    return node.label[:4].lower()


def _same(given: Node, expected: Node) -> bool:
    if given.variables or expected.variables:
        return not difference(given, expected)
    if expected.literal and given.op in ("+", "-", "×") and all(arg.literal for arg in given.args):
        return False  # the question copied out is not its answer
    a, b = evaluate(given), evaluate(expected)
    if given.op == expected.op == "clock":
        return (a - b) % (86400 if given.label and expected.label else 43200) == 0
    if all(any(number.unit for number in node.numbers) for node in (given, expected)):
        p, q = measure(given), measure(expected)
        if not p or not q or p.dimension != q.dimension:
            return False
        if not a or not b or p.size / a != q.size / b:
            return p.size == q.size
    if expected.op == "percent" and given.op != "percent" and a == b * 100:
        return True
    # A decimal stands for a value that never ends, if it has two places or more.
    return a == b or any(
        10**12 % exact.denominator and re.search(r"\.\d\d", node.text) and agrees(exact, node, value)
        for exact, node, value in ((b, given, a), (a, expected, b))
    )
