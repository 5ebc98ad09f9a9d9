"""Split a plain sentence into tokens, telling maths from the words around it."""

import re
from dataclasses import dataclass
from fractions import Fraction

from .expressions import PI, Node
from .units import MONEY, SECOND, UNITS, read_unit

NUMBER = r"(?:\d{1,3}(?:,\d{3}){1,9}(?!\d)|\d{1,60})(?:\.\d{1,60})?|(?<![\w.])\.\d{1,60}"
MIXED = r"(?<![/^])(\d{1,9})(?: | and )(\d{1,9})/([1-9]\d{0,8})(?![\d/^]|\.\d)"
_TOKEN = re.compile(
    r"(?P<clock>(?:[01]?\d|2[0-4]|\d\d(?=:\d\d ?[ap]\.?m\b))"
    r"(?::\d\d(?![\d:])|(?= ?[ap]\.?m\b))(?: ?(?i:[ap]\.?m\b\.?))?)"
    rf"|(?P<number>(?:[$£€] ?)?(?:(?P<mixed>{MIXED})|(?:{NUMBER})(?:e-?\d\d?\b)?))"
    r"|(?P<blank>_{2,}|□|(?<![\w)%])\?+|(?<!\w)_(?!\w))"
    r"|(?P<pi>π|pi\b)"
    r"|(?P<letter>Δ?[A-Za-zα-ω](?:_[A-Za-z0-9]+|(?<![xX])\d\b|(?<![\w)][xX])\d\b)?(?![A-Za-z]|'[a-z]))"
    r"|(?P<op>[-+×÷/^±√∛]|sqrt\b|(?<=\d):(?=\d)|(?<=\d ):(?= \d))"
    r"|(?P<word>\\?[^\W\d_]+(?:['_][^\W\d_]+|(?<=[a-z]{2})-[a-z]{2,})*)"
    r"|(?P<relation>[=≈≠<>≤≥≟])|(?P<open>[(\[])|(?P<close>[)\]])|(?P<bar>\|)|(?P<stop>\S)"
)
# Words that cannot be part of what a number counts, as "red apples" is in "3 red apples + 2 red apples".
_GRAMMAR = re.compile(
    r"and|or|so|then|is|are|was|were|be|to|by|from|gives?|gets?|we|you|it|that|which|if|as|than|times|plus|minus|but"
    r"|because|since|when|where|with|has|have|means?|makes?|into|equals?|r|remainder|at|do|no|not|yes|ok|cost|costs"
)
_ENGLISH = re.compile(r"an|in|of|on|up|us|my|me|he|the|all|sum|for|age|fee|tax|tip|pay|net|new|old|red|[A-Z][a-z]+")
_OPERANDS = ("number", "variable", "close", "blank")


@dataclass
class Token:
    kind: str
    text: str
    start: int
    end: int
    spaced: bool = False
    node: Node | None = None


def tokenise(sentence: str) -> list[Token]:
    tokens: list[Token] = []
    position = 0
    while match := _TOKEN.search(sentence, position):
        token = Token(match.lastgroup or "stop", match[0], match.start(), match.end(), match.start() > position)
        if token.kind == "number":
            token.node = _quantity(match, token)
        elif token.kind == "clock":
            token.kind, token.node = "number", _clock(token.text)
        elif token.kind == "pi":
            token.kind, token.node = "variable", Node("pi", value=PI)
        tokens.append(token)
        position = token.end
    return _variables(_labels(_brackets(_times(tokens))))


def _quantity(match: re.Match[str], token: Token) -> Node:
    """A number with its percent sign or unit; moves the token's end past them."""
    sentence, text = match.string, token.text.lstrip("$£€ ").replace(",", "")
    mixed = re.fullmatch(MIXED, text)
    value = int(mixed[1]) + Fraction(int(mixed[2]), int(mixed[3])) if mixed else Fraction(text)
    rest = sentence[token.end : token.end + 12]
    if percent := re.match(r" ?%| percent\b", rest):
        token.end += percent.end()
        return Node("percent", value=value / 100, text=text)
    if ordinal := re.match(r"(?:st|nd|rd|th)s?\b", rest):
        token.end += ordinal.end()
        token.kind = "word"
    if dots := re.match(r"…|\.\.\.", rest):
        token.end += dots.end()
    unit = MONEY if token.text[0] in "$£€" else None
    # A single letter written against a number is a variable, as in 3m + 2 = 8.
    if not re.match(r"[A-Za-z](?![A-Za-z]|/[sh]\b)", rest) and (found := read_unit(sentence, token.end)):
        unit, token.end = found
    return Node("number", value=value, text=text, unit=unit)


def _clock(text: str) -> Node:
    hours, minutes, *_ = map(int, [*re.findall(r"\d+", text), "0"])
    half = re.search("[ap]", text.lower())
    hours = hours % 12 + 12 * (half[0] == "p") if half else hours
    return Node("clock", value=Fraction(3600 * hours + 60 * minutes), text=text, unit=SECOND, label="m" * bool(half))


def _at(tokens: list[Token], index: int) -> Token:
    return tokens[index] if 0 <= index < len(tokens) else Token("stop", "", 0, 0, True)


