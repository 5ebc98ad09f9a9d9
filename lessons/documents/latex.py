"""Read LaTeX. Pandoc expands its macros and reads its text; TeX itself is never run."""

import re
from collections.abc import Callable
from pathlib import Path

from ..files import MAX_BYTES, LessonError
from .latex_lists import Lists
from .pieces import BLANK, CLOSE, OPEN, TAB, Findings, Piece, escape, unmarked
from .tree import Tree

MAX_SECONDS = 6

_GROUP = r"\{(?:[^{}]|\{(?:[^{}]|\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*+\})*+\})*+\})*+\})*+\}"
_OPTION = rf"\[(?:[^\[\]{{}}]|{_GROUP})*+\]"
_LENGTH = r"\s*-?[\d.]*\s*(?:pt|mm|cm|in|em|ex|\\\w+)\s*"
_DRAWINGS = "tikzpicture|circuitikz|pspicture|picture|asy|tikzcd|forest"
_SAME = {
    "LabSolved": r"(?i:(?:my|hidden|teacher|short)?(?:solutions?|sols?|soln|solu|answers?|ans)"
    r"|solutionor\w+|solutionbox|freeResponse|key)\*?",
    "enumerate": r"enumerate\*|compactenum|inparaenum|asparaenum",
    "itemize": r"itemize\*|compactitem|description|list|trivlist",
    "choices": "oneparchoices|checkboxes|oneparcheckboxes|multipleChoice|selectAll",
    "subparts": "subsubparts",
    "tabular": r"tabular\*|tabularx|tabulary",
}
_PROBLEM_WORDS = "(?i:problem|exercise|exer|question|task)"
_PROBLEMS = rf"(?:{_PROBLEM_WORDS}|[pP]rob)\*?"
# With raw TeX on, pandoc keeps any other environment as one raw block.
_KNOWN = re.compile(
    r"(?:document|center|quot\w+|verse|minipage|figure|table|tabular|longtable|[vV]erbatim|lstlisting|minted|comment|"
    r"proof|abstract|(?:display)?math|equation|align\w*|flalign|gather\w*|multline|eqnarray|split|[a-zA-Z]*matrix|"
    r"d?cases|array|enumerate|itemize|tasks|questions|parts|subparts|choices|Lab\w+|Env\w+)\*?"
)
_OPENS_ITEM = re.compile(rf"\\(?:item|question|part|subpart|task|noindent)\s*(?:{_OPTION})?$|\\end\{{\w+\}}$")
_SETTINGS = re.compile(
    r"\\(?:\w*(?:head|foot|style|color|space|skip|length|counter|format|package|library|setup|set|font|ref)\w*|"
    r"label|geometry|input|include|index|definecolor|fillwith\w+|makeemptybox|(?:re)?new\w+|def|let|set\w+|point\w+|"
    r"addcontentsline|\w*mark|gradetable|\w*clude(?:comment|version))\b"
)


def read(source: str, findings: Findings) -> list[Piece]:
    if len(source) > MAX_BYTES:
        raise LessonError(
            f"{findings.name}: larger than the limit of {MAX_BYTES:,} bytes; split it into smaller files."
        )
    source = re.sub(
        r"(\\(?:verb\|[^|\n]*\||(?:url|href)\{[^{}\n]*\}|.))|%.*\n?[ \t]*(?=(\n)?)",
        lambda m: m[1] or m[2] or "",
        unmarked(source),
    )
    source = re.sub(r"\\begin\{comment\}.*?(?:\\end\{comment\}|\Z)", "", source, flags=re.S)
    for name in re.findall(r"\\(?:input|include|subfile|includepdf)(?![a-zA-Z])\s*\{?([^{}\s]*)", source):
        findings.warn(f"{name[:80]} is a separate file, which a worksheet may not read; paste its text in.")
    source = _plainer(_drawings(source, findings))
    preamble, start, body = source.partition(r"\begin{document}")
    preamble, body = (preamble, body.partition(r"\end{document}")[0]) if start else ("", source)
    body = _ungrouped(body)
    prelude = _prelude(source, body)
    text = f"{_definitions(preamble)}\n{prelude}\n\\begin{{document}}\n{body}\n\\end{{document}}"
    lists = Lists(findings, exam=r"\begin{questions}" in body)
    tree = Tree(findings, _unknown, _formula)
    tree.cell = lists.read_cell
    try:
        return lists.read(tree.read(text.encode(), "latex+raw_tex", MAX_SECONDS))
    except LessonError as error:  # Pandoc's line numbers are those of our text, not of the author's.
        raise LessonError(re.sub(r"Error at \(line \d+, column \d+\): | \^", "", str(error))) from None


