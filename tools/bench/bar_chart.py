#!/usr/bin/env python3
"""Draws Weft's and Polly's speed-ups as an SVG bar chart with a log axis.

It reads what 'tools/dev bench --json FILE' wrote. A refused result has no bar, only the reason.
"""

import argparse
import json
import statistics
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import command_line
import svg
from variants import Variant

_WIDTH, _TOP, _BAR, _GAP = 720, 56, 11, 7


@dataclass(frozen=True)
class Row:
    name: str
    bars: dict[Variant, float | str]  # A speed-up, or why there is none.

    def speedup(self, variant: Variant) -> float:
        bar = self.bars.get(variant)
        return bar if isinstance(bar, float) else 0


def _read(path: Path) -> tuple[str, list[Row]]:
    """The baseline's flags, and a row for each kernel."""
    document = json.loads(path.read_text())
    rows = []
    for kernel in document["kernels"]:
        bars: dict[Variant, float | str] = {}
        for variant in (Variant.WEFT, Variant.POLLY):
            if record := kernel["variants"].get(variant.name.lower()):
                speedup = record["speedup"]
                bars[variant] = float(speedup) if speedup else str(record["status"])
        rows.append(Row(kernel["name"], bars))
    return " ".join(document["base_flags"]), rows


def _mean(rows: Sequence[Row], variants: Sequence[Variant]) -> list[Row]:
    """Over the kernels that have every bar, so that the means can be compared."""
    whole = [row for row in rows if all(map(row.speedup, variants))]
    if len(whole) < 2:
        return []
    means = (statistics.geometric_mean([row.speedup(v) for row in whole]) for v in variants)
    return [Row(f"geometric mean of {len(whole)}", dict(zip(variants, means)))]


def _bar(axis: svg.LogAxis, y: float, bar: float | str, colour: str) -> list[str]:
    """A bar grows from 1x, to the left for a slowdown."""
    one = axis.place(1)
    if isinstance(bar, str):
        return [svg.text(one + 5, y + _BAR / 2, bar, colour=colour)]
    left, right = sorted([one, axis.place(bar)])
    label = f"{bar:.2f}x" if bar < 10 else f"{bar:.1f}x"
    return [svg.box(left, y, right - left, _BAR - 1, colour),
            svg.text(right + 5, y + _BAR / 2 - 1, label, colour=colour)]


def draw(title: str, kernels: Sequence[Row]) -> str:
    variants = [v for v in Variant if any(v in row.bars for row in kernels)]
    rows = sorted(kernels, key=lambda row: -row.speedup(Variant.WEFT)) + _mean(kernels, variants)
    left = max(svg.text_width(row.name) for row in rows) + 16
    speedups = [s for row in rows for variant in variants if (s := row.speedup(variant))]
    axis = svg.speedup_axis(speedups, left, _WIDTH - 36)
    pitch = len(variants) * _BAR + _GAP
    bottom = _TOP + len(rows) * pitch
    parts = svg.legend(left, 38, [variant.value for variant in variants])
    for tick in axis.ticks():
        x = axis.place(tick)
        parts += [svg.rule(x, _TOP - _GAP, x, bottom, is_strong=tick == 1),
                  svg.text(x, bottom + 12, f"{tick:g}x", "middle")]
    for number, row in enumerate(rows):
        y = _TOP + number * pitch
        parts.append(svg.text(left - 8, y + (pitch - _GAP) / 2, row.name, "end"))
        parts.append('<g font-size="10">')
        for place, (variant, colour) in enumerate(zip(variants, svg.COLOURS)):
            parts += _bar(axis, y + place * _BAR, row.bars.get(variant, ""), colour)
        parts.append("</g>")
    return svg.document(_WIDTH, bottom + 26, title, parts)


def main(arguments: Sequence[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="tools/dev bench --chart", description=__doc__, allow_abbrev=False
    )
    add = parser.add_argument
    add("json", type=Path, metavar="JSON")
    add("kernels", nargs="*", metavar="NAME", help="the kernels to draw (default: all)")
    add("--svg", type=command_line.output_file, metavar="FILE",
        help="where to write the chart (default: beside the JSON, as .svg)")
    add("--title", help="the heading (default: one that names the baseline's flags)")
    options = parser.parse_intermixed_args(arguments)
    try:
        flags, rows = _read(options.json)
    except (ValueError, LookupError, TypeError, AttributeError):
        rows = []
    if not rows:
        parser.error(f"'{options.json}' is not from 'tools/dev bench --json'")
    if absent := sorted(set(options.kernels) - {row.name for row in rows}):
        parser.error(f"'{options.json}' has no kernel named {', '.join(absent)}")
    chosen = [row for row in rows if row.name in options.kernels] or rows
    output = Path(options.svg or options.json.with_suffix(".svg"))
    output.write_text(draw(options.title or f"Speed-up over {flags}", chosen), encoding="utf-8")
    print(f"wrote {output}")
    return 0


if __name__ == "__main__":
    command_line.run(main)
