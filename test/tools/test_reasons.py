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


def compile_example(source: str, program: str, plugin: str, tools: Path) -> set[str]:
    """Returns the reason codes in the example's optimization records and report."""
    tool, *flags = source.splitlines()[0].split()[1:] if source.startswith("//") else ["clang"]
    clang = [str(tools / "clang"), "--target=x86_64-linux-gnu", "-O2", "-g", "-S", "-emit-llvm",
             "-xc", "-", "-o-"]
    with tempfile.TemporaryDirectory() as folder:
        records = Path(folder, "example.opt.yaml")
        report = ""
        if tool == "clang":
            subprocess.check_output(
                [*clang, f"-fpass-plugin={plugin}", f"-fplugin={plugin}",
                 f"-foptimization-record-file={records}", *flags], input=source, text=True)
            report = subprocess.check_output(
                [program, "report", "--format=json", folder], text=True)
        else:
            code = subprocess.check_output(
                [*clang, "-Xclang", "-disable-llvm-passes"], input=source, text=True)
            subprocess.check_output(
                [str(tools / "opt"), f"-load-pass-plugin={plugin}", "-S",
                 f"-pass-remarks-output={records}", flags[0].replace("=", "=" + PREPARE, 1) + ")"],
                input=code, text=True)
        return {*re.findall(r"^  - Code: +(\S+)$", records.read_text(), re.M),
                *re.findall(r'"code": "(.*)"', report)}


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
            found = compile_example(source, program, plugin, Path(tools))
            if (code in found) != (name == "before"):
                print(f"{code}: the example '{name}' gives {sorted(found)}")
                failed += 1
    print(f"{compiled} of {len(entries)} pairs of examples compiled, {failed} wrong")
    return int(failed > 0 or compiled == 0)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
