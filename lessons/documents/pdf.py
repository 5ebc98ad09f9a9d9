"""Read a PDF's text layer, in a process of its own: pdfium is not thread-safe, and a small file can exhaust it."""

import json
import subprocess
import sys
from contextlib import suppress
from dataclasses import asdict

from ..files import LessonError
from .pieces import Findings, Piece

MAX_PAGES = 200
MAX_SECONDS = 15
SECONDS_PER_MEGABYTE = 2
MAX_MEMORY = 1_500_000_000


def read(data: bytes, findings: Findings) -> list[Piece]:
    seconds = MAX_SECONDS + SECONDS_PER_MEGABYTE * len(data) // 1_000_000
    command = [sys.executable, "-P", "-m", __name__, findings.name]
    try:
        done = subprocess.run(command, input=data, capture_output=True, timeout=seconds)
    except subprocess.TimeoutExpired:
        raise LessonError(f"{findings.name}: took over {seconds} seconds to read; split it up.") from None
    if done.returncode:
        raise LessonError(f"{findings.name}: damaged, or too complex to read; print it to a new PDF and try that.")
    result = json.loads(done.stdout)
    if "error" in result:
        raise LessonError(result["error"])
    findings.figures, findings.warnings = result["figures"], result["warnings"]
    return [Piece(**piece) for piece in result["pieces"]]


def read_here(data: bytes, findings: Findings) -> list[Piece]:
    """`read`, in this process."""
    import pypdfium2

    from .pdf_flow import flow, without_furniture
    from .pdf_page import read_page
    from .pdf_shapes import resolve

    try:
        document = pypdfium2.PdfDocument(data)
    except pypdfium2.PdfiumError as error:
        if "password" in str(error).lower() or "security" in str(error).lower():
            raise LessonError(f"{findings.name}: encrypted; save a copy with no password.") from None
        raise LessonError(f"{findings.name}: damaged, or not a PDF; export it again.") from None
    if len(document) > MAX_PAGES:
        raise LessonError(f"{findings.name}: has more pages than the limit of {MAX_PAGES}; split it up.")
    pages = [read_page(page) for page in document]
    unread = [str(number) for number, page in enumerate(pages, 1) if page.scanned]
    advice = "use the Word file that it came from, or run text recognition (OCR) on it first"
    if not any(page.runs for page in pages if not page.scanned):
        raise LessonError(f"{findings.name}: looks scanned: it has no text layer that can be read; {advice}.")
    if unread:
        findings.warn(f"Page {', '.join(unread)} looks scanned and was not read; {advice}.")
    if any(page.recognised for page in pages):
        findings.warn("The text was recognised from a scan: check its numbers. Figures in the scan are not kept.")
    pages = [page for page in pages if not page.scanned]
    without_furniture(pages)
    return flow([resolve(page, findings) for page in pages], findings)


def _main(name: str) -> None:
    with suppress(ImportError, ValueError, OSError):  # Windows and macOS have no such limit.
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY, MAX_MEMORY))
    findings = Findings(name)
    try:
        pieces = [asdict(piece) for piece in read_here(sys.stdin.buffer.read(), findings)]
        print(json.dumps({"pieces": pieces, "figures": findings.figures, "warnings": findings.warnings}))
    except LessonError as error:
        print(json.dumps({"error": str(error)}))


if __name__ == "__main__":
    _main(sys.argv[1])
