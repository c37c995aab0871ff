"""Local arrays that one nest writes and the next reads, from the heap or the stack."""

from collections.abc import Iterator
from contextlib import contextmanager

from .builder import Builder, Form
from .syntax import Affine, Array, Pin, Storage, Text, formula

# By rank, the largest size for which a fixed array on the stack is used.
FIXED_EXTENTS = {1: 2500, 2: 72}
# The declaration and the release of each kind, and whether it starts as zeros.
KINDS = {
    "malloc": ("{T} *{t} = ({T} *)malloc({count} * sizeof({T}));", "free({t});", False),
    "calloc": ("{T} *{t} = ({T} *)calloc({count}, sizeof({T}));", "free({t});", True),
    "variable": ("{T} {t}[{count}];", "", False),
    "fixed": ("{T} {t}[{fixed}];", "", False),
    "fixed zeros": ("{T} {t}[{fixed}] = {{{{0}}}};", "", True),
    "new": ("{T} *{t} = new {T}[{count}];", "delete[] {t};", False),
    "new zeros": ("{T} *{t} = new {T}[{count}]();", "delete[] {t};", True),
    "vector": ("std::vector<{T}> {t}({count});", "", True),
}
C_KINDS = ("malloc", "malloc", "calloc", "calloc", "variable", "fixed", "fixed zeros")
CXX_KINDS = ("new", "new zeros", "vector", "vector")


@contextmanager
def _temporary(b: Builder, sizes: list[Affine]) -> Iterator[bool]:
    """Declares the array t, which may escape. Yields whether it starts as zeros."""
    rank = len(sizes)
    array = b.pin(b.declare("t", rank, b.math.element), Pin(Storage.LOCAL, tuple(sizes)))
    kind = b.rng.choice(CXX_KINDS if b.kernel.is_cxx else C_KINDS)
    declaration, release, is_zeroed = KINDS[kind]
    count = " * ".join(f"(size_t)({size})" for size in sizes)
    names = dict(T=array.cell_type, t=array.name, count=count, fixed=FIXED_EXTENTS[rank] ** rank)
    limits = [(Affine(), size) for size in sizes]
    if kind.startswith("fixed"):
        limits += [(size, Affine(FIXED_EXTENTS[rank] + 1)) for size in sizes]
    does_escape = b.chance(0.2)
    with b.under(limits):
        b.add(Text(formula(declaration.format_map(names))))
        if does_escape:
            b.add(Text(formula(f"publish(&{array.name}[0]);")))
        yield is_zeroed
        if does_escape:
            b.add(_observe(array, count))
        if release:
            b.add(Text(formula(release.format_map(names))))


def _observe(array: Array, count: str) -> Text:
    real_size = array.cell_size if array.element.is_real else 0
    return Text(formula(f"observe({count} * {array.cell_size}, {real_size});"))


def _produce(b: Builder, sizes: list[Affine], row: list[Affine], is_zeroed: bool) -> None:
    """Writes all of t, or any part of it if the rest is zeros."""
    is_partial = is_zeroed and b.chance(0.6)
    margin = b.rng.randint(0, 1) if is_partial else 0
    with b.plain(not is_partial), b.nest(*sizes, margin=margin) as indices:
        cell = b.exactly_at("t", *indices)
        value = b.math.mix(b.at("b", *row, *indices), b.at(b.rng.choice("ae"), *row, *indices))
        is_tested = is_partial and b.chance(0.4)
        with b.under(condition=b.math.test(value) if is_tested else None):
            if is_zeroed and b.chance(0.3):
                b.accumulate(cell, value)
            else:
                b.assign(cell, value)


def _consume(b: Builder, sizes: list[Affine], row: list[Affine]) -> None:
    reach = b.rng.choice((0, 0, 1, 1, 2))
    with b.nest(*sizes, margin=reach) as indices:
        points = [
            [index + b.rng.randint(-reach, reach) for index in indices] for _ in range(1 + reach)
        ]
        if b.chance(0.15):
            points[0][0] = sizes[0] - 1 - indices[0]
        value = b.math.mix(*(b.exactly_at("t", *point) for point in points))
        roll = b.rng.random()
        if roll < 0.7:
            b.assign(b.at(b.rng.choice("aab"), *row, *indices), value)
        elif roll < 0.85:
            b.accumulate(b.scalar(is_live=True), value)
        else:
            b.assign(b.exactly_at("t", *indices), value)
            b.assign(b.at("c", *row, *indices), value)


def _use(b: Builder, sizes: list[Affine], row: list[Affine], is_zeroed: bool) -> None:
    _produce(b, sizes, row, is_zeroed)
    for _ in range(b.rng.choice((1, 1, 1, 2))):
        _consume(b, sizes, row)
    if b.chance(0.2):
        one = [b.rng.choice((Affine(), size - 1)) for size in sizes]
        b.assign(b.scalar(is_live=True), b.exactly_at("t", *one))


def temporary_vector(b: Builder) -> None:
    sizes = b.sizes("n")
    with _temporary(b, sizes) as is_zeroed:
        _use(b, sizes, [], is_zeroed)


def temporary_matrix(b: Builder) -> None:
    sizes = b.sizes("nm")
    with _temporary(b, sizes) as is_zeroed:
        _use(b, sizes, [], is_zeroed)


def temporary_row(b: Builder) -> None:
    """Allocated for each row, or once; then zeros are only there for the first row."""
    n, m = b.sizes("nm")
    if b.chance(0.4):
        with b.loop(n) as i, _temporary(b, [m]) as is_zeroed:
            _use(b, [m], [i], is_zeroed)
        return
    with b.under([(Affine(), n)]), _temporary(b, [m]) as is_zeroed:
        with b.plain(not is_zeroed), b.loop(n) as i:
            _use(b, [m], [i], is_zeroed)


FORMS = (
    Form(temporary_vector, 1, 4, is_alone=True),
    Form(temporary_matrix, 2, 4, is_alone=True),
    Form(temporary_row, 2, 3, is_alone=True),
)
