"""The forms "records" and "simulation": an array of structs, of which hot loops need few fields.

In a simulation those loops are the steps of a chain, and test flags.
"""

from collections.abc import Callable, Set

from .fields import Item, Leaf
from .flags import Flags
from .rounds import draw_rounds
from .source import CXX, Part, Source, block, indented

STORAGES = {"malloc": 4, "calloc": 3, "new": 1, "static": 2, "initialized": 1}
ROUTES = {"arguments": 3, "global-pointer": 2, "holder": 3, "heap-holder": 1, "getter": 1}
ACCESSES = {"subscript": 5, "element-pointer": 3, "element-function": 1}
STATIC_SIZES = (300, 4096, 50_000)


class Store:
    def __init__(self, source: Source, has_flags: bool, is_dense: bool, storages: Set[str]) -> None:
        self.source, self.rng = source, source.rng
        self.flags = Flags(source) if has_flags else None
        self.item = Item(source, is_dense)
        self.storage = source.choose({name: STORAGES[name] for name in sorted(storages)})
        if self.storage == "new":
            source.labels.add(CXX)
        self.is_static = self.storage in ("static", "initialized")
        self.capacity = self.rng.choice(STATIC_SIZES) if self.is_static else None
        self.route = source.choose(ROUTES)
        self.has_holder = self.route in ("holder", "heap-holder")
        self._access = source.choose(ACCESSES)
        self.index = self.rng.choice(("int", "long", "size_t"))
        # How a function that has `parameters` names the array and its size, and sets the first.
        self.items, self.size, self.pointer = {
            "arguments": ("items", "size", "items"),
            "global-pointer": ("all_items", "all_size", "all_items"),
            "getter": ("get_items()", "all_size", "all_items"),
        }.get(self.route, ("h->items", "h->size", "h->items"))
        if self.has_holder and source.chance(0.3):
            self.items = self.pointer = "h->inner.items"

        # The places for hazards.
        self.more_members: list[str] = []
        self.bytes = "n * sizeof(struct item)"
        self.more_sizes: list[int] = []
        self.is_first_step_weak = False
        # In a round, between two runs of the hot loops, and after the second.
        self.midway: list[str] = []
        self.at_end: list[str] = []
        self.call: Callable[[str], list[str]] = lambda call: [call]

    @property
    def parameters(self) -> str:
        if self.route == "arguments":
            return f"struct item *items, {self.index} size, unsigned k"
        return "struct holder *h, unsigned k" if self.has_holder else "unsigned k"

    def arguments(self, k: str = "k") -> str:
        return f"items, size, {k}" if self.route == "arguments" else "h, " * self.has_holder + k

    def loop(self, body: list[str]) -> list[str]:
        return block(f"for ({self.index} i = 0; i < {self.size}; i++)", body)

    def update(self, element: str, leaves: list[Leaf]) -> list[str]:
        """`element` ends in "." or "->"."""
        target, other = self.rng.choice(leaves), self.rng.choice(leaves)
        old, read = element + target.path, element + other.path
        operand = target.scalar.converted(read, other.scalar) if other != target else ""
        line = f"{old} = {target.scalar.updated(self.rng, old, operand)};"
        if self.source.chance(0.3):
            return [f"if ({other.scalar.test(self.rng, read)})", f"  {line}"]
        return [line]

    def sweep(self) -> list[str]:
        return self.loop(self.update(f"{self.items}[i].", self.item.hot))

    def fill(self, element: str) -> list[str]:
        return [f"{element}{leaf.path} = {leaf.scalar.random()};" for leaf in self.item.leaves]

    def put(self, element: str) -> list[str]:
        return [leaf.scalar.put(element + leaf.path) for leaf in self.item.leaves]

    def allocation(self) -> str:
        """An expression for a new array of n elements."""
        if self.storage == "new":
            return f"new item[n]{self.rng.choice(('', '()'))}"
        if self.storage == "calloc":
            return "(struct item *)calloc(n, sizeof(struct item))"
        return "table" if self.is_static else f"(struct item *)malloc({self.bytes})"

    def release(self, pointer: str) -> list[str]:
        if self.is_static:
            return []
        return [f"delete[] {pointer};" if self.storage == "new" else f"free({pointer});"]

    def build(self) -> None:
        self._define_state()
        self._define_cold_code()
        self._define_hot_code()
        self._define_main()

    def _define_state(self) -> None:
        source = self.source
        members = [member.declaration for member in self.item.members] + self.more_members
        source.types += ["struct item {", *indented(members), "};"]
        if self.is_static:
            rows = ", ".join(self.item.initializer() for _ in range(self.rng.randint(1, 9)))
            value = f"{{{rows}}}" if self.storage == "initialized" else ""
            source.variable(Part.STATE, f"struct item table[{self.capacity}]", value)
        if self.has_holder:
            pointer = "struct item *items;"
            if "inner" in self.pointer:
                pointer = f"struct {{ int tag; {pointer} }} inner;"
            source.types.append(f"struct holder {{ {self.index} size; {pointer} }};")
        elif self.route != "arguments":
            source.variable(Part.STATE, "struct item *all_items")
            source.variable(Part.STATE, f"{self.index} all_size")
        if self.route == "getter":
            source.function(Part.STATE, "struct item *get_items(void)", ["return all_items;"])
        create = [f"return {self.allocation()};"]
        source.function(Part.STATE, "struct item *create(long n)", create, noinline=0.4)

    def _define_cold_code(self) -> None:
        source, element = self.source, f"{self.items}[i]."
        fill = self.fill(element)
        if self.storage not in ("malloc", "new"):
            # The other fields keep their zeros, their initial values or those of the last round.
            fill = [line for line in fill if source.chance(0.6)]
        source.function(Part.STATE, f"void fill({self.parameters})", self.loop(fill), noinline=0.5)
        skip = [f"if (i > 300 && i + 300 < {self.size} && i % 61)", "  continue;"]
        show = self.loop(skip + self.put(element))
        source.function(Part.STATE, f"void show({self.parameters})", show, noinline=0.5)
        poke = self.update(f"{self.items}[k * 40503u % {self.size}].", self.item.leaves)
        poke = block(f"if ({self.size} > 0)", poke)
        source.function(Part.STEPS, f"void poke({self.parameters})", poke, noinline=0.3)

    def _hot_sweep(self, number: int) -> list[str]:
        if self._access == "subscript":
            return self.sweep()
        update = self.update("e->", self.item.hot)
        if self._access == "element-pointer":
            return self.loop([f"struct item *e = {self.items} + i;", *update])
        head = f"void touch{number}(struct item *e, unsigned k)"
        self.source.function(Part.STEPS, head, update, noinline=0.2)
        return self.loop([f"touch{number}(&{self.items}[i], k);"])

    def _define_hot_code(self) -> None:
        source, flags = self.source, self.flags
        calls = []
        for number in range(self.rng.randint(2, 4)):
            head, body = f"void step{number}({self.parameters})", self._hot_sweep(number)
            is_weak = number == 0 and self.is_first_step_weak
            if flags:
                body = flags.around(body, number, self.arguments())
            source.function(Part.STEPS, head, body, noinline=0 if flags else 0.5, is_weak=is_weak)
            if is_weak:
                source.override(head, self.sweep())
            calls.append(f"step{number}({self.arguments(f'k + {number}')});")
        if flags:
            flags.define_slow_paths(self.parameters, self.sweep)
            calls[1:1] = flags.between
        body = block("for (unsigned end = k + 2 + (k & 1); (int)(end - k) > 0; k++)", calls)
        source.function(Part.DRIVER, f"void simulate({self.parameters})", body, noinline=0.6)

    def _define_main(self) -> None:
        flags, arguments = self.flags, self.arguments()
        body = ["unsigned k = (unsigned)input();", *(flags.read_inputs() if flags else [])]
        body += {
            "arguments": ["struct item *items;", f"{self.index} size;"],
            "holder": ["struct holder held, *h = &held;"],
            "heap-holder": [
                "struct holder *h = (struct holder *)malloc(sizeof *h);",
                *block("if (!h)", ["abort();"]),
            ],
        }.get(self.route, [])
        leave = ["free(h);"] * (self.route == "heap-holder")
        body += self.call(f"{self.pointer} = create(n);")
        body += block(f"if (n > 0 && !{self.pointer})", ["put_integer(n);", *leave, "return;"])
        body += [f"{self.size} = n;", f"fill({arguments});", *self.call(f"simulate({arguments});")]
        body += [f"poke({arguments});", *self.midway]
        body += self.call(f"simulate({self.arguments('k + 5')});")
        body += [*self.at_end, f"show({arguments});", *(flags.put() if flags else [])]
        body += self.release(self.pointer) + leave
        sizes = draw_rounds(self.rng, False, self.capacity)
        rounds = [
            [size, self.rng.randrange(1 << 16), *(flags.draw_inputs(is_hot) if flags else [])]
            for size, is_hot in sizes + [(size, True) for size in self.more_sizes]
        ]
        self.source.main(rounds, body)
