"""The .deb and the tarball of `tools/dev package`."""

import unittest
from pathlib import Path

from workspace import BUILD, CLANG, MAJOR, Workspace, examples


class Packages(Workspace):
    def install(self) -> None:
        """Each test unpacks its own."""

    def make(self, kind: str, pattern: str) -> Path:
        self.run_tool("cpack", "--config", BUILD / "CPackConfig.cmake", "-G", kind, "-B", self.root)
        (package,) = self.root.glob(pattern)
        return package

    def assert_usable(self, prefix: Path) -> None:
        self.use(prefix)
        notice = (prefix / f"share/doc/weft-{MAJOR}/copyright").read_text()
        self.assertRegex(notice, r"(?s)isl.*Sven Verdoolaege.*Permission is hereby granted")
        self.assertTrue((prefix / f"share/doc/weft-{MAJOR}/LICENSE").is_file())
        project, commands = examples("CMake")
        self.write("CMakeLists.txt", project)
        self.assert_optimized(self.shell(commands), "build/app")
        self.assertIn(str(self.plugin).encode(), self.read("build/CMakeFiles/app.dir/flags.make"))

    def test_deb(self) -> None:
        package = self.make("DEB", f"weft-{MAJOR}_*.deb")
        depends = self.run_tool("dpkg-deb", "--field", package, "Depends")
        for needed in CLANG, f"lld-{MAJOR}", f"libllvm{MAJOR}":
            self.assertIn(needed, depends)
        self.run_tool("dpkg-deb", "--extract", package, self.root / "system")
        self.assert_usable(self.root / "system/usr")

    def test_tarball(self) -> None:
        package = self.make("TGZ", f"weft-{MAJOR}-*.tar.gz")
        self.run_tool("tar", "-xf", package)
        self.assert_usable(self.folder / package.name.removesuffix(".tar.gz"))


if __name__ == "__main__":
    unittest.main()
