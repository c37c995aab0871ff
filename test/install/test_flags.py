"""`weft flags` on command lines, in Make and in Meson."""

import shlex
import unittest

from workspace import CLANG, MAJOR, Workspace, examples


class InShell(Workspace):
    prefix_name = "prefix"

    def test_example(self) -> None:
        self.assert_optimized(self.shell(*examples("weft flags")))

    @unittest.skipIf(MAJOR < 22, "Debian installs the OpenMP runtime for one version at a time")
    def test_threads(self) -> None:
        log = self.shell(*examples("Threads"))
        self.assert_optimized(log)
        self.assertIn("threaded", log)


class WithOddPath(Workspace):
    prefix_name = "it's a préfixe"

    def test_quoted_words_are_the_lines(self) -> None:
        for options in (), ("--link",), ("--fortran",):
            quoted = self.run_tool("weft", "flags", *options)
            self.assertEqual(shlex.split(quoted), self.flags(*options))

    def test_make(self) -> None:
        self.write("Makefile", *examples("Make"))
        self.assert_optimized(self.run_tool("make"))


class Flags(Workspace):
    def test_meson(self) -> None:
        project, commands = examples("Meson")
        self.write("meson.build", project)
        self.assert_optimized(self.shell(commands), "build/app")

    def test_cxx(self) -> None:
        self.assert_optimized(self.run_tool(
            f"clang++-{MAJOR}", "-O2", *self.flags(), "-xc++", "main.c", "kernel.c", "-o", "app"))

    @unittest.skipIf(MAJOR < 22, "Fortran is supported from flang-22")
    def test_fortran(self) -> None:
        link = self.flags("--link")
        for lto in ["-fno-lto"], ["-flto", *link], ["-flto=thin", *link]:
            with self.subTest(lto=lto[:1]):
                self.assert_optimized(self.run_tool(
                    f"flang-{MAJOR}", "-O3", "-Rpass=weft", *self.flags("--fortran"), *lto,
                    "app.f90", "-o", "app"))

    def test_opt(self) -> None:
        self.run_tool(CLANG, "-O2", "-Xclang", "-disable-llvm-passes", "-c", "-emit-llvm",
                      "kernel.c")
        log = self.run_tool(f"opt-{MAJOR}", f"-load-pass-plugin={self.plugin}", "-passes=weft",
                            "-pass-remarks=weft", "kernel.bc", "-o", "weft.bc")
        self.run_tool(CLANG, "main.c", "weft.bc", "-o", "app")
        self.assert_optimized(log)

    def test_other_jobs_take_the_flags_quietly(self) -> None:
        del self.environment["CCC_OVERRIDE_OPTIONS"]
        self.write("empty.S", "")
        for job in ["-c", "empty.S"], ["-c", "main.c", "kernel.c"], ["main.o", "kernel.o"]:
            self.assertEqual(self.run_tool(CLANG, *self.flags(), *job), "")

    def test_through_a_link_to_the_program(self) -> None:
        (self.folder / "weft").symlink_to(self.prefix / "bin/weft")
        self.assertIn(str(self.plugin), self.run_tool("./weft", "flags"))

    def test_missing_plugin(self) -> None:
        self.plugin.unlink()
        self.assertIn(f"cannot read the plugin: '{self.plugin}'",
                      self.run_tool("weft", "flags", fails=True))

    def test_comma_in_path(self) -> None:
        self.use(self.prefix.rename(self.root / "a,b"))
        self.assertIn("comma", self.run_tool("weft", "flags", "--link", fails=True))


if __name__ == "__main__":
    unittest.main()
