"""Statements and conditions that may be added to the body of any loop.

They read the arrays that forms use (a to c) and mostly write one of their own (g),
so that they do not always make the nest around them illegal to reorder.
"""

from collections.abc import Callable

from .builder import Builder
from .syntax import (
    ZERO,
    Access,
    Affine,
    Assign,
    Expression,
    If,
    Statement,
    Text,
    formula,
)


def _input(b: Builder) -> Access:
    return b.anywhere("abbce")


def _output(b: Builder) -> Access:
    if b.chance(0.3):
        return b.anywhere("ag")
    return b.at("g", *b.indices[::-1][:2])


def _condition(b: Builder, nesting: int = 0) -> Expression:
    roll = b.rng.random()
    if nesting < 2 and roll < 0.25:
        parts = _condition(b, nesting + 1), _condition(b, nesting + 1)
        return formula(f"({{}} {b.rng.choice(('&&', '||'))} {{}})", *parts)
    if roll < 0.55:
        return b.math.test(_input(b))
    if roll < 0.65:
        return formula("{} < {}", _input(b), _input(b))
    if roll < 0.75:
        return formula(str(b.size("flag")))
    index = b.rng.choice(b.indices)
    if roll < 0.82:
        return formula(f"{index} % {b.rng.randint(2, 3)} == {b.rng.randint(0, 1)}")
    others = [other for other in b.indices if other != index]
    limit = b.rng.choice(others + [Affine(b.rng.randint(0, 20)), b.size("n") - 3])
    return formula(f"{index} {b.rng.choice(('<', '<=', '>', '==', '!='))} {limit}")


def reduce_into(b: Builder, target: Expression, value: Expression) -> Statement:
    """One step of a sum, another reduction, or what only looks like one."""
    roll = b.rng.random()
    if roll < 0.65:
        return b.math.accumulate(target, value)
    if roll < 0.75:
        return b.math.fold(target, value)
    if roll < 0.85:
        return b.math.extremum(target, value)
    if roll < 0.92:
        return Assign(target, b.math.mix(target, value))
    match = b.math.index(b.rng.choice(b.indices)) if b.chance(0.5) else value
    return If([], b.math.test(value), [Assign(target, match)])


def _scalar_at_some_level(b: Builder) -> Expression:
    """A scalar that is reset before one of the open loops and stored after it."""
    depth = b.rng.randrange(len(b.levels))
    scalar = b.scalar(is_live=depth == 0 or b.chance(0.25))
    if depth:
        if b.chance(0.85):
            b.block(depth).append(Assign(scalar, b.math.constant()))
        b.levels[depth].epilogue.append(Assign(b.anywhere("h", depth), scalar))
    return scalar


def accumulator(b: Builder) -> None:
    total = _scalar_at_some_level(b)
    b.add(reduce_into(b, total, _input(b)))
    if b.chance(0.25):
        b.assign(_output(b), total)


def element_accumulator(b: Builder) -> None:
    b.add(reduce_into(b, b.anywhere("g"), _input(b)))


def position_of_maximum(b: Builder) -> None:
    best, value = _scalar_at_some_level(b), _input(b)
    where = Assign(b.scalar(is_live=True), b.math.index(b.rng.choice(b.indices)))
    is_better = formula(f"{{}} {b.rng.choice(('>', '>='))} {{}}", value, best)
    b.add(If([], is_better, [Assign(best, value), where]))


def carried_value(b: Builder) -> None:
    previous, value = _scalar_at_some_level(b), _input(b)
    b.assign(_output(b), b.math.mix(previous, value))
    b.assign(previous, value)


def swap(b: Builder) -> None:
    held = b.scalar(is_live=b.chance(0.3))
    first, second = (
        _scalar_at_some_level(b) if b.chance(0.4) else _output(b) for _ in range(2)
    )
    b.add(Assign(held, first), Assign(first, second), Assign(second, held))


def last_value(b: Builder) -> None:
    b.assign(_scalar_at_some_level(b), _input(b))


def index_after_loop(b: Builder) -> None:
    loop = b.levels[-1].loop
    loop.final_index = loop.final_index or b.scalar(is_live=True)


def index_as_data(b: Builder) -> None:
    index = b.rng.choice(b.indices) + b.rng.choice(b.indices + [ZERO])
    b.assign(_output(b), b.math.mix(_input(b), b.math.index(index)))


def function_call(b: Builder) -> None:
    b.assign(_output(b), b.math.function(_input(b)))