def _times(tokens: list[Token]) -> list[Token]:
    """Read `x` as multiplication between operands, and `of` after a fraction or a percentage."""
    for i, token in enumerate(tokens):
        before, after = _at(tokens, i - 1), _at(tokens, i + 1)
        if token.text in ("x", "X"):
            left = before.kind in (*_OPERANDS, "letter", "word") and not _GRAMMAR.fullmatch(before.text)
            negative = after.text == "-" and not _at(tokens, i + 2).spaced and before.kind == "number"
            right = negative or after.kind in ("number", "variable", "open", "blank", "letter", "word")
            right = right and not (after.kind == "word" and _GRAMMAR.fullmatch(after.text))
            tight = not token.spaced and not after.spaced and after.kind == "number"
            if left and right and (tight or (token.spaced and after.spaced)):
                token.kind, token.text = "op", "×"
        elif token.text == "of" and after.kind == "number":
            if (before.node and before.node.op == "percent") or _at(tokens, i - 2).text == "/":
                token.kind, token.text = "op", "×"
        elif token.text == "sqrt":
            token.text = "√"
    return tokens


def _brackets(tokens: list[Token]) -> list[Token]:
    """Keep the brackets that group maths. Drop asides such as `6 (bags)`; the rest are punctuation."""
    opened: list[int] = []
    for i, token in enumerate(tokens):
        if token.kind == "open":
            opened.append(i)
        elif token.kind == "close" and opened:
            first = opened.pop()
            start, inside, before = tokens[first], tokens[first + 1 : i], _at(tokens, first - 1)
            kinds = {t.kind for t in inside}
            wordy = any(t.kind == "word" and len(t.text) > 2 for t in inside)
            aside = start.spaced and before.kind in (*_OPERANDS, "letter")
            last = _at(tokens, i + 1).kind not in ("op", "relation", "open", "close")
            numbering = len(inside) == 1 and start.spaced and before.kind not in ("op", "relation", "open")
            if aside and wordy and "relation" not in kinds and not last:
                for t in tokens[first : i + 1]:
                    t.kind = "aside"
            elif (
                kinds & {"relation", "stop"}
                or (aside and last and (wordy or "letter" not in kinds))
                or (numbering and not aside and _at(tokens, i + 1).kind != "op" and _at(tokens, i + 1).spaced)
            ):
                start.kind = token.kind = "stop"
    return [token for token in tokens if token.kind != "aside"]


def _labels(tokens: list[Token]) -> list[Token]:
    """Fold what a number counts into the number, so that `3 boxes × 4 pens per box` reads as `3 × 4`."""
    kept: list[Token] = []
    i = 0
    while i < len(tokens):
        token = tokens[i]
        kept.append(token)
        end = i = i + 1
        if token.kind not in ("number", "close"):
            continue
        while end < i + 6 and _is_label(tokens, end):
            end += 1
        if end > i and token.node:
            token.node = token.node._replace(label=" ".join(t.text for t in tokens[i:end]))
        if _at(tokens, end).kind in ("op", "relation", "close"):
            i = end
    return kept


def _is_label(tokens: list[Token], i: int) -> bool:
    token, after = _at(tokens, i), _at(tokens, i + 1)
    if token.text == "/":
        return after.kind == "word" and len(after.text) > 2 and not after.spaced
    if token.text == "a":
        return after.kind == "word"
    return token.kind == "word" and (token.spaced or len(token.text) > 2) and not _GRAMMAR.fullmatch(token.text)


def _variables(tokens: list[Token]) -> list[Token]:
    """Letters that touch maths are variables, and short runs of them, as in `V = IR`, are products."""
    result: list[Token] = []
    measured = any(t.node and t.node.unit not in (None, MONEY) for t in tokens)
    for i, token in enumerate(tokens):
        before, after = _at(tokens, i - 1), _at(tokens, i + 1)
        touching = before.kind in ("op", "relation", "bar") or after.kind in ("op", "relation", "bar")
        touching |= (not token.spaced and before.kind != "stop") or (after.kind == "open" and not after.spaced)
        if token.kind == "letter":
            unit = UNITS.get(token.text)
            if measured and unit and before.kind == "number" and before.node and not before.node.unit:
                before.node, before.end = before.node._replace(unit=unit), token.end
                continue
            remainder = token.text[0] in "Rr" and before.kind == "number" and (token.text[1:] or after.node)
            prose = token.text in "aAI" and after.kind == "word" and token.spaced and not _GRAMMAR.fullmatch(after.text)
            touching |= before.kind in ("number", "variable") and token.text in ("x", "y", "z")
            token.kind = "variable" if touching and not remainder and not prose else "word"
            token.node = Node("variable", text=token.text.replace("_", ""))
        elif token.kind == "word" and touching and _is_product(token, before, after):
            for k, letter in enumerate(token.text):
                start, node = token.start + k, Node("pi", value=PI) if letter == "π" else Node("variable", text=letter)
                result.append(Token("variable", letter, start, start + 1, token.spaced and not k, node))
            continue
        result.append(token)
    return result


def _is_product(token: Token, before: Token, after: Token) -> bool:
    if not token.text.isalpha() or (after.kind == "open" and not after.spaced) or token.text in UNITS:
        return False
    if not token.spaced and before.kind in ("number", "close", "variable"):
        return len(token.text) <= 3
    english = _GRAMMAR.fullmatch(token.text) or _ENGLISH.fullmatch(token.text)
    return not english and len(token.text) <= 2 + (not re.search("[aeiouAEIOU]", token.text)) and after.kind != "word"
