"""TeX as MathML that holds layout and text only."""

import html
import re
from xml.etree.ElementTree import tostring

from ..lessons.dialect import drawable
from ..lessons.formulas import MAX_TEX

# A few macros that call each other can expand without end.
_MACRO = re.compile(r"\\(?:[egx]?def|let|(?:re)?new(?:command|environment)|providecommand|DeclareMathOperator)\b")
# \href, \style and \class would otherwise let a formula link out or restyle the page.
_LAYOUT = re.compile(
    r"accent(under)?|(column|row)(align|lines|spacing)|display(style)?|fence|form|largeop|linethickness|[lr]space"
    r"|mathvariant|(max|min)size|movablelimits|notation|scriptlevel|separator|stretchy|width"
)


def mathml(tex: str, display: bool) -> str | None:
    """None when the TeX is malformed, defines macros or is longer than MAX_TEX characters."""
    from latex2mathml.converter import convert_to_element  # It reads a large symbol table that few reports need.

    if len(tex) > MAX_TEX or _MACRO.search(tex):
        return None
    try:
        root = convert_to_element(_supported(drawable(tex)), display="block" if display else "inline")
        for element in root.iter():
            # The converter leaves entities in its text, and its own serialiser unescapes everything, tags included.
            element.text = html.unescape(element.text or "")
            element.attrib = {name: value for name, value in element.attrib.items() if _LAYOUT.fullmatch(name)}
        return tostring(root, encoding="unicode", short_empty_elements=False)
    except Exception:  # Its errors share no base class, and malformed TeX also raises built-in ones.
        return None


def _supported(tex: str) -> str:
    """Respell what the converter would get wrong: it runs these rows together."""
    tex = re.sub(r"\\(begin|end)\{(?:aligned|gathered|gather\*?|eqnarray\*?)\}", r"\\\1{align*}", tex)
    return rf"\begin{{matrix}}{tex}\end{{matrix}}" if r"\\" in tex and r"\begin" not in tex else tex
