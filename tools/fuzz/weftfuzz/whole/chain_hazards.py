"""What makes it wrong to fuse a chain's sweeps, or to test its flags only once."""

from collections.abc import Callable

from .chains import Chain
from .flags import Flag
from .scalars import BYTE, SCALARS, UNSIGNED
from .source import CXX, Part, block


def _somewhere(c: Chain, lines: list[str]) -> None:
    """Puts a change of the size or of a pointer where later calls of the chain see it."""
    places = [c.flags.between]
    if c.route != "arguments":
        places += [c.flags.after_sweep, c.flags.after_sweep, c.flags.in_slow_path]
    c.rng.choice(places).extend(lines)


def _flag_in_array(c: Chain) -> None:
    """In some rounds a flag is an element of the array, so that a sweep changes it."""
    c.element = c.rng.choice((BYTE, UNSIGNED))
    source, element = c.source, c.element.name
    kind = c.rng.choice(("scalar", "element", "pointer"))
    if kind == "scalar":
        source.variable(Part.STATE, "unsigned mode", is_exported=source.chance(0.5))
        value, count = "mode", 4 // c.element.size
        aim = [f"{c.a} = ({element} *)&mode;", f"{c.size} = {count};"]
    elif kind == "element":
        source.variable(Part.STATE, "unsigned modes[16]", is_exported=source.chance(0.5))
        value, count = f"modes[{c.rng.randrange(16)}]", 64 // c.element.size
        aim = [f"{c.a} = ({element} *)modes;", f"{c.size} = {count};"]
        c.after_call.append("put_bytes(modes, sizeof modes);")
    else:
        source.variable(Part.STATE, f"{element} own_mode")
        source.variable(Part.STATE, f"{element} *mode", "&own_mode")
        value, count = "(*mode)", 1
        aim = ["mode = first + k % n;", "*mode = 0;"]
        c.before_call.append("mode = &own_mode;")
    setattr(c.flags, c.rng.choice(("tracing", "slow", "noisy")), Flag(value, f"{value} = {{}};"))
    c.before_call += block(f"if (n >= {count} && k % 4)", aim)


def _bound_in_array(c: Chain) -> None:
    c.element = c.rng.choice((BYTE, UNSIGNED))
    c.source.variable(Part.STATE, f"{c.element.name} own_limit", "200")
    c.source.variable(Part.STATE, f"{c.element.name} *limit")
    c.bound = f"({c.index})(*limit & 15) + 1"
    c.before_call.append("limit = k % 4 && n > 0 ? first + k % 16 % n : &own_limit;")
    c.call = lambda call: ["if (n >= 16)", f"  {call}"]


def _size_changes(c: Chain) -> None:
    c.before_call += ["if (k & 8)", f"  {c.size} = capacity / 2;"]
    _somewhere(c, [f"{c.size} = {c.size} == capacity ? capacity / 2 : capacity;"])


def _pointer_changes(c: Chain) -> None:
    swap = block("", [f"{c.element.name} *old = {c.a};", f"{c.a} = {c.b};", f"{c.b} = old;"])
    _somewhere(c, c.rng.choice((swap, block(f"if ({c.size} > 1)", [f"{c.a}++;", f"{c.size}--;"]))))


def _overlap(c: Chain) -> None:
    c.uses_b = True
    c.odd_sweep = lambda: c.loop(c.update(f"{c.b}[i]"))
    low, high = c.rng.sample((c.a, c.b), 2)
    shifted = [f"{low} = first;", f"{high} = first + shift;", f"{c.size} = n - shift;"]
    c.before_call.append("long shift = k & 8 ? k % 4 : k & 16 ? n / 2 : n - 1;")
    c.before_call += block("if (n > 3)", shifted)


def _dependence(c: Chain) -> None:
    a, size = c.a, c.size
    operand, start, bound = c.rng.choice(
        (
            (f"{a}[i + 1]", "0", f"{size} - 1"),
            (f"{a}[i + 1 < {size} ? i + 1 : 0]", "0", size),
            (f"{a}[i - 1]", "1", size),
            (f"{a}[{size} - 1 - i]", "0", size),
            (f"{a}[{size} - 1]", "0", size),
            (f"{a}[0]", "0", size),
            (f"{a}[i / 2]", "0", size),
        )
    )
    c.odd_sweep = lambda: block(f"if ({size} > 0)", c.loop(c.update(operand), start, bound))


def _other_range(c: Chain) -> None:
    downward = f"for ({c.index} i = {c.size}; i-- > 0;)"
    strided = f"for ({c.index} i = 0; i < {c.size}; i += 2)"
    sweeps = [block(downward, c.update()), block(strided, c.update())]
    sweeps += [c.loop(c.update(), "1"), c.loop(c.update(), "0", f"{c.size} / 2")]
    c.odd_sweep = lambda: c.rng.choice(sweeps)


