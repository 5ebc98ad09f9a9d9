"""Turn a line of Markdown, LaTeX or Unicode maths into one plain notation."""

import re
import unicodedata
from functools import lru_cache

from ..formulas import without_dollars

MAX_LINE = 10_000
MAX_NESTING = 20

_COMMANDS = {
    **dict.fromkeys(["quad", "qquad", "newline", "hline"], " ; "),
    **dict.fromkeys(["Rightarrow", "rightarrow", "implies", "to", "Longrightarrow", "iff", "Leftrightarrow"], " → "),
    **dict.fromkeys(["dots", "ldots", "cdots"], "…"),
    **dict.fromkeys(["square", "Box", "bigcirc"], "□"),
    **dict.fromkeys(["displaystyle", "big", "Big", "bigl", "bigr", "nonumber", "item"], ""),
    **{"times": " × ", "cdot": " × ", "div": " ÷ ", "pm": "±", "approx": " ≈ ", "neq": " ≠ ", "ne": " ≠ "},
    **{"le": " ≤ ", "leq": " ≤ ", "ge": " ≥ ", "geq": " ≥ ", "lt": " < ", "gt": " > ", "checkmark": " ✓"},
    **{"pi": "π", "Omega": "Ω", "Delta": "Δ", "rho": "ρ", "theta": "θ", "lambda": "λ", "mu": "μ", "omega": "ω"},
    **{"alpha": "α", "beta": "β", "therefore": " so ", "degree": "°", "sqrt": "√", "angle": "∠"},
}
_SYMBOLS = str.maketrans(
    {"−": "-", "–": "-", "·": "×", "⋅": "×", "∙": "×", "✕": "×", "∗": "×", "⁄": "/", "∕": "/", "’": "'", "`": ""}
    | {"⇒": "→", "⟹": "→", "⇔": "→", "∴": "so ", "\u00a0": " ", "\u202f": " ", "\u2009": " ", "\t": "   "}
    | {"＝": "=", "＋": "+", "⩽": "≤", "⩾": "≥", "\u2126": "Ω", "☐": "□", "▢": "□", "◯": "□", "○": "□", "⬜": "□"}
    | {chr(0x2080 + digit): f"_{digit}" for digit in range(10)}
)
_RAISED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻ⁿ", "0123456789-n")
_TEXT = r"text\w*|math(?:rm|bf|it|sf)|boxed|mbox|operatorname|emph|bm|cancel|underline"
_GROUP = r"\s*\{([^{}]*)\}"
_FRACTION = re.compile(rf"\\[dtc]?frac{_GROUP}{_GROUP}")
_REWRITES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (r"<!--.*?-->|~~[^~]+~~|!\[[^\[\]]*\]\([^()]*\)|(?<=\])\(\w+:[^()]*\)|https?://\S+", " "),
        (r"<br\s*/?>|\\\\|\\(?:begin|end)\{\w+\*?\}(?:\{[lcr|]+\})?|\\tag\{[^{}]*\}", " ; "),
        (r"<sup>(\w+)</sup>", r"^\1"),
        (r"</?(?:b|i|u|em|strong|p|span|div|sub|details|summary)>", ""),
        (r"&lt;", "<"),
        (r"&gt;", ">"),
        (r"&nbsp;|\\[,;:! ]|~(?!\d)", " "),
        (r"\\\)\s+\\\(|\\\]\s*\\\[|(?<=\S)\$\s+\$(?=[^$]+\$(?!\d))", lambda m: f"{m[0][:-2]} ; {m[0][-2:].lstrip()}"),
        (r"\\[()\[\]]|\$\$|&|\\(?:left|right)\.|\\left\\\{(?=\s*;)|\s*\\left\b|\\right\b", ""),
        (r"\{([,:])\}", r"\1"),
        (r"\^\s*\{?\\circ\}?", "°"),
        (r"\\_", "_"),
        (r"\\underline\{(?:\s|\\q?quad|\\(?:hspace|phantom)\{[^{}]*\})*\}|\\boxed\{\s*\}|\[\s*\]|\(\s+\)", "□"),
        (r"(?<![\w_])__(?=[^\s_])([^_]*[^\s_])__(?![\w_])", r"\1"),
        (r"(?<=\d)\*\*(?=\d)|(?<=\b[a-z])\*\*(?=\d)|(?<=\d) \*\* (?=\d)", "^"),
        (r"\*{2,}", ""),
        (r"(?<![\w)*\\])\*(?=[^\s*])([^*]*[^\s*])\*(?![\w(])", r"\1"),
        (r"(?<![\w_])_(?=[^\s_])([^_]*[^\s_])_(?![\w_])", r"\1"),
        (r"\\?\*", "×"),
        (r"\\[dt]?frac\s*(\d)(\d)", r"\\frac{\1}{\2}"),
        (r"\\sqrt\[3\]", "∛"),
        (r"=+>|-+>", "→"),
        (r"<=", "≤"),
        (r">=", "≥"),
        (r"!=|\\not\s*=", "≠"),
        (r"\\(?:stackrel|overset)\{\?\}\{=\}|\?=(?= )|=\?(?= [\d(])", "≟"),
    ]
]


