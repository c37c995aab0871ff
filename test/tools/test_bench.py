"""Drives tools/bench as a user does, on programs that report made-up times.

Needs WEFT_PLUGIN and WEFT_CLANG in the environment; CTest sets them.
"""

import json
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

BENCH = Path(__file__).resolve().parents[2] / "tools" / "bench" / "bench.py"

# Lets a program tell which variant it is.
COMPILER = """#!/bin/sh
case "$*" in
  *-fpass-plugin=*) set -- -DWEFT=1 -DPOLLY=0 "$@" ;;
  *-polly-vectorizer*) set -- -DWEFT=0 -DPOLLY=1 "$@" ;;
  *) set -- -DWEFT=0 -DPOLLY=0 "$@" ;;
esac
exec "$WEFT_CLANG" "$@"
"""


def seconds(expression):
    return f'fprintf(stderr, "seconds %f\\n", (double)({expression}));'


class BenchTest(unittest.TestCase):
    def setUp(self):
        self.directory = Path(self.enterContext(tempfile.TemporaryDirectory(prefix="a space ")))
        self.compiler = self.directory / "cc"
        self.compiler.write_text(COMPILER)
        self.compiler.chmod(0o755)

    def write(self, name, body):
        headers = "".join(f"#include <{header}.h>\n" for header in ("stdio", "stdlib", "unistd"))
        (self.directory / name).write_text(f"{headers}int main(void) {{\n{body}\n}}\n")

    def bench(self, *arguments, status=0):
        done = subprocess.run(
            [sys.executable, BENCH, "--plugin", os.environ["WEFT_PLUGIN"], "--cc", self.compiler,
             "--runs", "1", *arguments],
            cwd=self.directory, capture_output=True, text=True,
        )
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        return done

    def measure(self, body, *arguments, status=0):
        """The JSON record of a program with this body."""
        self.write("own.c", body)
        done = self.bench("own.c", "--json", "-", *arguments, status=status)
        return json.loads(done.stdout)["kernels"][0]

    def test_speedups_and_their_geometric_mean(self):
        self.write("two.c", seconds("WEFT ? 1 : 2"))
        self.write("eight.c", seconds("WEFT ? 1 : 8"))
        table = self.bench("two.c", "eight.c", "--no-polly", "--json", "out.json").stdout
        self.assertRegex(table, r"eight +8\.0000 s +8\.00x")
        self.assertRegex(table, r"geometric mean +4\.00x")
        self.assertNotIn("Polly", table)
        means = json.loads((self.directory / "out.json").read_text())["geometric_means"]
        self.assertAlmostEqual(means["weft"]["speedup"], 4)

    def test_order_rotates_and_best_time_is_kept(self):
        log = 'FILE *log = fopen("log", "a"); fputc(WEFT ? 119 : POLLY ? 112 : 98, log);'
        kernel = self.measure(log + seconds("1 + labs(ftell(log) - 6)"), "--runs", "3")
        self.assertEqual((self.directory / "log").read_text(), "bwp" "wpb" "pbw")
        self.assertEqual(kernel["variants"]["baseline"]["all_seconds"], [6, 1, 3])
        self.assertEqual(kernel["variants"]["baseline"]["seconds"], 1)

    def test_differing_checksum_is_refused(self):
        self.write("own.c", 'printf("checksum %d\\n", WEFT);' + seconds("WEFT ? 1 : 9"))
        table = self.bench("own.c", "--no-polly", status=1).stdout
        self.assertRegex(table, r"own +9\.0000 s +differs")
        self.assertNotIn("9.00x", table)

    def test_last_byte_of_large_binary_output_counts(self):
        body = "for (int i = 0; i < 3000000; i++) putchar(i); putchar(254 + WEFT);"
        variants = self.measure(body, status=1)["variants"]
        self.assertEqual(variants["weft"]["status"], "differs")
        self.assertEqual(variants["polly"]["status"], "ok")

    def test_differing_exit_status_is_refused(self):
        weft = self.measure("return WEFT;", "--no-polly", status=1)["variants"]["weft"]
        self.assertEqual((weft["status"], weft["speedup"]), ("differs", None))

    def test_wrong_result_from_polly_is_shown_but_is_no_failure(self):
        polly = self.measure('printf("%d", POLLY);')["variants"]["polly"]
        self.assertEqual((polly["status"], polly["speedup"]), ("differs", None))

    def test_baseline_that_disagrees_with_itself_gives_no_speedup(self):
        body = 'FILE *log = fopen("log", "a"); fputc(0, log); printf("%d", ftell(log) > 3);'
        variants = self.measure(body, "--no-polly", "--runs", "2", status=1)["variants"]
        self.assertEqual(variants["baseline"]["status"], "differs")
        self.assertIsNone(variants["weft"]["speedup"])

    def test_program_without_seconds_is_timed_by_the_wall_clock(self):
        kernel = self.measure("usleep(50000);", "--no-polly")
        self.assertEqual(kernel["timer"], "wall-clock")
        self.assertGreaterEqual(kernel["variants"]["weft"]["seconds"], 0.05)

    def test_hang_is_ended(self):
        kernel = self.measure("sleep(60);", "--no-polly", "--timeout", "0.3", status=1)
        self.assertEqual(kernel["variants"]["baseline"]["status"], "timed-out")

    def test_by_hand_branch_and_extra_flags(self):
        (self.directory / "more.c").write_text("int slow = SLOW;\n")
        body = f"extern int slow;\n#ifdef BY_HAND\nslow = 2;\n#endif\n{seconds('slow')}"
        kernel = self.measure(
            body, "--no-polly", "--by-hand", "--flags", "-DSLOW=6", "--flags", "more.c"
        )
        self.assertEqual(kernel["variants"]["by_hand"]["speedup"], 3)

    def test_file_that_does_not_compile(self):
        self.write("own.c", "return undeclared_name;")
        table = self.bench("own.c", status=1).stdout
        self.assertRegex(table, r"(?s)does not compile.*error: .*undeclared_name")

    def test_file_or_case_that_does_not_exist(self):
        self.assertIn("'absent.c': no such file", self.bench("absent.c", status=2).stderr)
        self.assertRegex(self.bench("matmull", status=2).stderr, "the cases are .* matmul,")

    def test_folder_gives_every_program_directly_in_it(self):
        (self.directory / "mine" / "deeper.c").mkdir(parents=True)
        for name in ("mine/b.c", "mine/a.c", "mine/shared.h", "mine/deeper.c/c.c", "own.c"):
            self.write(name, seconds(1))
        done = self.bench("mine", "own.c", "--no-polly", "--json", "-")
        names = [kernel["name"] for kernel in json.loads(done.stdout)["kernels"]]
        self.assertEqual(names, ["a", "b", "own"])

    def test_folder_with_a_main_file_is_one_program(self):
        (self.directory / "whole").mkdir()
        self.write("whole/main.c", "int cost(void);" + seconds("cost()"))
        (self.directory / "whole/cost.c").write_text("int cost(void) { return WEFT ? 1 : 3; }")
        table = self.bench("whole", "--no-polly").stdout
        self.assertRegex(table, r"whole +3\.0000 s +3\.00x")

    def test_folder_without_programs(self):
        (self.directory / "empty").mkdir()
        self.assertIn("'empty' holds no source file", self.bench("empty", status=2).stderr)

    def test_fortran_is_skipped_without_its_compiler(self):
        table = self.bench("assumed-shape", "--fc", "absent-flang").stdout
        self.assertIn("absent-flang is not installed", table)


if __name__ == "__main__":
    unittest.main()
