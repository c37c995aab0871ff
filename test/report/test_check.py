"""weft baseline, check and diff."""

import json
import shutil
import unittest

from project import KERNELS, RECORD, STRIDED, ProjectTest

LOOP = "  for (int i = 0; i < n; i++)\n"
PIN = "  // weft: expect vectorized, contiguous\n"
SLOW_LOOP = "  for (int j = 0; j < n; j++) a[j] = gain(a[j]);\n"


class BaselineTest(ProjectTest):
    def test_text(self) -> None:
        self.assertRegex(self.lock(STRIDED), r"""^weft-lock 1
compiler LLVM \d+\.\d+\.\d+
cpu \w+ .*

file k.c
  function blend
    vectorized contiguous: out\[y \* n \+ x\] \+= in\[y \* n \+ x\];
  function scale
    scalar scattered: a\[i \* step\] = 3 \* a\[i \* step\];

end
$""")

    def test_is_the_same_after_moves_comments_and_in_another_folder(self) -> None:
        before = self.lock(KERNELS)
        blend, scale = KERNELS.split("float gain(float);\n")
        self.build("// new\n\n" + scale.replace("3 *", "3 /* thrice */ *") + blend, "-g",
                   name="else where/k.c", out="else where/out")
        self.assertEqual(self.weft("baseline", "else where/out"), before)
        self.assertIn("all holds (2 loops", self.weft("check", "else where/out"))

    def test_paths_start_at_the_checkout(self) -> None:
        self.assertIn("file k.c\n", self.lock(KERNELS, name="src/k.c"))
        self.build("int x;", name="other.c")
        self.check(0, "2 loops")
        (self.root / "build/other.opt.yaml").unlink()
        (self.root / ".git").mkdir()
        self.assertIn("file src/k.c\n", self.weft("baseline", "build"))


class CheckTest(ProjectTest):
    def after(self, source: str, status: int, *parts: str) -> str:
        self.lock(KERNELS)
        self.assertNotEqual(source, KERNELS)
        self.build(source, "-g")
        return self.check(status, *parts)

    def test_regression_names_loop_cause_and_fix(self) -> None:
        output = self.after(STRIDED, 1, "k.c:8:3: regression: the loop in 'scale' is no longer "
                            "vectorized", "only when the stride of 'a' is 1 (stride-test)",
                            "fix: let the innermost loop", "no longer contiguous")
        self.assertNotIn("blend", output)

    def test_reordering_by_hand_is_no_regression(self) -> None:
        lines = KERNELS.splitlines(keepends=True)
        lines[1], lines[2] = lines[2], lines[1]
        self.after("".join(lines), 0, "all holds (2 loops")

    def test_losing_a_step_is_one(self) -> None:
        self.lock(KERNELS)
        self.build(KERNELS, "-mllvm", "-weft-report-only")
        self.check(1, "'blend' is no longer contiguous")

    def test_added_loops_take_no_identity(self) -> None:
        self.after(KERNELS.replace(LOOP, SLOW_LOOP + LOOP), 0, "all holds (2 loops")
        fast = "  for (int j = 0; j < n; j++) a[j] += 1;\n  gain(0);\n"
        self.after(STRIDED.replace(LOOP, fast + LOOP), 1, "k.c:10:3: regression")

    def test_renamed_function_is_followed(self) -> None:
        self.after(KERNELS.replace("scale", "triple"), 0, "all holds (2 loops")
        self.after(KERNELS.replace("scale", "triple").replace("3 * a[i]", "gain(3 * a[i])"), 1,
                   "'triple' is no longer vectorized", "'gain' has no vector form")

    def test_loops_fused_or_split_by_hand(self) -> None:
        head = "void f(int n, float *restrict a, float *b) {\n"
        apart = f"{head}{LOOP} a[i] += 1;\n{LOOP} b[i] *= 3;\n}}"
        fused = f"{head}{LOOP} {{ a[i] += 1; b[i] *= 3; }}\n}}"
        for old, new in (apart, fused), (fused, apart):
            self.lock(old)
            self.build(new)
            self.check(0, "all holds")

    def test_inlining_a_kernel_into_its_driver_is_no_regression(self) -> None:
        source = KERNELS + "void run(int n, float **a) { while (n--) scale(n, 1, a[n]); }"
        self.lock(source.replace("void scale", "__attribute__((noinline)) void scale"))
        self.build(source)
        self.assertIn("inner-loop", self.verdicts()[11])
        self.check(0, "all holds (3 loops")

    def test_improvement_is_a_note(self) -> None:
        self.lock(STRIDED)
        self.build(KERNELS)
        self.check(0, "note: the loop in 'scale' is now vectorized")

    def test_missing_loop_cannot_pass(self) -> None:
        self.after(KERNELS.split("float gain")[0], 2, "weft.lock:9: cannot tell", "not found")
        self.after(KERNELS.replace("void scale", "static void scale"), 2, "not found")

    def test_other_compiler_or_cpu(self) -> None:
        lock = self.lock(KERNELS, "--target=x86_64-linux-gnu")
        for flag in "-march=x86-64-v3", "-mavx2":
            self.build(KERNELS, "--target=x86_64-linux-gnu", flag)
            self.check(2, "the baseline is for the CPU")
        self.build(KERNELS, "--target=x86_64-linux-gnu")
        self.write("weft.lock", lock.replace("LLVM ", "LLVM 1"))
        self.check(2, "the baseline is for the compiler")

    def test_no_data_never_passes(self) -> None:
        self.lock(KERNELS)
        self.write("k.c", STRIDED)
        self.check(2, "changed since it was compiled")
        (self.root / "k.c").unlink()
        self.check(2, "cannot look for pins")
        self.write("k.c", KERNELS)
        self.tool("clang", "-O2", "-c", RECORD, "../k.c", cwd="build")
        self.check(2, "the plugin was not loaded for 'build/k.opt.yaml'")
        self.weft("baseline", "build", status=2)
        (self.root / "build/k.opt.yaml").unlink()
        self.check(2, "no optimization records")
        self.weft("report", "build", status=2)
        shutil.rmtree(self.root / "build")
        self.check(2, "No such file")
        self.build(KERNELS)
        self.weft("check", "build", "--baseline", "absent.lock", status=2)
        self.weft("check", "build", "--format=xml", status=2)
        (self.root / "weft.lock").unlink()
        self.check(2, "no loop is pinned")


