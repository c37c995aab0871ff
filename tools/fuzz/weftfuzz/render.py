"""Writes a program as one C file.

It compiles as it is, or in two halves with -DKERNELS_ONLY and -DMAIN_ONLY. Split,
the compiler that is tested sees no caller and spends no time on the harness.
"""

from functools import reduce
from pathlib import Path

from .layout import Call, Storage
from .placement import Region
from .program import Subject
from .syntax import (
    Access,
    Affine,
    Array,
    Assign,
    Element,
    Expression,
    If,
    Loop,
    RowCall,
    Statement,
)

PRELUDE = """\
#include <math.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define MIN(x, y) ((x) < (y) ? (x) : (y))
#define MAX(x, y) ((x) > (y) ? (x) : (y))

__attribute__((const)) double bend(double x);
__attribute__((const)) int scramble(uint64_t x);
static inline double without_nan(double x) { return x == x ? x : 0.25; }
"""


def render_program(seed: int, subjects: list[Subject]) -> str:
    writers = [_Writer(subject) for subject in subjects]
    structs = {
        f"{array.cell_type} {{ {array.element.name} x, y; }};"
        for subject in subjects
        for array in subject.kernel.arrays
        if array.has_fields
    }
    lines = [f"/* Weft fuzzer, seed {seed}. */", PRELUDE, *sorted(structs)]
    for writer in writers:
        lines += [f"extern {each};" for each in writer.globals()]
        lines.append(f"{writer.signature()};")
    lines += ["", "#ifndef MAIN_ONLY"]
    for writer in writers:
        lines += writer.definition() + [""]
    lines += ["#endif", "", "#ifndef KERNELS_ONLY"]
    lines.append(Path(__file__).with_name("harness.c").read_text())
    lines += [f"{each};" for writer in writers for each in writer.globals()]
    lines += ["", "int main(void) {", f"  begin_program({seed % 2**64}u);"]
    for writer in writers:
        for number, (call, regions) in enumerate(writer.subject.calls):
            lines += _indented(writer.call(number, call, regions))
    lines += ["  return end_program();", "}", "#endif", ""]
    return "\n".join(lines)


def _indented(lines: list[str]) -> list[str]:
    return ["  " + line for line in lines]


def _grouped(text: object) -> str:
    return f"({text})" if " " in str(text) else str(text)


def _extreme(macro: str, bounds: list[Affine], shift: int = 0) -> str:
    texts = [str(bound + shift) for bound in bounds]
    return reduce(lambda left, right: f"{macro}({left}, {right})", texts)


def _kind(element: Element) -> str:
    """The enumerator of harness.c for this element."""
    if element.name in ("float", "double"):
        return element.name.upper()
    return f"BITS{8 * element.size}"


