"""Rewrite arithmetic that is said in words as symbols."""

import re
from fractions import Fraction

from .expressions import show
from .tokens import NUMBER
from .units import UNITS

_START = r"(?=[$£€(-]?\d)"
_VALUE = rf"\$?(?:\d+ (?=\d+/))?(?:{NUMBER})(?:/\d+)?%?"
_CLOCK = r"\d\d?(?::\d\d(?: ?[ap]\.?m\b\.?)?| ?[ap]\.?m\b\.?)"
_SPAN = r"(?:[\d.]+ hours?(?:,? (?:and )?\d+ minutes?)?|\d+ minutes?)"
_MEASURE = "|".join(name for name, unit in UNITS.items() if len(name) > 2 and any(unit.dimension))
_OPENING = r"(^|[,:;(] ?|\b(?:so|since|because|and|that|then|but|know|how|see|now|thus|therefore|remember|notice) )"
_SAYS = r"(?:is|gives(?: us)?|makes|=)"
_ALGEBRA = r"(?=[-\d(). +]{0,40}[a-z]\b)(?:[-\d()^+×/ ]|\.\d|(?<![a-z])[a-z](?![a-z])){1,80}"
_REWRITES = r"(?:simplifies|expands|factor(?:i[sz]e)?s|multiplies out|is equivalent) (?:to|into|as)"
_TEMPERATURE = r"(-?\d{1,9}(?:\.\d{1,9})?) ?(?:° ?)?((?-i:(?<=[° ])[CFK]))\b"
_KELVIN = {"K": (Fraction(1), 0), "C": (Fraction(1), Fraction("273.15")), "F": (Fraction(5, 9), Fraction("459.67"))}
_PLACES = {"thousand": 1000, "hundred": 100, "ten": 10, "whole number": 1}
_PLACES |= {"tenth": 0.1, "hundredth": 0.01, "thousandth": 0.001}


def _round(match: re.Match[str]) -> str:
    """State what the rounding should give, so that it is compared with what the text says it gives."""
    step = Fraction(str(_PLACES[match[3].lower()]))
    rounded = (Fraction(match[2].replace(",", "")) + step / 2) // step * step
    return f"{match[1]}{show(rounded, decimals=True)} = "


def _convert(match: re.Match[str]) -> str:
    """Likewise for temperatures, whose scales start at different zeros."""
    (size, zero), (new_size, new_zero) = _KELVIN[match[3]], _KELVIN[match[5]]
    value = (Fraction(match[2]) + zero) * size / new_size - new_zero
    return f"{match[1]}{show(round(value, len(match[4].partition('.')[2])), decimals=True)} = {match[4]}"


def _part(match: re.Match[str]) -> str:
    """In `16 ounces = 1 pound, 8 ounces is half`, the conversion is complete and the next measure starts a clause."""
    if match[3] not in UNITS or match[5] not in UNITS:
        return match[0]
    a, b = (Fraction(match[i].replace(",", "")) * UNITS[match[i + 1]].size for i in (2, 4))
    return f"{match[1]}; " if a == b else match[0]


