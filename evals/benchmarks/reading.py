"""CPU seconds that `lessonlab read` takes on 10 and 100 pages: python -m lessonlab.evals.benchmarks.reading"""

import io
import tempfile
from pathlib import Path

import docx
import typst

from .timing import timed

PER_PAGE = 12
WORDS = (
    "A tank holds {} litres of water and loses 3 litres every hour through a crack in its side. After how many hours "
    "will it be half empty, and how much will be left in it after one whole day? Explain how you know."
)


def files(pages: int) -> dict[str, bytes]:
    """The same worksheet in each format."""
    problems = [WORDS.format(100 + number) for number in range(PER_PAGE * pages)]
    # A sheet's numbers have at most three digits, so each page is a set of its own.
    sets = [problems[start : start + PER_PAGE] for start in range(0, len(problems), PER_PAGE)]

    def written(heading: str, item: str, end: str = "") -> str:
        return "".join(heading + "".join(map(item.format, page)) + end for page in sets)

    document = docx.Document()
    for page in sets:
        document.add_heading("Practice")
        for number, problem in enumerate(page, 1):
            document.add_paragraph(f"{number}. {problem}")
    document.save(word := io.BytesIO())
    return {
        ".docx": word.getvalue(),
        ".pdf": typst.compile(written("#pagebreak(weak: true)\n= Practice\n", "+ {} $1/2$\n").encode()),
        ".tex": written(r"\section*{Practice}\begin{enumerate}", "\\item {} $x^2$\n", r"\end{enumerate}").encode(),
        ".html": written("<h2>Practice</h2><ol>", "<li>{}</li>\n", "</ol>").encode(),
        ".md": written("\n## Practice\n\n", "1. {}\n").encode(),
    }


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        for pages in (10, 100):
            for suffix, data in files(pages).items():
                (path := Path(folder, f"sheet{suffix}")).write_bytes(data)
                print(f"{pages} pages, {suffix}: {timed(folder, 'read', path).seconds:.2f} s", flush=True)


if __name__ == "__main__":
    main()
