"""Untrusted Markdown as HTML that links to nothing and loads nothing."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher

from markdown_it import MarkdownIt
from markdown_it.renderer import RendererHTML
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from markdown_it.utils import EnvType, OptionsDict
from markupsafe import Markup, escape

from .mathml import MAX_TEX, mathml

_MATHS = re.compile(
    rf"\$\$(?P<display>(?:\\.|[^$\\]){{1,{MAX_TEX}}})\$\$"
    rf"|\\\[(?P<brackets>(?:\\[^\[\]]|[^\\]){{1,{MAX_TEX}}})\\\]"
    rf"|\\\((?P<parentheses>(?:\\[^()]|[^\\]){{1,{MAX_TEX}}})\\\)"
    rf"|(?<![\d$])\$(?P<dollars>(?:\\.|[^$\\]){{1,{MAX_TEX}}})\$(?!\.?\d)",
    re.S,
)
_TEX_SIGN = re.compile(r"\\[a-zA-Z]|[=^<>]")
# Products, powers and blanks to fill in, which Markdown would read as emphasis.
_LITERAL = re.compile(r"(?<=[\w)])(?:\*(?=[\w(]|[-.$]\d)|\*\*(?=\d))|_{3,}")


def inline(text: str) -> Markup:
    """A sentence or two."""
    return Markup(_READER.renderInline(text))


def page(text: str) -> Markup:
    """A whole worksheet."""
    return _render(_READER.parse(text))


def compare(before: str, after: str) -> tuple[Markup, Markup]:
    """Both worksheets, with the paragraphs that only one of them has in <del> and <ins>."""
    old, new = _READER.parse(before), _READER.parse(after)
    olds, news = ([token for token in tokens if token.content] for tokens in (old, new))
    old_words, new_words = ([" ".join(token.content.split()) for token in tokens] for tokens in (olds, news))
    for change, start, end, new_start, new_end in SequenceMatcher(None, old_words, new_words).get_opcodes():
        if change != "equal":
            for token in olds[start:end]:
                token.meta["mark"] = "del"
            for token in news[new_start:new_end]:
                token.meta["mark"] = "ins"
    return _render(old), _render(new)


def _render(tokens: list[Token]) -> Markup:
    shown: list[Token] = []
    for token in tokens:
        if token.type in ("heading_open", "heading_close"):
            token.tag = "h4" if token.tag == "h1" else "h5"  # Below the report's own headings.
        elif token.type == "list_item_open" and token.info:
            token.attrs["value"] = token.info  # The teacher's numbers, even where they skip.
        if mark := token.meta.get("mark"):
            shown += [_raw(f"<{mark}>"), token, _raw(f"</{mark}>")]
        else:
            shown.append(token)
    return Markup(_READER.renderer.render(shown, _READER.options, {}))


def _raw(html: str) -> Token:
    return Token("html_inline", "", 0, content=html)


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


def _maths(state: StateInline, silent: bool) -> bool:
    match = _MATHS.match(state.src, state.pos, state.posMax)
    if not match:
        return False
    kind = match.lastgroup or ""
    tex = match[kind]
    if kind == "dollars" and (_is_price(tex) or state.src.startswith("___", match.end())):
        return False
    if kind == "brackets" and not _TEX_SIGN.search(tex):  # Converters escape plain brackets this way: \[2 marks\].
        return False
    if not silent:
        token = state.push("math_display" if kind in ("display", "brackets") else "math_inline", "math", 0)
        token.content = tex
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
        state.push("math_display", "math", 0).content = state.getLines(start + 1, last, state.blkIndent, False)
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


def _formula(self: RendererHTML, tokens: Sequence[Token], index: int, options: OptionsDict, env: EnvType) -> str:
    token = tokens[index]
    return mathml(token.content, token.type != "math_inline") or f"<code>{escape(token.content)}</code>"


def _image(self: RendererHTML, tokens: Sequence[Token], index: int, options: OptionsDict, env: EnvType) -> str:
    alt = self.renderInline(tokens[index].children or [], options, env)
    return f'<span class="figure">Figure: {alt or "no description"}</span>'


def _nothing(self: RendererHTML, tokens: Sequence[Token], index: int, options: OptionsDict, env: EnvType) -> str:
    return ""


def _reader() -> MarkdownIt:
    reader = MarkdownIt("js-default", {"breaks": True})
    reader.disable("code")  # On a worksheet, an indented line is a sub-part.
    reader.validateLink = lambda url: True  # No target is ever written out, so an embedded image may be read as one.
    reader.block.ruler.before("fence", "maths", _maths_block, {"alt": ["paragraph"]})
    reader.inline.ruler.before("escape", "maths", _maths)
    reader.inline.ruler.before("emphasis", "literal", _literal)
    for name in ("math_inline", "math_display"):
        reader.add_render_rule(name, _formula)
    reader.add_render_rule("image", _image)
    reader.add_render_rule("link_open", _nothing)
    reader.add_render_rule("link_close", _nothing)
    return reader


_READER = _reader()
