"""Rewrite arithmetic that is said in words as symbols."""

import re

from .tokens import NUMBER
from .units import UNITS

_START = r"(?=[$£€(-]?\d)"
_VALUE = rf"\$?(?:\d+ (?=\d+/))?(?:{NUMBER})(?:/\d+)?%?"
_CLOCK = r"\d\d?(?::\d\d(?: ?[ap]\.?m\b\.?)?| ?[ap]\.?m\b\.?)"
_SPAN = r"(?:[\d.]+ hours?(?:,? (?:and )?\d+ minutes?)?|\d+ minutes?)"
_MEASURE = "|".join(name for name, unit in UNITS.items() if len(name) > 2 and any(unit.dimension))
_OPENING = r"(^|[,:;(] ?|\b(?:so|since|because|and|that|then|but) )"
_PHRASES = [
    (re.compile(pattern, re.IGNORECASE), replacement)
    for pattern, replacement in [
        (r"\b(?:fluid ounces?|fl\.? oz)\b", "floz"),
        (r"\bmetric tons?\b", "tonnes"),
        (r"(?<![:\d])(?:12 )?noon\b(?<!afternoon)", "12:00 pm"),
        (r"\b(hours?|feet|foot|pounds?|dollars?|minutes?|ft|lbs?),? and (?=\d+ (?:min|inch|in\b|ounce|oz|cent|sec))", r"\1 "),
        (rf"(?<=\d) plus {_START}", " + "),
        (rf"(?<=\d) minus {_START}", " - "),
        (rf"(?<=[\d)]) (?:times|multiplied by) {_START}", " × "),
        (rf"(?<=[\d)]) divided by {_START}", " ÷ "),
        (r"(?<=\d) squared\b", "^2"),
        (r"(?<=\d) cubed\b", "^3"),
        (r"(?<=[\d%]) of the (?=\$?\d)", " of "),
        (rf"(?<=[=≈]) ?(?:approximately|approx\.?|about|roughly|~) ?{_START}", "≈ "),
        (r"[=≈]≈", "≈"),
        (rf",? (?:which )?(?:equals|is equal to) {_START}", " = "),
        (rf"{_OPENING}({_VALUE}(?: (?:{_MEASURE}))?) (?:is equivalent to|is the same as) {_START}", r"\1\2 = "),
        (rf"(?<=\d/)(\d+),? (?:which )?(?:simplifies|reduces|can be simplified) to {_START}", r"\1 = "),
        (rf"{_OPENING}({_VALUE}) is (?:greater|larger|bigger|more) than {_START}", r"\1\2 > "),
        (rf"{_OPENING}({_VALUE}) is (?:less|smaller) than {_START}", r"\1\2 < "),
        (rf"{_OPENING}({_VALUE}(?:(?: [-+×÷x/] |(?<=%) of ){_VALUE})+|\d+/\d+ of {_VALUE}) is {_START}"
         rf"(?!{_VALUE} (?:more|less|times|away))", r"\1\2 = "),
        (rf"{_OPENING}({_VALUE} (?:{_MEASURE})) is (?={_VALUE} (?:{_MEASURE})\b(?! (?:\w+er|more|less)))", r"\1\2 = "),
        (rf"\bthere are ({_VALUE} (?:{_MEASURE})) in (?:1|an?|one|each|every) ({_MEASURE})\b(?! of)", r"1 \2 = \1"),
        (rf"\b(?:from )?({_CLOCK}) (?:to|until) ({_CLOCK})(?:,? (?:is|there are)|:| =) (?={_SPAN})", r"\2 - \1 = "),
        (rf"({_SPAN}) (?:after|later than) ({_CLOCK}) (?:is|=) (?={_CLOCK})", r"\2 + \1 = "),
        (rf"({_SPAN}) (?:before|earlier than) ({_CLOCK}) (?:is|=) (?={_CLOCK})", r"\2 - \1 = "),
    ]
]  # fmt: skip


def symbolise(sentence: str) -> str:
    """`6 divided by 2 is 3` becomes `6 ÷ 2 = 3`, and `from 1:00 to 3:00 is 2 hours` becomes a subtraction."""
    for pattern, replacement in _PHRASES:
        sentence = pattern.sub(replacement, sentence)
    return sentence
