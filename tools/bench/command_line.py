"""The options, progress lines and error handling that the timing tools share."""

import argparse
import math
import shlex
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NoReturn

from kernels import KernelError, Language
from race import RaceError
from variants import Toolchain

_FLAG_OPTIONS = {
    "--flags": "more compiler flags for every variant, such as -I, -D or further sources",
    "--base-flags": "flags to use instead of -O3 -march=native",
    "--weft-flags": "more compiler flags for Weft only, such as '-mllvm -weft-force'",
}


def bare_parser(command: str, description: str | None, runs: int) -> argparse.ArgumentParser:
    """A parser with the options that `parse` checks, and the C and C++ compilers."""
    made = argparse.ArgumentParser(prog=command, description=description, allow_abbrev=False)
    add = made.add_argument
    add("--runs", type=int, default=runs, metavar="N",
        help="keep the best of N rounds (default: %(default)s)")
    add("--timeout", type=float, default=300, metavar="SECONDS",
        help="limit on each compile and each run (default: 300)")
    add("--plugin", type=Path, required=True, help="path of libWeft.so; tools/dev supplies it")
    add("--cc", default="clang-22", help="C compiler (default: %(default)s)")
    add("--cxx", default="clang++-22", help="C++ compiler (default: %(default)s)")
    return made


def parser(command: str, description: str | None, runs: int) -> argparse.ArgumentParser:
    """A parser with all that `toolchain` needs, to which a tool adds its own options."""
    made = bare_parser(command, description, runs)
    made.add_argument("--fc", default="flang-22", help="Fortran compiler (default: %(default)s)")
    for option, text in _FLAG_OPTIONS.items():
        made.add_argument(option, type=shlex.split, action="extend", metavar="FLAGS", help=text)
    return made


def add_json_option(made: argparse.ArgumentParser) -> None:
    made.add_argument("--json", type=output_file, metavar="FILE",
                      help="also write JSON; with -, to stdout and the table to stderr")


def print_results(options: argparse.Namespace, table: str, as_json: str) -> None:
    """Sends each form where --json says."""
    print(table, file=sys.stderr if options.json == "-" else sys.stdout)
    if options.json == "-":
        print(as_json)
    elif options.json:
        Path(options.json).write_text(as_json + "\n")


def output_file(text: str) -> str:
    """An argument type. A missing directory is found now, not after minutes of measuring."""
    if not Path(text).parent.is_dir():
        raise argparse.ArgumentTypeError(f"no directory '{Path(text).parent}'")
    return text


def positive(text: str) -> int:
    """An argument type."""
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"'{text}' is not a positive whole number")
    return int(text)


def _attach_flag_values(arguments: Sequence[str]) -> list[str]:
    """Turns `--flags -DX` into `--flags=-DX`: argparse takes a lone -DX for an option."""
    attached: list[str] = []
    for argument in arguments:
        if attached and attached[-1] in _FLAG_OPTIONS:
            attached[-1] += f"={argument}"
        else:
            attached.append(argument)
    return attached


def parse(made: argparse.ArgumentParser, arguments: Sequence[str]) -> argparse.Namespace:
    options = made.parse_intermixed_args(_attach_flag_values(arguments))
    if options.runs < 1:
        made.error("--runs must be at least 1")
    if not 0 < options.timeout < math.inf:
        made.error("--timeout must be a positive number")
    if not options.plugin.is_file():
        made.error(f"no plugin at '{options.plugin}'; 'tools/dev build' makes it")
    return options


def toolchain(options: argparse.Namespace, more_defaults: Sequence[str] = ()) -> Toolchain:
    """`more_defaults` join the flags that --base-flags replaces."""
    defaults = ["-O3", "-march=native", *more_defaults]
    return Toolchain(
        compilers={Language.C: options.cc, Language.CXX: options.cxx, Language.FORTRAN: options.fc},
        plugin=options.plugin.resolve(),
        base_flags=defaults if options.base_flags is None else options.base_flags,
        extra_flags=options.flags or [],
        weft_flags=options.weft_flags or [],
    )


def show_progress(label: str, text: str, end: str = "") -> None:
    """A terminal gets every step, on one line a kernel; a log gets only the last."""
    if sys.stderr.isatty():
        print(f"\r\033[K{label}: {text}", end=end, file=sys.stderr, flush=True)
    elif end:
        print(f"{label}: {text}", end=end, file=sys.stderr, flush=True)


def run(main: Callable[[Sequence[str]], int], *own_errors: type[Exception]) -> NoReturn:
    expected: tuple[type[Exception], ...] = (KernelError, RaceError, OSError, *own_errors)
    try:
        sys.exit(main(sys.argv[1:]))
    except expected as error:
        print(f"bench: {error}", file=sys.stderr)
        sys.exit(2)
    except KeyboardInterrupt:
        print("\nbench: interrupted", file=sys.stderr)
        sys.exit(130)
