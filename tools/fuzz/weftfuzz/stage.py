"""Collects the C statements that prepare the memory of one call, through harness.c."""

from random import Random

from .syntax import Element

BYTE = Element("uint8_t", 1)
POINTER = Element("void *", 8)
POSITIONS = ("AFTER_GUARD", "BEFORE_GUARD", "BETWEEN_MARGINS")
# Margins reach every alignment within the widest vector.
MAX_MARGIN_BYTES = 128


def kind_of(element: Element, fields: tuple[Element, ...] = ()) -> str:
    """The enumerator of harness.c. Two floats also make a valid double."""
    if element.is_real:
        is_float = any("float" in each.name for each in (element, *fields))
        return "FLOAT" if is_float else "DOUBLE"
    return f"BITS{8 * element.size}"


def protection(is_written: bool) -> str:
    return "WRITABLE" if is_written else "READ_ONLY"


def scaled(cells: range, size: int, shift: int = 0) -> range:
    return range(cells.start * size + shift, cells.stop * size + shift)


def hull(*spans: range) -> range:
    filled = [span for span in spans if span] or [range(0)]
    return range(min(span.start for span in filled), max(span.stop for span in filled))


class Stage:
    def __init__(self, rng: Random) -> None:
        self.rng = rng
        self.lines: list[str] = []
        # The C expression for each array, or other pointer, that the kernel is given.
        self.pointers: dict[str, str] = {}

    def define(self, value: str) -> str:
        name = f"r{len(self.lines)}"
        self.lines.append(f"char *{name} = {value};")
        return name

    def region(self, kind: str, alignment: int, span: range, is_written: bool) -> str:
        """A pointer that has memory at exactly the byte offsets in `span`, once aligned."""
        start = span.start // alignment * alignment
        length = -((start - span.stop) // alignment) * alignment
        margin = self.rng.randrange(alignment, MAX_MARGIN_BYTES + 1, alignment)
        where = f"{self.rng.choice(POSITIONS)}, {margin}, {protection(is_written)}"
        return self.define(f"at(map_region({kind}, {length}, {where}), {-start})")
