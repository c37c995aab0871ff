"""Writes accesses and expressions as C, through subscripts or through cursors."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from .layout import JAGGED_STORAGES, Layout
from .syntax import (
    ROW_LENGTH,
    ZERO,
    Access,
    Affine,
    Array,
    Expression,
    Kernel,
    Loop,
    Storage,
    accesses_under,
    loops_in,
    symbol,
)

# A pointer, and the subscripts from there.
_Address = tuple[str, tuple[Affine, ...]]


def grouped(text: object) -> str:
    return f"({text})" if " " in str(text) else str(text)


@dataclass(frozen=True)
class Cursor:
    """A pointer that moves with a loop's index."""

    name: str
    type: str
    start: str
    step: str


class Addressing:
    def __init__(self, kernel: Kernel, layouts: dict[str, Layout]) -> None:
        self._kernel = kernel
        self._layouts = layouts
        self._addresses: dict[tuple[Array, tuple[Affine, ...]], _Address] = {}
        self._cursor_count = 0

    def expression(self, expression: Expression) -> str:
        if not isinstance(expression, Access):
            return expression.template.format(*map(self.expression, expression.operands))
        if expression.part != ROW_LENGTH:
            return expression.part.format(self.cell(expression))
        row = f"{expression.array.name}[{self._subscripts(expression)[0]}]"
        return f"{row}.size()" if self._kernel.is_cxx else f"({row}.end - {row}.begin)"

    def _subscripts(self, access: Access) -> list[str]:
        origins = self._layouts[access.array.name].origin
        texts = [str(each + origin) for each, origin in zip(access.subscripts, origins)]
        for varying in access.varying:
            value, rest = self.expression(varying.value), texts[varying.dimension]
            texts[varying.dimension] = value if rest == "0" else f"{value} + {rest}"
        return texts

    def cell(self, access: Access) -> str:
        name, layout = access.array.name, self._layouts[access.array.name]
        address = self._addresses.get((access.array, access.subscripts))
        if address and not access.varying:
            return f"{address[0]}[{self._distance(layout, address[1])}]"
        subscripts = self._subscripts(access)
        if layout.storage is Storage.ROW_STRUCTS and not self._kernel.is_cxx:
            return f"{name}[{subscripts[0]}].begin[{subscripts[1]}]"
        if layout.storage not in (Storage.ROWS, Storage.GLOBAL, *JAGGED_STORAGES):
            subscripts = [_flatten(layout, subscripts)]
        return name + "".join(f".at({x})" if layout.is_checked else f"[{x}]" for x in subscripts)

    def _signed(self, value: object) -> str:
        """A distance from a cursor may be negative."""
        if self._kernel.counting.is_signed:
            return str(value)
        return re.sub(r"\b[a-z]\w*", r"(long)\g<0>", str(value))

    def _distance(self, layout: Layout, subscripts: Sequence[Affine]) -> str:
        terms = []
        for number, subscript in enumerate(subscripts):
            scales = layout.extents[number + 1:]
            if layout.strides:
                scales = [symbol(layout.strides[number])]
            if subscript != ZERO:
                factors = [each for each in (subscript, *scales) if each != Affine(1)]
                terms.append(" * ".join(grouped(self._signed(each)) for each in factors) or "1")
        return " + ".join(terms) or "0"

    def _can_walk(self, access: Access) -> bool:
        layout = self._layouts[access.array.name]
        return (
            layout.storage in (Storage.FLAT, Storage.STRIDED)
            and not layout.wrap
            and not access.varying
            and "{}" in access.part
        )

    @contextmanager
    def cursors(self, loop: Loop) -> Iterator[list[Cursor]]:
        """Inside it, the accesses that move with the loop are written through cursors."""
        saved = dict(self._addresses)
        cursors: dict[tuple[str, str], Cursor] = {}
        inner = {each.index for each in loops_in(loop.body)}
        has_cursors = loop.has_cursors and len(loop.lowers) == 1
        for access in filter(self._can_walk, accesses_under(loop.body) if has_cursors else ()):
            array, layout = access.array, self._layouts[access.array.name]
            whole = tuple(each + origin for each, origin in zip(access.subscripts, layout.origin))
            base, rest = saved.get((array, access.subscripts), (array.name, whole))
            factors = [each.factor(loop.index) for each in rest]
            # A loop with others inside it may be the one that swaps the pointers.
            if not any(factors) or (inner and array.name in self._kernel.swapped):
                continue
            first = [
                each - each.terms_of(inner) + (loop.lowers[0] - symbol(loop.index)) * factor
                for each, factor in zip(rest, factors)
            ]
            start = f"{base} + ({self._distance(layout, first)})".removesuffix(" + (0)")
            step = self._distance(layout, [Affine(factor * loop.step) for factor in factors])
            if (start, step) not in cursors:
                self._cursor_count += 1
                name = f"cursor{self._cursor_count}"
                cursors[start, step] = Cursor(name, f"{array.cell_type} *", start, step)
            remainder = tuple(each.terms_of(inner) for each in rest)
            self._addresses[array, access.subscripts] = cursors[start, step].name, remainder
        yield list(cursors.values())
        self._addresses = saved


def _flatten(layout: Layout, subscripts: list[str]) -> str:
    if layout.strides:
        return " + ".join(f"{grouped(x)} * {step}" for x, step in zip(subscripts, layout.strides))
    offset = subscripts[0]
    for subscript, extent in zip(subscripts[1:], layout.extents[1:]):
        offset = f"{grouped(offset)} * {grouped(extent)} + {subscript}"
    if layout.wrap:
        return f"({layout.wrap.type.name})({offset} + {layout.wrap.bias})"
    return offset
