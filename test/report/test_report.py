"""weft report: one entry a nest, and true verdicts."""

import html.parser
import unittest

from project import KERNELS, RECORD, STRIDED, TOOLS, WITH_WEFT, ProjectTest

FAST = (True, True)


class VerdictTest(ProjectTest):
    def verdict(self, statement: str, *flags: str) -> tuple[object, ...]:
        self.build(f"""struct P {{ float x, y; }}; float *g; int at[9999]; float slow(float);
            void f(int n, unsigned u, long s, float *restrict a, float *b, struct P *p) {{
              float t = 0;
              for (int i = 0; i < n; i++) {{ {statement}; }}
              *b = t;
            }}""", *flags)
        return self.verdicts()[4]

    def test_says_what_was_done_and_when(self) -> None:
        self.build(KERNELS, "-g")
        blend, scale = self.nests()
        self.assertEqual((blend["file"], blend["line"], blend["function"]), ("k.c", 2, "blend"))
        self.assertIn("(x, y) to (y, x)", blend["remarks"][0]["text"])
        self.assertIn("do not overlap", blend["remarks"][0]["conditions"])
        self.assertEqual(scale["remarks"], [])
        self.assertEqual(self.verdicts(), {3: FAST, 8: FAST})
        self.assertRegex(self.weft("report", "build"),
                         r"k.c:2:3: blend\n  done: reordered .*\n    used when .*\n"
                         r"  line 3: out\[y \* n \+ x\] .*\n    vectorized \(4 lanes\), contig")

    def test_vector_loop_behind_a_stride_test_does_not_count(self) -> None:
        self.build(STRIDED)
        self.assertIn("vectorized loop", self.tool(
            "clang", "-O2", "-c", "-Rpass=loop-vectorize", "k.c"))
        self.assertEqual(self.verdicts()[8], (False, False, "stride-test", "strided-access"))

    def test_scalar_loop_behind_a_stride_test_does_not_count(self) -> None:
        self.assertFalse(self.verdict("at[0] ^= at[i * s + 1] / at[1]")[1])
        self.assertFalse(self.verdict("b[(i + 1) * s] = b[i * s] + a[i]")[1])

    def test_contiguous_walks(self) -> None:
        for statement in ("a[n - i] = b[n - i]", "a[u + i] = b[u + i] + 1", "a[i] = g[i] + 1",
                          "p[i].x += 1; p[i].y *= 3", "t += a[i / 2]", "b[i] = slow(g[i])"):
            with self.subTest(statement):
                self.assertTrue(self.verdict(statement)[1])

    def test_scattered_walks(self) -> None:
        for statement, code in (("a[i] = p[i].x", "strided-access"),
                                ("a[1000 * i] += 1", "strided-access"),
                                ("a[i] = b[at[i]]", "irregular-access")):
            with self.subTest(statement):
                self.assertIn(code, self.verdict(statement))

    def test_causes_come_from_the_vectorizer(self) -> None:
        self.assertEqual(self.verdict("t += a[i]"), (False, True, "float-sum-order"))
        self.assertEqual(self.verdict("t += a[i]", "-ffast-math"), FAST)
        self.assertEqual(self.verdict("a[i] = slow(a[i])"), (False, True, "vector-call"))
        self.assertFalse(self.verdict("a[i] += 1", "-fno-vectorize")[0])
        self.assertIn("-fno-vectorize", self.weft("report", "build"))
        self.assertEqual(self.verdict("a[i] += 1", "-O0")[:3], (False, False, "not-optimized"))

    def test_library_call_is_fast_and_missing_loop_has_no_verdict(self) -> None:
        self.assertEqual(self.verdict("a[i] = 0"), FAST)
        self.assertEqual(self.verdict("t = i"), (None, None))

    def test_hand_written_register_tile(self) -> None:
        self.build("""typedef float V __attribute__((vector_size(16)));
            void f(int n, long s, const V *b, const float *a, V *c) {
              V x = c[0], y = c[1];
              for (int k = 0; k < n; k++) x += a[k] * b[k * s], y += a[k] * b[k * s + 1];
              c[0] = x, c[1] = y;
            }""")
        self.assertEqual(self.verdicts(), {4: FAST})

    def test_each_side_of_an_invariant_test_counts(self) -> None:
        self.build("""float slow(float);
            void f(int n, int flag, float *a) {
              for (int i = 0; i < n; i++)
                if (flag)
                  a[i] = slow(a[i]);
                else
                  a[i] *= 3;
            }""", "-O3")
        self.assertIn("vectorized in 1 of 2 copies", self.weft("report", "build"))

    @unittest.skipUnless((TOOLS / "flang").exists(), "needs flang")
    def test_fortran(self) -> None:
        self.write("k.f90", """module m
            contains
              subroutine s(a, b, k)
                real :: a(:), b(*)
                ! weft: expect vectorized, contiguous
                do i = 1, size(a)
                  a(i) = 2 * a(i)  ! twice
                end do
                ! WEFT: expect contiguous
                do i = 1, size(a)
                  b(i * k) = 3 * b(i * k)
                end do
              end subroutine
            end module""")
        self.tool("flang", "-O3", "-c", RECORD, WITH_WEFT[0], "../k.f90", cwd="build")
        self.assertIn("function m::s\n    vectorized contiguous: a(i) = 2 * a(i)\n",
                      self.weft("baseline", "build"))
        self.check(1, "k.f90:10:17: regression", "1 regression", "2 pins")


