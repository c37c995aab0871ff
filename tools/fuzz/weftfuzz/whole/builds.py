"""Draws the ways in which a program of several functions is built."""

from dataclasses import dataclass
from random import Random

from ..configurations import CXX, FORCE, VERIFY, SOURCE, Compiler, Tools, draw_flags, tiny_caches
from ..experiment import RECORD, Command, Experiment, Recipe
from .source import FULL_LTO, THIN_LTO, Part, Source

LTO_FLAGS = {FULL_LTO: ["-flto"], THIN_LTO: ["-flto=thin"]}
# The name under which outside.c reports the runs of fast versions.
PROGRAM = "program"
SANITIZERS = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all", "-fno-wrapv"]
SANITIZER_OPTIONS = "ASAN_OPTIONS=allocator_may_return_null=1:detect_leaks=0"
# The share of programs with an unforced build; each has a forced one.
UNFORCED_RATE = 0.5
# Of the programs for the host's processor, the share with contraction left on.
FUSING_RATE = 0.5


@dataclass(frozen=True)
class _Builder:
    compiler: Compiler
    source: Source

    def _compile(self, *arguments: str) -> Command:
        return self.compiler.clang(*arguments, *(CXX if self.source.is_cxx else []), SOURCE)

    def _libraries(self) -> list[str]:
        return ["-fuse-ld=lld", *["-lstdc++"] * self.source.is_cxx]

    def unoptimized(self, stem: str, *flags: str) -> Command:
        """Makes the program from the whole text at once."""
        return self._compile("-O0", "-g0", *flags, *self._libraries(), "-o", stem)

    def outside(self) -> Command:
        return self._compile("-O0", "-g0", f"-DPART={Part.OUTSIDE.value}", "-c", "-o", "outside.o")

    def optimized(self, stem: str, options: list[str] | None) -> list[Command]:
        """Builds and runs it: with these options of Weft, or without Weft."""
        compiler, lto = self.compiler, LTO_FLAGS.get(self.source.linkage, [])
        objects = [f"{stem}-{part.value}.o" for part in self.source.parts]
        commands = []
        for part, output in zip(self.source.parts, objects):
            weft: list[str] = []
            if options is not None:
                weft = compiler.weft_flags(options, f"{RECORD}.{part.value}")
            commands.append(self._compile(*lto, *weft, f"-DPART={part.value}", "-c", "-o", output))
        link = [*lto, *objects, "outside.o", *self._libraries(), "-o", stem]
        if lto and options is not None:
            plugin = compiler.tools.plugin
            link += [f"-Wl,--load-pass-plugin={plugin},-mllvm,-load={plugin}"]
            link += [f"-Wl,-mllvm,{option}" for option in [VERIFY, *options]]
            link += [f"-Wl,--opt-remarks-filename,{RECORD}.link,--opt-remarks-passes,weft"]
        if self.source.linkage == THIN_LTO:
            link.append("-Wl,--thinlto-jobs=1")
        return [*commands, compiler.clang(*link), [f"./{stem}"]]


def draw_experiment(seed: int, source: Source, tools: Tools, is_self_check: bool) -> Experiment:
    rng = Random(f"builds {seed}")
    flags = draw_flags(rng)
    # Only fused multiply-adds make the output depend on the level. Without them, the
    # baseline is unoptimized, which is quicker.
    may_fuse = rng.random() < FUSING_RATE and "-march=native" in flags
    may_fuse = (may_fuse or "literal-data" in source.labels) and not is_self_check
    flags += [] if may_fuse else ["-ffp-contract=off"]
    builder = _Builder(Compiler(tools, flags, source.is_cxx), source)
    baseline = [builder.unoptimized("baseline"), ["./baseline"]]
    choices = {", forced": [FORCE]}
    if rng.random() < UNFORCED_RATE:
        is_tiny = rng.random() < 0.3
        choices[", tiny caches" * is_tiny] = tiny_caches(tools) if is_tiny else []
    # The counters are stores that the passes can see, so some builds go without.
    counting = ["-weft-count-runs"] * (rng.random() < 0.5)
    control = builder.optimized("control", None)
    recipes = [
        Recipe(source.linkage + name, builder.optimized(f"test{n}", counting + options), control)
        for n, (name, options) in enumerate(choices.items())
    ]
    # AddressSanitizer's operator new aborts where the real one throws.
    is_too_large = source.labels >= {"new", "allocation-fails"}
    sanitizers = [*SANITIZERS, *["-fno-sanitize=address"] * is_too_large]
    sanitizers += ["-fsanitize-link-c++-runtime"] * source.is_cxx
    sanitized = builder.unoptimized("sanitized", *sanitizers, "-ftrivial-auto-var-init=pattern")
    return Experiment(
        source.render(seed),
        {PROGRAM: source.labels},
        [builder.outside(), *(builder.optimized("baseline", None) if may_fuse else baseline)],
        recipes,
        {
            "under sanitizers": [sanitized, ["env", SANITIZER_OPTIONS, "./sanitized"]],
            "optimized": control,
        },
    )
