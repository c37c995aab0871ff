"""Each pass takes the odd types and control flow of llvm-stress, and leaves valid IR."""

import re
import unittest

from toolchain import OPT, PLUGIN, TOOLS, Scratch

SEEDS = range(40)
PASSES = ["weft-cse", "weft-licm", "weft-ivsr", "weft-unroll", "weft-unroll<count=3>", "weft-peel",
          "weft-peel<first=2;last=1>", "weft-nest", "weft-soa", "weft-call-fuse", "weft"]


class Stress(Scratch):
    def test_each_pass(self) -> None:
        modules = [f"{seed}.ll" for seed in SEEDS]
        for seed, module in zip(SEEDS, modules):
            self.call(TOOLS / "llvm-stress", f"-seed={seed}", f"-size={50 + 10 * seed}",
                      "-o", module)
        self.call(TOOLS / "llvm-link", *modules, "-o", "all.bc")
        applied: set[str] = set()
        for name in PASSES:
            with self.subTest(name):
                self.call(OPT, f"-load-pass-plugin={PLUGIN}", "-mtriple=x86_64-linux-gnu",
                          f"-passes={name}", "-weft-verify", "-weft-force", "-disable-output",
                          "-pass-remarks-output=remarks.yaml", "all.bc")
                applied.update(re.findall(r"!Passed\nPass: +weft-(\w+)",
                                          self.read("remarks.yaml").decode()))
        self.assertGreaterEqual(applied, {"cse", "licm", "unroll", "peel"})


if __name__ == "__main__":
    unittest.main()
