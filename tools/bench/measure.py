"""Compiles one kernel every way, runs the programs in turn, and checks that they agree."""

import shutil
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from kernels import Kernel, Language
from race import Judge, schedule
from results import Measurement, Result, Status
from variants import Toolchain, Variant


@dataclass(frozen=True)
class Settings:
    toolchain: Toolchain
    variants: Sequence[Variant]  # The baseline comes first.
    runs: int
    timeout: float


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
        judge = Judge(Path(directory), settings.timeout)
        programs = {variant: Path(directory, variant.name) for variant in variants}
        for variant, program in programs.items():
            if is_wanted(variant):
                progress(f"compiling ({variant.value})")
                command = settings.toolchain.command(kernel, variant, program)
                judge.compile(command, program, result.measurements[variant])
        for number, variant in schedule(variants, settings.runs):
            if is_wanted(variant):
                progress(f"round {number + 1} of {settings.runs} ({variant.value})")
                judge.run([str(programs[variant])], result.measurements[variant])
    result.is_self_timed, result.notes = judge.is_self_timed, judge.notes

    if result.baseline.status is not Status.OK:
        for measurement in result.measurements.values():
            if measurement.status is Status.OK:
                measurement.refuse(Status.SKIPPED)
    return result