def _sum_is_used(c: Chain) -> None:
    c.source.variable(Part.STEPS, f"{c.element.name} total")
    c.in_first_sweep.append(f"total = {c.element.updated(c.rng, 'total', f'{c.a}[i]')};")
    if c.source.chance(0.7):
        c.odd_sweep = lambda: c.loop(c.update("total"))
    c.after_call.append(c.element.put("total"))


def _element_between(c: Chain) -> None:
    element = f"{c.a}[{c.rng.choice(('0', f'{c.size} - 1', f'k % {c.size}'))}]"
    uses = [c.element.put(element), f"{element} = {c.element.constant(c.rng)};"]
    uses.append(f"k += {UNSIGNED.converted(element, c.element)};")
    _somewhere(c, [f"if ({c.size} > 0)", f"  {c.rng.choice(uses)}"])


def _early_exit(c: Chain) -> None:
    leave = c.rng.choice(("break;", "return;"))
    c.in_first_sweep += [f"if (i > 9 && ({c.element.test(c.rng, f'{c.a}[i]')}))", f"  {leave}"]


def _null_holder(c: Chain) -> None:
    """While the steps are turned off, nothing that they would read is valid."""
    c.source.variable(Part.STATE, "int is_off", is_exported=c.source.chance(0.5))
    c.at_step_entry += ["if (is_off)", "  return;"]
    invalid = ["h = NULL;"] if c.route == "holder" else [f"{c.a} = {c.b} = NULL;"]
    c.before_call += ["is_off = k & 1;", *block("if (is_off)", invalid)]


def _weak_step(c: Chain) -> None:
    c.is_odd_step_weak = True


def _exception(c: Chain) -> None:
    c.source.labels.add(CXX)
    c.source.types.append("struct Witness { unsigned k; ~Witness() { put_integer(k); } };")
    c.source.function(
        c.rng.choice((Part.STEPS, Part.OUTSIDE)),
        "void check(unsigned k)",
        ["if (k % 3 == 0)", "  throw k;"],
    )
    in_sweep = [f"if (i > 9 && ({c.element.test(c.rng, f'{c.a}[i]')}))", "  throw k;"]
    places = [c.flags.between, c.flags.after_sweep, c.flags.in_slow_path, c.flags.in_slow_path]
    if c.source.chance(0.2):
        c.in_first_sweep += in_sweep
    else:
        c.rng.choice(places).append("check(k);")
    if c.source.chance(0.6):
        c.at_chain_entry.append("Witness witness = {k};")
    c.call = lambda call: block("try", [call]) + block("catch (unsigned e)", ["put_integer(e);"])


def _literal_data(c: Chain) -> None:
    """One file stores inexact literals and another multiplies them, so a link may fold that."""
    c.element = c.rng.choice([each for each in SCALARS if each.is_real])
    source, count = c.source, c.rng.choice((1, 4, 19))
    literals = [c.element.constant(c.rng) for _ in range(count)]
    table = f"{c.element.name} weights[{count}]"
    if source.chance(0.3):
        source.variable(Part.STATE, table, f"{{{', '.join(literals)}}}")
    else:
        source.variable(Part.STATE, table)
        stores = [f"weights[{at}] = {each};" for at, each in enumerate(literals)]
        if source.chance(0.5):
            stores = c.loop([f"weights[i] = {literals[0]};"], bound=str(count))
        source.function(Part.STATE, "void set_weights(void)", stores, noinline=0.1)
        c.rng.choice((c.before_call, c.at_chain_entry, c.at_step_entry)).append("set_weights();")
    if source.chance(0.5):
        source.variable(Part.STATE, f"{c.index} weight_count", str(count))
        c.odd_sweep = lambda: block(
            f"if ({c.size} >= {count})", c.loop(c.update("weights[i]"), bound="weight_count")
        )
    else:
        c.odd_sweep = lambda: c.loop(c.update(f"weights[{c.rng.randrange(count)}]"))
    product = f"weights[{count - 1}] * {c.element.constant(c.rng)} + {literals[0]}"
    c.rng.choice((c.flags.after_sweep, c.flags.between, c.after_call)).append(
        c.element.put(product)
    )


HAZARDS: dict[str, Callable[[Chain], None]] = {
    "flag-in-array": _flag_in_array,
    "bound-in-array": _bound_in_array,
    "size-changes": _size_changes,
    "pointer-changes": _pointer_changes,
    "overlap": _overlap,
    "dependence": _dependence,
    "other-range": _other_range,
    "sum-is-used": _sum_is_used,
    "element-between": _element_between,
    "early-exit": _early_exit,
    "null-holder": _null_holder,
    "weak-step": _weak_step,
    "exception": _exception,
    "literal-data": _literal_data,
}
