"""Files as they are found in the wild, and the records of a link."""

import os
import pty
import subprocess
import unittest

from project import KERNELS, PLUGIN, PROGRAM, RECORD, STRIDED, ProjectTest

MARK = b"\xef\xbb\xbf"


def as_on_windows(text: str) -> bytes:
    return MARK + text.replace("\n", "\r\n").encode()


class TextTest(ProjectTest):
    def test_crlf_mark_and_accents(self) -> None:
        source = "// weft: expect vectorized\n" + KERNELS.replace("scale", "échelle")
        name = "mes données/l'été.c"
        clean = self.lock(source, name=name)
        self.assertIn("file l'été.c\n", clean)
        self.assertIn("function échelle\n", clean)
        report = self.weft("report", "build", "--format=html")
        self.build(as_on_windows(source), name=name)
        for path in self.root / "weft.lock", self.root / "build/l'été.opt.yaml":
            path.write_bytes(as_on_windows(path.read_text()))
        self.assertEqual(self.weft("baseline", "build"), clean)
        self.assertEqual(self.weft("report", "build", "--format=html"), report)
        self.check(0, "all holds (2 loops compared with a baseline, 1 pin)")

    def test_loop_on_the_line_of_the_mark(self) -> None:
        self.build(MARK + b"void f(int n, int *a) { while (n--) a[n] *= 'a'; /* \xe9 */ }")
        self.assertIn(": a[n] *= 'a';\n", self.weft("baseline", "build"))

    def test_bad_lock_files(self) -> None:
        lock = self.lock(KERNELS)
        for text, message in (
                (lock.replace("lock 1", "lock 2"), ":1: this lock file has format version 2"),
                (lock.replace("  function scale", "<<<<<<< HEAD"), ":8: expected 'file'"),
                (lock.replace("vectorized", "vectorized=3/2"), ":7: expected 'file'"),
                (lock[:lock.index("  function scale")], ":7: the lock file is cut off"),
                (lock + lock, ":12: there is text after 'end'"),
                ("", ":1: the lock file is cut off"),
                ("{}", ":1: this is not a lock file")):
            self.write("weft.lock", text)
            self.check(2, "weft.lock" + message)


class RecordTest(ProjectTest):
    def setUp(self) -> None:
        super().setUp()
        self.lock(KERNELS)
        self.path = self.root / "build/k.opt.yaml"
        self.records = self.path.read_text()

    def test_cut_inside_a_record(self) -> None:
        for name in "Name:            final-loop", "Pass:            licm":
            kept = self.records[:self.records.index(name) + 10]
            line = kept[:kept.rindex("--- !")].count("\n") + 1
            for rest in "", "\n" + self.records:
                self.path.write_text(kept + rest)
                self.check(2, f"build/k.opt.yaml:{line}: this record is cut off")

    def test_no_cut_before_the_end_passes(self) -> None:
        end = self.records.index("Name:            module")
        for cut in [*range(0, end, end // 40), self.records.rindex("--- !", 0, end)]:
            self.path.write_text(self.records[:cut])
            self.check(2, "k.opt.yaml")

    def test_malformed_records(self) -> None:
        for old, new in (("Name:            final-loop", "Nam: x"), ("  - At:   ", "  - At: [ "),
                         ("  - At:              '", "  - At: 'x"), ("\nArgs:", "\n}: ]")):
            self.assertIn(old, self.records)
            self.path.write_text(self.records.replace(old, new))
            self.assertRegex(self.check(2), r"k.opt.yaml:\d+: this record is malformed")
        self.path.write_text(self.records.replace("Version:         '1'", "Version: '2'"))
        self.check(2, "another version of the plugin")

    def test_hotness_beyond_32_bits(self) -> None:
        self.path.write_text(self.records.replace("\nArgs:", "\nHotness: 99999999999\nArgs:"))
        self.check(0, "2 loops")

    def test_other_files_in_the_folder(self) -> None:
        self.write("build/config.yaml", "a: 1\n")
        self.write("build/CMakeFiles/3.25/CompilerIdC/a.opt.yaml", "")
        self.check(0)
        self.assertIn("config.yaml:1: this is not an optimization record",
                      self.weft("report", "build/config.yaml", status=2))

    def test_progress_only_on_a_terminal(self) -> None:
        self.path.write_text(self.records * (3_000_000 // len(self.records)))
        self.assertNotIn("reading", self.check(0))
        terminal, device = pty.openpty()
        self.addCleanup(os.close, terminal)
        self.addCleanup(os.close, device)
        subprocess.check_output([PROGRAM, "check", "build"], cwd=self.root, stderr=device)
        os.set_blocking(terminal, False)
        self.assertIn(b"reading records: 1 of 2 MB", os.read(terminal, 4096))


class LinkTest(ProjectTest):
    MAIN = """void blend(int, float *, const float *), scale(int, long, float *);
        float a[9999], b[9999];
        int main(int n, char **v) { blend(n, a, b); scale(n, **v, a); return a[n]; }"""

    def link(self, mode: str, *flags: str) -> None:
        for stale in (self.root / "build").glob("app*"):
            stale.unlink()
        self.tool("clang", "-O2", mode, "-fuse-ld=lld", "k.o", "main.o", "-o", "app", *flags,
                  cwd="build")

    def run_mode(self, mode: str) -> None:
        plugin = f"-Wl,--load-pass-plugin={PLUGIN}"
        self.build(self.MAIN, mode, name="main.c")
        self.build(KERNELS, mode)
        self.link(mode, plugin)
        self.check(2, "link-time records are missing")
        self.weft("baseline", "build", status=2)
        self.link(mode, RECORD)
        self.check(2, "the plugin was not loaded for 'build/app")
        self.link(mode, plugin, RECORD)
        self.assertEqual(self.verdicts(), {3: (True, True), 8: (True, True)})
        self.assertEqual(self.weft("report", "build").count("done: reordered"), 1)
        self.write("weft.lock", self.weft("baseline", "build"))
        self.build(STRIDED, mode)
        self.link(mode, plugin, RECORD)
        self.check(1, "k.c:8:3: regression", "stride-test")

    def test_full(self) -> None:
        self.run_mode("-flto")

    def test_dropped_rewrite(self) -> None:
        """The size of blend could decide whether the link folds the multiply-add."""
        self.build(self.MAIN.replace("return a[n]", "blend(n, b, a); return a[0] * 0.1f + n"),
                   "-flto", name="main.c")
        self.build(KERNELS, "-flto")
        self.link("-flto", f"-Wl,--load-pass-plugin={PLUGIN}", RECORD)
        report = self.weft("report", "build")
        self.assertIn("the link drops", report)
        # The link reorders the copies that it inlines, which know the arrays by name.
        self.assertEqual(report.count("done: reordered"), report.count("so 'a' and 'b'"))

    def test_thin(self) -> None:
        self.run_mode("-flto=thin")
        next((self.root / "build").glob("app*.thin.1*")).unlink()
        self.check(2, "k.c:8:3: cannot tell: link-time records are missing")


if __name__ == "__main__":
    unittest.main()
