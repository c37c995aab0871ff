"""Statements that a trait adds at the top of any loop: checks, look-ups, struct copies."""

from dataclasses import replace

from .builder import Builder
from .syntax import Access, Affine, Element, Expression, If, Pin, Storage, Text, formula

INDEX_ELEMENTS = (
    Element("int32_t", 4),
    Element("int32_t", 4),
    Element("uint8_t", 1),
    Element("uint16_t", 2),
    Element("int64_t", 8),
)


def begin_loop(b: Builder) -> None:
    if b.takes("aborts", 0.45):
        add_check(b)
    if b.takes("lookups", 0.45):
        b.accumulate(b.at("g", *b.indices[::-1][:2]), look_up(b, b.indices[-2:]))
    if "structs" in b.traits and b.chance(0.2):
        copy_struct(b, "g", "b", b.indices[-2:])


def add_check(b: Builder) -> None:
    """An exit that only aborts: on an index, on a parameter or on data."""
    abort = Text(formula("throw 1;" if b.kernel.is_cxx else "fail();"))
    index = b.rng.choice(b.indices)
    kind = b.rng.choice(("protecting", "index", "index", "sum", "equal", "flag", "data"))
    # The footprint follows a protecting check through every iteration, which is slow.
    if kind == "protecting" and len(b.levels) <= 2:
        use = b.math.accumulate(b.anywhere("g"), b.exactly_at("x", index))
        b.add(If([(index, b.size("capacity"))], None, [use], [abort]))
        return
    if kind == "data":
        test = b.math.rare_test(b.anywhere("ab"))
    elif kind == "flag":
        test = formula(f"{b.size('flag')} > 1")
    elif kind == "equal":
        test = formula(f"{index} == {b.size('capacity')}")
    else:
        position = index + (b.rng.choice(b.indices) if kind == "sum" else b.rng.randint(-1, 1))
        cast = b.rng.choice(("", "(size_t)"))
        test = formula(f"{cast}({position}) >= {cast}{b.size('capacity')}")
    b.add(If([], test, [abort]))


def stored_index(b: Builder, letter: str, index: Affine, bound: Affine) -> Access:
    """A read of an array whose values are below `bound`; often it is the identity."""
    array = b.pin(b.declare(letter, 1, b.rng.choice(INDEX_ELEMENTS)), Pin(Storage.FLAT))
    assert b.kernel.index_arrays.setdefault(array.name, bound) == bound
    return b.exactly_at(letter, index)


def draw_key(b: Builder, indices: list[Affine]) -> tuple[Expression, Affine]:
    """A value that depends on data, and the bound that it is below."""
    kind = b.rng.choice(("byte", "masked", "stored"))
    if kind == "stored":
        return stored_index(b, "o", indices[-1], b.size("p")), b.size("p")
    key = _any_integer(b, indices)
    if kind == "byte":
        return formula("(uint8_t){}", key), Affine(256)
    bound = b.rng.choice((2, 16, 64))
    return formula(f"({{}} & {bound - 1})", key), Affine(bound)


def _any_integer(b: Builder, indices: list[Affine]) -> Access:
    """Where the kernel computes in integers, it may have just written this one."""
    if not b.math.element.is_real and b.chance(0.6):
        return b.at(b.rng.choice("bba"), *indices)
    b.declare("k", len(indices), b.rng.choice(INDEX_ELEMENTS))
    return b.exactly_at("k", *indices)


def look_up(b: Builder, indices: list[Affine]) -> Expression:
    """A read from a table, which may be an array that the kernel writes."""
    letter = b.rng.choice("llla")
    if b.chance(0.7):
        return b.varying_at(letter, draw_key(b, indices))
    key, bound = formula("(int){}", _any_integer(b, indices)), b.size("p")
    read = b.varying_at(letter, (key, bound))
    read = replace(read, varying=(replace(read.varying[0], is_protected=True),))
    return formula(f"({{0}} >= 0 && {{0}} < (int){bound} ? {{1}} : 1)", key, read)


def copy_struct(b: Builder, target: str, source: str, indices: list[Affine]) -> None:
    """Copies a whole cell, if the two arrays can have the same type."""
    original = b.array(source, len(indices))
    copy = b.declare(target, len(indices), original.element, original.fields)
    if copy.cell_type == original.cell_type:
        order = b.rng.sample(indices, len(indices))
        b.assign(Access(copy, tuple(indices)), Access(original, tuple(order)))
