"""The form "chain": calls in a row, each of which tests flags and then sweeps shared arrays.

There are two arrays, a and b, of `capacity` elements, and a size of at most that.
"""

from collections.abc import Callable

from .flags import Flags
from .rounds import draw_rounds
from .scalars import SCALARS
from .source import Part, Source, block

ROUTES = {"holder": 4, "global-arrays": 2, "arguments": 2}


class Chain:
    def __init__(self, source: Source) -> None:
        self.source, self.rng = source, source.rng
        self.flags = Flags(source)
        self.element = self.rng.choice(SCALARS)
        self.index = self.rng.choice(("int", "int", "long", "unsigned", "size_t"))
        self.route = source.choose(ROUTES)
        prefix = {"holder": "h->", "global-arrays": "shared_", "arguments": ""}[self.route]
        self.a, self.b, self.size = (prefix + name for name in ("a", "b", "size"))
        self.uses_b = source.chance(0.35)
        self.steps = self.rng.randint(2, 4)

        # The places for hazards, with those of `flags`.
        self.bound = self.size
        # The loop of step 1, which is the second call of every chain.
        self.odd_sweep: Callable[[], list[str]] | None = None
        self.is_odd_step_weak = False
        self.in_first_sweep: list[str] = []
        self.at_step_entry: list[str] = []
        self.at_chain_entry: list[str] = []
        # In a round: once the arrays are filled, in place of the call, and after it.
        self.before_call: list[str] = []
        self.call: Callable[[str], list[str]] = lambda call: [call]
        self.after_call: list[str] = []

    @property
    def parameters(self) -> str:
        arrays = f"{self.element.name} *a, {self.element.name} *b, {self.index} size, "
        first = {"holder": "struct holder *h, ", "global-arrays": "", "arguments": arrays}
        return f"{first[self.route]}unsigned k"

    def arguments(self, k: str = "k") -> str:
        return {"holder": "h, ", "global-arrays": "", "arguments": "a, b, size, "}[self.route] + k

    def loop(self, body: list[str], start: str = "0", bound: str = "") -> list[str]:
        return block(f"for ({self.index} i = {start}; i < {bound or self.bound}; i++)", body)

    def update(self, operand: str = "") -> list[str]:
        """Of element i of one array."""
        target, other = f"{self.a}[i]", f"{self.b}[i]"
        if self.uses_b and not operand:
            if self.source.chance(0.3):
                target, other = other, target
            operand = other if self.source.chance(0.7) else ""
        line = f"{target} = {self.element.updated(self.rng, target, operand)};"
        if self.source.chance(0.35):
            return [f"if ({self.element.test(self.rng, target)})", f"  {line}"]
        return [line]

    def sweep(self) -> list[str]:
        return self.loop(self.update())

    def build(self) -> None:
        self._define_state()
        self.flags.define_slow_paths(self.parameters, self.sweep)
        for number in range(self.steps):
            self._define_step(number)
        self._define_chain()
        self._define_main()

    def _define_state(self) -> None:
        source, element = self.source, self.element.name
        source.variable(Part.DRIVER, f"{self.index} capacity")
        if self.route == "holder":
            source.types.append(f"struct holder {{ {self.index} size; {element} *a, *b; }};")
        if self.route == "global-arrays":
            pointers = [f"{element} *{name}" for name in (self.a, self.b)]
            for head in (*pointers, f"{self.index} {self.size}"):
                source.variable(Part.STATE, head, is_exported=source.chance(0.5))

    def _define_step(self, number: int) -> None:
        source = self.source
        sweep = self.loop(self.update() + (self.in_first_sweep if number == 0 else []))
        if number == 1 and self.odd_sweep:
            sweep = self.odd_sweep()
        head = f"void step{number}({self.parameters})"
        is_weak = number == 1 and self.is_odd_step_weak
        body = self.at_step_entry + self.flags.around(sweep, number, self.arguments())
        source.function(
            Part.STEPS, head, body, noinline=0.02, is_exported=source.chance(0.6), is_weak=is_weak
        )
        if is_weak:
            source.override(head, [*self.sweep(), "put_integer(k);"])

    def _call(self, step: int, position: int) -> str:
        k = self.rng.choice(("k", f"k + {position}", f"k >> {position}", str(position + 1)))
        return f"step{step}({self.arguments(k)});"

    def _define_chain(self) -> None:
        source = self.source
        order = [0, 1] + [self.rng.randrange(self.steps) for _ in range(self.rng.randint(0, 4))]
        calls = [self._call(step, position) for position, step in enumerate(order)]
        if source.chance(0.25):
            source.labels.add("wrapper")
            first = self.rng.randrange(len(calls))
            wrapped = slice(first, first + self.rng.randint(1, 2))
            source.function(Part.STEPS, f"void wrapper({self.parameters})", calls[wrapped])
            calls[wrapped] = [f"wrapper({self.arguments()});"]
        gap = self.rng.randint(1, max(1, len(calls) - 1))
        calls[gap:gap] = self.flags.between
        if source.chance(0.25):
            source.labels.add("repeated")
            calls = block("for (unsigned end = k + 2 + (k & 1); (int)(end - k) > 0; k++)", calls)
        head = f"void chain({self.parameters})"
        body = self.at_chain_entry + calls
        source.function(Part.DRIVER, head, body, noinline=0.8, is_exported=source.chance(0.5))

    def _define_main(self) -> None:
        element = self.element.name
        body = ["unsigned k = (unsigned)input();", *self.flags.read_inputs(), "capacity = n;"]
        body += {
            "holder": ["struct holder held, *h = &held;"],
            "arguments": [f"{element} *a, *b;", f"{self.index} size;"],
        }.get(self.route, [])
        body.append(f"long bytes = n * (long)sizeof({element});")
        for pool, pointer in (("first", self.a), ("second", self.b)):
            body.append(f"{element} *{pool} = {pointer} = ({element} *)obtain(bytes);")
            body += ["for (long i = 0; i < n; i++)", f"  {pool}[i] = {self.element.random()};"]
        body += [f"{self.size} = n;", *self.before_call]
        body += self.call(f"chain({self.arguments()});") + self.after_call
        body += ["put_bytes(first, bytes);", "put_bytes(second, bytes);", *self.flags.put()]
        rounds = [
            [size, self.rng.randrange(1 << 16), *self.flags.draw_inputs(is_hot)]
            for size, is_hot in draw_rounds(self.rng, self.index in ("int", "long"))
        ]
        self.source.main(rounds, body)
