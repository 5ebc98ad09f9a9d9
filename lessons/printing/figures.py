"""A worksheet's figures, as pictures of a known size. They come from the lesson, never from a file or a URL."""

import base64
import io
import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from urllib.parse import unquote

from PIL import Image

MAX_PIXELS = 50_000_000
_KINDS = ("PNG", "JPEG", "GIF", "BMP", "TIFF", "WEBP", "WMF")


@dataclass(frozen=True)
class Picture:
    """`kind` is png or jpeg, or else emf or wmf, which only Word draws. Sizes are in points."""

    data: bytes
    kind: str
    width: float
    height: float

    @property
    def portable(self) -> bool:
        return self.kind in ("png", "jpeg")

    def fitted(self, width: float, height: float) -> tuple[float, float]:
        scale = min(1, width / self.width, height / self.height)
        return scale * self.width, scale * self.height


def picture(target: str, figures: Mapping[str, str]) -> Picture | None:
    """The picture that a Markdown image links to, or None if the lesson lacks it or it cannot be read."""
    names = (target, unquote(target), unquote(target).removeprefix("figures/"))
    embedded = re.fullmatch(r"data:image/[\w+-]+;base64,(.*)", target)
    encoded = embedded[1] if embedded else next((figures[name] for name in names if name in figures), None)
    return _decoded(encoded) if encoded else None


@lru_cache(maxsize=64)
def _decoded(encoded: str) -> Picture | None:
    try:
        data = base64.b64decode(encoded)
        if data.lstrip(b"\xef\xbb\xbf \r\n").startswith(b"<"):
            from .typesetter import drawn_svg

            data, dpi = drawn_svg(data), 216
        else:
            dpi = None
        image = Image.open(io.BytesIO(data), formats=_KINDS)
        if not 0 < image.width * image.height <= MAX_PIXELS:
            return None
        stated = image.info.get("dpi", 96)
        dpi = dpi or float(stated[0] if isinstance(stated, tuple) else stated)
        size = [72 * pixels / (dpi if dpi > 1 else 96) for pixels in image.size]
        if image.format == "WMF":
            return Picture(data, "emf" if data[40:44] == b" EMF" else "wmf", *size)
        image.load()
        if image.format == "JPEG":
            return Picture(data, "jpeg", *size)
        if image.format != "PNG":
            image.convert("RGBA").save(file := io.BytesIO(), "PNG")
            data = file.getvalue()
        return Picture(data, "png", *size)
    except Exception:  # Pillow's errors for damaged files share no base class.
        return None
