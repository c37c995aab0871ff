"""The type "struct item": its members, and the scalars in them."""

from dataclasses import dataclass, field

from .scalars import SCALARS, UNSIGNED, Scalar
from .source import Source

SHAPES = {"flat": 5, "nested": 2, "array-member": 2, "bit-fields": 1}


@dataclass(frozen=True)
class Leaf:
    # What follows "items[i]." to name it. It may use the unsigned variable k.
    path: str
    scalar: Scalar
    has_address: bool = True


@dataclass
class Member:
    declaration: str
    size: int
    alignment: int
    # Together these cover the member.
    leaves: list[Leaf]
    initializer: str
    # Further ways to name some of them, with a subscript known only at run time.
    variable_leaves: list[Leaf] = field(default_factory=list)


class Item:
    def __init__(self, source: Source, is_dense: bool) -> None:
        """Each byte of a dense struct belongs to a field, so that its bytes may be printed."""
        self._source, self._rng = source, source.rng
        shapes = {name: SHAPES[name] for name in SHAPES if name != "bit-fields" or not is_dense}
        special = {
            "flat": self._scalar,
            "nested": self._nested,
            "array-member": self._array,
            "bit-fields": self._bit_fields,
        }[source.choose(shapes)]
        makers = [special] * self._rng.randint(1, 2) + [self._scalar] * self._rng.randint(2, 6)
        self._rng.shuffle(makers)
        self.members = [make(f"f{number}") for number, make in enumerate(makers)]
        if is_dense:
            self._fill_padding()
        self.leaves = [leaf for member in self.members for leaf in member.leaves]
        hot = self._rng.sample(self.members, self._rng.randint(1, 1 + (len(self.members) > 4)))
        # What the hot loops touch.
        self.hot = [self._rng.choice(each.leaves + each.variable_leaves) for each in hot]

    def _scalar(self, name: str) -> Member:
        scalar = self._rng.choice(SCALARS)
        leaves, value = [Leaf(name, scalar)], scalar.constant(self._rng)
        return Member(f"{scalar.name} {name};", scalar.size, scalar.size, leaves, value)

    def _nested(self, name: str) -> Member:
        scalar = self._rng.choice(SCALARS)
        parts = "xyz"[: self._rng.randint(2, 3)]
        self._source.types.append(f"struct {name}_parts {{ {scalar.name} {', '.join(parts)}; }};")
        leaves = [Leaf(f"{name}.{part}", scalar) for part in parts]
        return self._aggregate(f"struct {name}_parts {name};", leaves)

    def _array(self, name: str) -> Member:
        scalar, count = self._rng.choice(SCALARS), self._rng.randint(2, 4)
        leaves = [Leaf(f"{name}[{index}]", scalar) for index in range(count)]
        member = self._aggregate(f"{scalar.name} {name}[{count}];", leaves)
        member.variable_leaves = [Leaf(f"{name}[k % {count}]", scalar)]
        return member

    def _aggregate(self, declaration: str, leaves: list[Leaf]) -> Member:
        scalar = leaves[0].scalar
        values = ", ".join(scalar.constant(self._rng) for _ in leaves)
        return Member(declaration, scalar.size * len(leaves), scalar.size, leaves, f"{{{values}}}")

    def _bit_fields(self, name: str) -> Member:
        widths = [self._rng.randint(1, 13) for _ in range(self._rng.randint(2, 3))]
        names = [f"{name}_{index}" for index in range(len(widths))]
        declarators = ", ".join(f"{each} : {width}" for each, width in zip(names, widths))
        leaves = [Leaf(each, UNSIGNED, has_address=False) for each in names]
        return Member(f"unsigned {declarators};", 4, 4, leaves, ", ".join("1" * len(names)))

    def _fill_padding(self) -> None:
        filled: list[Member] = []
        widest = max(member.alignment for member in self.members)
        for member in (*self.members, None):
            while (offset := sum(each.size for each in filled)) % (
                member.alignment if member else widest
            ):
                scalar = next(each for each in SCALARS if each.size == offset & -offset)
                name = f"fill{offset}"
                declaration = f"{scalar.name} {name};"
                filled.append(Member(declaration, scalar.size, 1, [Leaf(name, scalar)], "0"))
            filled += [member] if member else []
        self.members = filled

    def addressable(self) -> Leaf:
        return self._rng.choice([leaf for leaf in self.leaves if leaf.has_address])

    def initializer(self) -> str:
        count = self._rng.randint(1, len(self.members))
        return f"{{{', '.join(member.initializer for member in self.members[:count])}}}"
