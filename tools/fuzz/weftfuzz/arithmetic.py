"""Operations on data that are defined, and have one result, for all operands."""

from abc import ABC, abstractmethod
from random import Random

from .syntax import Affine, Assign, Element, Expression, Formula, formula

DOUBLE = Element("double", 8)
FLOAT = Element("float", 4)
INTEGERS = [
    Element(f"{sign}int{8 * size}_t", size)
    for size in (1, 2, 4, 8)
    for sign in ("", "u")
]


class Arithmetic(ABC):
    """The data of one kernel. No value passes between floats and integers."""

    # Whether any bytes make a valid element.
    allows_byte_access = False

    def __init__(
        self, rng: Random, element: Element, others: list[Element], scalar: Element
    ) -> None:
        self.rng = rng
        self.element = element
        self.other_elements = others
        self.scalar_element = scalar

    @abstractmethod
    def operand(self, x: Expression) -> Expression:
        """Converts x so that one operation on it cannot overflow."""

    @abstractmethod
    def constant(self) -> Formula:
        """A small constant other than zero."""

    @abstractmethod
    def damp(self, x: Expression, terms: int) -> Expression:
        """Scales x so that feeding back a sum of `terms` like it stays finite."""

    @abstractmethod
    def index(self, index: Affine) -> Expression:
        """An index as data."""

    @abstractmethod
    def test(self, x: Expression) -> Expression:
        """A condition that holds for a fair share of the data."""

    @abstractmethod
    def rare_test(self, x: Expression) -> Expression:
        """A condition that holds for few of the data, and often for none."""

    @abstractmethod
    def function(self, x: Expression) -> Expression:
        """Some function of x."""

    @abstractmethod
    def divide(self, x: Expression, y: Expression) -> Expression:
        """A quotient that is defined even if y is zero."""

    @abstractmethod
    def fold(self, target: Expression, x: Expression) -> Assign:
        """A step of a reduction that is not a sum."""

    def binary(self, x: Expression, operator: str, y: Expression) -> Expression:
        return formula(f"({{}} {operator} {{}})", self.operand(x), self.operand(y))

    def multiply(self, x: Expression, y: Expression) -> Expression:
        return self.binary(x, "*", y)

    def mix(self, *values: Expression) -> Expression:
        """A value that depends on each of `values` and is about as large."""
        total = values[0]
        for value in values[1:]:
            if self.rng.random() < 0.4:
                value = self.multiply(self.constant(), value)
            total = self.binary(total, self.rng.choice("++-"), value)
        if len(values) == 1:
            total = self.binary(total, "+", self.constant())
        return self.damp(total, max(2, len(values)))

    def accumulate(self, target: Expression, x: Expression) -> Assign:
        return Assign(target, self.operand(x), self.rng.choice(("+=", "+=", "-=")))

    def extremum(self, target: Expression, x: Expression) -> Assign:
        order = self.rng.choice(("<", ">", "<=", ">="))
        choice = formula(f"({{0}} {order} {{1}} ? {{0}} : {{1}})", x, target)
        return Assign(target, choice)


