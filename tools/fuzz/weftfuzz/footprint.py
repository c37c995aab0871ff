"""Finds what one call of a kernel can touch, by walking its loops without data."""

from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import product

from .syntax import (
    Access,
    Affine,
    Assign,
    Expression,
    If,
    Kernel,
    Loop,
    RowCall,
    Statement,
    Text,
    accesses_in,
    accesses_under,
    loops_in,
    statements_in,
)

# Statements run by one call. It bounds the run time, and signed sums.
MAX_WORK = 400_000
# Statements that the walk itself visits. It bounds the time to draw a program.
MAX_VISITS = 25_000

Point = tuple[int, ...]


@dataclass
class Footprint:
    """Subscripts by array name, among them the extremes of any affine address."""

    points: dict[str, set[Point]] = field(default_factory=dict)
    written: set[str] = field(default_factory=set)
    # The id() of each loop whose body can run.
    entered: set[int] = field(default_factory=set)


class _Unusable(Exception):
    """With these values the kernel wraps around, never ends, or takes too long."""


def find_footprint(
    kernel: Kernel, values: Mapping[str, int], jagged: Container[str]
) -> Footprint | None:
    """None if the kernel must not be called with these values.

    For the arrays named in `jagged`, it has the extremes of every single row.
    """
    walk = _Walk(kernel, values, jagged)
    try:
        walk.block(kernel.body, 1)
    except _Unusable:
        return None
    footprint = walk.footprint
    points = {point for name in kernel.swapped for point in footprint.points.get(name, ())}
    if points:
        footprint.points.update(dict.fromkeys(kernel.swapped, points))
        footprint.written.update(kernel.swapped)
    return footprint


def _steers_its_body(loop: Loop, jagged: Container[str]) -> bool:
    """Whether the index decides which statements of the body run, or on which rows."""
    controls = [
        access.subscripts[0] for access in accesses_under([loop]) if access.array.name in jagged
    ]
    for statement in statements_in(loop.body):
        if isinstance(statement, Loop):
            controls += statement.lowers + statement.uppers
        elif isinstance(statement, If):
            controls += [side for limit in statement.limits for side in limit]
        elif isinstance(statement, RowCall):
            controls.append(statement.length)
    return any(control.factor(loop.index) for control in controls)


class _Walk:
    """Takes both sides of each condition on data, and never a break or an abort."""

    def __init__(self, kernel: Kernel, values: Mapping[str, int], jagged: Container[str]) -> None:
        self.footprint = Footprint()
        self._values = dict(values)
        self._is_signed = kernel.counting.is_signed
        self._largest_index = kernel.counting.largest_index
        self._jagged = jagged
        self._work = 0.0
        self._visits = 0
        self._accesses: dict[int, list[Access]] = {}
        self._steering = {
            id(loop) for loop in loops_in(kernel.body) if _steers_its_body(loop, jagged)
        }

    def block(self, block: list[Statement], repeats: float) -> None:
        """`repeats` is the number of runs that this one stands for."""
        self._work += repeats * len(block)
        self._visits += len(block)
        if self._work > MAX_WORK or self._visits > MAX_VISITS:
            raise _Unusable
        for statement in block:
            if isinstance(statement, Assign):
                self._assign(statement)
            elif isinstance(statement, Loop):
                self._loop(statement, repeats)
            elif isinstance(statement, If):
                self._branch(statement, repeats)
            elif isinstance(statement, RowCall):
                self._row_call(statement)
            elif isinstance(statement, Text):
                self.footprint.written.update(array.name for array in statement.written)
                self._touch(accesses_in(statement.text))

    def _assign(self, statement: Assign) -> None:
        if id(statement) not in self._accesses:
            self._write(statement.target)
            both = *accesses_in(statement.target), *accesses_in(statement.value)
            self._accesses[id(statement)] = list(dict.fromkeys(both))
        self._touch(self._accesses[id(statement)])

    def _control(self, expression: Affine) -> int:
        value = expression.value(self._values)
        if value < 0 and not self._is_signed:
            raise _Unusable
        return value

    def _loop(self, loop: Loop, repeats: float) -> None:
        lower = max(map(self._control, loop.lowers))
        upper = min(map(self._control, loop.uppers))
        if loop.header:
            self._touch(accesses_in(loop.header))
        elif max(lower, upper + loop.step - 1) > self._largest_index:
            raise _Unusable
        if loop.comparison == "!=" and upper < lower:
            raise _Unusable
        if loop.comparison == "<=" and not loop.is_downward:
            for bound in loop.uppers:
                self._control(bound - 1)
        if loop.is_downward:
            trips = range(upper - 1, lower - 1, -loop.step)
        else:
            trips = range(lower, upper, loop.step)
        if trips:
            self.footprint.entered.add(id(loop))
        visited: Sequence[int] = trips
        if len(trips) > 2 and id(loop) not in self._steering:
            visited = (trips[0], trips[-1])
        for index in visited:
            self._values[loop.index] = index
            self.block(loop.body, repeats * len(trips) / len(visited))

    def _branch(self, branch: If, repeats: float) -> None:
        is_within = all(
            self._control(left) < self._control(right) for left, right in branch.limits
        )
        if is_within:
            if branch.condition:
                self._touch(accesses_in(branch.condition))
            self.block(branch.then, repeats)
        if branch.condition or not is_within:
            self.block(branch.otherwise, repeats)

    def _row_call(self, call: RowCall) -> None:
        # Even a call of length zero needs valid pointers, hence one cell at least.
        length = call.length.value(self._values)
        if length < 0:
            raise _Unusable
        rows = [call.target] + ([call.source] if call.source else [])
        self._write(call.target)
        self._touch(rows)
        for row in rows:
            last = row.subscripts[-1] + max(0, length - 1)
            self._touch([Access(row.array, row.subscripts[:-1] + (last,))])

    def _write(self, target: Expression) -> None:
        if isinstance(target, Access):
            self.footprint.written.add(target.array.name)

    def _touch(self, accesses: Iterable[Access]) -> None:
        for access in accesses:
            point = tuple([each.value(self._values) for each in access.subscripts])
            points = self._spread(access, point) if access.varying else [point]
            if points:
                self.footprint.points.setdefault(access.array.name, set()).update(points)

    def _spread(self, access: Access, point: Point) -> list[Point]:
        choices: list[Sequence[int]] = [(subscript,) for subscript in point]
        for varying in access.varying:
            first = point[varying.dimension]
            reach = range(first, first + varying.extent.value(self._values))
            if not reach:
                if varying.is_protected:
                    return []
                raise _Unusable
            is_row = varying.dimension == 0 and access.array.name in self._jagged
            choices[varying.dimension] = reach if is_row else (reach[0], reach[-1])
        return list(product(*choices))
