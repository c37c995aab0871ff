"""Runs programs in turn, keeps their times, and refuses those whose results differ."""

import filecmp
import re
import shlex
import shutil
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar

import process
from results import Measurement, Status

_SECONDS = re.compile(rb"seconds\s+((?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?)")

# Bounds what is read of a stream at once: it may be binary, without any newline.
_READ_LIMIT = 4096

_T = TypeVar("_T")


class RaceError(Exception):
    """A program that every figure depends on does not compile or run."""


def _reported_seconds(stderr: Path) -> float | None:
    """The time on the last "seconds <t>" line, if there is one."""
    seconds = None
    with stderr.open("rb") as stream:
        while line := stream.readline(_READ_LIMIT):
            if match := _SECONDS.fullmatch(line.strip()):
                seconds = float(match[1])
    return seconds


class Judge:
    """Builds and times programs that must all give the result of the first one run."""

    def __init__(self, scratch: Path, timeout: float) -> None:
        directory = Path(tempfile.mkdtemp(dir=scratch))
        self._timeout = timeout
        self._stdout = directory / "stdout"
        self._stderr = directory / "stderr"
        self._expected_stdout = directory / "expected"
        self._expected_status: int | None = None
        self._baseline: Measurement | None = None
        self.is_self_timed = False  # Timed by the "seconds" line, not by the wall clock.
        self.notes: list[str] = []

    def compile(self, command: Sequence[str], program: Path, measurement: Measurement) -> None:
        outcome = self._execute(command)
        if outcome.status == 0 and program.exists():
            measurement.compile_seconds = outcome.seconds
            measurement.compile_megabytes = outcome.peak_megabytes
            return
        with self._stderr.open(errors="replace") as stream:
            errors = stream.read(_READ_LIMIT)
        measurement.refuse(
            Status.TIMED_OUT if outcome.timed_out else Status.COMPILE_FAILED,
            f"does not compile: the compiler {outcome.describe()} and left no program\n"
            f"{shlex.join(command)}\n{errors}".rstrip(),
        )

    def compile_or_raise(self, command: Sequence[str], program: Path) -> None:
        measurement = Measurement()
        self.compile(command, program, measurement)
        if measurement.status is not Status.OK:
            raise RaceError(f"{program.name} {measurement.detail}")

    def run(self, command: Sequence[str], measurement: Measurement) -> None:
        """Times one run. The first must be the baseline's: it sets what is expected."""
        outcome = self._execute(command)
        if outcome.status < 0:
            status = Status.TIMED_OUT if outcome.timed_out else Status.CRASHED
            measurement.refuse(status, f"the program {outcome.describe()}")
            return
        reported = _reported_seconds(self._stderr)
        if self._baseline is None:
            self._baseline = measurement
            self._set_expectation(outcome, reported)
        if difference := self._difference(outcome, reported):
            other = "its own first run" if measurement is self._baseline else "the baseline's"
            measurement.refuse(Status.DIFFERS, f"{difference} differs from {other}")
        else:
            measurement.times.append(outcome.seconds if reported is None else reported)

    def run_baseline(self, command: Sequence[str]) -> Measurement:
        """Sets what is expected by a program that must succeed and print its result."""
        measurement = Measurement()
        self.run(command, measurement)
        if trouble := measurement.detail or ", and ".join(self.notes):
            raise RaceError(f"{shlex.join([Path(command[0]).name, *command[1:]])}: {trouble}")
        return measurement

    def _execute(self, command: Sequence[str]) -> process.Outcome:
        return process.run(command, self._stdout, self._stderr, self._timeout)

    def _set_expectation(self, outcome: process.Outcome, reported: float | None) -> None:
        self._expected_status = outcome.status
        shutil.copyfile(self._stdout, self._expected_stdout)
        self.is_self_timed = reported is not None
        if outcome.status != 0:
            self.notes.append(f"the baseline {outcome.describe()}")
        if self._stdout.stat().st_size == 0:
            self.notes.append("prints nothing on stdout, so no results were compared")

    def _difference(self, outcome: process.Outcome, reported: float | None) -> str | None:
        if outcome.status != self._expected_status:
            return f"exit status {outcome.status}"
        # filecmp remembers verdicts by size and time, which two quick runs can share.
        filecmp.clear_cache()
        if not filecmp.cmp(self._stdout, self._expected_stdout, shallow=False):
            return "stdout"
        if (reported is not None) != self.is_self_timed:
            return "the 'seconds' line"
        return None


@dataclass
class Entrant:
    name: str
    command: Sequence[str]
    judge: Judge
    measurement: Measurement = field(default_factory=Measurement)

    def run(self) -> None:
        """Times one more run, unless an earlier one was refused."""
        if self.measurement.status is Status.OK:
            self.judge.run(self.command, self.measurement)


def schedule(entrants: Sequence[_T], runs: int) -> list[tuple[int, _T]]:
    """Rounds of one run each, rotated so that none always follows the same pause."""
    count = len(entrants)
    return [(n, entrants[(n + place) % count]) for n in range(runs) for place in range(count)]


def refusals(entrants: Sequence[Entrant]) -> list[str]:
    """Why each refused entrant has no time."""
    return [f"{e.name}: {e.measurement.detail}" for e in entrants if e.measurement.detail]
