"""Whole nests of the kinds people write. The builder mutates them."""

from .builder import Builder, Form
from .extras import add_extra, reduce_into
from .syntax import ZERO, Affine, Expression, If, RowCall, formula


def _distance(b: Builder) -> int:
    """Mostly zero; the sign of any other decides whether a step is legal."""
    return b.rng.choice((0, 0, 0, 0, -1, -1, 1, 1, -2, 2))


def _maybe_function(b: Builder, value: Expression) -> Expression:
    return b.math.function(value) if b.chance(0.15) else value


def _start_row(b: Builder, letter: str, row: Affine, length: Affine) -> None:
    """Zeroes, copies or scales a row, with a loop or a library call."""
    kind = b.rng.choice(("zero", "copy", "scale"))
    target, source = b.array(letter, 2), b.array("d", 2)
    if kind != "scale" and target.cell_type == source.cell_type and b.chance(0.5):
        b.pin(target)
        b.pin(source)
        first = b.exactly_at("d", row, ZERO) if kind == "copy" else None
        call = RowCall(b.exactly_at(letter, row, ZERO), first, length)
        b.add(If([(ZERO, length)], None, [call]) if b.chance(0.5) else call)
        return
    with b.loop(length) as j:
        cell = b.at(letter, row, j)
        if kind == "scale":
            b.assign(cell, b.math.multiply(cell, b.math.constant()))
        else:
            b.assign(cell, b.at("d", row, j) if kind == "copy" else formula("0"))


def column_walk(b: Builder) -> None:
    n, m = b.sizes("nm")
    with b.loop(m) as j, b.loop(n) as i:
        inputs = [b.at(letter, i, j) for letter in b.rng.sample("abc", 2)]
        b.assign(b.at("a", i, j), _maybe_function(b, b.math.mix(*inputs)))


def transpose(b: Builder) -> None:
    with b.nest(*b.sizes("nm")) as (i, j):
        source = b.at(b.rng.choice("bbbba"), j, i)
        b.assign(b.at("a", i, j), source if b.chance(0.5) else b.math.mix(source))


def sweep(b: Builder) -> None:
    """In place, so that the distances decide which orders are legal."""
    with b.nest(*b.sizes("nm"), margin=1) as (i, j):
        neighbours = [
            b.at("a", i + b.rng.randint(-1, 1), j + b.rng.randint(-1, 1))
            for _ in range(b.rng.choice((1, 1, 2)))
        ]
        b.assign(b.at("a", i, j), b.math.mix(*neighbours, b.at("b", i, j)))


def sweep_in_space(b: Builder) -> None:
    with b.nest(*b.sizes("nmp"), margin=b.rng.randint(0, 1)) as indices:
        neighbour = b.at("a", *(index + _distance(b) for index in indices))
        b.assign(b.at("a", *indices), b.math.mix(neighbour, b.anywhere("b")))


def add_stencil(b: Builder, target: str, source: str, sizes: list[Affine]) -> None:
    with b.nest(*sizes, margin=1) as (i, j):
        points = [(0, 0), (-1, 0), (1, 0), (0, -1), (0, 1), (1, 1), (-1, 1)]
        chosen = b.rng.sample(points, b.rng.randint(2, 5))
        inputs = [b.at(source, i + down, j + right) for down, right in chosen]
        b.assign(b.at(target, i, j), b.math.mix(*inputs))


def stencil(b: Builder) -> None:
    sizes = b.sizes("nm")
    add_stencil(b, "a", "b", sizes)
    if b.chance(0.4):
        add_stencil(b, b.rng.choice("bc"), "a", sizes)


def stencil_in_time(b: Builder) -> None:
    sizes = b.sizes("nm")
    with b.loop(b.size("steps")):
        add_stencil(b, "a", b.rng.choice("abb"), sizes)
        if b.chance(0.7):
            add_stencil(b, "b", "a", sizes)


def guarded_stencil(b: Builder) -> None:
    n, m = b.sizes("nm")
    with b.nest(n, m) as (i, j):
        total = b.scalar()
        b.assign(total, b.at("b", i, j))
        sides = [
            ((ZERO, i), (i - 1, j)),
            ((ZERO, j), (i, j - 1)),
            ((i + 1, n), (i + 1, j)),
            ((j + 1, m), (i, j + 1)),
        ]
        for limit, point in b.rng.sample(sides, b.rng.randint(1, 3)):
            step = b.math.accumulate(total, b.exactly_at("b", *point))
            b.add(If([limit], None, [step]))
        b.assign(b.at(b.rng.choice("aaab"), i, j), b.math.damp(total, 4))


