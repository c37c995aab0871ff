"""Adds up the outcomes of a run, to show how much of Weft it exercised."""

from collections import Counter, defaultdict

from .remarks import APPLIED_WORDS, STEP_WORDS
from .trial import Build, Outcome

REASONS_SHOWN = 10
COLUMNS = ("builds", "changed", *APPLIED_WORDS, "fast", "original")


def _is_transformed(build: Build) -> bool:
    return any(build.remarks.applied[word] for word in STEP_WORDS)


class Summary:
    def __init__(self) -> None:
        self.programs = 0
        self.transformed = 0
        self.failed_seeds: list[int] = []
        self._groups: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self._total: Counter[str] = Counter()
        self._reasons: Counter[str] = Counter()
        self._slowest: tuple[float, int, str] | None = None

    def add(self, outcome: Outcome) -> None:
        self.programs += 1
        self.transformed += any(map(_is_transformed, outcome.builds))
        if outcome.failures:
            self.failed_seeds.append(outcome.seed)
        for build in outcome.builds:
            counts = build.remarks.applied + Counter(
                builds=1,
                changed=int(bool(build.remarks.applied)),
                fast=build.fast_runs,
                original=build.original_runs,
            )
            self._groups[build.group].update(counts)
            self._total.update(counts)
            self._reasons.update(build.remarks.missed)
            timing = (build.seconds, outcome.seed, build.group)
            self._slowest = max(self._slowest or timing, timing)

    def coverage_gaps(self) -> list[str]:
        gaps = {word: f"no nest was {word}" for word in STEP_WORDS}
        gaps["fast"] = "no fast version ran"
        gaps["original"] = "no guard chose the original loops"
        return [gap for column, gap in gaps.items() if not self._total[column]]

    def progress(self) -> str:
        return f"{self.transformed} transformed, {len(self.failed_seeds)} failed"

    def report(self) -> str:
        lines = [f"{self.programs} programs: {self.progress()}", "", *self._table()]
        lines += [
            "",
            f"The fast version ran {self._total['fast']} times, "
            f"and the original {self._total['original']} times.",
        ]
        if self._reasons:
            lines.append("Commonest reasons for leaving a nest alone:")
            lines += [
                f"{count:8} {reason}"
                for reason, count in self._reasons.most_common(REASONS_SHOWN)
            ]
        if self._slowest:
            seconds, seed, group = self._slowest
            lines.append(f"Slowest compile: {seconds:.2f} s (seed {seed}; {group})")
        if self.failed_seeds:
            lines.append(f"Failed seeds: {' '.join(map(str, self.failed_seeds))}")
        return "\n".join(lines)

    def _table(self) -> list[str]:
        rows = [["configuration", *COLUMNS]]
        for name, counts in [*sorted(self._groups.items()), ("all", self._total)]:
            rows.append([name, *(str(counts[column]) for column in COLUMNS)])
        widths = [max(map(len, column)) for column in zip(*rows)]
        return [
            " ".join([name.ljust(widths[0]), *map(str.rjust, cells, widths[1:])])
            for name, *cells in rows
        ]
