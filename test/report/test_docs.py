"""Runs the examples of docs/ci.md and docs/weft.md."""

import json
import os
import re
import subprocess
import textwrap
import unittest
from pathlib import Path

from project import PROGRAM, STRIDED, TOOLS, ProjectTest

DOCS = Path(__file__).resolve().parents[2] / "docs"
CI = (DOCS / "ci.md").read_text()
MANUAL = (DOCS / "weft.md").read_text()


def blocks(language: str) -> list[str]:
    return re.findall(f"```{language}\n(.*?)```", CI, re.S)


def job_step(name: str) -> str:
    (script,) = re.findall(rf"- name: {name}\n +run: (?:\|\n)?(.*?)(?=\n      - |\Z)",
                           blocks("yaml")[0], re.S)
    return textwrap.dedent(script)


class DocsTest(ProjectTest):
    def shell(self, script: str, status: int = 0) -> str:
        path = os.pathsep.join([str(Path(PROGRAM).parent), os.environ["PATH"]])
        done = subprocess.run(["sh", "-ec", script.replace("clang-22", str(TOOLS / "clang"))],
                              cwd=self.root, env={**os.environ, "PATH": path},
                              capture_output=True, text=True)
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        return done.stdout

    def test_job_passes_and_then_fails(self) -> None:
        (source,) = blocks("c")
        make_baseline, write_sarif = blocks("sh")
        self.write("CMakeLists.txt",
                   "cmake_minimum_required(VERSION 3.20)\nproject(App C)\nadd_library(k k.c)\n")
        self.write("k.c", source)
        self.shell(make_baseline)
        job = "\n".join(map(job_step, ("Build", "Report", "Check")))
        self.assertIn("all holds (1 loop compared with a baseline, 1 pin)", self.shell(job))
        self.assertIn("a[i] = 3 * a[i];", (self.root / "weft-report.html").read_text())
        self.shell(write_sarif)
        self.assertEqual(json.loads((self.root / "weft.sarif").read_text())["version"], "2.1.0")

        unpinned = re.sub(".*// weft.*", "", source)
        self.write("k.c", "float gain(float);\n" + unpinned.replace("3 * a[i]", "gain(a[i])"))
        (shown,) = re.findall(r"pull request:\n\n(.*?)\n\n", CI, re.S)
        self.assertIn("::error file=k.c,line=4,title=weft vector-call::"
                      + textwrap.dedent(shown).replace("\n", "%0A"), self.shell(job, 1))

    def test_manual_shows_what_is_printed(self) -> None:
        self.write("kernel.c", STRIDED)
        first_example = MANUAL.split("\n\n")[2]
        report = self.shell("mkdir build\n" + textwrap.dedent(first_example))
        self.assertIn(textwrap.dedent(MANUAL[MANUAL.index("    kernel.c:8:3"):]
                                      .split(" ...")[0]), report)
        (lock,) = re.findall(r"    weft-lock 1.*?    end\n", MANUAL, re.S)
        self.write("weft.lock", lock)
        self.assertIn("0 worse, 0 better, 0 changed, 0 added, 0 removed, 2 the same",
                      self.shell("weft diff weft.lock build || test $? = 1"))


if __name__ == "__main__":
    unittest.main()
