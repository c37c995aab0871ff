"""Run by lit with --param for each of plugin, program, tools (LLVM's bin) and output."""

import os
import subprocess
import sys

import lit.formats

config = globals()["config"]
parameters = globals()["lit_config"].params

config.name = "Weft"
config.test_format = lit.formats.ShTest()
config.suffixes = [".ll", ".c", ".cpp", ".test"]
config.excludes = ["Inputs"]
config.test_source_root = os.path.dirname(__file__)
config.test_exec_root = parameters["output"]
config.environment["PATH"] = os.pathsep.join([parameters["tools"], os.environ["PATH"]])

version = subprocess.check_output([os.path.join(parameters["tools"], "llvm-config"), "--version"])
major = int(version.split(b".")[0])
config.available_features.add(f"llvm-{major}")
# A sed script for IR. LLVM 19 has no name for errno.
config.substitutions.append(("%for_this_llvm", "'s/errnomem: //'" if major < 22 else "''"))

# -fplugin loads the plugin early enough for LLVM 19 to know its options.
plugin = '"{}"'.format(parameters["plugin"])
verify = "-fverify-intermediate-code -Xclang -mllvm -Xclang -weft-verify"
config.substitutions += [
    ("%weft_opt", f"opt -load-pass-plugin={plugin} -weft-verify"),
    ("%weft_clang", f"clang -fpass-plugin={plugin} -fplugin={plugin} {verify}"),
    ("%plugin", plugin),
    ("%weft", '"{}"'.format(parameters["program"])),
    ("%python", f'"{sys.executable}"'),
]
