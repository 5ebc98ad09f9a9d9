"""The one rule for what is a formula in a worksheet's text, and what is only a price."""

import re

MAX_TEX = 4000

_MATHS = re.compile(
    rf"\$\$(?P<display>(?:\\.|[^$\\]){{1,{MAX_TEX}}})\$\$"
    rf"|\\\[(?P<brackets>(?:\\[^\[\]]|[^\\]){{1,{MAX_TEX}}})\\\]"
    rf"|\\\((?P<parentheses>(?:\\[^()]|[^\\]){{1,{MAX_TEX}}})\\\)"
    rf"|(?<![\d$])\$(?P<dollars>(?:\\.|[^$\\]){{1,{MAX_TEX}}})\$(?!\.?\d)",
    re.S,
)
_TEX_SIGN = re.compile(r"\\[a-zA-Z]|[=^<>]")


def formula_at(text: str, start: int, end: int) -> re.Match[str] | None:
    """The formula that opens at `start`. Its TeX is in the match's last group, which is named for its delimiters."""
    match = _MATHS.match(text, start, end)
    if match and match["dollars"] and (_is_price(match["dollars"]) or text.startswith("___", match.end())):
        return None
    # Converters escape plain brackets this way: \[2 marks\].
    return None if match and match["brackets"] and not _TEX_SIGN.search(match["brackets"]) else match


def without_dollars(text: str) -> str:
    """The text without the dollar signs that delimit its formulas."""
    kept, done = [], 0
    for sign in re.finditer(r"(?<!\\)\$", text):
        if sign.start() >= done and (match := formula_at(text, sign.start(), len(text))):
            kept += [text[done : sign.start()], match[match.lastgroup or 0]]
            done = match.end()
    return "".join([*kept, text[done:]])


def _is_price(body: str) -> bool:
    """Whether the text between two dollar signs is only what lies between two amounts of money."""
    if body[0].isspace() != body[-1].isspace():
        return True
    if not re.match(r"[\s\d._]", body):
        return False
    if body[0].isspace() and not _TEX_SIGN.search(body) and not body.strip()[:1].isalpha():
        return True
    bare = re.sub(r"\\[a-zA-Z]+(?:\{[^{}]*\})?", "", body)
    unfinished = not body[0].isspace() and body[-1] in "(*/–" or body[0].isspace() and body.rstrip()[-1:] in "+-=(*/"
    return unfinished or bool(re.search(r"\s[a-z]{3,}[.,]?\s", bare))
