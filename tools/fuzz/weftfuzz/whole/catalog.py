"""Draws a program of several functions: a form, at most one hazard, and ways to write it."""

from collections.abc import Iterable, Sequence
from random import Random

from . import chain_hazards, chains, fields, flags, stores
from .escapes import ANYWHERE, ESCAPES
from .source import CXX, FULL_LTO, LINKAGES, ONE_FILE, THIN_LTO, Source

# Under ThinLTO no pass sees all uses of an array, so that few are split.
FORMS = {
    "chain": {ONE_FILE: 4, FULL_LTO: 4, THIN_LTO: 2},
    "records": {ONE_FILE: 6, FULL_LTO: 5, THIN_LTO: 1},
    "simulation": {ONE_FILE: 6, FULL_LTO: 5, THIN_LTO: 1},
}
FORM_WEIGHTS = {"chain": 2, "records": 2, "simulation": 1}
NO_HAZARD = "harmless"
HARMLESS_RATE = 0.35
_HAZARDS_OF = {
    "chain": (*flags.HAZARDS, *chain_hazards.HAZARDS),
    "records": (*ESCAPES,),
    "simulation": (*flags.HAZARDS, *ESCAPES),
}
HAZARDS = (NO_HAZARD, *flags.HAZARDS, *chain_hazards.HAZARDS, *ESCAPES)
_STYLE_TABLES: tuple[Iterable[str], ...] = (
    LINKAGES,
    flags.HOMES,
    chains.ROUTES,
    stores.ROUTES,
    stores.STORAGES,
    stores.ACCESSES,
    fields.SHAPES,
    (CXX, "wrapper", "repeated"),
)
STYLES = tuple(dict.fromkeys(name for table in _STYLE_TABLES for name in table))
NAMES = (*FORMS, *HAZARDS, *STYLES)
ATTEMPTS = 500


def draw_source(seed: int, names: Sequence[str]) -> Source | None:
    """It has one of the named forms, one of the named hazards, and all of the named styles.

    None if no program does.
    """
    rng = Random(f"whole program {seed}")
    forms = [name for name in FORMS if name in names] or list(FORMS)
    for _ in range(ATTEMPTS):
        (form,) = rng.choices(forms, [FORM_WEIGHTS[name] for name in forms])
        usual = [NO_HAZARD] if rng.random() < HARMLESS_RATE else _HAZARDS_OF[form]
        hazard = rng.choice([name for name in HAZARDS if name in names] or usual)
        if hazard != NO_HAZARD and hazard not in _HAZARDS_OF[form]:
            continue
        source = Source(rng, names, FORMS[form])
        source.labels |= {form, hazard}
        if form == "chain":
            _build_chain(source, hazard)
        else:
            _build_store(source, hazard, has_flags=form == "simulation")
        if source.labels >= set(STYLES).intersection(names):
            return source
    return None


def _build_chain(source: Source, hazard: str) -> None:
    chain = chains.Chain(source)
    if hazard in flags.HAZARDS:
        flags.HAZARDS[hazard](source, chain.flags)
    elif hazard != NO_HAZARD:
        chain_hazards.HAZARDS[hazard](chain)
    chain.build()


def _build_store(source: Source, hazard: str, has_flags: bool) -> None:
    if escape := ESCAPES.get(hazard):
        store = stores.Store(source, has_flags, escape.needs_dense, escape.storages)
        escape.add(store)
    else:
        store = stores.Store(source, has_flags, False, ANYWHERE)
    if store.flags and hazard in flags.HAZARDS:
        flags.HAZARDS[hazard](source, store.flags)
    store.build()
