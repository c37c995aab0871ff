"""Draws the ways in which a program is compiled, and spells out their commands."""

import platform
import re
import subprocess
from abc import ABC, abstractmethod
from dataclasses import dataclass
from pathlib import Path
from random import Random

from .experiment import RECORD, Command

SOURCE = "program.c"
CXX = ["-x", "c++", "-std=c++14"]
SCALAR_PASSES = ("weft-cse", "weft-licm", "weft-ivsr", "weft-unroll", "weft-peel")
MODULE_PASSES = ("weft-call-fuse", "weft-soa")
FORCE = "-weft-force"
VERIFY = "-weft-verify"
# Any further level of cache gets the last size.
TINY_CACHE_BYTES = (1024, 4096, 8192)
VECTOR_WIDTHS: tuple[list[str], ...] = (
    [],
    ["-mprefer-vector-width=512"],
    ["-mno-avx512f"],
    ["-mtune=sapphirerapids"],
    ["-mtune=icelake-server", "-mprefer-vector-width=512"],
)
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
    # What the plugin offers: the steps that can be disabled, those of them that are
    # also a pass, and the options that set the size of a cache.
    steps: tuple[str, ...]
    step_passes: tuple[str, ...]
    cache_options: tuple[str, ...]
    # What links the OpenMP runtime.
    openmp: tuple[str, ...]
    # The library that tells ThreadSanitizer of OpenMP's barriers, if clang has both.
    archer: str | None


def probe_tools(plugin: str, clang: str, opt: str, openmp: Path | None) -> Tools:
    """Asks the plugin, so that a new step is fuzzed as soon as it exists."""

    def run(*arguments: str) -> subprocess.CompletedProcess[str]:
        command = [opt, f"-load-pass-plugin={plugin}", *arguments]
        return subprocess.run(command, input="", capture_output=True, text=True)

    usage = run("--help-hidden").stdout
    values = re.search(r"-weft-disable=.*\n((?: +=.*\n)+)", usage)
    names = re.findall(r"^ +=(\S+)", values[1], re.MULTILINE) if values else []
    steps = [name for name in names if f"weft-{name}" not in SCALAR_PASSES + MODULE_PASSES]
    passes = [name for name in steps if not run(f"-passes=weft-{name}", "-S").returncode]
    caches = re.findall(r"-(-weft-l\w+-size)=", usage)
    runtime = (str(openmp), f"-Wl,-rpath,{openmp.parent}") if openmp else ("-fopenmp",)
    archer = _find_archer(clang)
    return Tools(plugin, clang, opt, tuple(steps), tuple(passes), tuple(caches), runtime, archer)


def _find_archer(clang: str) -> str | None:
    def find(name: str) -> Path:
        command = [clang, f"-print-file-name={name}"]
        return Path(subprocess.run(command, capture_output=True, text=True).stdout.strip())

    archer = find("libarcher.so")
    sanitizers = map(find, ("libclang_rt.tsan.a", f"libclang_rt.tsan-{platform.machine()}.a"))
    is_usable = archer.is_file() and any(each.is_file() for each in sanitizers)
    return str(archer.resolve()) if is_usable else None


