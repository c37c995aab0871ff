"""Uses of an array of structs that see its layout, or that a new layout must serve too."""

from collections.abc import Callable
from dataclasses import dataclass

from .source import CXX, Part, block
from .stores import STORAGES, Store

ANYWHERE = frozenset(STORAGES)
HEAP = frozenset(("malloc", "calloc", "new"))


@dataclass(frozen=True)
class Escape:
    add: Callable[[Store], None]
    # Whether it reads or writes bytes across fields, so that there must be no padding.
    needs_dense: bool = False
    storages: frozenset[str] = ANYWHERE


def _use(s: Store, lines: list[str]) -> None:
    """Runs the lines midway, in a function where p is the array, and i and j < n are indices."""
    start = [f"struct item *p = {s.items};", f"long n = {s.size};", "if (n < 2)", "  return;"]
    start.append("long i = k % n, j = (k / 7 + 1) % n;")
    part = s.rng.choice((Part.DRIVER, Part.STEPS, Part.STATE))
    s.source.function(part, f"void meddle({s.parameters})", start + lines, noinline=0.5)
    s.midway.append(f"meddle({s.arguments()});")


def _one_of(s: Store, *choices: list[str]) -> None:
    _use(s, s.rng.choice(choices))


def _bytes(s: Store) -> None:
    _one_of(
        s,
        ["put_integer(((unsigned char *)p)[k % (n * sizeof *p)]);"],
        ["for (size_t b = 0; b < sizeof *p; b++)", "  put_integer(((unsigned char *)&p[i])[b]);"],
        ["for (size_t b = 0; b < 2 * sizeof *p; b++)", "  ((char *)p)[b] = 0;"],
    )


def _cast(s: Store) -> None:
    leaf = s.item.addressable()
    name, offset = leaf.scalar.name, f"offsetof(struct item, {leaf.path})"
    by_offset = f"*({name} *)((char *)p + i * sizeof *p + {offset})"
    hidden = ["volatile size_t stride = sizeof *p;"]
    hidden.append(leaf.scalar.put(by_offset.replace("sizeof *p", "stride")))
    container = f"struct item *e = (struct item *)((char *)&p[i].{leaf.path} - {offset});"
    integer = ["volatile uintptr_t address = (uintptr_t)&p[i];"]
    integer.append("struct item *e = (struct item *)address;")
    _one_of(s, [f"{by_offset} = 3;"], hidden, [container, *s.put("e->")], integer + s.put("e->"))


def _byte_copy(s: Store) -> None:
    copy = ["char copy[2 * sizeof *p];", "size_t skip = k % sizeof *p;"]
    _one_of(
        s,
        [*copy, "memcpy(copy, (char *)p + skip, sizeof *p);", "put_bytes(copy, sizeof *p);"],
        [*copy, "memcpy(copy, p, sizeof copy);", "put_bytes(copy, sizeof copy);"],
        ["memmove(p, p + 1, (n - 1) * sizeof *p);"],
        ["memset(p + i, 0, (n - i) * sizeof *p);"],
        ["memset(p, 0, sizeof *p + k % sizeof *p);"],
        ["put_integer(memcmp(&p[i], &p[j], sizeof *p) < 0);"],
    )


def _compared(s: Store) -> None:
    first, second = s.item.addressable().path, s.item.addressable().path
    _one_of(
        s,
        ["struct item *volatile e = p + i;", "put_integer(e - p);", "put_integer(e < p + j);"],
        [f"put_integer((char *)&p[i].{first} - (char *)&p[j].{second});"],
        [f"put_integer((char *)&p[i].{first} < (char *)&p[i & j].{second});"],
        [f"put_integer((uintptr_t)&p[i].{first} - (uintptr_t)p);"],
    )


def _walked(s: Store) -> None:
    header = s.rng.choice(("*e = p; e != p + n; e++", "*e = p + n; e-- > p + 1;"))
    _use(s, block(f"for (struct item {header})", s.update("e->", s.item.hot)))


