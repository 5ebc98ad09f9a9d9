"""Read a roster or pre-test table as marks alone. No cell leaves this file, not even in an error: it may be a name."""

import math
import re
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

from .files import LessonError
from .grids import Row, read_grid

MAX_STUDENTS, MAX_SKILLS = 5000, 8
USUAL_TOTALS = {1: 0, 5: 3, 10: 7, 20: 14, 100: 60}  # each with the top mark above which it is taken as meant

_NUMBER = r"\d{1,12}(?:[.,]\d+)?"
_MARK = re.compile(rf"'?(?:level |l)?({_NUMBER}) ?(?:(%)|(?:/|out of|of) ?({_NUMBER}))?")
_TOTAL = re.compile(
    rf"[(\[]? ?(?:(?<!\d)/|out of|\bmax\b\.?:?|\b[01] ?[-–] ?(?=\d+[)\]])) ?({_NUMBER})\W*$"
    r"|\((\d{1,3})(?: ?[a-z]+)?\)$"
)
_PERCENT = re.compile(r"%|\bper ?cent(?:age)?\b|\bpct\b")
_WHO = re.compile(
    r"(?:(?:student|pupil|learner|child|first|last|full|given|family|sur|fore|user)(?:'?s)?[ -]?)*"
    r"(?:names?|id|e-?mail)?"
)
_ABOUT = re.compile(
    r"\b(?:\w*id|name|no|nr|number|roll|seat|age|year|class|period|section|room|form|phone|zip|born|dob|date|rank|"
    r"attendance|absences?|absent|time|minutes|sex|gender|iep|ell|eal|sen|notes?|comments?|grade level)$|^#?$|^date\b"
)
_SCORE = re.compile(
    r"(?:(?:pre|pre-?test|baseline|diagnostic|test|quiz|total|overall|raw|score|mark|point|result|correct|"
    r"level|ability|proficiency|attainment|grade|average|mean|sum)s?\W*)*"
)
_QUESTION = re.compile(r"(?:q|question|item|problem|p|#)?[ .#]?\d{1,3}[a-z]?(?:[.:) ].*)?")
_MOST = re.compile(
    r"out of|(?:points|marks) (?:possible|available)|possible points|maximum.*|max\.? (?:score|mark|point)s?"
)
_SUMMARY = re.compile(r"(?:class |overall )?(?:average|avg|mean|median|total|sum|minimum|std ?dev)s?(?: score)?\W*")
_ABSENT = {"", "absent", "abs", "ab", "ill", "sick", "away", "missing", "excused", "ex", "exempt", "na", "n/a", "#n/a",
           "nan", "-", "--", "–", "—", "?", "not taken", "did not sit"}  # fmt: skip
_LEVELS = {
    word: level
    for level, words in enumerate(
        [
            "low,weak,novice,beginner,beginning,emerging,struggling,well below,far below,below basic",
            "below,below average,basic,developing,approaching,working towards",
            "medium,middle,mid,average,typical,intermediate,on,at,expected",
            "high,strong,above,above average,proficient,secure,confident,meeting,meets",
            "advanced,exceeding,exceeds,mastered,mastery,expert,greater depth,well above",
        ],
        1,
    )
    for word in words.split(",")
}
_LETTERS = {"a": 5, "b": 4, "c": 3, "d": 2, "e": 1, "f": 1}
_TICKS = dict.fromkeys(["y", "yes", "right", "correct", "true", "✓", "✔"], 1) | dict.fromkeys(
    ["n", "no", "wrong", "incorrect", "false", "x", "✗", "✘"], 0
)

Mark = tuple[float, float | None]  # what was earned, and out of how much if the cell says


@dataclass(frozen=True)
class Marks:
    """Each present student's share of the marks in each skill; `skills` is empty where there is one score."""

    skills: list[str]
    shares: list[list[float]]
    notes: list[str]


@dataclass
class _Column:
    place: int
    title: str
    total: float | None
    cells: dict[int, str]  # by the row's number

    @property
    def name(self) -> str:
        return f"column {self.place + 1}"

    def mark(self, cell: str) -> Mark | None:
        if found := _MARK.fullmatch(cell):
            return _float(found[1]), 100 if found[2] else _float(found[3]) if found[3] else None
        if level := _level(cell) or (_SCORE.fullmatch(self.title) and _LETTERS.get(cell.rstrip("+-*"))):
            return level, 5
        return (_TICKS[cell], 1) if cell in _TICKS and _QUESTION.fullmatch(self.title) else None

    def marks(self) -> list[Mark]:
        return [mark for cell in self.cells.values() if (mark := self.mark(cell))]

    def holds_marks(self) -> bool:
        marks, bare = self.marks(), [earned for earned, total in self.marks() if not total]
        if not marks or 2 * len(marks) < sum(cell not in _ABSENT for cell in self.cells.values()):
            return False
        if self.total or _QUESTION.fullmatch(self.title):
            return True
        # A student's number, or the school year under "grade".
        labels = bool(bare) and (min(bare) > 1000 or self.title in ("group", "set", "team", "table"))
        year = self.title == "grade" and len(bare) > 1 and len(set(bare)) == 1
        return not (labels or year or _WHO.fullmatch(self.title) or _ABOUT.search(self.title))


