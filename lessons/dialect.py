"""Markdown as teachers type it: with formulas, prices, products and blanks. Reports and printed pages both read it."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline

from .formulas import formula_at

# Products, powers and blanks to fill in, which Markdown would read as emphasis.
_LITERAL = re.compile(r"(?<=[\w)])(?:\*(?=[\w(]|[-.$]\d)|\*\*(?=\d))|_{3,}")
# What Markdown has no signs for. Any other HTML is text.
_TAG = re.compile(r"<br ?/?>|<(sup|sub|u)>([^<>\n]{1,500})</\1>|<!--(?:[^<]|<(?!!--))*?-->")


def reader() -> MarkdownIt:
    """A parser that adds the tokens math_inline and math_display, and `sup`, `sub` and `u` as open and close pairs."""
    parser = MarkdownIt("js-default", {"breaks": True})
    parser.disable("code")  # On a worksheet, an indented line is a sub-part.
    parser.validateLink = lambda url: True  # No target is ever written out or followed.
    parser.normalizeLink = lambda url: url
    parser.block.ruler.before("fence", "maths", _maths_block, {"alt": ["paragraph"]})
    parser.inline.ruler.before("escape", "maths", _maths)
    parser.inline.ruler.before("emphasis", "literal", _literal)
    parser.inline.ruler.before("autolink", "tag", _tag)
    return parser


def drawable(tex: str) -> str:
    """Respell a percent sign and a blank, which TeX would take for a comment and for subscripts."""
    return re.sub(r"(?:\\?_){2,}", r"\\text{____}", re.sub(r"(?<!\\)%", r"\\%", tex))


def _maths(state: StateInline, silent: bool) -> bool:
    match = formula_at(state.src, state.pos, state.posMax)
    if not match:
        return False
    if not silent:
        kind = match.lastgroup or ""
        state.push("math_display" if kind in ("display", "brackets") else "math_inline", "math", 0).content = match[
            kind
        ]
    state.pos = match.end()
    return True


def _maths_block(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """A formula that is fenced by lines of its own, inside which a leading + or - is no bullet."""

    def line(number: int) -> str:
        return state.getLines(number, number + 1, state.blkIndent, False).strip()

    if not (closer := {"$$": "$$", r"\[": r"\]"}.get(line(start))):
        return False
    last = next((number for number in range(start + 1, end) if line(number) in ("$$", r"\[", r"\]", "")), None)
    if last is None or line(last) != closer:
        return False
    if not silent:
        token = state.push("math_display", "math", 0)
        token.content, token.map = state.getLines(start + 1, last, state.blkIndent, False), [start, last + 1]
        state.line = last + 1
    return True


def _literal(state: StateInline, silent: bool) -> bool:
    match = _LITERAL.match(state.src, state.pos, state.posMax)
    if not match:
        return False
    if not silent:
        state.pending += match[0]
    state.pos = match.end()
    return True


def _tag(state: StateInline, silent: bool) -> bool:
    match = _TAG.match(state.src, state.pos, state.posMax)
    if not match:
        return False
    if not silent and match[1]:
        limit = state.posMax
        state.push(f"{match[1]}_open", match[1], 1)
        state.pos, state.posMax = match.span(2)
        state.md.inline.tokenize(state)
        state.push(f"{match[1]}_close", match[1], -1)
        state.posMax = limit
    elif not silent and match[0].startswith("<br"):
        state.push("hardbreak", "br", 0)
    state.pos = match.end()
    return True
