"""A program's definitions, and the file that each belongs to.

The text is one file. With -DPART=N it compiles as file N of the program, and without
as all of it. Part 0 is the outside, which Weft never sees, not even under LTO.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from pathlib import Path
from random import Random

ONE_FILE, FULL_LTO, THIN_LTO = LINKAGES = ("one-file", "full-lto", "thin-lto")
CXX = "cxx"

PRELUDE = """\
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

long input(void);
uint64_t random_bits(void);
void put_integer(uint64_t value);
void put_real(double value);
void put_bytes(const void *start, long bytes);
void begin_round(long size);
void *obtain(long bytes);
int end_program(void);
"""


class Part(IntEnum):
    OUTSIDE = 0
    DRIVER = 1
    STEPS = 2
    STATE = 3


@dataclass
class _Definition:
    name: str
    part: Part
    # What declares it, without a storage class.
    head: str
    # The initializer or the body.
    rest: str
    is_function: bool
    is_exported: bool
    # Gives way to another definition of the name.
    is_weak: bool = False


def indented(lines: Iterable[str]) -> list[str]:
    return [f"  {line}" for line in lines]


def block(opening: str, lines: Iterable[str]) -> list[str]:
    return [f"{opening} {{".lstrip(), *indented(lines), "}"]


class Source:
    def __init__(self, rng: Random, wanted: Iterable[str], linkages: Mapping[str, int]) -> None:
        self.rng = rng
        self._wanted = set(wanted)
        # The names of the choices made.
        self.labels: set[str] = set()
        self.linkage = self.choose(linkages)
        self.types: list[str] = []
        # What input() returns, call by call.
        self.inputs: list[int] = []
        self._definitions: list[_Definition] = []
        if CXX in self._wanted or self.chance(0.08):
            self.labels.add(CXX)

    @property
    def is_cxx(self) -> bool:
        return CXX in self.labels

    @property
    def parts(self) -> list[Part]:
        return sorted({each.part for each in self._definitions} - {Part.OUTSIDE})

    def chance(self, rate: float) -> bool:
        return self.rng.random() < rate

    def choose(self, weights: Mapping[str, int]) -> str:
        """One of the names that the user asked for, if any is on offer."""
        names = [name for name in weights if name in self._wanted] or list(weights)
        (name,) = self.rng.choices(names, [weights[each] for each in names])
        self.labels.add(name)
        return name

    def variable(self, part: Part, head: str, value: str = "", is_exported: bool = False) -> None:
        name = re.findall(r"(\w+)(?:\[\w*\])?$", head)[0]
        rest = f" = {value};" if value else ";"
        self._add(_Definition(name, part, head, rest, False, is_exported))

    def function(
        self,
        part: Part,
        head: str,
        body: Sequence[str],
        *,
        noinline: float = 0,
        is_exported: bool = False,
        is_weak: bool = False,
    ) -> None:
        """`noinline` is the chance that it has that attribute."""
        name = re.findall(r"(\w+)\(", head)[0]
        if self.chance(noinline):
            head = f"__attribute__((noinline)) {head}"
        rest = " " + "\n".join(block("", body))
        self._add(_Definition(name, part, head, rest, True, is_exported or is_weak, is_weak))

    def override(self, head: str, body: Sequence[str]) -> None:
        """Defines again, in another file, a weak function of the steps."""
        is_unseen = self.linkage == ONE_FILE or self.chance(0.5)
        self.function(Part.OUTSIDE if is_unseen else Part.STATE, head, body, is_exported=True)

    def main(self, rounds: Sequence[Sequence[int]], body: Sequence[str]) -> None:
        """Runs `body` once for each list of inputs, the first of which it finds in n."""
        self.inputs = [len(rounds), *(value for values in rounds for value in values)]
        self.function(Part.DRIVER, "void run_round(long n)", body)
        loop = block(
            "for (long rounds = input(); rounds > 0; rounds--)",
            ["long n = input();", "begin_round(n);", "run_round(n);"],
        )
        main = [*loop, "return end_program();"]
        self.function(Part.DRIVER, "int main(void)", main, is_exported=True)

    def _add(self, definition: _Definition) -> None:
        if self.linkage == ONE_FILE and definition.part is not Part.OUTSIDE:
            definition.part = Part.DRIVER
        self._definitions.append(definition)

    def _is_static(self, definition: _Definition) -> bool:
        return not definition.is_exported and not any(
            other.part is not definition.part and re.search(rf"\b{definition.name}\b", other.rest)
            for other in self._definitions
        )

    def render(self, seed: int) -> str:
        lines = [f"/* Weft fuzzer, seed {seed}: {', '.join(sorted(self.labels))}. */", PRELUDE]
        lines += [*self.types, ""]
        for each in self._definitions:
            if not self._is_static(each) and not each.is_weak:
                lines.append(f"{'' if each.is_function else 'extern '}{each.head};")
        for part in (*self.parts, Part.OUTSIDE):
            lines += ["", f"#if !defined PART || PART == {part.value}", *self._part(part), "#endif"]
        return "\n".join(lines) + "\n"

    def _part(self, part: Part) -> list[str]:
        own = [each for each in self._definitions if each.part is part]
        functions = [each for each in own if each.is_function]
        lines = [f"static {each.head};" for each in functions if self._is_static(each)]
        for each in sorted(own, key=lambda each: each.is_function):
            text = f"{'static ' * self._is_static(each)}{each.head}{each.rest}"
            if each.is_weak:
                text = f"#ifdef PART\n__attribute__((weak)) {text}\n#endif"
            lines.append("\n" * each.is_function + text)
        if part is Part.OUTSIDE:
            lines += ["", f"static const long inputs[] = {{{', '.join(map(str, self.inputs))}}};"]
            lines.append(Path(__file__).with_name("outside.c").read_text())
        return lines
