"""Finds the programs to measure: the bundled cases and the user's own files."""

import enum
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

CASES = Path(__file__).resolve().parent / "cases"


class Language(enum.Enum):
    C = enum.auto()
    CXX = enum.auto()
    FORTRAN = enum.auto()


_LANGUAGES = {
    ".c": Language.C,
    **dict.fromkeys([".cc", ".cpp", ".cxx"], Language.CXX),
    **dict.fromkeys([".f", ".F", ".f90", ".F90", ".f95", ".f03", ".f08"], Language.FORTRAN),
}


class KernelError(Exception):
    """An argument names no program that can be measured."""


@dataclass(frozen=True)
class Kernel:
    name: str
    source: Path
    # The other files of a program of several, which is built with full LTO.
    companions: tuple[Path, ...] = ()

    @property
    def sources(self) -> tuple[Path, ...]:
        return (self.source, *self.companions)

    @property
    def language(self) -> Language:
        return _LANGUAGES[self.source.suffix]

    def has_by_hand_branch(self) -> bool:
        pattern = rb"^\s*#\s*(el)?if.*\bBY_HAND\b"
        return any(re.search(pattern, path.read_bytes(), re.MULTILINE) for path in self.sources)


def _is_source(path: Path) -> bool:
    return path.is_file() and path.suffix in _LANGUAGES


def _in_folder(folder: Path) -> list[Kernel]:
    """The programs directly in `folder`, without those in its subfolders.

    If one of the files is named main, they are all one program.
    """
    found = [Kernel(path.stem, path) for path in sorted(folder.iterdir()) if _is_source(path)]
    if not found:
        raise KernelError(f"'{folder}' holds no source file ({', '.join(_LANGUAGES)})")
    for main in found:
        if main.name == "main":
            others = tuple(each.source for each in found if each is not main)
            return [Kernel(folder.resolve().name, main.source, others)]
    return found


def _bundled() -> list[Kernel]:
    return _in_folder(CASES)


def _bundled_of_several_files() -> list[Kernel]:
    """These run only when named, since LTO gives them another baseline than the rest."""
    return [kernel for main in sorted(CASES.glob("*/main.*")) for kernel in _in_folder(main.parent)]


def _named_by(argument: str) -> list[Kernel]:
    path = Path(argument)
    if _is_source(path):
        return [Kernel(path.stem, path)]
    for kernel in _bundled():
        if argument in (kernel.name, kernel.source.name):
            return [kernel]
    for kernel in _bundled_of_several_files():
        if argument == kernel.name:
            return [kernel]
    if path.is_dir():
        return _in_folder(path)
    if path.exists():
        raise KernelError(f"'{argument}' is not a source file ({', '.join(_LANGUAGES)})")
    if path.suffix or path.name != argument:
        raise KernelError(f"'{argument}': no such file")
    names = ", ".join(kernel.name for kernel in _bundled() + _bundled_of_several_files())
    raise KernelError(f"'{argument}' is neither a file nor a case; the cases are {names}")


def find(arguments: Sequence[str]) -> list[Kernel]:
    """The kernels that these names, files and folders give; with none, every bundled case."""
    kernels = [kernel for argument in arguments for kernel in _named_by(argument)] or _bundled()
    names = [kernel.name for kernel in kernels]
    return [k if names.count(k.name) == 1 else replace(k, name=str(k.source)) for k in kernels]
