"""Adds up the outcomes of a run, to show how much of Weft it exercised."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from .remarks import ROUND_TRIP
from .table import table
from .traits import TRAITS
from .trial import Build, Outcome
from .whole.builds import PROGRAM
from .whole.summary import WholeSummary

REASONS_SHOWN = 10
# Any other step gets its column as soon as a remark names it.
REQUIRED_STEPS = (
    "reordered", "distributed", "fused", "tiled", "jammed", "skewed", "streamed", "threaded"
)
KERNEL_COLUMNS = ("kernels", "lifted", "transformed", "fast", "original")


def _is_transformed(steps: Iterable[str]) -> bool:
    return any(step != ROUND_TRIP for step in steps)


class Summary:
    def __init__(self) -> None:
        self.programs = 0
        self.transformed = 0
        self.failed_seeds: list[int] = []
        self._groups: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self._labels: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self._total: Counter[str] = Counter()
        self._steps: set[str] = set()
        self._passes: Counter[str] = Counter()
        self._reasons: Counter[str] = Counter()
        self._whole = WholeSummary()
        self._slowest: tuple[float, int, str] | None = None

    def add(self, outcome: Outcome) -> None:
        self.programs += 1
        self.transformed += any(
            build.remarks.applied or any(map(_is_transformed, build.remarks.steps.values()))
            for build in outcome.builds
        )
        if outcome.failures:
            self.failed_seeds.append(outcome.seed)
        for build in outcome.builds:
            timing = (build.seconds, outcome.seed, build.group)
            self._slowest = max(self._slowest or timing, timing)
        if PROGRAM in outcome.labels:
            self._whole.add(outcome.labels[PROGRAM], outcome.builds)
        else:
            self._add_nests(outcome)

    def _add_nests(self, outcome: Outcome) -> None:
        for build in outcome.builds:
            self._add_build(build)
        for kernel, labels in outcome.labels.items():
            steps = {step for each in outcome.builds for step in each.remarks.steps.get(kernel, ())}
            counts = Counter(
                kernels=1,
                lifted=int(bool(steps)),
                transformed=int(_is_transformed(steps)),
                fast=int(any(build.fast_runs[kernel] for build in outcome.builds)),
                original=int(any(build.original_runs[kernel] for build in outcome.builds)),
            )
            for label in labels:
                self._labels[label].update(counts)

    def _add_build(self, build: Build) -> None:
        steps = sum(build.remarks.steps.values(), Counter[str]())
        counts = steps + Counter(
            builds=1,
            changed=int(bool(steps)),
            fast=build.fast_runs.total(),
            original=build.original_runs.total(),
        )
        self._steps.update(steps)
        self._groups[build.group].update(counts)
        self._total.update(counts)
        self._passes.update(build.remarks.passes)
        self._reasons.update(build.remarks.missed)

    def coverage_gaps(self) -> list[str]:
        gaps = {word: f"no nest was {word}" for word in REQUIRED_STEPS}
        gaps["fast"] = "no fast version ran"
        gaps["original"] = "no guard chose the original loops"
        missing = [gap for column, gap in gaps.items() if not self._total[column]]
        return missing + self._whole.coverage_gaps()

    def progress(self) -> str:
        return f"{self.transformed} transformed, {len(self.failed_seeds)} failed"

    def report(self) -> str:
        lines = [f"{self.programs} programs: {self.progress()}", ""]
        lines += self._report_nests() if self._labels else []
        lines += self._whole.report()
        if self._slowest:
            seconds, seed, group = self._slowest
            lines.append(f"Slowest compile: {seconds:.2f} s (seed {seed}; {group})")
        if self.failed_seeds:
            lines.append(f"Failed seeds: {' '.join(map(str, self.failed_seeds))}")
        return "\n".join(lines)

    def _report_nests(self) -> list[str]:
        lines = []
        for title, is_trait in (("form", False), ("trait", True)):
            rows = [row for row in sorted(self._labels.items()) if (row[0] in TRAITS) == is_trait]
            lines += table(title, list(KERNEL_COLUMNS), rows) if rows else []
        steps = [*REQUIRED_STEPS, *sorted(self._steps.difference(REQUIRED_STEPS))]
        lines += table(
            "configuration",
            ["builds", "changed", *steps, "fast", "original"],
            [*sorted(self._groups.items()), ("all", self._total)],
        )
        lines.append(
            f"The fast version ran {self._total['fast']} times, "
            f"and the original {self._total['original']} times."
        )
        reasons = self._reasons.most_common(REASONS_SHOWN)
        for title, counts in (
            ("Rewritten nests, by the pass that their remark names:", self._passes.most_common()),
            ("Commonest reasons for leaving a nest alone:", reasons),
        ):
            if counts:
                lines += [title, *(f"{count:8} {name}" for name, count in counts)]
        return lines + [""]
