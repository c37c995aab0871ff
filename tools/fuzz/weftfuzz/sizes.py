"""The values that a call passes for a kernel's parameters."""

from random import Random

SIZES = ("n", "m", "p")
# The parameters that are not sizes: a short trip count, a lower bound and a flag.
OTHER_PARAMETERS = {
    "steps": (1, 2, 2, 3, 4),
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
EDGE_SIZES = (0, 0, 1, 1, 2, 3, 5, 7, 15, 16)
NEGATIVE_SIZES = (-1, -1, -4)


def draw_usual_size(rng: Random, depth: int) -> int:
    return rng.randint(*rng.choice(USUAL_RANGES[depth]))


def draw_values(
    rng: Random, names: list[str], depth: int, is_edge: bool, is_signed: bool
) -> dict[str, int]:
    """With `is_edge`, at least one value is tiny, zero or negative."""
    shared = draw_usual_size(rng, depth) if rng.random() < 0.15 else None
    values = {
        name: rng.choice(OTHER_PARAMETERS[name])
        if name in OTHER_PARAMETERS
        else shared or draw_usual_size(rng, depth)
        for name in names
    }
    if is_edge and names:
        edges = EDGE_SIZES + (NEGATIVE_SIZES if is_signed else ())
        for name in rng.sample(names, rng.choice((1, rng.randint(1, len(names))))):
            values[name] = rng.choice(edges)
    return values
