"""Writes the statements of a kernel as C or C++."""

import re
from collections.abc import Container
from functools import reduce

from .addressing import Addressing, Cursor, grouped
from .interface import Interface
from .program import Subject
from .recursion import RELAY
from .syntax import Affine, Assign, If, Loop, Recursion, RowCall, Statement


def indented(lines: list[str]) -> list[str]:
    return ["  " + line for line in lines]


def _extreme(macro: str, bounds: list[Affine], shift: int = 0) -> str:
    texts = [str(bound + shift) for bound in bounds]
    return reduce(lambda left, right: f"{macro}({left}, {right})", texts)


def write_definition(subject: Subject) -> list[str]:
    interface, body = Interface(subject, is_caller=False), write_body(subject)
    if subject.kernel.recursion is Recursion.POINTER:
        body.insert(0, f"__typeof__({subject.name}) *volatile {RELAY} = {subject.name};")
    lines = ["__attribute__((noinline))", f"{interface.signature()} {{", *indented(body), "}"]
    return lines + (interface.relay() if subject.kernel.recursion is Recursion.MUTUAL else [])


def write_body(subject: Subject, entered: Container[int] | None = None) -> list[str]:
    """With `entered`, the bodies of all loops whose id() is not in it are left out."""
    kernel, interface = subject.kernel, Interface(subject, is_caller=False)
    scalar = kernel.scalar_element.name
    body = [interface.rehome(line) for line in _Writer(subject, entered).block(kernel.body)]
    if kernel.is_cxx:
        body = ["try {", *indented(body), "} catch (...) {", "  note_failure();", "}"]
    return [
        *(f"{scalar} {name} = {value};" for name, value in kernel.scalars.items()),
        *body,
        *(f"{interface.global_name(name)} = {name};" for name in interface.stored),
        *(f"return {name};" for name in interface.returned),
    ]


class _Writer:
    def __init__(self, subject: Subject, entered: Container[int] | None) -> None:
        self._kernel = subject.kernel
        self._entered = entered
        self._addressing = Addressing(subject.kernel, subject.layouts)
        self._expression = self._addressing.expression

    def block(self, block: list[Statement]) -> list[str]:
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
        return [self._expression(statement.text)]

    def _row_call(self, call: RowCall) -> str:
        target = self._addressing.cell(call.target)
        size = f"{grouped(call.length)} * sizeof({call.target.array.cell_type})"
        if call.source:
            return f"memcpy(&{target}, &{self._addressing.cell(call.source)}, {size});"
        return f"memset(&{target}, 0, {size});"

    def _branch(self, branch: If) -> list[str]:
        tests = [f"{left} < {right}" for left, right in branch.limits]
        if branch.condition:
            tests.append(self._expression(branch.condition))
        lines = [f"if ({' && '.join(tests)}) {{" if tests else "{"]
        lines += indented(self.block(branch.then))
        if branch.otherwise:
            lines += ["} else {", *indented(self.block(branch.otherwise))]
        return lines + ["}"]

    def _loop(self, loop: Loop) -> list[str]:
        with self._addressing.cursors(loop) as cursors:
            is_entered = self._entered is None or id(loop) in self._entered
            body = indented(self.block(loop.body) if is_entered else []) + ["}"]
        if loop.header:
            return [f"for ({self._expression(loop.header)}) {{", *body]
        index_type = self._kernel.counting.index
        before = [f"{each.type}{each.name} = {each.start};" for each in cursors]
        steps = [f"{each.name} += {each.step}" for each in cursors]
        control = ", ".join([self._loop_control(loop), *steps])
        after = []
        if loop.final_index:
            before.append(f"{index_type} {loop.index};")
            after.append(f"{self._expression(loop.final_index)} = (int){loop.index};")
        elif leader := _find_leader(loop, cursors, body):
            lower, upper = loop.lowers[0], _extreme("MIN", loop.uppers)
            count = f"{lower} < {upper} ? {grouped(upper)} - {grouped(lower)} : 0"
            test = f"{leader.name} {'<' if loop.comparison == '<=' else '!='} stop"
            control = f"{leader.type}stop = {leader.name} + ({count}); {test}; {', '.join(steps)}"
        else:
            control = f"{index_type} {control}"
        lines = [*before, f"for ({control}) {{", *body, *after]
        return ["{", *indented(lines), "}"] if before else lines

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


def _find_leader(loop: Loop, cursors: list[Cursor], body: list[str]) -> Cursor | None:
    """A cursor that can take the place of the loop's index."""
    if not loop.may_drop_index or loop.step > 1 or re.search(rf"\b{loop.index}\b", "".join(body)):
        return None
    return next((cursor for cursor in cursors if cursor.step == "1"), None)
