"""A Word picture as the page shows it, which is seldom as its file holds it."""

import io
from typing import Any

from PIL import Image

MAX_PIXELS = 50_000_000
_EMU_PER_INCH = 914_400
_WHOLE = 100_000  # Word's unit for a crop.


def as_shown(data: bytes, blip: Any, drawing: Any) -> bytes:
    """Cropped, since the rest may be an answer, and with the resolution that gives its size on the page."""
    crop, extent = blip.getparent().find("{*}srcRect"), drawing.find(".//{*}extent")
    sides = [0 if crop is None else max(0, float(crop.get(side, 0))) / _WHOLE for side in "ltrb"]
    inches = 0 if extent is None else float(extent.get("cx", 0)) / _EMU_PER_INCH
    try:
        image = Image.open(io.BytesIO(data), formats=("PNG", "JPEG"))
        kind, (width, height) = image.format, image.size
        box = [
            round(edge)
            for edge in (sides[0] * width, sides[1] * height, (1 - sides[2]) * width, (1 - sides[3]) * height)
        ]
        stated = image.info.get("dpi", (96,))[0] or 96
        dpi = (box[2] - box[0]) / inches if inches > 0 else stated
        if width * height > MAX_PIXELS or (not any(sides) and 0.75 < dpi / stated < 1.34):
            return data
        image.crop((box[0], box[1], box[2], box[3])).save(saved := io.BytesIO(), kind, dpi=(dpi, dpi), quality=92)
    except Exception:  # Pillow's errors for other formats and for damaged files share no base class.
        return data
    return saved.getvalue()