def _mark(word: str, argument: str = "") -> str:
    return f"{OPEN}{word} {argument}{CLOSE}"


def _definitions(preamble: str) -> str:
    """The title and the macros. The rest of a preamble sets the look of the page, in TeX that pandoc may choke on."""
    name = r"\s*(?:\{\s*\\?[a-zA-Z*]+\s*\}|\\[a-zA-Z]+)"
    definition = (
        rf"\\(?:(?:re)?newcommand|providecommand|DeclareMathOperator)\*?{name}(?:\s*{_OPTION})*\s*(?:{_GROUP}|\\\w+)"
        rf"|\\(?:re)?newenvironment{name}(?:\s*{_OPTION})*\s*{_GROUP}\s*{_GROUP}"
        rf"|\\def\s*\\[a-zA-Z]+(?:#\d)*\s*{_GROUP}|\\newtheorem\*?{name}(?:{_OPTION})?{_GROUP}|\\title\s*{_GROUP}"
        r"|\\newif\s*\\if\w+|\\[a-zA-Z]+(?:true|false)\b|\\let\s*\\[a-zA-Z]+[\s=]*\\[a-zA-Z]+\b(?!@)"
    )
    return "\n".join(re.findall(definition, preamble))


def _prelude(source: str, body: str) -> str:
    defined = set(re.findall(r"\\(?:(?:re)?new(?:command|environment|theorem)|def)\*?\s*\{?\\?([a-zA-Z*]+)", source))
    posed = set(re.findall(rf"\\newtheorem\*?\{{(\w+)\}}(?:\[\w+\])?\{{{_PROBLEMS}\}}", source))
    lines = [
        rf"\renewcommand{{\LabMark}}[2]{{{_mark('#1', '#2')}}}",
        Path(__file__).with_name("prelude.tex").read_text(),
    ]
    for name in (
        ("question", "part", "subpart", "subsubpart") if re.search(r"\\begin\{(?:questions|parts)\}", source) else ()
    ):
        lines += [rf"\renewcommand{{\{bonus}{name}}}[1][]{{\LabItem{{}}}}" for bonus in ("", "bonus")]
    lines.append(
        r"\providecommand{\titledquestion}[1]{\question\textbf{#1}\par\LabPoints}\newcommand{\LabPoints}[1][]{}"
    )
    for name in sorted({*re.findall(r"\\newcounter\{([a-zA-Z]+)\}", source), "question", "enumi"}):
        lines.append(rf"\providecommand{{\the{name}}}{{\arabic{{{name}}}}}")
    for name in sorted(set(re.findall(r"\\begin\{([a-zA-Z*]+)\}", source))):
        if name in posed or (name not in defined and re.fullmatch(_PROBLEMS, name)):
            argument = "[1]" if re.search(rf"\\begin\{{{re.escape(name)}\}}\{{[\d.]+\}}", body) else ""  # Its points.
            lines.append(rf"\renewenvironment{{{name}}}{argument}{{\begin{{LabProblem}}}}{{\end{{LabProblem}}}}")
        elif name not in defined and not _KNOWN.fullmatch(name):
            opening = r"\textbf{Example.} " if name.lower().startswith("example") else ""
            lines.append(rf"\renewenvironment{{{name}}}[1][]{{\par {opening}}}{{\par}}")
    for name, number in dict(re.findall(rf"\\({_PROBLEM_WORDS})\b(\{{\d+\}})?", body)).items():
        if name not in defined and not re.search(rf"\\begin\{{{name}s?\}}", source):
            step = r"[1]{\setcounter{problem}{#1}" if number else r"[1][]{\stepcounter{problem}"
            lines.append(rf"\renewcommand{{\{name}}}{step}\par Problem \arabic{{problem}}. }}")
    for name in ("answer", "ans", "solution", "sol", "soln", "Answer", "Solution"):
        if re.search(rf"\\{name}\s*\{{", body):
            lines.append(rf"\renewcommand{{\{name}}}[1]{{\LabMark{{given}}{{}}#1\LabMark{{taken}}{{}}}}")
    return "\n".join(lines)


