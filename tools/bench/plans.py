#!/usr/bin/env python3
"""Checks the cost model: times other legal plans beside the one that Weft chooses.

The other plans are the search's runners-up, its choice without one kind of step, and its choice for
caches of half and twice the size. One that compiles to a program already seen is not timed again.
The exit status is 1 if a plan does not compile or its result differs from the baseline's.
"""

import argparse
import dataclasses
import shutil
import subprocess
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import command_line
import kernels
from kernels import Kernel
from race import Entrant, Judge, refusals, schedule
from report import align
from results import Status
from variants import Variant

_CASES = ["gram-matrix", "matmul", "jagged-matmul", "all-pairs", "matvec", "wavefront",
          "diffusion-steps", "stream-copy"]


@dataclass(frozen=True)
class Field:
    """The distinct plans of one kernel. The chosen one is first."""

    name: str
    baseline_seconds: float
    plans: Sequence[Entrant]

    def best(self) -> Entrant:
        return min(self.plans, key=lambda plan: plan.measurement.best or float("inf"))

    def behind(self, plan: Entrant) -> float | None:
        """The time that `plan` takes beyond the best plan's, as a share of that."""
        seconds, best = plan.measurement.best, self.best().measurement.best
        return seconds / best - 1 if seconds and best else None


def _host_cache(name: str, otherwise: int) -> int:
    if not shutil.which("getconf"):
        return otherwise
    answer = subprocess.run(["getconf", name], capture_output=True, text=True).stdout.strip()
    return int(answer) if answer.isdecimal() and int(answer) else otherwise


def _parse(arguments: Sequence[str]) -> argparse.Namespace:
    parser = command_line.parser("tools/dev bench --plans", __doc__, runs=3)
    add = parser.add_argument
    add("kernels", nargs="*", metavar="NAME|FILE|FOLDER",
        help=f"as for 'tools/dev bench' (default: {', '.join(_CASES)})")
    for option, default in [("--l1-size", _host_cache("LEVEL1_DCACHE_SIZE", 32 << 10)),
                            ("--l2-size", _host_cache("LEVEL2_CACHE_SIZE", 512 << 10))]:
        add(option, type=command_line.positive, default=default, metavar="BYTES",
            help="the size to halve and double (default: this machine's, %(default)s)")
    return command_line.parse(parser, arguments)


def _other_plans(options: argparse.Namespace) -> list[str]:
    """Each is the option that asks for it, without the leading -weft-."""
    return [
        *(f"runner-up={rank}" for rank in (1, 2, 3)),
        *(f"disable={step}" for step in ("jam", "skew", "tile")),
        *(f"l1-size={size}" for size in (options.l1_size // 2, options.l1_size * 2)),
        *(f"l2-size={size}" for size in (options.l2_size // 2, options.l2_size * 2)),
    ]


def _measure(kernel: Kernel, options: argparse.Namespace, scratch: Path) -> Field:
    toolchain, judge = command_line.toolchain(options), Judge(scratch, options.timeout)
    baseline = scratch / f"{kernel.source.stem}-baseline"
    judge.compile_or_raise(toolchain.command(kernel, Variant.BASELINE, baseline), baseline)
    plans, seen = [], set[bytes]()
    for name in ["chosen", *_other_plans(options)]:
        flags = [] if name == "chosen" else ["-mllvm", f"-weft-{name}"]
        command_line.show_progress(kernel.name, f"compiling ({name})")
        program = scratch / name
        plan = Entrant(name, [str(program)], judge)
        asking = dataclasses.replace(toolchain, weft_flags=[*toolchain.weft_flags, *flags])
        judge.compile(asking.command(kernel, Variant.WEFT, program), program, plan.measurement)
        if plan.measurement.status is Status.OK:
            if (code := program.read_bytes()) in seen:
                continue
            seen.add(code)
        plans.append(plan)
    seconds = judge.run_baseline([str(baseline)]).times[0]
    for number, plan in schedule(plans, options.runs):
        command_line.show_progress(kernel.name, f"round {number + 1} ({plan.name})")
        plan.run()
    command_line.show_progress(kernel.name, f"{len(plans)} distinct plans", end="\n")
    return Field(kernel.name, seconds, plans)


def _share(value: float | None) -> str:
    return "-" if value is None else f"{value:.0%}"


def _plan_table(fields: Sequence[Field]) -> list[str]:
    rows = [["kernel and plan", "time", "speed-up", "behind the best"]]
    for field in fields:
        rows.append([field.name, "", "", ""])
        for plan in field.plans:
            seconds = plan.measurement.best
            rows.append([
                f"  {plan.name}",
                f"{seconds:.4f} s" if seconds else plan.measurement.status.value,
                f"{field.baseline_seconds / seconds:.2f}x" if seconds else "-",
                _share(field.behind(plan)),
            ])
    return align([("", 4)], rows)[1:]


def _summary(fields: Sequence[Field]) -> list[str]:
    rows = [["kernel", "plans", "best plan", "chosen is behind by"]]
    rows += [[f.name, str(len(f.plans)), f.best().name, _share(f.behind(f.plans[0]))]
             for f in fields]
    return align([("", 4)], rows)


def main(arguments: Sequence[str]) -> int:
    options = _parse(arguments)
    fields = []
    for kernel in kernels.find(options.kernels or _CASES):
        with tempfile.TemporaryDirectory(prefix="weft-plans-") as scratch:
            fields.append(_measure(kernel, options, Path(scratch)))
    refused = [f"{field.name}, {line}" for field in fields for line in refusals(field.plans)]
    print(*_plan_table(fields), *_summary(fields), *refused, sep="\n")
    return 1 if refused else 0


if __name__ == "__main__":
    command_line.run(main)
