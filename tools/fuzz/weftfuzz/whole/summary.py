"""Counts the programs of several functions that each module pass changed."""

from collections import Counter, defaultdict

from ..configurations import MODULE_PASSES
from ..table import table
from ..trial import Build
from .catalog import FORMS, HAZARDS, NO_HAZARD, STYLES

# "both" is for one build. "fast" is for those that count runs, and for any nest's fast version.
COLUMNS = ["programs", *MODULE_PASSES, "both", "fast"]
REASONS_SHOWN = 20


def _count(builds: list[Build]) -> Counter[str]:
    return Counter({name for build in builds for name in build.remarks.applied}) + Counter(
        programs=1,
        both=int(any(len(build.remarks.applied) > 1 for build in builds)),
        fast=int(any(build.fast_runs.total() for build in builds)),
    )


class WholeSummary:
    def __init__(self) -> None:
        # By title, then by row.
        self._tables: dict[str, defaultdict[str, Counter[str]]] = {
            title: defaultdict(Counter)
            for title in ("whole program", "hazard", "style, if harmless", "build")
        }
        self._total: Counter[str] = Counter()
        self._reasons: Counter[str] = Counter()

    def add(self, labels: set[str], builds: list[Build]) -> None:
        forms, hazards, styles, groups = self._tables.values()
        counts = _count(builds)
        self._total.update(counts)
        (form,), (hazard,) = labels.intersection(FORMS), labels.intersection(HAZARDS)
        forms[f"{form}, {hazard if hazard == NO_HAZARD else 'with a hazard'}"].update(counts)
        if hazard == NO_HAZARD:
            for style in labels.intersection(STYLES):
                styles[style].update(counts)
        else:
            hazards[hazard].update(counts)
        for build in builds:
            groups[build.group].update(_count([build]))
        self._reasons.update(sorted({each for build in builds for each in build.remarks.refusals}))

    def coverage_gaps(self) -> list[str]:
        return [f"{name} changed no program" for name in MODULE_PASSES if not self._total[name]]

    def report(self) -> list[str]:
        lines = []
        for title, rows in self._tables.items():
            lines += table(title, COLUMNS, sorted(rows.items())) if rows else []
        if reasons := self._reasons.most_common(REASONS_SHOWN):
            lines.append("Commonest refusals of the module passes, in programs:")
            lines += [f"{count:8} {name}" for name, count in reasons]
        return lines
