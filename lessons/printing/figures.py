"""A worksheet's figures, as pictures of a known size. They come from the lesson, never from a file or a URL."""

import base64
import io
import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from urllib.parse import unquote

from PIL import ExifTags, Image, ImageOps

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
        """A picture far wider than a page, such as a photo, says nothing of the size meant for it."""
        scale = min(1, width / self.width, height / self.height / (2 if self.width > 800 else 1))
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
        kind = "jpeg" if image.format in ("JPEG", "MPO") else "png"
        if image.format == "WMF":
            kind = "emf" if data[40:44] == b" EMF" else "wmf"
        elif image.format not in ("PNG", "JPEG") or image.getexif().get(ExifTags.Base.Orientation, 1) != 1:
            image = ImageOps.exif_transpose(image)
            image.convert("RGBA" if kind == "png" else "RGB").save(file := io.BytesIO(), kind)
            data = file.getvalue()
        else:
            image.load()
        return Picture(data, kind, *(72 * pixels / (dpi if dpi > 1 else 96) for pixels in image.size))
    except Exception:  # Pillow's errors for damaged files share no base class.
        return None