def _plainer(source: str) -> str:
    """Rewrite the forms that a macro cannot: arguments in odd brackets, conditionals and synonyms."""

    def hidden(answer: str | None) -> str:
        return _mark("given") + answer + _mark("taken") if answer and answer.strip() else ""

    def solved(text: str) -> str:
        if len(text) < 80 and not re.search(
            r"\\(?:begin|par|item|\\)|\n\s*\n|[&{]", text
        ):  # It may be in a table's cell.
            return hidden(text)
        return rf"\begin{{LabSolved}}{text}\end{{LabSolved}}" if re.search(r"[^\s{}]", text) else ""

    def branches(match: re.Match[str]) -> str:
        then, otherwise = match[2], match[3] or ""
        return then + solved(otherwise) if re.match("(?i)no|hide", match[1]) else otherwise + solved(then)

    def tested(match: re.Match[str]) -> str:
        if not re.search(switch + "|ans\\b", match[1]):
            return match[0]
        negated = len(re.findall(r"(?i)\b(?:not|no|hide)|\{(?:0|false)\}", match[1])) % 2
        return match[2] + solved(match[3]) if negated else match[3] + solved(match[2])

    switch = r"[a-zA-Z]{0,20}(?i:answer|sol|key|teacher)[a-zA-Z]*"
    hiding = r"\\exclude(?:comment|version)\{(\w+)\}|\\newtheorem\*?\{(\w+)\}\{(?:Solution|Answer)\}"
    hiding += rf"|\\NewEnviron\{{(\w+)\}}\s*\{{\s*\\if{switch}"
    hiding += rf"|\\new(?:environment|tcolorbox)\{{(?!{_PROBLEMS}|ex)(\w+)\}}(?:{_OPTION})*\s*"
    hiding += r"\{(?:[^{}]|\{\w*\}){0,80}\{?Solution"
    same = [*_SAME.items(), *(("LabSolved", "".join(names)) for names in re.findall(hiding, source)[:50])]
    same += [(kind, name) for name, kind in re.findall(r"\\newlist\{(\w+)\}\{(enumerate|itemize)", source)[:50]]
    rules: list[tuple[str, str | Callable[[re.Match[str]], str]]] = [
        (rf"\\newif\s*\\if{switch}|\\{switch}(?:true|false)\b|\\makeat(?:letter|other)", ""),
        (rf"\\if(?:defined\\)?({switch})(.*?)(?:\\else\b(.*?))?(?:\\fi\b|\Z)", branches),
        (r"\\(end)?(enumerate|itemize)\b", lambda m: rf"\{m[1] or 'begin'}{{{m[2]}}}"),
        (rf"\\(?:iftoggle|ifbool|ifthenelse)\s*({_GROUP})\s*({_GROUP})\s*({_GROUP})", tested),
        (rf"(\\end\{{{_PROBLEMS}\}}\s*\\begin\{{proof\}})(?!\[)", r"\1[Solution]"),
        (
            r"\\begin\{(proof|tcolorbox|mdframed)\}\[(?:[^\[\]]*title ?=)?\W*(?:Solution|Answer)\b[^\[\]]*\]"
            r"(.*?)(?:\\end\{\1\}|\Z)",
            lambda m: solved(m[2]),
        ),
        (rf"\\fillin(?:\[((?:[^\[\]{{}}]|{_GROUP})*+)\])?(?:{_OPTION})?", lambda m: r"\LabBlank{}" + hidden(m[1])),
        (rf"\\answerline(?:\[((?:[^\[\]{{}}]|{_GROUP})*+)\])?", lambda m: hidden(m[1])),
        (r"\\(?:answer|ans|solution|sol)\{[\d.]+(?:pt|mm|cm|in|em|ex)\}", ""),  # A space to answer in.
        (r"\\choice\[correct\]", r"\\CorrectChoice "),
        (rf"\\underline\{{\s*(?:\\(?:hspace\*?|h?phantom){_GROUP}|\\q?quad\b|\\?[ ~])+\}}", r"\\LabBlank{}"),
        (
            rf"\\rule(?:{_OPTION})?\{{(?!0[a-z])[^{{}}]*\}}\{{0?[.\d]+ ?(?:pt|mm)\}}|\\line\(1,0\)\{{\d+\}}",
            r"\\LabBlank{}",
        ),
        (r"\\[hv]skip\s*-?[\d.]*\s*(?:\\[a-zA-Z]+|[a-z]{2})|\\hbox to ?[\d.]*(?:\\[a-zA-Z]+|[a-z]{2})", " "),
        (r"\\framebox\(\d+,\d+\)\{\s*\}", "☐"),
        (r"\\hfill\b|\\hspace\*?\{[^{}]*\}", TAB),
        (rf"(\\begin\{{tasks\}}(?:{_OPTION})?)\s*\(\d+\)", r"\1"),
        (rf"(\\begin\{{(?:multicols\*?|tabular[*xy]|solutionbox|adjustbox|spacing)\}})\s*{_GROUP}", r"\1"),
        (rf"(\\begin\{{(?:list|wrapfigure|adjustwidth)\}})(?:{_OPTION})?\s*{_GROUP}\s*{_GROUP}", r"\1"),
        (rf"\\(?:resizebox\*?{_GROUP}|scalebox|raisebox|rotatebox|parbox(?:{_OPTION})*){_GROUP}", ""),
        (r"\\(?:SI|qty)(\[[^\[\]]*\])?\{\s*\}", r"\\si"),
        (r"\\(?:SI|qty)\{\s+", r"\\SI{"),
        (r"\\item\s*<[^<>]*>", r"\\item"),
        (r"\\item\s*\[\s*\]", r"\\par "),
        *((rf"\\(begin|end)\s*\{{(?:{names})\}}", rf"\\\1{{{name}}}") for name, names in same),
    ]
    for pattern, replacement in rules:
        source = re.sub(pattern, replacement, source, flags=re.S)
    return source


