"""All forms, and the choice among them that a run is restricted to."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from . import algebra, containers, forms, grids, indirect, neighbours, rounding, temporaries
from .builder import Form
from .traits import TRAITS

C_FORMS = tuple(
    form
    for module in (forms, grids, indirect, neighbours, temporaries, algebra)
    for form in module.FORMS
)
FORMS = {form.name: form for form in C_FORMS + containers.FORMS + rounding.FORMS}
PAIR_RATE = 0.12
# In a C++ program, the share of kernels whose form exists only in C++.
CONTAINER_RATE = 0.5


@dataclass(frozen=True)
class Selection:
    """Each kernel has one of `forms`, if there are any, and all of `traits`."""

    forms: tuple[str, ...] = ()
    traits: tuple[str, ...] = ()

    @property
    def needs_cxx(self) -> bool:
        return any(FORMS[name] in containers.FORMS for name in self.forms)


def select(names: Sequence[str]) -> Selection:
    return Selection(
        tuple(name for name in names if name in FORMS),
        tuple(name for name in names if name in TRAITS),
    )


def draw_forms(rng: Random, selection: Selection, is_cxx: bool) -> list[Form]:
    choices = containers.FORMS if is_cxx and rng.random() < CONTAINER_RATE else C_FORMS
    choices = tuple(FORMS[name] for name in selection.forms) or choices
    first, second = rng.choices(choices, [form.weight for form in choices], k=2)
    if rng.random() < PAIR_RATE and not first.is_alone and not second.is_alone:
        return [first, second]
    return [first]
