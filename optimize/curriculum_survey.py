"""What there is to do in a folder. Only files that changed are read, and no model is asked."""

import hashlib
import os
from collections import Counter, defaultdict
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ..lessons import Lesson, LessonError, load_lesson, parse
from ..lessons.documents import MAX_FILE_BYTES
from ..lessons.files import read_bytes
from ..lessons.maths import check
from ..lessons.roster import with_roster
from ..lessons.tables import read_items
from ..llm import Servers
from ..runs import RunError
from ..runs.queue import Entry, QueueFolder, Skipped, Summary
from ..runs.settings import Plan, Settings
from ..scoring.gates import describe, flags
from ..scoring.leaks import tokens
from .curriculum_files import Shelf, Source, is_output, writable
from .curriculum_manifest import find_manifest, own_settings, read_manifest
from .meter import Watcher
from .run import plan_for
from .setup import prepare

SAME_WORDS = 0.9  # the share of words that a worksheet and its PDF copy have in common, with all their numbers
_FILES = ("test", "key", "roster")


@dataclass
class Survey:
    """`plans` holds what is left to run, by file, with those that failed last time at the end."""

    title: str
    entries: dict[str, Entry] = field(default_factory=dict)
    skipped: list[Skipped] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    plans: dict[str, Plan] = field(default_factory=dict)
    failed_before: set[str] = field(default_factory=set)

    def summary(self, stopped: str | None = None) -> Summary:
        """Of copies, since other threads go on changing the entries."""
        files = sorted((entry.model_copy() for entry in self.entries.values()), key=lambda entry: entry.place)
        skipped = sorted(self.skipped, key=lambda one: one.file)
        return Summary(title=self.title, stopped=stopped, notes=self.notes, files=files, skipped=skipped)


def survey(
    root: Path,
    out: QueueFolder,
    settings: Settings,
    base_url: Servers = None,
    manifest: str | Path | None = None,
    shared: Mapping[str, Any] | None = None,
    watcher: Watcher | None = None,
) -> Survey:
    """`shared` holds arguments of `prepare` for every worksheet. Nothing is written."""
    shared = {name: value for name, value in (shared or {}).items() if value}
    shelf, sources = _sources(root, out, settings, manifest, shared)
    found = Survey(writable(root.resolve().name))
    found.skipped = [Skipped(file=shelf.name(file), why=why) for file, why in shelf.skipped.items()]
    earlier = out.earlier() or found.summary()
    before = {entry.file: entry for entry in earlier.files}
    if earlier.title != found.title and not any(shelf.name(source.path) in before for source in sources):
        raise RunError(f"{out.path} holds the results of '{earlier.title}'. Name another folder with --out.")
    left_out = {one.inputs: one for one in earlier.skipped if one.inputs}
    found.failed_before = {name for name, entry in before.items() if entry.status == "failed"}
    blank = Lesson(title="any", worksheet="")
    server = plan_for(blank, settings, base_url).server
    found.notes = with_roster(blank, shared["roster"], shared.get("out_of"))[1] if "roster" in shared else []
    editable = defaultdict(list)
    for source in sources:
        if source.worksheet.suffix.lower() != ".pdf":
            editable[_stem(source)].append(source)

    for place, source in enumerate(sources):
        name, own = shelf.name(source.path), own_settings(settings, source.given)
        listed = {word: cell for word, cell in source.given.items() if word in ("grade", "standard", *_FILES)}
        options: dict[str, Any] = source.beside | shared | listed
        originals = editable[_stem(source)] if source.path.suffix.lower() == ".pdf" and not source.given else []
        files = source.parts | {part: Path(options[part]) for part in _FILES if part in options}
        inputs = _fingerprint(
            [name, own.model_dump_json(exclude_defaults=True), server, [*files], bool(source.given)],
            [options.get(word) for word in ("grade", "standard", "out_of")],
            [source.path, *source.parts.values(), *files.values(), *(other.worksheet for other in originals)],
        )
        old = before.get(name) or Entry(file=name)
        if inputs in left_out:
            found.skipped.append(left_out[inputs])
            continue
        used = {part: shelf.name(files[part]) if part in files else None for part in ("test", "key")}
        if old.inputs == inputs and old.status == "done" and out.run(old.run or "").finished():
            found.entries[name] = old.model_copy(update=used | {"reused": True})
            continue
        if watcher:
            watcher("Reading the worksheets", place, len(sources))
        entry = found.entries[name] = Entry(file=name, inputs=inputs, test=used["test"], key=used["key"])
        try:
            lesson, _ = prepare(source.path, **options)
            if why := _why_left_out(lesson, source, originals):
                found.skipped.append(Skipped(file=name, why=why, inputs=inputs))
                del found.entries[name]
                continue
            entry.title, entry.faults = writable(lesson.title), _faults(lesson)
            entry.warnings = [plain(warning, source.path) for warning in lesson.warnings]
            plan = plan_for(lesson, own, base_url)
            entry.run, found.plans[name] = out.run_name(name, plan), plan
        except Exception as error:  # Whatever one file makes a converter raise, the others go on.
            row = f" (Row {source.given['row']} of the manifest.)" if source.given else ""
            entry.status, entry.error = "failed", plain(error, source.path) + row
        runs = [*old.earlier, *filter(None, [old.run])]
        entry.earlier = [run for run in runs if run != entry.run and out.run(run).finished()]
    found.plans = dict(sorted(found.plans.items(), key=lambda item: item[0] in found.failed_before))
    return found


