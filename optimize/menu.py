"""Which changes are open to a draft, ranked by how changes of their kind have fared in this run."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass

from ..agents.actor import LABELS, Change, Kind, opening_steps
from ..agents.solver import Solution
from ..lessons import Sheet, parse
from ..scoring.passages import words

# The gain expected of each kind before it is tried. It counts as one try.
PROMISE: dict[Kind, float] = {
    "example": 0.06,
    "faded": 0.04,
    "variety": 0.035,
    "hint": 0.03,
    "misconception": 0.03,
    "cut": 0.01,
    "reword": 0.01,
}
NAMES = {
    "example": "Add a worked example to",
    "faded": "Start the solution of",
    "hint": "Add a hint to",
    "misconception": "Warn of a common mistake in",
}


@dataclass(frozen=True)
class Trial:
    """A change that was tried on `parent`, and its gain over it: None if rejected."""

    parent: str
    change: Change
    gain: float | None


def sections(sheet: Sheet) -> list[list[int]]:
    """The problems' indices, grouped by the instruction that they share."""
    groups: dict[str, list[int]] = {}
    for index, problem in enumerate(sheet.problems):
        groups.setdefault(problem.lead, []).append(index)
    return list(groups.values())


def worth_solving(sheet: Sheet, count: int) -> list[int]:
    """Up to `count` problems without notes, a section at a time: first ones, then every other one, then the rest."""
    ranks = {index: (place % 2, place) for group in sections(sheet) for place, index in enumerate(group)}
    return sorted(sorted((i for i in ranks if not sheet.problems[i].notes), key=ranks.__getitem__)[:count])


class Menu:
    """`solutions` are keyed by the original's problems. A `small` writer adds no prose where the key has its own."""

    def __init__(
        self, original: str, solutions: Mapping[int, list[Solution]], kinds: Collection[str], small: bool
    ) -> None:
        problems = parse(original).problems
        self._solutions = {
            (problems[index].label, problems[index].text): trusted
            for index, found in solutions.items()
            if (trusted := [solution for solution in found if solution.basis != "none"])
        }
        self._kinds, self._small = kinds, small

    def ranked(self, worksheet: str, trials: Sequence[Trial]) -> list[Change]:
        """The changes not yet tried on this worksheet, the most promising first, with the kinds taking turns."""
        tried = {trial.change.name for trial in trials if trial.parent == worksheet}
        uses = Counter(trial.change.name for trial in trials)
        options = [
            change
            for change in self._options(worksheet, uses)
            if change.kind in self._kinds and (change.name not in tried or change.kind in ("variety", "reword"))
        ]
        seen: Counter[str] = Counter()
        worth = []
        for change in sorted(options, key=lambda change: uses[change.name]):
            gains = [trial.gain or 0.0 for trial in trials if trial.change.kind == change.kind]
            seen[change.kind] += 1
            worth.append((max(PROMISE[change.kind] + sum(gains), 1e-4) / (1 + len(gains)) / seen[change.kind], change))
        return [change for _, change in sorted(worth, key=lambda pair: -round(pair[0], 6))]

    def _options(self, worksheet: str, uses: Counter[str]) -> Iterator[Change]:
        sheet = parse(worksheet)
        free = worth_solving(sheet, len(sheet.problems))
        found = {i: self._solutions.get((sheet.problems[i].label, sheet.problems[i].text), []) for i in free}

        def on(kind: Kind, *indices: int) -> Change:
            *others, last = (sheet.problems[index].label for index in indices)
            name = (
                f"Add worked examples to problems {', '.join(others)} and {last}"
                if others
                else f"{NAMES[kind]} problem {last}"
            )
            # A change that is tried again gets another solution, where there is one.
            return Change(
                kind, name, tuple((i, found[i][uses[name] % len(found[i])] if found[i] else None) for i in indices)
            )

        def has(index: int, *kinds: str) -> bool:
            return any(LABELS[kind] in note[:25] for note in sheet.problems[index].notes for kind in kinds)

        # At least half the problems stay for the student to solve.
        room = len(sheet.problems) // 2 - sum(has(index, "example", "faded") for index in range(len(sheet.problems)))
        bare = [group for group in sections(sheet) if not any(has(index, "example") for index in group)]
        firsts = [solved[0] for group in bare if (solved := [index for index in group if found.get(index)])][
            : min(room, 4)
        ]
        if room > 1 and len(firsts) > 1:
            yield on("example", *firsts)
        # An example is best followed by a problem to try alone.
        for index in sorted(free, key=lambda i: (i not in firsts, (i - 1 not in free and i > 0) + (i + 1 not in free))):
            solution = found[index][0] if found[index] else None
            if solution and room > 0:
                yield on("example", index)
                if all(map(opening_steps, found[index])) and not any(index in group for group in bare):
                    yield on("faded", index)
            if not (self._small and solution and solution.basis == "key" and "=" not in " ".join(solution.steps)):
                yield from (
                    on(kind, index)
                    for kind in ("hint", "misconception")
                    if solution or not self._solutions or not self._small
                )

        leads = "\n".join(problem.lead for problem in sheet.problems)
        for block in sheet.blocks:
            if block.kind == "text" and words(block.text) > 5:
                opening = " ".join(block.text.replace("*", "").split()[:6])
                place = (
                    f'"{opening}…"'
                    if block.problem is None
                    else f"the note under problem {sheet.problems[block.problem].label}"
                )
                yield Change("reword", f"Reword {place}", block=block)
                if block.text not in leads and "![" not in block.text and "|" not in block.text:
                    yield Change("cut", f"Cut {place}", block=block)
        if not self._small:
            yield Change("variety", "Add problems that vary the format and the numbers")
