"""Does a text give away post-test items? Sharing a topic, an instruction or a method with them is no leak."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise

from ..lessons import Item, parse

Tokens = tuple[str, ...]

_LATEX = [
    (r"\\[dt]?frac\s*\{(\w+)\}\s*\{(\w+)\}", r"\1/\2"),
    (r"\\times|\\cdot", "×"),
    (r"\\div", "÷"),
    (r"\\[a-z]+", " "),
]


@lru_cache(maxsize=4096)
def tokens(text: str) -> Tokens:
    """Words, numbers and operators, whatever their case, spacing and markup."""
    text = text.lower().translate(str.maketrans("’−–", "'--"))
    for pattern, plain in _LATEX:
        text = re.sub(pattern, plain, text)
    return tuple(re.findall(r"\d+(?:[./,]\d+)*|[^\W\d_]+(?:'[a-z]*)?|[-+×÷=<>^∪∩]", text))


def contains(whole: Tokens, part: Tokens) -> bool:
    return f" {' '.join(part)} " in f" {' '.join(whole)} "


def leaked(text: str, items: Sequence[Item]) -> set[str]:
    """The ids of the items that the text states, restates with their answers, or lists the answers of."""
    blocks = [tokens(block.text) for block in parse(text).blocks]
    windows = {first + second: {*first, *second} for first, second in pairwise([*blocks, ()])}
    shared = Counter(gram for item in items for gram in _grams(tokens(item.question)))
    whole = tokens(text)
    found = set()
    for item in items:
        question, answer = tokens(item.question), tokens(item.answer or "")
        own = {gram for gram in _grams(question) if shared[gram] == 1}
        figures = {token for token in question if token[0].isdigit()}
        near = (window for window, present in windows.items() if figures <= present)
        stated = len(question) > 2 and contains(whole, question)
        if stated or any(_restates(window, question, own, answer) for window in near):
            found.add(item.id)
    answered = [item for item in items if item.answer]
    answers = [token for item in answered for token in tokens(item.answer or "")]
    if len(answered) > 3 and any(len(block) < 4 * len(answers) and _in_order(answers, block) for block in blocks):
        found |= {item.id for item in answered}
    return found


def repeats(question: str, problem: str) -> bool:
    """Whether a question is the problem over again, or a step of it: the same numbers, in much the same words."""
    figures, words = (
        [{token for token in tokens(text) if kind(token)} for text in (question, problem)]
        for kind in (lambda token: token[0].isdigit(), lambda token: len(token) > 3 and token.isalpha())
    )
    same = set.intersection(*figures)
    return len(same) > 1 and same in figures and 2 * len(set.intersection(*words)) >= min(map(len, words))


def _restates(block: Tokens, question: Tokens, own: set[Tokens], answer: Tokens) -> bool:
    """Whether a block that has the question's numbers also has its wording, or most of its words and its answer."""
    figures = [token for token in question if token[0].isdigit()]
    present = set(block)
    if len(own) > 2 and len(own & _grams(block)) >= 0.8 * len(own):
        return True
    if (
        len(figures) > 1
        and len(maths := _maths(question)) > 2
        and contains(_maths(block), maths)
        and any(t in "+-×÷=" for t in maths)
    ):
        return True
    content = {token for token in question if len(token) > 3 and token.isalpha()}
    told = bool(answer) and present.issuperset(token for token in answer if token[0].isdigit() or len(token) > 3)
    return len(figures) > 1 and told and len(content) > 2 and len(content & present) >= 0.7 * len(content)


def _maths(text: Tokens) -> Tokens:
    return tuple(token for token in text if not token.isalpha() or len(token) == 1 and token not in "ai")


def _grams(text: Tokens) -> set[Tokens]:
    return {text[start : start + 3] for start in range(len(text) - 2)}


def _in_order(wanted: Iterable[str], block: Tokens) -> bool:
    rest = iter(block)
    return all(token in rest for token in wanted)
