"""Checks that includes and CMake targets follow the table of layers in docs/architecture.md."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def read_layers(path: str, pattern: str) -> dict[str, set[str]]:
    """Returns the layers that each one stands on directly."""
    found = re.findall(pattern, (ROOT / path).read_text(), re.M)
    return {name: set(re.findall(r"\w+", below)) for name, below in found}


def get_reach(layer: str, layers: dict[str, set[str]]) -> set[str]:
    return {layer}.union(*(get_reach(below, layers) for below in layers[layer]))


def find_faults(layers: dict[str, set[str]]) -> Iterator[str]:
    allowed = {ROOT / "passes": set(layers), ROOT / "tools/weft": get_reach("Report", layers)}
    for folder in [*ROOT.glob("lib/*/"), *ROOT.glob("include/weft/*/")]:
        if folder.name in layers:
            allowed[folder] = get_reach(folder.name, layers)
        else:
            yield f"{folder}: the table has no such layer"
    for folder, reach in allowed.items():
        for path in [*folder.rglob("*.h"), *folder.rglob("*.cpp")]:
            for header in re.findall(r'^#include ["<](.*)[">]', path.read_text(), re.M):
                parts = header.split("/")
                leaves_folder = folder not in (path.parent / header).resolve().parents
                if leaves_folder or (parts[0] == "weft" and parts[1] not in reach):
                    yield f"{path}: this layer must not include {header}"


def main() -> int:
    layers = read_layers("docs/architecture.md", r"^\| `lib/(\w+)` \|([^|]*)\|")
    faults = sorted(find_faults(layers))
    if layers != read_layers("lib/CMakeLists.txt", r"^weft_add_layer\((\w+)(?: ON (.*))?$"):
        faults.append("lib/CMakeLists.txt: the layers differ from those of the table")
    print(*faults, f"{len(layers)} layers, {len(faults)} faults", sep="\n")
    return int(bool(faults))


if __name__ == "__main__":
    sys.exit(main())
