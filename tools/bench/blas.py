#!/usr/bin/env python3
"""Times a plain product of doubles, in each of its six loop orders, against OpenBLAS on one thread.

OpenBLAS falls back to an old kernel on a CPU that it does not know, so each kernel that the CPU can
run is timed too, and the best is the yardstick. Weft's results must have the baseline's bits.
OpenBLAS reorders sums, so its results are checked on values whose sums are exact. The exit status
is 1 if a result differs.
"""

import argparse
import dataclasses
import itertools
import re
import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path

import command_line
from kernels import CASES, Kernel
from race import Entrant, Judge, refusals, schedule
from report import align
from variants import Toolchain, Variant

_ORDERS = ["".join(order) for order in itertools.permutations("ijk")]
_AVX512 = {"avx512f", "avx512bw", "avx512dq", "avx512vl"}
# Values of OPENBLAS_CORETYPE, and the CPU features that each needs.
_CORE_TYPES = {
    "Sandybridge": {"avx"},
    "Haswell": {"avx2", "fma"},
    "Zen": {"avx2", "fma"},
    "SkylakeX": _AVX512,
    "Cooperlake": _AVX512 | {"avx512_bf16"},
    "SapphireRapids": _AVX512 | {"avx512_bf16", "amx_bf16"},
}
_ONE_THREAD = ["env", "-u", "OPENBLAS_CORETYPE", "OPENBLAS_NUM_THREADS=1", "OMP_NUM_THREADS=1"]


def _cpu_features() -> set[str]:
    line = re.search(r"^flags\s*:(.*)", Path("/proc/cpuinfo").read_text(), re.MULTILINE)
    return set(line[1].split()) if line else set()


def _build(toolchain: Toolchain, name: str, variant: Variant, scratch: Path, timeout: float) -> str:
    program = scratch / f"{name}-{variant.value}"
    command = toolchain.command(Kernel(name, CASES / "blas" / f"{name}.c"), variant, program)
    Judge(scratch, timeout).compile_or_raise(command, program)
    return str(program)


def _openblas_kernels(program: str, timeout: float) -> dict[str, list[str]]:
    """The command for each distinct kernel, by OpenBLAS's name for it. Its own pick is first."""
    features = _cpu_features()
    settings: list[list[str]] = [[]]
    settings += [[f"OPENBLAS_CORETYPE={name}"] for name, needs in _CORE_TYPES.items()
                 if needs <= features]
    commands: dict[str, list[str]] = {}
    for setting in settings:
        command = [*_ONE_THREAD, *setting, program]
        answer = subprocess.run([*command, "--kernel"], capture_output=True, text=True,
                                timeout=timeout)
        commands.setdefault(answer.stdout.strip() or "unknown", command)
    return commands


def _gflops(entrant: Entrant, size: int) -> float:
    seconds = entrant.measurement.best
    return 2e-9 * size**3 / seconds if seconds else 0


def _table(openblas: Sequence[Entrant], weft: Sequence[Entrant], size: int) -> str:
    best = max(_gflops(entrant, size) for entrant in openblas)
    rows = [["", "GFLOP/s", "of the best OpenBLAS"]]
    for entrant in [*openblas, *weft]:
        speed = _gflops(entrant, size)
        rows.append([
            entrant.name,
            f"{speed:.1f}" if speed else entrant.measurement.status.value,
            f"{speed / best:.0%}" if speed and best else "-",
        ])
    return "\n".join(align([("", 3)], rows))


def _measure(
    toolchain: Toolchain, options: argparse.Namespace, scratch: Path
) -> tuple[list[Entrant], list[Entrant]]:
    """The entrants of OpenBLAS and of Weft, timed."""
    size, timeout = str(options.size), options.timeout
    linked = dataclasses.replace(toolchain, extra_flags=[*toolchain.extra_flags, "-lopenblas"])
    plain = _build(toolchain, "orders", Variant.BASELINE, scratch, timeout)
    optimized = _build(toolchain, "orders", Variant.WEFT, scratch, timeout)
    library = _build(linked, "openblas", Variant.BASELINE, scratch, timeout)

    # Every order adds up each element in the same sequence, so the quickest serves for all.
    same_bits, exact = Judge(scratch, timeout), Judge(scratch, timeout)
    same_bits.run_baseline([plain, size, "ikj"])
    exact.run_baseline([plain, size, "ikj", "exact"])
    weft = [Entrant(f"Weft, {order}", [optimized, size, order], same_bits) for order in _ORDERS]
    openblas = [Entrant(f"OpenBLAS, {name}", [*command, size], exact)
                for name, command in _openblas_kernels(library, timeout).items()]
    openblas[0].name += " (its own pick)"
    for number, entrant in schedule([*openblas, *weft], options.runs):
        command_line.show_progress("blas", f"round {number + 1}: {entrant.name}")
        entrant.run()
    command_line.show_progress("blas", "done", end="\n")
    return openblas, weft


def main(arguments: Sequence[str]) -> int:
    parser = command_line.parser("tools/dev bench --blas", __doc__, runs=5)
    parser.add_argument("--size", type=command_line.positive, default=1200, metavar="N",
                        help="rows and columns of each matrix (default: %(default)s)")
    options = command_line.parse(parser, arguments)
    wide = ["-mprefer-vector-width=512"] if _AVX512 <= _cpu_features() else []
    toolchain = command_line.toolchain(options, wide)
    with tempfile.TemporaryDirectory(prefix="weft-blas-") as scratch:
        openblas, weft = _measure(toolchain, options, Path(scratch))
    print(f"{options.size} x {options.size} doubles, one thread, "
          f"{' '.join(toolchain.base_flags)}, best of {options.runs}")
    refused = refusals([*openblas, *weft])
    print(_table(openblas, weft, options.size), *refused, sep="\n")
    return 1 if refused else 0


if __name__ == "__main__":
    command_line.run(main)