def read_marks(path: str | Path, skills: Collection[str] = (), out_of: float | None = None) -> Marks:
    """Columns named after `skills` are used if there are any; else other skills', one score's, or the questions'."""
    columns, by_student = _read(Path(path))
    known = {_title(skill): skill for skill in skills}
    named = [column for column in columns if column.title in known and column.marks()]
    usable = [column for column in columns if column.holds_marks()]
    scores = [column for column in usable if _SCORE.fullmatch(column.title)]
    questions = [column for column in usable if _QUESTION.fullmatch(column.title)]
    others = [column for column in usable if column not in scores + questions]
    by_question = not named and len(others) < 2 and bool(questions) and not any(score.total for score in scores)
    chosen = named or (others if len(others) > 1 else questions if by_question else _one(path, scores or others))
    if not by_question and len(chosen) > MAX_SKILLS:
        raise LessonError(
            f"{path}: {len(chosen)} columns look like skills, and the limit is {MAX_SKILLS}; give each student a row, "
            "and head questions Q1, Q2 and so on."
        )
    notes = [f"Marks were read from column{'s' * (len(chosen) > 1)} {', '.join(str(c.place + 1) for c in chosen)}."]
    notes += _fill_totals(path, chosen, by_question, out_of)
    rows = [[_checked(path, column, number) for column in chosen] for number in chosen[0].cells]
    present = [row for row in rows if any(row)]
    notes += [f"{len(rows) - len(present)} of {len(rows)} students have no marks, and were left out."] * (
        present != rows
    )
    if by_question:
        return Marks([], [[_summed(row, chosen)] for row in present], notes)
    shares = [[mark and mark[0] / mark[1] for mark in row] for row in present]
    means = [fmean(share for share in row if share is not None) for row in shares]
    # In a table turned on its side the headers are students, so only those over rows of students become skills.
    if named or (len(chosen) > 1 and not known and by_student and len(present) > len(chosen)):
        if len(titles := list(dict.fromkeys(known.get(c.title, c.title) for c in chosen))) < len(chosen):
            raise LessonError(f"{path}: two columns of marks have the same header; keep one.")
        filled = [[mean if share is None else share for share in row] for row, mean in zip(shares, means, strict=True)]
        return Marks(titles, filled, notes)
    notes += ["They were averaged, as their headers are not known to be the lesson's skills."] * (len(chosen) > 1)
    return Marks([], [[mean] for mean in means], notes)


def _read(path: Path) -> tuple[list[_Column], bool]:
    """The columns, and whether the table says that each row is a student."""
    try:
        header, first, body, _ = read_grid(path, _header_worth)
    except LessonError as error:
        raise LessonError(re.sub("the sheets .* all hold", "several sheets hold", str(error))) from None
    if not header:
        raise LessonError(f"{path}: no header row was found; add one such as name,score.")
    header = [_tidy(cell) for cell in header]
    rows = {number: [_tidy(cell) for cell in row] for number, row in enumerate(body, first)}
    labels = {number: next(filter(None, row), "") for number, row in rows.items()}
    most = next((rows[number] for number in rows if _MOST.fullmatch(labels[number])), [""] * len(header))
    students = [n for n, label in labels.items() if label and not _MOST.fullmatch(label) and rows[n] != header]
    students = [n for n in students if not _SUMMARY.fullmatch(labels[n]) or not any(rows[n][1:])]
    if len(students) > MAX_STUDENTS:
        raise LessonError(f"{path}: over the limit of {MAX_STUDENTS:,} students; keep one class or year.")
    if any(re.fullmatch(r"(?:q|question) ?1|scores?|marks|level", labels[number]) for number in students):
        raise LessonError(f"{path}: the students seem to be in columns; give each student a row.")
    columns = [
        _Column(place, _title(cell), _total(cell, most[place]), {n: rows[n][place] for n in students})
        for place, cell in enumerate(header)
    ]
    if beside := [column for column, cell in zip(columns, header, strict=True) if _is_total(cell)]:
        for column in columns:
            if not column.total and _SCORE.fullmatch(column.title) and column not in beside:
                pairs = zip(column.cells.items(), beside[0].cells.values(), strict=True)
                column.cells = {n: f"{a}/{b}" if b and re.fullmatch(_NUMBER, a) else a for (n, a), b in pairs}
    return [column for column in columns if column not in beside], any(map(_names_students, header))


