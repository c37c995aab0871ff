"""Loops that fuse only once shifted, reversed or split, and recurrences to distribute."""

from .builder import Builder, Form
from .syntax import ZERO, Affine, Assign, Expression, If, formula


def shifted_stencils(b: Builder) -> None:
    """Each loop reads ahead of what the one before it has written."""
    rank = b.rng.choice((1, 2))
    sizes = b.sizes("nm"[:rank])
    source, margin = "e", 0
    for target in b.rng.choice(("ab", "ab", "abc", "ae", "aba")):
        reach = b.rng.choice((1, 1, 2))
        margin = margin + reach if b.chance(0.5) else reach
        with b.loop(sizes[0] - margin, Affine(margin)) as i:
            distances = {reach, b.rng.randint(-reach, reach), b.rng.choice((-reach, 0))}
            if rank == 1:
                inputs = [b.at(source, i + each) for each in sorted(distances)]
                b.assign(b.at(target, i), b.math.mix(*inputs))
            else:
                with b.loop(sizes[1] - margin, Affine(margin)) as j:
                    sideways = b.rng.randint(-1, 1)
                    inputs = [b.at(source, i + d, j + d * sideways) for d in sorted(distances)]
                    b.assign(b.at(target, i, j), b.math.mix(*inputs))
        source = target


def _sweeps(b: Builder, n: Affine, row: list[Affine]) -> None:
    source = "e"
    for number, target in enumerate(b.rng.choice(("ab", "ab", "abc", "aa"))):
        is_mirrored = number > 0 and b.chance(0.35)
        is_downward = number % 2 == 1 and not is_mirrored
        with b.loop(n, is_downward=is_downward) as i:
            inputs = [b.at(source, *row, n - 1 - i if is_mirrored else i)]
            if b.chance(0.35):
                inputs.append(b.at(target, *row, i + (1 if is_downward else -1)))
            b.assign(b.at(target, *row, i), b.math.mix(*inputs))
        source = target


def opposite_sweeps(b: Builder) -> None:
    _sweeps(b, b.size("n"), [])


def opposite_sweeps_in_rows(b: Builder) -> None:
    with b.loop(b.size("m")) as row:
        _sweeps(b, b.size("n"), [row])


def special_line(b: Builder) -> None:
    """All iterations read one row or column that some of them write, or treat it apart."""
    n, m = b.sizes("nm")
    with b.nest(n, m) as (i, j):
        is_row = b.chance(0.5)
        index, size = (i, n) if is_row else (j, m)
        special = b.rng.choice((ZERO, size - 1, Affine(5), b.size("start")))
        line = b.at("a", special, j) if is_row else b.at("a", i, special)
        usual = Assign(b.at("a", i, j), b.math.mix(b.at("b", i, j), line))
        if b.chance(0.5):
            b.add(usual)
        else:
            other = [Assign(b.at("a", i, j), b.math.mix(b.at("c", i, j)))] if b.chance(0.7) else []
            b.add(If([], formula(f"{index} != {special}"), [usual], list(other)))


def _recurrence(b: Builder, row: list[Affine], i: Affine) -> None:
    """A value carried through memory, and statements that could be vectorized."""

    def carry() -> None:
        distance = b.rng.choice((1, 1, 1, 2))
        value = b.math.mix(b.at("a", *row, i - distance), b.at(b.rng.choice("eb"), *row, i))
        cell = b.at("a", *row, i)
        kind = b.rng.choice(("always", "always", "tested", "improved"))
        if kind == "always":
            b.assign(cell, value)
            return
        held = b.scalar()
        b.assign(held, value)
        test: Expression = b.math.test(b.at("e", *row, i))
        if kind == "improved":
            if b.chance(0.6):
                b.assign(cell, b.at("d", *row, i))
            test = formula("{} > {}", held, cell)
        b.add(If([], test, [Assign(cell, held)]))

    steps = ["a", *b.rng.sample("bc", b.rng.randint(1, 2))]
    for target in b.rng.sample(steps, len(steps)):
        if target == "a":
            carry()
            continue
        other = b.at(b.rng.choice("eeab"), *row, i - b.rng.choice((0, 0, 1, -1)))
        value = b.math.mix(b.at("d", *row, i), other)
        b.assign(b.at(target, *row, i), b.math.function(value) if b.chance(0.2) else value)


def recurrence(b: Builder) -> None:
    with b.loop(b.size("n"), Affine(2)) as i:
        _recurrence(b, [], i)


def recurrence_in_rows(b: Builder) -> None:
    n, m = b.sizes("nm")
    with b.loop(n) as i, b.loop(m, Affine(1)) as j:
        _recurrence(b, [i] if b.chance(0.7) else [], j)


FORMS = (
    Form(shifted_stencils, 2, 6),
    Form(opposite_sweeps, 1, 3),
    Form(opposite_sweeps_in_rows, 2, 2),
    Form(special_line, 2, 4),
    Form(recurrence, 1, 3),
    Form(recurrence_in_rows, 2, 3),
)
