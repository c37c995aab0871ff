"""Records and -weft-report-only change no code."""

import re
import unittest
from pathlib import Path

from project import KERNELS, PLUGIN, RECORD, WITH_WEFT, ProjectTest

CASES = Path(__file__).resolve().parents[1] / "exec/cases"
# Between them, they make each scalar pass and the nest pass change something.
PROGRAMS = ("ivsr-divisor.c", "licm-reloaded-bound.c", "peel-edges.c", "unroll-tables.c",
            "matrix-product.c")
REMARKS = ("-Rpass=weft", "-Rpass-missed=weft", "-fno-caret-diagnostics")
REPORT_ONLY = ("-mllvm", "-weft-report-only")


class ReportOnlyTest(ProjectTest):
    def compile(self, name: str, *flags: str) -> tuple[bytes, str]:
        remarks = self.tool("clang", "-O2", "-g", "-gno-record-command-line", "-c", "-o", "k.o",
                            f"-I{CASES.parents[2]}/tools/bench/cases", str(CASES / name), *flags)
        return (self.root / "k.o").read_bytes(), remarks

    def test_same_remarks_and_the_object_without_the_plugin(self) -> None:
        passes: set[str] = set()
        for name in PROGRAMS:
            with self.subTest(name):
                plain, _ = self.compile(name)
                changed, remarks = self.compile(name, *WITH_WEFT, *REMARKS)
                self.assertNotEqual(changed, plain)
                same, advice = self.compile(name, *WITH_WEFT, *REMARKS, *REPORT_ONLY, RECORD)
                self.assertEqual(advice, remarks)
                self.assertTrue(same == plain)
                passes.update(re.findall(r"\[-Rpass=weft-(\w+)", advice))
        self.assertLessEqual({"ivsr", "licm", "peel", "unroll"}, passes)

    def test_bitcode_for_lto(self) -> None:
        for mode in "-flto", "-flto=thin":
            advised, _ = self.compile(PROGRAMS[-1], mode, *WITH_WEFT, *REPORT_ONLY, RECORD)
            self.assertTrue(advised == self.compile(PROGRAMS[-1], mode)[0], mode)

    def test_records_change_no_code(self) -> None:
        self.assertTrue(self.compile(PROGRAMS[-1], *WITH_WEFT)[0]
                        == self.compile(PROGRAMS[-1], *WITH_WEFT, RECORD)[0])

    def test_report_calls_it_advice(self) -> None:
        self.build(KERNELS, *REPORT_ONLY)
        blend = self.nests()[0]
        self.assertEqual(blend["remarks"][0]["status"], "would do")
        self.assertFalse(blend["loops"][0]["contiguous"])

    def test_recursive_call_keeps_its_name(self) -> None:
        self.write("k.c", "void walk(int n, int *a) { while (n--) walk(a[n], a + 1); }")
        self.assertIn("'walk' may access memory", self.tool(
            "clang", "-O2", "-c", "k.c", *WITH_WEFT, *REMARKS, *REPORT_ONLY))

    def test_under_opt(self) -> None:
        self.write("k.c", KERNELS)
        self.tool("clang", "-O1", "-S", "-emit-llvm", "k.c")
        plain = self.tool("opt", "-S", "k.ll")
        for passes in "weft", "weft-interchange":
            remarks = self.tool("opt", f"-load-pass-plugin={PLUGIN}", f"-passes={passes}", "-S",
                                "-weft-report-only", "-pass-remarks=weft", "k.ll", "-o", "out.ll")
            self.assertIn("reordered loops", remarks)
            self.assertEqual((self.root / "out.ll").read_text(), plain)

    def test_outcomes_as_remarks(self) -> None:
        self.write("k.c", KERNELS)
        remarks = self.tool("clang", "-O2", "-c", "k.c", *WITH_WEFT, "-Rpass-analysis=weft")
        self.assertEqual(remarks.count("remark:"), 2)
        self.assertEqual(remarks.count("normally runs is vectorized, and is contiguous"), 2)


if __name__ == "__main__":
    unittest.main()
