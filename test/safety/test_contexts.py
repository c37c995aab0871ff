"""Nests in coroutines, OpenMP regions and try blocks."""

import os
import re
import unittest

from toolchain import FORCED, INPUTS, OPT, PLUGIN, WEFT, Scratch, marked

SOURCE = INPUTS / "contexts.cpp"
OPENMP = os.environ["WEFT_OPENMP"]
FLAGS = ["--driver-mode=g++", "-std=c++20", "-Xclang", "-fopenmp", "-fno-openmp-extensions"]


class Contexts(Scratch):
    def build(self, *arguments: str) -> str:
        return self.clang(*FLAGS, *arguments, OPENMP, f"-Wl,-rpath,{os.path.dirname(OPENMP)}")

    def assert_rewritten(self, remarks: str) -> None:
        lines = {int(line) for line in re.findall(r"contexts.cpp:(\d+).*(?:jammed|reordered)",
                                                  remarks)}
        self.assertLessEqual({line for _, line in marked(SOURCE)}, lines, remarks)

    def test_same_output(self) -> None:
        self.build(str(SOURCE))
        wanted = self.call("./a.out").stdout
        self.assertIn("frame below 1 KiB: 1", wanted)
        for weft in WEFT, FORCED, [*FORCED, "-mllvm", "-weft-parallel"]:
            with self.subTest(weft=weft[-1]):
                self.assert_rewritten(self.build(*weft, str(SOURCE)))
                self.assertEqual(self.call("./a.out").stdout, wanted)

        with self.subTest("before the coroutine is split"):
            self.clang(*FLAGS, "-gline-tables-only", "-Xclang", "-disable-llvm-passes",
                       "-emit-llvm", "-c", SOURCE)
            remarks = self.call(OPT, f"-load-pass-plugin={PLUGIN}", "-passes=weft", "-weft-verify",
                                "-pass-remarks=weft", "contexts.bc", "-o", "early.bc").stderr
            self.assertIn("jammed", remarks)
            self.build("early.bc")
            self.assertEqual(self.call("./a.out").stdout, wanted)


if __name__ == "__main__":
    unittest.main()
