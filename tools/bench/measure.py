"""Compiles one kernel every way, runs the programs in turn, and checks that they agree."""

import filecmp
import re
import shlex
import shutil
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import process
from kernels import Kernel, Language
from results import Measurement, Result, Status
from variants import Toolchain, Variant

_SECONDS = re.compile(rb"seconds\s+((?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?)")

# Bounds what is read of a stream at once: it may be binary, without any newline.
_READ_LIMIT = 4096


@dataclass(frozen=True)
class Settings:
    toolchain: Toolchain
    variants: Sequence[Variant]  # The baseline comes first.
    runs: int
    timeout: float


def _reported_seconds(stderr: Path) -> float | None:
    """The time on the last "seconds <t>" line, if there is one."""
    seconds = None
    with stderr.open("rb") as stream:
        while line := stream.readline(_READ_LIMIT):
            if match := _SECONDS.fullmatch(line.strip()):
                seconds = float(match[1])
    return seconds


class _Trial:
    """The measurement of one kernel, with its files in a scratch directory."""

    def __init__(self, result: Result, settings: Settings, directory: Path) -> None:
        self._result = result
        self._settings = settings
        self._directory = directory
        self._stdout = directory / "stdout"
        self._stderr = directory / "stderr"
        self._expected_stdout = directory / "expected"
        self._expected_status: int | None = None

    def compile(self, variant: Variant) -> None:
        measurement = self._result.measurements[variant]
        program = self._directory / variant.name
        command = self._settings.toolchain.command(self._result.kernel, variant, program)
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

    def run(self, variant: Variant) -> None:
        """Times one run. The first must be the baseline's: it sets what is expected."""
        measurement = self._result.measurements[variant]
        outcome = self._execute([str(self._directory / variant.name)])
        if outcome.status < 0:
            status = Status.TIMED_OUT if outcome.timed_out else Status.CRASHED
            measurement.refuse(status, f"the program {outcome.describe()}")
            return
        reported = _reported_seconds(self._stderr)
        if self._expected_status is None:
            self._set_expectation(outcome, reported)
        if difference := self._difference(outcome, reported):
            other = "its own first run" if variant is Variant.BASELINE else "the baseline's"
            measurement.refuse(Status.DIFFERS, f"{difference} differs from {other}")
        else:
            measurement.times.append(outcome.seconds if reported is None else reported)

    def _execute(self, command: Sequence[str]) -> process.Outcome:
        return process.run(command, self._stdout, self._stderr, self._settings.timeout)

    def _set_expectation(self, outcome: process.Outcome, reported: float | None) -> None:
        self._expected_status = outcome.status
        shutil.copyfile(self._stdout, self._expected_stdout)
        self._result.is_self_timed = reported is not None
        if outcome.status != 0:
            self._result.notes.append(f"the baseline {outcome.describe()}")
        if self._stdout.stat().st_size == 0:
            self._result.notes.append("prints nothing on stdout, so no results were compared")

    def _difference(self, outcome: process.Outcome, reported: float | None) -> str | None:
        if outcome.status != self._expected_status:
            return f"exit status {outcome.status}"
        # filecmp remembers verdicts by size and time, which two quick runs can share.
        filecmp.clear_cache()
        if not filecmp.cmp(self._stdout, self._expected_stdout, shallow=False):
            return "stdout"
        if (reported is not None) != self._result.is_self_timed:
            return "the 'seconds' line"
        return None


def _schedule(variants: Sequence[Variant], runs: int) -> list[tuple[int, Variant]]:
    """Rounds of one run each, rotated so that no variant always follows the same pause."""
    count = len(variants)
    return [(n, variants[(n + place) % count]) for n in range(runs) for place in range(count)]


def measure(kernel: Kernel, settings: Settings, progress: Callable[[str], None]) -> Result:
    variants = [
        v for v in settings.variants if v is not Variant.BY_HAND or kernel.has_by_hand_branch()
    ]
    result = Result(kernel, {variant: Measurement() for variant in variants})

    def is_wanted(variant: Variant) -> bool:
        return result.baseline.status is result.measurements[variant].status is Status.OK

    compiler = settings.toolchain.compilers[kernel.language]
    if shutil.which(compiler) is None:
        is_optional = kernel.language is Language.FORTRAN
        status = Status.SKIPPED if is_optional else Status.COMPILE_FAILED
        result.baseline.refuse(status, f"{compiler} is not installed")

    with tempfile.TemporaryDirectory(prefix="weft-bench-") as directory:
        trial = _Trial(result, settings, Path(directory))
        for variant in variants:
            if is_wanted(variant):
                progress(f"compiling ({variant.value})")
                trial.compile(variant)
        for number, variant in _schedule(variants, settings.runs):
            if is_wanted(variant):
                progress(f"round {number + 1} of {settings.runs} ({variant.value})")
                trial.run(variant)

    if result.baseline.status is not Status.OK:
        for measurement in result.measurements.values():
            if measurement.status is Status.OK:
                measurement.refuse(Status.SKIPPED)
    return result
