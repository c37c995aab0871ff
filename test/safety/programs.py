"""C programs that grow along one axis. Each function takes the size and returns the source."""

from typing import Callable

AXES: dict[str, Callable[[int], str]] = {}


def axis(make: Callable[[int], str]) -> Callable[[int], str]:
    AXES[make.__name__] = make
    return make


def repeat(count: int, text: str, between: str = "\n") -> str:
    """Copies of the text, in which # is the number of the copy and @ that of the next."""
    return between.join(text.replace("#", str(k)).replace("@", str(k + 1)) for k in range(count))


COLUMNS = "for (long j = 0; j < n; j++) for (long i = 0; i < n; i++)"
LOOP = "for (long i = 0; i < n; i++)"


def in_a_row(count: int, loop: str, before: str = "") -> str:
    """Loops in one function. The calls between them keep LLVM from relating their tests."""
    return (f"{before}\nlong next(void);\n"
            "void f(double *a, double *b, int *c, int *d, int *e, int w) {\n"
            + repeat(count, f"{{ long n = next(); {loop} }}") + "}")


def in_columns(body: str) -> str:
    return "void f(long n, double *a, double *b, int *c) {" + COLUMNS + "{" + body + "}}"


@axis
def nests(count: int) -> str:
    return in_a_row(count, COLUMNS + " a[i * n + j] += b[i * n + j] + #;")


@axis
def plain_loops(count: int) -> str:
    return in_a_row(count, LOOP + " c[i] += #;")


@axis
def neighbours(count: int) -> str:
    return ("void f(long n, double *a, double *b) {\n"
            + repeat(count, LOOP + " a[i] += b[i] * #;") + "}")


@axis
def inner_loops(count: int) -> str:
    return ("void f(long n, double *a, double *b) { for (long t = 0; t < n; t++) {\n"
            + repeat(count, LOOP + " a[i] += b[t] * #;") + "}}")


@axis
def versioned_loops(count: int) -> str:
    return in_a_row(count, LOOP + " *c += d[i] * @, *e ^= d[i];")


@axis
def divided_loops(count: int) -> str:
    return in_a_row(count, LOOP + " c[i] = (c[i] + #) / w;")


@axis
def peeled_loops(count: int) -> str:
    return in_a_row(count, "ring(count(), c + #, d);", "int count(void);"
                    "static void ring(int n, int *c, int *d) {"
                    " for (int i = 0; i < n; i++) c[i] = d[i] ^ (i == n - 1 ? d[0] : d[i + 1]); }")


@axis
def unrolled_loops(count: int) -> str:
    return in_a_row(
        count, LOOP + " { int s = #; for (int k = 0; k < 400; k++) s += taps[k] * d[i + k];"
        " c[i] = s; }", "static const int taps[400] = {[0] = 4, [130] = 2, [399] = -1};")


@axis
def large_tables(count: int) -> str:
    taps = ", ".join(str(k % 3 == 0 and k + 3 or 0) for k in range(600))
    return in_a_row(
        count, LOOP + " { int s = #; for (int k = 0; k < 600; k++) s += taps[k] * d[i + k];"
        " c[i] = s; }", f"static const int taps[] = {{{taps}}};")


@axis
def products(count: int) -> str:
    return in_a_row(count, COLUMNS + " for (long k = 0; k < n; k++)"
                    " a[i * n + j] += b[i * n + k] * b[k * n + j + #];")


@axis
def stencils(count: int) -> str:
    sweep = (" for (long y = 1; y < n - 1; y++) for (long x = 1; x < n - 1; x++) {0}[y * n + x] ="
             " {1}[y * n + x - n] + {1}[y * n + x + n] + {1}[y * n + x + 1] * @;")
    return in_a_row(count, "for (int t = 0; t < w; t++) {"
                    + sweep.format("a", "b") + sweep.format("b", "a") + "}")


@axis
def functions(count: int) -> str:
    return repeat(count, "void f#(long n, double *a) { " + COLUMNS + " a[i * n + j] += @; }")


def nest(body: str, parameters: str = "", before: str = "") -> str:
    return f"{before}\nvoid f(long n, double *a, double *b{parameters}) {{ {COLUMNS} {{{body}}} }}"


@axis
def statements(count: int) -> str:
    return nest(repeat(count, f"a[(i * n + j) * {count} + #] += b[i * n + j] + @;"))


@axis
def arrays(count: int) -> str:
    return nest(repeat(count, "p#[i * n + j] += @;"), repeat(count, ", double *p#", ""))


@axis
def parameters(count: int) -> str:
    return nest("a[i * n + j] = 0" + repeat(count, " + b[i * n + j + p#]", "") + ";",
                repeat(count, ", long p#", ""))


@axis
def bounds(count: int) -> str:
    return nest(repeat(count, "if (i < p#) a[i * n + j] += b[j * n + #];"),
                repeat(count, ", long p#", ""))


