#!/usr/bin/env python3
"""Checks that random programs give the same bytes with and without Weft.

Program number k uses seed S+k; "--seed S+k --count 1", with the same --forms, runs it
again. The exit status is 1 if a program fails, or if required coverage is missing.
"""

import argparse
import os
import shutil
import sys
from collections.abc import Collection
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from weftfuzz.catalog import FORMS
from weftfuzz.configurations import Tools, probe_tools
from weftfuzz.mix import Mix
from weftfuzz.program import ImpossibleSelection
from weftfuzz.summary import Summary
from weftfuzz.traits import TRAITS
from weftfuzz.trial import Outcome, run_trial
from weftfuzz.whole import catalog as whole

# A log that is not a terminal gets about this many lines of progress.
PROGRESS_LINES = 20
NAMES: dict[str, Collection[str]] = {
    "Forms of nests": FORMS,
    "Traits of nests": TRAITS,
    "Forms of whole programs": whole.FORMS,
    "Their hazards": whole.HAZARDS,
    "Their styles": whole.STYLES,
}


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be at least 1")
    return int(text)


def selection(text: str) -> tuple[str, ...]:
    for name in text.split(","):
        if not any(name in each for each in NAMES.values()):
            raise argparse.ArgumentTypeError(f"there is no form or trait '{name}'; see --help")
    return tuple(text.split(","))


def make_parser() -> argparse.ArgumentParser:
    names = " ".join(f"{title}: {', '.join(each)}." for title, each in NAMES.items())
    parser = argparse.ArgumentParser(description=__doc__, epilog=names)
    add = parser.add_argument
    add("--plugin", type=Path, help="the built libWeft.so")
    add("--clang", default="clang-22", help="default: %(default)s")
    add("--opt", default="opt-22", help="default: %(default)s")
    add("--count", type=positive, default=100, help="programs (default: %(default)s)")
    add("--seed", type=int, default=1, help="the first seed (default: %(default)s)")
    add("--jobs", type=positive, default=1, help="programs at a time (default: 1)")
    add(
        "--keep",
        type=Path,
        default=Path("build/fuzz-failures"),
        metavar="DIR",
        help="where failing programs are kept (default: %(default)s)",
    )
    add(
        "--require-coverage",
        action="store_true",
        help="fail unless each step and pass fires and both sides of a guard run",
    )
    add(
        "--forms",
        type=selection,
        default=(),
        metavar="NAME,...",
        help="use one of the named forms and hazards, and all of the named traits and styles",
    )
    add("--parallel", action="store_true", help="build only nests, and only with -weft-parallel")
    add("--openmp", type=Path, metavar="LIBRARY", help="the OpenMP runtime (default: -fopenmp)")
    add(
        "--self-check",
        action="store_true",
        help="test the generator, not Weft: compare with -O0 under sanitizers",
    )
    add("--print", action="store_true", help="only print the program of --seed")
    return parser


def find_tools(parser: argparse.ArgumentParser, options: argparse.Namespace) -> Tools:
    """Paths are absolute, since each program is built in a directory of its own."""
    if not options.plugin:
        parser.error("--plugin is required, except with --print")
    if not options.plugin.is_file():
        parser.error(f"--plugin: there is no file {options.plugin}")
    found = []
    for option, name in (("--clang", options.clang), ("--opt", options.opt)):
        path = shutil.which(name)
        if not path:
            parser.error(f"{option}: cannot find the program {name}")
        found.append(os.path.abspath(path))
    if options.openmp and not options.openmp.is_file():
        parser.error(f"--openmp: there is no file {options.openmp}")
    openmp = options.openmp.absolute() if options.openmp else None
    tools = probe_tools(os.path.abspath(options.plugin), found[0], found[1], openmp)
    if not tools.steps:
        parser.error(f"--plugin: {options.opt} finds no steps of Weft in {options.plugin}")
    return tools


def show_progress(outcome: Outcome, summary: Summary, count: int) -> None:
    is_terminal = sys.stderr.isatty()
    if is_terminal:
        print("\r\033[K", end="", file=sys.stderr)
    for failure in outcome.failures:
        print(f"seed {outcome.seed}: {failure.headline}", file=sys.stderr)
    if outcome.kept_in:
        print(f"seed {outcome.seed}: kept in {outcome.kept_in}", file=sys.stderr)
    line = f"[{summary.programs}/{count}] {summary.progress()}"
    if is_terminal and summary.programs < count:
        print(line, end="", file=sys.stderr, flush=True)
    elif summary.programs % max(1, count // PROGRESS_LINES) == 0:
        print(line, file=sys.stderr)


def main() -> int:
    parser = make_parser()
    options = parser.parse_args()
    mix = Mix(options.forms, options.parallel)
    try:
        first = mix.text(options.seed)
    except ImpossibleSelection:
        parser.error("--forms: no program can have all of these")
    if options.print:
        print(first, end="")
        return 0

    trial = partial(
        run_trial,
        mix=mix,
        tools=find_tools(parser, options),
        keep=options.keep,
        is_self_check=options.self_check,
    )
    seeds = range(options.seed, options.seed + options.count)
    summary = Summary()
    pool = ProcessPoolExecutor(options.jobs)
    try:
        for outcome in pool.map(trial, seeds):
            summary.add(outcome)
            show_progress(outcome, summary, options.count)
    except KeyboardInterrupt:
        print(f"\nInterrupted after {summary.report()}")
        return 130
    finally:
        pool.shutdown(cancel_futures=True)

    print(summary.report())
    gaps = summary.coverage_gaps() if options.require_coverage else []
    for gap in gaps:
        print(f"Coverage is missing: {gap}.")
    return 1 if summary.failed_seeds or gaps else 0


if __name__ == "__main__":
    sys.exit(main())
