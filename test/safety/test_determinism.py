"""Two builds give the same object, wherever the compiler's memory happens to lie."""

import unittest
from pathlib import Path

from toolchain import CHECKOUT, EVERY, FORCED, KERNELS, WEFT, Scratch, passes

BENCHMARKS, CASES = CHECKOUT / "tools/bench/cases", CHECKOUT / "test/exec/cases"
# Those with the most of what Weft keeps in tables by address.
SOURCES = [KERNELS, BENCHMARKS / "alias-struct.c", BENCHMARKS / "fuse-passes.c",
           *(CASES / f"{name}.c" for name in ("jagged-rows", "call-image", "soa-graph"))]
# Randomization moves a heap as a whole. This changes the order of the blocks in it, and what
# fresh ones hold.
SHUFFLED = {"GLIBC_TUNABLES": ":".join(f"glibc.malloc.{setting}" for setting in (
    "tcache_count=0", "mxfast=0", "mmap_threshold=1024", "perturb=165")), "PADDING": "x" * 3000}


class Determinism(Scratch):
    def build(self, source: Path, weft: list[str], **environment: str) -> tuple[bytes, str]:
        remarks = self.clang(*weft, "-g", "-Rpass-missed=weft", f"-I{BENCHMARKS}", "-c", source,
                             "-o", "object.o", **environment)
        return self.read("object.o"), remarks

    def test_same_object_and_remarks(self) -> None:
        applied: set[str] = set()
        for source in SOURCES:
            for weft in WEFT, FORCED:
                with self.subTest(source.name, forced=weft is FORCED):
                    code, remarks = self.build(source, weft)
                    code_again, remarks_again = self.build(source, weft, **SHUFFLED)
                    self.assertEqual(remarks, remarks_again)
                    self.assertTrue(code == code_again)
                    applied |= passes(remarks)
        self.assertGreaterEqual(applied, EVERY)


if __name__ == "__main__":
    unittest.main()