class MergingTest(ProjectTest):
    def test_algorithms_are_shown_at_their_calls(self) -> None:
        source = """#include <algorithm>
            #include <vector>
            float slow(float);
            namespace dsp { void run(std::vector<float> &a, std::vector<float> &b) {
              std::transform(a.begin(), a.end(), b.begin(), [](float v) { return 2 * v; });
              std::transform(b.begin(), b.end(), a.begin(), [](float v) { return slow(v); });
              std::vector<std::vector<int>> rows(a.size(), std::vector<int>(b.size(), 7));
              a.resize(slow(rows[0][0]), 1);
            } }"""
        self.build(source, name="k.cpp")
        self.assertEqual(self.verdicts(), {5: FAST, 6: (False, True, "vector-call")})
        self.assertEqual({(n["file"], n["function"]) for n in self.nests()},
                         {("k.cpp", "dsp::run")})
        self.build(source, "-fno-inline", name="k.cpp")
        self.assertEqual({line: v[0] for line, v in self.verdicts().items()}, {5: False, 6: False})

    def test_templates_headers_and_inlined_copies_are_one_nest(self) -> None:
        self.write("k.h", """template <class T> struct Box { static void scale(int n, T *a) {
              for (int i = 0; i < n; i++) a[i] *= 3;
            } };""")
        self.build('#include "k.h"\nvoid f(int n, float *a) { Box<float>::scale(n, a); }',
                   name="a.cpp")
        self.build("""#include "k.h"
            void g(int n, long double *a) { Box<long double>::scale(n, a); }""", name="b.cpp")
        (nest,) = self.nests()
        self.assertEqual((nest["file"], nest["line"], nest["function"]), ("k.h", 2, "Box::scale"))
        self.assertRegex(self.weft("report", "build"),
                         r"vectorized in 1 of 2 copies.*\n.*in 'g\(int, long double\*\)'")

    def test_names_of_operators_lambdas_and_openmp_regions(self) -> None:
        self.build("""namespace { struct V { int *p; void operator<<=(int n) {
              while (n--) p[n] *= 3; } }; }
            void f(int n, int *a) {
              V{a} <<= n;
              [=] { for (int i = 0; i < n; i++) a[i] *= 5; }();
            #pragma omp parallel for
              // weft: expect contiguous
              for (int i = 0; i < n; i++) a[i] *= 7;
            }""", "-fopenmp", name="k.cpp")
        self.assertEqual([(n["function"], n["loops"][0]["body"]) for n in self.nests()],
                         [("V::operator<<=", "p[n] *= 3;"), ("f::lambda", "a[i] *= 5;"),
                          ("f", "a[i] *= 7;")])
        self.check(0, "1 pin")

    def test_function_filter(self) -> None:
        self.build(KERNELS)
        self.assertEqual([n["function"] for n in self.nests("--function", "^sc")], ["scale"])
        self.assertIn("not a regular expression",
                      self.weft("report", "build", "--function=(", status=2))

    def test_hottest_first(self) -> None:
        profile = self.write("samples", "blend:100:1\n 1: 10\n 2: 20\n 3: 20\n"
                             "scale:9000000:5000\n 0: 5000\n 1: 900000\n 2: 900000\n 3: 5000\n")
        self.build(KERNELS, "-gline-tables-only", f"-fprofile-sample-use={profile}")
        hot, cold = self.nests()
        self.assertEqual(hot["function"], "scale")
        self.assertGreater(hot["iterations"], cold["iterations"])


class Page(html.parser.HTMLParser):
    def __init__(self, text: str) -> None:
        super().__init__()
        self.tags: list[str] = []
        self.attributes: set[str] = set()
        self.text = ""
        self.feed(text)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.tags.append(tag)
        self.attributes.update(name for name, _ in attrs)

    def handle_data(self, data: str) -> None:
        self.text += data


class HtmlTest(ProjectTest):
    def test_page_is_self_contained_and_source_stays_text(self) -> None:
        comment = "// </script><img src=x> &amp; '\"<b>"
        self.build(KERNELS.replace("3 * a[i];", "3 * a[i]; " + comment), name="<i> é&.c")
        self.weft("report", "build", "--format", "html", "-o", "r.html")
        page = Page((self.root / "r.html").read_text())
        self.assertIn(comment, page.text)
        self.assertIn("<i> é&.c:8:3", page.text)
        self.assertEqual((page.tags.count("section"), page.tags.count("script")), (2, 1))
        self.assertFalse({"img", "i", "link"} & set(page.tags))
        self.assertFalse({"src", "href"} & page.attributes)

    def test_changed_source_is_not_shown(self) -> None:
        self.build(KERNELS)
        self.write("k.c", "// secret\n" * 20)
        page = self.weft("report", "build", "--format=html")
        self.assertIn("has changed since", page)
        self.assertNotIn("secret", page)


if __name__ == "__main__":
    unittest.main()
