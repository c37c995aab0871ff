"""The rounds of a program: main runs its work once for each size and setting of the flags."""

from random import Random

# Unforced, the passes may keep the original code for arrays that fit a cache.
LARGE_SIZES = (20_000, 70_000)
USUAL_SIZES = (17, 300)
FLAGGED_ROUNDS = 3


def draw_rounds(rng: Random, is_signed: bool, largest: int | None = None) -> list[tuple[int, bool]]:
    """Each is a size, and whether the flags begin on the hot path."""
    sizes = [0, 1, rng.randint(2, 16), rng.randint(*USUAL_SIZES), rng.randint(*USUAL_SIZES)]
    sizes += [rng.randint(*LARGE_SIZES)] + [-3] * is_signed
    rounds = [(size, True) for size in sizes]
    rounds += [(rng.randint(*USUAL_SIZES), False) for _ in range(FLAGGED_ROUNDS)]
    rounds.append((rng.choice((0, 1)), False))
    rng.shuffle(rounds)
    return [(min(size, largest or size), is_hot) for size, is_hot in rounds]
