"""Draws the ways in which a program is compiled, and spells out their commands.

Commands use relative file names, so that they work wherever the program is kept.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from random import Random

Command = list[str]

SOURCE = "program.c"
STEPS = ("interchange", "distribute", "fuse", "tile")
SCALAR_PASSES = ("weft-cse", "weft-licm", "weft-ivsr", "weft-unroll", "weft-peel")
FORCE = "-weft-force"
TINY_CACHES = ["-weft-l1-size=1024", "-weft-l2-size=4096"]
NO_VECTORS = ["-fno-vectorize", "-fno-slp-vectorize", "-fno-unroll-loops"]
OPTIONAL_FLAGS = {
    "-fno-math-errno": 0.25,
    "-fno-strict-aliasing": 0.15,
    "-fwrapv": 0.1,
    "-g": 0.15,
}


@dataclass(frozen=True)
class Tools:
    plugin: str
    clang: str
    opt: str


@dataclass(frozen=True)
class Compiler:
    """The tools, with the flags that all builds of one program share."""

    tools: Tools
    flags: list[str]

    def clang(self, *arguments: str) -> Command:
        checks = ["-fverify-intermediate-code", "-fno-crash-diagnostics", "-w"]
        return [self.tools.clang, *self.flags, *checks, *arguments]

    def compile_main(self) -> Command:
        return self.clang("-O0", "-g0", "-DMAIN_ONLY", "-c", SOURCE, "-o", "main.o")

    def compile_kernels(self, output: str, *arguments: str) -> Command:
        return self.clang(*arguments, "-DKERNELS_ONLY", SOURCE, "-o", output)

    def link(self, stem: str) -> Command:
        return [self.tools.clang, "main.o", f"{stem}.o", "-lm", "-o", stem]


@dataclass(frozen=True)
class Configuration(ABC):
    # The row of the summary that it counts towards.
    group: str
    weft_options: list[str]

    @abstractmethod
    def commands(self, compiler: Compiler, stem: str, with_weft: bool) -> list[Command]:
        """The commands that make `stem`.o from the kernels."""


@dataclass(frozen=True)
class UnderClang(Configuration):
    def commands(self, compiler: Compiler, stem: str, with_weft: bool) -> list[Command]:
        arguments = ["-c"]
        if with_weft:
            arguments += [f"-f{how}={compiler.tools.plugin}" for how in ("pass-plugin", "plugin")]
            arguments += ["-Rpass=weft", "-Rpass-missed=weft", "-fno-caret-diagnostics"]
            for option in ("-weft-count-runs", *self.weft_options):
                arguments += ["-mllvm", option]
        return [compiler.compile_kernels(f"{stem}.o", *arguments)]


@dataclass(frozen=True)
class UnderOpt(Configuration):
    weft_pass: str
    front_flags: list[str]
    # The only pass that the IR has had; empty if it has had clang's pipeline.
    preparation: str

    def commands(self, compiler: Compiler, stem: str, with_weft: bool) -> list[Command]:
        opt, ir = compiler.tools.opt, f"{stem}.ll"
        front = [*self.front_flags, "-S", "-emit-llvm", "-fno-discard-value-names"]
        commands = [compiler.compile_kernels(ir, *front)]
        if self.preparation:
            raw, ir = ir, f"{stem}.{self.preparation}.ll"
            commands.append([opt, f"-passes={self.preparation}", "-S", raw, "-o", ir])
        if with_weft:
            before, ir = ir, f"{stem}.weft.ll"
            commands.append(
                [opt, f"-load-pass-plugin={compiler.tools.plugin}", "-weft-count-runs"]
                + [*self.weft_options, f"-passes={self.weft_pass}"]
                + ["-pass-remarks=weft", "-pass-remarks-missed=weft"]
                + ["-S", before, "-o", ir]
            )
        return commands + [compiler.clang("-c", ir, "-o", f"{stem}.o")]


BASELINE = UnderClang("baseline", [])


def draw_builds(seed: int, tools: Tools) -> tuple[Compiler, list[Configuration]]:
    rng = Random(f"builds {seed}")
    flags = rng.choice((["-O2"], ["-O3"], ["-O3", "-march=native"]))
    flags += [flag for flag, rate in OPTIONAL_FLAGS.items() if rng.random() < rate]
    under_clang = _draw_under_clang(rng)
    configurations = [under_clang, _draw_under_opt(rng)]
    another = _draw_under_clang(rng)
    if another.group != under_clang.group and rng.random() < 0.5:
        configurations.append(another)
    return Compiler(tools, flags), configurations


def _draw_under_clang(rng: Random) -> Configuration:
    disabled = ",".join(rng.sample(STEPS, rng.randint(1, 3)))
    choices: dict[str, tuple[list[str], int]] = {
        "clang": ([], 3),
        "clang, forced": ([FORCE], 5),
        "clang, forced, some steps": ([FORCE, f"-weft-disable={disabled}"], 3),
        "clang, round trip": (["-weft-round-trip"], 3),
        "clang, tiny caches": (TINY_CACHES, 2),
        "clang, tiny caches, forced": ([FORCE, *TINY_CACHES], 1),
    }
    (group,) = rng.choices(list(choices), [weight for _, weight in choices.values()])
    return UnderClang(group, choices[group][0])


def _draw_under_opt(rng: Random) -> Configuration:
    name = weft_pass = f"weft-{rng.choice((*STEPS, 'tile', 'nest', 'nest'))}"
    if name == "weft-tile" and rng.random() < 0.6:
        weft_pass += f"<size={rng.choice((2, 3, 4, 7, 8, 16, 32))}>"
    if rng.random() < 0.15:
        name = weft_pass = rng.choice(("weft", *SCALAR_PASSES))
    options = [FORCE] if rng.random() < 0.8 else []
    preparation = rng.choice(("mem2reg", "sroa", "", ""))
    if preparation:
        front_flags = ["-O2", "-Xclang", "-disable-llvm-passes"]
    else:
        front_flags = ["-O3"] + (NO_VECTORS if rng.random() < 0.7 else [])
    return UnderOpt(f"opt, {name}", options, weft_pass, front_flags, preparation)
