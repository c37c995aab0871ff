"""Flags that change what a program means, or what it may call."""

import unittest

from toolchain import (COUNTED, EVERY, FORCED, INPUTS, KERNELS, MAIN, NESTS, TOOLS, WEFT, Scratch,
                       passes)

# Clang may call these even in a freestanding program.
MEMORY = {"memset", "memcpy", "memmove"}
INTEGERS = {"ivsr", "unroll"}


class Meaning(Scratch):
    def test_wrapping_and_loose_aliasing(self) -> None:
        self.clang("-c", MAIN)
        for flags in ["-O3"], ["-fwrapv"], ["-fno-strict-aliasing"]:
            self.compare(flags, EVERY, "main.o")

    def test_rounding_mode(self) -> None:
        self.clang(KERNELS, MAIN, "-o", "nearest")
        self.clang("-frounding-math", "-DROUNDING=0x800", "-c", MAIN)
        self.compare(["-frounding-math"], INTEGERS | {"peel", "soa"}, "main.o", "-lm")
        self.assertNotEqual(self.call("./a.out").stdout, self.call("./nearest").stdout)


class NoLibrary(Scratch):
    def observe(self) -> set[str]:
        return set(self.call(TOOLS / "llvm-nm", "-uj", "kernels.o").stdout.split()) - MEMORY

    def test_freestanding(self) -> None:
        self.clang("-c", MAIN)
        self.compare(["-ffreestanding"], EVERY, "main.o")

    def test_own_allocator_is_still_called(self) -> None:
        for flag, removes in ("-fbuiltin", True), ("-fno-builtin", False):
            remarks = self.clang(flag, *WEFT, "-c", KERNELS)
            self.assertEqual("dropped those stores" in remarks, removes, flag)

    def test_32_bits(self) -> None:
        for processor, expected in ("pentium4", NESTS | INTEGERS), ("i686", INTEGERS):
            flags = ["-m32", f"-march={processor}", "-static", "-nostdlib", "-fno-pic"]
            self.clang(*flags, "-ffreestanding", "-c", MAIN, INPUTS / "bare.c")
            self.compare(flags, expected, "main.o", "bare.o")

    def test_guards_pass_on_32_bits(self) -> None:
        flags = ["-m32", "-march=pentium4", "-static", "-nostdlib", "-fno-pic", "-DCOUNT_RUNS"]
        self.clang(*flags, "-ffreestanding", "-c", MAIN, INPUTS / "bare.c")
        self.clang(*flags, *WEFT, *COUNTED, KERNELS, "main.o", "bare.o")
        self.assertGreaterEqual(int(self.call("./a.out").stderr, 16), len(NESTS))

    def test_other_32_bit_targets_call_nothing_new(self) -> None:
        for target in (["--target=armv7a-linux-gnueabihf", "-march=armv7-a"],
                       ["--target=riscv32", "-march=rv32imfd"]):
            with self.subTest(target=target):
                self.clang(*target, "-c", KERNELS)
                before = self.observe()
                self.assertIn("fuse", passes(self.clang(*target, *FORCED, "-c", KERNELS)))
                self.assertLessEqual(self.observe(), before)


if __name__ == "__main__":
    unittest.main()
