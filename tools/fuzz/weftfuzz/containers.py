"""Forms that exist only in C++: algorithms, range-for and std::complex."""

from dataclasses import replace

from .arithmetic import Floating
from .builder import Builder, Form
from .syntax import ZERO, Access, Affine, Assign, Element, Pin, Storage, Text, formula

COMPLEX_STORAGES = (Storage.FLAT, Storage.VECTOR, Storage.ROW_STRUCTS)


def _whole_row(b: Builder, letter: str, row: list[Affine], length: Affine) -> Access:
    """Is written as the address of the row's first cell, and touches all of them."""
    b.pin(b.declare(letter, len(row) + 1, b.math.element))
    return replace(b.varying_at(letter, *row, (formula("0"), length)), part="&{}")


def _algorithms(b: Builder, row: list[Affine], n: Affine) -> None:
    cell, x, y = b.math.element.name, formula("x"), formula("y")
    source = _whole_row(b, "e", row, n)
    with b.under([(ZERO, n)]):
        for _ in range(b.rng.randint(2, 4)):
            target = _whole_row(b, b.rng.choice("abc"), row, n)
            name = b.rng.choice(("transform", "transform", "zip", "copy", "fill", "accumulate"))
            whole = f"{{0}}, {{0}} + {n}"
            if name == "accumulate":
                add = f"[]({cell} x, {cell} y) -> {cell} {{{{ return {{1}}; }}}}"
                call = f"std::accumulate({whole}, ({cell})0, {add})"
                b.accumulate(b.scalar(True), formula(call, source, b.math.binary(x, "+", y)))
                continue
            if name == "fill":
                text = formula(f"std::fill({whole}, ({cell}){{1}});", target, b.math.constant())
            elif name == "copy":
                # The library makes this a memmove, which copes with any overlap.
                text = formula(f"std::copy({whole}, {{1}});", source, target)
            elif name == "transform":
                apply = f"[]({cell} x) {{{{ return {{2}}; }}}}"
                call = f"std::transform({whole}, {{1}}, {apply});"
                text = formula(call, source, target, b.math.mix(x))
            else:
                apply = f"[]({cell} x, {cell} y) {{{{ return {{2}}; }}}}"
                call = f"std::transform({whole}, {{1}}, {{1}}, {apply});"
                text = formula(call, source, target, b.math.mix(x, y))
            b.add(Text(text, (target.array,)))
            source = target


def algorithm_chain(b: Builder) -> None:
    _algorithms(b, [], b.size("n"))


def algorithms_on_rows(b: Builder) -> None:
    n, m = b.sizes("nm")
    with b.plain(), b.loop(n) as i:
        _algorithms(b, [i], m)


def range_for(b: Builder) -> None:
    """Passes over a vector, or a vector of vectors, that has exactly these sizes."""
    sizes = b.sizes("nm"[:b.rng.randint(1, 2)])
    storage = Storage.VECTOR if len(sizes) == 1 else Storage.ROW_STRUCTS
    array = b.pin(b.declare("r", len(sizes), b.math.element), Pin(storage, tuple(sizes)))
    whole = b.varying_at("r", *((formula("0"), size) for size in sizes))
    head = f"for (auto &x : {array.name})"
    if len(sizes) == 2:
        head = f"for (auto &row : {array.name}) for (auto &x : row)"
    x = formula("x")
    for _ in range(b.rng.randint(2, 3)):
        if b.chance(0.7):
            step = Assign(x, b.math.mix(x, b.at("b", ZERO)))
        else:
            step = b.math.accumulate(b.scalar(is_live=True), x)
        text = formula(f"{head} {{}} {step.operator} {{}};", step.target, step.value, whole)
        b.add(Text(text, (array,)))


def complex_product(b: Builder) -> None:
    real = b.math.element if isinstance(b.math, Floating) else Element("double", 8)
    element = Element(f"std::complex<{real.name}>", 2 * real.size)
    with b.plain(), b.nest(*b.sizes("nmp"[:b.rng.randint(2, 3)])) as (i, j, *rest):
        for letter in "abc":
            b.pin(b.declare(letter, 2, element), Pin(b.rng.choice(COMPLEX_STORAGES)))
        k = rest[0] if rest else j
        term = b.rng.choice(("{} * {}", "{} * std::conj({})", "{} + {}", "{} * {}.real()"))
        value = formula(term, b.at("b", i, k), b.at("c", k, j) if rest else b.at("c", j, i))
        b.add(Assign(b.at("a", i, j), value, "+="))


FORMS = (
    Form(algorithm_chain, 1, 3, is_alone=True),
    Form(algorithms_on_rows, 2, 2, is_alone=True),
    Form(range_for, 2, 2, is_alone=True),
    Form(complex_product, 3, 1, is_alone=True),
)