def _ungrouped(body: str) -> str:
    """Drop braces that only group several paragraphs, which pandoc cannot read once a label stands before them."""
    opened: list[tuple[int, int]] = []  # Where each open brace is, and how many breaks came before it.
    chars, breaks = list(body), 0
    for token in re.finditer(r"(\n\s*\n|\\par\b|\\begin\b)|\\.|[{}]", body):
        if token[1]:
            breaks += 1
        elif token[0] == "{":
            opened.append((token.start(), breaks))
        elif token[0] == "}" and opened:
            start, earlier = opened.pop()
            before = body[max(0, start - 60) : start].rstrip()
            if earlier < breaks and (
                _OPENS_ITEM.search(before) or not re.search(r"(?:\\[a-zA-Z]+\*?|[\]}^_])$", before)
            ):
                chars[start] = chars[token.start()] = " "
    return "".join(chars)


def _drawings(source: str, findings: Findings) -> str:
    """Replace each drawing by the text of its nodes and labels."""
    label = rf"\b(?:node|put|[ru]put)\b(?:\s|at\b|{_OPTION}|\((?:[^()]|\([^()]*\))*+\))*+({_GROUP})"
    label += rf"|(?<=[\[,])\s*(?:[lvia][_^<>]*|[xy]label|title|label|R|C|L|V)\s*=\s*((?:[^,\[\]{{}}]|{_GROUP})++)"
    label += rf"|\\(addplot)\+?\s*(?:{_OPTION})?\s*({_GROUP})"

    def words(drawing: re.Match[str]) -> str:
        found = [m[1] or m[2] or rf"graph of \verb|{m[4][1:-1]}|" for m in re.finditer(label, drawing[0])]
        found = [
            " ".join(re.sub(r"\\\\|^\{?[a-z ]+:", lambda m: "{" * m[0].count("{") + " ", t).split()) for t in found
        ]
        kept = [text for text in found if text.strip("{} ") and not re.search(r"\\[a-z]\b", text)]
        return _mark("drawing") + _mark("label").join(kept) + _mark("drawn")

    return re.sub(
        rf"\\begin\{{({_DRAWINGS})\}}.*?(?:\\end\{{\1\}}|\Z)|\\tikz\b(?:{_OPTION})?\s*(?:{_GROUP}|[^;]*;?)",
        words,
        source,
        flags=re.S,
    )


