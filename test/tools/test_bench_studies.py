"""Drives the studies of bench, such as --sizes and --blas, mostly on programs with made-up times.

Needs WEFT_PLUGIN and WEFT_CLANG in the environment; CTest sets them.
"""

import ctypes.util
import json
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from xml.etree import ElementTree

TOOLS = Path(__file__).resolve().parents[2] / "tools" / "bench"

# A compiler whose program is a script, picked by the first pattern that its arguments match.
COMPILER = """#!/bin/sh
for program; do :; done
case "$*" in
{cases}
esac
printf '#!/bin/sh\\n%s\\n' "$body" > "$program" && chmod +x "$program"
"""
WEFT = "*-fpass-plugin=*"
BRIEF = ("--flags", "-DSIZED_SECONDS=0.001")


def script(seconds: str, result: str = "same") -> str:
    return f"echo {result}; echo seconds {seconds} >&2"


class StudyTest(unittest.TestCase):
    def setUp(self) -> None:
        self.directory = Path(self.enterContext(tempfile.TemporaryDirectory(prefix="a space ")))
        self.compiler = os.environ["WEFT_CLANG"]

    def pretend(self, scripts: dict[str, str]) -> None:
        path = self.directory / "cc"
        cases = "\n".join(f"{pattern}) body='{body}' ;;" for pattern, body in scripts.items())
        path.write_text(COMPILER.format(cases=cases))
        path.chmod(0o755)
        self.compiler = str(path)

    def tool(self, name: str, *arguments: str, status: int = 0) -> str:
        done = subprocess.run([sys.executable, TOOLS / f"{name}.py", *arguments],
                              cwd=self.directory, capture_output=True, text=True)
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        return done.stderr if status == 2 else done.stdout

    def study(self, name: str, *arguments: str, status: int = 0) -> str:
        return self.tool(name, "--plugin", os.environ["WEFT_PLUGIN"], "--cc", self.compiler,
                         "--runs", "1", *arguments, status=status)

    def shapes(self, file: str, tag: str) -> list[ElementTree.Element]:
        return ElementTree.parse(self.directory / file).findall(f".//{{*}}{tag}")

    def test_sizes_gives_tables_the_lowest_speedup_and_log_axes(self) -> None:
        self.pretend({f"{WEFT}lu.c*": script("8"), WEFT: script("4"), "*": script("$1")})
        table = self.study("sizes", "product", "lu", "--at", "4,8,16")
        self.assertRegex(table, r"16 +16\.0 s +4\.0 s +4\.00x")
        self.assertTrue(table.endswith("lowest speed-up: 0.50x, lu at n = 4\n"), table)
        dots = self.shapes("sizes.svg", "circle")
        for axis, direction in ("cx", 1), ("cy", -1):
            first, second, third = (float(dot.attrib[axis]) for dot in dots)
            self.assertGreater(direction * (second - first), 10)
            self.assertAlmostEqual(second - first, third - second, delta=0.2)
        [one] = [p for p in self.shapes("sizes.svg", "path") if "stroke-width" in p.attrib]
        self.assertEqual(one.attrib["d"].split()[-1], dots[0].attrib["cy"])

    def test_sizes_refuses_only_the_size_that_differs(self) -> None:
        self.pretend({WEFT: script("1", "$(($1 == 8))"), "*": script("2", "0")})
        table = self.study("sizes", "stencil", "--at", "4,8", status=1)
        self.assertRegex(table, r"4 .* 2\.00x\n8 .* differs")
        self.assertEqual(len(self.shapes("sizes.svg", "circle")), 1)

    def test_sizes_interleaves_until_its_patience_ends(self) -> None:
        self.pretend({WEFT: "printf w >>log;" + script("1"), "*": "printf b >>log;" + script("1")})
        self.study("sizes", "lu", "--at", "4", "--runs", "3", "--patience", "60")
        self.study("sizes", "lu", "--at", "4", "--runs", "3", "--patience", "0")
        self.assertEqual((self.directory / "log").read_text(), "bw" "wb" "bw" + "bw")

    def test_sizes_stops_when_the_baseline_fails(self) -> None:
        self.pretend({"*": "exit 3"})
        self.assertIn("exited with status 3", self.study("sizes", "lu", status=2))

    def test_sized_programs_agree_however_often_they_repeat(self) -> None:
        table = self.study("sizes", "--at", "19", "--base-flags", "-O0", *BRIEF)
        self.assertRegex(table, r"19( +\d+\.\d\dx){6}\n")

    def test_blas_gives_shares_and_refuses_a_wrong_order(self) -> None:
        self.pretend({
            "*-lopenblas*": script("0.02"),
            WEFT: script("0.05", '$(test "$2" = kji && echo wrong || echo same)'),
            "*": script("1"),
        })
        table = self.study("blas", "--size", "1000", status=1)
        self.assertRegex(table, r"its own pick\) +100\.0 +100%")
        self.assertRegex(table, r"Weft, jik +40\.0 +40%")
        self.assertRegex(table, r"Weft, kji +differs +-")

    @unittest.skipUnless(ctypes.util.find_library("openblas"), "needs libopenblas-dev")
    def test_openblas_and_every_order_agree_with_the_baseline(self) -> None:
        table = self.study("blas", "--size", "37", "--base-flags", "-O0", *BRIEF)
        self.assertRegex(table, r"OpenBLAS, \w+ .* 100%")

    def test_parallel_compares_the_gains_and_refuses_a_wrong_result(self) -> None:
        self.pretend({
            "*-weft-parallel*sweep*": script("1", "wrong"),
            "*-weft-parallel*": script("1.25"),
            "*BY_HAND*": script("10"),
            WEFT: script("2"),
            "*": script("20"),
        })
        table = self.study("parallel", status=1)
        self.assertRegex(table, r"product +\d+ +10\.00x +2\.00x +1\.60x +80%")
        self.assertRegex(table, r"sweep +\d+ +10\.00x +- +- +-")

    def test_plans_skips_equal_programs_and_finds_the_best(self) -> None:
        self.pretend({
            "*-weft-runner-up=2*": script("4"),
            "*-weft-l2-size=2048*": script("10"),
            "*-weft-disable=skew*": script("1", "wrong"),
            WEFT: script("5"),
            "*": script("20"),
        })
        table = self.study("plans", "matmul", "--l2-size", "4096", status=1)
        self.assertRegex(table, r"matmul +4 +runner-up=2 +25%")
        self.assertRegex(table, r"l2-size=2048 +10\.0000 s +2\.00x +150%")
        self.assertRegex(table, r"disable=skew +differs")
        self.assertNotIn("runner-up=1", table)

    def test_chart_draws_what_bench_wrote_on_a_log_axis(self) -> None:
        self.pretend({
            WEFT: script("1"),
            "*-polly*matvec*": script("1", "wrong"),
            "*-polly*": script("8"),
            "*": script("4"),
        })
        self.study("bench", "matmul", "matvec", "--json", "run.json")
        self.tool("bar_chart", "run.json", "--title", "a < b")
        weft, polly, _ = (bar.attrib for bar in self.shapes("run.svg", "rect")[2:])
        self.assertAlmostEqual(float(weft["width"]), 2 * float(polly["width"]), delta=0.2)
        self.assertAlmostEqual(float(polly["x"]) + float(polly["width"]), float(weft["x"]),
                               delta=0.2)
        words = {text.text for text in self.shapes("run.svg", "text")}
        self.assertLessEqual({"a < b", "4.00x", "0.50x", "differs"}, words)
        self.assertIn("no kernel named lu", self.tool("bar_chart", "run.json", "lu", status=2))

    def test_chart_refuses_other_json(self) -> None:
        (self.directory / "other.json").write_text(json.dumps([1]))
        self.assertIn("is not from", self.tool("bar_chart", "other.json", status=2))


if __name__ == "__main__":
    unittest.main()