_PHRASES = [
    (re.compile(pattern, re.IGNORECASE), replacement)
    for pattern, replacement in [
        (r"\b(?:fluid ounces?|fl\.? oz)\b", "floz"),
        (r"\bmetric tons?\b", "tonnes"),
        (r"(?<![\w./^])\d{1,3}(?: \d{3})+(?![\d/])", lambda m: m[0].replace(" ", ",")),
        (r"(= -?\d+) and (?=\d+/\d+ ?[-+×÷].*=)", r"\1, and "),
        (rf"{_OPENING}half an? (?=(?:{_MEASURE}) (?:is|=|equals) \d)", r"\g<1>1/2 "),
        (r"(?<![:\d])(?:12 )?noon\b(?<!afternoon)", "12:00 pm"),
        (rf"(?<![\d.,/])(({NUMBER}) ([a-z]+) (?:=|equals|in|is(?: [a-z]+ (?:to|as)| the same as)?) "
         rf"({NUMBER}) ([a-z]+))(?:,? and|,) "
         rf"(?={_VALUE} [a-z]+ (?:[-+×÷x/=]|is|are|equals|makes|would|will) )", _part),
        (rf"(= {_VALUE} ([a-z]+)), (?={_VALUE} [a-z]+ (?:is|are|equals|makes|would|will) (?!the\b))", r"\1; "),
        (rf"{_OPENING}({_ALGEBRA}) {_REWRITES} (?={_ALGEBRA}(?:[,;]|\.?$))", r"\1simplify: \2 = "),
        (rf"\b(?:expanding|simplifying|factor(?:i[sz])?ing|multiplying out) ({_ALGEBRA})(?: gives(?: us)?|,? we get) "
         rf"(?={_ALGEBRA}(?:[,;]|\.?$))", r"simplify: \1 = "),
        (r"\b(hours?|feet|foot|pounds?|dollars?|minutes?|ft|lbs?)(?:,? and|,) "
         r"(?=\d+ (?:min|inch|in\b|ounce|oz|cent|sec))", r"\1 "),
        (rf"{_OPENING}(?:one|an?) (?=(?:{_MEASURE}) (?:is|=|equals) \d)", r"\g<1>1 "),
        (r"(?<=\d) ?l(?= ?= ?[\d,.]+ ?ml\b)|(?<=ml = )([\d,.]+) ?l\b", r"\1 L"),
        (rf"{_OPENING}{_TEMPERATURE} ?[=≈] ?{_TEMPERATURE}", _convert),
        (rf"{_OPENING}(?:the sum of|adding) ({_VALUE}) and ({_VALUE})(?= {_SAYS} )", r"\1\2 + \3"),
        (rf"{_OPENING}(?:the product of|multiplying) ({_VALUE}) (?:and|by) ({_VALUE})(?= {_SAYS} )", r"\1\2 × \3"),
        (rf"{_OPENING}half of (?={_VALUE} {_SAYS} )", r"\g<1>1/2 of "),
        (rf"(?<=\d) groups of {_START}", " × "),
        (r"\b(\d+ ([×÷x]) (\d+)) / (\d+ \2 \3)(?= = \d+/\d)", r"(\1)/(\4)"),
        (r"\b(\d+) ?: ?(\d+) ?: ?(\d+) = (\d+) ?: ?(\d+) ?: ?(\d+)\b", r"\1/\2 = \4/\5 and \2/\3 = \5/\6"),
        (rf"(?<=\d) plus {_START}", " + "),
        (rf"(?<=\d) minus {_START}", " - "),
        (rf"(?<=[\d)]) (?:times|multiplied by) {_START}", " × "),
        (rf"(?<=[\d)]) divided by {_START}", " ÷ "),
        (rf"{_OPENING}({NUMBER}) (?:rounded )?to the nearest ({'|'.join(_PLACES)}) (?:is|=) {_START}", _round),
        (r"(?<=\d) squared\b", "^2"),
        (r"(?<=\d) cubed\b", "^3"),
        (r"(?<=[\d%]) of the (?=\$?\d)", " of "),
        (rf"(?<=[=≈]) ?(?:approximately|approx\.?|about|roughly|~) ?{_START}", "≈ "),
        (r"[=≈]≈", "≈"),
        (rf"(?:(?<!\)),? which|(?<!which)) (?:equals|is equal to) {_START}", " = "),
        (rf"{_OPENING}({_VALUE}(?: (?:{_MEASURE}))?) (?:is equivalent to|is the same as) {_START}", r"\1\2 = "),
        (rf"(?<=\d[/:])(\d+),? (?:which )?(?:simplifies|reduces|can be simplified) to {_START}", r"\1 = "),
        (rf"{_OPENING}({_VALUE}) is (?:greater|larger|bigger|more) than {_START}", r"\1\2 > "),
        (rf"{_OPENING}({_VALUE}) is (?:less|smaller) than {_START}", r"\1\2 < "),
        (rf"{_OPENING}({_VALUE}(?:(?: [-+×÷x/] |(?<=%) of ){_VALUE})+|\d+/\d+ of {_VALUE}) {_SAYS} "
         rf"(about )?{_START}(?!{_VALUE} (?:more|less|times|away))", lambda m: f"{m[1]}{m[2]} {'≈' if m[3] else '='} "),
        (rf"{_OPENING}({_VALUE} (?:{_MEASURE})) is (?={_VALUE} (?:{_MEASURE})\b(?! (?:\w+er|more|less)))", r"\1\2 = "),
        (rf"\bthere are ({_VALUE} (?:{_MEASURE})) in (?:1|an?|one|each|every) ({_MEASURE})\b(?! of)", r"1 \2 = \1"),
        (rf"\b(?:from )?({_CLOCK}) (?:to|until) ({_CLOCK})(?:,? (?:is|there are)|:| =) (?={_SPAN})", r"\2 - \1 = "),
        (rf"\b(?:is|are|takes) ({_SPAN}) from ({_CLOCK}) (?:to|until) ({_CLOCK})", r": \3 - \2 = \1"),
        (rf"({_SPAN}) (?:after|later than) ({_CLOCK}) (?:is|=) (?={_CLOCK})", r"\2 + \1 = "),
        (rf"({_SPAN}) (?:before|earlier than) ({_CLOCK}) (?:is|=) (?={_CLOCK})", r"\2 - \1 = "),
        (rf"\b(?:starts|begins|leaves) at ({_CLOCK}),? and (?:lasts|takes|runs) (?:for )?({_SPAN}),"
         rf"(?: so| then)? \w+ (?:ends|finishes|arrives) at (?={_CLOCK})", r": \1 + \2 = "),
    ]
]  # fmt: skip


def symbolise(sentence: str) -> str:
    """`6 divided by 2 is 3` becomes `6 ÷ 2 = 3`, and `from 1:00 to 3:00 is 2 hours` becomes a subtraction."""
    for pattern, replacement in _PHRASES:
        sentence = pattern.sub(replacement, sentence)
    return sentence
