"""What a model, which sees no pictures, can know of a worksheet's figures."""

import html
import re

LABELS = "Labels: "  # Opens the alt text of a drawing that is known only by the text in it.

_FIGURE = re.compile(
    r"!\[(?P<alt>(?:\\.|[^\[\]\\]|\[[^\[\]]*\])*+)\](?P<link>\((?:[^()\n]|\([^()\n]*\))*\)|\[[^\[\]\n]*\])"
    r"""|(?P<tag><img\b(?:"[^"]*"|'[^']*'|[^<>"'])*>)""",
    re.I,
)
_PLACEHOLDER = re.compile(
    r"(?:an? )?(?:image|img|picture|pic|photo|figure|fig|diagram|drawing|graphic|graph|chart|shape|alt(?: text)?|"
    r"untitled|related image|image description)?[\W\d_]*"
    r"|.*\.(?:png|jpe?g|gif|svg|bmp|webp|tiff?|[ew]mf|pdf|eps)|https?://\S*|(?:screen ?shot|image result for)\b.*"
    r"|.*(?:description automatically generated|AI-generated content may be incorrect).*",
    re.I | re.S,
)
_NOUN = (
    "figure|diagram|graph|picture|image|photo|chart|plot|map|drawing|sketch|number line|circuit|grid|shape|model|"
    "illustration|cartoon|histogram|pictograph|spinner"
)
_NAMES = re.compile(rf"\b(?:the|this|that|these) (?:[\w-]+ ){{0,2}}(?:{_NOUN})s?\b|\bfig(?:ure|\.) ?\d", re.I)
_POINTS = re.compile(r"\b(?:shown|pictured|above|look at|refer to|use (?:this|it)|marked|shaded|labell?ed)\b", re.I)


def descriptions(text: str) -> list[str]:
    """Each figure's alt text, or "" where that says nothing about it."""
    return [_description(match) for match in _FIGURE.finditer(text)]


def targets(text: str) -> list[str]:
    """What each figure links to, as typed."""
    return [
        _attribute(match["tag"], "src")
        if match["tag"]
        else re.sub(r"""\s+["'].*""", "", match["link"][1:-1]).strip("<> ")
        for match in _FIGURE.finditer(text)
    ]


def in_words(text: str) -> str:
    """The text with each figure as its description."""
    return _FIGURE.sub(lambda match: f"[Figure: {alt}]" if (alt := _description(match)) else "", text)


def undescribed(text: str) -> str:
    return _FIGURE.sub("![]()", text)


def is_blind(own: str, lead: str, before: str, after: str) -> bool:
    """Whether a problem needs a figure that has no description.

    It needs the figures in its `own` text, and those of its lead or its neighbours only if its wording points there:
    they may be decoration, or another problem's. `before` and `after` describe the nearest figure on each side.
    """
    if figures := descriptions(own):
        return not all(figures)
    words = _FIGURE.sub("", f"{lead}\n{own}")
    if figures := descriptions(lead):
        return not all(figures) and bool(_NAMES.search(words) or _POINTS.search(words))
    return bool(_NAMES.search(words)) and not (after if "below" in words and "above" not in words else before)


def _attribute(tag: str, name: str) -> str:
    found = re.search(rf"""\s{name}\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s<>]+))""", tag, re.I)
    return "".join(found.groups("")) if found else ""


def _description(match: re.Match[str]) -> str:
    alt = " ".join((html.unescape(_attribute(match["tag"], "alt")) if match["tag"] else match["alt"]).split())
    # "9 V" and "5 cm" give a problem its values; the letters and numbers along a graph's axes do not.
    bare_labels = alt.startswith(LABELS) and not re.search(r"\d[ $]*[^\d\s.,;:$/()–−-]|=", alt)
    return "" if bare_labels or _PLACEHOLDER.fullmatch(alt) else alt
