"""A user's project in a temporary folder, for the tests of the weft program.

The environment names the program (WEFT_PROGRAM), the plugin (WEFT_PLUGIN) and LLVM's bin
folder (WEFT_TOOLS).
"""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any

PROGRAM = os.environ["WEFT_PROGRAM"]
PLUGIN = os.environ["WEFT_PLUGIN"]
TOOLS = Path(os.environ["WEFT_TOOLS"])
RECORD = "-fsave-optimization-record"
WITH_WEFT = (f"-fpass-plugin={PLUGIN}", f"-fplugin={PLUGIN}")

# Weft must reorder the first nest. LLVM vectorizes the second on its own.
KERNELS = """\
void blend(int n, float *out, const float *in) {
  for (int x = 0; x < n; x++)
    for (int y = 0; y < n; y++)
      out[y * n + x] += in[y * n + x];
}
float gain(float);
void scale(int n, long step, float *a) {
  for (int i = 0; i < n; i++)
    a[i] = 3 * a[i];
}
"""
STRIDED = KERNELS.replace("a[i] = 3 * a[i]", "a[i * step] = 3 * a[i * step]")


class ProjectTest(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.root = Path(folder.name).resolve()

    def write(self, name: str, text: str | bytes) -> Path:
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode() if isinstance(text, str) else text)
        return path

    def tool(self, name: str, *arguments: str, cwd: str = ".") -> str:
        """Runs one of LLVM's programs, and returns what it printed."""
        (self.root / cwd).mkdir(parents=True, exist_ok=True)
        done = subprocess.run([str(TOOLS / name), *arguments], cwd=self.root / cwd,
                              capture_output=True, text=True)
        self.assertEqual(done.returncode, 0, done.stderr)
        return done.stdout + done.stderr

    def build(self, text: str | bytes, *flags: str, name: str = "k.c", out: str = "build") -> None:
        """Compiles from the build folder, as CMake does."""
        self.tool("clang", "-O2", "-c", RECORD, *WITH_WEFT, *flags, str(self.write(name, text)),
                  cwd=out)

    def weft(self, *arguments: str, status: int = 0) -> str:
        done = subprocess.run([PROGRAM, *arguments], cwd=self.root, capture_output=True, text=True)
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        return done.stdout + done.stderr

    def lock(self, text: str, *flags: str, name: str = "k.c") -> str:
        self.build(text, *flags, name=name)
        return self.write("weft.lock", self.weft("baseline", "build")).read_text()

    def check(self, status: int, *parts: str) -> str:
        output = self.weft("check", "build", status=status)
        for part in parts:
            self.assertIn(part, output)
        return output

    def nests(self, *arguments: str) -> list[Any]:
        return list(json.loads(self.weft("report", "build", "--format=json", *arguments))["nests"])

    def verdicts(self) -> dict[int, tuple[Any, ...]]:
        """For the line of each innermost loop: vectorized, contiguous, and the reason codes."""
        return {loop["line"]: (loop["vectorized"], loop["contiguous"],
                               *(reason["code"] for reason in loop["reasons"]))
                for nest in self.nests() for loop in nest["loops"]}
