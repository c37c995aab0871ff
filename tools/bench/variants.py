"""The ways in which a kernel is compiled."""

import enum
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from kernels import CASES, Kernel, Language

POLLY_FLAGS = ("-mllvm", "-polly", "-mllvm", "-polly-vectorizer=stripmine")
LTO_FLAGS = ("-flto", "-fuse-ld=lld")


class Variant(enum.Enum):
    """The value is the heading in tables; the name in lower case is the key in JSON."""

    BASELINE = "baseline"
    WEFT = "Weft"
    POLLY = "Polly"
    BY_HAND = "by hand"


@dataclass(frozen=True)
class Toolchain:
    compilers: Mapping[Language, str]
    plugin: Path
    base_flags: Sequence[str]
    extra_flags: Sequence[str]
    weft_flags: Sequence[str]

    def command(self, kernel: Kernel, variant: Variant, program: Path) -> list[str]:
        """The command that compiles and links `kernel` into `program`."""
        variant_flags: Mapping[Variant, Sequence[str]] = {
            Variant.BASELINE: [],
            Variant.WEFT: [f"-fpass-plugin={self.plugin}", *self.weft_flags],
            Variant.POLLY: POLLY_FLAGS,
            Variant.BY_HAND: ["-DBY_HAND"],
        }
        if kernel.language is Language.FORTRAN:
            # Module files would otherwise land in the user's directory.
            language_flags = ["-module-dir", str(program.parent)]
        else:
            language_flags = [f"-I{CASES}", "-lm", "-pthread"]
        # Extra flags follow the source because they may name libraries that it needs.
        return [
            self.compilers[kernel.language],
            *self.base_flags,
            *variant_flags[variant],
            *(self._lto_flags(variant) if kernel.companions else []),
            *map(str, kernel.sources),
            *self.extra_flags,
            *language_flags,
            "-o",
            str(program),
        ]

    def _lto_flags(self, variant: Variant) -> list[str]:
        """The linker needs the plugin too, and its own copy of Weft's options."""
        if variant is not Variant.WEFT:
            return [*LTO_FLAGS]
        words = [f"--load-pass-plugin={self.plugin}", "-mllvm", f"-load={self.plugin}"]
        for flag, option in zip(self.weft_flags, self.weft_flags[1:]):
            if flag == "-mllvm":
                words += [flag, option]
        return [*LTO_FLAGS, *(each for word in words for each in ("-Xlinker", word))]