def plain(problem: Exception | str, path: Path) -> str:
    """One line, without the name of the file that it stands beside."""
    known = isinstance(problem, str) or type(problem).__module__.startswith(__name__.partition(".")[0])
    text = str(problem) if known else f"{type(problem).__name__}: {problem}"
    return writable(" ".join(text.removeprefix(f"{path}: ").split()))[:1000]


def _sources(
    root: Path, out: QueueFolder, settings: Settings, manifest: str | Path | None, shared: Mapping[str, Any]
) -> tuple[Shelf, list[Source]]:
    """A mistake that would spoil every file is refused here."""
    if not root.is_dir() or is_output(root):
        raise LessonError(f"{root}: this is not a folder of worksheets; name the folder that holds your own files.")
    if "key" in shared:
        raise LessonError("--key is one worksheet's; for a folder, name each key in the manifest's key column.")
    if "out_of" in shared and "roster" not in shared:
        raise LessonError("--out-of is what the marks in --roster are out of; give both.")
    if "test" in shared:
        read_items(shared["test"])
    shelf, manifest = Shelf(root, out.path), manifest or find_manifest(root)
    rows = read_manifest(Path(manifest), shelf, settings) if manifest else {}
    used = [manifest, *(cells.get(part) for cells in (shared, *rows.values()) for part in _FILES)]
    if not (sources := shelf.sources(rows, [Path(file) for file in used if file])):
        why = "".join(f" ({shelf.name(file)}: {why})" for file, why in list(shelf.skipped.items())[:1])
        raise LessonError(f"{root}: no worksheets here{why}; add .docx, .pdf, .tex, .html, .md or .txt files.")
    for source in sources:
        source.given = rows.get(source.path, {})
    return shelf, sources


def _fingerprint(settings: list[Any], options: list[Any], files: list[Path]) -> str:
    """By content, since copying a folder changes its dates and an edit may keep them."""
    digests = []
    for file in files:
        try:
            digests.append(hashlib.sha256(read_bytes(file, MAX_FILE_BYTES)).hexdigest())
        except LessonError:
            digests.append(None)
    return hashlib.sha256(ascii([settings, options, digests]).encode()).hexdigest()[:24]


def _faults(lesson: Lesson) -> list[str]:
    in_key = [f"false maths in the key, {describe(error)}" for error in check(lesson.key or "").errors]
    return flags(lesson.worksheet, lesson) + in_key


def _stem(source: Source) -> str:
    return os.path.splitext(source.worksheet)[0].casefold()


def _why_left_out(lesson: Lesson, source: Source, originals: list[Source]) -> str | None:
    if original := next((other for other in originals if _is_copy(lesson, other)), None):
        return f"a PDF copy of {writable(original.worksheet.name)}"
    if not (source.given or source.parts or lesson.items or parse(lesson.worksheet).problems):
        return "no problems were found in it; number them 1., 2., 3., or list it in a manifest"
    return None


def _is_copy(lesson: Lesson, original: Source) -> bool:
    """Two forms of one quiz differ only in their numbers, so those must all agree."""

    def parts(lesson: Lesson) -> tuple[Counter[str], Counter[str]]:
        text = " ".join(problem.text for problem in parse(lesson.worksheet).problems) or lesson.worksheet
        return Counter(filter(str.isdigit, text)), Counter(word for word in tokens(text) if not word[0].isdigit())

    with suppress(Exception):  # The original's own entry says why it cannot be read.
        (digits, words), (other_digits, other_words) = parts(lesson), parts(load_lesson(original.worksheet))
        return digits == other_digits and (words & other_words).total() >= SAME_WORDS * (words | other_words).total()
    return False
