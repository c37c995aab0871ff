"""Forms whose subscripts, bounds or inner loops depend on data."""

from dataclasses import replace

from .builder import Builder, Form, Subscript
from .hazards import add_check, draw_key, look_up, stored_index
from .syntax import ROW_LENGTH, Affine, Pin, Storage, formula


def table_lookup(b: Builder) -> None:
    with b.nest(*b.sizes("nm")) as (i, j):
        value = look_up(b, [i, j])
        if b.chance(0.7):
            b.assign(b.at("a", i, j), value if b.chance(0.5) else b.math.mix(value))
        else:
            b.accumulate(b.at("a", j), value)


def histogram(b: Builder) -> None:
    with b.nest(*b.sizes("nm")) as (i, j):
        key = draw_key(b, [i, j])
        cell = b.varying_at("a", key) if b.chance(0.5) else b.varying_at("a", j, key)
        b.accumulate(cell, b.at("c", i, j))


def index_array(b: Builder) -> None:
    """Rows, columns or single elements are read or written through an array of indices."""
    n, m = b.sizes("nm")
    with b.nest(n, m) as (i, j):
        kind = b.rng.choice(("row", "column", "element"))
        through: list[Subscript]
        if kind == "row":
            through = [(stored_index(b, "q", i, n), n), j]
        else:
            column = stored_index(b, "q", j, m), m
            through = [column] if kind == "element" else [i, column]
        moved, direct = b.varying_at(b.rng.choice("bba"), *through), b.at("a", i, j)
        if b.chance(0.65):
            b.assign(direct, b.math.mix(moved, b.at("c", i, j)))
        else:
            b.accumulate(moved, b.at("c", i, j))


def ragged_rows(b: Builder) -> None:
    """The length of each row comes from an array, from the row itself, or from row 0."""
    n, m = b.sizes("nm")
    kind = b.rng.choice(("array", "row", "first row"))
    if kind != "array":
        b.pin(b.array("b", 2), Pin(Storage.ROW_STRUCTS, (n, m)))
    with b.plain(), b.loop(n) as i:
        if kind == "array":
            length = stored_index(b, "q", i, m + 1)
        else:
            last = b.exactly_at("b", i if kind == "row" else Affine(), m - 1)
            length = replace(last, part=ROW_LENGTH)
        with b.loop(m) as j:
            index_type = b.rng.choice(("int", "long"))
            b.levels[-1].loop.header = formula(
                f"{index_type} {j} = 0; {j} < ({index_type}){{}}; {j}++", length
            )
            if b.chance(0.5):
                b.accumulate(b.at("a", b.rng.choice((i, j))), b.at("b", i, j))
            else:
                b.assign(b.at("b", i, j), b.math.mix(b.at("b", i, j), b.at("c", j, i)))


def loop_under_test(b: Builder) -> None:
    """A product that skips the inner loop for some factors."""
    n, m, p = b.sizes("nmp")
    with b.nest(n, p) as (i, k):
        factor = b.at(b.rng.choice("bbba"), i, k)
        with b.under(condition=b.math.test(factor)), b.loop(m) as j:
            row, column = (k, j) if b.chance(0.5) else (j, k)
            term = b.math.multiply(factor, b.at("c", row, column))
            b.accumulate(b.at("a", i, j), b.math.damp(term, 16))


def checked_walk(b: Builder) -> None:
    """A walk that is worth reordering, with a check before or after its store."""
    n, m = b.sizes("nm")
    is_late = b.chance(0.3)
    with b.loop(m) as j, b.loop(n) as i:
        if not is_late:
            add_check(b)
        b.assign(b.at("a", i, j), b.math.mix(b.at("a", i, j), b.at("b", i, j)))
        if is_late:
            add_check(b)


FORMS = (
    Form(table_lookup, 2, 4),
    Form(histogram, 2, 1),
    Form(index_array, 2, 4, is_alone=True),
    Form(ragged_rows, 2, 2, is_alone=True),
    Form(loop_under_test, 3, 2),
    Form(checked_walk, 2, 3),
)
