"""The tree of a kernel: loops, conditions and assignments over affine subscripts."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Affine:
    """A constant plus multiples of indices and parameters."""

    constant: int = 0
    terms: tuple[tuple[str, int], ...] = ()

    def __add__(self, other: Affine | int) -> Affine:
        if isinstance(other, int):
            return Affine(self.constant + other, self.terms)
        factors = dict(self.terms)
        for name, factor in other.terms:
            factors[name] = factors.get(name, 0) + factor
        terms = tuple(term for term in factors.items() if term[1])
        return Affine(self.constant + other.constant, terms)

    def __sub__(self, other: Affine | int) -> Affine:
        return self + other * -1

    def __mul__(self, scale: int) -> Affine:
        terms = tuple((name, factor * scale) for name, factor in self.terms)
        return Affine(self.constant * scale, terms)

    def value(self, values: Mapping[str, int]) -> int:
        total = self.constant
        for name, factor in self.terms:
            total += factor * values[name]
        return total

    def __str__(self) -> str:
        parts = [
            (factor < 0, name if abs(factor) == 1 else f"{abs(factor)} * {name}")
            for name, factor in self.terms
        ]
        if self.constant or not parts:
            parts.append((self.constant < 0, str(abs(self.constant))))
        parts.sort(key=lambda part: part[0])
        text = "".join((" - " if minus else " + ") + part for minus, part in parts)
        return ("-" if parts[0][0] else "") + text[3:]


ZERO = Affine()


def symbol(name: str) -> Affine:
    return Affine(0, ((name, 1),))


@dataclass(frozen=True)
class Element:
    name: str
    size: int


@dataclass(frozen=True)
class Array:
    name: str
    rank: int
    element: Element
    # Each cell is a struct with the fields x and y.
    has_fields: bool

    @property
    def cell_type(self) -> str:
        name = self.element.name
        return f"struct pair_{name}" if self.has_fields else name

    @property
    def cell_size(self) -> int:
        return self.element.size * (2 if self.has_fields else 1)


@dataclass(frozen=True)
class Access:
    array: Array
    subscripts: tuple[Affine, ...]
    # C text that selects a part of the cell, which stands at "{}".
    part: str = "{}"


@dataclass(frozen=True)
class Formula:
    """C text without side effects other than errno; operands stand at "{}"."""

    template: str
    operands: tuple[Expression, ...] = ()


Expression = Access | Formula


def formula(template: str, *operands: Expression) -> Formula:
    return Formula(template, operands)


def accesses_in(expression: Expression) -> Iterator[Access]:
    if isinstance(expression, Access):
        yield expression
    else:
        for operand in expression.operands:
            yield from accesses_in(operand)


@dataclass
class Assign:
    target: Expression
    value: Expression
    operator: str = "="


@dataclass
class RowCall:
    """A memcpy of `length` cells, or a memset to zero if there is no source."""

    target: Access
    source: Access | None
    length: Affine


@dataclass
class Break:
    pass


@dataclass
class If:
    """Tests that `left < right` for each of `limits`, and then `condition`.

    Only the limits narrow the footprint, so they alone can protect an access that
    would be out of bounds.
    """

    limits: list[tuple[Affine, Affine]]
    condition: Expression | None
    then: list[Statement]
    otherwise: list[Statement] = field(default_factory=list)


@dataclass
class Loop:
    """Runs over [max(lowers), min(uppers)), from the top if `is_downward`.

    A downward loop with an unsigned index, and any loop that tests "!=", has step 1.
    """

    index: str
    lowers: list[Affine]
    uppers: list[Affine]
    step: int = 1
    is_downward: bool = False
    comparison: str = "<"
    body: list[Statement] = field(default_factory=list)
    # The scalar that receives the value of the index after the loop.
    final_index: Formula | None = None


Statement = Assign | RowCall | Break | If | Loop


def statements_in(block: list[Statement]) -> Iterator[Statement]:
    for statement in block:
        yield statement
        if isinstance(statement, Loop):
            yield from statements_in(statement.body)
        elif isinstance(statement, If):
            yield from statements_in(statement.then + statement.otherwise)


@dataclass(frozen=True)
class Counting:
    """The C types of a kernel's loop indices and of its size parameters."""

    index: str
    size: str

    @property
    def is_signed(self) -> bool:
        return self.index in ("int", "long")


@dataclass
class Kernel:
    counting: Counting
    scalar_element: Element
    parameters: list[str] = field(default_factory=list)
    arrays: list[Array] = field(default_factory=list)
    # Each scalar's name and first value.
    scalars: dict[str, str] = field(default_factory=dict)
    live_scalars: list[str] = field(default_factory=list)
    body: list[Statement] = field(default_factory=list)