def _kept(s: Store) -> None:
    leaf = s.rng.choice([each for each in s.item.hot if each.has_address] + [s.item.addressable()])
    if s.source.chance(0.5):
        s.source.variable(Part.STATE, "struct item *kept")
        _use(s, ["kept = &p[i];"])
        s.at_end += block("if (n > 1)", s.put("kept->") + s.update("kept->", s.item.leaves))
    else:
        s.source.variable(Part.STATE, f"{leaf.scalar.name} *kept")
        _use(s, [f"kept = &p[i].{leaf.path};"])
        s.at_end += block("if (n > 1)", [leaf.scalar.put("*kept"), "*kept = 2;"])


def _linked(s: Store) -> None:
    s.more_members.append("struct item *next;")
    link = ["for (long m = 0; m < n; m++)", "  p[m].next = &p[(m * 3 + j) % n];"]
    walk = ["e = e->next;", *s.update("e->", s.item.leaves)]
    _use(s, [*link, "struct item *e = &p[i];", *block("for (int m = 0; m < 9; m++)", walk)])


def _qsort(s: Store) -> None:
    body = [f"const struct item *{name} = (const struct item *){name}_at;" for name in "xy"]
    for path in (leaf.path for leaf in s.item.leaves):
        body += [f"if (x->{path} != y->{path})", f"  return x->{path} < y->{path} ? -1 : 1;"]
    head = "int compare(const void *x_at, const void *y_at)"
    s.source.function(Part.STEPS, head, [*body, "return 0;"])
    _use(s, ["qsort(p, n < 500 ? n : 500, sizeof *p, compare);"])


def _realloc(s: Store) -> None:
    resize = ["long kept = n;", "n = k & 1 ? n / 2 + 1 : n + 40;"]
    resize.append(f"{s.pointer} = (struct item *)realloc({s.pointer}, n * sizeof(struct item));")
    resize += [f"if (!{s.pointer})", "  abort();", f"{s.size} = n;"]
    s.midway += resize + block("for (long i = kept; i < n; i++)", s.fill(f"{s.items}[i]."))


def _fwrite(s: Store) -> None:
    _one_of(s, ["fwrite(p, sizeof *p, n, stdout);"], ["fwrite(&p[i], sizeof *p, 1, stdout);"])


def _assigned(s: Store) -> None:
    s.source.function(Part.STEPS, "void inspect(struct item e)", s.put("e."), noinline=0.7)
    _one_of(
        s,
        ["struct item old = p[i];", "p[i] = p[j];", "p[j] = old;"],
        ["for (long m = 1; m < n; m++)", "  p[m - 1] = p[m];"],
        ["struct item fresh;", *s.fill("fresh."), "p[i] = fresh;"],
        ["inspect(p[i]);"],
    )


def _external(s: Store) -> None:
    body = s.put("e->") + s.update("e->", s.item.hot)
    s.source.function(Part.OUTSIDE, "void visit(struct item *e, unsigned k)", body)
    _one_of(s, ["visit(p, k);"], ["visit(&p[i], k);"])


def _seen_by_outside(s: Store) -> None:
    """The outside finds the array in a global or in the holder, without being passed it."""
    lines = [f"if ({s.size} > 1)", f"  {s.update(f'{s.pointer}[1].', s.item.hot)[-1].strip()}"]
    s.source.function(Part.OUTSIDE, f"void visit({s.parameters})", lines)
    s.midway.append(f"visit({s.arguments()});")


def _indirect_call(s: Store) -> None:
    head = "void visit(struct item *e, unsigned k)"
    s.source.function(Part.STEPS, head, s.update("e->", s.item.hot))
    _use(s, ["void (*volatile action)(struct item *, unsigned) = visit;", "action(p, k);"])


def _holder_copied(s: Store) -> None:
    s.source.types.append("struct view { long first; struct item *items; long last; };")
    head = "void copy_view(struct view *to, const struct view *from)"
    copies = (
        ["*to = *from;"],
        ["memcpy(to, from, sizeof *to);"],
        ["for (size_t b = 0; b < sizeof *to; b++)", "  ((char *)to)[b] = ((const char *)from)[b];"],
    )
    s.source.function(Part.STATE, head, s.rng.choice(copies), noinline=0.8)
    views = ["struct view view = {i, p, j}, copy;", "copy_view(&copy, &view);"]
    if s.has_holder and s.source.chance(0.5):
        s.source.variable(Part.STATE, "struct holder saved")
        s.midway.append("saved = *h;")
        s.at_end += block("", ["struct holder *h = &saved;", f"poke({s.arguments('k + 1')});"])
    else:
        _use(s, views + s.put("copy.items[copy.last]."))


