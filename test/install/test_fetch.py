"""FetchContent from a git URL."""

import shutil
import unittest

from workspace import CHECKOUT, CLANG, MAJOR, REORDERED, Workspace, examples

# Unoptimized, the plugin builds in less than half the time.
QUICKLY = f"-DWEFT_CMAKE_ARGS=-DCMAKE_BUILD_TYPE=None;-DCMAKE_CXX_COMPILER=clang++-{MAJOR}"


class Fetch(Workspace):
    def install(self) -> None:
        """Publishes the working tree, which may be ahead of its last commit."""
        self.origin = self.root / "origin"
        for folder in "include", "lib", "passes", "tools":
            shutil.copytree(CHECKOUT / folder, self.origin / folder)
        shutil.copy(CHECKOUT / "CMakeLists.txt", self.origin)
        self.run_tool("git", "init", "--initial-branch=main", self.origin)
        self.publish()
        self.write("CMakeLists.txt", *examples("FetchContent"))

    def publish(self) -> None:
        git = ["git", "-C", str(self.origin), "-c", "user.name=Test", "-c", "user.email=test"]
        self.run_tool(*git, "add", ".")
        self.run_tool(*git, "commit", "--no-gpg-sign", "--message=Publish")

    def configure(self, *options: str, fails: bool = False) -> str:
        return self.run_tool("cmake", "-B", "build", "-GNinja", "-DCMAKE_BUILD_TYPE=Release",
                             f"-DWEFT_URL={self.origin.as_uri()}", *options, fails=fails)

    def build(self) -> str:
        return self.run_tool("cmake", "--build", "build")

    def test_build_and_update(self) -> None:
        # The plugin could not be built or loaded with either of these.
        self.environment["CXXFLAGS"] = "-fsanitize=address"
        self.configure(f"-DCMAKE_C_COMPILER={CLANG}", "-DCMAKE_INTERPROCEDURAL_OPTIMIZATION=ON",
                       QUICKLY)
        self.assert_optimized(self.build(), "build/app")
        self.assertNotIn(REORDERED, self.build())

        with open(self.origin / "passes/Plugin.cpp", "a") as source:
            source.write("// A new version.\n")
        self.publish()
        self.configure()
        self.assert_optimized(self.build(), "build/app")

    def test_wrong_compiler(self) -> None:
        log = self.configure("-DCMAKE_C_COMPILER=gcc", fails=True)
        self.assertIn("but the C compiler is GNU", " ".join(log.split()))


if __name__ == "__main__":
    unittest.main()
