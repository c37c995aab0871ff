"""Builds a kernel for a form, mutating its loops and subscripts on the way."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field, replace
from random import Random

from .arithmetic import draw_arithmetic
from .sizes import SIZES, draw_usual_size
from .syntax import (
    FIELD_NAMES,
    ZERO,
    Access,
    Affine,
    Array,
    Assign,
    Counting,
    Element,
    Expression,
    Formula,
    If,
    Kernel,
    Loop,
    Pin,
    Statement,
    Varying,
    formula,
    symbol,
)

# Unsigned types of two widths may meet, since an affine expression is written with
# its positive terms first and so never wraps on the way to a value that does not.
COUNTINGS = {
    Counting("int", "int"): 10,
    Counting("long", "long"): 4,
    Counting("long", "int"): 1,
    Counting("int", "long"): 1,
    Counting("size_t", "size_t"): 3,
    Counting("size_t", "int"): 1,
    Counting("unsigned", "unsigned"): 3,
    Counting("unsigned", "size_t"): 1,
    Counting("size_t", "unsigned"): 1,
}
NARROW_COUNTINGS = (
    Counting("uint8_t", "int"),
    Counting("int16_t", "int"),
    Counting("uint16_t", "int"),
    Counting("uint16_t", "size_t"),
)
INDEX_NAMES = "ijkluvw"

# Affine, or a pair of any value and the bound that it is below.
Subscript = Affine | tuple[Expression, Affine]


@dataclass
class Level:
    """An open loop, and the statements that will follow it."""

    loop: Loop
    epilogue: list[Statement] = field(default_factory=list)


@dataclass(frozen=True)
class Form:
    build: Callable[[Builder], None]
    # The number of nested loops with a long trip count, which limits the sizes.
    depth: int
    weight: int
    # Whether it relies on no other form using its arrays.
    is_alone: bool = False

    @property
    def name(self) -> str:
        return self.build.__name__


class Builder:
    """`add_extra` is called now and then inside a loop, and `begin_loop` at its top."""

    def __init__(
        self,
        rng: Random,
        depth: int,
        traits: set[str],
        add_extra: Callable[[Builder], None],
        begin_loop: Callable[[Builder], None],
    ) -> None:
        self.rng = rng
        self.traits = traits
        self.math = draw_arithmetic(rng)
        (counting,) = rng.choices(list(COUNTINGS), list(COUNTINGS.values()))
        self.kernel = Kernel(counting, self.math.scalar_element)
        self.kernel.is_cxx = self.takes("cxx")
        if self.takes("narrow"):
            self.kernel.counting = rng.choice(NARROW_COUNTINGS)
        self.levels: list[Level] = []
        self._begin_loop = begin_loop
        self._is_plain = False
        self._add_extra = add_extra
        # Rates are drawn once a kernel, which leaves many kernels entirely plain.
        self._mutation_rate = rng.choice((0, 0, 0.04, 0.08, 0.2))
        self._extra_rate = rng.choice((0, 0, 0.1, 0.25, 0.5))
        self._comparison = rng.choice(("<",) * 6 + ("<=", "<=", "!="))
        self._is_downward = self.chance(0.06)
        constant_rate = rng.choice((0, 0, 0, 0.4, 1))
        self._constants = {
            name: Affine(draw_usual_size(rng, depth))
            for name in SIZES
            if self.chance(constant_rate)
        }

    def chance(self, probability: float) -> bool:
        return self.rng.random() < probability

    def takes(self, trait: str, rate: float = 1) -> bool:
        """Whether to apply the trait here; if so, the kernel is labelled with it."""
        if trait not in self.traits or not self.chance(rate):
            return False
        self.kernel.labels.add(trait)
        return True

    @contextmanager
    def plain(self, is_wanted: bool = True) -> Iterator[None]:
        """Inside it, loops and subscripts stay as the form writes them."""
        saved = self._mutation_rate, self._extra_rate, self._is_plain
        if is_wanted:
            self._mutation_rate, self._extra_rate, self._is_plain = 0, 0, True
        yield
        self._mutation_rate, self._extra_rate, self._is_plain = saved

    @contextmanager
    def under(
        self, limits: Sequence[tuple[Affine, Affine]] = (), condition: Expression | None = None
    ) -> Iterator[None]:
        """Puts what is added inside it into an If, or with no tests into a block."""
        block = self.block()
        first = len(block)
        yield
        block[first:] = [If(list(limits), condition, block[first:])]

    def size(self, name: str) -> Affine:
        """One of the names that sizes.py knows, as a constant or a parameter."""
        if name in self._constants:
            return self._constants[name]
        if name not in self.kernel.parameters:
            self.kernel.parameters.append(name)
        return symbol(name)

    def sizes(self, names: str) -> list[Affine]:
        """A size for each letter; sometimes the same one for all."""
        is_square = self.chance(0.25)
        return [self.size(names[0] if is_square else name) for name in names]

    @property
    def indices(self) -> list[Affine]:
        return [symbol(level.loop.index) for level in self.levels]

    def block(self, depth: int | None = None) -> list[Statement]:
        """The statements so far inside `depth` loops, by default all open ones."""
        levels = self.levels[:depth]
        return levels[-1].loop.body if levels else self.kernel.body

    def add(self, *statements: Statement) -> None:
        self.block().extend(statements)

    def assign(self, target: Expression, value: Expression) -> None:
        self.add(Assign(target, value))

    def accumulate(self, target: Expression, value: Expression) -> None:
        self.add(self.math.accumulate(target, value))

    def scalar(self, is_live: bool = False) -> Formula:
        name = f"s{len(self.kernel.scalars)}"
        self.kernel.scalars[name] = self.math.constant().template
        if is_live:
            self.kernel.live_scalars.append(name)
        return formula(name)

    @contextmanager
    def loop(
        self, upper: Affine, lower: Affine = ZERO, is_downward: bool = False
    ) -> Iterator[Affine]:
        loop = Loop(INDEX_NAMES[len(self.levels)], [lower], [upper])
        loop.is_downward = is_downward != self._is_downward
        loop.comparison = self._comparison
        loop.is_exact = self._is_plain
        if self.chance(1.5 * self._mutation_rate):
            self._mutate_loop(loop)
        level = Level(loop)
        self.levels.append(level)
        if not self._is_plain:
            self._begin_loop(self)
        if self.chance(self._extra_rate / 3):
            self._add_extra(self)
        yield symbol(loop.index)
        if self.chance(self._extra_rate):
            self._add_extra(self)
        self.levels.pop()
        self.add(loop, *level.epilogue)

    @contextmanager
    def nest(self, *uppers: Affine, margin: int = 0) -> Iterator[list[Affine]]:
        """Opens loops in a random order; yields indices in the order of `uppers`."""
        indices = [ZERO] * len(uppers)
        with ExitStack() as loops:
            for position in self.rng.sample(range(len(uppers)), len(uppers)):
                loop = self.loop(uppers[position] - margin, Affine(margin))
                indices[position] = loops.enter_context(loop)
            yield indices

    def _mutate_loop(self, loop: Loop) -> None:
        rng = self.rng
        is_signed = self.kernel.counting.is_signed
        outer = rng.choice(self.indices) if self.levels else self.size("start")
        kind = rng.choice(
            "shorter later start down stride below above band min short other".split()
        )
        if kind == "shorter":
            loop.uppers[0] += rng.choice((-2, -1, 1))
        elif kind == "later":
            loop.lowers[0] += rng.choice((1, 2))
        elif kind == "start":
            loop.lowers = [self.size("start")]
        elif kind == "down":
            loop.is_downward = not loop.is_downward
        elif kind == "stride":
            loop.step = rng.choice((2, 2, 3, 4))
            loop.is_downward &= is_signed
        elif kind == "below" and self.levels:
            loop.uppers = [outer + rng.choice((0, 1))]
        elif kind == "above":
            loop.lowers = [outer + rng.choice((0, 1))]
        elif kind == "band":
            reach = rng.choice((2, 9, 20))
            loop.lowers.append(outer - reach if is_signed else outer)
            loop.uppers.append(outer + reach + 1)
        elif kind == "min":
            loop.uppers.append(self.size(rng.choice(SIZES)))
        elif kind == "short":
            loop.uppers = [loop.lowers[0] + rng.randint(1, 5)]
        else:
            loop.uppers = [self.size(rng.choice(SIZES))]
        if loop.comparison == "!=":
            loop.comparison = "<"

    def array(self, letter: str, rank: int) -> Array:
        name = f"{letter}{rank}"
        for array in self.kernel.arrays:
            if array.name == name:
                return array
        element = self.math.element
        if self.chance(0.05) or self.takes("mixed", 0.6):
            element = self.rng.choice(self.math.other_elements)
        has_fields = self.chance(0.02) or self.takes("structs", 0.7)
        return self.declare(letter, rank, element, self._fields(element) if has_fields else ())

    def _fields(self, element: Element) -> tuple[Element, ...]:
        halves = [each for each in self.math.other_elements if 2 * each.size == element.size]
        if halves and self.chance(0.4):
            return element, halves[0], halves[-1]
        return (element,) * self.rng.choice((2, 2, 3))

    def declare(
        self, letter: str, rank: int, element: Element, fields: tuple[Element, ...] = ()
    ) -> Array:
        """Fixes the type of an array, unless it is in use already."""
        array = Array(f"{letter}{rank}", rank, element, fields)
        if all(each.name != array.name for each in self.kernel.arrays):
            self.kernel.arrays.append(array)
        return self.array(letter, rank)

    def pin(self, array: Array, pin: Pin = Pin()) -> Array:
        self.kernel.pins.setdefault(array.name, pin)
        return array

    def at(self, letter: str, *subscripts: Affine) -> Access:
        """An access to the array of this letter and rank, perhaps mutated."""
        access = self.exactly_at(letter, *subscripts)
        if self.levels and self.chance(self._mutation_rate):
            access = replace(access, subscripts=self._mutated(list(subscripts)))
        if self.math.allows_byte_access and self.chance(self._mutation_rate / 2):
            byte = self.rng.randrange(access.array.cell_size)
            access = replace(access, part=f"((unsigned char *)&{{}})[{byte}]")
        return access

    def exactly_at(self, letter: str, *subscripts: Affine) -> Access:
        array = self.array(letter, len(subscripts))
        names = FIELD_NAMES[:len(array.fields)]
        return Access(array, subscripts, "{}." + self.rng.choice(names) if names else "{}")

    def varying_at(self, letter: str, *subscripts: Subscript) -> Access:
        fixed = [each if isinstance(each, Affine) else ZERO for each in subscripts]
        varying = [
            Varying(dimension, *each)
            for dimension, each in enumerate(subscripts)
            if not isinstance(each, Affine)
        ]
        return replace(self.exactly_at(letter, *fixed), varying=tuple(varying))

    def anywhere(self, letters: str, depth: int | None = None) -> Access:
        """An access by some of the indices of the outer `depth` loops."""
        indices = self.indices[:depth] or [ZERO]
        rank = min(len(indices), self.rng.choice((1, 2, 2, 2)))
        subscripts = self.rng.sample(indices, rank)
        make = self.at if depth is None else self.exactly_at
        return make(self.rng.choice(letters), *subscripts)

    def _mutated(self, subscripts: list[Affine]) -> tuple[Affine, ...]:
        rng = self.rng
        where = rng.randrange(len(subscripts))
        kind = rng.choice(
            "offset offset offset transpose other reverse sum multiple fixed".split()
        )
        if kind == "transpose" and len(subscripts) > 1:
            subscripts.reverse()
        elif kind == "other":
            subscripts[where] = rng.choice(self.indices)
        elif kind == "reverse":
            subscripts[where] = self._extent(subscripts[where]) - 1 - subscripts[where]
        elif kind == "sum":
            subscripts[where] += rng.choice(self.indices)
        elif kind == "multiple":
            subscripts[where] = subscripts[where] * rng.choice((2, 2, 3))
            subscripts[where] += rng.choice((0, 1))
        elif kind == "fixed":
            subscripts[where] = Affine(rng.choice((0, 0, 1, 5)))
        else:
            subscripts[where] += rng.choice((-2, -1, -1, 1, 1, 2))
        return tuple(subscripts)

    def _extent(self, subscript: Affine) -> Affine:
        for level in self.levels:
            if level.loop.index in dict(subscript.terms):
                return level.loop.uppers[0]
        return self.size("n")