def _unknown(command: str) -> str:
    """The words in the arguments of a command from a package or style file that is not here."""
    if space := re.match(r"\\q?quad\b", command):  # Pandoc takes the number or group after it for an argument.
        return TAB + _unknown(r"\x" + command[space.end() :])
    if (number := re.fullmatch(r"\\[a-zA-Z]+\s*(-?[\d.]+\s*)", command)) and not _SETTINGS.match(command):
        return number[1]
    if re.match(r"\\\w*(?:blank|line)\b(?<!newline)(?<!hline)(?<!cline)", command, re.I):
        return BLANK
    if _SETTINGS.match(command):
        return ""
    if command.startswith(r"\begin"):  # An environment that pandoc could not read: better its words than nothing.
        command = "{" + re.sub(r"\\(?:begin|end)\{[^{}]*\}", " ", command) + "}"
    # A number is a value in \boxed{3} or \degrees{30}, and a size in \vs{2} or \lines{3}.
    sizes = r"|[\d.]*" if re.match(r"\\(?:\w{1,3}\b|\w*(?:line|grid|gap|room|work|break|width))", command) else ""
    groups = [group[1:-1] for group in re.findall(_GROUP, command)]
    parts = re.split(
        r"(\$[^$]+\$)", " ".join(g for g in groups if not re.fullmatch(f"{_LENGTH}|.*=.*,.*=.*{sizes}", g))
    )
    text = "".join(p if i % 2 else escape(re.sub(r"\\[a-zA-Z]+|[{}\\]", "", p)) for i, p in enumerate(parts))
    return " ".join(text.split())


def _formula(tex: str) -> str:
    """Spell out siunitx, which no renderer of maths knows, and lift answers out of the formula."""

    def units(names: str) -> str:
        words = re.sub(r"\\(kilo|milli|centi|micro|nano|mega)\s*\\", r"\\\1", names[1:-1])
        return rf"\text{{{' '.join(words.replace(chr(92), ' ').split())}}}"

    tex = re.sub(rf"\\(?:SI|qty)(?:{_OPTION})?({_GROUP})({_GROUP})", lambda m: rf"{m[1][1:-1]}\,{units(m[2])}", tex)
    tex = re.sub(rf"\\(?:si|unit)({_GROUP})", lambda m: units(m[1]), tex)
    tex = re.sub(r"\\ang\{([^{}]*)\}", r"\1^\\circ", re.sub(r"\\num\b|\\ensuremath\b|\\displaystyle\b", "", tex))
    return tex.replace(TAB, r"\quad ").replace(r"\boxed{}", r"\boxed{\quad}")
