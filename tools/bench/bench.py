#!/usr/bin/env python3
"""Times programs compiled by clang alone, with Weft and with Polly.

A program that prints "seconds <t>" on stderr is timed by that line, any other
by the wall clock. A result whose stdout or exit status differs from the
baseline's is refused. The exit status is 1 if Weft's result is refused or the
baseline does not work.
"""

import argparse
import functools
import math
import shlex
import sys
from collections.abc import Sequence
from pathlib import Path

import kernels
import report
from kernels import Kernel, Language
from measure import Settings, measure
from results import Result
from variants import Toolchain, Variant

_FLAG_OPTIONS = {
    "--flags": "more compiler flags for every variant, such as -I, -D or further sources",
    "--base-flags": "flags to use instead of -O3 -march=native",
    "--weft-flags": "more compiler flags for Weft only, such as '-mllvm -weft-force'",
}


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="tools/dev bench", description=__doc__, allow_abbrev=False
    )
    add = parser.add_argument
    add("kernels", nargs="*", metavar="NAME|FILE|FOLDER",
        help="a case in tools/bench/cases, a C, C++ or Fortran program, or a folder of programs"
             " such as tools/bench/cases/users (default: every case)")
    add("--runs", type=int, default=5, metavar="N", help="keep the best of N rounds (default: 5)")
    add("--json", metavar="FILE", help="also write JSON; with -, to stdout and the table to stderr")
    for option, text in _FLAG_OPTIONS.items():
        add(option, type=shlex.split, action="extend", metavar="FLAGS", help=text)
    add("--no-polly", action="store_true", help="leave out Polly")
    add("--by-hand", action="store_true", help="also time the BY_HAND branch of files with one")
    add("--timeout", type=float, default=300, metavar="SECONDS",
        help="limit on each compile and each run (default: 300)")
    add("--plugin", type=Path, required=True, help="path of libWeft.so; tools/dev supplies it")
    add("--cc", default="clang-22", help="C compiler (default: %(default)s)")
    add("--cxx", default="clang++-22", help="C++ compiler (default: %(default)s)")
    add("--fc", default="flang-22", help="Fortran compiler (default: %(default)s)")
    return parser


def _attach_flag_values(arguments: Sequence[str]) -> list[str]:
    """Turns `--flags -DX` into `--flags=-DX`: argparse takes a lone -DX for an option."""
    attached: list[str] = []
    for argument in arguments:
        if attached and attached[-1] in _FLAG_OPTIONS:
            attached[-1] += f"={argument}"
        else:
            attached.append(argument)
    return attached


def _parse(arguments: Sequence[str]) -> argparse.Namespace:
    parser = _parser()
    options = parser.parse_intermixed_args(_attach_flag_values(arguments))
    if options.runs < 1:
        parser.error("--runs must be at least 1")
    if not 0 < options.timeout < math.inf:
        parser.error("--timeout must be a positive number")
    if not options.plugin.is_file():
        parser.error(f"no plugin at '{options.plugin}'; 'tools/dev build' makes it")
    # Found now, not after minutes of measuring.
    if options.json and not Path(options.json).parent.is_dir():
        parser.error(f"--json: no directory '{Path(options.json).parent}'")
    return options


def _settings(options: argparse.Namespace) -> Settings:
    toolchain = Toolchain(
        compilers={Language.C: options.cc, Language.CXX: options.cxx, Language.FORTRAN: options.fc},
        plugin=options.plugin.resolve(),
        base_flags=["-O3", "-march=native"] if options.base_flags is None else options.base_flags,
        extra_flags=options.flags or [],
        weft_flags=options.weft_flags or [],
    )
    variants = [Variant.BASELINE, Variant.WEFT]
    if not options.no_polly:
        variants.append(Variant.POLLY)
    if options.by_hand:
        variants.append(Variant.BY_HAND)
    return Settings(toolchain, variants, options.runs, options.timeout)


def _show_progress(label: str, text: str, end: str = "") -> None:
    """A terminal gets every step, on one line a kernel; a log gets only the last."""
    if sys.stderr.isatty():
        print(f"\r\033[K{label}: {text}", end=end, file=sys.stderr, flush=True)
    elif end:
        print(f"{label}: {text}", end=end, file=sys.stderr, flush=True)


def _measure_all(chosen: Sequence[Kernel], settings: Settings) -> list[Result]:
    results = []
    for number, kernel in enumerate(chosen, 1):
        label = f"[{number}/{len(chosen)}] {kernel.name}"
        results.append(measure(kernel, settings, functools.partial(_show_progress, label)))
        _show_progress(label, report.summary(results[-1]), end="\n")
    return results


def main(arguments: Sequence[str]) -> int:
    options = _parse(arguments)
    settings = _settings(options)
    results = _measure_all(kernels.find(options.kernels), settings)
    print(report.table(results, settings), file=sys.stderr if options.json == "-" else sys.stdout)
    if options.json == "-":
        print(report.as_json(results, settings))
    elif options.json:
        Path(options.json).write_text(report.as_json(results, settings) + "\n")
    return 1 if any(result.is_failure() for result in results) else 0


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except (kernels.KernelError, OSError) as error:
        print(f"bench: {error}", file=sys.stderr)
        sys.exit(2)
    except KeyboardInterrupt:
        print("\nbench: interrupted", file=sys.stderr)
        sys.exit(130)
