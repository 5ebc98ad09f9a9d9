"""Which changes are open to a draft, ranked by how changes of their kind have fared in this run."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass

from ..agents.actor import LABELS, Change, Kind, opening_steps
from ..agents.agent import Wishes
from ..agents.solver import Solution
from ..lessons import Problem, Sheet, parse
from ..lessons.edits import stems
from ..lessons.keys import stem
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
REASONS = {
    "example": "Beginners learn a method faster from studying a solution than from searching for one.",
    "faded": "A half-finished solution bridges the gap between reading an example and working alone.",
    "hint": "A first step keeps a stuck student working without giving the answer.",
    "misconception": "Naming a likely mistake helps students to catch it.",
    "variety": "Varied problems help a method to carry over to new ones.",
    "cut": "Less to read leaves more attention for the problems.",
    "reword": "Other words may be clearer.",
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
    """Up to `count` problems that a model can see and that have no notes.

    A section at a time: first ones, then every other one, then the rest.
    """
    ranks = {index: (place % 2, place) for group in sections(sheet) for place, index in enumerate(group)}
    open_ = (index for index in ranks if not sheet.problems[index].notes and not sheet.problems[index].blind)
    return sorted(sorted(open_, key=ranks.__getitem__)[:count])


def _worked(sheet: Sheet) -> set[int]:
    labels = (f"**{LABELS['example']}", f"**{LABELS['faded']}")
    return {index for index, one in enumerate(sheet.problems) if any(note.startswith(labels) for note in one.notes)}


def _spoils_a_part(sheet: Sheet, index: int, worked: Collection[int]) -> bool:
    """Working for 3b tends to pass through the answer to 3a."""
    label, before = sheet.problems[index].label, sheet.problems[index - 1].label
    return index > 0 and index - 1 not in worked and before != label and stem(before) == stem(label)


class Menu:
    """`solutions` are keyed by the original's problems. A `small` writer only adds and cuts notes."""

    def __init__(
        self,
        original: str,
        solutions: Mapping[int, list[Solution]],
        kinds: Collection[str],
        small: bool,
        wishes: Wishes | None = None,
    ) -> None:
        problems, self._wishes = parse(original).problems, wishes or Wishes()
        self._solutions = {
            self._name(problems[index]): trusted
            for index, found in solutions.items()
            if (trusted := [solution for solution in found if solution.basis != "none"])
        }
        # Asked for a guiding question, a small writer names the very method that students are to discover.
        self._kinds = set(kinds) - ({"hint"} if small and self._wishes.purpose == "inquiry" else set())
        self._small = small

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

    def only_notes_left(self, worksheet: str, examples: int) -> bool:
        """Whether the worksheet has so many examples, and all that a small writer could add is a hint or a warning."""
        if not self._small or len(_worked(parse(worksheet))) < examples:
            return False
        return not any(change.kind in ("example", "reword") for change in self.ranked(worksheet, []))

    def _name(self, problem: Problem) -> tuple[str, ...]:
        """Where problems may be edited, a solution does not outlive a change to their instruction."""
        return problem.label, problem.text, problem.lead * self._wishes.edit_problems

    def _options(self, worksheet: str, uses: Counter[str]) -> Iterator[Change]:
        sheet = parse(worksheet)
        found = [[] if problem.blind else self._solutions.get(self._name(problem), []) for problem in sheet.problems]
        for kind, indices in self._notes(sheet, found):
            *others, last = (sheet.problems[index].label for index in indices)
            name = f"{NAMES[kind]} problem {last}"
            name = f"Add worked examples to problems {', '.join(others)} and {last}" if others else name
            # A change that is tried again gets another solution, where there is one.
            solutions = [found[index][uses[name] % len(found[index])] if found[index] else None for index in indices]
            yield Change(kind, name, tuple(zip(indices, solutions, strict=True)), why=REASONS[kind])

        leads = "\n".join(problem.lead for problem in sheet.problems)
        spared = stems(worksheet)
        for block in sheet.blocks:
            if words(block.text) <= 5 or parse(block.text).figures or block in spared:
                continue
            if block.kind == "problem" and block.problem is not None and self._wishes.edit_problems:
                if not (problem := sheet.problems[block.problem]).notes and not problem.blind:
                    yield Change("reword", f"Reword problem {problem.label}", block=block, why=REASONS["reword"])
            elif block.kind == "text":
                place = '"' + " ".join(block.text.replace("*", "").split()[:6]) + '…"'
                if block.problem is not None:
                    place = f"the note under problem {sheet.problems[block.problem].label}"
                yield Change("reword", f"Reword {place}", block=block, why=REASONS["reword"])
                # Problems may depend on any other text of the teacher's, such as a table or a definition.
                if (block.problem is not None or not self._small) and block.text not in leads:
                    yield Change("cut", f"Cut {place}", block=block, why=REASONS["cut"])
        if not self._small:
            yield Change("variety", "Add problems that vary the format and the numbers", why=REASONS["variety"])

    def _notes(self, sheet: Sheet, found: list[list[Solution]]) -> Iterator[tuple[Kind, list[int]]]:
        """One note a problem. Half the problems, of the sheet and of each section, stay for the student to solve."""
        worked = _worked(sheet)
        free, room = worth_solving(sheet, len(found)), len(found) // 2 - len(worked)
        roomy = [group for group in sections(sheet) if room > 0 and 2 * len(worked.intersection(group)) < len(group)]
        ready = {index for index in free if found[index] and not _spoils_a_part(sheet, index, worked)}
        solvable = [[index for index in group if index in ready] for group in roomy]
        firsts = [open_[0] for open_, group in zip(solvable, roomy, strict=True) if open_ and worked.isdisjoint(group)]
        if min(room, len(firsts)) > 1:
            yield "example", firsts[: min(room, 3)]
        # An example is best followed by a problem to try alone.
        for index in sorted(free, key=lambda i: (i not in firsts, len(worked & {i - 1, i + 1}))):
            if group := next((group for group in roomy if index in group and index in ready), None):
                yield "example", [index]
                if worked.intersection(group) and all(map(opening_steps, found[index])):
                    yield "faded", [index]
            if sheet.problems[index].pictured and not found[index]:
                continue
            # A small writer's prose is trusted only beside checked working, or where there is nothing else to offer.
            if not self._small or not self._solutions or any("=" in " ".join(one.steps) for one in found[index]):
                yield "hint", [index]
                yield "misconception", [index]
