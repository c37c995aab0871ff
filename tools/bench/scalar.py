#!/usr/bin/env python3
"""Compares weft-cse with early-cse<memssa>, and weft-licm with loop-mssa(licm).

Each pass runs alone, after sroa. Its cost includes the analyses that it asks
for. Growth is the cost of a generated function ten times the usual size over
that of a usual one, so 10 is linear. The stb libraries come from libstb-dev.
"""

import argparse
import dataclasses
import json
import sys
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import command_line
import kernels
import scalar_inputs
from kernels import Kernel
from report import align
from scalar_measure import MeasureError, Size, Workbench


@dataclass(frozen=True)
class Contest:
    name: str
    weft: str
    peer: str
    only_loops: bool

    def score(self, size: Size) -> int:
        return size.in_loops if self.only_loops else size.instructions


@dataclass(frozen=True)
class Row:
    """One contest on one input."""

    name: str
    before: int
    peer_left: int
    weft_left: int
    peer_cost: float
    weft_cost: float


@dataclass
class Comparison:
    contest: Contest
    rows: list[Row] = dataclasses.field(default_factory=list)
    generated: list[Row] = dataclasses.field(default_factory=list)  # Usual, then large.

    def total(self) -> Row:
        columns = zip(*(dataclasses.astuple(row)[1:] for row in self.rows))
        return Row("total", *map(sum, columns))

    def growth(self) -> dict[str, float | None]:
        if not self.generated:
            return {}
        usual, large = self.generated
        factor = scalar_inputs.GROWTH_FACTOR
        return {
            "peer": _ratio(factor * large.peer_cost, usual.peer_cost),
            "weft": _ratio(factor * large.weft_cost, usual.weft_cost),
        }


def _ratio(a: float, b: float) -> float | None:
    return a / b if b > 0 else None


def _times(ratio: float | None, digits: int = 2) -> str:
    return "-" if ratio is None else f"{ratio:.{digits}f}x"


def _parse(arguments: Sequence[str]) -> argparse.Namespace:
    parser = command_line.bare_parser("tools/dev bench --scalar", __doc__, runs=5)
    add = parser.add_argument
    add("files", nargs="*", metavar="FILE",
        help="C or C++ to use instead of the stb libraries and the bundled C++")
    add("--only", choices=["cse", "licm"], help="make one of the two comparisons")
    add("--licm-pass", default="weft-licm", metavar="TEXT",
        help="weft-licm with other parameters (default: %(default)s)")
    add("--count", action="store_true",
        help="count executed instructions under valgrind, which is slower but free of noise")
    add("--no-growth", action="store_true", help="leave out the generated functions")
    command_line.add_json_option(parser)
    add("--opt", default="opt-22", help="LLVM's optimizer (default: %(default)s)")
    return command_line.parse(parser, arguments)


def _measure(
    kernel: Kernel, contests: Sequence[Contest], bench: Workbench, options: argparse.Namespace
) -> list[Row]:
    print(f"measuring {kernel.name}", file=sys.stderr, flush=True)
    module = bench.prepare(kernel)
    before = bench.size(module, "no-op-function")
    overhead = bench.executed(module, "no-op-function") if options.count else 0
    rows = []
    for contest in contests:
        sides = (contest.peer, contest.weft)
        peer_left, weft_left = (contest.score(bench.size(module, side)) for side in sides)
        costs: list[float]
        if options.count:
            costs = [bench.executed(module, side) - overhead for side in sides]
        else:
            # The sides take turns, so that a busy spell slows both.
            rounds = [[bench.seconds(module, side) for side in sides] for _ in range(options.runs)]
            costs = [min(times) for times in zip(*rounds)]
        rows.append(Row(kernel.name, contest.score(before), peer_left, weft_left, *costs))
    return rows


def _compare(options: argparse.Namespace, directory: Path) -> list[Comparison]:
    bench = Workbench(
        options.cc, options.cxx, options.opt, options.plugin.resolve(), directory, options.timeout
    )
    known = [
        Contest("cse", "weft-cse", "early-cse<memssa>", only_loops=False),
        Contest("licm", options.licm_pass, "loop-mssa(licm)", only_loops=True),
    ]
    contests = [contest for contest in known if options.only in (None, contest.name)]
    comparisons = [Comparison(contest) for contest in contests]
    inputs = kernels.find(options.files) if options.files else scalar_inputs.real_code(directory)
    for kernel in inputs:
        for comparison, row in zip(comparisons, _measure(kernel, contests, bench, options)):
            comparison.rows.append(row)
    for kernel in () if options.no_growth else scalar_inputs.generated(directory):
        for comparison, row in zip(comparisons, _measure(kernel, contests, bench, options)):
            comparison.generated.append(row)
    return comparisons


def _table(comparison: Comparison, counted: bool) -> str:
    contest = comparison.contest
    unit, scale = ("executed, millions", 1e-6) if counted else ("CPU time, ms", 1e3)
    cells = [["input", "before", "peer", "Weft", "ratio", "peer", "Weft", "ratio"]]
    for row in [*comparison.rows, comparison.total(), *comparison.generated]:
        cells.append([
            row.name, str(row.before), str(row.peer_left), str(row.weft_left),
            _times(_ratio(row.weft_left, row.peer_left), digits=3),
            f"{row.peer_cost * scale:.1f}", f"{row.weft_cost * scale:.1f}",
            _times(_ratio(row.weft_cost, row.peer_cost)),
        ])
    counts = "instructions inside loops" if contest.only_loops else "instructions"
    lines = [f"{contest.weft} against {contest.peer}"]
    lines += align([("", 1), (counts, 4), (unit, 3)], cells)
    if growth := comparison.growth():
        lines.append(
            f"growth at {scalar_inputs.GROWTH_FACTOR} times the size: "
            f"peer {_times(growth['peer'], 1)}, Weft {_times(growth['weft'], 1)}"
        )
    return "\n".join(lines)


def _as_json(comparisons: Sequence[Comparison], counted: bool) -> str:
    document = {
        "cost_unit": "instructions executed" if counted else "CPU seconds",
        "comparisons": [
            {**dataclasses.asdict(c), "total": dataclasses.asdict(c.total()), "growth": c.growth()}
            for c in comparisons
        ],
    }
    return json.dumps(document, indent=2)


def main(arguments: Sequence[str]) -> int:
    options = _parse(arguments)
    with tempfile.TemporaryDirectory(prefix="weft-scalar-") as directory:
        comparisons = _compare(options, Path(directory))
    tables = "\n\n".join(_table(comparison, options.count) for comparison in comparisons)
    command_line.print_results(options, tables, _as_json(comparisons, options.count))
    return 0


if __name__ == "__main__":
    command_line.run(main, MeasureError)
