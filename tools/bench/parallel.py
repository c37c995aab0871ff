#!/usr/bin/env python3
"""Compares what -weft-parallel adds to Weft with what `#pragma omp parallel for` adds to clang.

Both use all cores, or OMP_NUM_THREADS. The sweep has no loop that such a pragma fits. The exit
status is 1 if a result differs from the baseline's.
"""

import argparse
import dataclasses
import tempfile
from collections.abc import Sequence
from pathlib import Path

import command_line
from kernels import CASES, Kernel
from race import Entrant, Judge, refusals, schedule
from report import align
from variants import Toolchain, Variant

_SIZES = {"product": 1200, "stencil": 3000, "sweep": 3000}
_PLAIN, _PRAGMA, _SERIAL, _THREADED = "clang", "OpenMP", "Weft", "-weft-parallel"


def _measure(name: str, options: argparse.Namespace, scratch: Path) -> list[Entrant]:
    plain = command_line.toolchain(options)
    linked = dataclasses.replace(plain, extra_flags=[*plain.extra_flags, "-fopenmp"])
    threaded = dataclasses.replace(linked, weft_flags=[*plain.weft_flags, "-mllvm", _THREADED])
    kernel = Kernel(name, CASES / "sizes" / f"{name}.c")
    builds: dict[str, tuple[Toolchain, Variant]] = {
        _PLAIN: (plain, Variant.BASELINE),
        _SERIAL: (plain, Variant.WEFT),
        _THREADED: (threaded, Variant.WEFT),
    }
    if "SIZED_PARALLEL_FOR" in kernel.source.read_text():
        builds[_PRAGMA] = (linked, Variant.BY_HAND)

    judge = Judge(scratch, options.timeout)
    entrants: list[Entrant] = []
    for label, (toolchain, variant) in builds.items():
        program = scratch / f"{name}-{len(entrants)}"
        judge.compile_or_raise(toolchain.command(kernel, variant, program), program)
        entrants.append(Entrant(f"{name}, {label}", [str(program), str(_SIZES[name])], judge))
    judge.run_baseline(entrants[0].command)
    for number, entrant in schedule(entrants, options.runs):
        command_line.show_progress(name, f"round {number + 1}")
        entrant.run()
    command_line.show_progress(name, "done", end="\n")
    return entrants


def _row(name: str, entrants: Sequence[Entrant]) -> list[str]:
    best = {entrant.name: entrant.measurement.best for entrant in entrants}

    def gain(slow: str, fast: str) -> float | None:
        before, after = best.get(f"{name}, {slow}"), best.get(f"{name}, {fast}")
        return before / after if before and after else None

    by_hand, by_weft = gain(_PLAIN, _PRAGMA), gain(_SERIAL, _THREADED)
    ratios = [f"{ratio:.2f}x" if ratio else "-"
              for ratio in (gain(_PLAIN, _SERIAL), by_hand, by_weft)]
    share = f"{by_weft / by_hand:.0%}" if by_hand and by_weft else "-"
    return [name, str(_SIZES[name]), *ratios, share]


def main(arguments: Sequence[str]) -> int:
    parser = command_line.parser("tools/dev bench --parallel", __doc__, runs=5)
    options = command_line.parse(parser, arguments)
    rows = [["kernel", "n", "Weft over clang", "pragma over clang", "threads over Weft", "share"]]
    refused = []
    with tempfile.TemporaryDirectory(prefix="weft-parallel-") as scratch:
        for name in _SIZES:
            entrants = _measure(name, options, Path(scratch))
            rows.append(_row(name, entrants))
            refused += refusals(entrants)
    print(*align([("", len(rows[0]))], rows), *refused, sep="\n")
    return 1 if refused else 0


if __name__ == "__main__":
    command_line.run(main)
