#!/usr/bin/env python3
"""Times programs compiled by clang alone, with Weft and with Polly.

A program that prints "seconds <t>" on stderr is timed by that line, any other
by the wall clock. A result whose stdout or exit status differs from the
baseline's is refused. The exit status is 1 if Weft's result is refused or the
baseline does not work.
"""

import argparse
import functools
from collections.abc import Sequence

import command_line
import kernels
import report
from command_line import show_progress
from kernels import Kernel
from measure import Settings, measure
from results import Result
from variants import Variant


def _parse(arguments: Sequence[str]) -> argparse.Namespace:
    parser = command_line.parser("tools/dev bench", __doc__, runs=5)
    add = parser.add_argument
    add("kernels", nargs="*", metavar="NAME|FILE|FOLDER",
        help="a case in tools/bench/cases, a C, C++ or Fortran program, or a folder of programs"
             " such as tools/bench/cases/users; a folder with a main.c or main.cpp is one"
             " program, built with LTO (default: every case of one file)")
    command_line.add_json_option(parser)
    add("--no-polly", action="store_true", help="leave out Polly")
    add("--by-hand", action="store_true", help="also time the BY_HAND branch of files with one")
    return command_line.parse(parser, arguments)


def _settings(options: argparse.Namespace) -> Settings:
    variants = [Variant.BASELINE, Variant.WEFT]
    if not options.no_polly:
        variants.append(Variant.POLLY)
    if options.by_hand:
        variants.append(Variant.BY_HAND)
    return Settings(command_line.toolchain(options), variants, options.runs, options.timeout)


def _measure_all(chosen: Sequence[Kernel], settings: Settings) -> list[Result]:
    results = []
    for number, kernel in enumerate(chosen, 1):
        label = f"[{number}/{len(chosen)}] {kernel.name}"
        results.append(measure(kernel, settings, functools.partial(show_progress, label)))
        show_progress(label, report.summary(results[-1]), end="\n")
    return results


def main(arguments: Sequence[str]) -> int:
    options = _parse(arguments)
    settings = _settings(options)
    results = _measure_all(kernels.find(options.kernels), settings)
    command_line.print_results(
        options, report.table(results, settings), report.as_json(results, settings)
    )
    return 1 if any(result.is_failure() for result in results) else 0


if __name__ == "__main__":
    command_line.run(main)
