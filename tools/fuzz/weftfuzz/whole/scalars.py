"""Scalar types, and expressions on them that are defined for every value.

Integers are computed unsigned. A real that is updated stays of the size of its
operands, so no infinity or NaN arises. Updates do not commute, so a wrong order shows.
"""

from dataclasses import dataclass
from random import Random


@dataclass(frozen=True)
class Scalar:
    name: str
    size: int

    @property
    def is_real(self) -> bool:
        return self.name in ("float", "double")

    def random(self) -> str:
        if self.is_real:
            return f"({self.name})((double)(random_bits() >> 11) * 0x1p-50 - 4)"
        return f"({self.name})random_bits()"

    def constant(self, rng: Random) -> str:
        if self.is_real:
            return f"{rng.uniform(-3, 3):.3f}{'f' * (self.size == 4)}"
        return str(rng.randrange(1, 100))

    def put(self, value: str) -> str:
        return f"put_{'real' if self.is_real else 'integer'}({value});"

    def converted(self, value: str, other: "Scalar") -> str:
        """`value`, of type `other`, as an operand for an update of this type."""
        if other.is_real and not self.is_real:
            return f"({value} > 0.5f)"
        return f"((int)({value} & 7) - 3)" if self.is_real and not other.is_real else value

    def updated(self, rng: Random, old: str, operand: str = "") -> str:
        """A new value from the old one, the unsigned variable k and `operand`."""
        if self.is_real:
            operand = operand or rng.choice((f"({self.name})(k & 7)", self.constant(rng)))
            return rng.choice(
                (
                    f"{old} * 0.75f + {operand} * 0.25f",
                    # If inlining makes k a constant, LLVM rounds the first product early.
                    f"{operand} * 0.3f + {old} * 0.7f",
                    f"({operand} - {old}) * 0.5f",
                )
            )
        wide = "(uint64_t)" if self.size == 8 else "(uint32_t)"
        operand = f"{wide}{operand or 'k'}"
        return rng.choice(
            (
                f"{wide}{old} * {rng.choice((3, 5, 9, 77))} + {operand}",
                f"{wide}{old} ^ {wide}1 << ({operand} & 7)",
                f"({wide}{old} >> 1) - {operand}",
                f"({wide}{old} + {self.constant(rng)}) ^ {operand}",
            )
        )

    def test(self, rng: Random, value: str) -> str:
        if self.is_real:
            return f"{value} {rng.choice('<>')} {self.constant(rng)}"
        return rng.choice((f"{value} >> (k & 3) & 1", f"({value} & 3) != 1"))


BYTE = Scalar("uint8_t", 1)
UNSIGNED = Scalar("uint32_t", 4)
SCALARS = (
    BYTE,
    Scalar("int16_t", 2),
    UNSIGNED,
    Scalar("int32_t", 4),
    Scalar("uint64_t", 8),
    Scalar("float", 4),
    Scalar("double", 8),
)
