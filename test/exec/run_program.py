#!/usr/bin/env python3
"""Checks that Weft does not change what one C or C++ program does.

At each optimization level the program is built without the plugin, with it, and
with it under -weft-force. All three must print the same bytes and exit with 0,
and what they print must include a checksum.

A source line "// weft-expect: REGEX" also requires a matching -Rpass=weft remark
from an unforced -O3 build, so that the test cannot pass by being left alone.
The text searched is "LINE:COLUMN: remark: MESSAGE [-Rpass=NAME]", a remark a line.

With --aarch64 the program is cross-compiled, and run under qemu-user.
"""

import argparse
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
EXPECTED = ("-O3", "-march=x86-64-v3", "-g", "-fno-caret-diagnostics", "-c", "-o", "/dev/null")
FORCE = ("-mllvm", "-weft-force")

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


def execute(command: Sequence[str], what: str) -> subprocess.CompletedProcess[bytes]:
    try:
        done = subprocess.run(
            command, stdin=subprocess.DEVNULL, capture_output=True, timeout=TIMEOUT_SECONDS
        )
    except subprocess.TimeoutExpired:
        raise Failure(f"{what} did not finish in {TIMEOUT_SECONDS} seconds") from None
    if done.returncode != 0:
        errors = done.stderr.decode(errors="replace")
        raise Failure(f"{what} ended with status {done.returncode}\n{errors}")
    return done


def build_and_run(command: Sequence[str], platform: Platform) -> Behaviour:
    print(shlex.join(command), flush=True)
    with tempfile.TemporaryDirectory(prefix="weft-exec-") as directory:
        program = str(Path(directory, "program"))
        compiled = execute([*command, "-o", program], "the compiler")
        ran = execute([*platform.emulator, program], "the program")
    return Behaviour(ran.stdout, compiled.stderr.decode(errors="replace"))


def check_same_output(baseline: Behaviour, actual: Behaviour) -> None:
    if actual.stdout != baseline.stdout:
        raise Failure(
            f"Weft changed the output\nwithout: {baseline.stdout[-500:]!r}\n"
            f"with:    {actual.stdout[-500:]!r}\n{actual.diagnostics}"
        )


def check_expectations(source: Path, diagnostics: str) -> None:
    # The file's name is left out: it often holds the very word that is expected.
    remarks = "\n".join(re.findall(r"\d+:\d+: remark: .*\[-Rpass=weft.*", diagnostics))
    for pattern in re.findall(r"//[ \t]*weft-expect:[ \t]*(.*\S)", source.read_text()):
        if not re.search(pattern, remarks, re.MULTILINE):
            raise Failure(f"no remark matches '{pattern}'; the compiler said:\n{diagnostics}")


def check_program(
    source: Path, compiler: str, plugin: Path, include: Path, platform: Platform
) -> None:
    with_weft = [f"-fpass-plugin={plugin}", f"-fplugin={plugin}"]
    with_weft += ["-Rpass=weft", "-Rpass-missed=weft"]
    for level in platform.levels:
        command = [compiler, *level, f"-I{include}", str(source), *COMMON_FLAGS]
        baseline = build_and_run(command, platform)
        if not re.search(rb"^checksum [0-9a-fA-F]+$", baseline.stdout, re.MULTILINE):
            raise Failure("the program prints no 'checksum <hex>' line")
        unforced = build_and_run([*command, *with_weft], platform)
        check_same_output(baseline, unforced)
        check_same_output(baseline, build_and_run([*command, *with_weft, *FORCE], platform))
    if platform is HOST and "weft-expect" in source.read_text():
        command = [compiler, *EXPECTED, f"-I{include}", str(source), *with_weft]
        check_expectations(source, execute(command, "the compiler").stderr.decode())


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", type=Path)
    parser.add_argument("--compiler", required=True, help="clang or clang++")
    parser.add_argument("--plugin", type=Path, required=True, help="path of libWeft.so")
    parser.add_argument("--include", type=Path, required=True, help="directory of case.h")
    parser.add_argument("--aarch64", action="store_true", help="build for AArch64, and emulate it")
    options = parser.parse_args()
    platform = EMULATED if options.aarch64 else HOST
    try:
        check_program(options.source, options.compiler, options.plugin, options.include, platform)
    except Failure as failure:
        print(f"FAILED, in the last build above: {failure}")
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
