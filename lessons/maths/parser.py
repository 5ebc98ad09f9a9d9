"""Find the chains of expressions, such as `y = 2 × 3 = 6`, in a sentence, and parse their sides."""

import re
from functools import lru_cache
from typing import NamedTuple

from .expressions import Node, Unreadable
from .markup import MAX_NESTING
from .phrases import symbolise
from .tokens import Token, tokenise

MAX_TOKENS = 200
MAX_CONTEXT = 300


class Side(NamedTuple):
    """One side of a chain. Without a tree it is a blank, a description in words, or `broken` maths."""

    text: str
    node: Node | None
    broken: bool = False


class Chain(NamedTuple):
    sides: tuple[Side, ...]
    relations: tuple[str, ...]
    text: str
    before: str
    after: str
    lead: str  # the part of `before` that follows the previous chain


@lru_cache(maxsize=8192)
def chains(sentence: str) -> tuple[Chain, ...]:
    """Every stretch of maths in the sentence. One with `±` comes back twice, once for each sign."""
    if "±" in sentence:
        return tuple(chain for sign in "+-" for chain in chains(sentence.replace("±", sign)))
    sentence = symbolise(sentence)
    found: list[Chain] = []
    previous = 0
    for run in _runs(tokenise(sentence)):
        start, end = run[0].start, run[-1].end
        before, after = sentence[:start][-MAX_CONTEXT:], sentence[end:][:MAX_CONTEXT]
        parts: list[list[Token]] = [[]]
        for token in run:
            if token.kind == "relation":
                parts.append([])
            else:
                parts[-1].append(token)
        sides = tuple(_side(part, sentence, i == 0, i == len(parts) - 1) for i, part in enumerate(parts))
        relations = tuple(token.text for token in run if token.kind == "relation")
        found.append(Chain(sides, relations, sentence[start:end], before, after, sentence[previous:start]))
        previous = end if relations else previous
    return tuple(found)


def _runs(tokens: list[Token]) -> list[list[Token]]:
    runs: list[list[Token]] = [[]]
    for i, token in enumerate(tokens):
        last = runs[-1][-1] if runs[-1] else None
        if token.kind in ("word", "stop"):
            runs.append([])
        elif last and _adjacent(last, token, tokens[i + 1 :]):
            runs.append([token])
        else:
            runs[-1].append(token)
    return [run for run in runs if run]


def _adjacent(last: Token, token: Token, rest: list[Token]) -> bool:
    """Whether only space parts two pieces of maths, as in `x + y = 3   x - y = 1`."""
    if last.kind not in ("number", "variable", "close") or not token.spaced:
        return False
    if token.kind == "number":
        fraction = rest[:1] and rest[0].text == "/" and last.kind != "number"
        return not fraction and not _compound(last.node, token.node)
    return token.kind in ("variable", "open") and token.start - last.end > 1


def _compound(big: Node | None, small: Node | None) -> bool:
    """Whether two quantities make one, as in `2 hours 15 minutes`."""
    if not (big and small and big.unit and small.unit):
        return False
    return big.unit.dimension == small.unit.dimension and big.unit.size > small.unit.size


def _side(tokens: list[Token], sentence: str, first: bool, last: bool) -> Side:
    if not tokens:
        return Side("", None)
    text = sentence[tokens[0].start : tokens[-1].end]
    before, after = sentence[: tokens[0].start][-20:], sentence[tokens[-1].end :]
    opened = sum((t.kind == "open") - (t.kind == "close") for t in tokens)
    in_words = (
        any(t.kind == "blank" for t in tokens)
        or re.match(r"[fghpPQ]\((?:\w|-?[\d.]+)\)$", text)
        or (first and re.search(r"(?:[^\W\d]|[{…°∠!'])$|\b(?:sin|cos|tan|log|ln) $", before))
        or (
            first
            and (opened < 0 or re.match(r"[+×÷/^]|[-x] (?![-+])", text))
            and re.search(r"[^\W\d][\s).]*$|[…}] ?$", before)
        )
        or (last and (opened > 0 or tokens[-1].kind == "op") and re.match(r" ?(?:[^\W\d]|[\\…{]|\.\.)", after))
    )
    if in_words:
        return Side(text, None)
    if first and re.match(r"\+|- ", text) and re.search(r"[\w):] $", before):
        tokens = tokens[1:]
    try:
        return Side(text, _Parser(tokens).parse())
    except Unreadable:
        return Side(text, None, broken=any(t.kind == "number" for t in tokens))


class _Parser:
    """Recursive descent. A slash without spaces binds tighter than × and ÷, so that 1/2 ÷ 3/4 is 2/3."""

    def __init__(self, tokens: list[Token]) -> None:
        self.tokens = tokens[::-1]
        self.depth = 0

    def parse(self) -> Node:
        if len(self.tokens) > MAX_TOKENS:
            raise Unreadable("too long")
        node = self.sum()
        if self.tokens:
            raise Unreadable("text left over")
        return node

    def take(self, *texts: str) -> str:
        return self.tokens.pop().text if self.tokens and self.tokens[-1].text in texts else ""

    def sum(self) -> Node:
        node = self.product()
        while op := self.take("+", "-"):
            node = Node(op, (node, self.product()))
        return node

    def product(self) -> Node:
        node = self.term()
        while op := self.take("×", "÷", "/", ":"):
            node = Node("×" if op == "×" else "÷", (node, self.term()))
        return node

    def term(self) -> Node:
        node = self.factor()
        while self.tokens:
            token = self.tokens[-1]
            if token.text == "/" and not token.spaced:
                self.tokens.pop()
                node = _fraction(node, self.factor())
            elif token.kind == "number" and node.numbers and _compound(node.numbers[-1], token.node):
                node = Node("compound", (node, self.factor()))
            elif token.kind in ("variable", "open") or token.text in "√∛" or (token.node and node.op == "bracket"):
                node = Node("×", (node, self.factor()))
            else:
                break
        return node

    def factor(self) -> Node:
        self.depth += 1
        if self.depth > MAX_NESTING:
            raise Unreadable("nested too deeply")
        if op := self.take("-", "+", "√", "∛"):
            node = Node({"-": "negate", "+": "bracket"}.get(op, op), (self.factor(),))
        else:
            node = self.atom()
            if self.take("^"):
                node = Node("^", (node, self.factor()))
        self.depth -= 1
        return node

    def atom(self) -> Node:
        if op := self.take("(", "[", "|"):
            node = Node("|" if op == "|" else "bracket", (self.sum(),))
            if self.take(")", "]", "|"):
                return node
        elif self.tokens and (leaf := self.tokens.pop().node):
            return leaf
        raise Unreadable("expected a number")


def _fraction(top: Node, bottom: Node) -> Node:
    """In `3/4 cup` the unit belongs to the whole fraction, not to the 4."""
    if top.op == bottom.op == "number" and bottom.value and not top.unit and not top.label:
        top, bottom = top._replace(unit=bottom.unit, label=bottom.label), bottom._replace(unit=None, label="")
    return Node("fraction", (top, bottom))
