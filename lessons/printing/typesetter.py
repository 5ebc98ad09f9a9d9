"""Run typst, in an empty folder that holds only the files it is given."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal, cast

import typst


def typeset(source: str, files: Mapping[str, bytes], kind: Literal["pdf", "png"] = "pdf", ppi: int = 72) -> bytes:
    """Raises typst.TypstError."""
    with TemporaryDirectory() as folder:
        for name, data in {**files, "main.typ": source.encode()}.items():
            Path(folder, name).write_bytes(data)
        compiler = typst.Compiler(Path(folder, "main.typ"), root=folder, font_paths=_fonts())
        return cast(bytes, compiler.compile(format=kind, ppi=ppi, timestamp=0))


def drawn_svg(svg: bytes) -> bytes:
    """As a PNG of 216 dots an inch."""
    source = '#set page(width: auto, height: auto, margin: 0pt)\n#context { let it = image("a.svg"); '
    source += "let (width, height) = measure(it); if calc.max(width, height) < 1500pt { it } else { panic() } }"
    return typeset(source, {"a.svg": svg}, "png", 216)


@cache
def _fonts() -> typst.Fonts:
    """typst's own and the system's. Finding them can take longer than setting a page."""
    return typst.Fonts()
