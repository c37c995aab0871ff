"""The tree of a kernel: loops, conditions and assignments over affine subscripts."""

from __future__ import annotations

from collections.abc import Container, Iterator, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto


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

    def factor(self, name: str) -> int:
        return dict(self.terms).get(name, 0)

    def terms_of(self, names: Container[str]) -> Affine:
        return Affine(0, tuple(term for term in self.terms if term[0] in names))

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

    @property
    def is_real(self) -> bool:
        return "*" not in self.name and ("float" in self.name or "double" in self.name)


FIELD_NAMES = "xyz"


@dataclass(frozen=True)
class Array:
    name: str
    rank: int
    element: Element
    # If there are any, each cell is a struct of these, without padding.
    fields: tuple[Element, ...] = ()

    @property
    def cell_type(self) -> str:
        if not self.fields:
            return self.element.name
        return "struct cell_" + "_".join(each.name for each in self.fields)

    @property
    def cell_size(self) -> int:
        return sum(each.size for each in self.fields) or self.element.size


class Storage(Enum):
    FLAT = auto()  # a[i * n + j]
    ROWS = auto()  # a pointer to rows of a constant or variable length
    GLOBAL = auto()
    STRIDED = auto()  # a[i * s + j * t]
    JAGGED = auto()  # T **
    ROW_STRUCTS = auto()  # a[i].begin[j], or in C++ a vector of vectors
    VECTOR = auto()  # flat, in a std::vector
    LOCAL = auto()  # flat, and declared by a statement of the kernel


@dataclass(frozen=True)
class Pin:
    """What a form needs of an array's layout; at the least, contiguous rows.

    With `extents`, the kernel is only called where all subscripts are within them.
    """

    storage: Storage | None = None
    extents: tuple[Affine, ...] = ()


@dataclass(frozen=True)
class Varying:
    """A value in [0, extent) that is added to the subscript of one dimension."""

    dimension: int
    value: Expression
    extent: Affine
    # Whether a test skips the access unless the value is in that range.
    is_protected: bool = False


# As the part of an access to ROW_STRUCTS: the number of cells in its row.
ROW_LENGTH = "the length of the row"


@dataclass(frozen=True)
class Access:
    array: Array
    subscripts: tuple[Affine, ...]
    # C text that selects a part of the cell, which stands at "{}".
    part: str = "{}"
    varying: tuple[Varying, ...] = ()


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
        for each in expression.varying:
            yield from accesses_in(each.value)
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
class Text:
    """Any other statement. Its operands, shown or not, span all that it touches."""

    text: Formula
    written: tuple[Array, ...] = ()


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
    # Replaces what stands in the brackets of "for", and keeps the index in the range.
    header: Formula | None = None
    # Whether the form relies on every iteration being run.
    is_exact: bool = False
    # Whether pointers walk the arrays, and whether one of them may end the loop.
    has_cursors: bool = False
    may_drop_index: bool = False


Statement = Assign | RowCall | Text | If | Loop


def statements_in(block: list[Statement]) -> Iterator[Statement]:
    for statement in block:
        yield statement
        if isinstance(statement, Loop):
            yield from statements_in(statement.body)
        elif isinstance(statement, If):
            yield from statements_in(statement.then + statement.otherwise)


def accesses_under(block: list[Statement]) -> Iterator[Access]:
    for statement in statements_in(block):
        parts: tuple[Expression | None, ...]
        if isinstance(statement, Assign):
            parts = statement.target, statement.value
        elif isinstance(statement, RowCall):
            parts = statement.target, statement.source
        elif isinstance(statement, Text):
            parts = (statement.text,)
        elif isinstance(statement, If):
            parts = (statement.condition,)
        else:
            parts = (statement.header,)
        for part in parts:
            if part:
                yield from accesses_in(part)


def loops_in(block: list[Statement]) -> list[Loop]:
    return [each for each in statements_in(block) if isinstance(each, Loop)]


@dataclass(frozen=True)
class Counting:
    """The C types of a kernel's loop indices and of its size parameters."""

    index: str
    size: str

    @property
    def is_signed(self) -> bool:
        return self.index in ("int", "long", "int16_t")

    @property
    def largest_index(self) -> int:
        return {"uint8_t": 255, "int16_t": 32767, "uint16_t": 65535}.get(self.index, 2**31 - 1)


@dataclass(frozen=True)
class Overwrite:
    """A copy from `source` to `target`, which in some calls lands on the victim."""

    # "bound", "stride", "pointer" or "row".
    kind: str
    # A parameter or an array, and the C type of what is overwritten.
    victim: str
    type: str
    # The size that a bound stands for; otherwise the array that the victim addresses.
    owner: str
    target: Array
    source: Array


class Recursion(Enum):
    DIRECT = auto()
    POINTER = auto()
    MUTUAL = auto()  # through another function of the file
    OUTSIDE = auto()  # through a function that is compiled with main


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
    is_cxx: bool = False
    # The names of its forms, and of the traits that it really has.
    labels: set[str] = field(default_factory=set)
    pins: dict[str, Pin] = field(default_factory=dict)
    # Arrays that hold subscripts, each with the bound that its values are below.
    index_arrays: dict[str, Affine] = field(default_factory=dict)
    # Two arrays whose pointers the kernel exchanges.
    swapped: tuple[str, ...] = ()
    # Parameters and pointers that are read from a struct or from globals at each use.
    held: list[str] = field(default_factory=list)
    overwrite: Overwrite | None = None
    recursion: Recursion | None = None
    # Whether its results depend on which multiply-adds LLVM folds.
    is_inexact: bool = False

    def type_of(self, parameter: str) -> str:
        return "uint32_t" if parameter.startswith("bias_") else self.counting.size
