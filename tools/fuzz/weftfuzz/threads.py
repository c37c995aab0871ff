"""Builds of a nest program with -weft-parallel."""

import platform
from random import Random

from .configurations import FORCE, Compiler, UnderClang, tiny_caches
from .experiment import Command, Recipe

PARALLEL = "-weft-parallel"
THREAD_COUNTS = (1, 2, 3, 5)
# Spinning threads would take the cores from those that have work.
WAITING = "OMP_WAIT_POLICY=passive"
SANITIZED_RATE = 0.25
# ThreadSanitizer overlooks an access of more than 16 bytes.
SANITIZER_FLAGS = ["-fsanitize=thread", "-fno-vectorize", "-fno-slp-vectorize"]
SANITIZER_FLAGS += ["-mprefer-vector-width=128"] * (platform.machine() == "x86_64")
SANITIZER_OPTIONS = "TSAN_OPTIONS=ignore_noninstrumented_modules=1:halt_on_error=1"


def draw_threaded(rng: Random, compiler: Compiler, is_inexact: bool) -> Recipe:
    tools = compiler.tools
    choices: dict[str, tuple[list[str], int]] = {
        "threads": ([], 1),
        "threads, tiny caches": (tiny_caches(tools), 1),
        "threads, forced": ([FORCE], 6),
        "threads, tiny caches, forced": ([FORCE, *tiny_caches(tools)], 2),
    }
    (group,) = rng.choices(list(choices), [weight for _, weight in choices.values()])
    configuration = UnderClang(group, [PARALLEL, *choices[group][0]])
    libraries, environment = list(tools.openmp), [WAITING]
    # The sanitizer's flags change what LLVM folds.
    may_sanitize = FORCE in configuration.weft_options and tools.archer and not is_inexact
    if rng.random() < SANITIZED_RATE and may_sanitize:
        group = "threads, forced, sanitized"
        compiler = Compiler(tools, compiler.flags + SANITIZER_FLAGS, compiler.is_cxx)
        libraries.append(SANITIZER_FLAGS[0])
        environment += [SANITIZER_OPTIONS, f"OMP_TOOL_LIBRARIES={tools.archer}"]

    def commands(stem: str, with_weft: bool) -> list[Command]:
        runs = [["env", *environment, f"OMP_NUM_THREADS={n}", f"./{stem}"] for n in THREAD_COUNTS]
        compiles = configuration.commands(compiler, stem, with_weft)
        return [*compiles, compiler.link(stem) + libraries, *runs]

    return Recipe(group, commands("threaded", True), commands("control", False))
