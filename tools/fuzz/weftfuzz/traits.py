"""Ways of writing a kernel that combine with any form."""

from random import Random

from .builder import Builder
from .layout import Layout
from .overwrite import add_overwrite
from .recursion import add_recursion
from .syntax import Kernel, Storage, loops_in

# Each trait with the share of kernels that is meant to have it.
RATES = {
    "fields": 0.13,  # sizes, strides and pointers are read from a struct
    "globals": 0.04,  # or from global variables
    "overwritten": 0.08,  # a store in the nest changes one of them
    "walking": 0.1,  # pointers are stepped in place of subscripts
    "narrow": 0.04,  # indices have 8 or 16 bits
    "wrapping": 0.06,  # offsets are cut to 8, 16 or 32 bits
    "mixed": 0.05,  # elements differ in size
    "structs": 0.05,  # elements are structs
    "strided": 0.06,  # each dimension has a stride given at run time
    "jagged": 0.14,  # rows are reached through a table of pointers
    "lookups": 0.04,  # some reads are at positions that depend on data
    "aborts": 0.06,  # checks call a function that does not return
    "cxx": 0.0,  # C++ and its containers; drawn for a whole program
    "plain": 0.0,  # no traits but those that are asked for
}
# A kernel calls itself only if the user or mix.THEMES asks for that.
TRAITS = (*RATES, "recursive")
CONFLICTS = (("fields", "globals"), ("overwritten", "walking"), ("overwritten", "recursive"))


def draw_traits(rng: Random, required: set[str]) -> set[str]:
    traits = {name for name, rate in RATES.items() if rng.random() < rate}
    traits = required | (set() if "plain" in required else traits)
    for first, second in CONFLICTS:
        if first in traits and second in traits:
            traits.remove(first if second in required else second)
    return traits


def finish_tree(b: Builder) -> None:
    """Applies the traits that change the loops of finished forms."""
    if "overwritten" in b.traits:
        add_overwrite(b)
    if "recursive" in b.traits:
        add_recursion(b)
    for loop in loops_in(b.kernel.body):
        if not loop.is_downward and not loop.header and b.takes("walking", 0.75):
            loop.has_cursors = True
            loop.may_drop_index = b.chance(0.7)


def draw_held(rng: Random, kernel: Kernel, traits: set[str], layouts: dict[str, Layout]) -> None:
    """Moves parameters and pointers into a struct or into globals."""
    home = traits & {"fields", "globals"}
    if not home:
        return
    names = kernel.parameters + [
        name
        for name, layout in layouts.items()
        if layout.storage not in (Storage.GLOBAL, Storage.LOCAL)
    ]
    if overwrite := kernel.overwrite:
        names = [name for name in names if name != overwrite.victim]
    # A bound that stays an argument can keep the struct from being read at all.
    kept = rng.choice(((), (), ("n",), ("m",), ("n", "m", "p", "steps")))
    rate = rng.choice((1, 1, 0.6))
    kernel.held = [name for name in names if name not in kept and rng.random() < rate]
    if kernel.held:
        kernel.labels |= home
