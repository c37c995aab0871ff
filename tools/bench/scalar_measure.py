"""Runs one pass under opt, and measures what it costs and what it leaves."""

import re
import shlex
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import process
from kernels import Kernel, Language


class MeasureError(Exception):
    """A tool failed, or printed something unexpected."""


@dataclass(frozen=True)
class Size:
    instructions: int
    in_loops: int


def _loop_blocks(listing: str) -> list[set[str]]:
    """The blocks inside loops for each function, from the output of print<loops>."""
    return [
        {
            block
            for loop in re.findall(r"Loop at depth 1 containing: (.*)", function)
            for block in re.findall(r'%("[^"]*"|[^,<]+)', loop)
        }
        for function in listing.split("Loop info for function")[1:]
    ]


def count_instructions(module: str, loop_listing: str) -> Size:
    bodies = re.findall(r"^define [^\n]*\n(.*?)^}", module, re.MULTILINE | re.DOTALL)
    loops = _loop_blocks(loop_listing)
    if len(bodies) != len(loops):
        raise MeasureError(f"opt listed the loops of {len(loops)} of {len(bodies)} functions")
    instructions = in_loops = 0
    for body, loop_blocks in zip(bodies, loops):
        block = ""
        for line in body.splitlines():
            if label := re.match(r'("[^"]*"|[^\s:]+):', line):
                block = label[1]
            # Further lines of a switch, an invoke or a landing pad are indented more.
            elif re.match(r"  [%a-z]", line):
                instructions += 1
                in_loops += block in loop_blocks
    return Size(instructions, in_loops)


def cpu_seconds(time_report: str) -> float:
    """User and system time of all passes and analyses, from the output of -time-passes."""
    sections = re.findall(
        r"(?:Pass|Analysis) execution timing report.*?Total Execution Time: ([\d.]+)",
        time_report, re.DOTALL,
    )
    if not sections:
        raise MeasureError("opt printed no timing report")
    return sum(map(float, sections))


@dataclass(frozen=True)
class Workbench:
    cc: str
    cxx: str
    opt: str
    plugin: Path
    directory: Path
    timeout: float

    def _run(self, command: Sequence[str]) -> tuple[str, str]:
        stdout, stderr = self.directory / "stdout", self.directory / "stderr"
        outcome = process.run(command, stdout, stderr, self.timeout)
        errors = stderr.read_text(errors="replace")
        if outcome.status != 0:
            raise MeasureError(f"{shlex.join(command)} {outcome.describe()}\n{errors[:2000]}")
        return stdout.read_text(errors="replace"), errors

    def _opt(self, module: Path, passes: str, *flags: str) -> list[str]:
        return [
            self.opt, f"-load-pass-plugin={self.plugin}", f"-passes={passes}", *flags, str(module)
        ]

    def prepare(self, kernel: Kernel) -> Path:
        """The IR that the front end makes for -O2, after sroa alone."""
        raw, module = self.directory / "raw.bc", self.directory / "input.bc"
        self._run([
            self.cxx if kernel.language is Language.CXX else self.cc,
            "-O2", "-Xclang", "-disable-llvm-passes", "-w", "-c", "-emit-llvm",
            str(kernel.source), "-o", str(raw),
        ])
        self._run(self._opt(raw, "sroa", "-o", str(module)))
        return module

    def size(self, module: Path, passes: str) -> Size:
        return count_instructions(
            *self._run(self._opt(module, f"function({passes},verify,print<loops>)", "-S"))
        )

    def _quiet(self, module: Path, passes: str, *flags: str) -> list[str]:
        return self._opt(
            module, f"function({passes})", "-disable-output", "-disable-verify", *flags
        )

    def seconds(self, module: Path, passes: str) -> float:
        return cpu_seconds(self._run(self._quiet(module, passes, "-time-passes"))[1])

    def executed(self, module: Path, passes: str) -> int:
        """Machine instructions of the whole run of opt."""
        counts = self.directory / "counts"
        self._run([
            "valgrind", "--tool=cachegrind", "--cache-sim=no", f"--cachegrind-out-file={counts}",
            *self._quiet(module, passes),
        ])
        summary = re.search(r"^summary: (\d+)", counts.read_text(errors="replace"), re.MULTILINE)
        if not summary:
            raise MeasureError("valgrind wrote no count of instructions")
        return int(summary[1])
