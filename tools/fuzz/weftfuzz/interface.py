"""Declares a kernel, and says where it finds each of its parameters and arrays.

The caller is always C. It gives a C++ kernel the three pointers that a std::vector
consists of, so that vectors lie against guard pages as other arrays do.
"""

import re

from .layout import JAGGED_STORAGES
from .overwrite import HOLDER
from .program import Subject
from .recursion import CALL, DEPTH, RELAY
from .syntax import FIELD_NAMES, Array, Recursion, Storage

# The kernel's parameter that points to the struct of its held names.
SELF = "self"


def _row_struct(array: Array) -> str:
    return f"struct row_{array.cell_type.split()[-1]}"


class Interface:
    """With `is_caller`, the types of C++ are given as C sees them."""

    def __init__(self, subject: Subject, is_caller: bool) -> None:
        self._name = subject.name
        self._layouts = subject.layouts
        kernel = self._kernel = subject.kernel
        self._is_opaque = is_caller and kernel.is_cxx
        self._arrays = {array.name: array for array in kernel.arrays}
        self.global_arrays = self._arrays_in(Storage.GLOBAL)
        # The first live scalar is returned, and the others go to global variables.
        self.returned = kernel.live_scalars[:1]
        self.stored = kernel.live_scalars[1:]
        self.has_self = "fields" in kernel.labels
        self.homes = {
            name: f"{SELF}->{name}" if self.has_self else self.global_name(name)
            for name in kernel.held
        }
        self.arguments = [SELF] if self.has_self else []
        if kernel.overwrite and kernel.overwrite.kind != "row":
            self.homes[kernel.overwrite.victim] = f"{HOLDER}->value"
            self.arguments.append(HOLDER)
        self.homes.update({each.name: self.global_name(each.name) for each in self.global_arrays})
        unpassed = {*self.homes, *(each.name for each in self._arrays_in(Storage.LOCAL))}
        self.arguments += [
            name for name in (*kernel.parameters, *self._arrays) if name not in unpassed
        ]
        self.has_relay = kernel.recursion in (Recursion.MUTUAL, Recursion.OUTSIDE)
        if kernel.recursion:
            self.arguments.append(DEPTH)
            callee = RELAY if kernel.recursion is Recursion.POINTER else self._name
            callee = self.global_name(RELAY) if self.has_relay else callee
            self.homes[CALL] = f"{callee}({', '.join(self.arguments)} - 1)"

    def _arrays_in(self, storage: Storage) -> list[Array]:
        arrays = self._kernel.arrays
        return [each for each in arrays if self._layouts[each.name].storage is storage]

    def global_name(self, name: str) -> str:
        return f"{self._name}_{name}"

    def rehome(self, line: str) -> str:
        """Replaces each name that is not an argument by what reads it."""
        return re.sub(r"\b[a-z]\w*", lambda name: self.homes.get(name[0], name[0]), line)

    def is_vector(self, name: str) -> bool:
        if not self._kernel.is_cxx or name not in self._layouts:
            return False
        return self._layouts[name].storage in (Storage.VECTOR, Storage.ROW_STRUCTS)

    def _declaration(self, name: str, declared: str, is_argument: bool = False) -> str:
        if name in (SELF, HOLDER):
            return f"struct {self.global_name(name)} *{name}"
        if name not in self._arrays:
            return f"{self._kernel.type_of(name)} {declared}"
        array, layout = self._arrays[name], self._layouts[name]
        cell, extents = array.cell_type, [f"[{extent}]" for extent in layout.extents]
        if layout.storage is Storage.GLOBAL:
            return f"{cell} {declared}{''.join(extents)}"
        if self._is_opaque:
            is_by_value = self.is_vector(name) and not is_argument
            return f"struct vector {declared}" if is_by_value else f"void *{declared}"
        if self.is_vector(name):
            cell = f"std::vector<{cell}>" if layout.storage is Storage.ROW_STRUCTS else cell
            return f"std::vector<{cell}> {'&' if is_argument else ''}{declared}"
        if layout.storage in JAGGED_STORAGES:
            entry = f"{cell} *" if layout.storage is Storage.JAGGED else f"{_row_struct(array)} "
            return f"{entry}*{declared}"
        pointer = f"*{'restrict ' if layout.is_restrict and is_argument else ''}{declared}"
        if layout.storage is Storage.ROWS and array.rank > 1:
            pointer = f"({pointer}){''.join(extents[1:])}"
        return f"{cell} {pointer}"

    def cell_structs(self) -> set[str]:
        return {
            f"{array.cell_type} {{ "
            + "".join(f"{each.name} {name}; " for each, name in zip(array.fields, FIELD_NAMES))
            + "};"
            for array in self._kernel.arrays
            if array.fields
        }

    def row_structs(self) -> set[str]:
        return {
            f"{_row_struct(array)} {{ {array.cell_type} *begin, *end, *capacity; }};"
            for array in self._arrays_in(Storage.ROW_STRUCTS)
            if not self._kernel.is_cxx
        }

    def globals(self) -> list[str]:
        names = [array.name for array in self.global_arrays]
        names += [] if self.has_self else self._kernel.held
        scalar = self._kernel.scalar_element.name
        return [self._declaration(name, self.global_name(name)) for name in names] + [
            f"{scalar} {self.global_name(name)}" for name in self.stored
        ]

    def declarations(self) -> list[str]:
        lines = [f"extern {each};" for each in self.globals()]
        if self.has_self:
            members = "".join(f"{self._declaration(name, name)}; " for name in self._kernel.held)
            lines.append(f"struct {self.global_name(SELF)} {{ {members}}};")
        if overwrite := self._kernel.overwrite:
            lines.append(f"struct {self.global_name(HOLDER)} {{ {overwrite.type} value; }};")
        if self.has_relay:
            lines.append(f"{self.signature(self.global_name(RELAY))};")
        return lines + [f"{self.signature()};"]

    def relay(self) -> list[str]:
        """Defines the function through which the kernel calls itself."""
        head = f"__attribute__((noinline)) {self.signature(self.global_name(RELAY))} {{"
        return [head, f"  return {self._name}({', '.join(self.arguments)});", "}"]

    def signature(self, function: str = "") -> str:
        parameters = [self._declaration(name, name, is_argument=True) for name in self.arguments]
        result = self._kernel.scalar_element.name if self.returned else "void"
        return f"{result} {function or self._name}({', '.join(parameters) or 'void'})"
