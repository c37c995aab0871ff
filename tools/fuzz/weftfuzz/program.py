"""Draws a whole program from a seed."""

from dataclasses import dataclass
from math import prod
from random import Random

from .builder import Builder
from .catalog import Selection, draw_forms
from .extras import add_extra
from .footprint import find_footprint
from .hazards import begin_loop
from .layout import JAGGED_STORAGES, Call, Layout, draw_layouts, draw_styles
from .overwrite import BOUND
from .placement import place_arrays
from .sizes import Scale, draw_values
from .stage import Stage
from .syntax import Kernel
from .traits import draw_held, draw_traits, finish_tree

KERNELS = 3
# C++ takes about three times as long to compile.
CXX_RATE = 0.03
USUAL_CALLS = 4
OTHER_CALLS = (Scale.LONG, Scale.EDGE, Scale.EDGE, Scale.EMPTY)
# Some values are unusable, such as 0 for an unsigned n under "i < n - 1".
ATTEMPTS_PER_CALL = 3
ATTEMPTS_PER_PROGRAM = 500
# Every cell is filled and printed for each call of each build.
MAX_ARRAY_CELLS = 150_000


class ImpossibleSelection(Exception):
    """No kernel has the forms and traits that were asked for."""


@dataclass
class Subject:
    """A kernel with all that is needed to declare and call it."""

    name: str
    kernel: Kernel
    layouts: dict[str, Layout]
    calls: list[tuple[Call, Stage]]


def draw_program(seed: int, selection: Selection) -> list[Subject]:
    rng = Random(f"program {seed}")
    required = set(selection.traits)
    if selection.needs_cxx or (rng.random() < CXX_RATE and "plain" not in required):
        required.add("cxx")
    subjects: list[Subject] = []
    for _ in range(ATTEMPTS_PER_PROGRAM):
        subject = _draw_subject(rng, f"kernel{len(subjects)}", selection, required)
        if subject and required - {"plain"} <= subject.kernel.labels:
            subjects.append(subject)
        if len(subjects) == KERNELS:
            return subjects
    raise ImpossibleSelection


def _draw_subject(
    rng: Random, name: str, selection: Selection, required: set[str]
) -> Subject | None:
    traits = draw_traits(rng, required)
    forms = draw_forms(rng, selection, "cxx" in traits)
    depth = max(form.depth for form in forms)
    builder = Builder(rng, depth, traits, add_extra, begin_loop)
    kernel = builder.kernel
    for form in forms:
        form.build(builder)
        kernel.labels.add(form.name)
    finish_tree(builder)

    styles = draw_styles(rng, kernel, traits)
    jagged = {name for name, (storage, _) in styles.items() if storage in JAGGED_STORAGES}
    scales = [Scale.USUAL] * USUAL_CALLS
    if kernel.parameters:
        scales += [each for each in OTHER_CALLS if each is not Scale.LONG or depth in (2, 3)]
    calls = []
    for scale in scales:
        if call := _draw_call(rng, kernel, depth, scale, jagged):
            calls.append(call)
        elif scale is Scale.USUAL:
            return None
    layouts = draw_layouts(rng, kernel, traits, styles, calls)
    calls = [call for call in calls if _is_usable(kernel, layouts, call)]
    if len(calls) < USUAL_CALLS:
        return None
    draw_held(rng, kernel, traits, layouts)
    placed = [(call, place_arrays(rng, kernel, layouts, call)) for call in calls]
    return Subject(name, kernel, layouts, placed)


def _draw_call(
    rng: Random, kernel: Kernel, depth: int, scale: Scale, jagged: set[str]
) -> Call | None:
    for _ in range(ATTEMPTS_PER_CALL):
        values = draw_values(rng, kernel.parameters, depth, scale, kernel.counting.is_signed)
        if kernel.overwrite and BOUND in values:
            values[BOUND] = values[kernel.overwrite.owner]
        footprint = find_footprint(kernel, values, jagged)
        if footprint and _is_within_pins(kernel, Call(values, footprint)):
            return Call(values, footprint)
    return None


def _is_within_pins(kernel: Kernel, call: Call) -> bool:
    return all(
        0 <= subscript < extent.value(call.values)
        for name, pin in kernel.pins.items()
        for point in call.footprint.points.get(name, ())
        for subscript, extent in zip(point, pin.extents)
    )


def _is_usable(kernel: Kernel, layouts: dict[str, Layout], call: Call) -> bool:
    for array in kernel.arrays:
        layout = layouts[array.name]
        cells = prod(abs(extent.value(call.values)) for extent in layout.extents)
        if cells > MAX_ARRAY_CELLS or not layout.admits(array, call):
            return False
    return True