class PinTest(ProjectTest):
    def pinned(self, source: str, status: int, *parts: str) -> None:
        self.build(source)
        self.check(status, *parts)

    def test_holds_and_fails(self) -> None:
        self.pinned(KERNELS.replace(LOOP, PIN + LOOP), 0, "1 pin")
        self.pinned(STRIDED.replace(LOOP, PIN + "#pragma nounroll\n" + LOOP), 1,
                    "k.c:10:3: regression", "though the pin at line 8 expects it", "stride-test")

    def test_asks_only_what_it_names(self) -> None:
        slow = KERNELS.replace("3 * a[i]", "gain(a[i])")
        self.pinned(slow.replace(LOOP, "/* weft:\xa0expect contiguous; hot */\n" + LOOP), 0)
        self.pinned(slow.replace(LOOP, LOOP[:-1] + "// weft: expect vectorized\n"), 1)

    def test_covers_the_loops_inside(self) -> None:
        outer = PIN + "for (int t = 0; t < step; t++) {\n"
        self.pinned(KERNELS.replace(LOOP, outer + SLOW_LOOP + LOOP) + "}", 1, "k.c:10:3")
        self.pinned(KERNELS.replace(LOOP, outer[len(PIN):] + SLOW_LOOP + PIN + LOOP) + "}", 0)

    def test_loop_not_found(self) -> None:
        self.pinned(KERNELS + PIN, 2, "k.c:11: cannot tell: the pinned loop was not found")
        self.pinned(f"#if 0\n{PIN}{SLOW_LOOP}#endif\n{KERNELS}", 2, "not found")
        self.pinned(f"void g(void) {{\n{PIN}}}\n{KERNELS}", 2, "not found")
        self.pinned(f"static void g(int n) {{\n{PIN}{LOOP};\n}}", 2, "not found")

    def test_misspelled_pin(self) -> None:
        self.pinned(KERNELS.replace(LOOP, "// weft: expect vectorised\n" + LOOP), 2,
                    "k.c:8: cannot tell: this pin is not understood")

    def test_string_is_no_pin(self) -> None:
        self.pinned('char s[] = "// weft: expect x"; // weft::f()\n' + PIN + KERNELS, 0, "1 pin")


class FormatTest(ProjectTest):
    def setUp(self) -> None:
        super().setUp()
        self.build(f"""float say(const char *);
            void f(int n, float *a) {{\n{PIN}{LOOP} a[i] = say("%0A::error::[a](b){{0}}\x1b");
            }}""", name="a,b: é%.c")

    def test_github(self) -> None:
        first, summary = self.weft("check", "build", "--format=github", status=1).splitlines()
        self.assertTrue(first.startswith(
            "::error file=a%2Cb%3A é%25.c,line=4,title=weft vector-call::the loop in 'f'"), first)
        self.assertIn('%0A  loop: a[i] = say("%250A::error::[a](b){0}?");%0A  cause: ', first)
        self.assertTrue(summary.startswith("weft: 1 regression"))

    def test_sarif(self) -> None:
        (run,) = json.loads(self.weft("check", "build", "--format=sarif", status=1))["runs"]
        (result,) = run["results"]
        self.assertEqual(result["locations"], [{"physicalLocation": {
            "artifactLocation": {"uri": "a%2Cb%3A%20%C3%A9%25.c"}, "region": {"startLine": 4}}}])
        self.assertIn(r"\[a\](b){{0}}", result["message"]["text"])
        self.assertEqual([rule["id"] for rule in run["tool"]["driver"]["rules"]],
                         [result["ruleId"]])
        (self.root / "empty").mkdir()
        (run,) = json.loads(self.weft("check", "empty", "--format=sarif", status=2))["runs"]
        self.assertFalse(run["invocations"][0]["executionSuccessful"])


class DiffTest(ProjectTest):
    def test_comment_changes_nothing(self) -> None:
        self.build(KERNELS, out="old")
        self.build("// one\n" + KERNELS, out="new")
        self.assertEqual(self.weft("diff", "old", "new"),
                         "weft: 0 worse, 0 better, 0 changed, 0 added, 0 removed, 2 the same\n")

    def test_builds_and_lock_files(self) -> None:
        self.lock(KERNELS)
        self.build(STRIDED.replace(LOOP, SLOW_LOOP + LOOP), out="new")
        for old in "build", "weft.lock":
            self.assertRegex(self.weft("diff", old, "new", status=1),
                             r"(?s)k.c:9:3: worse: scale.*stride-test.*k.c:8:3: added: scale.*"
                             r"1 worse, 0 better, 0 changed, 1 added, 0 removed, 1 the same")
        self.assertIn("0 worse, 1 better, 0 changed, 0 added, 1 removed",
                      self.weft("diff", "new", "weft.lock", status=1))

    def test_other_steps_with_the_same_outcome(self) -> None:
        self.build(KERNELS, out="old")
        self.build(KERNELS.replace("y * n + x", "x * n + y"), out="new")
        self.assertIn("done: was weft-interchange, now nothing",
                      self.weft("diff", "old", "new", status=1))


if __name__ == "__main__":
    unittest.main()
