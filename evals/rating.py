"""A blind rating study: which worksheets, which pair each rater sees next, catch trials and completion codes."""

import hashlib
import hmac
import random
import re
import string
import time
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from datetime import UTC, datetime
from itertools import combinations, permutations
from pathlib import Path
from typing import NamedTuple, Self

from ..lessons import LessonError, load_lesson
from ..lessons.models import repeated
from ..lessons.tables import guard, unguard
from ..runs.folder import RunFolder
from .ballots import DECOY, FORMAT, Ballots, Design, Vote

MAX_WORKSHEETS = 100
MAX_ID = 100
HELD_FOR = 600  # seconds for which a pair on someone's screen counts as taken
_KEPT_OR_LETTER = re.compile(r"\\(?:begin|end)(?:\{.*?\})+|\\[a-zA-Z]+|\]\(.*?\)|^ *\d+[.)] |([^\W_])", re.M)

Pair = tuple[str, str]


class Page(NamedTuple):
    text: str
    figures: Mapping[str, str] = {}


class Trial(NamedTuple):
    """What a rater is shown. The ticket stands for the pair and its sides, and reveals neither."""

    number: int
    left: Page
    right: Page
    ticket: str


def read_pages(sources: Sequence[str], sample: int = 10) -> dict[str, Page]:
    """Worksheet files by their names as typed, or from one run folder a sample across its range of scores."""
    if name := repeated(sources):
        raise LessonError(f"{name}: is named twice; name each worksheet once.")
    if len(sources) > 1 or Path(sources[0]).is_file():
        lessons = {name: load_lesson(name) for name in sources}
        return {name: Page(lesson.worksheet, lesson.figures) for name, lesson in lessons.items()}
    from .human.scores import run_worksheets

    folder = RunFolder.find(sources[0])
    table, figures = run_worksheets(folder), folder.plan().lesson.figures
    texts = dict(zip(table["worksheet"], table["text"], strict=True))
    scores = dict(zip(table["worksheet"], table["score"], strict=True))
    return {name: Page(texts[name], figures) for name in spread(scores, sample)}


def spread(scores: Mapping[str, float], count: int) -> list[str]:
    """The highest, the lowest and the original, then each time the one farthest in score from all those chosen."""
    ranked = sorted(scores, key=scores.__getitem__)
    chosen = [name for name in dict.fromkeys([*ranked[-1:], *ranked[:1], "original"]) if name in scores][:count]
    while len(chosen) < min(count, len(scores)):
        rest = (name for name in ranked if name not in chosen)
        chosen.append(max(rest, key=lambda name: min(abs(scores[name] - scores[other]) for other in chosen)))
    return [name for name in scores if name in chosen]


