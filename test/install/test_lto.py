"""Full LTO and ThinLTO with lld."""

import re
import unittest

from workspace import CHECKOUT, CLANG, MAJOR, REORDERED, Workspace, examples

REMINDER = "Weft did not run"
# The remarks of the passes that restructure loops. Merging equal values again harms nothing.
RESTRUCTURING = "#+-Rpass=weft-[^c]"


class Lto(Workspace):
    prefix_name = "prefix"

    def compile(self, *options: str) -> str:
        return self.run_tool(CLANG, "-O3", *self.flags(), *options, "-c", "main.c", "kernel.c")

    def link(self, *options: str, fails: bool = False) -> str:
        return self.run_tool(
            CLANG, "-O3", "-fuse-ld=lld", *options, "main.o", "kernel.o", "-o", "app", fails=fails)

    def test_thin_example(self) -> None:
        self.assert_optimized(self.shell(*examples("LTO")))
        self.assertNotIn(b"__weft", self.read("app"))

    def test_link_without_weft_warns_once(self) -> None:
        page = (CHECKOUT / "docs/build-systems.md").read_text()
        (message,) = re.findall(f"{REMINDER}.*", page)
        for mode in "-flto", "-flto=thin":
            self.compile(mode)
            for options in ["-O3"], ["-O1", *self.flags("--link")], ["-O0", *self.flags("--link")]:
                with self.subTest(mode=mode, options=options[:1]):
                    self.assertEqual(self.link(mode, *options).count(f": {message}\n"), 1)
            self.assertIn(REMINDER, self.link(mode, "-Wl,--fatal-warnings", fails=True))
            self.assertNotIn(REMINDER, self.link(mode, *self.flags("--link")))

    def test_library_warns_in_a_link_without_weft(self) -> None:
        self.compile("-flto=thin")
        self.run_tool(f"llvm-ar-{MAJOR}", "rc", "libkernel.a", "kernel.o")
        self.assertIn(REMINDER, self.run_tool(CLANG, "-fuse-ld=lld", "main.c", "libkernel.a"))

    def test_no_warning_where_nothing_is_lost(self) -> None:
        for options in (["-flto", "-mllvm", "-weft-before-link"], ["-flto=thin", "-O1"],
                        ["-flto=thin", "-ffat-lto-objects"]):
            with self.subTest(options=options):
                self.compile(*options)
                self.assertNotIn(REMINDER, self.link())
        self.write("main.c", "int main(void) {}")
        self.write("kernel.c", "int has_no_loop(int x) { return x; }")
        self.compile("-flto=thin")
        self.assertNotIn(REMINDER, self.link("-flto=thin"))

    def test_full(self) -> None:
        log = self.compile("-flto")
        self.assertNotIn(REORDERED, self.link("-flto", *self.flags("--link")))
        self.assert_optimized(log)

    def test_nest_that_calls_into_another_file(self) -> None:
        for mode in ["-flto=thin"] + ["-flto"] * (MAJOR >= 22):
            with self.subTest(mode=mode):
                start = [CLANG, "-O3", mode, *self.flags(), "-c"]
                self.run_tool(*start, "main.c")
                self.run_tool(*start, "-DMIX", "accessor.c", "-o", "mix.o")
                self.assertNotIn(REORDERED, self.run_tool(*start, "accessor.c", "-o", "kernel.o"))
                self.assert_optimized(self.link(mode, *self.flags("--link"), "mix.o"))

    @unittest.skipIf(MAJOR < 22, "LLVM 19 does not run Weft in a full LTO link")
    def test_nothing_is_transformed_twice(self) -> None:
        """Forced, so that only their marks keep the passes from finished loops."""
        self.environment["CCC_OVERRIDE_OPTIONS"] = RESTRUCTURING
        cases = CHECKOUT / "tools/bench/cases"
        names = ["gram-matrix", "lu-doolittle", "iv-multiply", "peel-first", "const-convolution"]
        sources = [cases / f"{name}.c" for name in names]
        sources += [CHECKOUT / f"test/exec/cases/{name}.c"
                    for name in ("licm-accumulator", "ivsr-index")]
        passes: set[str] = set()
        for source in sources:
            with self.subTest(source=source.name):
                # A body that the link drops for its rounding is rightly transformed again.
                start = [CLANG, "-O3", "-flto", "-ffp-contract=off", "-fno-caret-diagnostics"]
                before = self.run_tool(*start, *self.flags(), "-mllvm", "-weft-force", "-c",
                                       f"-I{cases}", source, "-o", "case.o")
                after = self.run_tool(*start, *self.flags("--link"), "-Wl,-mllvm,-weft-force",
                                      "case.o", "-lm")
                passes.update(re.findall(r"-Rpass=weft-(\w+)", before))
                line = re.compile(rf"{source.name}:\d+")
                self.assertFalse(set(line.findall(before)) & set(line.findall(after)), after)
        self.assertGreater(passes, {"licm", "ivsr", "peel", "unroll"})


if __name__ == "__main__":
    unittest.main()
