"""After an update of the plugin, no cache serves what the old one made."""

import unittest

from workspace import CLANG, REORDERED, Workspace

STALE_FLAGS = "run 'weft flags' or CMake again"


class Ccache(Workspace):
    def setUp(self) -> None:
        super().setUp()
        self.environment["CCACHE_DIR"] = str(self.root / "ccache")

    def is_hit(self, flags: list[str]) -> bool:
        self.run_tool("ccache", "--zero-stats")
        self.assertIn(REORDERED, self.run_tool("ccache", CLANG, "-O3", *flags, "-c", "kernel.c"))
        return "cache_hit\t1" in self.run_tool("ccache", "--print-stats")

    def test_new_flags(self) -> None:
        self.assertFalse(self.is_hit(self.flags()))
        self.assertTrue(self.is_hit(self.flags()))
        self.update_plugin()
        self.assertFalse(self.is_hit(self.flags()))

    def test_saved_flags(self) -> None:
        saved, saved_link = self.flags(), self.flags("--link")
        self.is_hit(saved)
        self.update_plugin()
        for job in [*saved, "-c", "main.c"], [*saved_link, "kernel.o"]:
            self.assertIn(STALE_FLAGS, self.run_tool("ccache", CLANG, "-O3", *job, fails=True))

    def test_saved_flags_with_extra_file(self) -> None:
        self.environment["CCACHE_EXTRAFILES"] = str(self.plugin)
        saved = self.flags()
        self.is_hit(saved)
        self.update_plugin()
        log = self.run_tool("ccache", CLANG, "-O3", *saved, "-c", "kernel.c", fails=True)
        self.assertIn(STALE_FLAGS, log)


class ThinLtoCache(Workspace):
    def setUp(self) -> None:
        super().setUp()
        self.run_tool(CLANG, "-O3", "-flto=thin", *self.flags(), "-c", "main.c", "kernel.c")

    def link(self, flags: list[str], fails: bool = False) -> str:
        """Only a back end that runs prints remarks."""
        return self.run_tool(CLANG, "-O3", "-flto=thin", *flags, "-Wl,--thinlto-cache-dir=cache",
                             "main.o", "kernel.o", "-o", "app", fails=fails)

    def test_new_flags(self) -> None:
        self.assert_optimized(self.link(self.flags("--link")))
        self.assertNotIn(REORDERED, self.link(self.flags("--link")))
        self.update_plugin()
        self.assert_optimized(self.link(self.flags("--link")))

    def test_saved_flags(self) -> None:
        saved = self.flags("--link")
        self.link(saved)
        self.update_plugin()
        self.assertIn(STALE_FLAGS, self.link(saved, fails=True))

    def test_flags_added_later(self) -> None:
        self.assertNotIn(REORDERED, self.link(["-fuse-ld=lld"]))
        self.assert_optimized(self.link(self.flags("--link")))


if __name__ == "__main__":
    unittest.main()
