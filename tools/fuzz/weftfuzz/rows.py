"""Places the rows of jagged arrays, and fills the tables that point to them."""

from dataclasses import dataclass, field
from random import Random

from .layout import Call, Layout
from .stage import POINTER, Stage, hull, kind_of, protection, scaled
from .syntax import Array, Kernel, Storage

ORDERS = ("block", "block", "rising", "rising", "falling", "shuffled", "swapped", "apart")
OVERLAPS = ("same", "same", "one cell", "one cell", "shifted", "all", "chain")
OVERLAP_RATE = 0.25


@dataclass
class Rows:
    array: Array
    # The cells that the call can touch, for each row that has any.
    spans: dict[int, range]
    is_written: bool
    # The pointers in an entry of the table; none for a flat array among the rows.
    words: int
    # The length that a row declares, where that is less than it has memory for.
    lengths: dict[int, int] = field(default_factory=dict)
    # The rows that have an entry.
    table_span: range = range(0)
    # Where column 0 of each row is in the block, in cells.
    starts: dict[int, int] = field(default_factory=dict)
    block: str = "NULL"
    is_placed: bool = False

    @property
    def entry_size(self) -> int:
        return self.words * POINTER.size

    def fill_table(self, stage: Stage) -> str:
        """Returns the pointer to the table."""
        span = scaled(self.table_span, self.entry_size)
        table = stage.region("BITS64", POINTER.size, span, is_written=False)
        if span:
            unused = stage.rng.choice(("NULL_ROW", "DANGLING_ROW"))
            entries = ", ".join(self._entry(row, unused) for row in self.table_span)
            kind = kind_of(self.array.element, self.array.fields)
            stage.lines += [
                f"static const struct Row {table}_rows[] = {{{entries}}};",
                f"set_rows(at({table}, {span.start}), {self.words}, {table}_rows, "
                f"{len(self.table_span)}, {self.block}, {kind}, {protection(self.is_written)});",
            ]
        return table

    def _entry(self, row: int, unused: str) -> str:
        if row not in self.spans:
            return f"{{0, 0, {unused}}}"
        span = self.spans[row]
        cells = self.starts.get(row, 0), span.start, span.stop, self.lengths.get(row, span.stop)
        return "{" + ", ".join(str(each * self.array.cell_size) for each in cells) + "}"


def draw_rows(rng: Random, kernel: Kernel, array: Array, layout: Layout, call: Call) -> Rows:
    columns: dict[int, list[int]] = {}
    for row, column in sorted(call.footprint.points.get(array.name, ())):
        columns.setdefault(row + layout.origin[0], []).append(column + layout.origin[1])
    # A row whose pointer is overwritten moves by one cell.
    slack = 1 if kernel.overwrite and kernel.overwrite.owner == array.name else 0
    spans = {row: range(each[0], each[-1] + 1 + slack) for row, each in columns.items()}
    words = 1 if layout.storage is Storage.JAGGED else 3
    rows = Rows(array, spans, array.name in call.footprint.written, words)
    if spans:
        rows.table_span = range(rng.choice((0, min(spans))), max(spans) + 1)
        pin = kernel.pins.get(array.name)
        reads_lengths = layout.is_checked or pin and pin.storage is Storage.ROW_STRUCTS
        count = rng.choice((0, 0, 0, 1, 1, len(spans))) if reads_lengths else 0
        for row in rng.sample(list(spans), count):
            rows.lengths[row] = rng.choice((spans[row].stop - 1, rng.randrange(spans[row].stop)))
    return rows


def place_block(stage: Stage, members: list[Rows], must_be_apart: bool) -> None:
    """Puts the rows of one array, or of two of the same type, into one region."""
    rng = stage.rng
    order = rng.choice(ORDERS)
    pieces = [(rows, row) for rows in members for row in rows.spans]
    for rows in members:
        rows.is_placed = True
    if not pieces or (order == "apart" and len(members) == 1):
        return
    if len(members) > 1 and rng.random() < 0.5:
        pieces.sort(key=lambda piece: piece[1])
    _line_up(rng, pieces, order)
    if len(members) > 1 and not must_be_apart and rng.random() < 0.7:
        first, second = ((rows, _some_row(rng, rows)) for rows in members)
        _overlap(rng, first, second, rng.choice(OVERLAPS))
    elif len(members) == 1 and rng.random() < OVERLAP_RATE:
        _overlap_within(rng, members[0])

    array = members[0].array
    size = array.cell_size
    span = hull(*(scaled(rows.spans[row], size, rows.starts[row] * size) for rows, row in pieces))
    is_written = any(rows.is_written for rows in members)
    block = stage.region(kind_of(array.element, array.fields), array.element.size, span, is_written)
    for rows in members:
        rows.block = block
        if not rows.words:
            stage.pointers[rows.array.name] = f"at({block}, {rows.starts[0] * size})"


def _line_up(rng: Random, pieces: list[tuple[Rows, int]], order: str) -> None:
    if order == "falling":
        pieces.reverse()
    elif order == "shuffled":
        rng.shuffle(pieces)
    elif order == "swapped":
        one, other = rng.randrange(len(pieces)), rng.randrange(len(pieces))
        pieces[one], pieces[other] = pieces[other], pieces[one]
    widths = {rows.array.name: hull(*rows.spans.values()) for rows, row in pieces[:1] + pieces[-1:]}
    gaps = (0,) if order == "block" else rng.choice(((0,), (2,), (0, 1, 2, 9)))
    position = 0
    for rows, row in pieces:
        span = rows.spans[row]
        if order == "block":
            span = widths.get(rows.array.name, span)
        rows.starts[row] = position - span.start
        position += len(span) + rng.choice(gaps)


def _some_row(rng: Random, rows: Rows) -> int:
    numbers = list(rows.spans)
    return rng.choice((numbers[0], numbers[-1], rng.choice(numbers), rng.choice(numbers)))


def _overlap_within(rng: Random, rows: Rows) -> None:
    how, numbers = rng.choice(OVERLAPS), list(rows.spans)
    if how in ("all", "chain"):
        for before, row in zip(numbers, numbers[1:]):
            _overlap(rng, (rows, before), (rows, row), how)
        return
    row = _some_row(rng, rows)
    other = row + 1 if row + 1 in rows.spans and rng.random() < 0.5 else _some_row(rng, rows)
    _overlap(rng, (rows, row), (rows, other), how)


def _overlap(rng: Random, fixed: tuple[Rows, int], moved: tuple[Rows, int], how: str) -> None:
    one, other = fixed[0].spans[fixed[1]], moved[0].spans[moved[1]]
    above, below = one.stop - 1 - other.start, one.start + 1 - other.stop
    shift = {
        "one cell": rng.choice((above, below)),
        "chain": above,
        "shifted": rng.choice((1, -1, rng.randint(below, above))),
    }.get(how, 0)
    # A flat array whose index wraps is used far from its pointer.
    shift = max(below, min(shift, above))
    moved[0].starts[moved[1]] = fixed[0].starts[fixed[1]] + shift
