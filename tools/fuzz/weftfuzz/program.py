"""Draws a whole program from a seed."""

from dataclasses import dataclass
from math import prod
from random import Random

from .builder import Builder
from .extras import add_extra
from .footprint import find_footprint
from .forms import FORMS
from .layout import Call, Layout, draw_layouts
from .placement import Region, draw_regions
from .sizes import draw_values
from .syntax import Kernel

KERNELS = 3
USUAL_CALLS = 5
EDGE_CALLS = 3
# Some values are unusable, such as 0 for an unsigned n under "i < n - 1".
ATTEMPTS_PER_CALL = 3
# Every cell is filled and printed for each call of each build.
MAX_ARRAY_CELLS = 150_000


@dataclass
class Subject:
    """A kernel with all that is needed to declare and call it."""

    name: str
    kernel: Kernel
    layouts: dict[str, Layout]
    calls: list[tuple[Call, list[Region]]]


def draw_program(seed: int) -> list[Subject]:
    rng = Random(f"program {seed}")
    subjects: list[Subject] = []
    while len(subjects) < KERNELS:
        if subject := _draw_subject(rng, f"kernel{len(subjects)}"):
            subjects.append(subject)
    return subjects


def _draw_subject(rng: Random, name: str) -> Subject | None:
    weights = [form.weight for form in FORMS]
    forms = rng.choices(FORMS, weights, k=2 if rng.random() < 0.12 else 1)
    depth = max(form.depth for form in forms)
    builder = Builder(rng, depth, add_extra)
    for form in forms:
        form.build(builder)
    kernel = builder.kernel

    calls = _draw_calls(rng, kernel, depth, USUAL_CALLS, is_edge=False)
    if len(calls) < USUAL_CALLS:
        return None
    if kernel.parameters:
        calls += _draw_calls(rng, kernel, depth, EDGE_CALLS, is_edge=True)
    layouts = draw_layouts(rng, kernel, calls)
    calls = [call for call in calls if _is_usable(kernel, layouts, call)]
    if len(calls) < USUAL_CALLS:
        return None
    placed = [(call, draw_regions(rng, kernel, layouts, call)) for call in calls]
    return Subject(name, kernel, layouts, placed)


def _draw_calls(
    rng: Random, kernel: Kernel, depth: int, count: int, is_edge: bool
) -> list[Call]:
    calls: list[Call] = []
    is_signed = kernel.counting.is_signed
    for _ in range(count * ATTEMPTS_PER_CALL):
        values = draw_values(rng, kernel.parameters, depth, is_edge, is_signed)
        if footprint := find_footprint(kernel, values):
            calls.append(Call(values, footprint))
        if len(calls) == count:
            break
    return calls


def _is_usable(kernel: Kernel, layouts: dict[str, Layout], call: Call) -> bool:
    for array in kernel.arrays:
        layout = layouts[array.name]
        cells = prod(abs(extent.value(call.values)) for extent in layout.extents)
        if cells > MAX_ARRAY_CELLS or not layout.admits(array, call):
            return False
    return True