class Study:
    """Holds the votes file until it is closed. Use it from one thread at a time."""

    def __init__(self, pages: Mapping[str, Page], votes: str | Path, pairs: int = 15, catches: int = 2) -> None:
        if not 2 <= len(pages) <= MAX_WORKSHEETS:
            raise LessonError(
                f"A study needs 2 to {MAX_WORKSHEETS} worksheets, not {len(pages)}; "
                "name more or fewer files, or a run that scored some drafts."
            )
        if odd := [name for name in pages if not name.isprintable() or name == DECOY]:
            raise LessonError(f"{odd[0]!r}: cannot stand in a table of votes; rename the file.")
        self._pages = {guard(name): page for name, page in sorted(pages.items())}
        self._pairs: list[Pair] = list(combinations(self._pages, 2))
        hashes = {name: hashlib.sha256(page.text.encode()).hexdigest()[:16] for name, page in pages.items()}
        self.ballots = Ballots(votes)
        wanted = Design(worksheets=hashes, pairs=min(pairs, len(self._pairs)), catches=catches)
        self.design, self.votes = self.ballots.claim(wanted)
        self.length = self.design.pairs + self.design.catches
        self.token = _sign(self.design, "token")
        self._showing: dict[str, tuple[Pair, float]] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.ballots.release()

    def admit(self, rater: str) -> str:
        """The pass of a participant who has agreed to take part."""
        if not 0 < len(rater) <= MAX_ID or not rater.isprintable():
            raise LessonError(f"Give your participant ID, in at most {MAX_ID} letters, digits or signs.")
        return _sign(self.design, "agreed", rater)

    def code(self, rater: str) -> str:
        return _code(self.design, guard(rater))

    def trial(self, rater: str) -> Trial | None:
        """The rater's next comparison, the same until they vote on it; None when they have finished."""
        rater = guard(rater)
        own = self._own(rater)
        if len(own) >= self.length:
            return None
        rng = random.Random(_sign(self.design, "trial", rater, len(own)))
        side = rng.choice((1, -1))
        if rater in self._showing:
            pair = self._showing[rater][0]
        elif len(own) in self._catch_steps(rater):
            pair = (rng.choice(list(self._pages)), DECOY)
        else:
            pair = self._next_pair(own, rng)
        self._showing[rater] = (pair, time.monotonic())
        left, right = pair[::side]
        pages = self._pages | {DECOY: _garbled(self._pages[pair[0]])} if DECOY in pair else self._pages
        return Trial(len(own) + 1, pages[left], pages[right], _sign(self.design, rater, len(own), left, right))

    def vote(self, rater: str, ticket: str, choice: str) -> None:
        """Save a choice of `left`, `right` or `tie`. A ticket counts once, and outlives a restart."""
        if choice not in ("left", "right", "tie"):
            raise LessonError("Choose worksheet A, worksheet B or a tie.")
        rater = guard(rater)
        step = len(self._own(rater))
        for left, right in permutations([*self._pages, DECOY], 2):
            if ticket == _sign(self.design, rater, step, left, right):
                a, b = sorted((left, right), key=[*self._pages, DECOY].index)
                sides = {"left": "a", "right": "b"} if left == a else {"left": "b", "right": "a"}
                winner = sides.get(choice, "tie")
                catch = "" if b != DECOY else "passed" if winner == "a" else "failed"
                now = datetime.now(UTC).isoformat(timespec="seconds")
                self.ballots.append(vote := Vote(rater, a, b, winner, str(FORMAT), now, sides["left"], catch))
                self.votes.append(vote)
                self._showing.pop(rater, None)
                return

    def _own(self, rater: str) -> list[Vote]:
        return [vote for vote in self.votes if vote.rater == rater]

    def _catch_steps(self, rater: str) -> list[int]:
        """Never the first, so that the rater has seen what real worksheets look like."""
        return random.Random(_sign(self.design, "catches", rater)).sample(range(1, self.length), self.design.catches)

    def _next_pair(self, own: Sequence[Vote], rng: random.Random) -> Pair:
        """First join up the graph, then even out the pairs, then show the rater what they have seen least.

        The votes of raters who failed a catch trial will be dropped, so their pairs are offered again.
        """
        failed = {vote.rater for vote in self.votes if vote.catch == "failed"}
        taken = Counter((vote.a, vote.b) for vote in self.votes if not vote.catch and vote.rater not in failed)
        group = _groups(self._pages, taken)
        taken.update(pair for pair, since in self._showing.values() if time.monotonic() < since + HELD_FOR)
        done = {(vote.a, vote.b) for vote in own}
        seen = Counter(name for pair in done for name in pair)

        def order(pair: Pair) -> tuple[bool, int, int, float]:
            return group[pair[0]] == group[pair[1]], taken[pair], seen[pair[0]] + seen[pair[1]], rng.random()

        return min([pair for pair in self._pairs if pair not in done] or self._pairs, key=order)


def raters(votes: str | Path) -> list[dict[str, str | int | None]]:
    """Each rater's counts, and their completion code if they finished. The study may be running."""
    ballots = Ballots(votes)
    design = ballots.design()
    counts: dict[str, Counter[str]] = {}
    for vote in ballots.votes():
        counts.setdefault(vote.rater, Counter())[vote.catch] += 1
    return [
        {"rater": unguard(rater), "votes": count[""], "passed": count["passed"], "failed": count["failed"]}
        | {"code": _code(design, rater) if count.total() >= design.pairs + design.catches else None}
        for rater, count in counts.items()
    ]


def _sign(design: Design, *parts: object) -> str:
    return hmac.new(design.secret.encode(), repr(parts).encode(), "sha256").hexdigest()[:32]


def _code(design: Design, rater: str) -> str:
    """Consonants only: no word, no number for a spreadsheet to rewrite, and no 0 or 1 to misread."""
    return _sign(design, "code", rater)[:8].translate(str.maketrans("0123456789abcdef", "BCDFGHJKMNPRSTXZ"))


def _groups(names: Iterable[str], pairs: Iterable[Pair]) -> dict[str, str]:
    """For each worksheet, one name shared by all that the pairs connect it to."""
    group = {name: name for name in names}
    for a, b in pairs:
        if group.keys() >= {a, b} and group[a] != group[b]:
            group = {name: group[a] if label == group[b] else label for name, label in group.items()}
    return group


def _garbled(page: Page) -> Page:
    """The same layout with nonsense in it: alike at a glance, and plainly useless to anyone who reads."""
    rng = random.Random(page.text)
    text = _KEPT_OR_LETTER.sub(lambda found: rng.choice(string.ascii_lowercase) if found[1] else found[0], page.text)
    return page._replace(text=text)
