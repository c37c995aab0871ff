"""Lays the arrays of one call out in memory: apart, or overlapping by a little."""

from itertools import permutations
from random import Random

from .layout import JAGGED_STORAGES, Call, Layout
from .overwrite import place_overwrite, reach_of_victim
from .rows import Rows, draw_rows, place_block
from .stage import Stage, hull, kind_of, protection, scaled
from .syntax import Array, Kernel, RowCall, Storage, statements_in

# A span of this many cells comes from an index that wraps, and is used only at its ends.
SPARSE_CELLS = 1 << 16
PATTERNS = ("IDENTITY",) * 4 + ("ALL_BUT_ONE", "SHIFTED", "REVERSED", "LARGEST", "SHUFFLED")


def place_arrays(rng: Random, kernel: Kernel, layouts: dict[str, Layout], call: Call) -> Stage:
    return _Placement(rng, kernel, layouts, call).run()


class _Placement:
    def __init__(
        self, rng: Random, kernel: Kernel, layouts: dict[str, Layout], call: Call
    ) -> None:
        self._rng = rng
        self._kernel = kernel
        self._layouts = layouts
        self._call = call
        self._written = call.footprint.written
        self._stage = Stage(rng)
        # What is still to be placed: exactly the cells that the call can touch.
        self._spans: dict[Array, range] = {}
        self._rows: dict[Array, Rows] = {}

    def run(self) -> Stage:
        overwrite = self._kernel.overwrite
        for array in self._kernel.arrays:
            is_copied = overwrite and array in (overwrite.target, overwrite.source)
            if not is_copied or array.rank > 1:
                self._measure(array)
        spans = dict(self._spans)
        if self._rng.random() < 0.4:
            self._place_pair()
        for array in list(self._spans):
            self._place_together({array: 0})
        for rows in self._rows.values():
            if not rows.is_placed:
                place_block(self._stage, [rows], must_be_apart=False)
        for rows in self._rows.values():
            self._finish_table(rows)
        for array, span in spans.items():
            self._finish(array, span)
        if overwrite:
            place_overwrite(self._stage, overwrite, self._layouts, self._call, self._rows)
        return self._stage

    def _measure(self, array: Array) -> None:
        layout, call = self._layouts[array.name], self._call
        if layout.storage in (Storage.GLOBAL, Storage.LOCAL):
            return
        if layout.storage in JAGGED_STORAGES:
            self._rows[array] = draw_rows(self._rng, self._kernel, array, layout, call)
            return
        span = hull(layout.span(array, call), reach_of_victim(self._kernel, array, layout, call))
        if layout.wrap and span:
            cells = len(span)
            span = layout.wrap.apply(span, call.values[layout.wrap.bias])
            if span == layout.wrap.values and len(span) >= max(SPARSE_CELLS, 8 * cells):
                self._place_ends(array, span, cells * array.cell_size)
                return
        # A cursor is computed even for a loop that does not run, so never from null.
        may_be_null = layout.storage is not Storage.VECTOR and "walking" not in self._kernel.labels
        if span or not may_be_null or self._rng.random() < 0.5:
            self._spans[array] = span
        else:
            self._stage.pointers[array.name] = "NULL"

    def _place_ends(self, array: Array, span: range, window: int) -> None:
        kind, whole = kind_of(array.element, array.fields), scaled(span, array.cell_size)
        access = protection(array.name in self._written)
        self._stage.pointers[array.name] = self._stage.define(
            f"at(map_ends({kind}, {len(whole)}, {window}, {access}), {-whole.start})"
        )

    def _place_together(self, shifts: dict[Array, int]) -> None:
        """`shifts` has the position of each pointer, in bytes."""
        spans = [scaled(self._spans.pop(each), each.cell_size, shifts[each]) for each in shifts]
        widest = max(shifts, key=lambda array: array.element.size)
        region = self._stage.region(
            kind_of(widest.element, widest.fields),
            widest.element.size,
            hull(*spans),
            any(array.name in self._written for array in shifts),
        )
        for array, shift in shifts.items():
            self._stage.pointers[array.name] = f"at({region}, {shift})"

    def _can_share(self, first: Array, second: Array) -> bool:
        if first.name not in self._written or second.name in self._kernel.index_arrays:
            return False
        if first.cell_type == second.cell_type:
            return True
        # Bytes may alias any integers.
        pair = first, second
        return min(each.cell_size for each in pair) == 1 and not any(
            each.element.is_real or each in self._rows for each in pair
        )

    def _place_pair(self) -> None:
        """Two arrays in one region, one of them written."""
        used = [each for each in (*self._spans, *self._rows) if self._is_used(each)]
        pairs = [pair for pair in permutations(used, 2) if self._can_share(*pair)]
        if not pairs:
            return
        pair = first, second = self._rng.choice(pairs)
        must_be_apart = any(self._layouts[each.name].is_restrict for each in pair) or any(
            {row.target.array, row.source.array} == set(pair)
            for row in statements_in(self._kernel.body)
            if isinstance(row, RowCall) and row.source
        )
        if first in self._rows or second in self._rows:
            members = [self._rows.get(each) or self._as_one_row(each) for each in pair]
            place_block(self._stage, members, must_be_apart)
            return
        if first.cell_size < second.cell_size:
            first, second = second, first
        unit = second.cell_size
        one, other = scaled(self._spans[first], first.cell_size // unit), self._spans[second]
        above, below = one.stop - other.start, one.start - other.stop
        shifts = [above, below]
        if not must_be_apart:
            anywhere = self._rng.randint(below, above)
            shifts += [0, 0, 1, -1, above - 1, above - 1, below + 1, below + 1, anywhere]
        shift = self._rng.choice(shifts)
        if not below - SPARSE_CELLS < shift < above + SPARSE_CELLS:
            # An array whose index wraps is used too far from its pointer to share that.
            shift = above
        self._place_together({first: 0, second: shift * unit})

    def _is_used(self, array: Array) -> bool:
        return array.name in self._call.footprint.points

    def _as_one_row(self, array: Array) -> Rows:
        return Rows(array, {0: self._spans.pop(array)}, array.name in self._written, words=0)

    def _finish_table(self, rows: Rows) -> None:
        layout = self._layouts[rows.array.name]
        is_vector = self._kernel.is_cxx and layout.storage is Storage.ROW_STRUCTS
        table = rows.fill_table(self._stage)
        if is_vector:
            count = self._declared(layout, rows.table_span.stop)
            table = f"make_vector({table}, {count * rows.entry_size})"
        elif not rows.spans and self._rng.random() < 0.5:
            table = "NULL"
        self._stage.pointers[rows.array.name] = table

    def _declared(self, layout: Layout, length: int) -> int:
        """The size of a vector; sometimes too small, if at() is there to notice."""
        if layout.is_checked and self._rng.random() < 0.15:
            return max(0, length - self._rng.choice((1, 1, length // 2)))
        return length

    def _finish(self, array: Array, span: range) -> None:
        stage, layout = self._stage, self._layouts[array.name]
        pointer = stage.pointers[array.name]
        if array.name in self._kernel.index_arrays and span:
            bound = self._kernel.index_arrays[array.name].value(self._call.values)
            bound = max(1, min(bound, 1 << 8 * array.cell_size))
            stage.lines.append(
                f"set_indices({pointer}, {array.cell_size}, {span.start}, {span.stop}, "
                f"{bound}, {self._rng.choice(PATTERNS)});"
            )
        if layout.storage is Storage.VECTOR:
            length = self._declared(layout, span.stop) * array.cell_size
            stage.pointers[array.name] = f"make_vector({pointer}, {length})"
