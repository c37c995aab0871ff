"""Builds on other machines give the objects of a local build."""

import shutil
import socket
import subprocess
import time
import unittest

from workspace import CLANG, REORDERED, Workspace, examples

LOOPBACK = "127.0.0.1"
START_SECONDS = 30


class Distcc(Workspace):
    prefix_name = "prefix"

    def setUp(self) -> None:
        super().setUp()
        # Started by root, the server becomes another user, who must reach the plugin.
        self.root.chmod(0o755)
        with socket.create_server((LOOPBACK, 0)) as probe:
            port = probe.getsockname()[1]
        self.write("compilers", f"{shutil.which(CLANG)}\n")
        server = subprocess.Popen(
            ["distccd", "--daemon", "--no-detach", "--listen", LOOPBACK, "--allow", LOOPBACK,
             "--port", str(port), "--jobs", "1", "--log-stderr", "--log-level", "critical"],
            env={**self.environment, "DISTCC_CMDLIST": str(self.folder / "compilers"),
                 "TMPDIR": "/tmp"},
            start_new_session=True)
        self.addCleanup(server.wait)
        self.addCleanup(server.terminate)
        self.wait_for(port)
        self.environment.update(
            DISTCC_HOSTS=f"{LOOPBACK}:{port}", DISTCC_DIR=str(self.root),
            DISTCC_FALLBACK="0", DISTCC_SKIP_LOCAL_RETRY="1", DISTCC_VERBOSE="1")

    def wait_for(self, port: int) -> None:
        deadline = time.monotonic() + START_SECONDS
        while time.monotonic() < deadline:
            with socket.socket() as client:
                if client.connect_ex((LOOPBACK, port)) == 0:
                    return
            time.sleep(0.1)
        self.fail("distccd did not start")

    def test_same_object(self) -> None:
        log = self.shell(*examples("distcc"))
        self.assertRegex(log, rf"compile kernel.c on {LOOPBACK}:\d+ completed ok")
        self.assertIn(REORDERED, log)
        self.run_tool(CLANG, "-O3", *self.flags(), "-c", "kernel.c", "-o", "local.o")
        self.assertEqual(self.read("kernel.o"), self.read("local.o"))

    def test_server_with_another_build(self) -> None:
        # With its input preprocessed, only the server runs a compiler.
        self.run_tool(CLANG, "-E", "kernel.c", "-o", "kernel.i")
        flags = self.flags()
        self.update_plugin()
        log = self.run_tool("distcc", CLANG, "-O3", *flags, "-c", "kernel.i", fails=True)
        self.assertRegex(log, rf"compile kernel.i on {LOOPBACK}:\d+ failed")
        self.assertIn("the flags are for build", log)


class ThinLtoBackEnds(Workspace):
    prefix_name = "prefix"

    def test_same_objects(self) -> None:
        self.assert_optimized(self.shell(*examples("Distributed ThinLTO")))
        self.run_tool(CLANG, "-O3", "-flto=thin", "-fuse-ld=lld", "-Wl,--save-temps=prelink",
                      "main.o", "kernel.o", "-o", "local")
        for name in "main", "kernel":
            self.assertEqual(self.read(f"{name}.native.o"), self.read(f"local.lto.{name}.o"))

    def test_warning_without_the_option(self) -> None:
        (script,) = examples("Distributed ThinLTO")
        log = self.shell(script.replace("-mllvm -weft-before-link", ""))
        self.assertIn("Weft did not run", log)


if __name__ == "__main__":
    unittest.main()
