#!/usr/bin/env python3
"""Checks that a program gives the same output through each scalar pass alone.

Each program goes through SROA and then one pass, forced and with the verifier on;
through "opt -passes=weft"; and through clang -O3 with the plugin. The programs are
the files named, or come from Csmith. The exit status is 1 if any differs.
"""

import argparse
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from weftfuzz.configurations import SCALAR_PASSES

PIPELINES = [*(f"sroa,{name}" for name in SCALAR_PASSES), "weft"]

# Some of Csmith's programs never end. One that ends takes milliseconds.
CSMITH_SECONDS = 1
TIMEOUT_SECONDS = 120


def run(*command: str | Path, folder: Path, timeout: int = TIMEOUT_SECONDS) -> bytes:
    return subprocess.run(
        command, cwd=folder, timeout=timeout, check=True, capture_output=True
    ).stdout


def check(program: Path | int, options: argparse.Namespace, folder: Path) -> list[str] | None:
    """The ways in which the file, or Csmith's program of that seed, fails.

    None if Csmith's program does not end.
    """
    is_file = isinstance(program, Path)
    source = program.resolve() if isinstance(program, Path) else folder / "program.c"
    if not is_file:
        run("csmith", "--seed", str(program), "--max-funcs", "5", "-o", source, folder=folder)
    clang = [options.clang, "-w", f"-I{options.include}", "-ffp-contract=off"]
    if source.suffix == ".cpp":
        clang.insert(1, "--driver-mode=g++")
    # Optimizing afterwards exposes a stale flag, but takes too long for a campaign.
    level = "-O2" if is_file else "-O0"

    outputs: dict[bytes, bytes] = {}

    def build_and_run(*arguments: str | Path, timeout: int = TIMEOUT_SECONDS) -> bytes:
        run(*clang, *arguments, "-c", "-o", "program.o", folder=folder)
        code = (folder / "program.o").read_bytes()
        # Many passes find nothing to do.
        if code not in outputs:
            run(*clang, "program.o", "-lm", "-pthread", "-o", "program", folder=folder)
            outputs[code] = run("./program", folder=folder, timeout=timeout)
        return outputs[code]

    run(*clang, "-O2", "-Xclang", "-disable-llvm-passes", "-c", "-emit-llvm", source,
        "-o", "plain.bc", folder=folder)
    try:
        expected = build_and_run(
            level, "plain.bc", timeout=TIMEOUT_SECONDS if is_file else CSMITH_SECONDS
        )
    except subprocess.TimeoutExpired:
        if is_file:
            raise
        return None

    def through(pipeline: str) -> bytes:
        if pipeline == "clang":
            return build_and_run("-O3", f"-fpass-plugin={options.plugin}",
                                 f"-fplugin={options.plugin}", "-mllvm", "-weft-force",
                                 "-mllvm", "-weft-verify", "plain.bc")
        run(options.opt, f"-load-pass-plugin={options.plugin}", "-weft-force", "-weft-verify",
            f"-passes={pipeline}", "plain.bc", "-o", "weft.bc", folder=folder)
        return build_and_run(level, "weft.bc")

    failures = []
    for pipeline in [*PIPELINES, "clang"]:
        try:
            if through(pipeline) != expected:
                failures.append(f"{pipeline}: the output differs")
        except subprocess.SubprocessError as error:
            failures.append(f"{pipeline}: {error}")
    return failures


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("files", nargs="*", type=Path, metavar="FILE", help="a C or C++ program")
    add("--csmith", type=int, default=0, metavar="N", help="also try N seeds of Csmith")
    add("--seed", type=int, default=1, help="the first seed (default: %(default)s)")
    add("--jobs", type=int, default=1, help="programs at a time (default: %(default)s)")
    add("--plugin", type=lambda text: Path(text).resolve(), required=True, help="libWeft.so")
    add("--include", type=lambda text: Path(text).resolve(), default="/usr/include/csmith",
        help="where the programs' headers are (default: %(default)s)")
    add("--clang", default="clang-22", help="default: %(default)s")
    add("--opt", default="opt-22", help="default: %(default)s")
    options = parser.parse_args()
    programs = [*options.files, *range(options.seed, options.seed + options.csmith)]
    if not programs:
        parser.error("name a file, or give --csmith")

    def check_in_folder(program: Path | int) -> list[str] | None:
        with tempfile.TemporaryDirectory(prefix="weft-each-pass-") as folder:
            return check(program, options, Path(folder))

    passed = failed = 0
    with ThreadPoolExecutor(options.jobs) as pool:
        for program, failures in zip(programs, pool.map(check_in_folder, programs)):
            passed += failures == []
            failed += bool(failures)
            verdict = "does not end" if failures is None else "; ".join(failures) or "same"
            print(f"{program}: {verdict}", flush=True)
    print(f"{passed} passed, {failed} failed, {len(programs) - passed - failed} skipped")
    return 1 if failed or not passed else 0


if __name__ == "__main__":
    sys.exit(main())