class _Writer:
    def __init__(self, subject: Subject) -> None:
        self.subject = subject
        self._kernel = subject.kernel
        self._layouts = subject.layouts
        arrays = self._kernel.arrays
        self._global_arrays = [each for each in arrays if self._is_global(each)]
        self._pointers = [each for each in arrays if not self._is_global(each)]
        # The first live scalar is returned, and the others go to global variables.
        self._returned = self._kernel.live_scalars[:1]
        self._stored = self._kernel.live_scalars[1:]

    def _is_global(self, array: Array) -> bool:
        return self._layouts[array.name].storage is Storage.GLOBAL

    def _global(self, name: str) -> str:
        return f"{self.subject.name}_{name}"

    def _declaration(self, array: Array) -> str:
        layout = self._layouts[array.name]
        extents = [f"[{extent}]" for extent in layout.extents]
        if layout.storage is Storage.GLOBAL:
            return f"{array.cell_type} {self._global(array.name)}{''.join(extents)}"
        pointer = f"*{'restrict ' if layout.is_restrict else ''}{array.name}"
        if layout.storage is Storage.ROWS and array.rank > 1:
            pointer = f"({pointer}){''.join(extents[1:])}"
        return f"{array.cell_type} {pointer}"

    def globals(self) -> list[str]:
        scalar = self._kernel.scalar_element.name
        return [self._declaration(array) for array in self._global_arrays] + [
            f"{scalar} {self._global(name)}" for name in self._stored
        ]

    def signature(self) -> str:
        kernel = self._kernel
        parameters = [f"{kernel.counting.size} {name}" for name in kernel.parameters]
        parameters += map(self._declaration, self._pointers)
        result = kernel.scalar_element.name if self._returned else "void"
        return f"{result} {self.subject.name}({', '.join(parameters) or 'void'})"

    def definition(self) -> list[str]:
        kernel = self._kernel
        body = [
            f"{kernel.scalar_element.name} {name} = {value};"
            for name, value in kernel.scalars.items()
        ]
        body += self._block(kernel.body)
        body += [f"{self._global(name)} = {name};" for name in self._stored]
        body += [f"return {name};" for name in self._returned]
        head = ["__attribute__((noinline))", f"{self.signature()} {{"]
        return head + _indented(body) + ["}"]

    def _cell(self, access: Access) -> str:
        name = access.array.name
        layout = self._layouts[name]
        subscripts = [
            str(subscript + origin)
            for subscript, origin in zip(access.subscripts, layout.origin)
        ]
        if layout.storage is Storage.FLAT:
            offset = subscripts[0]
            for subscript, extent in zip(subscripts[1:], layout.extents[1:]):
                offset = f"{_grouped(offset)} * {_grouped(extent)} + {subscript}"
            subscripts = [offset]
        elif layout.storage is Storage.GLOBAL:
            name = self._global(name)
        return name + "".join(f"[{subscript}]" for subscript in subscripts)

    def _expression(self, expression: Expression) -> str:
        if isinstance(expression, Access):
            return expression.part.format(self._cell(expression))
        return expression.template.format(*map(self._expression, expression.operands))

    def _block(self, block: list[Statement]) -> list[str]:
        return [line for statement in block for line in self._statement(statement)]

    def _statement(self, statement: Statement) -> list[str]:
        if isinstance(statement, Assign):
            target, value = map(self._expression, (statement.target, statement.value))
            return [f"{target} {statement.operator} {value};"]
        if isinstance(statement, Loop):
            return self._loop(statement)
        if isinstance(statement, If):
            return self._branch(statement)
        if isinstance(statement, RowCall):
            return [self._row_call(statement)]
        return ["break;"]

    def _row_call(self, call: RowCall) -> str:
        target = self._cell(call.target)
        size = f"{_grouped(call.length)} * sizeof({call.target.array.cell_type})"
        if call.source:
            return f"memcpy(&{target}, &{self._cell(call.source)}, {size});"
        return f"memset(&{target}, 0, {size});"

    def _branch(self, branch: If) -> list[str]:
        tests = [f"{left} < {right}" for left, right in branch.limits]
        if branch.condition:
            tests.append(self._expression(branch.condition))
        lines = [f"if ({' && '.join(tests)}) {{", *_indented(self._block(branch.then))]
        if branch.otherwise:
            lines += ["} else {", *_indented(self._block(branch.otherwise))]
        return lines + ["}"]

    def _loop(self, loop: Loop) -> list[str]:
        body = _indented(self._block(loop.body)) + ["}"]
        index_type = self._kernel.counting.index
        if not loop.final_index:
            return [f"for ({index_type} {self._loop_control(loop)}) {{", *body]
        lines = [f"{index_type} {loop.index};", f"for ({self._loop_control(loop)}) {{"]
        lines += body + [f"{self._expression(loop.final_index)} = (int){loop.index};"]
        return ["{", *_indented(lines), "}"]

    def _loop_control(self, loop: Loop) -> str:
        index, test = loop.index, loop.comparison
        lower = _extreme("MAX", loop.lowers)
        if not loop.is_downward:
            limit = _extreme("MIN", loop.uppers, -1 if test == "<=" else 0)
            step = "++" if loop.step == 1 else f" += {loop.step}"
            return f"{index} = {lower}; {index} {test} {limit}; {index}{step}"
        if not self._kernel.counting.is_signed:
            return f"{index} = {_extreme('MIN', loop.uppers)}; {index}-- > {lower};"
        if test == "<":
            test = f">= {lower}"
        else:
            test = f"{'!=' if test == '!=' else '>'} {_extreme('MAX', loop.lowers, -1)}"
        step = "--" if loop.step == 1 else f" -= {loop.step}"
        first = _extreme("MIN", loop.uppers, -1)
        return f"{index} = {first}; {index} {test}; {index}{step}"

    def call(self, number: int, call: Call, regions: list[Region]) -> list[str]:
        kernel, name = self._kernel, self.subject.name
        sizes = ", ".join(f"{each}={call.values[each]}" for each in kernel.parameters)
        lines = [f'begin_call("{name}({sizes}), call {number}");']
        pointers = {}
        for region_number, region in enumerate(regions):
            first = region.members[0][0]
            lines.append(
                f"char *r{region_number} = map_region({_kind(first.element)}, "
                f"{region.cells * first.cell_size}, {region.position}, "
                f"{'READ_ONLY' if region.is_read_only else 'WRITABLE'});"
            )
            for array, cells in region.members:
                pointers[array] = f"at(r{region_number}, {cells * array.cell_size})"
        variables = [(each.name, each.element) for each in self._global_arrays]
        variables += [(each, kernel.scalar_element) for each in self._stored]
        for variable, element in variables:
            variable = self._global(variable)
            lines.append(f"watch({_kind(element)}, &{variable}, sizeof {variable});")

        arguments = [f"opaque({call.values[each]})" for each in kernel.parameters]
        arguments += [pointers.get(array, "NULL") for array in self._pointers]
        invocation = f"{name}({', '.join(arguments)});"
        if self._returned:
            scalar = kernel.scalar_element
            lines.append(f"{scalar.name} result;")
            lines.append(f"watch({_kind(scalar)}, &result, sizeof result);")
            invocation = f"result = {invocation}"
        lines += ["errno = 0;", invocation, "end_call();"]
        return ["{", *_indented(lines), "}"]
