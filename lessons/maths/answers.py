"""Read the numbers in a text, and compare a student's answer with the key's."""

import re
from fractions import Fraction

from .arithmetic import agrees, measure
from .expressions import Node, Unreadable, evaluate
from .markup import plain
from .parser import Chain, chains
from .polynomials import add, difference, multiple
from .tokens import MIXED, NUMBER

MAX_ANSWER = 2000
_WRITTEN = re.compile(
    rf"(?P<minus>(?<![\w)%])-)?[$£€]?(?<![\d_])(?:{MIXED.replace('| and ', '')}"
    rf"|(?P<top>{NUMBER})(?:/(?P<bottom>0*[1-9]\d{{0,59}})(?!\.?\d))?)"
)
_FINAL = re.compile(r".*\b(?:answer|solution)(?: is\b|s are\b| ?:)", re.I | re.S)
_SMALL = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_COUNTS = {word: n for n, word in enumerate(f"{_SMALL} seventeen eighteen nineteen".split())}
_COUNTS |= {word: 10 * n for n, word in enumerate(_TENS.split(), 2)}
_COUNT = rf"\b(?:{'|'.join(_COUNTS)})\b"
_ORDINALS = "half third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"
_PARTS = {word: n for n, word in enumerate(_ORDINALS.split(), 2)} | {"halve": 2, "quarter": 4, "hundredth": 100}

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
    answer = _in_figures(answer, key)
    # A student who explains gives the answer last.
    last = re.split(r"\b(?:so|therefore|thus)\b", answer, flags=re.I)[-1]
    found = _results(last if len(_results(last)) >= len(wanted) else answer)
    try:
        if len(wanted) == 1 and _is_statement(wanted[0]):
            return bool(found) and _same_statement(found[-1], wanted[0])
        return _same_values(_values(found), _values(wanted), ordered=bool(re.search(r"\([^()]*,[^()]*\)", key)))
    except (Unreadable, ZeroDivisionError):
        return False


def _in_figures(answer: str, key: str) -> str:
    """`two and three quarters` becomes `2 and 3/4`, unless the key counts quarters or money."""
    if not re.search(r"\d", answer):
        answer = re.sub(r"\b(?:minus|negative) ", "-", re.sub(r"(?<=[a-z])-(?=[a-z])", " ", answer.lower()))
        answer = re.sub(rf"(?:^|(?<=is ))(?=half)|\ban? (?=(?:hundred|{'|'.join(_PARTS)})\b)", "one ", answer)
        number = rf"{_COUNT}(?: hundred\b(?: and)? {_COUNT}| hundred\b)?(?:(?<=ty) {_COUNT})?"
        answer = re.sub(number, _count, answer)
    counted = key.lower() + " quarter" * bool(re.search(r"[$¢]|cent\b|cents|dollar", key))
    parts = "|".join(word for word in _PARTS if word not in counted)
    fraction = rf"(?:(?<=\b1)|(?<=\d)(?=.\w+s\b))[ -]({parts})s?\b(?!.grade)"
    return re.sub(fraction, lambda m: f"/{_PARTS.get(m[1], 1)}", answer)


def _count(match: re.Match[str]) -> str:
    total = 0
    for word in match[0].split():
        total = total * 100 if word == "hundred" else total + _COUNTS.get(word, 0)
    return str(total)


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
