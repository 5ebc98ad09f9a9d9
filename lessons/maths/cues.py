"""The words that say what a piece of maths is doing: posed, derived, concluded, or wrong on purpose."""

import re


def _cue(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(f"(?:{pattern})" for pattern in patterns), re.IGNORECASE | re.MULTILINE)


# The shape of a document.
KEY = _cue(r"(?:.{0,80}: )?(?:answer key|answers|solutions|key)\W*$")
EXAMPLE = _cue(r"(?:worked |another |faded )?example\b")
PRACTICE = _cue(r"(?:now )?(?:you try|try (?:it|this|these|one)|your turn|practi[cs]e|next problem)\b")
CONTINUES = _cue(r"(?:worked |final |the )?(?:solution|answer|step|check|verif|hint|method|conclusion|explan|set.?up)")
WORKED = _cue(r"^(?:worked |the )?(?:solution|example|working|step)\b")
SET_UP = _cue(r"\blet (?:'s )?[a-z]\b", r"\b(?:the|this|a|following) system\b", r"\b(?:have|get|two) equations\b")
STEP_VERB = _cue(
    r"(?:first|next|then|now|so|from|add|subtract|multiply|divide|substitut|simplif|combin|distribut|expand|isolat"
    r"|rearrang|plug|check|solve (?:for|the (?:first|second))|start|swap|eliminat|write (?:down )?the)"
)

# The role of an equation.
JOINER = _cue(r"\W*(?:and|with)?\W*")
POSED = _cue(r"\b(?:solve|consider|given|suppose|let|graph|evaluate|find|what|which|for example|another)\b")
ASSUMED = _cue(r"\b(?:if|when|whenever|where|given|suppose|assume|let|try|test|at|for|choose|pick|take|set|know)\b")
DERIVED = _cue(
    r"\b(?:both sides|each side|substitut(?!ion)|simplif|rearrang|isolat|distribut|expand|factor(?:ing|ise|ize)?\b)",
    r"\b(?:eliminat(?!ion)|combin|plug|rewrit|check|verif|solving|becomes|solve (?:[\w ]+ )?for\b)|→",
    r"\b(?:add|subtract|multipl|divid)\w* (?:by |through |them\b|\W*\d|(?:\w+ ){0,3}equations?\b)",
    r"\bfrom (?:the )?(?:first |second )?(?:equation|eq\b|\(\d\))",
)
CONCLUDED = _cue(r"\b(?:so|thus|therefore|hence|then|gives?|giving|get|gets|find|found|answer|solutions?|solv\w+)\b")
REWRITTEN = _cue(
    r"\b(?:simplif|expan[ds]|factor|distribut|like terms|identity|multipl\w+ out|foil\b)",
    r"\b(?:remov|open|clear)\w* (?:the )?(?:brackets|parenthes)",
)
TESTING = _cue(r"\bis\b.{0,40}\ba solution\b.*\?", r"\b(?:whether|(?:check|see|decide|determine) if)\b.{0,60}solution")
ANSWER = _cue(r"\b(?:answer|solution)(?: to [\w ]+?)?(?: is\b| ?:)", r"\b(?:meet|intersect|cross) at\b")

