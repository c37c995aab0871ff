#!/usr/bin/env python3
"""Checks that Weft does not change what one C or C++ program does.

At each optimization level the program is built without the plugin, with it, and
with it under -weft-force. All three must print the same bytes and exit with 0,
and what they print must include a checksum.

A source line "// weft-expect: REGEX" also requires a matching -Rpass=weft remark
from an unforced -O3 build, so that the test cannot pass by being left alone.
The text searched is "LINE:COLUMN: remark: MESSAGE [-Rpass=NAME]", a remark a line.

A folder is one program of several files. It is built with LTO too, and its expectations
are for full LTO; of a remark from the link, only "[-Rpass=NAME]" is searched.
Each line "// weft-run: ARGUMENTS" asks for a run with those arguments.

With --aarch64 the program is cross-compiled, and run under qemu-user.
"""

import argparse
import os
import re
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

# Debug information gives remarks their source names; -O2 covers its absence.
O2 = ("-O2",)
O3 = ("-O3", "-march=native", "-g")
# What Weft decides depends on the processor, so expectations are for a fixed one.
EXPECTED = ("-O3", "-march=x86-64-v3", "-g")
FULL_LTO = ("-flto", "-fuse-ld=lld")
THIN_LTO = ("-flto=thin", "-fuse-ld=lld")
LTO_LEVELS = ((*O3, *FULL_LTO), (*O2, *THIN_LTO))

VERIFY = "-weft-verify"
FORCE = "-weft-force"
PARALLEL = "-weft-parallel"
# Three threads share few loops evenly. Waiting ones must sleep, as they may outnumber the cores.
THREADS = {"OMP_NUM_THREADS": "3", "OMP_WAIT_POLICY": "passive"}

AARCH64 = ("--target=aarch64-linux-gnu", "-static", "-O3")

# Without carets a diagnostic quotes no source, which an expectation could match.
COMMON_FLAGS = ("-fverify-intermediate-code", "-fno-caret-diagnostics", "-lm", "-pthread")

# Far beyond any honest compile or run: reaching it means a hang.
TIMEOUT_SECONDS = 120


class Failure(Exception):
    pass


@dataclass(frozen=True)
class Behaviour:
    stdout: bytes
    diagnostics: str


@dataclass(frozen=True)
class Platform:
    levels: Sequence[Sequence[str]]
    emulator: Sequence[str] = ()


HOST = Platform((O2, O3))
# There Weft leaves most fused sums alone, so only the second level puts them in tiles.
EMULATED = Platform((AARCH64, (*AARCH64, "-ffp-contract=off")), ("qemu-aarch64",))


@dataclass(frozen=True)
class Program:
    sources: Sequence[Path]
    compiler: str
    plugin: Path
    include: Path
    platform: Platform

    def directives(self, name: str) -> list[str]:
        text = "\n".join(source.read_text() for source in self.sources)
        return re.findall(rf"//[ \t]*weft-{name}:[ \t]*(.*\S)", text)

    def command(self, level: Sequence[str]) -> list[str]:
        return [self.compiler, *level, f"-I{self.include}", *map(str, self.sources), *COMMON_FLAGS]

    def command_with_weft(self, level: Sequence[str], *options: str) -> list[str]:
        command = [*self.command(level), f"-fpass-plugin={self.plugin}", f"-fplugin={self.plugin}"]
        command += ["-Rpass=weft", "-Rpass-missed=weft"]
        passed_on = [word for option in (VERIFY, *options) for word in ("-mllvm", option)]
        if any(flag.startswith("-flto") for flag in level):
            loading = [f"--load-pass-plugin={self.plugin}", "-mllvm", f"-load={self.plugin}"]
            command += [each for word in loading + passed_on for each in ("-Xlinker", word)]
        return command + passed_on


def execute(command: Sequence[str], what: str) -> subprocess.CompletedProcess[bytes]:
    try:
        done = subprocess.run(
            command,
            env=os.environ | THREADS,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=TIMEOUT_SECONDS,
        )
    except subprocess.TimeoutExpired:
        raise Failure(f"{what} did not finish in {TIMEOUT_SECONDS} seconds") from None
    if done.returncode != 0:
        errors = done.stderr.decode(errors="replace")
        raise Failure(f"{what} ended with status {done.returncode}\n{errors}")
    return done


