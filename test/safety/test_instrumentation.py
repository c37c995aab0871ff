"""Sanitizers find what they found without Weft, and profiles count what they counted."""

import re
import unittest

from toolchain import EVERY, FORCED, INPUTS, KERNELS, MAIN, TOOLS, WEFT, Scratch, passes

OVERRUNS = INPUTS / "overruns.c"
# Counters in memory keep most nests from being lifted.
BESIDE_COUNTERS = {"jam", "fuse", "call-fuse", "licm", "ivsr", "unroll", "peel", "soa"}


class Sanitizers(Scratch):
    def test_correct_program(self) -> None:
        self.clang("-c", MAIN)
        self.compare(["-fsanitize=address"], EVERY - {"soa"}, "main.o")
        self.compare(["-fsanitize=address,undefined"], {"jam"}, "main.o")

    def test_overruns(self) -> None:
        names = re.findall(r'(?:array\(|wanted, )"([\w-]+)"', OVERRUNS.read_text())
        self.assertIn("scratch", names)
        quick = {"ASAN_OPTIONS": "detect_leaks=0:symbolize=0"}
        for weft in WEFT, FORCED:
            remarks = self.clang("-fsanitize=address", *weft, KERNELS, OVERRUNS)
            self.assertGreaterEqual(passes(remarks), EVERY - {"soa", "licm"})
            self.call("./a.out", "none", **quick)
            for name in names:
                with self.subTest(name, forced=weft is FORCED):
                    self.assertRegex(self.call("./a.out", name, fails=True, **quick).stderr,
                                     "AddressSanitizer: (heap-buffer-overflow|unknown-crash)")

    def test_index_out_of_bounds(self) -> None:
        """The check traps, so the guard assumes that it passes."""
        (self.folder / "grid.c").write_text("""
            double grid[600][600];
            int main(int count, char **arguments) {
              for (long j = 0; j < 599 + count; j++)
                for (long i = 0; i < 599; i++)
                  grid[i][j] += 1;
            }""")
        self.assertIn("reordered", self.clang(
            "-fsanitize=array-bounds", "-fno-sanitize-recover", *FORCED, "grid.c"))
        self.call("./a.out")
        self.assertIn("index 600 out of bounds", self.call("./a.out", "more", fails=True).stderr)


class Gcov(Scratch):
    def observe(self) -> str:
        counts = self.call(TOOLS / "llvm-cov", "gcov", "-t", "-b", "-c", "kernels.gcda").stdout
        (self.folder / "kernels.gcda").unlink()
        self.assertRegex(counts, r"\d{7}:.*// product")
        return counts

    def test_counts(self) -> None:
        self.clang("-c", MAIN)
        self.compare(["--coverage"], BESIDE_COUNTERS, "main.o")


class Profiles(Scratch):
    def observe(self) -> str:
        (raw,) = self.folder.glob("*.profraw")
        self.call(TOOLS / "llvm-profdata", "merge", raw, "-o", "default.profdata")
        raw.unlink()
        counts = self.call(TOOLS / "llvm-profdata", "show", "--all-functions", "--counts",
                           "default.profdata").stdout
        self.assertIn("product:", counts)
        return counts

    def test_source_counts(self) -> None:
        self.clang("-c", MAIN)
        self.compare(["-fprofile-instr-generate", "-fcoverage-mapping"], BESIDE_COUNTERS, "main.o")

    def test_counts_and_their_use(self) -> None:
        self.clang("-c", MAIN)
        self.compare(["-fprofile-generate"], EVERY, "main.o")
        wanted = self.call("./a.out").stdout
        self.assertIn("jam", passes(self.clang("-fprofile-use", "-Werror", *WEFT, KERNELS,
                                               "main.o")))
        self.assertEqual(self.call("./a.out").stdout, wanted)


if __name__ == "__main__":
    unittest.main()