# Maths that is wrong on purpose.
TO_JUDGE = _cue(
    r"\btrue (?:or|/) ?false|\btrue/false|\bT ?(?:/|or) ?F\b|\bright or wrong",
    r"\berror analysis|\bdo you agree|\bwho is (?:right|corr)",
    r"(?:^|[.:,] |and |you )(?:find|spot|identify|explain|correct|fix|circle|describe) (?:and \w+ )?"
    r"(?:the|his|her|their|each|\w+'s) (?:error|mistake)",
    r"(?:^|help \w+ |you )(?:correct|fix) (?:it|them)\b|^(?:common )?(?:mistakes|errors"
    r"|misconceptions)(?: to avoid)?:?$",
    r"\b(?:what|where)\b.{0,30}\b(?:wrong|mistake|error)\b.{0,40}\?",
    r"\bis (?:this \w+|\w+(?:'s \w+)?) (?:right|correct|true)\?",
    r"\b(?:which|whether)\b.{0,40}\b(?:true|false|incorrect|correct(?=\?))\b",
    r"\b(?:circle|tick|select|choose|underline) (?:all )?(?:the|each) (?:true|false|correct|incorrect)\b",
)
SHOWN_WRONG = _cue(
    r"\b(?:mistakes?|errors?|misconceptions?|trap|slip)(?: here| to avoid| \w+ make)?(?: is| are| would be| ?[:.—-])",
    r"\b(?:wrong|incorrect|false)(?: \w+)? ?:|\bnon-?example",
    r"\b(?:incorrectly|mistakenly|wrongly|tempt(?:ing|ed))\b|[✗✘❌]",
    r"\b(?:do not|don't|never|cannot|can't|wrong to) (?:just )?(?:write|say|think|assume|conclude|add|do)\b",
    r"(?<!problem )(?<!question )(?<!rule )(?<!equation )"
    r"\b(?:says|said|claims|claimed|wrote|writes|thinks|thought)\b(?! (?:to|s?he|they)\b)",
    r"\b(?:students|people|might|may) (?:\w+ )?(?:write|say|think)\b|\b(?:not true|false) that|\b(?:not|whether) $",
)
CALLED_WRONG = _cue(
    r"^[^=]{0,40}?(?:\b(?:is|be|was) (?:an? |clearly )?(?:common )?(?:wrong|false|incorrect|mistake|error|impossible)"
    r"|\b(?:not|never|isn't|cannot be|can't be) (?:true|correct|right|a solution)|\bcontradiction"
    r"|\bdoes(?: not|n't) work|[✗✘❌])",
    r"^\W*(?:wrong|false|incorrect)\b",
)
CORRECTED = _cue(
    r"(?<!is )\b(?:correct(?:ly|ion|ed)?|right (?:way|answer))\b(?! (?:the[ms]?e?|his|her|it|this|each|any)\b|\?)",
    r"\b(?:instead(?! of)|actually|really|in fact|should (?:be|have))\b|^(?:worked )?(?:solution|answer)\b|[✓✔✅]",
)
NOT_UNIQUE = _cue(
    r"(?!.*\bif\b)(?:so|thus|therefore|answer|the(?:re| system))\b.*\b(?:no|infinitely many) solutions?\b"
)

# Maths that the checker does not read.
OTHER_ARITHMETIC = _cue(r"\bp?mod(?:ulo)?\b|\bbase[- ](?:\d\b|two)|\bbinary\b|\bboolean\b|≡|\\equiv")
BEYOND = re.compile(
    r"[∪∩∈∉⊂⊆⊃⊇∅∀∃∧∨¬∫∑∏∂∞⇌]|\\(?:cup|cap|in|notin|subset\w*|emptyset|forall|exists|land|lor|neg|int|sum|prod|lim|ce)\b"
    r"|= ?\\?\{|\bd[a-z]?/d[a-z]\b|\b[fgy]'+[( ]|\b(?:sin|cos|tan|log|ln|lim)(?![a-z])[^=]{0,40}="
    r"|\d!+ ?=|\+ ?(?:…|\.\.\.)|\b[fg]\(-?[\d.]+\) ?= ?-?[\d.]+(?:\.?$|,)"
    r"|\b\d?(?:[A-Z][a-z]?_?\d?)*[A-Z][a-z]?_?\d\w*(?:\(\w+\))? ?(?:→|\+ \d? ?[A-Z].*→)"
    r"|→ ?\d* ?(?:[A-Z][a-z]?_?\d?){2,}\b(?! ?=)|\b(?i:proof|prove|induction|inductive|derivative|integral|for all)\b"
)