@dataclass(frozen=True)
class Compiler:
    """The tools, with the flags that all builds of one program share."""

    tools: Tools
    flags: list[str]
    is_cxx: bool

    def clang(self, *arguments: str) -> Command:
        checks = ["-fverify-intermediate-code", "-fno-crash-diagnostics", "-w"]
        return [self.tools.clang, *self.flags, *checks, *arguments]

    def weft_flags(self, options: list[str], record: str) -> list[str]:
        flags = [f"-f{how}={self.tools.plugin}" for how in ("pass-plugin", "plugin")]
        flags += ["-Rpass=weft", "-Rpass-missed=weft", "-fno-caret-diagnostics"]
        flags += [f"-foptimization-record-file={record}", "-foptimization-record-passes=weft"]
        return flags + [word for option in [VERIFY, *options] for word in ("-mllvm", option)]

    def compile_main(self) -> Command:
        return self.clang("-O0", "-g0", "-DMAIN_ONLY", "-c", SOURCE, "-o", "main.o")

    def compile_kernels(self, output: str, *arguments: str) -> Command:
        language = CXX if self.is_cxx else []
        return self.clang(*arguments, *language, "-DKERNELS_ONLY", SOURCE, "-o", output)

    def link(self, stem: str) -> Command:
        libraries = ["-lstdc++", "-lm"] if self.is_cxx else ["-lm"]
        return [self.tools.clang, "main.o", f"{stem}.o", *libraries, "-o", stem]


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
            arguments += compiler.weft_flags(["-weft-count-runs", *self.weft_options], RECORD)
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
                + [VERIFY, *self.weft_options, f"-passes={self.weft_pass}"]
                + ["-pass-remarks=weft", "-pass-remarks-missed=weft"]
                + [f"-pass-remarks-output={RECORD}", "-pass-remarks-filter=weft"]
                + ["-S", before, "-o", ir]
            )
        return commands + [compiler.clang("-c", ir, "-o", f"{stem}.o")]


@dataclass(frozen=True)
class Unoptimized(Configuration):
    """Without Weft, and trapping on undefined behaviour: a test of the generator."""

    def commands(self, compiler: Compiler, stem: str, with_weft: bool) -> list[Command]:
        checks = ["-fno-wrapv", "-fsanitize=undefined,local-bounds", "-fsanitize-trap=all"]
        # A variable that is read before it is set then has a value that shows.
        checks += ["-ftrivial-auto-var-init=pattern"]
        return [compiler.compile_kernels(f"{stem}.o", "-c", "-O0", *checks)]


BASELINE = UnderClang("baseline", [])
UNOPTIMIZED = Unoptimized("unoptimized", [])


def tiny_caches(tools: Tools) -> list[str]:
    return [
        f"{option}={TINY_CACHE_BYTES[min(level, len(TINY_CACHE_BYTES) - 1)]}"
        for level, option in enumerate(tools.cache_options)
    ]


def draw_flags(rng: Random) -> list[str]:
    flags = rng.choice((["-O2"], ["-O3"], ["-O3", "-march=native"], ["-O3", "-march=native"]))
    if "-march=native" in flags and platform.machine() == "x86_64":
        flags += rng.choice(VECTOR_WIDTHS)
    return flags + [flag for flag, rate in OPTIONAL_FLAGS.items() if rng.random() < rate]


def draw_builds(
    seed: int, tools: Tools, is_cxx: bool, is_inexact: bool
) -> tuple[Compiler, list[Configuration]]:
    rng = Random(f"builds {seed}")
    flags = draw_flags(rng)
    under_clang = _draw_under_clang(rng, tools)
    # Under opt, LLVM optimizes twice, and so folds more than in the baseline.
    second = UnderClang("clang", []) if is_inexact else _draw_under_opt(rng, tools)
    if second.group == under_clang.group:
        second = UnderClang("clang, forced", [FORCE])
    configurations = [under_clang, second]
    another = _draw_under_clang(rng, tools)
    if another.group not in (under_clang.group, second.group) and rng.random() < 0.5:
        configurations.append(another)
    return Compiler(tools, flags, is_cxx), configurations


def _draw_under_clang(rng: Random, tools: Tools) -> Configuration:
    disabled = ",".join(rng.sample(tools.steps, rng.randrange(1, len(tools.steps))))
    choices: dict[str, tuple[list[str], int]] = {
        "clang": ([], 3),
        "clang, forced": ([FORCE], 5),
        "clang, forced, some steps": ([FORCE, f"-weft-disable={disabled}"], 3),
        "clang, round trip": (["-weft-round-trip"], 3),
        "clang, tiny caches": (tiny_caches(tools), 2),
        "clang, tiny caches, forced": ([FORCE, *tiny_caches(tools)], 1),
    }
    (group,) = rng.choices(list(choices), [weight for _, weight in choices.values()])
    return UnderClang(group, choices[group][0])


def _draw_under_opt(rng: Random, tools: Tools) -> Configuration:
    name = weft_pass = f"weft-{rng.choice((*tools.step_passes, 'tile', 'nest', 'nest'))}"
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
