#!/usr/bin/env python3
"""Measures Weft's speed-up against size, and draws it for a product and a stencil.

The programs are those of tools/bench/cases/sizes. Each takes n and works on n x n doubles. The
exit status is 1 if a result differs from the baseline's.
"""

import argparse
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import command_line
import size_chart
from kernels import CASES, Kernel
from race import Entrant, Judge, refusals, schedule
from report import align
from results import Status
from variants import Variant

_SMALL = [2, 3, 4, 5, 7, 8, 9, 12, 16, 17, 24, 32, 33, 48, 64, 65, 96, 128]
_LARGE = sorted([*_SMALL, 15, 31, 63, 127, 129, 192, 255, 256, 257, 384, 511, 512, 513, 768,
                 1023, 1024, 1025, 1500])
_SIZES = {
    "product": _LARGE,
    "stencil": [*_LARGE, 2047, 2048, 2049, 2500],
    **dict.fromkeys(["matvec", "column-walk", "jagged-product", "sweep", "lu", "gram"], _SMALL),
}
_CHARTED = {"product": "matrix product", "stencil": "time-stepped stencil"}


@dataclass(frozen=True)
class Point:
    kernel: str
    size: int
    baseline: Entrant
    weft: Entrant

    @property
    def speedup(self) -> float | None:
        before, after = self.baseline.measurement.best, self.weft.measurement.best
        return before / after if before and after else None

    def cell(self) -> str:
        for entrant in (self.baseline, self.weft):
            if entrant.measurement.status is not Status.OK:
                return str(entrant.measurement.status.value)
        return "-" if self.speedup is None else f"{self.speedup:.2f}x"


def _parse(arguments: Sequence[str]) -> argparse.Namespace:
    parser = command_line.parser("tools/dev bench --sizes", __doc__, runs=3)
    add = parser.add_argument
    add("kernels", nargs="*", metavar="NAME", help=f"any of {', '.join(_SIZES)} (default: all)")
    add("--at", type=lambda text: [command_line.positive(n) for n in text.split(",")],
        metavar="N,N", help="these sizes instead of each kernel's own")
    add("--patience", type=float, default=3, metavar="SECONDS",
        help="start no further round at a size that has taken this long (default: 3)")
    add("--svg", type=command_line.output_file, default="sizes.svg", metavar="FILE",
        help="where to write the chart (default: %(default)s)")
    options = command_line.parse(parser, arguments)
    if unknown := [name for name in options.kernels if name not in _SIZES]:
        parser.error(f"no kernel '{unknown[0]}'; the kernels are {', '.join(_SIZES)}")
    return options


def _time(point: Point, runs: int, patience: float) -> None:
    deadline = time.monotonic() + patience
    point.baseline.measurement = point.baseline.judge.run_baseline(point.baseline.command)
    last_round = 0
    for number, entrant in schedule([point.baseline, point.weft], runs)[1:]:
        if number > last_round and time.monotonic() > deadline:
            break
        last_round = number
        entrant.run()


def _measure(name: str, options: argparse.Namespace, scratch: Path) -> list[Point]:
    kernel = Kernel(name, CASES / "sizes" / f"{name}.c")
    programs = {v: scratch / f"{name}-{v.value}" for v in (Variant.BASELINE, Variant.WEFT)}
    for variant, program in programs.items():
        command = command_line.toolchain(options).command(kernel, variant, program)
        Judge(scratch, options.timeout).compile_or_raise(command, program)
    points = []
    for size in options.at or _SIZES[name]:
        command_line.show_progress(name, f"n = {size}")
        judge = Judge(scratch, options.timeout)
        points.append(Point(name, size, *(
            Entrant(f"{name} at n = {size} ({variant.value})", [str(program), str(size)], judge)
            for variant, program in programs.items()
        )))
        _time(points[-1], options.runs, options.patience)
    command_line.show_progress(name, f"{len(points)} sizes", end="\n")
    return points


def _duration(seconds: float | None) -> str:
    if seconds is None:
        return "-"
    units = [("s", 1.0), ("ms", 1e-3), ("us", 1e-6)]
    unit, scale = next((entry for entry in units if seconds >= entry[1]), ("ns", 1e-9))
    return f"{seconds / scale:.1f} {unit}"


def _table(points: Sequence[Point], with_times: bool) -> str:
    """A row for each size, and a column or three for each kernel."""
    names = list(dict.fromkeys(point.kernel for point in points))
    headings = ["baseline", "Weft", "speed-up"] if with_times else ["speed-up"]
    cells = {
        (p.kernel, p.size):
        [_duration(e.measurement.best) for e in (p.baseline, p.weft) if with_times] + [p.cell()]
        for p in points
    }
    rows = [["n", *headings * len(names)]]
    for size in sorted({point.size for point in points}):
        blank = [""] * len(headings)
        rows.append([str(size), *(c for name in names for c in cells.get((name, size), blank))])
    return "\n".join(align([("", 1), *((name, len(headings)) for name in names)], rows))


def _write_chart(points: Sequence[Point], options: argparse.Namespace) -> None:
    curves: dict[str, dict[int, float]] = {}
    for point in points:
        if point.speedup:
            curves.setdefault(_CHARTED[point.kernel], {})[point.size] = point.speedup
    title = f"Weft's speed-up over {' '.join(command_line.toolchain(options).base_flags)}"
    Path(options.svg).write_text(size_chart.draw(title, curves), encoding="utf-8")


def main(arguments: Sequence[str]) -> int:
    options = _parse(arguments)
    with tempfile.TemporaryDirectory(prefix="weft-sizes-") as scratch:
        points = [point for name in dict.fromkeys(options.kernels or _SIZES)
                  for point in _measure(name, options, Path(scratch))]
    if charted := [point for point in points if point.kernel in _CHARTED]:
        _write_chart(charted, options)
        print(f"{_table(charted, with_times=True)}\nchart: {options.svg}\n")
    if others := [point for point in points if point.kernel not in _CHARTED]:
        print(f"{_table(others, with_times=False)}\n")
    refused = refusals([entrant for p in points for entrant in (p.baseline, p.weft)])
    for line in refused:
        print(line)
    if speedups := [(p.speedup, p.kernel, p.size) for p in points if p.speedup]:
        print("lowest speed-up: {:.2f}x, {} at n = {}".format(*min(speedups)))
    return 1 if refused else 0


if __name__ == "__main__":
    command_line.run(main)
