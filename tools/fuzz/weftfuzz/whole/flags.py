"""The flags that a step tests before and after its loop. All are 0 on the hot path."""

from collections.abc import Callable
from dataclasses import dataclass

from .source import Part, Source, block

HOMES = {"global-flag": 3, "static-flag": 2, "field-flag": 2, "getter-flag": 2}


@dataclass
class Flag:
    # An expression for its value, and a statement that sets it to "{}".
    value: str
    setter: str

    def set(self, value: str) -> str:
        return self.setter.format(value)


class Flags:
    """A step traces if `tracing`, takes another way if `slow`, and adds to its work if `noisy`."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self.tracing, self.slow, self.noisy = map(self._draw, ("tracing", "slow", "noisy"))
        # What hazards add: between two calls of a chain, to the slow way of every step,
        # and after the loop of the first step.
        self.between: list[str] = []
        self.in_slow_path: list[str] = []
        self.after_sweep: list[str] = []

    def _draw(self, name: str) -> Flag:
        source = self._source
        home = source.choose(HOMES)
        kind = source.rng.choice(("int", "int", "unsigned", "uint8_t"))
        if home == "global-flag":
            source.variable(Part.STATE, f"{kind} {name}", is_exported=True)
            return Flag(name, f"{name} = {{}};")
        if home == "field-flag":
            source.types.append(f"struct {name}_options {{ long version; {kind} level; }};")
            source.variable(Part.STATE, f"struct {name}_options {name}", is_exported=True)
            return Flag(f"{name}.level", f"{name}.level = {{}};")
        part = Part.STEPS if home == "static-flag" else Part.STATE
        source.variable(part, f"{kind} {name}")
        source.function(part, f"void set_{name}(int value)", [f"{name} = value;"])
        if home == "getter-flag":
            source.function(part, f"int get_{name}(void)", [f"return {name};"], noinline=0.04)
        return Flag(name if home == "static-flag" else f"get_{name}()", f"set_{name}({{}});")

    @property
    def all(self) -> tuple[Flag, Flag, Flag]:
        return self.tracing, self.slow, self.noisy

    def any(self) -> Flag:
        return self._source.rng.choice(self.all)

    def read_inputs(self) -> list[str]:
        return [flag.set("(int)input()") for flag in self.all]

    def draw_inputs(self, is_hot: bool) -> list[int]:
        values = [0, 0, 0]
        for _ in range(0 if is_hot else self._source.rng.randint(1, 2)):
            values[self._source.rng.randrange(3)] = self._source.rng.choice((1, 2))
        return values

    def put(self) -> list[str]:
        return [f"put_integer({flag.value});" for flag in self.all]

    def around(self, sweep: list[str], number: int, arguments: str) -> list[str]:
        """The body of step `number`. It may call detour and disturb, with these arguments."""
        source = self._source
        lines = []
        if source.chance(0.6):
            lines += block(f"if ({self.tracing.value})", [f"put_integer(k + {number});"])
        detour = [f"detour({arguments});", *self.in_slow_path]
        sweep = sweep + (self.after_sweep if number == 0 else [])
        test = f"if ({self.slow.value}{source.rng.choice(('', '', ' > 1', ' == 1'))})"
        shapes = [block(test, [*detour, "return;"]) + sweep] * 2
        shapes += [block(test, detour) + block("else", sweep)]
        lines += source.rng.choice(shapes + ([] if self.in_slow_path else [sweep]))
        if source.chance(0.7):
            call = f"disturb({arguments});"
            lines += block(f"if ({self.noisy.value})", [call]) if source.chance(0.4) else [call]
        return lines

    def define_slow_paths(self, parameters: str, sweep: Callable[[], list[str]]) -> None:
        source = self._source
        detour = block("for (unsigned end = k + 2; k != end; k++)", [*sweep(), "put_integer(k);"])
        source.function(Part.STEPS, f"void detour({parameters})", detour, noinline=0.4)
        disturb = [f"if (!{self.noisy.value})", "  return;", "k += random_bits();", *sweep()]
        source.function(Part.STEPS, f"void disturb({parameters})", disturb, noinline=0.04)


def _change(source: Source, flags: Flags) -> list[str]:
    change = flags.any().set(source.rng.choice(("1", "2", "k & 3", "k & 1")))
    return block("if (k & 4)", [change]) if source.chance(0.4) else [change]


def _between(source: Source, flags: Flags) -> None:
    source.function(Part.STEPS, "void adjust(unsigned k)", _change(source, flags), noinline=0.4)
    flags.between.append("adjust(k);")


def _by_outside(source: Source, flags: Flags) -> None:
    source.function(Part.STEPS, "void adjust(unsigned k)", _change(source, flags))
    source.function(Part.OUTSIDE, "void notify(unsigned k)", ["adjust(k);"])
    source.rng.choice((flags.between, flags.after_sweep)).append("notify(k);")


def _in_slow_path(source: Source, flags: Flags) -> None:
    flags.in_slow_path += [flags.slow.set("0"), *_change(source, flags)]


def _after_sweep(source: Source, flags: Flags) -> None:
    flags.after_sweep += _change(source, flags)


HAZARDS: dict[str, Callable[[Source, Flags], None]] = {
    "flag-between": _between,
    "flag-by-outside": _by_outside,
    "flag-in-slow-path": _in_slow_path,
    "flag-after-sweep": _after_sweep,
}
