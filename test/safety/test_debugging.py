"""Debug information is valid and useful, and changes no instruction."""

import re
import unittest

from toolchain import COUNTED, EVERY, FORCED, KERNELS, MAIN, TOOLS, WEFT, Scratch, marked, passes


class Debugging(Scratch):
    def code(self) -> bytes:
        self.call(TOOLS / "llvm-objcopy", "-O", "binary", "-j", ".text", "kernels.o", "text")
        return self.read("text")

    def test_same_code_and_valid_information(self) -> None:
        for weft in WEFT, FORCED, [*FORCED, "-mllvm", "-weft-parallel"]:
            with self.subTest(weft=weft[-1]):
                # Remarks would turn on line tables.
                self.assertEqual(self.clang(*weft, "-Rno-pass", "-c", KERNELS), "")
                plain = self.code()
                applied = passes(self.clang(*weft, "-g", "-c", KERNELS))
                self.assertGreaterEqual(applied, EVERY if weft is WEFT else {"call-fuse", "soa"})
                self.assertTrue(self.code() == plain)
                self.call(TOOLS / "llvm-dwarfdump", "--verify", "kernels.o")

    def test_breakpoints_in_fast_versions(self) -> None:
        """Only fast versions run until main reaches its small sizes."""
        self.clang("-O0", "-g", "-c", MAIN)
        # GDB stops in only one of the copies that LLVM itself makes of a loop.
        remarks = self.clang(*WEFT, *COUNTED, "-g", "-fno-vectorize", "-mllvm",
                             "-unroll-runtime=false", KERNELS, "main.o")
        self.assertGreaterEqual(passes(remarks), EVERY)
        bodies, ((_, small),) = marked(KERNELS), marked(MAIN)
        script = [f"tbreak kernels.c:{line}" for _, line in bodies]
        script += [f"tbreak main.c:{small}", "run", *["continue"] * len(bodies),
                   "print weft_original_runs"]
        log = self.call("gdb", "-nx", "-batch", "-iex", "set debuginfod enabled off",
                        *[f"--eval-command={line}" for line in script], "./a.out").stdout
        stops = re.findall(r"^(\d+)\t.* // (\w+)$", log, re.MULTILINE)
        self.assertEqual([(name, int(line)) for line, name in stops], [*bodies, ("small", small)],
                         log)
        self.assertIn("$1 = 0\n", log)


if __name__ == "__main__":
    unittest.main()
