"""A folder outside the checkout, with an installed Weft and a small program to build."""

import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ["WEFT_BUILD"])
MAJOR = int(os.environ["WEFT_LLVM_MAJOR"])
CLANG = f"clang-{MAJOR}"

REORDERED = "reordered loops"
# What the program prints: the sum of 1 to 300 * 300.
RESULT = f"{90_000 * 90_001 // 2}\n"
# Settings of the developer's own that would sway a build, or send it elsewhere.
FOREIGN = re.compile(r"CCACHE_|DISTCC_|CMAKE_|GIT_|(CC|CXX|FC|(C|CXX|F|LD|MAKE)FLAGS)$")


def examples(section: str) -> list[str]:
    """The fenced blocks under a heading of the manual, for this version of LLVM."""
    page = (CHECKOUT / "docs/build-systems.md").read_text()
    text = page.split(f"\n## {section}\n")[1].split("\n## ")[0].replace("-22", f"-{MAJOR}")
    return re.findall(r"^```\w+\n(.*?)^```$", text, re.MULTILINE | re.DOTALL)


class Workspace(unittest.TestCase):
    """Each test has its own. Every clang in it prints Weft's remarks."""

    # A plain $(weft flags) cannot carry a space, so shell examples change this.
    prefix_name = "pre fix"

    def setUp(self) -> None:
        self.root = Path(self.enterContext(tempfile.TemporaryDirectory(prefix="weft-install-")))
        self.folder = self.root / "my project"
        shutil.copytree(Path(__file__).parent / "Inputs", self.folder)
        self.environment = {k: v for k, v in os.environ.items() if not FOREIGN.match(k)}
        self.environment["CCC_OVERRIDE_OPTIONS"] = "#+-Rpass=weft"
        self.install()

    def install(self) -> None:
        # Moving it shows that no path is built in.
        self.run_tool("cmake", "--install", BUILD, "--prefix", self.root / "staged")
        self.use((self.root / "staged").rename(self.root / self.prefix_name))

    def use(self, prefix: Path) -> None:
        self.prefix, self.plugin = prefix, prefix / "lib/libWeft.so"
        self.environment["PATH"] = os.pathsep.join([str(prefix / "bin"), os.environ["PATH"]])

    def run_tool(self, *command: str | Path, fails: bool = False) -> str:
        done = subprocess.run(
            command, cwd=self.folder, env=self.environment, text=True, timeout=900,
            stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        self.assertEqual(done.returncode != 0, fails, f"{command}\n{done.stdout}")
        return done.stdout

    def shell(self, script: str) -> str:
        return self.run_tool("sh", "-ec", script)

    def write(self, name: str, text: str) -> None:
        (self.folder / name).write_text(text)

    def read(self, name: str) -> bytes:
        return (self.folder / name).read_bytes()

    def flags(self, *options: str) -> list[str]:
        return self.run_tool("weft", "flags", "--lines", *options).splitlines()

    def update_plugin(self) -> None:
        """Installs another build of the plugin."""
        (old,) = map(bytes.fromhex, self.flags("--id"))
        self.plugin.write_bytes(self.plugin.read_bytes().replace(old, old[::-1]))

    def assert_optimized(self, log: str, program: str = "app") -> None:
        self.assertIn(REORDERED, log)
        self.assertNotIn("warning:", log.replace("warning: the option '-flto=thin' is a work", ""))
        self.assertEqual(self.run_tool(self.folder / program), RESULT)
