"""Nests with reuse, for register tiles, packing and skewing, and streams of stores."""

from .arithmetic import INTEGERS
from .builder import Builder, Form
from .forms import add_stencil
from .syntax import ZERO, Access, Affine, Assign, Element, Expression, If, Statement, formula

OPERATORS = ("product",) * 4 + ("squares", "extremum", "improved", "tested", "fold", "weighted")


def _operand(b: Builder, letter: str, row: Affine, column: Affine) -> Access:
    return b.at(letter, column, row) if b.chance(0.35) else b.at(letter, row, column)


def _step(b: Builder, total: Expression, x: Expression, y: Expression) -> Statement:
    """One step of a reduction over pairs."""
    math, operator = b.math, b.rng.choice(OPERATORS)
    if operator == "squares":
        difference = math.binary(x, "-", y)
        return math.accumulate(total, math.multiply(difference, difference))
    if operator == "extremum":
        return math.extremum(total, math.binary(x, "+", y))
    if operator == "improved":
        path = math.binary(x, "+", y)
        return If([], formula("{} < {}", path, total), [Assign(total, path)])
    product = math.multiply(x, y)
    if operator == "tested":
        return If([], math.test(b.rng.choice((x, y))), [math.accumulate(total, product)])
    if operator == "fold":
        return math.fold(total, product)
    if operator == "weighted":
        product = math.multiply(math.multiply(math.constant(), x), y)
    return math.accumulate(total, product)


def _triangle(b: Builder, size: Affine, outer: Affine, rate: float) -> tuple[Affine, Affine]:
    """The upper and lower bound of a loop that may stop or start at the diagonal."""
    if not b.chance(rate):
        return size, ZERO
    diagonal = outer + b.rng.randint(0, 1)
    return (diagonal, ZERO) if b.chance(0.5) else (size, diagonal)


def contraction(b: Builder) -> None:
    """Any operator, in any order of the loops."""
    with b.nest(*b.sizes("nmp")) as (i, j, k):
        right = _operand(b, b.rng.choice("cccb"), k, j)
        b.add(_step(b, _operand(b, "a", i, j), _operand(b, "b", i, k), right))
        if b.chance(0.1):
            b.add(_step(b, b.at("d", i, j), _operand(b, "e", i, k), right))


def framed_contraction(b: Builder) -> None:
    """Statements before and after the reduction, and triangular bounds."""
    n, m, p = b.sizes("nmp")
    with b.loop(n) as i, b.loop(*_triangle(b, m, i, 0.35)) as j:
        cell = _operand(b, "a", i, j)
        total: Expression = b.scalar(b.chance(0.1)) if b.chance(0.6) else cell
        b.assign(total, b.rng.choice((formula("0"), b.math.mix(cell), b.at("d", j))))
        with b.loop(*_triangle(b, p, b.rng.choice((i, j)), 0.2)) as k:
            right = _operand(b, b.rng.choice("ccb"), k, j)
            b.add(_step(b, total, _operand(b, "b", i, k), right))
        b.assign(cell, b.rng.choice((total, b.math.function(total), b.math.mix(total, cell))))
        if b.chance(0.25):
            b.assign(b.at("a", j, i), cell)


def widening_product(b: Builder) -> None:
    """Signed sums of narrow products. A cell gets at most 150 x 150 of 255 x 255."""
    narrow = [each for each in INTEGERS if each.name in ("int8_t", "uint8_t", "int16_t")]
    wide = b.rng.choice((Element("int32_t", 4),) * 3 + (Element("int64_t", 8),))
    for letter, element in zip("bc", b.rng.choices(narrow, k=2)):
        b.pin(b.declare(letter, 2, element))
    b.pin(b.declare("a", 2, wide))
    with b.plain(), b.nest(*b.sizes("nmp")) as (i, j, k):
        term = formula("{} * {}", _operand(b, "b", i, k), _operand(b, "c", k, j))
        b.add(Assign(b.at("a", i, j), term, "+="))


def all_pairs(b: Builder) -> None:
    """Shortest paths in place, with the loop over k where it belongs or not."""
    n = b.size("n")
    with b.loop(n) as outer, b.nest(n, n) as (middle, inner):
        k, i, j = (outer, middle, inner) if b.chance(0.8) else (middle, outer, inner)
        cell = b.at("a", i, j)
        path = b.math.damp(b.math.binary(b.at("a", i, k), "+", b.at("a", k, j)), 2)
        if b.chance(0.5):
            b.add(b.math.extremum(cell, path))
        else:
            b.add(If([], formula("{} < {}", path, cell), [Assign(cell, path)]))


def matrix_vector(b: Builder) -> None:
    """One or two products with one matrix, the second perhaps with its transpose."""
    n, m = b.sizes("nm")
    with b.loop(n) as i:
        total: Expression = b.scalar() if b.chance(0.5) else b.at("a", i)
        b.assign(total, formula("0") if b.chance(0.7) else b.at("d", i))
        second = b.rng.choice(("none", "none", "beside", "after"))
        with b.loop(*_triangle(b, m, i, 0.2)) as j:
            b.add(_step(b, total, _operand(b, "b", i, j), b.at("b", j)))
            if second == "beside":
                b.add(_step(b, b.at("c", j), b.at("b", i, j), b.at("e", i)))
        b.assign(b.at("a", i), b.math.mix(total))
        if second == "after":
            with b.loop(m) as j:
                b.add(_step(b, b.at("c", j), b.at("b", i, j), total))


