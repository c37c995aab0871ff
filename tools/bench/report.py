"""Presents results as a table and as JSON."""

import json
import textwrap
from collections.abc import Sequence

from measure import Settings
from results import Measurement, Result, Status, geometric_mean
from variants import Variant


def _number(value: float | None, pattern: str) -> str:
    return "-" if value is None else pattern.format(value)


def _run_cell(result: Result, variant: Variant) -> str:
    """The baseline's time, another variant's speed-up, or why there is none."""
    measurement = result.measurements.get(variant, Measurement())
    if measurement.status is not Status.OK:
        return str(measurement.status.value)
    if variant is Variant.BASELINE:
        return _number(measurement.best, "{:.4f} s")
    return _number(result.speedup(variant), "{:.2f}x")


def summary(result: Result) -> str:
    """One line on one kernel."""
    return ", ".join(f"{v.value} {_run_cell(result, v)}" for v in result.measurements)


def align(groups: Sequence[tuple[str, int]], rows: Sequence[Sequence[str]]) -> list[str]:
    """Lays out `rows` below titles that each span a number of columns."""
    widths = [max(map(len, column)) for column in zip(*rows)]
    titles, first = [], 0
    for title, count in groups:
        span = sum(widths[first:first + count]) + 2 * (count - 1)
        widths[first] += max(0, len(title) - span)
        titles.append(title.rjust(span))
        first += count
    lines = ["  ".join(titles)]
    for name, *cells in rows:
        lines.append("  ".join([name.ljust(widths[0]), *map(str.rjust, cells, widths[1:])]))
    return [line.rstrip() for line in lines]


def _notes(result: Result) -> list[str]:
    name = result.kernel.name
    notes = [f"{name}: {note}" for note in result.notes]
    for variant, measurement in result.measurements.items():
        if measurement.detail:
            detail = textwrap.indent(measurement.detail, "    ").lstrip()
            notes.append(f"{name} ({variant.value}): {detail}")
    return notes


def table(results: Sequence[Result], settings: Settings) -> str:
    variants = settings.variants
    compiled = [v for v in variants if v is not Variant.BY_HAND]
    rows = [["kernel", *(v.value for v in [*variants, *compiled, *compiled])]]
    for result in results:
        builds = [result.measurements[v] for v in compiled]
        rows.append(
            [result.kernel.name]
            + [_run_cell(result, v) for v in variants]
            + [_number(build.compile_seconds, "{:.2f}") for build in builds]
            + [_number(build.compile_megabytes, "{:.0f}") for build in builds]
        )
    means = [geometric_mean(results, v) for v in variants[1:]]
    blanks = [""] * (2 * len(compiled))
    rows.append(["geometric mean", "", *(_number(mean, "{:.2f}x") for mean, _ in means), *blanks])
    rows.append(["kernels in the mean", "", *(str(count) for _, count in means), *blanks])
    groups = [
        ("", 1),
        (f"best of {settings.runs}", 1),
        ("speed-up", len(means)),
        ("compile time, s", len(compiled)),
        ("compile memory, MB", len(compiled)),
    ]
    notes = [note for result in results for note in _notes(result)]
    return "\n".join(align(groups, rows) + ([""] + notes if notes else []))


def _kernel_json(result: Result) -> dict[str, object]:
    return {
        "name": result.kernel.name,
        "source": str(result.kernel.source),
        "timer": "program" if result.is_self_timed else "wall-clock",
        "notes": result.notes,
        "variants": {
            variant.name.lower(): {
                "status": measurement.status.value,
                "detail": measurement.detail,
                "seconds": measurement.best,
                "all_seconds": measurement.times,
                "speedup": result.speedup(variant),
                "compile_seconds": measurement.compile_seconds,
                "compile_megabytes": measurement.compile_megabytes,
            }
            for variant, measurement in result.measurements.items()
        },
    }


def as_json(results: Sequence[Result], settings: Settings) -> str:
    means = {v.name.lower(): geometric_mean(results, v) for v in settings.variants[1:]}
    document = {
        "runs": settings.runs,
        "base_flags": settings.toolchain.base_flags,
        "flags": settings.toolchain.extra_flags,
        "weft_flags": settings.toolchain.weft_flags,
        "kernels": [_kernel_json(result) for result in results],
        "geometric_means": {
            name: {"speedup": mean, "kernels": count} for name, (mean, count) in means.items()
        },
    }
    return json.dumps(document, indent=2)
