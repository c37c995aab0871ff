"""Gives each array a declaration and a shape that hold what every call touches."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from random import Random

from .footprint import Footprint, Point
from .sizes import SHORT_SIZES, SIZES
from .syntax import Affine, Array, Element, Kernel, Storage, symbol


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
JAGGED_STORAGES = (Storage.JAGGED, Storage.ROW_STRUCTS)
WRAP_TYPES = [Element("uint32_t", 4)] * 4 + [
    Element(name, size)
    for name, size in (("int32_t", 4), ("uint16_t", 2), ("int16_t", 2), ("uint8_t", 1))
]

Style = tuple[Storage, Width]


@dataclass
class Call:
    """`values` has the kernel's parameters, leading dimensions among them."""

    values: dict[str, int]
    footprint: Footprint


@dataclass(frozen=True)
class Wrap:
    """The parameter `bias` is added to a flat offset, and the sum cut to `type`."""

    type: Element
    bias: str

    @property
    def values(self) -> range:
        period = 1 << 8 * self.type.size
        return range(period) if self.type.name[0] == "u" else range(-period // 2, period // 2)

    def apply(self, offsets: range, bias: int) -> range:
        """The offsets that result; all values of the type if they are in two pieces."""
        whole = self.values
        first = whole[(offsets.start + bias - whole.start) % len(whole)]
        return range(first, first + len(offsets)) if first + len(offsets) <= whole.stop else whole


@dataclass
class Layout:
    storage: Storage
    is_restrict: bool = False
    # Added to the subscripts, which a form is free to make negative.
    origin: list[int] = field(default_factory=list)
    # Of each dimension. The first is declared only for a global array.
    extents: list[Affine] = field(default_factory=list)
    # For STRIDED, a parameter for each dimension.
    strides: list[str] = field(default_factory=list)
    wrap: Wrap | None = None
    # Whether a std::vector is read with at().
    is_checked: bool = False

    def offset(self, point: Point, values: Mapping[str, int]) -> int:
        shifted = [subscript + origin for subscript, origin in zip(point, self.origin)]
        if self.strides:
            return sum(each * values[stride] for each, stride in zip(shifted, self.strides))
        cells = 0
        for subscript, extent in zip(shifted, self.extents):
            cells = cells * extent.value(values) + subscript
        return cells

    def span(self, array: Array, call: Call) -> range:
        """The cells that the call can touch, before any wrap."""
        points = call.footprint.points.get(array.name, ())
        offsets = [self.offset(point, call.values) for point in points]
        return range(min(offsets), max(offsets) + 1) if offsets else range(0)

    def admits(self, array: Array, call: Call) -> bool:
        """A row type needs a positive length even if the call never uses it."""
        if self.storage is not Storage.ROWS and array.name not in call.footprint.points:
            return True
        return all(
            extent.value(call.values) > 0
            for extent in self.extents[1:]
            if self.storage is not Storage.FLAT or _has_size(extent)
        )


def _has_size(extent: Affine) -> bool:
    return any(name in SIZES + SHORT_SIZES for name, _ in extent.terms)


def draw_styles(rng: Random, kernel: Kernel, traits: set[str]) -> dict[str, Style]:
    """Comes before the calls, as jagged arrays need a finer footprint."""
    choices = dict(STYLES)
    if traits & {"cxx", "fields", "globals"}:
        # The length of a row type has to be an argument of a C function.
        del choices[Storage.ROWS, Width.SIZE], choices[Storage.ROWS, Width.PARAMETER]
    if traits & {"walking", "wrapping"}:
        choices = {style: each for style, each in choices.items() if style[0] is Storage.FLAT}
    if "cxx" in traits:
        choices[Storage.VECTOR, Width.SIZE] = 30
    (usual,) = rng.choices(list(choices), list(choices.values()))
    jagged = rng.choice(JAGGED_STORAGES)
    rate = rng.choice((1, 1, 0.5))
    styles: dict[str, Style] = {}
    for array in kernel.arrays:
        storage, width = usual if rng.random() < 0.85 else rng.choice(list(choices))
        pin = kernel.pins.get(array.name)
        if pin and pin.storage:
            storage = pin.storage
        elif "jagged" in traits and array.rank == 2 and rng.random() < rate:
            storage = jagged
        elif "strided" in traits and not pin and rng.random() < rate:
            storage = Storage.STRIDED
        elif storage is Storage.GLOBAL and array.name in kernel.swapped:
            storage = Storage.FLAT
        if storage in (*JAGGED_STORAGES, Storage.STRIDED):
            kernel.labels.add("strided" if storage is Storage.STRIDED else "jagged")
            width = Width.CONSTANT
        styles[array.name] = storage, width
    for name in kernel.swapped:
        styles[name] = styles[kernel.swapped[0]]
    return styles


def draw_layouts(
    rng: Random, kernel: Kernel, traits: set[str], styles: dict[str, Style], calls: list[Call]
) -> dict[str, Layout]:
    """Adds the leading dimensions, strides and biases to the kernel and the calls."""
    restrict_rate = rng.choice((0, 0, 1, 1, 0.5))
    is_checked = rng.random() < 0.4
    layouts: dict[str, Layout] = {}
    for array in kernel.arrays:
        twins = [name for name in kernel.swapped if name in layouts]
        if twins and array.name in kernel.swapped:
            layouts[array.name] = layouts[twins[0]]
            continue
        storage, width = styles[array.name]
        layout = layouts[array.name] = Layout(storage)
        pin = kernel.pins.get(array.name)
        is_aliased = array.name in kernel.swapped or (
            kernel.overwrite and array == kernel.overwrite.target
        )
        if storage not in JAGGED_STORAGES and not is_aliased:
            layout.is_restrict = rng.random() < restrict_rate
        if kernel.is_cxx and storage in (Storage.VECTOR, Storage.ROW_STRUCTS):
            layout.is_checked = is_checked
        if pin and pin.extents:
            layout.origin, layout.extents = [0] * array.rank, list(pin.extents)
            continue
        for dimension in range(array.rank):
            _Dimension(rng, kernel, calls, array, dimension).add_to(layout, width)
        if storage is Storage.STRIDED:
            _add_strides(rng, kernel, calls, array, layout)
        if "wrapping" in traits and storage is Storage.FLAT and not pin:
            if array.cell_size <= 8 and rng.random() < 0.5:
                _add_wrap(rng, kernel, calls, array, layout)
    return layouts


def _add_strides(
    rng: Random, kernel: Kernel, calls: list[Call], array: Array, layout: Layout
) -> None:
    layout.strides = [f"inc_{array.name}_{number}" for number in range(array.rank)]
    kernel.parameters += layout.strides
    for call in calls:
        points = call.footprint.points.get(array.name, {(0,) * array.rank})
        order = list(range(array.rank))[::rng.choice((-1, -1, 1))]
        stride = rng.choice((1, 1, 1, 2, 3))
        for number in order:
            call.values[layout.strides[number]] = stride
            need = max(point[number] for point in points) + layout.origin[number] + 1
            stride = stride * need + rng.choice((0, 0, 1))
        if rng.random() < 0.4:
            name, other = rng.choice(layout.strides), rng.choice(layout.strides)
            choices = [0, 1, call.values[other], call.values[name] - 1]
            if kernel.counting.is_signed:
                choices += [-call.values[name]] * 3
            call.values[name] = rng.choice(choices)


def _add_wrap(
    rng: Random, kernel: Kernel, calls: list[Call], array: Array, layout: Layout
) -> None:
    wrap = layout.wrap = Wrap(rng.choice(WRAP_TYPES), f"bias_{array.name}")
    kernel.parameters.append(wrap.bias)
    kernel.labels.add("wrapping")
    for call in calls:
        span = layout.span(array, call)
        just_fits = wrap.values.stop - span.stop
        beyond = rng.choice((0, 0, 1, rng.randint(0, len(span)), len(span)))
        call.values[wrap.bias] = rng.choice((-span.start, just_fits + beyond)) % 2**32


class _Dimension:
    def __init__(
        self, rng: Random, kernel: Kernel, calls: list[Call], array: Array, number: int
    ) -> None:
        self._rng = rng
        self._kernel = kernel
        self._calls = calls
        self._name = f"ld_{array.name}_{number}"
        self._number = number
        self._is_pinned = array.name in kernel.pins
        used = [
            [point[number] for point in call.footprint.points.get(array.name, ())]
            for call in calls
        ]
        self._origin = -min(min(each + [0]) for each in used)
        # The extent that each call needs; zero if it does not use the array.
        self._needs = [max(each) + self._origin + 1 if each else 0 for each in used]

    def add_to(self, layout: Layout, width: Width) -> None:
        # C lets a subscript leave its row only where the array is flat.
        is_free = layout.storage is Storage.FLAT and not self._is_pinned
        may_overrun = is_free and self._rng.random() < 0.15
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
        names = SHORT_SIZES + SIZES
        sizes = [symbol(name) for name in names if name in self._kernel.parameters]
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
