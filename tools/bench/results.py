"""What was measured, and the figures that follow from it."""

import enum
import statistics
from collections.abc import Sequence
from dataclasses import dataclass, field

from kernels import Kernel
from variants import Variant


class Status(enum.Enum):
    OK = "ok"
    SKIPPED = "skipped"
    COMPILE_FAILED = "compile-failed"
    TIMED_OUT = "timed-out"
    CRASHED = "crashed"
    DIFFERS = "differs"


@dataclass
class Measurement:
    """One kernel, compiled one way. It has times only while its status is OK."""

    status: Status = Status.OK
    detail: str = ""
    times: list[float] = field(default_factory=list)
    compile_seconds: float | None = None
    compile_megabytes: float | None = None

    @property
    def best(self) -> float | None:
        return min(self.times, default=None)

    def refuse(self, status: Status, detail: str = "") -> None:
        self.status = status
        self.detail = detail
        self.times.clear()


@dataclass
class Result:
    """One kernel, compiled every way."""

    kernel: Kernel
    measurements: dict[Variant, Measurement]
    is_self_timed: bool = False  # Timed by its "seconds" line, not by the wall clock.
    notes: list[str] = field(default_factory=list)

    @property
    def baseline(self) -> Measurement:
        return self.measurements[Variant.BASELINE]

    def speedup(self, variant: Variant) -> float | None:
        """None if either side was refused, or was too quick for its clock."""
        before = self.baseline.best
        after = self.measurements[variant].best if variant in self.measurements else None
        return before / after if before and after else None

    def is_failure(self) -> bool:
        """Whether Weft went wrong or could not be judged. A peer's failure is only reported."""
        return any(
            self.measurements[variant].status not in (Status.OK, Status.SKIPPED)
            for variant in (Variant.BASELINE, Variant.WEFT)
        )


def geometric_mean(results: Sequence[Result], variant: Variant) -> tuple[float | None, int]:
    """The mean of the variant's speed-ups, and how many kernels have one."""
    speedups = [s for result in results if (s := result.speedup(variant)) is not None]
    return statistics.geometric_mean(speedups) if speedups else None, len(speedups)
