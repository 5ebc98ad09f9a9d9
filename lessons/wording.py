"""What a piece of a worksheet is for, as far as its English wording tells."""

import re

_VERBS = (
    "add|answer|calculate|change|choose|circle|combine|compare|complete|compute|convert|correct|count|decide|define|"
    "derive|describe|determine|divide|draw|estimate|evaluate|expand|explain|express|factor|factorise|fill|find|fix|"
    "give|graph|identify|label|list|make|match|multiply|name|order|plot|prove|put|read|reduce|rewrite|round|show|"
    "simplify|sketch|solve|state|subtract|translate|try|underline|use|work out|write"
)
_COMMAND = re.compile(rf"(?:^|[.:!,]\s+)(?:now,? |then )?(?:{_VERBS})\b", re.I)
_MANY = re.compile(r"\b(?:each|these|following|below|every|problems|questions|exercises)\b", re.I)
_PRACTICE = re.compile(r"(?:now,? )?(?:your turn|you try|try (?:these|it)|practi[cs]e\b|on your own)", re.I)
_ANSWERS = re.compile(
    r"(?:.*[:–—-] )?(?:(?:teacher'?s? |worked |selected )?(?:answers|solutions|(?:answer )?key)|mark scheme)"
    r"(?: (?:to|for) (?:the )?(?:part|problem|question|exercise|practice|teacher).*| \(.*\))?[.:]?",
    re.I,
)
_TEACHING = re.compile(
    r"(?:(?:part|section) \w+[.:] |\d+[.)] )?(?:an? |the )?(?:worked |solved |learning |key )?"
    r"(?:(?:examples?|solution|steps|method|objectives?|goals?|materials|remember|reminders?|tips?|hints?|rules?|"
    r"notes?|summary|common mistakes)(?: (?:\d+|[a-e]|one|two|three))?(?:$|\s*[.:(–—,-])|how to\b|steps (?:to|for)\b)",
    re.I,
)
_DIRECTIONS = re.compile(r"(?:instructions|directions)[.:]?", re.I)
_STEPS = re.compile(r"\b(?:steps|solution|method|objectives?|goals?|materials|remember|tips|rules?|how to)\b", re.I)
_THESE_STEPS = re.compile(r"\b(?:(?:these|following) (?:steps|rules|tips)|(?:steps|rules) below|how to)\b", re.I)
_FORM = re.compile(r"(?:(?:student |your )?(?:name|date|class|period|score|teacher)(?![a-z])[\s:_./\\\d]*)+", re.I)
_FOR_OTHERS = re.compile(
    r"\b(?:questions|problems|exercises|items|numbers) #?\d|\bnext (?:\w+ )?(?:page|question)", re.I
)
_BLANK = re.compile(r"_{3}|(?:\\_){3}|=\s*$")


def plain(text: str) -> str:
    """One line, without emphasis."""
    return " ".join(re.sub(r"\*+|(?<!\w)_{1,2}(?=[^\W_])|(?<=[^\s_])_{1,2}(?!\w)", "", text).split())


def asks(text: str) -> bool:
    """It has a question mark or a blank to fill."""
    return "?" in text or bool(_BLANK.search(text))


def commands(text: str) -> bool:
    return bool(_COMMAND.search(plain(text)))


def wordless(text: str) -> bool:
    """Only maths, a figure or a space for the answer."""
    rest = re.sub(r"!\[[^\]\[]*\]\([^()]*\)|<[^<>]*>|\\[a-zA-Z]+(?:\{[a-z*]+\})?|^\W*answer\b", "", text, flags=re.I)
    return not re.search(r"[^\W\d_]{3}", rest)


def is_task(text: str) -> bool:
    return asks(text) or commands(text) or (wordless(text) and bool(re.search(r"\d", text)))


def speaks_of_many(text: str) -> bool:
    return bool(_MANY.search(text))


def instructs(text: str) -> bool:
    """It introduces several problems: "Solve each system", "Your turn"."""
    if _PRACTICE.match(plain(text)):
        return True
    return commands(text) and speaks_of_many(text) and not teaches(text) and not lists_steps(text)


def names_others(text: str) -> bool:
    """It is for other problems than the one above: "Use the table for questions 4 and 5"."""
    return bool(_FOR_OTHERS.search(text))


def teaches(text: str) -> bool:
    """It opens a worked example, a method or some other list that is not for solving."""
    return bool(_TEACHING.match(plain(text)))


def opens_example(text: str) -> bool:
    return teaches(text) and bool(re.search(r"example|solution|method|step|how to", text[:60], re.I))


def opens_directions(text: str) -> bool:
    return bool(_DIRECTIONS.fullmatch(plain(text)))


def lists_steps(text: str) -> bool:
    """It announces a list of steps or facts: "Follow these steps:"."""
    last = re.split(r"[.?!] ", plain(text))[-1]
    return last.endswith(":") and bool((_THESE_STEPS if commands(last) else _STEPS).search(last))


def opens_answers(text: str) -> bool:
    return len(text) < 200 and bool(_ANSWERS.fullmatch(plain(text)))


def is_form(text: str) -> bool:
    """The line for a student's name and the date."""
    return bool(_FORM.fullmatch(plain(text)))