def line_sums(b: Builder) -> None:
    """A matrix times a vector, or just its sums, along rows or columns."""
    n, m = b.sizes("nm")
    is_by_column = b.chance(0.7)
    with b.loop(m) as j:
        in_scalar = b.chance(0.5)
        total: Expression = b.scalar(b.chance(0.2)) if in_scalar else b.at("a", j)
        if b.chance(0.8):
            b.assign(total, formula("0") if b.chance(0.7) else b.at("c", j))
        with b.loop(n) as i:
            term: Expression = b.at("b", i, j) if is_by_column else b.at("b", j, i)
            if b.chance(0.6):
                term = b.math.multiply(term, b.at("b", i))
            b.add(reduce_into(b, total, term))
            if b.chance(0.15):
                b.assign(b.at("c", i, j), total)
        if in_scalar or b.chance(0.3):
            b.assign(b.at("a", j), _maybe_function(b, total))


def grand_total(b: Builder) -> None:
    total: Expression = b.scalar(is_live=True) if b.chance(0.7) else b.at("a", ZERO)
    n, m = b.sizes("nm")
    with b.loop(m) as j, b.loop(n) as i:
        b.add(reduce_into(b, total, b.at("b", i, j)))
        if b.chance(0.4):
            b.assign(b.at("a", i, j), b.math.mix(b.at("b", i, j)))


def convolution(b: Builder) -> None:
    with b.nest(*b.sizes("nm")) as (i, j):
        target, source = (i, i + j) if b.chance(0.5) else (i + j, i)
        term = b.math.multiply(b.at("b", source), b.at("c", j))
        if b.chance(0.8):
            b.accumulate(b.at("a", target), term)
        else:
            b.assign(b.at("a", target), term)


def _product_term(b: Builder, left: str, i: Affine, j: Affine, k: Affine) -> Expression:
    right = b.at("c", k, j) if b.chance(0.8) else b.at("c", j, k)
    return b.math.multiply(b.at(left, i, k), right)


def perfect_product(b: Builder) -> None:
    with b.nest(*b.sizes("nmp")) as (i, j, k):
        b.accumulate(b.at("a", i, j), _product_term(b, "b", i, j, k))


def _dot_products(b: Builder, target: str, left: str, sizes: list[Affine]) -> None:
    with b.nest(*sizes[:2]) as (i, j):
        cell = b.at(target, i, j)
        total: Expression = b.scalar(b.chance(0.1)) if b.chance(0.5) else cell
        b.assign(total, formula("0") if b.chance(0.7) else b.math.mix(cell))
        with b.loop(sizes[2]) as k:
            b.accumulate(total, _product_term(b, left, i, j, k))
        if total != cell:
            b.assign(cell, total if b.chance(0.6) else b.math.mix(total, cell))


def dot_products(b: Builder) -> None:
    sizes = b.sizes("nmp")
    _dot_products(b, "a", "b", sizes)
    if b.chance(0.2):
        _dot_products(b, "d", "a", sizes)


def product_by_rows(b: Builder) -> None:
    n, m, p = b.sizes("nmp")
    with b.loop(n) as i:
        columns = i + 1 if b.chance(0.25) else m
        _start_row(b, "a", i, columns)
        with b.nest(columns, p) as (j, k):
            b.accumulate(b.at("a", i, j), _product_term(b, "b", i, j, k))


def batched_product(b: Builder) -> None:
    with b.nest(b.size("steps"), *b.sizes("nmp")) as (batch, i, j, k):
        term = b.math.multiply(b.at("b", batch, i, k), b.at("c", k, j))
        b.accumulate(b.at("a", batch, i, j), term)


def triangular_product(b: Builder) -> None:
    n, m = b.sizes("nm")
    with b.nest(n, m) as (i, j):
        with b.loop(n, i + b.rng.choice((0, 1, 1))) as k:
            term = b.math.multiply(b.at("b", k, i), b.at(b.rng.choice("ac"), k, j))
            b.accumulate(b.at("a", i, j), b.math.damp(term, 16))


def elimination(b: Builder) -> None:
    n = b.size("n")
    with b.loop(n) as k:
        if b.chance(0.6):
            with b.loop(n, k + 1) as i:
                cell = b.at("a", i, k)
                b.assign(cell, b.math.divide(cell, b.at("a", k, k)))
        first = k + b.rng.choice((1, 1, 1, 0)) if b.chance(0.8) else ZERO
        with b.loop(n, first) as outer, b.loop(n, first) as inner:
            i, j = (inner, outer) if b.chance(0.7) else (outer, inner)
            term = b.math.multiply(b.at("a", i, k), b.at("a", k, j))
            b.accumulate(b.at("a", i, j), b.math.damp(term, 16))


def orthogonalization(b: Builder) -> None:
    n, m = b.sizes("nm")
    with b.loop(m) as k:
        with b.loop(n) as i:
            b.assign(b.at("b", i, k), _maybe_function(b, b.math.mix(b.at("a", i, k))))
        with b.loop(m, k + 1) as j:
            dot: Expression = b.scalar() if b.chance(0.4) else b.at("c", k, j)
            b.assign(dot, formula("0"))
            with b.loop(n) as i:
                b.accumulate(dot, b.math.multiply(b.at("b", i, k), b.at("a", i, j)))
            with b.loop(n) as i:
                term = b.math.multiply(b.at("b", i, k), dot)
                b.accumulate(b.at("a", i, j), b.math.damp(term, 64))


