"""Lets a kernel overwrite one of its bounds, strides or pointers while it runs.

One loop gets the statement z[i] = y[i], on bytes or on the victim's type. In some
calls the victim lies among the cells of z, and y holds another value for it. The two
values differ only in their lowest byte, and there is memory for both.

If z is jagged, one of its rows takes that place, and the victim may be in its own table.
"""

from .builder import Builder
from .layout import Call, Layout
from .rows import Rows
from .sizes import SIZES
from .stage import BYTE, POINTER, Stage, hull, kind_of, scaled
from .syntax import (
    Array,
    Assign,
    Element,
    Kernel,
    Loop,
    Overwrite,
    Pin,
    Storage,
    loops_in,
    symbol,
)

BOUND = "limit"
# The kernel's parameter that points to the victim, unless that is a row's pointer.
HOLDER = "holder"
# No form subtracts more from a bound, so an unsigned one does not wrap.
SMALLEST_BOUND = 8
STORAGES = {"stride": Storage.STRIDED, "pointer": Storage.FLAT, "row": Storage.JAGGED}


def add_overwrite(b: Builder) -> None:
    """Does nothing if the kernel has no victim of the kind that is drawn."""
    kernel, rng = b.kernel, b.rng
    loops = loops_in(kernel.body)
    kind = rng.choice(("bound", "bound", "stride", "pointer", "row"))
    if "jagged" in b.traits and b.chance(0.6):
        kind = "row"
    element = Element(kernel.counting.size, 4 if kernel.counting.size in ("int", "unsigned") else 8)
    if kind == "bound":
        victim, owner = BOUND, rng.choice(SIZES[:2])
        if not _rebound(loops, owner):
            return
        kernel.parameters.append(BOUND)
    else:
        arrays = [
            array
            for array in kernel.arrays
            if array.name not in (*kernel.pins, *kernel.swapped)
            and (kind != "row" or array.rank == 2)
        ]
        if not arrays or not loops:
            return
        array = b.pin(rng.choice(arrays), Pin(STORAGES[kind]))
        victim = owner = array.name
        if kind == "stride":
            victim = f"inc_{owner}_{rng.randrange(array.rank)}"
        else:
            element = Element(f"{array.cell_type} *", POINTER.size)
    cell = BYTE if b.chance(0.5) else element
    loop = rng.choice(loops)
    indices = [symbol(loop.index)]
    around = [each for each in loops if any(inner is loop for inner in loops_in(each.body))]
    if around and b.chance(0.7 if kind == "row" else 0.2):
        indices.insert(0, symbol(rng.choice(around).index))
    storage = Storage.JAGGED if len(indices) > 1 else Storage.FLAT
    target = b.pin(b.declare("z", len(indices), cell), Pin(storage))
    source = b.pin(b.declare("y", 1, cell), Pin(Storage.FLAT))
    copy = Assign(b.exactly_at("z", *indices), b.exactly_at("y", indices[-1]))
    loop.body.insert(rng.choice((0, len(loop.body))), copy)
    if kind == "row" and storage is Storage.JAGGED and cell == BYTE and b.chance(0.5):
        victim = owner = target.name
        element = Element(f"{cell.name} *", POINTER.size)
    kernel.overwrite = Overwrite(kind, victim, element.name, owner, target, source)
    kernel.labels.add("overwritten")


def _rebound(loops: list[Loop], size: str) -> bool:
    """Uses BOUND for `size` where a smaller value only drops iterations."""
    is_used = False
    for loop in loops:
        if loop.is_exact or loop.header or (loop.is_downward and loop.step > 1):
            continue
        for number, upper in enumerate(loop.uppers):
            if upper.terms == ((size, 1),):
                loop.uppers[number] = symbol(BOUND) + upper.constant
                loop.comparison = loop.comparison.replace("!=", "<")
                is_used = True
    return is_used


def reach_of_victim(kernel: Kernel, array: Array, layout: Layout, call: Call) -> range:
    """The cells of a flat or strided array that are touched after the overwrite."""
    overwrite = kernel.overwrite
    if not overwrite or overwrite.owner != array.name:
        return range(0)
    if overwrite.kind == "pointer":
        return scaled(layout.span(array, call), 1, 1)
    values = call.values | {overwrite.victim: call.values[overwrite.victim] ^ 1}
    return layout.span(array, Call(values, call.footprint))


def place_overwrite(
    stage: Stage,
    overwrite: Overwrite,
    layouts: dict[str, Layout],
    call: Call,
    jagged: dict[Array, Rows],
) -> None:
    """Places the two arrays of the copy, and the victim; all else is in place."""
    rng, target, source = stage.rng, overwrite.target, overwrite.source
    rows = next((each for each in jagged.values() if each.array.name == overwrite.owner), None)
    copied = scaled(layouts[source.name].span(source, call), target.cell_size)
    size = 4 if overwrite.type in ("int", "unsigned") else 8
    # The guest is the holder or the table. In bytes from z, the victim is at `where`.
    guest, within = range(size), 0
    victim_row = rng.choice(list(rows.spans)) if rows and rows.spans else None
    if rows and victim_row is not None:
        guest, within = scaled(rows.table_span, size), size * victim_row
    inside = range(-(-copied.start // size) * size, copied.stop, size)
    is_hit = bool(inside) and rng.random() < 0.55
    if is_hit:
        where = rng.choice((inside[0], inside[-1], rng.choice(inside), rng.choice(inside)))
    else:
        where = -(-copied.stop // size) * size + within - guest.start + rng.choice((0, 64))
    span = hull(copied, scaled(guest, 1, where - within))
    z, y = (stage.region(kind_of(target.element), size, span, each) for each in (True, False))
    stage.pointers[source.name] = y
    if target not in jagged:
        stage.pointers[target.name] = z
    elif others := [row for row in jagged[target].spans if row != victim_row]:
        # A row that moved itself would copy its table to the wrong place.
        stage.lines.append(f"((char **){stage.pointers[target.name]})[{rng.choice(others)}] = {z};")

    now, later = (f"({overwrite.type} *)at({each}, {where})" for each in (z, y))
    if rows:
        if not rows.spans:
            return
        table = stage.pointers[overwrite.owner]
        for each in (z, y):
            stage.lines.append(
                f"memcpy(at({each}, {where - within + guest.start}), "
                f"at({table}, {guest.start}), {len(guest)});"
            )
        stage.pointers[overwrite.owner] = f"at({z}, {where - within})"
    else:
        stage.pointers[HOLDER] = f"at({z}, {where})"
        first, second = _values(stage, overwrite, call)
        stage.lines += [f"*{now} = {first};", f"*{later} = {second};"]
    if overwrite.kind in ("pointer", "row") and overwrite.owner in call.footprint.points:
        stage.lines.append(f"nudge((void *){later}, sizeof **{later});")


def _values(stage: Stage, overwrite: Overwrite, call: Call) -> tuple[object, object]:
    """The value of the victim before and after, with a pointer yet to be moved."""
    if overwrite.kind == "pointer":
        return (f"(void *){stage.pointers[overwrite.victim]}",) * 2
    value = call.values[overwrite.victim]
    if overwrite.kind == "stride":
        return value, value ^ 1
    least = min(value, max(SMALLEST_BOUND, value & ~255))
    smaller = stage.rng.choice((max(least, value - 1), stage.rng.randint(least, value)))
    return (value, smaller) if stage.rng.random() < 0.7 else (smaller, value)
