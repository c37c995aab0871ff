"""A scratch folder, and the ways to build and run the programs of Inputs/ in it."""

import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[2]
INPUTS = Path(__file__).resolve().parent / "Inputs"
KERNELS, MAIN = INPUTS / "kernels.c", INPUTS / "main.c"
PLUGIN = os.environ["WEFT_PLUGIN"]
TOOLS = Path(os.environ["WEFT_TOOLS"])
CLANG, OPT = TOOLS / "clang", TOOLS / "opt"

# The small last cache lets streams start on small arrays.
WEFT = [f"-fpass-plugin={PLUGIN}", "-Xclang", "-load", "-Xclang", PLUGIN,
        "-mllvm", "-weft-l3-size=65536"]
FORCED = [*WEFT, "-mllvm", "-weft-force"]
COUNTED = ["-mllvm", "-weft-count-runs"]
# The pass that rewrites each function of kernels.c.
NESTS = {"jam", "skew", "stream", "fuse", "call-fuse"}
EVERY = NESTS | {"licm", "ivsr", "unroll", "peel", "soa"}


def marked(source: Path) -> list[tuple[str, int]]:
    """The lines that end in a comment of one word, with that word."""
    return [(found[1], number) for number, line in enumerate(source.read_text().splitlines(), 1)
            if (found := re.search(r"\S // (\w+)$", line))]


def passes(remarks: str) -> set[str]:
    return set(re.findall(r"\[-Rpass=weft-([\w-]+)\]", remarks))


class Scratch(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory(prefix="weft-safety-")))

    def call(self, *command: str | Path, fails: bool = False,
             **environment: str) -> subprocess.CompletedProcess[str]:
        done = subprocess.run(command, cwd=self.folder, env=os.environ | environment, text=True,
                              stdin=subprocess.DEVNULL, capture_output=True, timeout=900)
        self.assertEqual(done.returncode != 0, fails, f"{command}\n{done.stdout}{done.stderr}")
        return done

    def clang(self, *arguments: str | Path, **environment: str) -> str:
        """Returns the remarks. A later flag overrides those given here."""
        return self.call(CLANG, "-O2", "-march=x86-64-v3", "-Rpass=weft", "-fno-caret-diagnostics",
                         "-Qunused-arguments", *arguments, **environment).stderr

    def read(self, name: str) -> bytes:
        return (self.folder / name).read_bytes()

    def compare(self, flags: list[str], expected: set[str], *link: str | Path) -> None:
        """Links kernels.c with `link`, and runs it without Weft, with it, and forced."""
        def build(*weft: str) -> set[str]:
            remarks = self.clang(*flags, *weft, "-c", KERNELS)
            self.clang(*flags, "kernels.o", *link)
            return passes(remarks)

        build()
        wanted, before = self.call("./a.out").stdout, self.observe()
        self.assertGreaterEqual(len(wanted.split()), 20)
        for weft in WEFT, FORCED:
            with self.subTest(flags=flags, forced=weft is FORCED):
                applied = build(*weft)
                # Forced, weft-nest takes some loops before their usual pass can.
                self.assertTrue(applied >= (expected if weft is WEFT else expected - {"licm"}),
                                applied)
                done = self.call("./a.out")
                self.assertEqual((done.stdout, done.stderr), (wanted, ""))
                self.assertEqual(self.observe(), before)

    def observe(self) -> object:
        """What else must be the same after each run of `compare`."""
        return None