def substitution(b: Builder) -> None:
    n = b.size("n")
    is_backward = b.chance(0.4)
    with b.loop(n, is_downward=is_backward) as i:
        with b.loop(n, i + 1) if is_backward else b.loop(i) as j:
            term = b.math.multiply(b.at("b", j, i), b.at("a", j))
            b.accumulate(b.at("a", i), b.math.damp(term, 8))
        b.assign(b.at("a", i), b.math.divide(b.at("a", i), b.at("b", i, i)))


def _passes(b: Builder, rank: int, outer: list[Affine]) -> None:
    """Sibling nests, each of which reads what the one before it wrote."""
    sizes = b.sizes("nm"[:rank])
    source = "e"
    for number in range(b.rng.choice((2, 2, 3, 4))):
        if number and b.chance(0.2):
            # Only the arrays that the passes use make this code depend on them.
            between = b.anywhere(b.rng.choice(("f", "f", source)))
            b.accumulate(between if b.chance(0.5) else b.scalar(True), b.anywhere("fe"))
        uppers = list(sizes)
        if b.chance(0.2):
            uppers[0] = b.rng.choice((sizes[0] - 1, sizes[0] + 1, b.size("p")))
        target = b.rng.choice("abc")
        _one_pass(b, uppers, outer, target, source)
        source = target


def _one_pass(
    b: Builder, uppers: list[Affine], outer: list[Affine], target: str, source: str
) -> None:
    if uppers:
        with b.loop(uppers[0]) as index:
            _one_pass(b, uppers[1:], outer + [index], target, source)
        return
    shifted = [index + (_distance(b) if b.chance(0.6) else 0) for index in outer]
    value = b.math.mix(b.at(source, *shifted), b.at(b.rng.choice("abe"), *outer))
    b.assign(b.at(target, *outer), _maybe_function(b, value))
    if b.chance(0.12):
        b.add(reduce_into(b, b.scalar(is_live=True), b.at(target, *outer)))


def vector_passes(b: Builder) -> None:
    _passes(b, 1, [])


def matrix_passes(b: Builder) -> None:
    _passes(b, 2, [])


def passes_over_each_row(b: Builder) -> None:
    with b.loop(b.size("m")) as row:
        _passes(b, 1, [row])


def _chain(b: Builder, indices: list[Affine]) -> None:
    """Statements that can be split apart unless their dependences form a cycle."""
    for target in b.rng.sample("abc", b.rng.randint(2, 3)):
        order = indices[::-1] if target == "c" else indices
        inputs = [
            b.at(letter, *(index + _distance(b) for index in order))
            for letter in (target, b.rng.choice("abee"))
        ]
        b.assign(b.at(target, *order), b.math.mix(*inputs))


def vector_chain(b: Builder) -> None:
    with b.nest(b.size("n"), margin=2) as indices:
        _chain(b, indices)


def matrix_chain(b: Builder) -> None:
    with b.nest(*b.sizes("nm"), margin=b.rng.randint(0, 2)) as indices:
        _chain(b, indices)


def _random_loop(b: Builder, depth: int) -> None:
    with b.loop(b.size(b.rng.choice("nnmp") if depth != 4 else "steps")):
        for position in b.rng.sample(range(2), b.rng.choice((1, 2))):
            if depth > 1 and (position == 0 or b.chance(0.5)):
                _random_loop(b, depth - 1)
            elif b.chance(0.3):
                add_extra(b)
            else:
                value = b.math.mix(b.anywhere("abc"), b.anywhere("cd"))
                b.assign(b.anywhere("ab"), value)


def random_pair(b: Builder) -> None:
    _random_loop(b, 2)


def random_triple(b: Builder) -> None:
    _random_loop(b, 3)


def random_quadruple(b: Builder) -> None:
    _random_loop(b, 4)


FORMS = (
    Form(column_walk, 2, 8),
    Form(transpose, 2, 4),
    Form(sweep, 2, 8),
    Form(sweep_in_space, 3, 3),
    Form(stencil, 2, 4),
    Form(stencil_in_time, 2, 3),
    Form(guarded_stencil, 2, 3),
    Form(line_sums, 2, 9),
    Form(grand_total, 2, 3),
    Form(convolution, 2, 2),
    Form(perfect_product, 3, 5),
    Form(dot_products, 3, 7),
    Form(product_by_rows, 3, 4),
    Form(batched_product, 4, 2),
    Form(triangular_product, 3, 3),
    Form(elimination, 3, 3),
    Form(orthogonalization, 3, 3),
    Form(substitution, 2, 2),
    Form(vector_passes, 1, 7),
    Form(matrix_passes, 2, 4),
    Form(passes_over_each_row, 2, 3),
    Form(vector_chain, 1, 3),
    Form(matrix_chain, 2, 4),
    Form(random_pair, 2, 3),
    Form(random_triple, 3, 3),
    Form(random_quadruple, 4, 2),
)
