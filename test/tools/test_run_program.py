"""The runner of the execution tests must fail when it should.

Needs WEFT_PLUGIN, WEFT_CLANG and WEFT_OPENMP in the environment; CTest sets them.
"""

import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

RUNNER = Path(__file__).resolve().parents[1] / "exec" / "run_program.py"

# Stands in for a miscompile: defines WRONG when given the argument in $TRIGGER.
COMPILER = """#!/bin/sh
for argument; do [ "$argument" = "$TRIGGER" ] && exec "$WEFT_CLANG" -DWRONG=1 "$@"; done
exec "$WEFT_CLANG" -DWRONG=0 "$@"
"""


class RunProgramTest(unittest.TestCase):
    def assert_fails(self, message, body, trigger="never", options=()):
        directory = Path(self.enterContext(tempfile.TemporaryDirectory()))
        source, compiler = directory / "fused.c", directory / "cc"
        source.write_text(f"#include <stdio.h>\nint main(int argc, char **argv) {{\n{body}\n}}\n")
        compiler.write_text(COMPILER)
        compiler.chmod(0o755)
        done = subprocess.run(
            [sys.executable, RUNNER, source, "--compiler", compiler, "--include", directory,
             "--plugin", os.environ["WEFT_PLUGIN"], *options],
            env={**os.environ, "TRIGGER": trigger}, capture_output=True, text=True,
        )
        self.assertEqual(done.returncode, 1, done.stdout + done.stderr)
        self.assertIn(message, done.stdout)

    def test_changed_checksum(self):
        body = 'printf("checksum %d\\n", WRONG);'
        for trigger in ("-fpass-plugin=" + os.environ["WEFT_PLUGIN"], "-weft-force"):
            with self.subTest(trigger):
                self.assert_fails("Weft changed the output", body, trigger)

    def test_checksum_changed_only_by_the_link(self):
        trigger = "--load-pass-plugin=" + os.environ["WEFT_PLUGIN"]
        body = 'printf("checksum %d\\n", WRONG);'
        self.assert_fails("Weft changed the output", body, trigger, ["--lto"])

    def test_checksum_changed_only_by_threads(self):
        options = ["--openmp", os.environ["WEFT_OPENMP"]]
        body = 'printf("checksum %d\\n", WRONG);'
        self.assert_fails("Weft changed the output", body, "-weft-parallel", options)

    def test_checksum_changed_only_in_a_later_run(self):
        body = 'printf("checksum %d\\n", argc > 2 && WRONG);\n// weft-run: a\n// weft-run: a b'
        self.assert_fails("Weft changed the output", body, "-weft-force")

    def test_changed_exit_status(self):
        self.assert_fails("status 1", 'puts("checksum 0"); return WRONG;', "-weft-force")

    def test_program_without_checksum(self):
        self.assert_fails("prints no 'checksum", 'puts("hello");')

    def test_expectation_is_not_met_by_the_name_of_the_file(self):
        self.assert_fails("no remark matches 'fused'", 'puts("checksum 0");\n// weft-expect: fused')


if __name__ == "__main__":
    unittest.main()
