"""Lets a kernel call itself, with the same arguments but for a depth that counts down.

Each level touches the same cells, so the footprint is that of one.
"""

from .builder import Builder
from .syntax import ZERO, Assign, If, Recursion, Text, formula, loops_in, symbol

# The kernel's last parameter, and the name that stands for the call until it is written.
DEPTH = "depth"
CALL = "recursive_call"
# The variable that holds the kernel's address, or the end of the name of the function between.
RELAY = "again"
WEIGHTS = {Recursion.DIRECT: 3, Recursion.POINTER: 3, Recursion.MUTUAL: 2, Recursion.OUTSIDE: 2}


def add_recursion(b: Builder) -> None:
    """Puts the call before, between or behind the nests, and then uses what all have left."""
    kernel = b.kernel
    kernel.labels.add("recursive")
    (kernel.recursion,) = b.rng.choices(list(WEIGHTS), list(WEIGHTS.values()))
    inner, left = b.scalar(), b.scalar()
    loops = [loop for loop in loops_in(kernel.body) if not loop.header]
    if loops and b.chance(0.7):
        loop = b.rng.choice(loops)
        value = b.exactly_at("live", symbol(loop.index))
        steps = Assign(left, value), b.math.accumulate(left, value), b.math.extremum(left, value)
        loop.body.append(b.rng.choice(steps))
    call = If([], formula(f"{DEPTH} > 0"), [Text(formula(f"{{}} = {CALL};", inner))])
    kernel.body.insert(b.rng.randint(0, len(kernel.body)), call)
    b.accumulate(b.exactly_at("live", ZERO), inner)
    b.assign(b.scalar(is_live=True), b.math.mix(inner, left))
