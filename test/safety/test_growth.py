"""Large programs compile under caps on CPU time and memory, and say what was left alone."""

import re
import unittest
from pathlib import Path

import programs
from toolchain import CLANG, OPT, PLUGIN, WEFT, Scratch, passes

# Each command here needs under a second. CPU time, unlike the clock, does not count waiting.
CAPS = ["prlimit", "--cpu=6", f"--as={1 << 30}", "--core=0"]
ANY_DEPTH = "-fbracket-depth=5000"


class Growth(Scratch):
    def write(self, name: str, size: int) -> str:
        (self.folder / "large.c").write_text(programs.AXES[name](size))
        return "large.c"

    def capped(self, *command: str | Path) -> str:
        return self.call(*CAPS, *command).stderr

    def remarks(self, name: str, size: int, *flags: str) -> str:
        return self.capped(CLANG, "-O2", "-march=x86-64-v3", *WEFT, "-Rpass=weft",
                           "-Rpass-missed=weft", "-fno-caret-diagnostics", "-S", "-emit-llvm",
                           *flags, self.write(name, size))

    def test_limits_of_a_nest(self) -> None:
        for name, within, past, reason in (
                ("depth", 8, 9, "more levels of loops"),
                ("inner_loops", 20, 49, "more loops"),
                ("statements", 8, 97, "more statements"),
                ("float_dag", 100, 1000, "more instructions"),
                ("uneven_nest", 2, 6, "more instructions"),
                ("shared_value", 8, 40, "more instructions"),
                ("arrays", 12, 30, "too-many-pointers"),
                ("arrays", 3, 33, "more arrays"),
                ("parameters", 20, 25, "more run-time sizes"),
                ("index_tests", 4, 80, "over-budget")):
            with self.subTest(name, past=past):
                self.assertIn("[-Rpass=weft-", self.remarks(name, within))
                self.assertIn(reason, self.remarks(name, past))

    def test_loops_that_a_function_may_gain(self) -> None:
        """LLVM's time on what Weft emits is bounded, because the rewrites are."""
        for name, size, verb, most in (
                ("nests", 40, "reordered", 32), ("products", 20, "jammed", 16),
                ("versioned_loops", 70, "made a version", 64),
                ("divided_loops", 70, "replaced", 64), ("peeled_loops", 40, "peeled", 32),
                ("large_tables", 8, "unrolled", 5)):
            with self.subTest(name):
                remarks = self.remarks(name, size)
                self.assertIn(remarks.count(f"remark: {verb}"), range(most // 2, most + 1))
                self.assertIn("(function-too-large)", remarks)

    def test_loops_that_a_split_may_change(self) -> None:
        self.assertIn("[-Rpass=weft-soa]", self.remarks("struct_sweeps", 100))
        remarks = self.remarks("struct_sweeps", 200)
        self.assertNotIn("[-Rpass=weft-soa]", remarks)
        self.assertIn("(function-too-large) [-Rpass-missed=weft-soa]", remarks)

    def test_passes_share_the_budget(self) -> None:
        """The first pass with work leaves none to the later ones."""
        self.assertEqual(passes(self.remarks("mixture", 2)), {"jam", "licm", "ivsr"})
        self.assertEqual(passes(self.remarks("mixture", 20)), {"jam"})
        self.assertLessEqual(self.remarks("large_tables", 16).count("remark: jammed"), 2)

    def test_each_function_has_its_own_budget(self) -> None:
        self.assertEqual(self.remarks("functions", 40).count("remark: reordered"), 40)

    def test_chains_of_choices(self) -> None:
        """Were each side to compute all that it uses, each test would double the code."""
        # LLVM's versions differ in how often they copy the loop afterwards.
        uncopied = ("-fno-vectorize", "-fno-slp-vectorize", "-fno-unroll-loops")
        for name, *flags in (("choices",), ("uneven_choices", "-mllvm", "-weft-force")):
            with self.subTest(name):
                self.assertIn("remark: forwarded", self.remarks(name, 7, *uncopied, *flags))
                self.assertLess(self.read("large.ll").count(b"\n"), 2000)

    def test_work_that_isl_does_not_count(self) -> None:
        for name, size in (("quotients", 8), ("shared_by_tests", 90), ("address_dag", 28),
                           ("flag_dag", 28), ("remainder_tests", 2), ("clamped_bounds", 4)):
            with self.subTest(name):
                self.capped(CLANG, "-O2", "-march=x86-64-v3", *WEFT, "-S", "-emit-llvm",
                            self.write(name, size))

    def test_records_of_loops_that_share_a_line(self) -> None:
        self.capped(CLANG, "-O2", *WEFT, "-Rpass-analysis=weft", "-fno-caret-diagnostics", "-S",
                    "-emit-llvm", self.write("strides_in_a_line", 200))

    def test_huge_programs(self) -> None:
        """The sizes are such that work in their square would pass the cap."""
        applied: set[str] = set()
        for name, size in {
                "hard_nests": 10, "stencils": 10, "unrolled_loops": 50,
                "plain_loops": 500, "neighbours": 400, "inner_loops": 300, "statements": 2000,
                "arrays": 2000, "parameters": 2000, "bounds": 1000, "depth": 100, "branches": 2000,
                "index_tests": 500, "cells": 1000, "divisions": 2000, "float_dag": 4000,
                "index_dag": 2000, "invariant_dag": 4000, "chain": 200, "repeated_calls": 3000,
                "callers": 300, "call_tree": 100, "struct_arrays": 70, "struct_uses": 3000,
                "struct_sweeps": 200, "straight_line": 3000, "stored_zeros": 8000}.items():
            with self.subTest(name):
                self.clang("-Xclang", "-disable-llvm-passes", "-w", ANY_DEPTH, "-emit-llvm", "-c",
                           self.write(name, size))
                self.capped(OPT, f"-load-pass-plugin={PLUGIN}", "-passes=weft", "-disable-output",
                            "-pass-remarks-output=remarks.yaml", "-pass-remarks-filter=weft",
                            "large.bc")
                applied.update(re.findall(r"!Passed\nPass: +weft-([\w-]+)",
                                          self.read("remarks.yaml").decode()))
        self.assertGreaterEqual(applied, {"fuse", "call-fuse", "soa", "ivsr"})

    def test_search_of_a_link(self) -> None:
        """Past its budget the link keeps LLVM's bodies."""
        for size, is_dropped in (20, False), (3000, True):
            self.clang("-O2", "-flto", *WEFT, "-c", self.write("shared_allocations", size))
            remarks = self.capped(OPT, f"-load-pass-plugin={PLUGIN}", "-passes=weft-choose-twins",
                                  "-pass-remarks-missed=weft", "-disable-output", "large.o")
            self.assertEqual("too tangled" in remarks, is_dropped)


if __name__ == "__main__":
    unittest.main()
