"""Writes a program as one file.

It compiles in two halves with -DKERNELS_ONLY and -DMAIN_ONLY, so the compiler that is
tested sees no caller and spends no time on the harness. Main is C. If the kernels
are C too, the file also compiles as it is.
"""

from pathlib import Path

from .definition import indented, write_body, write_definition
from .interface import SELF, Interface
from .layout import Call
from .program import Subject
from .recursion import DEPTH
from .stage import Stage, kind_of, protection
from .syntax import Recursion

PRELUDE = """\
#include <math.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define MIN(x, y) ((x) < (y) ? (x) : (y))
#define MAX(x, y) ((x) > (y) ? (x) : (y))

#ifdef __cplusplus
#define restrict __restrict
extern "C" {
#endif
struct vector { char *begin, *end, *capacity; };
__attribute__((const)) double bend(double x);
__attribute__((const)) int scramble(uint64_t x);
__attribute__((noreturn)) void fail(void);
void note_failure(void);
void publish(const void *temporary);
void observe(size_t bytes, size_t real_size);
static inline double without_nan(double x) { return x == x ? x : 0.25; }
"""
# Headers are slow to compile, so each comes only with a use of one of its names.
HEADERS = {
    "stdlib.h": ("alloc(",),
    "algorithm": ("std::transform", "std::fill", "std::copy", "std::swap"),
    "complex": ("std::complex",),
    "numeric": ("std::accumulate",),
    "vector": ("std::vector",),
}


def render_program(seed: int, subjects: list[Subject]) -> str:
    callers = [Interface(subject, is_caller=True) for subject in subjects]
    kernels = [line for subject in subjects for line in (*write_definition(subject), "")]
    declarations = [line for each in callers for line in each.declarations()]
    if subjects[0].kernel.is_cxx:
        own = [line for each in subjects for line in Interface(each, False).declarations()]
        declarations = ["#ifdef __cplusplus", *own, "#else", *declarations, "#endif"]
    text = "\n".join(declarations + kernels)
    headers = [name for name, uses in HEADERS.items() if any(use in text for use in uses)]

    lines = [f"/* Weft fuzzer, seed {seed}. */"]
    lines += [f"/* {each.name}: {', '.join(sorted(each.kernel.labels))} */" for each in subjects]
    lines += ["#ifndef MAIN_ONLY", *(f"#include <{name}>" for name in headers), "#endif", PRELUDE]
    lines += sorted({line for each in callers for line in each.cell_structs()})
    lines += sorted({line for each in callers for line in each.row_structs()})
    lines += [*declarations, "", "#ifndef MAIN_ONLY", *kernels, "#endif"]
    lines += ["#ifdef __cplusplus", "}", "#endif", "", "#ifndef KERNELS_ONLY"]
    lines.append(Path(__file__).with_name("harness.c").read_text())
    lines += [f"{each};" for caller in callers for each in caller.globals()]
    for subject, caller in zip(subjects, callers):
        lines += caller.relay() if subject.kernel.recursion is Recursion.OUTSIDE else []
    lines += ["", "int main(void) {", f"  begin_program({seed % 2**64}u);"]
    for subject, caller in zip(subjects, callers):
        for number, (call, stage) in enumerate(subject.calls):
            lines += indented(["{", *indented(_call(subject, caller, number, call, stage)), "}"])
        lines.append(f'  end_kernel("{subject.name}");')
    lines += ["  return end_program();", "}", "#endif", ""]
    return "\n".join(lines)


def _call(subject: Subject, caller: Interface, number: int, call: Call, stage: Stage) -> list[str]:
    kernel = subject.kernel
    sizes = ", ".join(f"{each}={call.values[each]}" for each in kernel.parameters)
    lines = [f'begin_call("{subject.name}({sizes}), call {number}");', *stage.lines]
    scalar = kind_of(kernel.scalar_element)
    variables = [(each.name, kind_of(each.element, each.fields)) for each in caller.global_arrays]
    for name, kind in variables + [(each, scalar) for each in caller.stored]:
        variable = caller.global_name(name)
        lines.append(f"watch({kind}, &{variable}, sizeof {variable});")

    values = {name: f"opaque({call.values[name]})" for name in kernel.parameters}
    values |= {name: f"(void *){pointer}" for name, pointer in stage.pointers.items()}
    values[DEPTH] = f"opaque({(number + 1) % 3})"
    stores = [
        f"{caller.homes[name]} = {'*(struct vector *)' * caller.is_vector(name)}{values[name]};"
        for name in kernel.held
    ]
    if caller.has_self:
        values[SELF] = SELF
        memory = (
            f"(void *)map_region(BITS8, sizeof *{SELF}, {('AFTER', 'BEFORE')[number % 2]}_GUARD, "
            f"0, {protection(bool(kernel.swapped))})"
        )
        if not any(SELF in line for line in write_body(subject, call.footprint.entered)):
            memory, stores = ("NULL", "DANGLING")[number % 2], []
        lines.append(f"struct {caller.global_name(SELF)} *{SELF} = {memory};")
    lines += stores

    invocation = f"{subject.name}({', '.join(values[name] for name in caller.arguments)});"
    if caller.returned:
        lines.append(f"static {kernel.scalar_element.name} result;")
        lines.append(f"watch({scalar}, &result, sizeof result);")
        invocation = f"result = {invocation}"
    return lines + ["seal();", "if (!setjmp(on_failure))", f"  {invocation}", "end_call();"]
