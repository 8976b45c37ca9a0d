"""Smooth lines and fitted text on a card with round corners, drawn by Pillow."""

from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from io import BytesIO

from PIL import Image, ImageDraw, ImageFont

Point = tuple[float, float]

# Callers measure in pixels as shown. The file has twice as many, for sharp screens.
_SHARPNESS = 2
# Pillow does not smooth lines, so a card is drawn larger still and then shrunk.
_OVERSAMPLING = 2
_SCALE = _SHARPNESS * _OVERSAMPLING
_CORNER, _GAP = 8, 6
_TEXT_SIZE, _SMALLEST_TEXT = 13, 12


class Canvas:
    def __init__(self, width: int, height: int, colour: str) -> None:
        self._image = Image.new("RGB", (width * _SCALE, height * _SCALE), colour)
        self._draw = ImageDraw.Draw(self._image)

    def measure(self, text: str, size: int = _TEXT_SIZE) -> float:
        return _font(size).getlength(text) / _SCALE

    def write(
        self, text: str, at: Point, anchor: str, colour: str, room: float, size: int = _TEXT_SIZE
    ) -> float:
        """Write one line, shrunk and then cut to fit `room`, and return its width."""
        text = " ".join(text.split())
        while self.measure(text, size) > room and size > _SMALLEST_TEXT:
            size -= 1
        while self.measure(text, size) > room and len(text) > 1:
            text = text[:-2] + "…"
        self._draw.text(_scaled(at), text, colour, _font(size), anchor)
        return self.measure(text, size)

    def line(self, points: Sequence[Point], colour: str, width: int) -> None:
        self._draw.line(list(map(_scaled, points)), colour, width * _SCALE, joint="curve")

    def fill(self, points: Sequence[Point], colour: str) -> None:
        self._draw.polygon(list(map(_scaled, points)), colour)

    def dot(self, at: Point, colour: str, radius: float) -> None:
        self._draw.circle(_scaled(at), radius * _SCALE, colour)

    def diamond(self, at: Point, colour: str, radius: float) -> None:
        x, y = at
        self.fill([(x - radius, y), (x, y - radius), (x + radius, y), (x, y + radius)], colour)

    def finish(self) -> Image.Image:
        """The card at its final size. Nothing more can be drawn."""
        large = self._image.size
        card = self._image.reduce(_OVERSAMPLING)
        self._image.close()
        outline = Image.new("L", large)
        ImageDraw.Draw(outline).rounded_rectangle((0, 0, *large), _CORNER * _SCALE, fill=255)
        card.putalpha(outline.reduce(_OVERSAMPLING))
        return card


def stack(cards: Sequence[Image.Image]) -> bytes:
    """A PNG of equal cards, one above another."""
    width, height = cards[0].size
    step = height + _GAP * _SHARPNESS
    picture = Image.new("RGBA", (width, height + step * (len(cards) - 1)))
    for index, card in enumerate(cards):
        picture.paste(card, (0, index * step))
    file = BytesIO()
    picture.save(file, "PNG")
    return file.getvalue()


def _scaled(point: Point) -> Point:
    return point[0] * _SCALE, point[1] * _SCALE


@cache
def _font(size: int) -> ImageFont.FreeTypeFont:
    # Pillow's own font has no accents.
    path = files("font_source_sans_pro") / "files" / "SourceSansPro-Semibold.ttf"
    return ImageFont.truetype(str(path), size * _SCALE, layout_engine=ImageFont.Layout.BASIC)
