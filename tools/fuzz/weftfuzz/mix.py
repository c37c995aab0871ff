"""Decides what kind of program a seed gives, and makes the experiment for it."""

from dataclasses import dataclass
from random import Random

from . import catalog, rounding
from .configurations import BASELINE, UNOPTIMIZED, Configuration, Tools, draw_builds
from .experiment import Command, Experiment, Recipe
from .program import ImpossibleSelection, Subject, draw_program
from .render import render_program
from .threads import draw_threaded
from .traits import TRAITS
from .whole import builds
from .whole import catalog as whole
from .whole.source import Source

# In a run without a selection, the share of programs of several functions.
WHOLE_RATE = 0.25
# The share of nest programs that are also built with threads.
THREADED_RATE = 0.35
# In a run without a selection, the share of programs that are drawn as if these were named.
THEMES = {
    ("recursive",): 0.035,
    tuple(form.name for form in rounding.FORMS): 0.055,
    ("literal-data", "full-lto"): 0.01,
}


@dataclass(frozen=True)
class Mix:
    # The forms, traits, hazards and styles that the user named.
    names: tuple[str, ...] = ()
    is_only_threaded: bool = False

    def draw(self, seed: int) -> Source | list[Subject]:
        """Raises ImpossibleSelection."""
        names = self.names or self._draw_theme(seed)
        may_be_nests = all(name in catalog.FORMS or name in TRAITS for name in names)
        may_be_whole = all(name in whole.NAMES for name in names) and not self.is_only_threaded
        if may_be_whole and (not may_be_nests or Random(f"kind {seed}").random() < WHOLE_RATE):
            if source := whole.draw_source(seed, names):
                return source
        elif may_be_nests:
            return draw_program(seed, catalog.select(names))
        raise ImpossibleSelection

    def _draw_theme(self, seed: int) -> tuple[str, ...]:
        weights = [*THEMES.values(), 1 - sum(THEMES.values())]
        (theme,) = Random(f"theme {seed}").choices([*THEMES, ()], weights)
        return () if self.is_only_threaded and set(theme) <= set(whole.NAMES) else theme

    def text(self, seed: int) -> str:
        program = self.draw(seed)
        if isinstance(program, Source):
            return program.render(seed)
        return render_program(seed, program)

    def experiment(self, seed: int, tools: Tools, is_self_check: bool) -> Experiment:
        program = self.draw(seed)
        if isinstance(program, Source):
            return builds.draw_experiment(seed, program, tools, is_self_check)
        return self._nest_experiment(seed, program, tools, is_self_check)

    def _nest_experiment(
        self, seed: int, subjects: list[Subject], tools: Tools, is_self_check: bool
    ) -> Experiment:
        is_inexact = any(each.kernel.is_inexact for each in subjects)
        compiler, configurations = draw_builds(seed, tools, subjects[0].kernel.is_cxx, is_inexact)
        if is_inexact and is_self_check:
            compiler.flags.append("-ffp-contract=off")

        def commands(configuration: Configuration, stem: str, with_weft: bool) -> list[Command]:
            compiles = configuration.commands(compiler, stem, with_weft)
            return [*compiles, compiler.link(stem), [f"./{stem}"]]

        recipes = [
            Recipe(each.group, commands(each, f"test{n}", True), commands(each, "control", False))
            for n, each in enumerate([] if self.is_only_threaded else configurations)
        ]
        rng = Random(f"threads {seed}")
        if rng.random() < THREADED_RATE or self.is_only_threaded:
            recipes.append(draw_threaded(rng, compiler, is_inexact))
        return Experiment(
            render_program(seed, subjects),
            {each.name: each.kernel.labels for each in subjects},
            [compiler.compile_main(), *commands(BASELINE, "baseline", False)],
            recipes,
            {"at -O0": commands(UNOPTIMIZED, "unoptimized", False)},
        )