def _header_worth(row: Row) -> int:
    cells = [cell for cell in map(_tidy, row) if cell]
    if len(cells) == 1 and re.search(r"[,;]", cells[0]):  # A whole row, split at the wrong separator.
        return 0
    if any(map(_names_students, cells)):
        return 1000 + len(cells)
    return 0 if any(_MARK.fullmatch(cell) or _level(cell) or cell in _ABSENT for cell in cells) else len(cells)


def _names_students(cell: str) -> bool:
    return bool(cell and _WHO.fullmatch(_title(cell)) and _title(cell))


def _is_total(cell: str) -> bool:
    return bool(_MOST.fullmatch(cell)) or cell in ("max", "possible", "total possible")


def _tidy(cell: str) -> str:
    return " ".join(cell[:200].casefold().replace("_", " ").split())


def _title(header: str) -> str:
    """A header without what it says of the scale: "Adding score (/10)" is "adding"."""
    title = re.sub(r"\(\W*\)", "", _PERCENT.sub("", _TOTAL.sub("", _tidy(header)))).strip(" :*,-")
    return (
        title if _SCORE.fullmatch(title) or title == "grade level" else re.sub(r" (?:score|level|mark)s?$", "", title)
    )


def _total(header: str, most: str) -> float | None:
    if found := _TOTAL.search(header):
        return _float(found[1] or found[2])
    return 100 if _PERCENT.search(header) else _float(most) if re.fullmatch(_NUMBER, most) else None


def _level(cell: str) -> int | None:
    return _LEVELS.get(re.sub(r" (?:grade level|grade|level|expectations?|standards?)$", "", cell))


def _float(text: str) -> float:
    return float(text.replace(",", "."))


def _one(path: str | Path, columns: list[_Column]) -> list[_Column]:
    if not columns:
        raise LessonError(f"{path}: no column holds marks; add one headed 'score /20', 'score %' or 'level' (1 to 5).")
    # A percentage beside a raw score is the same mark, and a level or a grade is a coarser one.
    percents = [c for c in columns if not c.title or c.title.startswith("percent")]
    finest = [column for column in columns if not re.search("level|grade|ability", column.title)]
    if len(best := percents or finest or columns) > 1:
        raise LessonError(f"{path}: {best[0].name} and {best[1].name} could each be the score; keep one.")
    return best


def _fill_totals(path: str | Path, columns: list[_Column], by_question: bool, out_of: float | None) -> list[str]:
    """Give each column the total that its bare numbers are out of, and say what was assumed."""
    for column in columns:
        stated = {total for _, total in column.marks() if total}
        column.total = column.total or out_of or (stated.pop() if len(stated) == 1 else None)
    bare = [column for column in columns if not column.total and any(not total for _, total in column.marks())]
    if not bare:
        return []
    if by_question:
        for column in bare:
            column.total = max(1, *(earned for earned, _ in column.marks()))
        return ["Each question was taken to be out of its highest mark."] * any(c.total != 1 for c in bare)
    top = max(earned for column in bare for earned, _ in column.marks())
    levels = 1 <= top <= 5 and all("level" in column.title for column in bare)
    total = 5 if levels else next((total for total, least in USUAL_TOTALS.items() if least < top <= total), None)
    if not total:
        raise LessonError(
            f"{path}: the table does not say what the marks in {bare[0].name} are out of; give --out-of N, "
            "or end the header with '/20', '%' or, for levels, '/5'."
        )
    for column in bare:
        column.total = total
    scale = "levels or marks out of 5" if total == 5 else f"out of {total}"
    return [f"The marks were taken to be {scale}; if they are not, give --out-of N."]


def _checked(path: str | Path, column: _Column, number: int) -> tuple[float, float] | None:
    if (cell := column.cells[number]) in _ABSENT:
        return None
    if not (mark := column.mark(cell)):
        raise LessonError(f"{path}, row {number}: {column.name} holds no mark; correct it, or write 'absent'.")
    earned, total = mark[0], column.total if mark[1] is None else mark[1]
    if not total or earned > total:
        raise LessonError(f"{path}, row {number}: the mark in {column.name} is above its total; correct one of them.")
    return earned, total


def _summed(row: list[tuple[float, float] | None], columns: list[_Column]) -> float:
    """A student who sat the test earns nothing for a question left blank."""
    marks = [mark or (0, column.total or 1) for mark, column in zip(row, columns, strict=True)]
    return math.fsum(earned for earned, _ in marks) / math.fsum(total for _, total in marks)