@lru_cache(maxsize=4096)
def plain(line: str) -> str:
    """The line with its markup gone: `**$\\frac{1}{2} \\times 4$**` becomes `1/2 × 4`."""
    line = line[:MAX_LINE].translate(_SYMBOLS)
    for pattern, replacement in _REWRITES:
        line = pattern.sub(replacement, line)
    line = re.sub(r"(?<!\\)\$(?! ?\.?\d)", "", without_dollars(line))
    line = re.sub(r"\\([A-Za-z]+)", lambda m: _COMMANDS.get(m[1], m[0]), line)
    for _ in range(MAX_NESTING):
        line, before = _unwrap(line), line
        if line == before:
            break
    line = re.sub(r"\\([$%#.+=<>-])", r"\1", line)
    line = re.sub("[⁰¹²³⁴⁵⁶⁷⁸⁹⁻ⁿ]+", lambda m: "^" + m[0].translate(_RAISED), line)
    line = re.sub("[¼-¾⅐-⅞]", lambda m: _spaced(m, unicodedata.normalize("NFKC", m[0]).replace("⁄", "/")), line)
    return re.sub(r" {2,}(?=[×÷=≈≠≤≥<>→+;])|(?<=[×÷=≈≠≤≥<>→+;]) {2,}", " ", line).strip()


def _unwrap(line: str) -> str:
    """Rewrite the innermost brace groups."""
    line = re.sub(rf"\\(?:{_TEXT}){_GROUP}", _text, line)
    line = re.sub(r"(?<=\w)_\{(\w+)\}", r"_\1", line)
    line = re.sub(r"\^\{(-?\d+)\}", r"^\1", line)
    line = re.sub(rf"([\^√∛]){_GROUP}", r"\1(\2)", line)
    line = re.sub(r"(\d*\.\d*)\\(?:overline|bar)\{(\d{1,9})\}", lambda m: m[1] + m[2] * 3 + "…", line)
    return _FRACTION.sub(_fraction, line)


def _text(match: re.Match[str]) -> str:
    return _spaced(match, match[1].strip()) + " " * match[1].endswith(" ")


def _fraction(match: re.Match[str]) -> str:
    top, bottom = (part if re.fullmatch(r"[\d.]+|\w", part) else f"({part})" for part in map(str.strip, match.groups()))
    if top.isdigit() and bottom.isdigit() and not match.string[match.end() :].startswith(("\\frac", "^")):
        return _spaced(match, f"{top}/{bottom}")
    return f"({top}/{bottom})"


def _spaced(match: re.Match[str], text: str) -> str:
    return " " + text if match.string[match.start() - 1 : match.start()].isalnum() else text
