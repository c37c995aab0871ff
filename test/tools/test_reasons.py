"""Compiles the examples of `weft explain`: Before gives its code, and After does not.

usage: test_reasons.py PROGRAM PLUGIN LLVM_BIN [CODE...]
"""

import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path

# What a pass that runs alone expects to have been done.
PREPARE = "inferattrs,function(sroa,instcombine<no-verify-fixpoint>,simplifycfg,loop(loop-rotate),"


def compile_example(source: str, plugin: str, tools: Path) -> set[str]:
    """Returns the reason codes in the example's optimization records."""
    tool, *flags = source.splitlines()[0].split()[1:] if source.startswith("//") else ["clang"]
    clang = [str(tools / "clang"), "--target=x86_64-linux-gnu", "-O2", "-g", "-xc", "-", "-o-"]
    with tempfile.NamedTemporaryFile("r") as records:
        if tool == "clang":
            command = [*clang, "-S", "-emit-llvm", f"-fpass-plugin={plugin}", *flags,
                       f"-foptimization-record-file={records.name}"]
        else:
            source = subprocess.check_output(
                [*clang, "-S", "-emit-llvm", "-Xclang", "-disable-llvm-passes"],
                input=source, text=True)
            command = [str(tools / "opt"), f"-load-pass-plugin={plugin}", "-S",
                       f"-pass-remarks-output={records.name}",
                       flags[0].replace("=", "=" + PREPARE, 1) + ")"]
        subprocess.check_output(command, input=source, text=True)
        return set(re.findall(r"^  - \w*Code: +(\S+)$", Path(records.name).read_text(), re.M))


def main(program: str, plugin: str, tools: str, *codes: str) -> int:
    entries = json.loads(subprocess.check_output([program, "explain", "--format=json"]))
    compiled = failed = 0
    for entry in entries:
        code, before, after = entry["code"], entry["before"], entry["after"]
        if "..." in before or (codes and code not in codes):
            continue
        if "\n" not in after:
            after += "\n" + before
        compiled += 1
        for name, source in ("before", before), ("after", after):
            found = compile_example(source, plugin, Path(tools))
            if (code in found) != (name == "before"):
                print(f"{code}: the example '{name}' gives {sorted(found)}")
                failed += 1
    print(f"{compiled} of {len(entries)} pairs of examples compiled, {failed} wrong")
    return int(failed > 0 or compiled == 0)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
