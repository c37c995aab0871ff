"""Finds the programs to measure: the bundled cases and the user's own files."""

import enum
import re
from collections.abc import Sequence
from dataclasses import dataclass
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

    @property
    def language(self) -> Language:
        return _LANGUAGES[self.source.suffix]

    def has_by_hand_branch(self) -> bool:
        pattern = rb"^\s*#\s*(el)?if.*\bBY_HAND\b"
        return re.search(pattern, self.source.read_bytes(), re.MULTILINE) is not None


def _is_source(path: Path) -> bool:
    return path.is_file() and path.suffix in _LANGUAGES


def _in_folder(folder: Path) -> list[Kernel]:
    """The programs directly in `folder`, without those in its subfolders."""
    found = [Kernel(path.stem, path) for path in sorted(folder.iterdir()) if _is_source(path)]
    if not found:
        raise KernelError(f"'{folder}' holds no source file ({', '.join(_LANGUAGES)})")
    return found


def _bundled() -> list[Kernel]:
    return _in_folder(CASES)


def _named_by(argument: str) -> list[Kernel]:
    path = Path(argument)
    if _is_source(path):
        return [Kernel(path.stem, path)]
    for kernel in _bundled():
        if argument in (kernel.name, kernel.source.name):
            return [kernel]
    if path.is_dir():
        return _in_folder(path)
    if path.exists():
        raise KernelError(f"'{argument}' is not a source file ({', '.join(_LANGUAGES)})")
    if path.suffix or path.name != argument:
        raise KernelError(f"'{argument}': no such file")
    names = ", ".join(kernel.name for kernel in _bundled())
    raise KernelError(f"'{argument}' is neither a file nor a case; the cases are {names}")


def find(arguments: Sequence[str]) -> list[Kernel]:
    """The kernels that these names, files and folders give; with none, every bundled case."""
    kernels = [kernel for argument in arguments for kernel in _named_by(argument)] or _bundled()
    names = [kernel.name for kernel in kernels]
    return [k if names.count(k.name) == 1 else Kernel(str(k.source), k.source) for k in kernels]