class Floating(Arithmetic):
    """Constants have few bits, so that their products are exact.

    LLVM may fold a multiply-add of constants with another rounding than the machine
    uses, and which operands are constant depends on what was unrolled or peeled.
    One operand of fmin and fmax is never zero, as they may return either zero.
    """

    def __init__(self, rng: Random, element: Element) -> None:
        super().__init__(rng, element, [DOUBLE, FLOAT], element)
        self.suffix = "f" if element == FLOAT else ""

    def _text(self, template: str, *operands: Expression) -> Formula:
        """Each "@" becomes the suffix of the type's literals and functions."""
        return formula(template.replace("@", self.suffix), *operands)

    def operand(self, x: Expression) -> Expression:
        return x

    def constant(self) -> Formula:
        return self._text(f"{self.rng.choice((0.375, 0.5, 0.625, 0.75, 0.875))}@")

    def damp(self, x: Expression, terms: int) -> Expression:
        return self._text(f"({{}} * {1.875 / (1 << (terms - 1).bit_length() + 1)}@)", x)

    def index(self, index: Affine) -> Expression:
        return self._text(f"(({self.element.name})({index}) * 0.015625@)")

    def test(self, x: Expression) -> Expression:
        limit = self.rng.choice((-0.25, 0.0, 0.125, 0.5))
        return self._text(f"{{}} {self.rng.choice('<>')} {limit}@", x)

    def rare_test(self, x: Expression) -> Expression:
        return self._text(f"{{}} > {self.rng.choice((0.84, 0.8495, 0.8499, 100.0))}@", x)

    def function(self, x: Expression) -> Expression:
        templates = {
            "fabs@({})": 4,
            "fmin@({}, 0.5@)": 2,
            "fmax@({}, -0.25@)": 2,
            "fma@({}, 0.625@, 0.125@)": 2,
            "sqrt@(fabs@({}))": 3,
            "sqrt@({0} * {0} + 0.25@)": 2,
            "without_nan(sqrt@({}))": 2,
            "without_nan(sqrt@({} + 0.8125@))": 2,
            "bend({})": 3,
            "without_nan(log@({} + 0.8125@))": 1,
            "exp@(-fabs@({}))": 1,
            # The overflow sets ERANGE, so errno shows its order against an EDOM.
            "fmin@(exp@({} * 1024.0@), 0.75@)": 1,
        }
        (template,) = self.rng.choices(list(templates), list(templates.values()))
        return self._text(template, x)

    def divide(self, x: Expression, y: Expression) -> Expression:
        return self._text("({} / (fabs@({}) + 1.0@))", x, y)

    def fold(self, target: Expression, x: Expression) -> Assign:
        name = self.rng.choice(("product", "fma", "fmin", "fmax"))
        if name == "product":
            return Assign(target, self._text("(1.0@ + {} * 0.00390625@)", x), "*=")
        if name == "fma":
            return Assign(target, self._text("fma@({}, 0.375@, {})", x, target))
        return Assign(target, self._text(name + "@({}, fabs@({}) + 0.125@)", target, x))


class Integral(Arithmetic):
    def constant(self) -> Formula:
        return formula(str(self.rng.choice((2, 3, 5, 7, 11))))

    def damp(self, x: Expression, terms: int) -> Expression:
        return x

    def index(self, index: Affine) -> Expression:
        return formula(f"(int)({index})")

    def test(self, x: Expression) -> Expression:
        tests = ("({} & 1)", "({} & 7) == 3", "{} > 20", "{} != 0")
        return formula(self.rng.choice(tests), x)

    def rare_test(self, x: Expression) -> Expression:
        return formula(f"{{}} == {self.rng.choice((100, 101))}", x)

    def function(self, x: Expression) -> Expression:
        templates = ("({0} ^ ({0} >> 3))", "({} / 3)", "({} % 7)", "scramble({})")
        return formula(self.rng.choice(templates), self.operand(x))

    def divide(self, x: Expression, y: Expression) -> Expression:
        template = f"({{1}} != 0 ? {{0}} {self.rng.choice('/%')} {{1}} : 1)"
        return formula(template, self.operand(x), self.operand(y))


class Wrapping(Integral):
    """Computes in an unsigned type at least as wide as int and as every element."""

    allows_byte_access = True

    def __init__(self, rng: Random, element: Element) -> None:
        size = max(4, element.size)
        others = [other for other in INTEGERS if other.size <= size]
        super().__init__(rng, element, others, Element(f"uint{8 * size}_t", size))

    def operand(self, x: Expression) -> Expression:
        return formula(f"({self.scalar_element.name}){{}}", x)

    def fold(self, target: Expression, x: Expression) -> Assign:
        if self.rng.random() < 0.5:
            return Assign(target, self.operand(x), "^=")
        # An even factor would soon leave only zero.
        return Assign(target, formula("({} | 1)", self.operand(x)), "*=")


class BoundedSigned(Integral):
    """Signed sums, which carry `nsw`.

    Every operand is cut to 8 bits, so a cell grows by at most 128 a statement, and
    footprint.MAX_WORK statements cannot overflow it.
    """

    def __init__(self, rng: Random, element: Element) -> None:
        super().__init__(rng, element, [element], element)

    def operand(self, x: Expression) -> Expression:
        return formula("(int8_t){}", x)

    def fold(self, target: Expression, x: Expression) -> Assign:
        return Assign(target, formula("({} & 127)", x), "^=")


def draw_arithmetic(rng: Random) -> Arithmetic:
    roll = rng.random()
    if roll < 0.65:
        return Floating(rng, rng.choice((DOUBLE, DOUBLE, FLOAT)))
    if roll < 0.88:
        return Wrapping(rng, rng.choice(INTEGERS))
    size = rng.choice((4, 4, 8))
    return BoundedSigned(rng, Element(f"int{8 * size}_t", size))
