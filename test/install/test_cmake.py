"""find_package(Weft) on an installation."""

import json
import shlex
import shutil
import unittest

from workspace import CLANG, MAJOR, REORDERED, Workspace, examples

PROJECT, COMMANDS = examples("CMake")
WITH_CLANG = f"-DCMAKE_C_COMPILER={CLANG}"
WITH_LTO = "-DCMAKE_INTERPROCEDURAL_OPTIMIZATION=ON"


class FindPackage(Workspace):
    def configure(self, project: str, *options: str, fails: bool = False) -> str:
        self.write("CMakeLists.txt", project)
        log = self.run_tool("cmake", "-B", "build", "-GNinja", "-DCMAKE_BUILD_TYPE=Release",
                            *options, fails=fails)
        return " ".join(log.split())

    def build(self) -> str:
        return self.run_tool("cmake", "--build", "build", "-j1")

    def assert_flags_of_weft(self, *kinds: list[str]) -> None:
        commands = self.run_tool("ninja", "-C", "build", "-t", "commands")
        words = json.dumps(shlex.split(commands))
        for options in kinds:
            self.assertIn(json.dumps(self.flags(*options))[1:-1], words)

    def test_example_and_update(self) -> None:
        self.write("CMakeLists.txt", PROJECT)
        self.assert_optimized(self.shell(COMMANDS), "build/app")
        self.assertNotIn(REORDERED, self.build())
        self.update_plugin()
        self.assert_optimized(self.build(), "build/app")

    @unittest.skipIf(MAJOR < 22, "Debian installs the OpenMP runtime for one version at a time")
    def test_threads_with_lto(self) -> None:
        self.configure(PROJECT.replace("Weft::Optimize", "Weft::Parallel"), WITH_CLANG, WITH_LTO)
        log = self.build()
        self.assert_optimized(log, "build/app")
        self.assertIn("threaded", log)
        self.assert_flags_of_weft(["--parallel"], ["--parallel", "--link"])

    def test_cxx_library_with_lto(self) -> None:
        """The library's user gets the flags for the link."""
        for name in "main", "kernel":
            shutil.copy(self.folder / f"{name}.c", self.folder / f"{name}.cpp")
        self.configure("""
            cmake_minimum_required(VERSION 3.20)
            project(App CXX)
            find_package(Weft REQUIRED)
            find_package(Weft REQUIRED)
            add_library(kernel STATIC kernel.cpp)
            target_link_libraries(kernel PRIVATE Weft::Optimize)
            add_executable(app main.cpp)
            target_link_libraries(app PRIVATE kernel)
            """, f"-DCMAKE_CXX_COMPILER=clang++-{MAJOR}", WITH_LTO)
        self.assert_optimized(self.build(), "build/app")
        self.assert_flags_of_weft([], ["--link"])

    @unittest.skipIf(MAJOR < 22, "Fortran is supported from flang-22")
    def test_fortran(self) -> None:
        project = PROJECT.replace("App C", "App Fortran").replace("main.c kernel.c", "app.f90")
        self.configure(project, f"-DCMAKE_Fortran_COMPILER=flang-{MAJOR}",
                       "-DCMAKE_Fortran_FLAGS=-O3 -Rpass=weft")
        self.assert_optimized(self.build(), "build/app")
        self.assert_flags_of_weft(["--fortran"], ["--link"])

    def test_compile_only_keeps_the_linker(self) -> None:
        self.configure(PROJECT.replace("Optimize", "CompileOnly"), WITH_CLANG)
        self.assert_optimized(self.build(), "build/app")
        self.assertNotIn(b"Linker: ", self.read("build/app"))

    def test_wrong_compiler(self) -> None:
        log = self.configure(PROJECT, "-DCMAKE_C_COMPILER=gcc", fails=True)
        self.assertIn(f"This Weft works only in {CLANG}, but the C compiler is GNU", log)
        self.assertIn(WITH_CLANG, log)

    def test_wrong_version_of_clang(self) -> None:
        # CMake reads a compiler's version from this macro.
        log = self.configure(PROJECT, WITH_CLANG,
                             "-DCMAKE_C_FLAGS=-U__clang_major__ -D__clang_major__=17", fails=True)
        self.assertIn(f"works only in {CLANG}, but the C compiler is Clang 17.", log)

    def test_wrong_version_of_weft(self) -> None:
        log = self.configure(PROJECT.replace("Weft 0.1", "Weft 99"), WITH_CLANG, fails=True)
        self.assertIn('compatible with requested version "99"', log)

    def test_language_left_to_another_compiler(self) -> None:
        self.write("other.cpp", "int other() { return 0; }")
        project = PROJECT.replace("App C", "App C CXX").replace("kernel.c", "kernel.c other.cpp")
        options = [WITH_CLANG, "-DCMAKE_CXX_COMPILER=g++"]
        self.assertIn("the CXX compiler is GNU", self.configure(project, *options, fails=True))
        self.assertIn("but not 'C++'",
                      self.configure(project, "-DWEFT_LANGUAGES=C++", fails=True))
        self.configure(project, "-DWEFT_LANGUAGES=C")
        self.assert_optimized(self.build(), "build/app")


if __name__ == "__main__":
    unittest.main()