@axis
def depth(count: int) -> str:
    subscripts = "".join(f"[i{k}]" for k in reversed(range(count)))
    return (f"void f(long n, float a{'[n]' * count}) {{\n"
            + repeat(count, "for (long i# = 0; i# < n; i#++)") + f" a{subscripts} += 1; }}")


@axis
def branches(count: int) -> str:
    return nest(repeat(count, "if (b[i * n + j] > #) a[i * n + j] += @;"))


@axis
def index_tests(count: int) -> str:
    return nest(repeat(count, "if (i != 3 * # && j != 5 * #) a[i * n + j] += b[i * n + j] * @;"))


@axis
def cells(count: int) -> str:
    return ("void f(long n, char *a, int *s) {" + LOOP + "{"
            + repeat(count, "s[#] += a[i] + @; a[i] ^= s[@];") + "}}")


@axis
def divisions(count: int) -> str:
    return ("void f(long n, int *a" + repeat(count, ", int w#", "") + ") {" + LOOP
            + "a[i] = 0" + repeat(count, " + (a[i] + (int)i) / w#", "") + "; }")


@axis
def float_dag(count: int) -> str:
    return nest("double x = b[i * n + j], y = a[i * n + j];"
                + repeat(count, "x = x * y + x; y = y * x - y;") + "a[i * n + j] = x + y;")


@axis
def index_dag(count: int) -> str:
    return nest("unsigned long x = i, y = j + n;"
                + repeat(count, "x = x * y + x; y = y * x + n;") + "a[i * n + j] += b[x + y];")


@axis
def invariant_dag(count: int) -> str:
    return ("void f(unsigned long n, unsigned long y, double *a) {"
            + repeat(count, "n = (n ^ y) + n / 3; y = n > y ? n - y : y * n;")
            + COLUMNS + " a[i * n + j + y] += 1; }")


# So much that LLVM does not inline a function that has it.
TRACE = "if (d->traced) {" + repeat(18, "note(#);", " ") + "}"


def steps(count: int) -> str:
    return "void note(int); struct Data { long n; double *a; _Bool traced; };\n" + repeat(
        count, "void step#(struct Data *d) {" + TRACE + " long n = d->n; " + LOOP
        + " d->a[i] = d->a[i] * 3 + #; }")


@axis
def chain(count: int) -> str:
    return steps(count) + "void f(struct Data *d) {" + repeat(count, "step#(d);") + "}"


@axis
def repeated_calls(count: int) -> str:
    return steps(2) + "void f(struct Data *d) {" + repeat(count, "step0(d); step1(d);") + "}"


@axis
def callers(count: int) -> str:
    return steps(2) + repeat(count, "void f#(struct Data *d) { step0(d + #); step1(d + #); }")


@axis
def call_tree(count: int) -> str:
    return steps(2) + "void g0(struct Data *d) { step0(d); step1(d); }" + repeat(
        count, "void g@(struct Data *d) {" + TRACE + " g#(d); g#(d); }")


RECORD = "struct Record { double hot, cold[7]; };\n"


@axis
def struct_arrays(count: int) -> str:
    return RECORD + repeat(count, """static struct Record r#[100000];
        void set#(long i, double x) { r#[i].cold[0] = r#[i + 1].hot = x; }
        double get#(long i) { return r#[i].cold[0] + r#[i].hot; }
        void sweep#(int steps) {
          while (steps--) for (long i = 0; i < 100000; i++) r#[i].hot += steps;
        }""")


@axis
def struct_uses(count: int) -> str:
    return struct_arrays(1) + "void use(long *at) {" + repeat(
        count, "r0[at[#]].hot += r0[at[@]].cold[0];") + "}"


@axis
def struct_sweeps(count: int) -> str:
    return struct_arrays(1) + "long next(void); void use(void) {" + repeat(
        count, "{ long n = next(); " + LOOP + " r0[i].hot += @; }") + "}"


@axis
def straight_line(count: int) -> str:
    return ("int next(int); void f(int *a) {"
            + repeat(count, "a[#] = next(a[@] * 3); if (a[#] > 5) next(#);") + "}")


@axis
def hard_nests(count: int) -> str:
    return in_a_row(count, COLUMNS + "{" + repeat(
        20, "if (i != 3 * # && j != 5 * #) a[i * n + j] += b[i * n + j] * @;") + "}")


@axis
def mixture(count: int) -> str:
    """Each pass finds work, and none may spend a whole budget of its own."""
    return in_a_row(count, "".join((
        COLUMNS + " for (long k = 0; k < n; k++) a[i * n + j] += b[i * n + k] * b[k * n + j];",
        "n = next();" + LOOP + " *c += d[i] * @, *e ^= d[i];",
        "n = next();" + LOOP + " c[i] = (c[i] + #) / w;")))


