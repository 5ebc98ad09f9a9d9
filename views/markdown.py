"""Untrusted Markdown as HTML that links to nothing and loads nothing."""

import base64
from collections.abc import Mapping, Sequence
from difflib import SequenceMatcher

from markdown_it import MarkdownIt
from markdown_it.renderer import RendererHTML
from markdown_it.token import Token
from markdown_it.utils import EnvType, OptionsDict
from markupsafe import Markup, escape

from ..lessons.dialect import reader
from .mathml import mathml

Figures = Mapping[str, str] | None  # a lesson's; without them, each figure is shown as its description


def inline(text: str) -> Markup:
    """A sentence or two."""
    return Markup(_READER.renderInline(text))


def page(text: str, figures: Figures = None) -> Markup:
    """A whole worksheet."""
    return _render(_READER.parse(text), figures)


def compare(before: str, after: str, figures: Figures = None) -> tuple[Markup, Markup]:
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
    return _render(old, figures), _render(new, figures)


def _render(tokens: list[Token], figures: Figures) -> Markup:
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
    return Markup(_READER.renderer.render(shown, _READER.options, {"figures": figures}))


def _raw(html: str) -> Token:
    return Token("html_inline", "", 0, content=html)


def _formula(self: RendererHTML, tokens: Sequence[Token], index: int, options: OptionsDict, env: EnvType) -> str:
    token = tokens[index]
    return mathml(token.content, token.type != "math_inline") or f"<code>{escape(token.content)}</code>"


def _image(self: RendererHTML, tokens: Sequence[Token], index: int, options: OptionsDict, env: EnvType) -> str:
    token = tokens[index]
    if env.get("figures"):
        from ..lessons.printing.figures import picture

        if (found := picture(str(token.attrs["src"]), env["figures"])) and found.portable:
            source = f"data:image/{found.kind};base64,{base64.b64encode(found.data).decode()}"
            return f'<img src="{source}" alt="{escape(token.content)}" width="{found.width * 4 / 3:.0f}">'
    alt = self.renderInline(token.children or [], options, env)
    return f'<span class="figure">Figure: {alt or "no description"}</span>'


def _nothing(self: RendererHTML, tokens: Sequence[Token], index: int, options: OptionsDict, env: EnvType) -> str:
    return ""


def _renderer() -> MarkdownIt:
    parser = reader()
    rules = {"math_inline": _formula, "math_display": _formula, "image": _image}
    for name, rule in (rules | {"link_open": _nothing, "link_close": _nothing}).items():
        parser.add_render_rule(name, rule)
    return parser


_READER = _renderer()
