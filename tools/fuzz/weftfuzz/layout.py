"""Gives each array a declaration and a shape that hold what every call touches."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto
from random import Random

from .footprint import Footprint, Point
from .sizes import SIZES
from .syntax import Affine, Array, Kernel, symbol


class Storage(Enum):
    FLAT = auto()  # a[i * n + j]
    ROWS = auto()  # a pointer to rows of a constant or variable length
    GLOBAL = auto()


class Width(Enum):
    CONSTANT = auto()
    SIZE = auto()  # a size of the loops, padded if need be
    PARAMETER = auto()  # a leading dimension of its own


STYLES = {
    (Storage.FLAT, Width.SIZE): 7,
    (Storage.FLAT, Width.PARAMETER): 3,
    (Storage.FLAT, Width.CONSTANT): 1,
    (Storage.ROWS, Width.SIZE): 5,
    (Storage.ROWS, Width.PARAMETER): 2,
    (Storage.ROWS, Width.CONSTANT): 4,
    (Storage.GLOBAL, Width.CONSTANT): 3,
}
MAX_ROW_PADDING = 4


@dataclass
class Call:
    """`values` has the kernel's parameters, leading dimensions among them."""

    values: dict[str, int]
    footprint: Footprint


@dataclass
class Layout:
    storage: Storage
    is_restrict: bool
    # Added to the subscripts, which a form is free to make negative.
    origin: list[int]
    # Of each dimension. The first is declared only for a global array.
    extents: list[Affine]

    def offset(self, point: Point, values: Mapping[str, int]) -> int:
        cells = 0
        for subscript, origin, extent in zip(point, self.origin, self.extents):
            cells = cells * extent.value(values) + subscript + origin
        return cells

    def admits(self, array: Array, call: Call) -> bool:
        """A row type needs a positive length even if the call never uses it."""
        is_used = array.name in call.footprint.points
        if self.storage is Storage.FLAT and not is_used:
            return True
        return all(
            extent.value(call.values) > 0
            for extent in self.extents[1:]
            if self.storage is not Storage.FLAT or _has_size(extent)
        )


def _has_size(extent: Affine) -> bool:
    return any(name in SIZES for name, _ in extent.terms)


def draw_layouts(rng: Random, kernel: Kernel, calls: list[Call]) -> dict[str, Layout]:
    """Adds the leading dimensions that it needs to the kernel and the calls."""
    styles, weights = list(STYLES), list(STYLES.values())
    (usual,) = rng.choices(styles, weights)
    restrict_rate = rng.choice((0, 0, 1, 1, 0.5))
    layouts = {}
    for array in kernel.arrays:
        storage, width = usual if rng.random() < 0.85 else rng.choice(styles)
        layout = Layout(storage, rng.random() < restrict_rate, [], [])
        for dimension in range(array.rank):
            _Dimension(rng, kernel, calls, array, dimension).add_to(layout, width)
        layouts[array.name] = layout
    return layouts


class _Dimension:
    def __init__(
        self, rng: Random, kernel: Kernel, calls: list[Call], array: Array, number: int
    ) -> None:
        self._rng = rng
        self._kernel = kernel
        self._calls = calls
        self._name = f"ld_{array.name}_{number}"
        self._number = number
        used = [
            [point[number] for point in call.footprint.points.get(array.name, ())]
            for call in calls
        ]
        self._origin = -min(min(each + [0]) for each in used)
        # The extent that each call needs; zero if it does not use the array.
        self._needs = [max(each) + self._origin + 1 if each else 0 for each in used]

    def add_to(self, layout: Layout, width: Width) -> None:
        # C lets a subscript leave its row only where the array is flat.
        may_overrun = layout.storage is Storage.FLAT and self._rng.random() < 0.15
        origin = self._origin
        if self._number == 0 or width is Width.CONSTANT:
            extent = self._constant(may_overrun)
        else:
            fitted = self._fitted_size() if width is Width.SIZE else None
            if fitted and may_overrun:
                fitted -= max(1, fitted.constant)
            extent = fitted or self._parameter(may_overrun)
        if may_overrun and self._kernel.counting.is_signed:
            origin = 0
        layout.origin.append(origin)
        layout.extents.append(extent)

    def _constant(self, may_overrun: bool) -> Affine:
        need = max(self._needs + [1])
        if may_overrun:
            return Affine(max(1, need - 1))
        return Affine(self._rng.choice((need, need, need + 3, -(-need // 32) * 32)))

    def _fitted_size(self) -> Affine | None:
        sizes = [symbol(name) for name in SIZES if name in self._kernel.parameters]
        sums = [first + second for first in sizes for second in sizes]
        for size in sizes + sums:
            shortfalls = [
                need - size.value(call.values)
                for need, call in zip(self._needs, self._calls)
                if need
            ]
            padding = max(shortfalls + [0])
            if padding <= MAX_ROW_PADDING:
                return size + max(padding, self._rng.choice((0, 0, 0, 0, 2)))
        return None

    def _parameter(self, may_overrun: bool) -> Affine:
        self._kernel.parameters.append(self._name)
        for need, call in zip(self._needs, self._calls):
            need = max(1, need)
            choices = [need, need, need + 1, need + 7]
            if may_overrun:
                choices += [need - 1, need // 2, 1, 0]
                if self._kernel.counting.is_signed:
                    choices += [-need, -need - 1]
            call.values[self._name] = self._rng.choice(choices)
        return symbol(self._name)