@axis
def shared_allocations(count: int) -> str:
    """Each block may be any of those that the helper returns."""
    return ("void *malloc(unsigned long); volatile long n; volatile double factor;\n"
            "__attribute__((noinline)) long *checked(long *p) { return n ? p : 0; }\n"
            f"void columns(long *a, long n) {{ {COLUMNS} a[i * n + j] += i; }}\n"
            "void scale(void) { factor = factor * 10 - 1; }\n"
            + repeat(count, "long f#(void) { long *p = checked(malloc(64));"
                            " p[n] = #; return p[2]; }"))


def forwarded(count: int, choice: str) -> str:
    """Loops that hand a value on through temporaries, each by two tests on data."""
    steps = repeat(count, LOOP + "{ double x = t#[i];"
                   + "".join(choice.replace("$", str(bit)) for bit in (3, 5)) + "t@[i] = x; }")
    return ("void *malloc(unsigned long); void free(void *);\n"
            "void f(long n, double *restrict t0, int *restrict c, double *restrict out) {\n"
            + repeat(count, "double *t@ = malloc(n * 8);")
            + f"{steps} {LOOP} out[i] = t{count}[i];" + repeat(count, "free(t@);") + "}")


@axis
def choices(count: int) -> str:
    """Both sides of each test use the value before."""
    return forwarded(count, "if (c[i] & ($ << #)) x = ((x * $.# + 1) * x + 2) * x + 3;"
                            " else x = ((x + $.@) * x - 1) * x - 2;")


# One side uses the value before only under a further test.
UNEVEN = ("if (c[i] & ($ << #)) x = ((x * $.# + 1) * x + 2) * x + 3;"
          " else if (c[i] > $#) x = (x + 9999 / c[i]) * x; else x = 777 / (c[i] - $@);")


@axis
def uneven_choices(count: int) -> str:
    return forwarded(count, UNEVEN)


@axis
def uneven_nest(count: int) -> str:
    return in_columns("double x = a[i * n + j];" + repeat(64, "x = x * x + #;")
                      + repeat(count, UNEVEN.replace("$", "3")) + "a[i * n + j] = x;")


@axis
def stored_zeros(count: int) -> str:
    """Each store may reach each later load, and none settles what the load is."""
    return ("void g(void);\nvoid f(long n, int *c, double *p, double *r, double y) {\n"
            + repeat(count, "if (c[#]) { *p = 0; g(); r[#] = *p * y + 1; }")
            + LOOP + " r[i] += i; }")


@axis
def quotients(count: int) -> str:
    return in_columns("unsigned long x = i;" + repeat(count, "x = (x / 3 + j) & 63;")
                      + "a[i * n + j] += b[x];")


@axis
def shared_value(count: int) -> str:
    """Each statement computes it for itself."""
    return in_columns("double x = b[i * n + j];" + repeat(10 * count, "x = x * x + #;")
                      + repeat(count, "if (c[i * n + j] * @ % 7 == 1) a[i * n + j] += x * @;"))


@axis
def shared_by_tests(count: int) -> str:
    """So does each test of each statement."""
    return in_columns("double x = b[i * n + j];" + repeat(1400, "x = x * x + #;")
                      + repeat(count, "if (x * @ > a[i * n + j]) { a[i * n + j] += @;")
                      + "}" * count)


@axis
def address_dag(count: int) -> str:
    return ("static const int taps[400] = {[0] = 4, [130] = 2, [399] = -1};\n"
            "void f(long n, int *restrict c, int *d) {" + LOOP + "{ unsigned long x = i;"
            + repeat(count, "x = ((x + n) & ((256UL << #) - 1)) + ((x + 3) & ((256UL << #) - 1));")
            + "int s = 0; for (int k = 0; k < 400; k++) s += taps[k] * d[x + k]; c[i] = s; }}")


@axis
def strides_in_a_line(count: int) -> str:
    return in_a_row(count, "long s = next();" + LOOP + " c[i * s] += @;").replace("\n", " ")


@axis
def flag_dag(count: int) -> str:
    return (steps(2) + "void f(struct Data *d, const int *w) { step0(d); _Bool x = w[0] > 0;"
            + repeat(count, "x = (x & (w[3 * @] > 0)) | ((x | (w[3 * # + 1] > 0))"
                            " & (w[3 * # + 2] > 0));")
            + "if (__builtin_expect(x, 0)) note(1); step1(d); }")


@axis
def remainder_tests(count: int) -> str:
    """Few pivots, on long numbers."""
    return in_columns(repeat(count, "if ((i * (2 * # + 3) + j * (2 * # + 11)) % @009 < 500)")
                      + "a[i * n + j] += b[i * n + j];")


@axis
def clamped_bounds(count: int) -> str:
    """Few pivots, on large tableaux."""
    return ("void f(long n, long m, long p, long i0, double *restrict a, double *restrict b) {"
            + repeat(count, "for (long i@ = 2 * i# > m ? 2 * i# - m : 0;"
                            " i@ < (n < 3 * i# + p ? n : 3 * i# + p); i@++)")
            + f"a[i{count} * n + i1] += b[" + repeat(count, "i@", "+") + "]; }")
