"""Lays the arrays of one call out in memory: apart, or overlapping by a little."""

from dataclasses import dataclass
from itertools import permutations
from random import Random

from .layout import Call, Layout, Storage
from .syntax import Array, Kernel, RowCall, statements_in


@dataclass
class Region:
    """Exactly the cells that a call can touch, for one array or two."""

    # Each array with the position of its pointer, in cells from the region's start.
    members: list[tuple[Array, int]]
    cells: int
    # An enumerator of harness.c.
    position: str
    is_read_only: bool


def draw_regions(
    rng: Random, kernel: Kernel, layouts: dict[str, Layout], call: Call
) -> list[Region]:
    """An array that is neither global nor in a region is passed as null."""
    spans: dict[Array, range] = {}
    for array in kernel.arrays:
        layout = layouts[array.name]
        if layout.storage is Storage.GLOBAL:
            continue
        points = call.footprint.points.get(array.name, ())
        offsets = [layout.offset(point, call.values) for point in points]
        if offsets:
            spans[array] = range(min(offsets), max(offsets) + 1)
        elif rng.random() < 0.5:
            spans[array] = range(0)

    pair = _draw_pair(rng, kernel, layouts, call, spans) if rng.random() < 0.4 else {}
    groups = [{array: 0} for array in spans if array not in pair]
    regions = []
    for group in groups + ([pair] if pair else []):
        start = min(shift + spans[array].start for array, shift in group.items())
        stop = max(shift + spans[array].stop for array, shift in group.items())
        regions.append(
            Region(
                [(array, shift - start) for array, shift in group.items()],
                stop - start,
                rng.choice(("AFTER_GUARD", "BEFORE_GUARD", "BETWEEN_MARGINS")),
                all(array.name not in call.footprint.written for array in group),
            )
        )
    return regions


def _draw_pair(
    rng: Random,
    kernel: Kernel,
    layouts: dict[str, Layout],
    call: Call,
    spans: dict[Array, range],
) -> dict[Array, int]:
    """Two arrays, one of them written, and the positions of their pointers."""
    copied = [
        {row.target.array, row.source.array}
        for row in statements_in(kernel.body)
        if isinstance(row, RowCall) and row.source
    ]
    pairs = [
        (first, second)
        for first, second in permutations(spans, 2)
        if first.name in call.footprint.written
        and first.cell_type == second.cell_type
        and spans[second]
    ]
    if not pairs:
        return {}
    first, second = rng.choice(pairs)
    above = spans[first].stop - spans[second].start
    below = spans[first].start - spans[second].stop
    shifts = [above, below]
    is_restrict = layouts[first.name].is_restrict or layouts[second.name].is_restrict
    if not is_restrict and {first, second} not in copied:
        anywhere = rng.randint(below, above)
        shifts += [0, 0, 1, -1, above - 1, above - 1, below + 1, below + 1, anywhere]
    return {first: 0, second: rng.choice(shifts)}
