#define FOR(i) for (long i = 0; i < n; i++)
#define SWAP(x, y) { __auto_type held = x; x = y; y = held; }
#define LENGTH(row) ((row).end - (row).begin)

struct row { char *begin, *end; };
struct sizes { long n, m; unsigned u; struct sizes *next; char *begin, *end; };

// A store through `a` may change anything but the arrays behind it.
#define PARAMETERS long n, long m, signed char *a, struct sizes *h, struct row *rows, \
                   long *restrict b, double *restrict x, const long *restrict k
#define CASE(name) void name(PARAMETERS)

void fail(void) __attribute__((noreturn));
void show(long);