def gauss_seidel(b: Builder) -> None:
    """A sweep in place, once or repeated, that reads neighbours on all sides."""
    n, m = b.sizes("nm")
    cross = [(-1, 0), (0, -1), (1, 0), (0, 1)]
    points = b.rng.choice(
        (cross, cross[:2], cross[:2] + [(-1, -1)], cross + [(-1, 1), (1, -1)], [(-1, 2), (0, -2)])
    )

    def sweep() -> None:
        with b.loop(n - 1, Affine(1)) as i, b.loop(m - 1, Affine(1)) as j:
            inputs = [b.at("a", i + down, j + right) for down, right in points]
            b.assign(b.at("a", i, j), b.math.mix(*inputs, b.at(b.rng.choice("ab"), i, j)))

    if b.chance(0.5):
        sweep()
    else:
        with b.loop(b.size("steps")):
            sweep()


def many_time_steps(b: Builder) -> None:
    """Enough steps to fill tiles along time, on a line or a plane."""
    n, m, p = b.size("n"), b.size("m"), b.size("p")
    is_line = b.chance(0.5)
    with b.loop(p):
        for target, source in [("a", "b"), ("b", "a")] if b.chance(0.7) else [("a", "a")]:
            if is_line:
                with b.nest(n, margin=1) as (i,):
                    inputs = [b.at(source, i + each) for each in (-1, 0, b.rng.choice((1, 1, 2)))]
                    b.assign(b.at(target, i), b.math.mix(*inputs))
            else:
                add_stencil(b, target, source, [n, m])


def _eliminate(b: Builder, cell: Access, count: Affine, left: str, is_by_rows: bool) -> None:
    """Takes from a[i][j] the first `count` terms of row i times column or row j."""
    i, j = cell.subscripts
    total: Expression = b.scalar() if b.chance(0.4) else cell
    if total != cell:
        b.assign(total, cell)
    with b.loop(count) as k:
        right = b.at("a", j, k) if is_by_rows else b.at("a", k, j)
        b.accumulate(total, b.math.damp(b.math.multiply(b.at(left, i, k), right), 16))
    if total != cell:
        b.assign(cell, total)


def lu_by_rows(b: Builder) -> None:
    n = b.size("n")
    with b.loop(n) as i:
        with b.loop(i) as j:
            _eliminate(b, cell := b.exactly_at("a", i, j), j, "a", is_by_rows=False)
            b.assign(cell, b.math.divide(cell, b.at("a", j, j)))
        with b.loop(n, i) as j:
            _eliminate(b, b.exactly_at("a", i, j), i, "a", is_by_rows=False)


def lu_by_doolittle(b: Builder) -> None:
    n = b.size("n")
    with b.loop(n) as i:
        with b.loop(n, i) as j:
            _eliminate(b, b.exactly_at("a", i, j), i, b.rng.choice("ab"), is_by_rows=False)
        with b.loop(n, i + 1) as j:
            _eliminate(b, cell := b.exactly_at("a", j, i), i, "a", is_by_rows=False)
            b.assign(b.at(b.rng.choice("ab"), j, i), b.math.divide(cell, b.at("a", i, i)))


def cholesky(b: Builder) -> None:
    with b.loop(b.size("n")) as i:
        with b.loop(i) as j:
            _eliminate(b, cell := b.exactly_at("a", i, j), j, "a", is_by_rows=True)
            b.assign(cell, b.math.divide(cell, b.at("a", j, j)))
        _eliminate(b, cell := b.exactly_at("a", i, i), i, "a", is_by_rows=True)
        b.assign(cell, b.math.function(cell))


def triangular_solve(b: Builder) -> None:
    """Forward substitution for many right-hand sides."""
    with b.nest(*b.sizes("nm")) as (i, j):
        _eliminate(b, cell := b.exactly_at("a", i, j), i, "b", is_by_rows=False)
        b.assign(cell, b.math.divide(cell, b.at("b", i, i)))


def _stream(b: Builder, indices: list[Affine]) -> None:
    for target in "ac"[:b.rng.choice((1, 1, 2))]:
        source = b.at("b", *indices)
        values = b.math.constant(), b.math.index(indices[-1]), source, b.math.mix(source)
        b.assign(b.at(target, *indices), b.rng.choice((*values, b.math.mix(source, source))))


def stream(b: Builder) -> None:
    """Stores that the loop never reads, though the statement after it may."""
    n = b.size("n")
    with b.loop(n, b.size("start") if b.chance(0.3) else ZERO) as i:
        _stream(b, [i])
    if b.chance(0.3):
        b.assign(b.scalar(is_live=True), b.at("a", n - 1))


def stream_of_rows(b: Builder) -> None:
    n, m = b.sizes("nm")
    with b.loop(n) as i, b.loop(m) as j:
        _stream(b, [i, j])


FORMS = (
    Form(contraction, 3, 8),
    Form(framed_contraction, 3, 8),
    Form(widening_product, 3, 3, is_alone=True),
    Form(all_pairs, 3, 2),
    Form(matrix_vector, 2, 5),
    Form(gauss_seidel, 2, 5),
    Form(many_time_steps, 3, 3),
    Form(lu_by_rows, 3, 2),
    Form(lu_by_doolittle, 3, 2),
    Form(cholesky, 3, 2),
    Form(triangular_solve, 3, 2),
    Form(stream, 1, 3),
    Form(stream_of_rows, 2, 2),
)
