#!/usr/bin/env python3
"""Times the weft program on 500 MB of optimization records.

The records are those of the benchmark's C and C++ programs, repeated under other paths, so that
every copy holds nests of its own.
"""

import argparse
import os
import subprocess
import tempfile
import time
from pathlib import Path

from kernels import CASES


def compile_cases(clang: str, plugin: Path, flags: list[str], folder: Path) -> str:
    sources = sorted([*CASES.glob("*.c"), *CASES.glob("*.cpp")])
    subprocess.run([clang, "-O3", "-g", "-c", f"-fpass-plugin={plugin}",
                    "-fsave-optimization-record", *flags, *sources], cwd=folder, check=True)
    return "".join(path.read_text() for path in sorted(folder.glob("*.opt.yaml")))


def repeat(records: str, size: int, folder: Path) -> Path:
    """One file is the hard case: that is what a full LTO link writes."""
    path = folder / "all.opt.yaml"
    with path.open("w") as output:
        for number in range(size // len(records) * 2 + 1):
            alias = folder / f"sources-{number}"
            alias.symlink_to(CASES)
            output.write(records.replace(str(CASES), str(alias)))
            if output.tell() >= size:
                break
    return path


def measure(title: str, command: list[str | Path], output: Path) -> None:
    start = time.perf_counter()
    with output.open("w") as stream:
        _, status, usage = os.wait4(subprocess.Popen(command, stdout=stream).pid, 0)
    if status != 0:
        raise SystemExit(f"{title} failed; see what it printed: {output.read_text()[-500:]}")
    print(f"{title:10} {time.perf_counter() - start:5.1f} s {usage.ru_maxrss / 1e3:5.0f} MB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=Path("build"), help="Weft's build folder")
    parser.add_argument("--clang", default="clang-22")
    parser.add_argument("--megabytes", type=int, default=500)
    parser.add_argument("--dense", action="store_true",
                        help="keep only the records that the program must parse")
    options = parser.parse_args()
    build = options.build.resolve()
    flags = ["-foptimization-record-passes=weft|loop-vectorize"] * options.dense
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        records = compile_cases(options.clang, build / "lib/libWeft.so", flags, folder)
        path = repeat(records, options.megabytes * 10**6, folder)
        weft, lock, output = build / "bin/weft", folder / "weft.lock", folder / "output"
        measure("report", [weft, "report", path], output)
        print(f"{path.stat().st_size // 10**6} MB, {output.read_text().splitlines()[-1]}")
        measure("html", [weft, "report", path, "--format=html"], output)
        measure("baseline", [weft, "baseline", path], lock)
        measure("check", [weft, "check", path, "--baseline", lock], output)


if __name__ == "__main__":
    main()