def build_and_run(command: Sequence[str], program: Program) -> Behaviour:
    print(shlex.join(command), flush=True)
    with tempfile.TemporaryDirectory(prefix="weft-exec-") as directory:
        built = str(Path(directory, "program"))
        compiled = execute([*command, "-o", built], "the compiler")
        stdout = b"".join(
            execute([*program.platform.emulator, built, *shlex.split(run)], "the program").stdout
            for run in program.directives("run") or [""]
        )
    return Behaviour(stdout, compiled.stderr.decode(errors="replace"))


def check_same_output(baseline: Behaviour, actual: Behaviour) -> None:
    if actual.stdout != baseline.stdout:
        raise Failure(
            f"Weft changed the output\nwithout: {baseline.stdout[-500:]!r}\n"
            f"with:    {actual.stdout[-500:]!r}\n{actual.diagnostics}"
        )


def check_level(program: Program, level: Sequence[str], openmp: Path | None) -> None:
    baseline = build_and_run(program.command(level), program)
    if not re.search(rb"^checksum [0-9a-fA-F]+$", baseline.stdout, re.MULTILINE):
        raise Failure("the program prints no 'checksum <hex>' line")
    for options in ([], [FORCE]):
        commands = [program.command_with_weft(level, *options)]
        if openmp:
            runtime = [str(openmp), f"-Wl,-rpath,{openmp.parent}"]
            commands.append(program.command_with_weft(level, PARALLEL, *options) + runtime)
        for command in commands:
            check_same_output(baseline, build_and_run(command, program))


def check_expectations(program: Program) -> None:
    patterns = program.directives("expect")
    if not patterns:
        return
    with tempfile.TemporaryDirectory(prefix="weft-exec-") as directory:
        record = Path(directory, "link.yaml")
        record.touch()
        # A function whose multiply-adds the link might fold is rightly left to LLVM.
        in_link = (*FULL_LTO, "-ffp-contract=off", f"-Wl,--opt-remarks-filename,{record}")
        level = (*EXPECTED, *(in_link if len(program.sources) > 1 else ["-c"]))
        command = [*program.command_with_weft(level), "-o", f"{directory}/output"]
        print(shlex.join(command), flush=True)
        diagnostics = execute(command, "the compiler").stderr.decode()
        # What the linker prints does not name the pass, nor say whether it was applied.
        linked = re.findall(r"!Passed\nPass: +(weft\S*)", record.read_text())
    # The file's name is left out: it often holds the very word that is expected.
    printed = re.findall(r"\d+:\d+: remark: .*\[-Rpass=weft.*", diagnostics)
    remarks = "\n".join(printed + [f"[-Rpass={name}]" for name in linked])
    for pattern in patterns:
        if not re.search(pattern, remarks, re.MULTILINE):
            raise Failure(f"no remark matches '{pattern}'; the compiler said:\n{diagnostics}")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("source", type=Path, help="a file, or a folder of files")
    add("--compiler", required=True, help="clang or clang++")
    add("--plugin", type=Path, required=True, help="path of libWeft.so")
    add("--include", type=Path, required=True, help="directory of case.h")
    add("--lto", action="store_true", help="also build with full LTO and with ThinLTO")
    add("--openmp", type=Path, metavar="LIBRARY",
        help="also build with -weft-parallel, and link with this OpenMP runtime")
    add("--aarch64", action="store_true", help="build for AArch64, and emulate it")
    options = parser.parse_args()
    sources = [options.source]
    if options.source.is_dir():
        sources = sorted([*options.source.glob("*.c"), *options.source.glob("*.cpp")])
    platform = EMULATED if options.aarch64 else HOST
    program = Program(sources, options.compiler, options.plugin, options.include, platform)
    try:
        for level in platform.levels:
            check_level(program, level, options.openmp if level == O3 else None)
        for level in LTO_LEVELS if options.lto or len(sources) > 1 else ():
            check_level(program, level, None)
        if platform is HOST:
            check_expectations(program)
    except Failure as failure:
        print(f"FAILED, in the last build above: {failure}")
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