def division(b: Builder) -> None:
    """The divisor may be zero, and if it is the flag, invariant."""
    divisor = _input(b) if b.chance(0.6) else b.math.index(b.size("flag"))
    b.assign(_output(b), b.math.divide(_input(b), divisor))


def ternary(b: Builder) -> None:
    choices = b.math.operand(_input(b)), b.math.mix(_input(b))
    b.assign(_output(b), formula("({} ? {} : {})", _condition(b), *choices))


def _is_struct(target: Expression) -> bool:
    return isinstance(target, Access) and bool(target.array.fields) and target.part == "{}"


def conditional(b: Builder) -> None:
    """Puts the latest statement, which may be a loop, under one or two conditions."""
    if not b.block():
        b.assign(_output(b), _input(b))
    for _ in range(b.rng.choice((1, 1, 2))):
        latest = b.block().pop()
        branch = If([], _condition(b), [latest])
        if b.chance(0.4):
            if isinstance(latest, Assign) and b.chance(0.6) and not _is_struct(latest.target):
                target = latest.target
            else:
                target = _output(b)
            branch.otherwise.append(Assign(target, b.math.mix(_input(b))))
        b.add(branch)


def compound_condition(b: Builder) -> None:
    """Both sides of the branch are reached over several edges."""
    outer, inner = b.rng.sample(("&&", "||"), 2)
    tests = [_condition(b, nesting=2) for _ in range(3)]
    shape = b.rng.choice((f"{{}} {outer} ({{}} {inner} {{}})", f"({{}} {inner} {{}}) {outer} {{}}"))
    branch = If([], formula(shape, *tests), [Assign(_output(b), b.math.mix(_input(b)))])
    branch.otherwise.append(Assign(b.anywhere("h"), b.math.mix(_input(b))))
    b.add(branch)


def stored_test(b: Builder) -> None:
    """The tested value is in memory only where the test has passed."""
    value = b.scalar()
    b.assign(value, b.math.mix(_input(b)))
    stores: list[Statement] = [Assign(_output(b), value), Assign(b.anywhere("h"), _input(b))]
    b.add(If([], b.math.test(value), stores))


def stored_constant(b: Builder) -> None:
    """Reads a constant back after another store; LLVM rounds otherwise if it forwards it."""
    cell = b.anywhere("h", b.rng.randint(1, len(b.levels)))
    is_real = b.math.element.is_real
    b.assign(cell, formula(b.rng.choice(("0.1", "0.3", "0")) if is_real else "3"))
    b.assign(_output(b), b.math.mix(_input(b)))
    b.accumulate(_output(b), formula("(({} + 0.1) * 0.7 - 0.14)", cell) if is_real else cell)


def save_and_restore(b: Builder) -> None:
    """Does nothing, unless the open loop writes the element through another pointer."""
    depth = b.rng.randrange(len(b.levels))
    saved, element = b.scalar(), b.anywhere("bh", depth)
    b.block(depth).append(Assign(saved, element))
    b.levels[depth].epilogue.append(Assign(element, saved))


def guarded_load(b: Builder) -> None:
    """Reads an array that has no memory where the condition fails."""
    index = b.rng.choice(b.indices)
    kind = b.rng.choice(("before", "limit", "flag"))
    if kind == "before":
        limit, value = (ZERO, index), b.exactly_at("u", index - 1)
    elif kind == "limit":
        limit, value = (index + 1, b.size("m")), b.exactly_at("v", index + 1)
    else:
        limit, value = (ZERO, b.size("flag")), b.exactly_at("w", index)
    test = b.math.test(value) if b.chance(0.3) else None
    b.add(If([limit], test, [b.math.accumulate(_output(b), value)]))


def early_break(b: Builder) -> None:
    tests = [b.math.test(_input(b)) for _ in range(3)]
    b.add(If([], formula("{} && {} && {}", *tests), [Text(formula("break;"))]))


EXTRAS: dict[Callable[[Builder], None], int] = {
    accumulator: 8,
    element_accumulator: 3,
    position_of_maximum: 2,
    carried_value: 3,
    swap: 2,
    last_value: 2,
    index_after_loop: 2,
    index_as_data: 3,
    function_call: 4,
    division: 2,
    ternary: 3,
    conditional: 12,
    compound_condition: 5,
    stored_test: 3,
    stored_constant: 3,
    save_and_restore: 3,
    guarded_load: 4,
    early_break: 1,
}


def add_extra(b: Builder) -> None:
    (extra,) = b.rng.choices(list(EXTRAS), list(EXTRAS.values()))
    extra(b)