def _with_other(s: Store, other: str, count: str, is_new: bool = True) -> list[str]:
    """Runs the hot loops on `other`, in some rounds, through the pointer of the array."""
    lines = [f"struct item *own = {s.pointer};", f"{s.pointer} = k & 1 ? {other} : own;"]
    lines += [f"{s.size} = k & 1 ? {count} : n;"]
    if is_new:
        lines += block(f"for (long i = 0; i < {count}; i++)", s.fill(f"({other})[i]."))
    lines += [f"{name}({s.arguments()});" for name in ("simulate", "show")]
    return lines + [f"{s.pointer} = own;", f"{s.size} = n;"]


def _either(s: Store) -> None:
    """The other array is of the same kind or of another, and of another size."""
    kind = s.rng.choice(("same", "same", "static", "local", "single", "foreign"))
    if kind == "same" and not s.is_static:
        start = ["struct item *other = create(n / 2 + 3);", "if (!other)", "  abort();"]
        lines = start + _with_other(s, "other", "n / 2 + 3") + s.release("other")
    elif kind == "single":
        lines = ["struct item other;", *_with_other(s, "&other", "1")]
    else:
        foreign = "struct item *other = (struct item *)obtain(37 * sizeof *other);"
        declarations = {"local": "struct item other[37];", "foreign": foreign}
        lines = [declarations.get(kind, "static struct item other[37];")]
        lines += _with_other(s, "other", "37")
    s.midway += block("", lines)


def _interior(s: Store) -> None:
    s.midway += block("if (n > 1)", _with_other(s, "own + n / 2", "n - n / 2", is_new=False))


def _odd_size(s: Store) -> None:
    """The last sum wraps, to the size of the array."""
    sizes = ("n * sizeof(struct item) + 5", "(n * sizeof(struct item) + 63) / 64 * 64")
    s.bytes = s.rng.choice((*sizes, "(n + ((size_t)1 << 63) * (n & 1)) * 2 * sizeof(struct item)"))


def _allocation_fails(s: Store) -> None:
    """No address space holds the first size, and the bytes of the others overflow."""
    s.index = "long"
    s.more_sizes = [1 << 52] + [(1 << 62) + 1, (1 << 63) - 1] * (s.storage != "malloc")
    if s.storage == "new":
        s.call = lambda call: block("try", [call]) + block(
            "catch (...)", [f"{s.pointer} = NULL;"]
        )


def _weak_step(s: Store) -> None:
    s.is_first_step_weak = True


def _exception(s: Store) -> None:
    s.source.labels.add(CXX)
    _use(s, ["if (k & 1)", f"  throw {s.rng.choice(('p', 'p + i', '(struct item *)NULL'))};"])
    s.midway[:] = block("try", s.midway) + block("catch (item *e)", block("if (e)", s.put("e->")))


ESCAPES = {
    "bytes": Escape(_bytes, needs_dense=True),
    "cast": Escape(_cast),
    "byte-copy": Escape(_byte_copy, needs_dense=True),
    "compared": Escape(_compared),
    "walked": Escape(_walked),
    "kept": Escape(_kept),
    "linked": Escape(_linked),
    "qsort": Escape(_qsort),
    "realloc": Escape(_realloc, storages=HEAP - {"new"}),
    "fwrite": Escape(_fwrite, needs_dense=True),
    "assigned": Escape(_assigned),
    "external": Escape(_external),
    "seen-by-outside": Escape(_seen_by_outside),
    "indirect-call": Escape(_indirect_call),
    "holder-copied": Escape(_holder_copied),
    "either": Escape(_either),
    "interior": Escape(_interior),
    "odd-size": Escape(_odd_size, storages=frozenset(["malloc"])),
    "allocation-fails": Escape(_allocation_fails, storages=HEAP),
    "weak-user": Escape(_weak_step),
    "thrown": Escape(_exception),
}
