"""Forms on images and grids: swapped buffers, flattened windows, clamps and structs."""

from dataclasses import replace

from .builder import Builder, Form, Subscript
from .forms import add_stencil
from .hazards import copy_struct
from .syntax import (
    FIELD_NAMES,
    ZERO,
    Access,
    Affine,
    Expression,
    Pin,
    Storage,
    Text,
    formula,
)


def swapped_buffers(b: Builder) -> None:
    rank = b.rng.choice((1, 2, 2))
    sizes = b.sizes("nm"[:rank])
    first = b.array("a", rank)
    second = b.declare("b", rank, first.element, first.fields)
    x, y = b.kernel.swapped = first.name, second.name
    swap = f"std::swap({x}, {y});" if b.kernel.is_cxx else (
        f"{{{{ void *other = {x}; {x} = {y}; {y} = other; }}}}"
    )
    is_early = b.chance(0.2)
    with b.loop(b.size("steps")):
        if is_early:
            b.add(Text(formula(swap)))
        if rank == 2:
            add_stencil(b, "a", "b", sizes)
        else:
            with b.nest(*sizes, margin=1) as (i,):
                b.assign(b.at("a", i), b.math.mix(*(b.at("b", i + d) for d in (-1, 0, 1))))
        if not is_early:
            b.add(Text(formula(swap)))
    if b.chance(0.6):
        with b.nest(*sizes) as indices:
            b.assign(b.at(b.rng.choice("ca"), *indices), b.math.mix(b.at("b", *indices)))


def running_pointer(b: Builder) -> None:
    """One pointer is stepped through all iterations of two loops."""
    n, m = b.sizes("nm")
    skip = b.rng.choice((0, 0, 3))
    array = b.pin(b.declare("r", 2, b.math.element), Pin(Storage.FLAT, (n, m + skip)))
    with b.under(), b.plain():
        b.add(Text(formula(f"{array.cell_type} *next = {array.name};")))
        with b.loop(n) as i:
            with b.loop(m) as j:
                stepped, other = Access(array, (i, j), "(*next++)"), b.at("a", j, i)
                if b.chance(0.6):
                    b.assign(stepped, b.math.mix(other))
                else:
                    b.assign(other, b.math.mix(stepped))
            with b.under([(ZERO, m)] if skip else []):
                b.add(Text(formula(f"next += {skip};" if skip else ";")))
        with b.under([(ZERO, n), (ZERO, m)]):
            b.assign(b.scalar(is_live=True), formula(f"(int)(next - {array.name})"))


def wrapping_counter(b: Builder) -> None:
    """An 8-bit index runs until it equals its limit, through zero if need be."""
    n, m, p = b.sizes("nmp")

    def wrap_last_loop(index: Affine) -> None:
        first = f"(uint8_t)({p} * {b.rng.choice((0, 1, 4, 7))})"
        b.levels[-1].loop.header = formula(
            f"uint8_t {index} = {first}; {index} != (uint8_t)({first} + {m}); {index}++"
        )

    is_outer = b.chance(0.5)
    with b.plain(), b.loop(Affine(256) if is_outer else n) as j:
        if is_outer:
            wrap_last_loop(j)
        with b.loop(n if is_outer else Affine(256)) as i:
            if not is_outer:
                wrap_last_loop(i)
            b.assign(b.at("a", i, j), b.math.mix(b.at("a", i, j), b.at("b", i, j)))


def _window(b: Builder) -> Affine:
    return b.size("taps") if b.chance(0.5) else Affine(b.rng.choice((2, 3, 3, 5)))


def stencil_in_space(b: Builder) -> None:
    with b.nest(*b.sizes("nmp"), margin=1) as indices:
        inputs = [b.at("b", *indices)]
        for axis in b.rng.sample(range(3), b.rng.randint(1, 3)):
            for distance in (-1, 1):
                point = [each + distance * (n == axis) for n, each in enumerate(indices)]
                inputs.append(b.at("b", *point))
        b.assign(b.at(b.rng.choice("aaab"), *indices), b.math.mix(*inputs))


