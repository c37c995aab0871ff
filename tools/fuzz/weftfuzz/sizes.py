"""The values that a call passes for a kernel's parameters."""

from enum import Enum, auto
from random import Random

SIZES = ("n", "m", "p")
SHORT_SIZES = ("steps", "taps", "channels")
# The parameters that are not sizes: short trip counts, a lower bound and a flag.
OTHER_PARAMETERS = {
    "steps": (1, 2, 2, 3, 4),
    "taps": (1, 2, 3, 3, 5),
    "channels": (1, 2, 3, 4),
    "start": (0, 0, 1, 2, 3),
    "flag": (0, 1, 1, 3),
}
# Unforced, Weft wants inner loops of 16 iterations and about 1000 in a nest.
USUAL_RANGES = {
    1: ((17, 70), (1000, 2500)),
    2: ((17, 70), (33, 70)),
    3: ((17, 24), (17, 40)),
    4: ((17, 20),),
}
# Beyond a vector tile of 64 columns, or a block of 128 terms of a reduction.
LONG_SIZES = (63, 64, 65, 97, 127, 128, 129, 131, 144, 150)
# Beside two long sizes: around one or two tiles of 8 rows.
SHORT_RANGE = (7, 17)
EDGE_SIZES = (0, 0, 1, 1, 2, 3, 5, 7, 15, 16)
NEGATIVE_SIZES = (-1, -1, -4)


class Scale(Enum):
    USUAL = auto()
    LONG = auto()  # one or two sizes are long
    EDGE = auto()  # at least one value is tiny, zero or negative
    EMPTY = auto()  # one size is zero


def draw_usual_size(rng: Random, depth: int) -> int:
    return rng.randint(*rng.choice(USUAL_RANGES[depth]))


def draw_values(
    rng: Random, names: list[str], depth: int, scale: Scale, is_signed: bool
) -> dict[str, int]:
    shared = draw_usual_size(rng, depth) if rng.random() < 0.15 else None
    values = {
        name: rng.choice(OTHER_PARAMETERS[name])
        if name in OTHER_PARAMETERS
        else shared or draw_usual_size(rng, depth)
        for name in names
    }
    sizes = [name for name in names if name in SIZES]
    if scale is Scale.LONG and sizes:
        long = rng.sample(sizes, min(len(sizes), rng.randint(1, 2)))
        for name in sizes:
            if name in long:
                values[name] = rng.choice(LONG_SIZES)
            elif len(long) > 1:
                values[name] = rng.randint(*SHORT_RANGE)
    if "capacity" in names:
        # What a check compares an index with: mostly just enough, or just too little.
        needed = values[rng.choice(sizes or ["capacity"])]
        values["capacity"] = needed + rng.choice((0, 0, 0, 1, -1, -1, -5, 100, 100))
    if scale is Scale.EMPTY and sizes:
        values[rng.choice(sizes)] = 0
    if scale is Scale.EDGE and names:
        edges = EDGE_SIZES + (NEGATIVE_SIZES if is_signed else ())
        for name in rng.sample(names, rng.choice((1, rng.randint(1, len(names))))):
            values[name] = rng.choice(edges)
    return values
