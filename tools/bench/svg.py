"""The pieces of a self-contained SVG chart with no background of its own."""

import math
from dataclasses import dataclass
from xml.sax.saxutils import escape

# Each has a contrast of at least 3.5 to 1 against both a white page and a nearly black one.
INK = "#737c87"
COLOURS = ("#2f81f7", "#cf6a17")


@dataclass(frozen=True)
class LogAxis:
    """Maps the values from `low` to `high` onto the pixels from `start` to `end`."""

    low: float
    high: float
    start: float
    end: float

    def place(self, value: float) -> float:
        share = math.log(value / self.low) / math.log(self.high / self.low)
        return self.start + share * (self.end - self.start)

    def ticks(self) -> list[float]:
        """The powers of two on the axis."""
        first, last = math.ceil(math.log2(self.low)), math.floor(math.log2(self.high))
        return [2.0**power for power in range(first, last + 1)]


def speedup_axis(speedups: list[float], start: float, end: float) -> LogAxis:
    """An axis that holds 1x and all of `speedups`, with a margin."""
    return LogAxis(min([1, *speedups]) / 1.25, max([2, *speedups]) * 1.15, start, end)


def text(x: float, y: float, words: str, anchor: str = "start", colour: str = INK) -> str:
    """`y` is the middle of the letters."""
    return (f'<text x="{x:.1f}" y="{y + 4:.1f}" text-anchor="{anchor}" fill="{colour}">'
            f"{escape(words)}</text>")


def rule(x1: float, y1: float, x2: float, y2: float, is_strong: bool = False) -> str:
    style = 'stroke-width="1.5"' if is_strong else 'stroke-opacity="0.25"'
    return f'<path d="M{x1:.1f} {y1:.1f}L{x2:.1f} {y2:.1f}" stroke="{INK}" {style}/>'


def box(x: float, y: float, width: float, height: float, colour: str) -> str:
    return (f'<rect x="{x:.1f}" y="{y:.1f}" width="{width:.1f}" height="{height:.1f}" '
            f'fill="{colour}"/>')


def curve(points: list[tuple[float, float]], colour: str) -> str:
    """A line with a dot at each point."""
    path = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
    dots = "".join(f'<circle cx="{x:.1f}" cy="{y:.1f}" r="2.2"/>' for x, y in points)
    return (f'<polyline points="{path}" fill="none" stroke="{colour}" stroke-width="1.8" '
            f'stroke-linejoin="round"/><g fill="{colour}">{dots}</g>')


def text_width(words: str) -> float:
    """An estimate on the high side, since the font is the viewer's."""
    return 7.0 * len(words)


def legend(x: float, y: float, names: list[str]) -> list[str]:
    parts = []
    for name, colour in zip(names, COLOURS):
        parts += [box(x, y - 5, 10, 10, colour), text(x + 15, y, name)]
        x += text_width(name) + 30
    return parts


def document(width: float, height: float, title: str, parts: list[str]) -> str:
    """The title takes the top 24 pixels."""
    return "\n".join([
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:.0f}" height="{height:.0f}" '
        f'viewBox="0 0 {width:.0f} {height:.0f}" role="img" font-family="sans-serif" '
        'font-size="12">',
        f"<title>{escape(title)}</title>",
        f'<g font-size="14" font-weight="bold">{text(8, 14, title)}</g>',
        *parts,
        "</svg>\n",
    ])