def image_convolution(b: Builder) -> None:
    """Six loops over arrays of three and four dimensions, with subscripts like y + ky."""
    n, m = b.sizes("nm")
    taps, stride = b.rng.choice((b.size("taps"), Affine(3))), b.rng.choice((1, 1, 1, 2))
    with b.nest(b.size("steps"), n, m) as (out, y, x):
        cell = b.at("a", out, y, x)
        total: Expression = b.scalar() if b.chance(0.6) else cell
        b.assign(total, b.at("d", out) if b.chance(0.5) else formula("0"))
        with b.loop(b.size("channels")) as c, b.loop(taps) as ky, b.loop(taps) as kx:
            pixel = b.at("b", c, y * stride + ky, x * stride + kx)
            b.accumulate(total, b.math.multiply(pixel, b.at("c", out, c, ky, kx)))
        if total != cell:
            b.assign(cell, total)


def _clamped(b: Builder, index: Affine, size: Affine) -> tuple[Expression, Affine]:
    x, last = f"(int)({index})", f"(int)({size - 1})"
    shapes = (f"MIN(MAX({x}, 0), {last})", f"({x} < 0 ? 0 : {x} > {last} ? {last} : {x})")
    around = f"({x} + 8 * ({last} + 1)) % ({last} + 1)"
    return formula(b.rng.choice((*shapes, *shapes, f"MAX({around}, 0)"))), size


def blur(b: Builder) -> None:
    """A short window along one axis; at the border it is clamped or wraps, or neither."""
    n, m = b.sizes("nm")
    is_vertical, is_clamped = b.chance(0.6), b.chance(0.6)
    with b.nest(n, m) as (y, x):
        total = b.scalar()
        b.assign(total, formula("0"))
        with b.loop(_window(b)) as k:
            position = (y if is_vertical else x) + k - 1
            moved: Subscript = position
            if is_clamped:
                moved = _clamped(b, position, n if is_vertical else m)
            pixel = b.varying_at("b", moved, x) if is_vertical else b.varying_at("b", y, moved)
            b.accumulate(total, b.math.multiply(pixel, b.at("c", k)))
        b.assign(b.at(b.rng.choice("aaaab"), y, x), b.math.damp(total, 4))


def short_inner_loop(b: Builder) -> None:
    """LLVM unrolls the loop over the channels before Weft sees it."""
    count = b.rng.randint(2, 4)
    kind = b.rng.choice(("planes", "interleaved", "sum"))
    with b.nest(*b.sizes("nm")) as (i, j), b.loop(Affine(count)) as c:
        if kind == "planes":
            b.assign(b.at("a", i, j, c), b.math.mix(b.at("b", c, i, j), b.at("c", c)))
        elif kind == "interleaved":
            column = j * b.rng.choice((count, count, count - 1, count + 1)) + c
            b.assign(b.at("a", i, column), b.math.mix(b.at(b.rng.choice("ab"), i, column)))
        else:
            b.accumulate(b.at("a", i, j), b.math.multiply(b.at("b", i, c), b.at("c", c, j)))


def blocked_by_hand(b: Builder) -> None:
    n, m = b.sizes("nm")
    size = b.rng.choice((4, 16, 20))
    with b.plain(), b.loop(n) as first:
        outer = b.levels[-1].loop
        outer.step, outer.is_downward, outer.comparison = size, False, "<"
        with b.loop(m) as j, b.loop(n, first) as i:
            inner = b.levels[-1].loop
            inner.uppers.append(first + size + b.rng.choice((0, 0, 0, 1)))
            b.assign(b.at("a", i, j), b.math.mix(b.at("a", i, j), b.at("b", j, i)))


def particles(b: Builder) -> None:
    """Each field of an array of structs has a statement, and whole cells are copied."""
    b.traits.add("structs")
    with b.nest(*b.sizes("nm")) as (i, j):
        target = b.at("a", i, j) if b.chance(0.5) else b.at("a", i)
        for name in FIELD_NAMES[:len(target.array.fields)] or [""]:
            cell = replace(target, part="{}." + name) if name else target
            b.accumulate(cell, b.math.mix(b.at("b", j), b.at(b.rng.choice("ab"), i)))
        if b.chance(0.4):
            copy_struct(b, "c", "a", [i, j])


FORMS = (
    Form(swapped_buffers, 2, 6, is_alone=True),
    Form(running_pointer, 2, 2, is_alone=True),
    Form(wrapping_counter, 2, 1, is_alone=True),
    Form(stencil_in_space, 3, 3),
    Form(image_convolution, 4, 3, is_alone=True),
    Form(blur, 2, 5),
    Form(short_inner_loop, 2, 4),
    Form(blocked_by_hand, 2, 1),
    Form(particles, 2, 2),
)
