"""Multiply-adds on inexact literals, in loops that Weft would like to rewrite.

LLVM rounds a multiply-add otherwise when it folds it than the machine does. Whether it
folds these depends on what it unrolls, peels and forwards, so a rewrite must not change that.
"""

from collections.abc import Callable

from .arithmetic import DOUBLE, FLOAT, Floating
from .builder import Builder, Form
from .syntax import ZERO, Affine, Assign, Expression, If, formula

# Too many iterations to unroll in full; LLVM unrolls only what its vectorizer leaves over.
LONG_COUNTS = (1025, 1400)
LITERALS = (0.1, 0.1, 0.3, 0.7, 1.1, 0.013, 2.3)
MULTIPLY_ADDS = ("{1} + {0} * {2}", "{0} * {2} - {1}", "{0} * {2} - {3}", "{0} * 10 - 1")

# Makes what a loop stores from its index and a datum, and may add statements to the loop.
Value = Callable[[Affine, Expression], Expression]


def _literal(b: Builder) -> Expression:
    return formula(f"{b.rng.choice(LITERALS)}{'f' * (b.math.element == FLOAT)}")


def _multiply_add(b: Builder, factor: Expression, datum: Expression) -> Expression:
    return formula(f"({b.rng.choice(MULTIPLY_ADDS)})", factor, datum, _literal(b), _literal(b))


def _real(b: Builder, index: Affine) -> Expression:
    return formula(f"({b.math.element.name})({index})")


def _edge_test(b: Builder, i: Affine, n: Affine) -> Expression:
    return formula(b.rng.choice((f"{i} == 0", f"{i} < 3", f"{i + 1} == {n}", f"{i + 3} > {n}")))


def _neighbours(b: Builder, n: Affine, value: Value) -> None:
    special = b.rng.choice("ab")
    for target, source in (("a", "e"), ("b", "a")):
        with b.loop(n) as i:
            datum = b.at(source, i)
            stored = value(i, datum) if target == special else b.math.mix(datum, b.at("c", i))
            b.assign(b.at(target, i), stored)


def _columns(b: Builder, n: Affine, value: Value) -> None:
    """Either loop may be the one with `n` iterations."""
    other = Affine(b.rng.randint(16, 19)) if b.chance(0.6) else b.size("taps")
    is_inner = b.chance(0.5)
    with b.loop(other if is_inner else n) as j, b.loop(n if is_inner else other) as i:
        b.assign(b.at("a", i, j), value(i if is_inner else j, b.at("b", i, j)))


def _edges(b: Builder, n: Affine, value: Value) -> None:
    with b.loop(n) as i:
        usual = Assign(b.at("a", i), value(i, b.at("b", i)))
        edge = Assign(b.at(b.rng.choice("ac"), i), b.math.mix(b.at("e", i)))
        b.add(If([], _edge_test(b, i, n), [edge], [usual]))


def _aliases(b: Builder, n: Affine, value: Value) -> None:
    """Reads, and may update, an element that the loop's other store could overwrite."""
    with b.loop(n) as i:
        b.assign(b.at("a", i), value(i, b.exactly_at("c", ZERO)))
        if b.chance(0.5):
            b.accumulate(b.exactly_at("d", ZERO), b.at("b", i))


def _begin(b: Builder, long_rate: float) -> Affine:
    """Makes the kernel compute in reals, and draws the count of its loops."""
    b.math = Floating(b.rng, b.rng.choice((DOUBLE, FLOAT)))
    b.kernel.scalar_element = b.math.element
    b.kernel.is_inexact = True
    if not b.chance(long_rate):
        return b.size("n")
    # These may map each row on its own, and the harness has no room for so many.
    b.traits -= {"jagged", "overwritten"}
    return Affine(b.rng.randint(*LONG_COUNTS) | b.chance(0.8))


def _add_loops(b: Builder, n: Affine, value: Value) -> None:
    b.rng.choice((_neighbours, _columns, _edges, _aliases))(b, n, value)


def long_count(b: Builder) -> None:
    _add_loops(b, _begin(b, 1), lambda i, datum: _multiply_add(b, _real(b, i), datum))


def chosen_literal(b: Builder) -> None:
    n = _begin(b, 0.3)

    def value(i: Affine, datum: Expression) -> Expression:
        chosen = formula("({} ? {} : {})", _edge_test(b, i, n), _literal(b), b.at("f", i))
        return _multiply_add(b, chosen, datum)

    _add_loops(b, n, value)


def stored_literal(b: Builder) -> None:
    """Stored before the loops or in one, and read back behind them."""
    n = _begin(b, 0.3)
    where = b.rng.choice(("before", "one element", "each element"))
    b.declare("h", 1, b.math.element)
    if where == "before":
        b.assign(b.exactly_at("h", ZERO), _literal(b))

    def value(i: Affine, datum: Expression) -> Expression:
        if where != "before":
            b.assign(b.exactly_at("h", i if where == "each element" else ZERO), _literal(b))
        return b.math.mix(datum)

    _add_loops(b, n, value)
    if b.chance(0.4):
        with b.loop(b.rng.choice((n, Affine(3)))) as i:
            cell = b.exactly_at("h", i if where == "each element" else ZERO)
            b.assign(b.at("f", i), _multiply_add(b, cell, b.at("e", i)))
    else:
        cell = b.exactly_at("h", b.rng.choice((ZERO, n - 1)) if where == "each element" else ZERO)
        b.assign(b.scalar(is_live=True), _multiply_add(b, cell, b.at("e", ZERO)))


def last_literal(b: Builder) -> None:
    """The last value of a scalar, which LLVM may or may not work out, is used behind the loops."""
    n = _begin(b, 0.5)
    last = b.scalar()

    def value(i: Affine, datum: Expression) -> Expression:
        choices = (
            _literal(b),
            formula("{} * {}", _real(b, i), _literal(b)),
            formula("{} + {}", last, _literal(b)),
            formula("{} ? {} : {}", _edge_test(b, i, n), _literal(b), datum),
        )
        b.assign(last, b.rng.choice(choices))
        return b.math.mix(datum)

    _add_loops(b, n, value)
    b.assign(b.scalar(is_live=True), _multiply_add(b, last, b.at("e", ZERO)))


FORMS = (
    Form(long_count, 2, 6, is_alone=True),
    Form(chosen_literal, 2, 2, is_alone=True),
    Form(stored_literal, 2, 3, is_alone=True),
    Form(last_literal, 2, 2, is_alone=True),
)
